"""What a fleet can hold, and moving and losing its ships."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rulesets.kernel import Seat, who
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import (
    KIND,
    KINDS,
    SHIPS,
    UNITS,
    WARSHIPS,
    Force,
    Unit,
    add,
    count,
    only,
    plus,
    shown,
    total,
)
from rulesets.ti3.rules import leaders, planets
from rulesets.ti3.rules.galaxy import fleet, named, on_planets, set_fleet
from rulesets.ti3.rules.holds import STOWED, Stowage
from rulesets.ti3.state import Ti3


def homeless(game: Ti3, seat: Seat, force: Mapping[Unit, int], docks: int = 0) -> tuple[Force, int]:
    """The cargo that needs a carrier's or a War Sun's room, and how much such room there is."""
    rows = game.pack.unit
    room = sum(rows[unit].capacity * number for unit, number in force.items())
    needing = {Unit.FIGHTER: force.get(Unit.FIGHTER, 0) - docks * rows[Unit.DOCK].capacity}
    if troops := force.get(Unit.TROOP, 0):
        kinds = (Unit.DESTROYER, Unit.CRUISER, Unit.CARRIER, Unit.DREADNOUGHT, Unit.WAR_SUN)
        berths = sum(count(force, kind) * game.plus(seat, Trait.BERTH, kind) for kind in kinds if count(force, kind))
        needing[Unit.TROOP] = troops - berths
    needing[Unit.PDS] = force.get(Unit.PDS, 0)
    return {unit: number for unit, number in needing.items() if number > 0}, room


def overflow(game: Ti3, seat: Seat, force: Mapping[Unit, int], docks: int = 0) -> int:
    needing, room = homeless(game, seat, force, docks)
    return max(0, sum(needing.values()) - room)


def cargo_surplus(game: Ti3, seat: Seat, system: str, force: Mapping[Unit, int]) -> tuple[Force, int]:
    """Which cargo could go, and how much of it must."""
    needing, room = homeless(game, seat, force, on_planets(game, system, seat, Unit.DOCK))
    if Unit.FIGHTER in needing and game.has(seat, Trait.FREE_FIGHTERS):
        del needing[Unit.FIGHTER]
    return needing, max(0, sum(needing.values()) - room)


def order_of_loss(
    game: Ti3, seat: Seat, system: str, force: Mapping[Unit, int], among: Mapping[Unit, int], first: Sequence[Unit] = ()
) -> Iterator[Unit]:
    """Which ships of a fleet to give up: those of the kinds named `first`, and then the cheapest.

    A carrier whose cargo would be lost with it is kept until only War Suns are left.
    """
    left, among = dict(force), dict(among)
    order = list(dict.fromkeys((*first, *KINDS)))

    def reluctance(unit: Unit) -> tuple[int, int]:
        if unit is Unit.CARRIER and stranded(game, seat, system, left, plus(left, {unit: -1})):
            return len(order), 0
        if KIND[unit] is Unit.WAR_SUN and Unit.WAR_SUN not in first:
            return len(order) + 1, UNITS.index(unit)
        return order.index(KIND[unit]), UNITS.index(unit)

    while among:
        unit = min(among, key=reluctance)
        add(among, unit, -1)
        add(left, unit, -1)
        yield unit


def least_missed(
    game: Ti3, seat: Seat, system: str, among: Mapping[Unit, int], number: int, first: Sequence[Unit] = ()
) -> Force:
    order = order_of_loss(game, seat, system, fleet(game, system, seat), among, first)
    return dict(Counter(islice(order, max(0, number))))


def stranded(game: Ti3, seat: Seat, system: str, before: Mapping[Unit, int], after: Mapping[Unit, int]) -> int:
    """How much more of a fleet's cargo would be lost after some losses."""
    roomless = cargo_surplus(game, seat, system, after)[1] - cargo_surplus(game, seat, system, before)[1]
    if seat not in game.systems[system].holds:
        return max(0, roomless)
    stowage = Stowage(game, seat)
    hulls = stowage.hulls(fleet(game, system, seat))
    aboard_before, aboard_after = (
        sum(stowage.sinking(system, plus(hulls, stowage.hulls(force), -1)).cargo.values()) for force in (before, after)
    )
    return max(0, roomless, aboard_after - aboard_before)


def fleet_cap(game: Ti3, seat: Seat, system: str) -> int:
    return max(0, game.players[seat].pools[Pool.FLEET] + game.plus(seat, Trait.FLEET_CAP, system))


def ship_surplus(game: Ti3, seat: Seat, system: str, force: Mapping[Unit, int]) -> tuple[Force, int]:
    """Which ships count against Fleet Supply, and how many too many there are."""
    counted = {unit: number for unit, number in force.items() if unit in WARSHIPS}
    if Unit.FIGHTER in force and game.has(seat, Trait.FREE_FIGHTERS):
        loose = min(force[Unit.FIGHTER], overflow(game, seat, force, on_planets(game, system, seat, Unit.DOCK)))
        if loose:
            counted[Unit.FIGHTER] = loose
    return counted, max(0, sum(counted.values()) - fleet_cap(game, seat, system))


def excess_warning(game: Ti3, seat: Seat, system: str, force: Mapping[Unit, int]) -> str:
    """What it would cost to leave such a fleet there."""
    if over := ship_surplus(game, seat, system, force)[1]:
        cap = fleet_cap(game, seat, system)
        return f"Your Fleet Supply allows {cap} in {named(game, system)}, so you would have to scrap {over}."
    if over := cargo_surplus(game, seat, system, force)[1]:
        return f"There would be no room for {over} of your units in {named(game, system)}, so they would be lost."
    return ""


def reinforce(game: Ti3, system: str, seat: Seat, force: Mapping[Unit, int]) -> None:
    set_fleet(game, system, seat, plus(fleet(game, system, seat), force))


def withdraw(game: Ti3, system: str, seat: Seat, force: Mapping[Unit, int]) -> None:
    set_fleet(game, system, seat, plus(fleet(game, system, seat), force, -1))


def sail(game: Ti3, seat: Seat, origin: str, target: str, force: Mapping[Unit, int]) -> None:
    """The ships take what they must of the cargo, besides any in `force`. A leader goes with the last of their kind."""
    stowage = Stowage(game, seat)
    waiting, parting = stowage.in_system(target), stowage.parting(origin, force, only(force, STOWED))
    force = {unit: number for unit, number in force.items() if unit not in STOWED} | parting.cargo
    withdraw(game, origin, seat, force)
    reinforce(game, target, seat, force)
    stowage.keep(origin, parting.staying)
    stowage.keep(target, [*waiting, *parting.going])
    for leader in leaders.leaders_at(game, seat, origin):
        if leader.ship and not count(fleet(game, origin, seat), leader.ship):
            leader.place = target


def sink(
    game: Ti3,
    system: str,
    seat: Seat,
    force: Mapping[Unit, int],
    verb: str = "loses",
    why: str = "",
    *,
    aimed: bool = False,
    scuttled: bool = False,
) -> leaders.Steps:
    """Ground forces and PDS die with their ship. Losses in a space battle are the only ones that a leader can survive.

    An opponent who has `aimed` at a kind of ship takes the one that matters most.
    """
    force = dict(force)
    fight = game.fight
    in_battle = fight and not fight.planet and fight.system == system and seat in fight.sides
    stowage = Stowage(game, seat)
    withdraw(game, system, seat, only(force, STOWED))
    ships = only(force, SHIPS)
    parting = stowage.sinking(system, ships, aimed=aimed)
    withdraw(game, system, seat, ships | parting.cargo)
    stowage.keep(system, parting.staying)
    news = f"{who(seat)} {verb} {shown(force)} in {named(game, system)}"
    if parting.cargo:
        news += f", with {shown(parting.cargo)} aboard"
    game.announce(f"{news}: {why}." if why else f"{news}.")
    if not scuttled:
        planets.mourn(game, seat, plus(force, parting.cargo).get(Unit.TROOP, 0))
    victor = fight.foe(seat) if fight and in_battle else None
    return leaders.lose_with_ships(game, system, seat, victor, {KIND[unit] for unit in ships} if aimed else ())


def warships(game: Ti3, system: str, seat: Seat) -> int:
    return total(fleet(game, system, seat), WARSHIPS)


def cost_of(pack: Ti3Pack, force: Mapping[Unit, int]) -> float:
    """At the printed prices, with a part of a batch costing its share."""
    return sum(number * pack.unit[unit].cost / pack.unit[unit].batch for unit, number in force.items())
