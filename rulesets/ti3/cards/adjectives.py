"""The words that narrow down what a card may be aimed at. All rest on public facts."""

from collections.abc import Callable
from typing import NamedTuple

from rulesets.kernel import Seat
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.terms import MECATOL, Colour, Pool, Strategy
from rulesets.ti3.content.units import HURT, KIND, WHOLE, Unit, count
from rulesets.ti3.content.vocabulary import ADJECTIVES
from rulesets.ti3.rules import counters, galaxy, money, picks, planets, routes
from rulesets.ti3.rules.agreements import partners
from rulesets.ti3.rules.fleets import warships
from rulesets.ti3.state import Ti3

Tests = dict[str, Callable[[Ti3, Scope, str], object]]


class Ship(NamedTuple):
    system: str
    seat: Seat
    unit: Unit


def ship(value: str) -> Ship:
    system, seat, unit = value.split("/")
    return Ship(system, int(seat), Unit(unit))


def _last(game: Ti3, scope: Scope, seat: str) -> bool:
    others = game.others(scope.seat)
    return int(seat) in others and game.players[int(seat)].points == min(game.players[other].points for other in others)


def _voted(game: Ti3, scope: Scope, seat: str) -> bool:
    """In the window after a vote, only whoever cast it."""
    return bool(game.council and int(seat) in game.council.votes) and scope.one("voter") in ("", seat)


def _besieged(game: Ti3, scope: Scope, planet: str) -> bool:
    """A rival's planet in the active system, or once an invasion has begun, only the one invaded."""
    if game.fight and game.fight.planet != planet:
        return False
    world = game.worlds[planet]
    return (
        world.owner not in (None, scope.seat) and game.activation is not None and world.system == game.activation.system
    )


def _blocked(game: Ti3, scope: Scope, system: str) -> bool:
    """A fleet that slips past one enemy cannot end its move among others."""
    action = game.activation
    if action is None or action.other or galaxy.enemies(game, action.system, scope.seat):
        return False
    return bool(galaxy.blockers(game, system, scope.seat))


def _damaged(game: Ti3, scope: Scope, system: str) -> bool:
    """Ships that are about to take damage count too."""
    fleet = galaxy.fleet(game, system, scope.seat)
    return bool(WHOLE.keys() & fleet.keys()) or (system in scope.all("under_fire") and bool(HURT.keys() & fleet.keys()))


def _sunlit(game: Ti3, scope: Scope, system: str) -> int:
    return count(galaxy.fleet(game, system, scope.seat), Unit.WAR_SUN)


def _reachable(game: Ti3, scope: Scope, planet: str) -> bool:
    starts = (game.worlds[start].system for start in scope.all("planet") if start != planet)
    return any(game.worlds[planet].system in routes.clear_route(game, scope.seat, start) for start in starts)


def _cheaper(game: Ti3, scope: Scope, planet: str) -> bool:
    return all(money.worth(game, planet)[0] <= money.worth(game, other)[0] for other in scope.all("planet"))


def _apart(game: Ti3, scope: Scope, planet: str) -> bool:
    others = (other for other in scope.all("planet") if other != planet)
    return all(game.worlds[other].owner != game.worlds[planet].owner for other in others)


def _haven(game: Ti3, scope: Scope, system: str) -> bool:
    if game.fight is None or system not in galaxy.linked(game, scope.seat, game.fight.system):
        return False
    owners = {game.worlds[planet].owner for planet in galaxy.planets_in(game, system)}
    mine = galaxy.occupants(game, system) == {scope.seat} and owners <= {None, scope.seat}
    return scope.seat not in game.systems[system].counters and (mine or galaxy.is_empty(game, system))


def _patrolling(game: Ti3, scope: Scope, system: str) -> bool:
    light = {Unit.DESTROYER, Unit.CRUISER} & galaxy.fleet(game, system, scope.seat).keys()
    if not light or counters.reserve(game, scope.seat) <= 0:
        return False
    return bool(routes.patrol_stops(game, scope.seat, system, homes=True))


def _just_damaged(game: Ti3, scope: Scope, value: str) -> bool:
    aimed = ship(value)
    fight = game.fight
    return bool(fight and fight.system == aimed.system and aimed.unit in fight.just_damaged.get(aimed.seat, {}))


def _spare(game: Ti3, scope: Scope, name: str) -> bool:
    kept = set(game.players[scope.seat].techs) - {name}
    needy = (game.pack.tech[other] for other in kept)
    return not any(
        name in tech.needs_all or (name in tech.needs_one and not kept & {*tech.needs_one}) for tech in needy
    )


def _specialty(colour: Colour) -> Callable[[Ti3, Scope, str], bool]:
    return lambda game, scope, planet: game.pack.planet[planet].specialty is colour


_PLAYER: Tests = {
    "rival": lambda game, scope, seat: int(seat) != scope.seat,
    "partner": lambda game, scope, seat: int(seat) in partners(game, scope.seat),
    "holding": lambda game, scope, seat: game.hands[int(seat)],
    "solvent": lambda game, scope, seat: game.players[int(seat)].goods,
    "wealthy": lambda game, scope, seat: game.players[int(seat)].goods >= 3,
    "commanding": lambda game, scope, seat: game.players[int(seat)].pools[Pool.COMMAND],
    "reserved": lambda game, scope, seat: counters.reserve(game, int(seat)) > 0,
    "follower": lambda game, scope, seat: scope.one("strategy") not in game.players[int(seat)].strategies,
    "collected": lambda game, scope, seat: seat in scope.all("followers"),
    "voted": _voted,
    "last": _last,
}
_PLANET: Tests = {
    "own": lambda game, scope, planet: game.worlds[planet].owner == scope.seat,
    "rival": lambda game, scope, planet: game.worlds[planet].owner not in (None, scope.seat),
    "owned": lambda game, scope, planet: game.worlds[planet].owner is not None,
    "neutral": lambda game, scope, planet: game.worlds[planet].owner is None,
    "theirs": lambda game, scope, planet: str(game.worlds[planet].owner) in scope.all("player"),
    "takers": lambda game, scope, planet: game.worlds[planet].owner in game.players[scope.seat].deeds.takers,
    "just_settled": lambda game, scope, planet: planet in game.players[scope.seat].deeds.settled,
    "ready": lambda game, scope, planet: not game.worlds[planet].exhausted,
    "exhausted": lambda game, scope, planet: game.worlds[planet].exhausted,
    "outlying": lambda game, scope, planet: not galaxy.is_home(game, game.worlds[planet].system),
    "abroad": lambda game, scope, planet: game.worlds[planet].system != game.players[scope.seat].home,
    "mecatol": lambda game, scope, planet: planet == MECATOL,
    "provincial": lambda game, scope, planet: planet != MECATOL,
    "garrisoned": lambda game, scope, planet: Unit.TROOP in game.worlds[planet].units,
    "docked": lambda game, scope, planet: Unit.DOCK in game.worlds[planet].units,
    "dockless": lambda game, scope, planet: Unit.DOCK not in game.worlds[planet].units,
    "unarmed": lambda game, scope, planet: Unit.PDS not in game.worlds[planet].units,
    "there": lambda game, scope, planet: game.worlds[planet].system in scope.all("system"),
    "picked": lambda game, scope, planet: planet in scope.all("planet"),
    "elsewhere": lambda game, scope, planet: planet not in scope.all("planet"),
    "bordering": lambda game, scope, planet: planets.borders(game, scope.seat, planet),
    "sunlit": lambda game, scope, planet: _sunlit(game, scope, game.worlds[planet].system),
    "besieged": _besieged,
    "reachable": _reachable,
    "cheaper": _cheaper,
    "apart": _apart,
    **{colour.value: _specialty(colour) for colour in Colour},
}
_SYSTEM: Tests = {
    "open": lambda game, scope, system: galaxy.is_open(game, system),
    "home": lambda game, scope, system: system == game.players[scope.seat].home,
    "outlying": lambda game, scope, system: not galaxy.is_home(game, system),
    "wormhole": lambda game, scope, system: galaxy.wormholes(game, system),
    "clear": lambda game, scope, system: not galaxy.enemies(game, system, scope.seat),
    "fleet": lambda game, scope, system: galaxy.has_ships(game, system, scope.seat),
    "manned": lambda game, scope, system: warships(game, system, scope.seat),
    "damaged": _damaged,
    "activated": lambda game, scope, system: scope.seat in game.systems[system].counters,
    "unmarked": lambda game, scope, system: not {*map(int, scope.all("player"))} & {*game.systems[system].counters},
    "settled": lambda game, scope, system: any(
        game.worlds[planet].owner is not None for planet in galaxy.planets_in(game, system)
    ),
    "contested": lambda game, scope, system: any(
        game.worlds[planet].owner not in (None, scope.seat) for planet in galaxy.planets_in(game, system)
    ),
    "blocked": _blocked,
    "refuge": lambda game, scope, system: game.fight and system in routes.refuges(game, scope.seat, game.fight.system),
    "sunlit": _sunlit,
    "haven": _haven,
    "patrolling": _patrolling,
}
_SHIP: Tests = {
    "rival": lambda game, scope, value: ship(value).seat != scope.seat,
    "exposed": lambda game, scope, value: (
        KIND[ship(value).unit] in (Unit.DESTROYER, Unit.CRUISER, Unit.DREADNOUGHT)
        and galaxy.held_in(game, ship(value).system, scope.seat)
    ),
    "just_damaged": _just_damaged,
}
_STRATEGY: Tests = {
    "own": lambda game, scope, card: card in game.players[scope.seat].strategies,
    "free": lambda game, scope, card: card in picks.free_for(game, scope.seat),
    "keepable": lambda game, scope, card: card not in (Strategy.INITIATIVE, Strategy.IMPERIAL),
}
_TECH: Tests = {"own": lambda game, scope, name: name in game.players[scope.seat].techs, "spare": _spare}
_DIE: Tests = {"own": lambda game, scope, value: value.startswith(f"{scope.seat}/")}

ADJECTIVES.update(
    ((noun, name), test)
    for noun, tests in {
        "player": _PLAYER,
        "planet": _PLANET,
        "system": _SYSTEM,
        "ship": _SHIP,
        "strategy": _STRATEGY,
        "tech": _TECH,
        "die": _DIE,
    }.items()
    for name, test in tests.items()
)
