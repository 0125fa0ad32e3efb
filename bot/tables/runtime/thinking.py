"""A moment's play for a table's computer seats. Where any is smart, this module runs as a child process."""

import logging
import os
import time
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from random import Random
from typing import Any

from bot.children import serve
from bot.tables.core import catalog
from rulesets.kernel import Command, Pack, Seat
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.kernel.engine.journal import Origin
from rulesets.kernel.match import Match

log = logging.getLogger(__name__)

MOST_TURNS = 400
"""On one prompt, with no person moving in between. An agent that gets this far is going round in circles."""
_SECONDS_AT_A_TIME = 0.5

Turns = Counter[tuple[Seat, int]]


def awaited(match: Match[Any], seats: Collection[Seat]) -> list[tuple[Seat, int]]:
    return [(seat, prompt.id) for prompt in match.prompts() for seat in match.awaited(prompt.id) if seat in seats]


def think(
    match: Match[Any], computers: Collection[Seat], smart: Collection[Seat], moves: int, turns: Turns
) -> list[Command]:
    """Play until a person is needed, or for a moment, and return what was played. Caretakers play too."""
    # A one-way hash of the secret seed: nobody can foresee the agent's bluffs, and it learns nothing of the dice.
    rng = Random(seed_for(match.game.chance.seed, "agents", moves))
    stop = time.monotonic() + _SECONDS_AT_A_TIME
    played = []
    while waiting := awaited(match, {*computers, *match.game.caretaken}):
        seat, prompt = rng.choice(waiting)
        turns[seat, prompt] += 1
        own = seat in computers
        # A caretaker leaves the player's standing orders alone.
        player = Computer(rng, orders=own, asides=own, basic=seat not in smart)
        circling = turns[seat, prompt] > MOST_TURNS
        for command in _default(match, seat, prompt) if circling else _turn(player, match, seat, prompt):
            played.append(command.model_copy(update={"origin": Origin.COMPUTER if own else Origin.CARETAKER}))
            match.apply(played[-1])
        if time.monotonic() > stop:
            break
    return played


def _turn(player: Computer, match: Match[Any], seat: Seat, prompt: int) -> Iterator[Command]:
    try:
        yield from player.turn(match, seat, prompt)
    except Exception:
        log.exception("The agent of %s failed, so the default is given", match.ruleset.key)
        yield from _default(match, seat, prompt)


def _default(match: Match[Any], seat: Seat, prompt: int) -> Iterator[Command]:
    if match.awaits(seat, prompt):
        default = match.ask(seat, prompt).default
        assert default
        yield Command(seat=seat, prompt=prompt, action=default.action, values=default.values)


def _moves(match: Match[Any], computers: list[Seat], moves: int, taken: list[list[int]]) -> object:
    turns = Counter({(seat, prompt): count for seat, prompt, count in taken})
    played = think(match, computers, match.game.smart_computers, moves, turns)
    return [command.model_dump(mode="json") for command in played], [[*turn, count] for turn, count in turns.items()]


def _advice(match: Match[Any], seat: Seat, prompt: int) -> object:
    advice = Computer(Random(prompt), orders=False).advise(match, seat, prompt)
    return advice.command.model_dump(mode="json"), advice.reason


def _answer(key: str, pack: str, state: str, job: str, *details: Any) -> object:
    match = Match.load(catalog.find(key), _loaded(key, pack), state)
    return _advice(match, *details) if job == "advice" else _moves(match, *details)


@lru_cache(maxsize=8)
def _loaded(key: str, pack: str) -> Pack:
    return catalog.find(key).pack.model_validate_json(pack)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        # People's moves come before the computer's.
        os.nice(5)
    serve(_answer)
