"""Checking a finished record's dice against its seeds. This needs no rules."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from bot.tables.records.format import Record, RecordedDraw, RecordedMove, Seed
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import clipped, quoted
from rulesets.kernel.engine.chance import LOOSE, Chance, commitment_to

_MOST_SIDES = 2**32


class Unfair(Exception):
    """The first thing in a record that its seeds do not bear out."""


@dataclass(frozen=True)
class VerifiedDice:
    rolls: int
    shuffles: int
    rewinds: int
    commitments: list[str]


def verify(record: Record) -> VerifiedDice:
    if record.winners is None:
        raise Refusal("That game is not over, so its seed is still secret and nothing can be checked yet.")
    if record.withheld:
        raise Refusal("That game's seed had not been published. Press Publish the seed, then take its record again.")
    seeds = [Seed(commitment=record.commitment, seed=record.seed), *record.later_seeds]
    keys = [_opened(seed, number) for number, seed in enumerate(seeds, 1)]
    by_move: defaultdict[int, list[tuple[int, RecordedDraw]]] = defaultdict(list)
    for number, draw in enumerate(record.draws, 1):
        by_move[draw.move].append((number, draw))
    chance = Chance(seed=keys[0])
    numbers: list[int] = [-1]
    counters: list[dict[str, int]] = [{}]
    for move in record.moves:
        if move.rewound_to is not None:
            if not (0 <= move.rewound_to < move.number and 0 <= move.seed < len(keys)):
                raise Unfair(f"Move {move.number} rewinds to a move or a seed that the record does not have.")
            loose = {LOOSE: chance.counters.get(LOOSE, 0)}
            chance = Chance(seed=keys[move.seed], counters=counters[bisect_right(numbers, move.rewound_to) - 1] | loose)
        _check_move(chance, move, by_move.pop(move.number, []))
        if move.draws or move.rewound_to is not None:
            numbers.append(move.number)
            counters.append(dict(chance.counters))
    for strays in by_move.values():
        raise Unfair(f"Draw {strays[0][0]} is wrong: it belongs to no move of the record.")
    rolls = len([draw for draw in record.draws if draw.kind == "roll"])
    rewinds = len([move for move in record.moves if move.rewound_to is not None])
    return VerifiedDice(rolls, len(record.draws) - rolls, rewinds, [seed.commitment for seed in seeds])


def _opened(seed: Seed, number: int) -> str:
    try:
        if seed.seed and commitment_to(seed.seed) == seed.commitment:
            return seed.seed
    except ValueError:
        pass
    name = "The seed" if number == 1 else f"Seed {number}"
    raise Unfair(f"{name} is wrong or missing: its SHA-256 is not the one that was posted.")


def _check_move(chance: Chance, move: RecordedMove, draws: list[tuple[int, RecordedDraw]]) -> None:
    for number, draw in draws:
        name = f"Draw {number} (move {move.number}, {draw.kind} {draw.counter} of {quoted(draw.stream)})"
        if draw.counter != (due := chance.counters.get(draw.stream, 0)):
            raise Unfair(f"{name} is out of turn: number {due} of that stream is missing, or this one is repeated.")
        if draw.kind == "roll" and 1 <= draw.size <= _MOST_SIDES:
            expected = [chance.roll(draw.stream, draw.size)]
        elif draw.kind == "shuffle" and draw.size == len(draw.result):
            expected = chance.shuffled(draw.stream, range(draw.size))
        else:
            raise Unfair(f"{name} is wrong: it cannot have a size of {draw.size}.")
        if draw.result != expected:
            has, gives = (clipped(str(result), 60) for result in (draw.result, expected))
            raise Unfair(f"{name} is wrong: the record has {has}, and the seed gives {gives}.")
    chance.unlogged.clear()
    if len(draws) != move.draws:
        problem = "missing from" if len(draws) < move.draws else "added to"
        raise Unfair(f"A draw is {problem} move {move.number}: it made {move.draws}, and the record has {len(draws)}.")
