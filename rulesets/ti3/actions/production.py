"""Building units at space docks, and new docks on planets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from random import Random

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Turn,
    Values,
    listed,
    who,
)
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KINDS, LABELS, SHIPS, Force, Unit, add, plus, shown, spellings, unit_option
from rulesets.ti3.rules import fleets, galaxy, money, phrasing, planets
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
        used, found = game.players[seat].deeds.docks_used, {}
        for planet in galaxy.held_in(game, self.system, seat):
            world = game.worlds[planet]
            if Unit.DOCK in world.units and world.dock_built < game.round and not game.has(seat, Trait.IDLE, planet):
                usual = money.worth(game, planet)[0] + 2 + game.plus(seat, Trait.DOCK_LIMIT, planet)
                found[planet] = max(0, min([usual, *(most for _, most in game.modifiers(seat, Trait.DOCK_MAX))]))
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
            each
            for each in near
            if seat in game.systems[each].counters
            and galaxy.is_open(game, each)
            and galaxy.occupants(game, each) <= {seat}
        ]

    def places(self, unit: Unit) -> list[str]:
        game, seat = self.game, self.seat
        if game.has(seat, Trait.NO_BUILDING, unit) or (
            game.pack.unit[unit].locked and not game.has(seat, Trait.UNLOCK, unit)
        ):
            return []
        if unit is Unit.DOCK:
            held = galaxy.held_in(game, self.system, seat) if self.new_docks and not self.blockaded else []
            return [each for each in held if game.worlds[each].taken < game.round and planets.room_on(game, each, unit)]
        if not self.docks:
            return []
        if unit in SHIPS:
            return [] if self.blockaded else [self.system, *self.far]
        reach = (self.system, *self.far) if game.has(seat, Trait.FAR_PLACEMENT) else ()
        found = dict.fromkeys((*self.docks, *(each for system in reach for each in galaxy.held_in(game, system, seat))))
        return [each for each in found if planets.room_on(game, each, unit)]

    def price(self, unit: Unit, number: int, place: str = "") -> int:
        row, game, seat = self.game.pack.unit[unit], self.game, self.seat
        if unit is Unit.DOCK and is_at(game, seat, Rank.SCIENTIST, place):
            return SCIENTIST_DOCK * number
        return ceil(number / self.batch(unit)) * max(0, row.cost + game.plus(seat, Trait.COST, unit))

    def batch(self, unit: Unit) -> int:
        single = unit is Unit.TROOP and self.game.has(self.seat, Trait.SINGLE_TROOPS)
        return 1 if single else self.game.pack.unit[unit].batch

    @cached_property
    def options(self) -> list[Option]:
        found, capacity = [], sum(self.docks.values())
        budget = self.purse.total + len(self.docks) * self.game.plus(self.seat, Trait.DOCK_BONUS)
        for unit in KINDS:
            places = self.places(unit)
            most = min(galaxy.spare(self.game, self.seat, unit), 1 if unit is Unit.DOCK else capacity) if places else 0
            for index, place in enumerate(places):
                each, funds = self.price(unit, 1, place), self.purse.total if unit is Unit.DOCK else budget
                room = planets.room_on(self.game, place, unit) if unit not in SHIPS else most
                limit = min(most, room, funds // each * self.batch(unit) if each else most)
                found += [self._option(unit, place, limit, plain=not index)] * (limit > 0)
        return found

    def barred(self) -> Iterator[Option]:
        """What cannot be built here, for whoever types it anyway."""
        game, seat, offered = self.game, self.seat, {each.value.rpartition("/")[2] for each in self.options}
        for unit in (each for each in KINDS if each not in offered):
            reasons = {
                f"{game.cause(seat, Trait.NO_BUILDING, unit)} forbids it": game.has(seat, Trait.NO_BUILDING, unit),
                "it needs its technology": game.pack.unit[unit].locked and not game.has(seat, Trait.UNLOCK, unit),
                "you have no piece left": not galaxy.spare(game, seat, unit),
                "enemy ships are here": self.blockaded and unit in (*SHIPS, Unit.DOCK),
                f"it costs {self.price(unit, 1)}": self.places(unit),
                "the Imperial secondary builds none": unit is Unit.DOCK and not self.new_docks,
                "it needs a planet with no dock, held all round": unit is Unit.DOCK,
                "no planet here has room" if self.docks else "you have no working space dock here": True,
            }
            reason = next(text for text, applies in reasons.items() if applies)
            yield replace(unit_option(unit, 1), barred=f"You cannot build a {LABELS[unit]}: {reason}.")

    def _option(self, unit: Unit, place: str, limit: int, *, plain: bool) -> Option:
        names = (LABELS[unit], *spellings(unit))
        placed = tuple(f"{place} {name}" for name in names)
        cost = f"Costs {self.price(unit, 1, place)}" + f" for {self.batch(unit)}" * (self.batch(unit) > 1)
        label, *aliases = (*names, *placed) if plain else placed
        return Option(f"{place}/{unit}", label, cost + f", on {place}" * (unit not in SHIPS), tuple(aliases), limit)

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
        whole, capacity = _whole(order), sum(self.docks.values())
        pieces = sum(number for unit, number in whole.items() if unit is not Unit.DOCK)
        if pieces > capacity:
            raise Refusal(
                f"That is {pieces} units, and you can build {capacity} here. Each fighter and ground force counts."
            )
        for unit, number in whole.items():
            if number > (left := galaxy.spare(self.game, self.seat, unit)):
                raise Refusal(f"You have only {left} more {LABELS[unit]} pieces.")
        for planet, limit in self.docks.items() if not self.game.has(self.seat, Trait.FAR_PLACEMENT) else ():
            if sum(order.get(planet, {}).values()) > limit:
                raise Refusal(f"The space dock on {planet} builds only {limit}.")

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
        game, deeds, cost = self.game, self.game.players[self.seat].deeds, self.cost(order)
        game.announce(
            f"{who(self.seat)} builds {self.wording(order)} for {cost}, paying {self.purse.pay(cost, chosen)}."
        )
        deeds.docks_used += [planet for planet in self.working(order) if planet not in deeds.docks_used]
        deeds.fighters_bought += _whole(order).get(Unit.FIGHTER, 0)
        for place, force in order.items():
            if place in game.systems:
                fleets.reinforce(game, place, self.seat, force)
            for unit, number in force.items() if place in game.worlds else ():
                planets.put(game, place, unit, number)

    def any_order(self, rng: Random) -> dict[str, int]:
        amounts: dict[str, int] = {}
        weights = [3 if each.value.endswith((Unit.TROOP, Unit.CARRIER, Unit.DOCK)) else 1 for each in self.options]
        for option in rng.choices(self.options, weights, k=4):
            more = {**amounts, option.value: min(option.limit, self.batch(Unit(option.value.rpartition("/")[2])))}
            order = self.read(more)
            try:
                self.check(order)
            except Refusal:
                continue
            if self.cost(order) <= self.purse.total and not self.warning(order):
                amounts = more
        return amounts


def _whole(order: Order) -> Force:
    whole: Force = {}
    for force in order.values():
        whole = plus(whole, force)
    return whole


def build_action(game: Ti3, yards: Sequence[Yard]) -> Action:
    by_system = {yard.system: yard for yard in yards}

    def yard(values: Values) -> Yard:
        return by_system[values["system"]] if len(yards) > 1 else yards[0]

    def order(values: Values) -> Order:
        return yard(values).read(values["units"])

    def form(values: Values) -> Iterator[Field]:
        if len(yards) > 1:
            yield Choice(
                "system", "System", [galaxy.system_option(game, each) for each in by_system], word="at", infer=True
            )
        yield Amounts("units", "Build", [*yard(values).options, *yard(values).barred()])
        yield yard(values).purse.field()

    def payment(values: Values) -> money.Payment:
        return yard(values).purse.payment(yard(values).cost(order(values)), values["pay"])

    def check(values: Values) -> None:
        yard(values).check(order(values))
        payment(values)

    def summary(values: Values) -> str:
        each, units = yard(values), order(values)
        return f"Build {each.wording(units)} for {each.cost(units)}, paying {each.purse.wording(payment(values))}"

    def sample(rng: Random) -> Values:
        each = rng.choice(yards)
        return {"system": each.system, "units": each.any_order(rng)}

    return Action(
        "build",
        "Build",
        form,
        do=lambda values: yard(values).build(order(values), values["pay"]),
        check=check,
        warn=lambda values: yard(values).warning(order(values)),
        summary=summary,
        sampler=sample,
        aliases=("produce", "buy"),
        rephrase=lambda text: phrasing.placed(phrasing.paying(text), (*game.worlds, *game.systems), "on|in"),
        example="build " + f"at {yards[0].system} " * (len(yards) > 1) + f"1 {yards[0].options[0].label}",
        weight=6,
    )


def capacities(yards: Sequence[Yard]) -> str:
    limits = listed(f"{sum(each.docks.values())} in {each.system}" for each in yards if each.docks)
    return f"You have {yards[0].purse.total} to spend, with trade goods." + f" Units you can build: {limits}." * bool(
        limits
    )


class Produce(Turn[Ti3], tag="ti3.produce"):
    """One order, since planets give no change. In a transfer, only one of the two systems may produce."""

    def yards(self, game: Ti3) -> list[Yard]:
        systems = game.activation.systems if game.activation else ()
        yards = (Yard(game, self.seat, system) for system in systems if galaxy.held_in(game, system, self.seat))
        return [yard for yard in yards if yard.options]

    def run(self, game: Ti3) -> Flow:
        return WAIT if self.yards(game) else None

    def title(self, game: Ti3) -> str:
        return "build"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        yards = self.yards(game)
        skip = Action("skip", "Build nothing", do=lambda _: None, aliases=("pass", "no", "nothing", "build nothing"))
        closed = {"done": "You can still build here. Give one build order for everything, or say: skip"}
        text = f"Build everything in one order. {capacities(yards)}"
        return Ask(text, [build_action(game, yards), skip], Move(action="skip"), closed)
