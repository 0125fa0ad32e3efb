"""The kinds of unit, and forces as counts of them."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from rulesets.kernel import Icon, Option, listed, silhouettes, theme


class Unit(StrEnum):
    """Ships come first, cheapest first. A damaged ship is a unit of its own, so that orders can name it."""

    FIGHTER = "fighter"
    DESTROYER = "destroyer"
    CRUISER = "cruiser"
    CARRIER = "carrier"
    HURT_DREADNOUGHT = "damaged_dreadnought"
    DREADNOUGHT = "dreadnought"
    HURT_WAR_SUN = "damaged_war_sun"
    WAR_SUN = "war_sun"
    TROOP = "ground_force"
    PDS = "pds"
    DOCK = "space_dock"


Force = dict[Unit, int]

UNITS = tuple(Unit)
HURT = {Unit.DREADNOUGHT: Unit.HURT_DREADNOUGHT, Unit.WAR_SUN: Unit.HURT_WAR_SUN}
WHOLE = {hurt: whole for whole, hurt in HURT.items()}
KIND = {unit: WHOLE.get(unit, unit) for unit in UNITS}
KINDS = tuple(unit for unit in UNITS if unit not in WHOLE)
SHIPS = UNITS[: UNITS.index(Unit.TROOP)]
WARSHIPS = SHIPS[1:]
"""The ships that count against Fleet Supply, and that block passage."""
CARGO = (Unit.FIGHTER, Unit.TROOP, Unit.PDS)
PDS_A_PLANET = 2

LABELS = {unit: unit.replace("_", " ").replace("war sun", "War Sun").replace("pds", "PDS") for unit in UNITS}
_SHORT = {
    Unit.FIGHTER: ("f",),
    Unit.DESTROYER: ("de", "dd"),
    Unit.CRUISER: ("cr",),
    Unit.CARRIER: ("ca", "cv"),
    Unit.DREADNOUGHT: ("dr", "dn", "dread"),
    Unit.WAR_SUN: ("ws",),
    Unit.TROOP: ("gf", "troop", "infantry"),
    Unit.DOCK: ("sd", "dock"),
}

_BREACH = "M-2.4 -10.5L-0.6 -5.2L4.2 -2.2L-0.3 1.2L-1.7 6.6L-6.2 3.4L-11.8 3.8L-10.2 -1.6L-12.3 -6.8L-6.7 -6.9Z"
_FIRE = "M-3.0 -8.2L-2.1 -3.9L1.8 -2.1L-1.9 0.1L-2.5 4.4L-5.7 1.5L-10.0 2.3L-8.2 -1.7L-10.3 -5.4L-6.0 -5.0Z"


def _damaged(ship: Icon) -> Icon:
    details = ((_BREACH, theme.GROUND), (_FIRE, theme.TROUBLE))
    return Icon(f"ti3_hurt_{ship.name}", ship.path, ship.size, colour=ship.colour, details=details)


ICONS = {
    Unit.FIGHTER: silhouettes.FIGHTER,
    Unit.DESTROYER: silhouettes.DESTROYER,
    Unit.CRUISER: silhouettes.CRUISER,
    Unit.CARRIER: silhouettes.CARRIER,
    Unit.HURT_DREADNOUGHT: _damaged(silhouettes.DREADNOUGHT),
    Unit.DREADNOUGHT: silhouettes.DREADNOUGHT,
    Unit.HURT_WAR_SUN: _damaged(silhouettes.WAR_SUN),
    Unit.WAR_SUN: silhouettes.WAR_SUN,
    Unit.TROOP: silhouettes.TROOP,
    Unit.PDS: silhouettes.CANNON,
    Unit.DOCK: silhouettes.DOCK,
}
BIGGEST_FIRST = (*reversed(SHIPS), *UNITS[len(SHIPS) :])


def count(force: Mapping[Unit, int], kind: Unit) -> int:
    """Damaged or not."""
    return force.get(kind, 0) + (force.get(HURT[kind], 0) if kind in HURT else 0)


def total(force: Mapping[Unit, int], units: Iterable[Unit]) -> int:
    return sum(force[unit] for unit in units if unit in force)


def only(force: Mapping[Unit, int], units: Iterable[Unit]) -> Force:
    return {unit: force[unit] for unit in units if force.get(unit)}


def add(force: Force, unit: Unit, number: int) -> None:
    """A negative number takes away. No count is left at zero, so an empty force is false."""
    if (left := force.get(unit, 0) + number) > 0:
        force[unit] = left
    else:
        force.pop(unit, None)


def plus(force: Mapping[Unit, int], other: Mapping[Unit, int], sign: int = 1) -> Force:
    joined = dict(force)
    for unit, number in other.items():
        add(joined, unit, sign * number)
    return joined


def cheapest(force: Mapping[Unit, int], number: int) -> Force:
    taken: Force = {}
    for unit in UNITS:
        add(taken, unit, min(force.get(unit, 0), number - sum(taken.values())))
    return taken


def as_force(amounts: Mapping[str, int]) -> Force:
    return {Unit(unit): number for unit, number in amounts.items()}


def as_amounts(force: Mapping[Unit, int]) -> dict[str, int]:
    return {unit.value: number for unit, number in force.items()}


def some(number: int, unit: Unit) -> str:
    if number == 1 or unit is Unit.PDS:
        return f"{number} {LABELS[unit]}"
    return f"{number} {LABELS[unit]}s"


def shown(force: Mapping[Unit, int]) -> str:
    return listed(some(force[unit], unit) for unit in BIGGEST_FIRST if force.get(unit)) or "nothing"


def spellings(unit: Unit) -> tuple[str, ...]:
    return _SHORT.get(unit, ())


def unit_option(unit: Unit, limit: int, detail: str = "") -> Option:
    return Option(unit.value, LABELS[unit], detail, spellings(unit), limit, icon=ICONS[unit])


def unit_options(force: Mapping[Unit, int]) -> list[Option]:
    return [unit_option(unit, force[unit]) for unit in UNITS if force.get(unit)]
