"""Playing on from an imported position, to see that no move of it would hold up the bot. The worker runs this."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.match import Match

MOVE_SECONDS = 1.0
"""Of processor time, so that a busy machine refuses no record."""


class TooSlow(BaseException):
    """It is no `Exception`, so that no rule can catch it."""


def rehearse(match: Match[Any], enough_seconds: float) -> None:
    """The defaults reach the later rounds soonest, and random moves reach what the defaults never do."""
    twin = Match.load(match.ruleset, match.game.pack, match.dump())
    prompts = match.prompts()
    if not prompts or any(seat not in match.game.seats for prompt in prompts for seat in match.asked(prompt.id)):
        raise ValueError("it asks nobody")
    with _one_move():
        match.pictures.board(None)
    for moves in (_by_default(match), _at_random(twin)):
        until = time.process_time() + enough_seconds / 2
        for _ in moves:
            if time.process_time() > until:
                break


def _by_default(match: Match[Any]) -> Iterator[None]:
    while not match.game.over:
        for seat in match.game.seats:
            with _one_move():
                match.view(seat)
                if seat not in match.game.conceded:
                    match.asks(seat)
        with _one_move():
            match.expire([prompt.id for prompt in match.prompts()])
        match.take_journal()
        yield


def _at_random(match: Match[Any]) -> Iterator[None]:
    # Random agents answer only those who are awaited, and with no clock no window waits for anything else.
    match.game.timed = False
    commands = random_commands(match, Random(0))
    while True:
        with _one_move():
            if (command := next(commands, None)) is None:
                return
            match.apply(command)
        match.take_journal()
        yield


@contextmanager
def _one_move() -> Iterator[None]:
    if not hasattr(signal, "setitimer"):
        # Windows has no such timer, and is left with the limit on the whole process.
        yield
        return
    signal.signal(signal.SIGPROF, _interrupt)
    signal.setitimer(signal.ITIMER_PROF, MOVE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _interrupt(*_: object) -> None:
    raise TooSlow
