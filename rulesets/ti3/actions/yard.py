"""What can be built in one system, and at what cost."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from random import Random

from rulesets.kernel import (
    Option,
    Refusal,
    Seat,
    listed,
    who,
)
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import (
    ICONS,
    KINDS,
    LABELS,
    SHIPS,
    Force,
    Unit,
    add,
    plus,
    shown,
    spellings,
    unit_option,
)
from rulesets.ti3.rules import fleets, galaxy, money, planets
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

SCIENTIST_DOCK = 2
Order = dict[str, Force]
"""Units by the system or planet where they will appear."""


@dataclass
class Yard:
    """What a seat can produce in one system. Imperial's secondary gives no `new_docks`."""

    game: Ti3
    seat: Seat
    system: str
    new_docks: bool = True

    @cached_property
    def purse(self) -> money.Purse:
        return money.Purse(self.game, self.seat)

    @cached_property
    def docks(self) -> dict[str, int]:
        """The working docks by planet, with how many units each can build."""
        game, seat = self.game, self.seat
        used = game.players[seat].deeds.docks_used
        found = {}
        for planet in galaxy.held_in(game, self.system, seat):
            world = game.worlds[planet]
            if Unit.DOCK in world.units and world.dock_built < game.round and not game.has(seat, Trait.IDLE, planet):
                # Laws apply first, and technologies and cards add to what they leave.
                caps = [most for _, most in game.modifiers(seat, Trait.DOCK_MAX)]
                lawful = min([money.worth(game, planet)[0] + 2, *caps])
                found[planet] = max(0, lawful + game.plus(seat, Trait.DOCK_LIMIT, planet))
        if game.has(seat, Trait.ONE_DOCK) and found:
            allowed = used[:1] or [max(found, key=found.__getitem__)]
            found = {planet: limit for planet, limit in found.items() if planet in allowed}
        return found

    @cached_property
    def blockaded(self) -> bool:
        return bool(galaxy.enemies(self.game, self.system, self.seat))

    @cached_property
    def far(self) -> list[str]:
        game, seat = self.game, self.seat
        near = galaxy.beside(game, self.system) if game.has(seat, Trait.FAR_PLACEMENT) else []
        return [
            system
            for system in near
            if seat in game.systems[system].counters
            and galaxy.is_open(game, system)
            and galaxy.occupants(game, system) <= {seat}
        ]

    def places(self, unit: Unit) -> list[str]:
        game, seat = self.game, self.seat
        if game.has(seat, Trait.NO_BUILDING, unit) or (
            game.pack.unit[unit].locked and not game.has(seat, Trait.UNLOCK, unit)
        ):
            return []
        if unit is Unit.DOCK:
            held = galaxy.held_in(game, self.system, seat) if self.new_docks and not self.blockaded else []
            return [
                planet
                for planet in held
                if game.worlds[planet].taken < game.round and planets.room_on(game, planet, unit)
            ]
        if not self.docks:
            return []
        if unit in SHIPS:
            return [] if self.blockaded else [self.system, *self.far]
        sites = list(self.docks)
        if game.has(seat, Trait.FAR_PLACEMENT):
            for system in (self.system, *self.far):
                sites += galaxy.held_in(game, system, seat)
        return [planet for planet in dict.fromkeys(sites) if planets.room_on(game, planet, unit)]

    def price(self, unit: Unit, number: int, place: str = "") -> int:
        game, seat = self.game, self.seat
        row = game.pack.unit[unit]
        if unit is Unit.DOCK and is_at(game, seat, Rank.SCIENTIST, place):
            return SCIENTIST_DOCK * number
        return ceil(number / self.batch(unit)) * max(0, row.cost + game.plus(seat, Trait.COST, unit))

    def batch(self, unit: Unit) -> int:
        single = unit is Unit.TROOP and self.game.has(self.seat, Trait.SINGLE_TROOPS)
        return 1 if single else self.game.pack.unit[unit].batch

    @cached_property
    def options(self) -> list[Option]:
        found = []
        for unit in KINDS:
            for index, place in enumerate(self.places(unit)):
                limit = self._most(unit, place)
                if limit > 0:
                    found.append(self._option(unit, place, limit, plain=index == 0))
        return found

    def _most(self, unit: Unit, place: str) -> int:
        """How many could be built there, if nothing else were."""
        limits = [galaxy.spare(self.game, self.seat, unit)]
        funds = self.purse.total
        if unit is Unit.DOCK:
            limits.append(1)
        else:
            limits.append(sum(self.docks.values()))
            funds += len(self.docks) * self.game.plus(self.seat, Trait.DOCK_BONUS)
        if unit not in SHIPS:
            limits.append(planets.room_on(self.game, place, unit))
        if price := self.price(unit, 1, place):
            limits.append(funds // price * self.batch(unit))
        return min(limits)

    def barred(self) -> Iterator[Option]:
        """What cannot be built here, for whoever types it anyway."""
        offered = {_unit_of(option) for option in self.options}
        for unit in KINDS:
            if unit not in offered:
                yield replace(unit_option(unit, 1), barred=f"You cannot build a {LABELS[unit]}: {self._why_not(unit)}.")

    def _why_not(self, unit: Unit) -> str:
        game, seat = self.game, self.seat
        if game.has(seat, Trait.NO_BUILDING, unit):
            return f"{game.cause(seat, Trait.NO_BUILDING, unit)} forbids it"
        if game.pack.unit[unit].locked and not game.has(seat, Trait.UNLOCK, unit):
            return "it needs its technology"
        if not galaxy.spare(game, seat, unit):
            return "you have no piece left"
        if self.blockaded and unit in (*SHIPS, Unit.DOCK):
            return "enemy ships are here"
        if self.places(unit):
            return f"it costs {self.price(unit, 1)}"
        if unit is Unit.DOCK and not self.new_docks:
            return "the Imperial secondary builds none"
        if unit is Unit.DOCK:
            return "it needs a planet with no dock, held all round"
        return "no planet here has room" if self.docks else "you have no working space dock here"

    def _option(self, unit: Unit, place: str, limit: int, *, plain: bool) -> Option:
        names = (LABELS[unit], *spellings(unit))
        placed = tuple(f"{place} {name}" for name in names)
        label, *aliases = (*names, *placed) if plain else placed
        detail = f"Costs {self.price(unit, 1, place)}"
        if self.batch(unit) > 1:
            detail += f" for {self.batch(unit)}"
        if unit not in SHIPS:
            detail += f", on {place}"
        return Option(f"{place}/{unit}", label, detail, tuple(aliases), limit, icon=ICONS[unit])

    def read(self, amounts: Mapping[str, int]) -> Order:
        order: Order = {}
        for value, number in amounts.items():
            place, _, unit = value.rpartition("/")
            add(order.setdefault(place, {}), Unit(unit), number)
        return order

    def working(self, order: Order) -> list[str]:
        """The docks that such an order puts to work. It is spread over as many as it can be."""
        used = [planet for planet in self.docks if order.get(planet, {}).keys() - {Unit.DOCK}]
        elsewhere = (force for place, force in order.items() if place not in self.docks)
        loose = sum(number for force in elsewhere for unit, number in force.items() if unit is not Unit.DOCK)
        return used + [planet for planet in self.docks if planet not in used][:loose]

    def cost(self, order: Order) -> int:
        units = sum(self.price(unit, number) for unit, number in _whole(order).items() if unit is not Unit.DOCK)
        docks = sum(self.price(Unit.DOCK, force.get(Unit.DOCK, 0), place) for place, force in order.items())
        return docks + max(0, units - len(self.working(order)) * self.game.plus(self.seat, Trait.DOCK_BONUS))

    def check(self, order: Order) -> None:
        whole = _whole(order)
        capacity = sum(self.docks.values())
        pieces = sum(number for unit, number in whole.items() if unit is not Unit.DOCK)
        if pieces > capacity:
            raise Refusal(
                f"That is {pieces} units, and you can build {capacity} here. Each fighter and ground force counts."
            )
        for unit, number in whole.items():
            if number > (left := galaxy.spare(self.game, self.seat, unit)):
                raise Refusal(f"You have only {left} more {LABELS[unit]} pieces.")
        if self.game.has(self.seat, Trait.FAR_PLACEMENT):
            return
        for planet, limit in self.docks.items():
            if sum(order.get(planet, {}).values()) > limit:
                raise Refusal(f"The space dock on {planet} builds only {limit}.")

    def tally(self, order: Order) -> str:
        """A running total, for an order that may not yet be legal."""
        text = f"Cost {self.cost(order)} of your {self.purse.total}"
        if self.docks:
            pieces = sum(number for unit, number in _whole(order).items() if unit is not Unit.DOCK)
            text += f" · {pieces} of {sum(self.docks.values())} units"
        for unit, number in _whole(order).items():
            if number % self.batch(unit):
                text += f" · another {LABELS[unit]} costs nothing"
        return text

    def warning(self, order: Order) -> str:
        game, seat = self.game, self.seat
        after = (
            (place, plus(galaxy.fleet(game, place, seat), force))
            for place, force in order.items()
            if place in game.systems
        )
        return " ".join(filter(None, (fleets.excess_warning(game, seat, place, force) for place, force in after)))

    def wording(self, order: Order) -> str:
        return listed(
            f"{shown(force)} {'on' if place in self.game.worlds else 'in'} {place}" for place, force in order.items()
        )

    def build(self, order: Order, chosen: Mapping[str, int]) -> None:
        game = self.game
        deeds = game.players[self.seat].deeds
        cost = self.cost(order)
        game.announce(
            f"{who(self.seat)} builds {self.wording(order)} for {cost}, paying {self.purse.pay(cost, chosen)}."
        )
        deeds.docks_used += [planet for planet in self.working(order) if planet not in deeds.docks_used]
        deeds.fighters_bought += _whole(order).get(Unit.FIGHTER, 0)
        for place, force in order.items():
            if place in game.systems:
                fleets.reinforce(game, place, self.seat, force)
            if place in game.worlds:
                for unit, number in force.items():
                    planets.put(game, place, unit, number)

    def any_order(self, rng: Random) -> dict[str, int]:
        amounts: dict[str, int] = {}
        weights = [3 if _unit_of(option) in (Unit.TROOP, Unit.CARRIER, Unit.DOCK) else 1 for option in self.options]
        for option in rng.choices(self.options, weights, k=4):
            more = {**amounts, option.value: min(option.limit, self.batch(_unit_of(option)))}
            order = self.read(more)
            try:
                self.check(order)
            except Refusal:
                continue
            if self.cost(order) <= self.purse.total and not self.warning(order):
                amounts = more
        return amounts


def _unit_of(option: Option) -> Unit:
    return Unit(option.value.rpartition("/")[2])


def _whole(order: Order) -> Force:
    whole: Force = {}
    for force in order.values():
        whole = plus(whole, force)
    return whole


def held_yards(game: Ti3, seat: Seat) -> list[Yard]:
    """One for each system in which the seat holds a planet."""
    systems = dict.fromkeys(game.worlds[planet].system for planet in galaxy.planets_of(game, seat))
    return [Yard(game, seat, system) for system in systems]


def dock_yards(game: Ti3, seat: Seat) -> list[Yard]:
    """Where Imperial's secondary could build."""
    systems = dict.fromkeys(
        world.system for world in game.worlds.values() if world.owner == seat and Unit.DOCK in world.units
    )
    return [yard for system in systems if (yard := Yard(game, seat, system, new_docks=False)).options]
