"""The whole table as the computer imagines it, and how well each seat is placed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rulesets.fourd.computer.smart.horizon import Horizon
from rulesets.fourd.computer.smart.realm import Realm
from rulesets.fourd.computer.smart.trust import grudges
from rulesets.fourd.state import FourD
from rulesets.kernel import Move, Seat

_GRUDGE = 3
"""A seat that has broken its word is treated as if it had this many more points."""


@dataclass(frozen=True)
class Plan:
    """A move, what it should gain, and the reason in one sentence."""

    move: Move
    reason: str
    gain: float = 0


def about(points: float) -> str:
    rounded = round(2 * points) / 2
    if rounded < 1:
        return "a little"
    return "about 1 point" if rounded == 1 else f"about {rounded:g} points"


@dataclass(frozen=True)
class Outlook:
    game: FourD
    horizon: Horizon
    realms: Mapping[Seat, Realm]
    grudges: Mapping[Seat, set[Seat]]
    _leads: dict[Seat, float] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, game: FourD) -> Self:
        horizon = Horizon.of(game)
        return cls(game, horizon, {seat: Realm.of(game, seat, horizon) for seat in game.seats}, grudges(game))

    def __getitem__(self, seat: Seat) -> Realm:
        return self.realms[seat]

    def after(self, changed: Mapping[Seat, Realm]) -> Self:
        return type(self)(self.game, self.horizon, {**self.realms, **changed}, self.grudges)

    def rivals(self, seat: Seat) -> list[Seat]:
        """Those who can still win, the strongest first."""
        others = self.game.playing_others(seat) or self.game.others(seat)
        return sorted(others, key=lambda other: -self[other].prospect)

    def lead(self, seat: Seat) -> float:
        """How far a seat is ahead of the field. The leader counts for most, and for more as the end nears."""
        doubt = 1.5 + 0.4 * self.horizon.incomes
        scores = [
            realm.prospect + (_GRUDGE if other in self.grudges[seat] else 0)
            for other, realm in self.realms.items()
            if other != seat and other not in self.game.conceded
        ]
        best = max(scores, default=0)
        rest = best + doubt * math.log(sum(math.exp((score - best) / doubt) for score in scores) or 1)
        return self[seat].prospect - rest

    def gain(self, seat: Seat, later: "Outlook") -> float:
        if seat not in self._leads:
            self._leads[seat] = self.lead(seat)
        return later.lead(seat) - self._leads[seat]

    def paying(self, payer: Seat, payee: Seat, dollars: int) -> Self:
        paid = min(dollars, self[payer].money)
        return self.after({payer: self[payer].paid(-paid), payee: self[payee].paid(paid)})

    def handing(self, card: str, giver: Seat, taker: Seat) -> Self:
        held = self[giver].held(card)
        return self.after({giver: self[giver].without(card), taker: self[taker].given(held)}) if held else self

    def at_war(self, declarer: Seat, target: Seat, *, illegal: bool = False) -> Self:
        one, other = self[declarer], self[target]
        wronged = one.wronged | {target} if illegal else one.wronged
        return self.after(
            {
                declarer: replace(one, enemies=one.enemies | {target}, wronged=wronged),
                target: replace(other, enemies=other.enemies | {declarer}),
            }
        )

    def at_peace(self, one: Seat, other: Seat) -> Self:
        return self.after(
            {
                seat: replace(self[seat], enemies=self[seat].enemies - {enemy}, wronged=self[seat].wronged - {enemy})
                for seat, enemy in ((one, other), (other, one))
            }
        )

    def disarmed(self, seat: Seat) -> Self:
        """With all of a seat's wars ended."""
        outlook = self
        for enemy in self[seat].enemies:
            outlook = outlook.at_peace(seat, enemy)
        return outlook
