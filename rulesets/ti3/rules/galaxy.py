"""Reading the map: what is where, and what touches what."""

from collections.abc import Iterator

from rulesets.kernel import Option, Ref, Seat, icons, who
from rulesets.ti3.content.hexes import BESIDE
from rulesets.ti3.content.rows import Tile
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import SHIPS, WARSHIPS, Force, Unit, count, total
from rulesets.ti3.pieces import System, World
from rulesets.ti3.rules.holds import Stowage
from rulesets.ti3.state import Ti3


def lay(game: Ti3, system: str, name: str) -> None:
    game.systems[system] = System(tile=name)
    game.systems = dict(sorted(game.systems.items()))
    for planet in game.pack.planets_on[name]:
        game.worlds[planet] = World(system=system)


def tile(game: Ti3, system: str) -> Tile:
    return game.pack.tile[game.systems[system].tile]


def planets_in(game: Ti3, system: str) -> tuple[str, ...]:
    return game.pack.planets_on[game.systems[system].tile]


def named(game: Ti3, system: str) -> str:
    return f"{system} {game.systems[system].tile}"


def system_option(game: Ti3, system: str, detail: str = "", barred: str = "") -> Option:
    aliases = (system, game.systems[system].tile, *planets_in(game, system))
    return Option(system, named(game, system), detail, aliases, barred=barred, ref=Ref("system", system))


def seat_option(game: Ti3, seat: Seat, detail: str = "") -> Option:
    race = game.players[seat].race
    aliases = (race,) if race else ()
    return Option(str(seat), who(seat), detail or race, aliases, icon=icons.emblem_of(seat), ref=Ref("seat", str(seat)))


def beside(game: Ti3, system: str) -> list[str]:
    """Touching on the map, which is all that counts for PDS and for cards."""
    return [other for other in BESIDE[system] if other in game.systems]


def wormholes(game: Ti3, system: str) -> list[str]:
    """The tile's own, and any that a domain counter has added."""
    printed, found = tile(game, system).wormhole, game.systems[system].found_wormholes
    return [printed, *found] if printed else found


def linked(game: Ti3, seat: Seat, system: str) -> list[str]:
    """Adjacent for movement, which wormholes add to."""
    near, holes = beside(game, system), set(wormholes(game, system))
    if not holes or game.has(seat, Trait.NO_WORMHOLES):
        return near
    if game.has(seat, Trait.LINKED_WORMHOLES):
        holes = {"alpha", "beta"}
    far = (other for other in game.systems if other != system and other not in near)
    return near + [other for other in far if not holes.isdisjoint(wormholes(game, other))]


def is_home(game: Ti3, system: str) -> bool:
    return tile(game, system).kind == "home"


def is_open(game: Ti3, system: str) -> bool:
    """Whether ships can stop there."""
    return tile(game, system).kind not in ("asteroids", "supernova")


def fleet(game: Ti3, system: str, seat: Seat) -> Force:
    """To read only."""
    return game.systems[system].fleets.get(seat, {})


def set_fleet(game: Ti3, system: str, seat: Seat, force: Force) -> None:
    if force:
        game.systems[system].fleets[seat] = force
    else:
        game.systems[system].fleets.pop(seat, None)
    if seat in game.systems[system].holds:
        stowage = Stowage(game, seat)
        stowage.keep(system, stowage.in_system(system))


def fleets_of(game: Ti3, seat: Seat) -> Iterator[tuple[str, Force]]:
    return ((name, system.fleets[seat]) for name, system in game.systems.items() if seat in system.fleets)


def has_ships(game: Ti3, system: str, seat: Seat) -> bool:
    return any(unit in SHIPS for unit in fleet(game, system, seat))


def enemies(game: Ti3, system: str, seat: Seat) -> list[Seat]:
    """The other seats with ships there."""
    return [other for other in game.systems[system].fleets if other != seat and has_ships(game, system, other)]


def blockers(game: Ti3, system: str, seat: Seat) -> list[Seat]:
    return [
        other
        for other in enemies(game, system, seat)
        if total(fleet(game, system, other), WARSHIPS) or game.has(other, Trait.FREE_FIGHTERS)
    ]


def occupants(game: Ti3, system: str) -> set[Seat]:
    """Who has any unit there, in space or on a planet."""
    worlds = (game.worlds[planet] for planet in planets_in(game, system))
    garrisons = (world.owner for world in worlds if world.units and world.owner is not None)
    return {*game.systems[system].fleets, *garrisons}


def is_empty(game: Ti3, system: str) -> bool:
    return not tile(game, system).special and not occupants(game, system)


def planets_of(game: Ti3, seat: Seat) -> list[str]:
    return [name for name, world in game.worlds.items() if world.owner == seat]


def held_in(game: Ti3, system: str, seat: Seat) -> list[str]:
    return [planet for planet in planets_in(game, system) if game.worlds[planet].owner == seat]


def on_planets(game: Ti3, system: str, seat: Seat, unit: Unit) -> int:
    return sum(game.worlds[planet].units.get(unit, 0) for planet in held_in(game, system, seat))


def controls(game: Ti3, system: str, seat: Seat) -> bool:
    manned = total(fleet(game, system, seat), WARSHIPS) > 0 and not enemies(game, system, seat)
    return manned and len(held_in(game, system, seat)) == len(planets_in(game, system))


def holds_home(game: Ti3, seat: Seat) -> bool:
    home = game.players[seat].home
    return bool(home) and len(held_in(game, home, seat)) == len(planets_in(game, home))


def in_play(game: Ti3, seat: Seat, kind: Unit) -> int:
    in_space = sum(count(force, kind) for _, force in fleets_of(game, seat))
    return in_space + sum(world.units.get(kind, 0) for world in game.worlds.values() if world.owner == seat)


def spare(game: Ti3, seat: Seat, kind: Unit) -> int:
    """Pieces left in the box. Fighters and ground forces never run out."""
    limit = game.pack.unit[kind].limit
    return max(0, limit - in_play(game, seat, kind)) if limit else 99
