"""A species with its cards, added up."""

from collections import defaultdict
from typing import NamedTuple

from rulesets.fourd.computer.smart.horizon import Horizon
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Card, Kind, Source

_MILITARY_EACH_ROUND = 0.38
_EACH_ROUND = {
    Lasting.ATTACK: 0.15,
    Lasting.FORTIFY: 0.2,
    Lasting.PLUNDER: 0.12,
    Lasting.COLONIZE: 0.14,
    Lasting.RESEARCH: 0.1,
    Lasting.UNDERDOG: 0.07,
    Lasting.SALVAGE: 0.05,
    Lasting.BROKER: 0.1,
    Lasting.REBATE: 0.04,
    Lasting.LOBBY: 0.06,
    Lasting.SPYCRAFT: 0.02,
    Lasting.COUNTERSPY: 0.02,
    Lasting.ASSIST: 0.02,
}
_COUNTING = {Lasting.VP_PER_PLANETS, Lasting.VP_PER_TECHS, Lasting.VP_PER_RESOURCES}
_IN_BATTLE = {Lasting.ATTACK, Lasting.FORTIFY}
_CARDS_GAINED_EACH_ROUND = 0.3


class Held(NamedTuple):
    name: str
    card: Card
    active: bool
    last_round: int | None = None


class Estate:
    """`points` is all that it should score, apart from money and what turns on war or peace. It never changes."""

    def __init__(self, horizon: Horizon, species: Source, cards: tuple[Held, ...]) -> None:
        self.horizon, self.species, self.cards = horizon, species, cards
        self.points = self.income = 0.0
        self.military = 0
        self.bonus = defaultdict[Lasting, int](int)
        self.resources: set[str] = set()
        self.cash_rates = [3]
        self.counting: list[tuple[Lasting, int]] = []
        self._working = {Kind.PLANET: 0, Kind.TECHNOLOGY: 0, Kind.ESPIONAGE: 0}
        self._switched: dict[str, Estate] = {}
        self._add_source(species, horizon.incomes)
        for held in cards:
            self._add_card(held)
        self.points += 0.03 * len(self.resources) * horizon.incomes
        self.points += sum(self._counted(kind, amount) for kind, amount in self.counting)

    def having(self, cards: tuple[Held, ...]) -> "Estate":
        return Estate(self.horizon, self.species, cards)

    def switched(self, name: str) -> "Estate":
        """With a card activated, or deactivated if it was active."""
        if name not in self._switched:
            cards = (held._replace(active=not held.active) if held.name == name else held for held in self.cards)
            self._switched[name] = self.having(tuple(cards))
        return self._switched[name]

    def _add_card(self, held: Held) -> None:
        card, left = held.card, self.horizon.incomes
        if card.kind is Kind.PLANET:
            self.points += 2 if held.active else self.horizon.idle_planet
            # A planet that is easy to take may not be kept.
            self.points -= min(4, left) * 0.06 * max(0, 4 - card.defense)
        elif card.kind is Kind.TECHNOLOGY:
            self.points += 1 if held.active else 0.35
        if not held.active:
            return
        self._working[card.kind] += 1
        if card.kind is Kind.PLANET:
            self.income += card.income
            self.resources.update(card.resources)
        self._add_source(card, min(left, held.last_round - self.horizon.round) if held.last_round else left)

    def _add_source(self, source: Source, rounds: int) -> None:
        """`rounds` is how many it will last after this one."""
        self.military += source.military
        self.points += source.vp + _MILITARY_EACH_ROUND * source.military * (rounds + 1)
        for effect in source.lasting:
            kind, amount = effect.kind, effect.amount
            self.bonus[kind] += amount
            if kind in _EACH_ROUND:
                self.points += _EACH_ROUND[kind] * amount * (rounds + 1 if kind in _IN_BATTLE else rounds)
            elif kind is Lasting.INCOME:
                self.income += amount * rounds / max(1, self.horizon.incomes)
            elif kind is Lasting.VP_PER_CASH:
                self.cash_rates.append(amount)
            elif kind in _COUNTING:
                self.counting.append((kind, amount))

    def _counted(self, kind: Lasting, amount: int) -> float:
        count = len(self.resources)
        if kind is not Lasting.VP_PER_RESOURCES:
            count = self._working[Kind.PLANET if kind is Lasting.VP_PER_PLANETS else Kind.TECHNOLOGY]
        if not self.horizon.incomes:
            return count // amount
        return (count + _CARDS_GAINED_EACH_ROUND * self.horizon.incomes - (amount - 1) / 2) / amount
