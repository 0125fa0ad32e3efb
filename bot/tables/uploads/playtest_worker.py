"""The process that `proving` starts. It reads a pack from standard input, and reports in lines of JSON."""

import contextlib
import json
import sys
import time
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from bot.tables.core import catalog
from bot.tables.core.table import stage_named
from rulesets.kernel import Options, Pace, Pack, Ruleset
from rulesets.kernel.agents.selfplay import MOST_MOVES, random_commands, seed_for
from rulesets.kernel.display.markup import clipped, literal, plain
from rulesets.kernel.engine.journal import PUBLIC
from rulesets.kernel.match import Match

_MEMORY = 2 * 2**30
_OPENING_MOVES = 30
_MOVES_BETWEEN_LOOKS = 100


class Stopped(Exception):
    pass


def tables(rules: Ruleset[Any]) -> Iterator[tuple[int, str, bool]]:
    """Seats, options, and whether to play to the end. Openings come first: they are quick, and find most shortages."""
    keys = list(rules.options.model_fields)
    others = {
        key: [each.value for each in rules.options.settings(key).options if each.value != rules.options().setting(key)]
        for key in keys
    }
    flipped = [f"{key}={values[len(values) // 3]}" for key, values in others.items() if values]
    counts = sorted({*rules.players, *rules.players_at_a_stretch})
    fewest, most, middle = rules.players[0], rules.players[-1], rules.players[len(rules.players) // 2]
    yield from ((seats, "", False) for seats in counts)
    yield from ((most, option, False) for option in flipped)
    yield most, " ".join(flipped[1:]), False
    yield from ((fewest, "", True), (most, "", True), (middle, " ".join(flipped), True))


def play(rules: Ruleset[Any], pack: Pack, seats: int, options: Options, *, whole: bool) -> None:
    stage, said = "the setup", ""
    try:
        rules.cards(pack)
        match = Match.start(rules, pack, options, seats, seed_for("trial", seats, whole), Pace.POST)
        commands = random_commands(match, Random(seats))
        for number, command in enumerate(islice(commands, MOST_MOVES if whole else _OPENING_MOVES)):
            stage = stage_named(match.game.round, match.game.phase)
            try:
                match.apply(command)
            finally:
                said = next((e.text for e in reversed(match.take_journal().events) if e.audience == PUBLIC), said)
            if number % _MOVES_BETWEEN_LOOKS == 0:
                _look(match)
        _look(match)
    except Exception as error:
        last = clipped(plain(said, [f"Seat {seat + 1}" for seat in range(seats)]), 200)
        cause = clipped(literal(f"{type(error).__name__}: {error}"), 200).rstrip(": ")
        short = isinstance(error.__cause__ or error, IndexError | StopIteration | ValueError)
        raise Stopped(
            f"broke down in {stage}{f', after “{last}”' * bool(last)} ({cause})"
            + ". A deck or table may have too few rows" * short
        ) from None
    if whole and not match.game.over:
        raise Stopped(f"had not ended after {MOST_MOVES} moves")


def _look(match: Match[Any]) -> None:
    match = Match.load(match.ruleset, match.game.pack, match.dump())
    for viewer in (None, *match.game.seats):
        match.view(viewer)
    match.ruleset.scene(match.game)
    match.ruleset.sheets(match.game)


def _limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main(key: str, enough_seconds: str) -> None:
    _limit_memory()
    rules, games, began = catalog.find(key), 0, time.monotonic()
    pack = rules.pack.model_validate_json(sys.stdin.buffer.read())
    for seats, options, whole in tables(rules):
        if games and time.monotonic() - began > float(enough_seconds):
            break
        doing = f"A random game for {seats} players{f' with {options}' * bool(options)}"
        print(json.dumps([games, doing, ""]), flush=True)
        try:
            play(rules, pack, seats, rules.options().changed(options), whole=whole)
        except Stopped as stopped:
            print(json.dumps([games, doing, str(stopped)]))
            return
        games += whole
    print(json.dumps([games, "", ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
