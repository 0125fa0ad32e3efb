"""How far ships can go, and by which way."""

from collections.abc import Callable

from rulesets.kernel import Seat
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import KIND, Unit
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

FAR = 99


def distances(game: Ti3, seat: Seat, start: str, crossable: Callable[[str], bool], limit: int = FAR) -> dict[str, int]:
    """Steps to each system. One that cannot be crossed can still be the end of a route."""
    found, edge = {start: 0}, [start]
    for steps in range(1, limit + 1):
        reached = [near for system in edge for near in galaxy.linked(game, seat, system)]
        fresh = [system for system in dict.fromkeys(reached) if system not in found]
        found |= dict.fromkeys(fresh, steps)
        if steps == limit or not (edge := list(filter(crossable, fresh))):
            break
    return found


def is_navigable(game: Ti3, seat: Seat, system: str) -> bool:
    """Whether the tile itself can be crossed."""
    kind = galaxy.tile(game, system).kind
    return game.has(seat, Trait.CROSS_ASTEROIDS) if kind == "asteroids" else kind not in ("nebula", "supernova")


def is_crossable(game: Ti3, seat: Seat, system: str, origin: str, *, escorted: bool = False) -> bool:
    """For ships that set out from `origin`, which are `escorted` if a Diplomat goes with them."""
    if not is_navigable(game, seat, system):
        return False
    blockers = galaxy.blockers(game, system, seat)
    action = game.activation
    if not blockers or game.has(seat, Trait.CROSS_FLEETS):
        return True
    if action is None or action.seat != seat:
        return False
    # A fleet that slips past cannot end its move among enemy ships.
    silent = action.silent == system and action.silent_from in ("", origin)
    silent = silent and not galaxy.enemies(game, action.system, seat)
    return silent or (escorted and all(action.passage.get(other) for other in blockers))


def speed(game: Ti3, seat: Seat, unit: Unit, origin: str) -> int:
    base = game.pack.unit[unit].move or (game.plus(seat, Trait.FREE_FIGHTERS) if unit is Unit.FIGHTER else 0)
    if not base:
        return 0
    return 1 if galaxy.tile(game, origin).kind == "nebula" else base + game.plus(seat, Trait.MOVE, KIND[unit])


def clear_route(game: Ti3, seat: Seat, start: str) -> list[str]:
    """The systems joined to this one by a way of any length that has no enemy ships, at either end too."""

    def clear(system: str) -> bool:
        return not galaxy.enemies(game, system, seat)

    if not clear(start):
        return []
    return list(filter(clear, distances(game, seat, start, lambda at: clear(at) and is_navigable(game, seat, at))))


def refuges(game: Ti3, seat: Seat, system: str) -> list[str]:
    """Where a fleet may retreat: next door, already activated, and free of enemy ships."""
    return [
        near
        for near in galaxy.linked(game, seat, system)
        if seat in game.systems[near].counters and galaxy.is_open(game, near) and not galaxy.enemies(game, near, seat)
    ]


def patrol_stops(game: Ti3, seat: Seat, origin: str, also: str = "", *, homes: bool = False) -> list[str]:
    """Empty systems next door, home systems only with `homes`. `also` is where the patrol's first ship went."""
    return [
        near
        for near in galaxy.linked(game, seat, origin)
        if near == also or (galaxy.is_empty(game, near) and (homes or not galaxy.is_home(game, near)))
    ]
