"""Whole games between computer players, on the same steps that run live games."""

import hashlib
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.engine.journal import Command
from rulesets.kernel.match import Match

MOST_MOVES = 50_000


def seed_for(*labels: object) -> str:
    """A repeatable seed, for games that need no secrecy."""
    return hashlib.sha256(repr(labels).encode()).hexdigest()


def random_commands(match: Match[Any], rng: Random) -> Iterator[Command]:
    return commands(match, [Computer(rng, smart=False)] * match.game.seat_count, rng)


def commands(match: Match[Any], players: Sequence[Computer], rng: Random) -> Iterator[Command]:
    """Yield a legal command for some awaited seat until the game ends. The caller applies each."""
    for _ in range(MOST_MOVES):
        if match.game.over:
            return
        prompt = rng.choice(match.prompts())
        seat = rng.choice(match.awaited(prompt.id))
        yield from players[seat].turn(match, seat, prompt.id)
