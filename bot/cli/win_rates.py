"""How often each species, side or seat wins in self-play."""

import math
from collections import defaultdict
from typing import Any

from pydantic import BaseModel

from rulesets.kernel.match import Match

_Z = 1.96


class Rate(BaseModel):
    """A shared win is split. `low` and `high` bound the rate at 95%, by Wilson's interval."""

    played: int
    won: float
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, shares: list[float]) -> "Rate":
        played, won = len(shares), sum(shares)
        rate, widening = won / played, _Z**2 / played
        centre = (rate + widening / 2) / (1 + widening)
        reach = _Z * math.sqrt(max(0, rate * (1 - rate)) / played + widening / (4 * played)) / (1 + widening)
        low, high = max(0, centre - reach), min(1, centre + reach)
        return cls(played=played, won=round(won, 2), rate=round(rate, 3), low=round(low, 3), high=round(high, 3))

    def text(self) -> str:
        return f"{self.rate:6.1%} ({self.low:.1%} to {self.high:.1%}) of {self.played}"


class Tally:
    def __init__(self) -> None:
        self._shares: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def add(self, match: Match[Any], agents: list[str]) -> None:
        """Count a finished game, whose seats were played by these agents."""
        winners = match.game.winners or []
        for seat, agent in enumerate(agents):
            labels = {"agent": agent, "seat": str(seat + 1), **match.ruleset.labels(match.game, seat)}
            for kind, label in labels.items():
                self._shares[kind][label].append(1 / len(winners) if seat in winners else 0)

    def rates(self) -> dict[str, dict[str, Rate]]:
        return {
            kind: {label: Rate.of(shares) for label, shares in sorted(by_label.items())}
            for kind, by_label in self._shares.items()
        }


def table_of(rates: dict[str, dict[str, Rate]]) -> list[str]:
    lines = []
    for kind, by_label in rates.items():
        if len(by_label) > 1:
            width = max(map(len, by_label))
            lines.append(f"\nWin rate by {kind}, with its 95% interval:")
            lines += [f"  {label:{width}} {rate.text()}" for label, rate in by_label.items()]
    return lines
