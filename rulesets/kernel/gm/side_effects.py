"""Telling the table what else a correction changed, among the counts and settings that a ruleset names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rulesets.kernel.display.markup import Seat, who
from rulesets.kernel.engine.game import Game
from rulesets.kernel.gm.targets import Count
from rulesets.kernel.ruleset import Ruleset


@contextmanager
def telling_side_effects(ruleset: Ruleset[Any], game: Game[Any], intended: str = "") -> Iterator[None]:
    """`intended` names the count or setting that the correction is for, and announces by itself."""
    before = _public_readings(ruleset, game)
    yield
    changes = [
        f"{name}: {before[name]} → {reading}"
        for name, reading in _public_readings(ruleset, game).items()
        if name != intended and before.get(name, reading) != reading
    ]
    if changes:
        game.announce(f"As a result, {'; '.join(changes)}.")


def count_name(seat: Seat, count: Count) -> str:
    return f"{who(seat)}'s {count.name}"


def _public_readings(ruleset: Ruleset[Any], game: Game[Any]) -> dict[str, str]:
    readings = {}
    for flag in ruleset.flags(game):
        if not flag.secret:
            labels = (option.label for option in flag.options if option.value == flag.value)
            readings[flag.name] = next(labels, flag.value)
    for seat in game.seats:
        for count in ruleset.counts(game, seat):
            if not count.secret:
                readings[count_name(seat, count)] = str(count.value)
    return readings
