"""The table at which a check is run, and the random games that it plays there."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.tables.core import catalog
from rulesets.kernel import Command, Pace, Refusal, Ruleset
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.selfplay import random_commands, seed_for
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.match import Match

Exercised = Counter[str]
"""How often a check met each thing that it tests. A game with no dice passes the check of dice, and exercises none."""


@dataclass
class Case:
    """`seed`, `options` and `pace` become those of the game last started, so that a failure can name that game."""

    rules: Ruleset[Any]
    players: int
    seed: int
    options: str = ""
    pace: Pace = Pace.POST
    brief: bool = False
    """A check that looks closely at some of a game's moves looks at fewer."""

    def start(self) -> Match[Any]:
        settings = self.rules.options().changed(self.options)
        pack = catalog.default_pack(self.rules)
        return Match.start(self.rules, pack, settings, self.players, seed_for(self.seed), self.pace)

    def start_varied(self) -> Match[Any]:
        """Seed 0 has the default options, and other seeds draw theirs. Seed 1 is live."""
        rng, options = Random(self.seed), self.rules.options
        if self.seed:
            self.options = " ".join(f"{name}={options.settings(name).sample(rng)}" for name in options.model_fields)
        self.pace = Pace.LIVE if self.seed == 1 else Pace.POST
        return self.start()

    def __str__(self) -> str:
        return f'players={self.players}, seed={self.seed}, options="{self.options}", pace={self.pace}'


def copy_of(match: Match[Any]) -> Match[Any]:
    """The game as it would be after being stored and loaded."""
    return Match.load(match.ruleset, match.game.pack, match.dump())


def prompt_ids(match: Match[Any]) -> list[int]:
    return [prompt.id for prompt in match.prompts()]


def position(match: Match[Any]) -> object:
    """All that a player can see or do, less the ids of the prompts."""
    prompts = [prompt.model_dump(exclude={"id"}) for prompt in match.prompts()]
    return prompts, [match.view(seat) for seat in match.game.seats]


def next_command(match: Match[Any], rng: Random) -> Command:
    return next(random_commands(match, rng))


def moves(match: Match[Any], seed: int = 0) -> Iterator[Command]:
    """Yield before each move of a random game, in which side actions are taken too."""
    rng = Random(seed)
    for command in random_commands(match, rng):
        yield command
        match.apply(command)
        seat = rng.choice(match.game.seats)
        if rng.random() < 0.05 and not match.game.over and seat not in match.game.conceded:
            action = rng.choice(match.ask(seat, ASIDE).actions)
            with suppress(Refusal):
                match.apply(Command(seat=seat, prompt=ASIDE, action=action.key, values=RandomAgent(rng).fill(action)))


def some_moves(match: Match[Any], share: float = 0.04, *, brief: bool = False) -> Iterator[Command]:
    """The first two moves of each kind, or in `brief` the first, and a share of the rest."""
    first, share = (1, share / 4) if brief else (2, share)
    rng = Random(0)
    seen: Counter[str] = Counter()
    for command in moves(match):
        seen[command.action] += 1
        if seen[command.action] <= first or rng.random() < share:
            yield command
