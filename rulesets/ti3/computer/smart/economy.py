"""What the smart player saves for, builds and researches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rulesets.kernel import Refusal, Seat
from rulesets.ti3.actions.yard import Order, Yard
from rulesets.ti3.computer.smart.goals import Goals
from rulesets.ti3.computer.smart.threats import Threats
from rulesets.ti3.content.hexes import CENTRE, RING
from rulesets.ti3.content.rows import Objective, Tech
from rulesets.ti3.content.terms import MECATOL, Pool, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import WARSHIPS, Unit, total
from rulesets.ti3.content.vocabulary import read_modifier
from rulesets.ti3.phases.claims import claimable
from rulesets.ti3.rules import fleets, galaxy, money
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy import technology
from rulesets.ti3.strategy.imperial import is_last_round

_PRIZED = {
    Trait.MOVE: 4,
    Trait.DOCK_BONUS: 3,
    Trait.DOCK_LIMIT: 1.5,
    Trait.CROSS_ASTEROIDS: 1.5,
    Trait.COMBAT: 1.5,
    Trait.INVASION: 1.5,
    Trait.BERTH: 1.5,
    Trait.INCOME_EACH: 1.5,
    Trait.STATUS_CARDS: 1.5,
    Trait.ASSAULT: 2,
    Trait.PDS_RANGE: 1,
}
_FOR_TROOPS = 3
"""What a technology must leave for building, unless an objective on show asks for it."""


@dataclass
class Spendable(money.Purse):
    """A purse without what is being saved."""

    kept: money.Payment = field(default_factory=dict)

    @cached_property
    def planets(self) -> dict[str, tuple[int, int]]:
        whole = money.Purse(self.game, self.seat, self.currency).planets
        return {planet: value for planet, value in whole.items() if planet not in self.kept}

    @property
    def goods(self) -> int:
        return max(0, super().goods - self.kept.get(money.GOODS, 0))


@dataclass
class Economy:
    game: Ti3
    seat: Seat
    goals: Goals
    threats: Threats

    @cached_property
    def saving_for(self) -> Objective | None:
        """The objective with a price that it means to claim this round, if no free one is as good."""
        rows = claimable(self.game, self.seat)
        free = max((row.points for row in rows if not row.price), default=0)
        priced = [row for row in rows if row.price and (row.points > free or row.currency == "influence")]
        spare = money.Purse(self.game, self.seat).total - self._owed_to_mecatol
        priced = [row for row in priced if row.currency != "resources" or row.points > 1 or row.price <= spare]
        return max(priced, key=lambda row: (row.points, row.currency != "resources", -row.price), default=None)

    @cached_property
    def _owed_to_mecatol(self) -> int:
        """What its secret objective needs spent there, which comes before anything else."""
        game, world = self.game, self.game.worlds[MECATOL]
        if not self.goals.needs("mecatol_dock") or world.owner != self.seat:
            return 0
        if Unit.DOCK not in world.units:
            return game.pack.unit[Unit.DOCK].cost
        return 2 if world.units.get(Unit.TROOP, 0) < self.goals.needs("mecatol_troops") else 0

    @cached_property
    def kept(self) -> money.Payment:
        game, goal = self.game, self.saving_for
        kept = money.Purse(game, self.seat, goal.currency).payment(goal.price) if goal else {}
        shown = [row for row, _ in self.goals.pursued if row.name in game.objectives]
        if prices := [row.price for row in shown if row.currency == "goods"]:
            kept[money.GOODS] = max(kept.get(money.GOODS, 0), min(prices))
        if any(row.price > 12 for row in shown):
            kept[money.GOODS] = game.players[self.seat].goods
        return kept

    def purse(self, currency: money.Currency = "resources") -> Spendable:
        return Spendable(self.game, self.seat, currency, self.kept)

    def spare_influence(self) -> Spendable:
        """The planets that are better spent on influence than on building."""
        kept = {**self.kept, money.GOODS: self.game.players[self.seat].goods}
        if not self.game.players[self.seat].deeds.passed:
            values = {planet: money.worth(self.game, planet) for planet in money.ready_planets(self.game, self.seat)}
            kept |= {planet: 1 for planet, (resources, influence) in values.items() if influence <= resources}
        return Spendable(self.game, self.seat, "influence", kept)

    def tech_worth(self, tech: Tech) -> tuple[float, str]:
        worth, objective = self.goals.of_tech(tech.name)
        use = sum(_PRIZED.get(read_modifier(modifier).trait, 0.5) for modifier in tech.modifiers)
        return worth + use, objective

    @cached_property
    def techs(self) -> list[tuple[float, str, Tech]]:
        """Those that it could take, the best first, each with its worth and the objective that it serves."""
        open_ = (tech for tech in self.game.pack.techs if not technology.why_not(self.game, self.seat, tech, None))
        return sorted(((*self.tech_worth(tech), tech) for tech in open_), key=lambda found: -found[0])

    def tech_to_buy(self) -> tuple[str, Tech] | None:
        funds = self.purse().total - self._owed_to_mecatol
        bargains = [
            (worth - 0.8 * price, objective, tech)
            for worth, objective, tech in self.techs
            if (price := technology.price(self.game, self.seat, tech)) <= funds - (0 if objective else _FOR_TROOPS)
        ]
        gain, objective, tech = max(bargains, key=lambda found: found[0], default=(0, "", None))
        return (objective, tech) if tech and gain > 0 and self.game.round > 1 else None

    @cached_property
    def building_funds(self) -> int:
        """It keeps back the price of a technology that an objective asks for, until that card has been played."""
        game, funds = self.game, self.purse().total
        holder = game.holder(Strategy.TECHNOLOGY)
        coming = holder not in (None, self.seat) and Strategy.TECHNOLOGY not in game.spent
        wanted = self.tech_to_buy() if coming and game.players[self.seat].pools[Pool.STRATEGY] else None
        return funds - technology.price(game, self.seat, wanted[1]) if wanted and wanted[0] else funds

    def shopping(self, yard: Yard) -> tuple[dict[str, int], float]:
        """An order, and what it is worth."""
        amounts: dict[str, int] = {}
        worth = 0.0
        for unit, place, benefit in self._wishes(yard):
            options = (option for option in yard.options if option.value.endswith(f"{place}/{unit}"))
            if (option := next(options, None)) is None or amounts.get(option.value, 0) >= option.limit:
                continue
            more = {**amounts, option.value: min(option.limit, amounts.get(option.value, 0) + yard.batch(unit))}
            if self._is_sound(yard, yard.read(more)):
                amounts = more
                worth += benefit
        return amounts, worth

    def _is_sound(self, yard: Yard, order: Order) -> bool:
        try:
            yard.check(order)
        except Refusal:
            return False
        return yard.cost(order) <= self.building_funds and not yard.warning(order)

    def _wishes(self, yard: Yard) -> Iterator[tuple[Unit, str, float]]:
        """Each unit that it would like, with where, and what one purchase is worth."""
        game, seat, system = self.game, self.seat, yard.system
        yield from self._docks(yard)
        fleet = galaxy.fleet(game, system, seat)
        troops = galaxy.on_planets(game, system, seat, Unit.TROOP) + fleet.get(Unit.TROOP, 0)
        wanted = self.threats.garrison(system) + (5 if Unit.CARRIER in fleet else 3)
        if is_last_round(game):
            yield from self._last_wishes(system, troops)
            return
        carriers = galaxy.in_play(game, seat, Unit.CARRIER)
        if carriers < 2:
            yield Unit.CARRIER, "", 5
        needs_carrier = Unit.CARRIER not in fleet and system != CENTRE
        for number in range(troops, min(wanted, troops + 4), 2):
            if needs_carrier and number >= self.threats.garrison(system) + 2:
                needs_carrier = False
                yield Unit.CARRIER, "", 4
            yield Unit.TROOP, "", 4 if number < self.threats.garrison(system) else 1.6
        yield from self._for_objectives(system)
        if needs_carrier:
            yield Unit.CARRIER, "", 4
        yield Unit.WAR_SUN, "", 7
        places = fleets.fleet_cap(game, seat, system) - total(fleet, WARSHIPS)
        yield from [(Unit.DREADNOUGHT, "", 3)] * (2 if places > 1 else 1)
        yield from ((Unit.FIGHTER, "", 0.8), (Unit.CRUISER, "", 1.2), (Unit.FIGHTER, "", 0.6), (Unit.CRUISER, "", 1.2))
        if self.threats.troops(system):
            yield Unit.PDS, "", 1.2
        yield Unit.DESTROYER, "", 0.5

    def _last_wishes(self, system: str, troops: int) -> Iterator[tuple[Unit, str, float]]:
        """What is built now will never move, so it must score or defend."""
        for _ in range(troops, self.threats.garrison(system), 2):
            yield Unit.TROOP, "", 4
        yield from self._for_objectives(system)

    def _for_objectives(self, system: str) -> Iterator[tuple[Unit, str, float]]:
        if (system == CENTRE and self.goals.needs("mecatol_dreadnoughts")) or self.goals.needs("dreadnoughts"):
            yield from [(Unit.DREADNOUGHT, "", 6)] * 3
        if system == CENTRE and self.goals.needs("mecatol_ships"):
            yield from [(Unit.DESTROYER, "", 2)] * 4

    def _docks(self, yard: Yard) -> Iterator[tuple[Unit, str, float]]:
        game, seat, goals = self.game, self.seat, self.goals
        sites = yard.places(Unit.DOCK)
        if not sites:
            return
        site = max(sites, key=lambda planet: money.worth(game, planet)[0])
        docks = galaxy.in_play(game, seat, Unit.DOCK)
        owed_to_mecatol = goals.needs("mecatol_dock") and not galaxy.on_planets(game, CENTRE, seat, Unit.DOCK)
        if site == MECATOL and owed_to_mecatol:
            yield Unit.DOCK, site, 14
        elif owed_to_mecatol and galaxy.spare(game, seat, Unit.DOCK) < 2:
            return
        elif goals.needs("docks") > docks:
            yield Unit.DOCK, site, 6 + money.worth(game, site)[0]
        elif not yard.docks and game.round < 6 and not is_last_round(game) and yard.system != game.players[seat].home:
            yield Unit.DOCK, site, money.worth(game, site)[0] + 4 - RING[yard.system] - docks
