"""One empire as the computer imagines it, and the score that it should end with. Every fact used is public."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rulesets.fourd.computer.smart.estate import Estate, Held
from rulesets.fourd.computer.smart.horizon import Horizon
from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Instant, Lasting
from rulesets.fourd.content.pack import Card, Kind
from rulesets.fourd.state import FourD
from rulesets.kernel import Seat

DOLLAR = 1 / 3
UNSEEN_PLANET = 2.4
_GIFTS = {Instant.GAIN: DOLLAR, Instant.SURVEY: UNSEEN_PLANET}
_SPENT_EACH_ROUND = 2.5
_WAR_CHEST = 6


@dataclass(frozen=True)
class Realm:
    estate: Estate
    money: int
    fame: float
    extra_military: int
    enemies: frozenset[Seat]
    wronged: frozenset[Seat]
    """The victims of its Illegal Wars."""
    laws: tuple[Edict, ...]
    """The edicts that cover it, oldest first."""
    borrowed: frozenset[str]

    @classmethod
    def of(cls, game: FourD, seat: Seat, horizon: Horizon) -> Self:
        empire = game.empires[seat]
        cards = tuple(Held(held.card, game.card(held.card), held.active, held.last_round) for held in empire.holdings)
        return cls(
            estate=Estate(horizon, game.pack.species_by_name[empire.species], cards),
            money=empire.money,
            fame=sum(award.vp for award in empire.awards),
            extra_military=empire.military_adjustment,
            enemies=frozenset(game.enemies(seat)),
            wronged=frozenset(war.target for war in game.illegal_wars(seat)),
            laws=tuple(edict for edict in game.edicts if edict.covers(seat)),
            borrowed=frozenset(empire.borrowed),
        )

    @property
    def cards(self) -> tuple[Held, ...]:
        return self.estate.cards

    @property
    def bonus(self) -> Mapping[Lasting, int]:
        return self.estate.bonus

    @property
    def resources(self) -> set[str]:
        return self.estate.resources

    @property
    def military(self) -> int:
        return self.extra_military + self.estate.military

    @property
    def support(self) -> int:
        return max(0, self.military // 2 + self.bonus[Lasting.ASSIST])

    def paid(self, dollars: int) -> Self:
        return replace(self, money=max(0, self.money + dollars))

    def given(self, held: Held) -> Self:
        return replace(self, estate=self.estate.having((*self.cards, held)))

    def without(self, name: str) -> Self:
        return replace(self, estate=self.estate.having(tuple(held for held in self.cards if held.name != name)))

    def switched(self, name: str) -> Self:
        return replace(self, estate=self.estate.switched(name))

    def held(self, name: str) -> Held | None:
        return next((held for held in self.cards if held.name == name), None)

    def of_kind(self, kind: Kind, *, active: bool | None = None) -> list[Held]:
        return [held for held in self.cards if held.card.kind is kind and active in (None, held.active)]

    def law(self, template: Template) -> Edict | None:
        for edict in reversed(self.laws):
            if edict.template is template:
                return edict
        return None

    def price(self, card: Card) -> int:
        if card.kind is Kind.PLANET:
            return max(0, card.cost - self.bonus[Lasting.COLONIZE])
        if card.kind is Kind.ESPIONAGE:
            return max(0, card.cost - self.bonus[Lasting.SPYCRAFT])
        available = self.resources | self.borrowed
        if self.law(Template.SHARE):
            available |= self.estate.horizon.all_resources
        return max(0, card.cost - self.bonus[Lasting.RESEARCH] - len(available.intersection(card.resources)))

    @cached_property
    def prospect(self) -> float:
        """The final score to expect, counting the cards that it has yet to activate."""
        horizon = self.estate.horizon
        score = self.fame + self._score(self.estate) + self._reward()
        if self.wronged:
            score -= horizon.vote * horizon.incomes
        if horizon.can_activate:
            score += sum(self.option(held) for held in self.cards if not held.active)
        return score

    def option(self, held: Held) -> float:
        """The profit that is still to be had from an inactive card."""
        price = self.price(held.card)
        if held.card.kind is Kind.ESPIONAGE:
            return max(0, 0.7 - DOLLAR * price)
        if price > self.money + self.estate.income * self.estate.horizon.incomes:
            return 0
        profit = self._score(self.estate.switched(held.name)) - self._score(self.estate) - DOLLAR * price
        for effect in held.card.instant:
            profit += _GIFTS.get(effect.kind, 0) * max(1, effect.amount)
        return max(0, profit) * (0.85 if price <= self.money else 0.6)

    def cash(self, money: int) -> float:
        """The points from a purse of this size, and from the income to come."""
        return self._cash(self.estate, money, self._peace())

    def _score(self, estate: Estate) -> float:
        peace = self._peace()
        at_end = peace * estate.bonus[Lasting.VP_AT_PEACE] + (1 - peace) * estate.bonus[Lasting.VP_AT_WAR]
        return estate.points + at_end + self._cash(estate, self.money, peace)

    def _cash(self, estate: Estate, money: int, peace: float) -> float:
        horizon, left = estate.horizon, estate.horizon.incomes
        climate = peace * estate.bonus[Lasting.PEACE_INCOME] + (1 - peace) * estate.bonus[Lasting.WAR_INCOME]
        income = max(0, estate.income + climate)
        dollars = money + income * left
        if dividend := self.law(Template.DIVIDEND):
            dollars += dividend.amount * horizon.incomes_under(dividend) * peace
        if cap := self.law(Template.CAP):
            capped = horizon.incomes_under(cap)
            dollars = min(dollars, cap.amount + _SPENT_EACH_ROUND * capped + income * (left - capped))
        safety = horizon.caution * min(money, _WAR_CHEST)
        if not horizon.can_activate:
            return safety + sum(dollars // rate for rate in estate.cash_rates) + dollars / 50
        points = DOLLAR * dollars + safety
        for rate in estate.cash_rates[1:]:
            points += max(0, dollars - _SPENT_EACH_ROUND * left) / rate
        return points

    def _peace(self) -> float:
        """How much of the rest of the game it should spend at peace."""
        if self.estate.horizon.incomes == 0:
            return 0 if self.enemies else 0.8
        return 0.25 / len(self.enemies) if self.enemies else 0.65

    def _reward(self) -> float:
        """A reward is worth only what it pays beyond the invasions that it rules out."""
        reward, horizon = self.law(Template.REWARD), self.estate.horizon
        if reward is None:
            return 0
        edge = self.military + self.bonus[Lasting.ATTACK] - horizon.usual_military
        raiding = min(1.2, max(0.1, 0.35 + 0.2 * edge)) * (horizon.incomes_under(reward) + 1)
        return max(0, reward.amount - raiding)
