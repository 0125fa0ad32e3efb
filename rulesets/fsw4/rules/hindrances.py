"""Why a place cannot be named in an order. These options stay out of menus, and give whoever types one the cause."""

from collections.abc import Callable, Collection, Iterable

from rulesets.fsw4.content.rows import FIGHTER
from rulesets.fsw4.rules.position import Position
from rulesets.kernel import Option, listed


def _barred(places: Iterable[str], offered: Collection[str], reason: Callable[[str], str]) -> list[Option]:
    instead = f" You can choose {listed(offered, 'or')}." if offered else ""
    return [Option(place, place, barred=reason(place) + instead) for place in places if place not in offered]


def out_of_reach(places: Iterable[str], reached: Collection[str], opening: str) -> list[Option]:
    """The place's name ends the sentence."""
    return _barred(places, reached, lambda place: f"{opening} {place}.")


def of_moving(position: Position, starts: Collection[str]) -> list[Option]:
    def reason(area: str) -> str:
        ships = position.mine(area)
        unmoved = [ship for ship in ships if not (ship.moved or ship.acted)]
        if not ships:
            return f"The {position.faction.label} have no ships in {area}."
        if not unmoved:
            return f"Your ships in {area} have already moved or acted this turn."
        if all(ship.unit == FIGHTER for ship in unmoved):
            return f"Fighters move only in Carriers, and {area} has none that can move."
        return f"Every way out of {area} is another attack. Fight or queue the one that is gathered first."

    return _barred(position.chart.areas, starts, reason)


def of_embarking(position: Position, starts: Collection[str]) -> list[Option]:
    def reason(system: str) -> str:
        troops = [piece for piece in position.mine(system) if position.unit(piece.unit).kind == "surface"]
        if not troops:
            return f"The {position.faction.label} have no troops on {system}."
        if all(piece.moved for piece in troops):
            return f"The troops on {system} have already been conveyed this turn."
        return f"No ship that has yet to act lies between {system} and a system that is open to its troops."

    return _barred(position.chart.systems, starts, reason)


def of_disembarking(position: Position, start: str, ends: Collection[str]) -> list[Option]:
    def reason(system: str) -> str:
        systems = position.chart.systems
        shared = [area for area in systems[start].borders if area in systems[system].borders]
        if system == start:
            return f"They are on {start} already."
        if not shared:
            return f"Troops cross one area in a turn, and none borders both {start} and {system}."
        if not position.open_to_me(system) and not position.enemies(system):
            return f"Allies cannot share a system, and one has a garrison on {system}."
        return f"That needs a ship in {' or '.join(shared)} that has yet to act. Move one there first."

    return _barred(position.chart.systems, ends, reason)


def of_bombarding(position: Position, start: str) -> list[Option]:
    beside = position.chart.bordering[start]

    def reason(system: str) -> str:
        return f"{system} has no enemy garrison." if system in beside else f"{start} does not border {system}."

    return _barred(position.chart.systems, list(filter(position.enemies, beside)), reason)


def of_planting(position: Position, start: str, sites: Collection[str]) -> list[Option]:
    def reason(system: str) -> str:
        if system not in position.chart.bordering[start]:
            return f"{start} does not border {system}."
        return f"{system} has a Fortress already." if position.mine(system) else f"Another faction holds {system}."

    return _barred(position.chart.systems, sites, reason)
