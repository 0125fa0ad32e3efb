"""The numbers that cards and objectives can name. All are public. A yes is 1."""

from collections import Counter

from rulesets.kernel import starting_from
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.content.hexes import CENTRE
from rulesets.ti3.content.terms import MECATOL, Pool, Rank, Strategy
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Unit
from rulesets.ti3.content.units import count as count_of
from rulesets.ti3.content.vocabulary import measure
from rulesets.ti3.rules import counters, galaxy, money, picks
from rulesets.ti3.rules.agreements import agreements_of
from rulesets.ti3.rules.fleets import warships
from rulesets.ti3.state import Ti3


@measure
def planets(game: Ti3, scope: Scope) -> int:
    return len(galaxy.planets_of(game, scope.seat))


@measure
def outlying(game: Ti3, scope: Scope) -> int:
    home = game.players[scope.seat].home
    return sum(game.worlds[planet].system != home for planet in galaxy.planets_of(game, scope.seat))


@measure
def ready(game: Ti3, scope: Scope) -> int:
    return len(money.ready_planets(game, scope.seat))


@measure
def goods(game: Ti3, scope: Scope) -> int:
    return game.players[scope.seat].goods


@measure
def influence(game: Ti3, scope: Scope) -> int:
    return money.Purse(game, scope.seat, "influence").total


@measure
def hand(game: Ti3, scope: Scope) -> int:
    return len(game.hands[scope.seat])


@measure
def agreements(game: Ti3, scope: Scope) -> int:
    return len(agreements_of(game, scope.seat))


@measure
def reserve(game: Ti3, scope: Scope) -> int:
    return counters.reserve(game, scope.seat)


@measure
def strategy_counters(game: Ti3, scope: Scope) -> int:
    return game.players[scope.seat].pools[Pool.STRATEGY]


@measure
def agents(game: Ti3, scope: Scope) -> int:
    return sum(leader.rank is Rank.AGENT and bool(leader.place) for leader in game.players[scope.seat].leaders)


@measure
def levy(game: Ti3, scope: Scope) -> int:
    return 1 if game.has(scope.seat, Trait.SINGLE_TROOPS) else 2


@measure
def count(game: Ti3, scope: Scope) -> int:
    return int(scope.one("count") or 0)


@measure
def troops(game: Ti3, scope: Scope) -> int:
    return sum(game.worlds[planet].units.get(Unit.TROOP, 0) for planet in scope.all("planet"))


@measure
def planet_influence(game: Ti3, scope: Scope) -> int:
    return sum(money.worth(game, planet)[1] for planet in scope.all("planet"))


@measure
def docks(game: Ti3, scope: Scope) -> int:
    return galaxy.in_play(game, scope.seat, Unit.DOCK)


@measure
def dreadnoughts(game: Ti3, scope: Scope) -> int:
    return galaxy.in_play(game, scope.seat, Unit.DREADNOUGHT)


@measure
def capital_ships(game: Ti3, scope: Scope) -> int:
    return dreadnoughts(game, scope) + galaxy.in_play(game, scope.seat, Unit.WAR_SUN)


@measure
def spare_pds(game: Ti3, scope: Scope) -> int:
    return galaxy.spare(game, scope.seat, Unit.PDS)


@measure
def spare_destroyers(game: Ti3, scope: Scope) -> int:
    return galaxy.spare(game, scope.seat, Unit.DESTROYER)


@measure
def spare_dreadnoughts(game: Ti3, scope: Scope) -> int:
    return galaxy.spare(game, scope.seat, Unit.DREADNOUGHT)


def _there(game: Ti3, scope: Scope, kind: Unit) -> int:
    return count_of(galaxy.fleet(game, game.activation.system, scope.seat), kind) if game.activation else 0


@measure
def fighters_there(game: Ti3, scope: Scope) -> int:
    return _there(game, scope, Unit.FIGHTER)


@measure
def cruisers_there(game: Ti3, scope: Scope) -> int:
    return _there(game, scope, Unit.CRUISER)


@measure
def dreadnoughts_there(game: Ti3, scope: Scope) -> int:
    return _there(game, scope, Unit.DREADNOUGHT)


def docks_in_range(game: Ti3, scope: Scope) -> list[str]:
    """The planets whose docks could fire, as PDS, on the ships that have just moved."""
    if game.activation is None:
        return []
    system = scope.one("entered") or game.activation.system
    near = galaxy.beside(game, system) if game.has(scope.seat, Trait.PDS_RANGE) else []
    held = (planet for place in (system, *near) for planet in galaxy.held_in(game, place, scope.seat))
    return [planet for planet in held if Unit.DOCK in game.worlds[planet].units]


@measure
def dock_in_range(game: Ti3, scope: Scope) -> int:
    return len(docks_in_range(game, scope))


@measure
def defending(game: Ti3, scope: Scope) -> int:
    return bool(game.fight and game.fight.defender == scope.seat)


@measure
def invading(game: Ti3, scope: Scope) -> int:
    return bool(game.fight and game.fight.planet and game.fight.attacker == scope.seat)


@measure
def incoming_hits(game: Ti3, scope: Scope) -> int:
    fight = game.fight
    if fight is None or fight.planet or not fight.rolling:
        return 0
    return sum(die.hit for die in game.dice.get(fight.foe(scope.seat), ()))


@measure
def odd_table(game: Ti3, scope: Scope) -> int:
    """With four players every strategy card is taken, so none can be banned or swapped for."""
    return game.seat_count != 4


@measure
def can_repick(game: Ti3, scope: Scope) -> int:
    if not scope.one("player") or not scope.one("strategy"):
        return 0
    card = Strategy(scope.one("strategy"))
    return game.holder(card) is not None and bool(picks.free_for(game, int(scope.one("player"))))


@measure
def led_technology(game: Ti3, scope: Scope) -> int:
    return scope.one("strategy") == Strategy.TECHNOLOGY and game.holder(Strategy.TECHNOLOGY) == scope.seat


@measure
def election(game: Ti3, scope: Scope) -> int:
    return bool(game.council and game.council.agenda and game.pack.agenda[game.council.agenda].elects)


@measure
def drawing(game: Ti3, scope: Scope) -> int:
    """Whether an agenda's draw can be replaced now: under house rule 5 as it is put up, and otherwise beforehand."""
    return game.council is not None and bool(game.council.agenda) == game.options.vote_tokens


@measure
def votes_for(game: Ti3, scope: Scope) -> int:
    return int(scope.one("votes_for") or 0)


def _colours(game: Ti3, scope: Scope) -> Counter[str]:
    return Counter(game.pack.tech[name].colour for name in game.players[scope.seat].techs)


def _specialties(game: Ti3, scope: Scope) -> Counter[str]:
    return Counter(filter(None, (game.pack.planet[planet].specialty for planet in galaxy.planets_of(game, scope.seat))))


@measure
def techs(game: Ti3, scope: Scope) -> int:
    return len(game.players[scope.seat].techs)


@measure
def colours(game: Ti3, scope: Scope) -> int:
    return len(_colours(game, scope))


@measure
def one_colour(game: Ti3, scope: Scope) -> int:
    return max(_colours(game, scope).values(), default=0)


@measure
def paired_colours(game: Ti3, scope: Scope) -> int:
    return sum(number >= 2 for number in _colours(game, scope).values())


@measure
def specialties(game: Ti3, scope: Scope) -> int:
    return len(_specialties(game, scope))


@measure
def one_specialty(game: Ti3, scope: Scope) -> int:
    return max(_specialties(game, scope).values(), default=0)


@measure
def specialty_planets(game: Ti3, scope: Scope) -> int:
    return _specialties(game, scope).total()


@measure
def mecatol(game: Ti3, scope: Scope) -> int:
    return game.worlds[MECATOL].owner == scope.seat


@measure
def held_mecatol(game: Ti3, scope: Scope) -> int:
    return mecatol(game, scope) and game.worlds[MECATOL].taken < game.round


@measure
def mecatol_dock(game: Ti3, scope: Scope) -> int:
    return game.worlds[MECATOL].units.get(Unit.DOCK, 0) if mecatol(game, scope) else 0


@measure
def mecatol_troops(game: Ti3, scope: Scope) -> int:
    return game.worlds[MECATOL].units.get(Unit.TROOP, 0) if mecatol(game, scope) else 0


@measure
def mecatol_dreadnoughts(game: Ti3, scope: Scope) -> int:
    return count_of(galaxy.fleet(game, CENTRE, scope.seat), Unit.DREADNOUGHT)


@measure
def mecatol_ships(game: Ti3, scope: Scope) -> int:
    return warships(game, CENTRE, scope.seat)


@measure
def heartland(game: Ti3, scope: Scope) -> int:
    systems = (system for system in (CENTRE, *galaxy.beside(game, CENTRE)) if galaxy.is_open(game, system))
    return all(galaxy.controls(game, system, scope.seat) for system in systems)


@measure
def influence_lead(game: Ti3, scope: Scope) -> int:
    def total(seat: int) -> int:
        return sum(money.worth(game, planet)[1] for planet in galaxy.planets_of(game, seat))

    # An eliminated player is still a neighbour here, and has no influence.
    _, left, *_, right = starting_from(scope.seat, game.ring)
    return total(scope.seat) - total(left) - total(right)


@measure
def rival_homes(game: Ti3, scope: Scope) -> int:
    homes = (player.home for seat, player in enumerate(game.players) if seat != scope.seat and player.home)
    return sum(len(galaxy.held_in(game, home, scope.seat)) == len(galaxy.planets_in(game, home)) for home in homes)


@measure
def gates(game: Ti3, scope: Scope) -> int:
    holes = [system for system in game.systems if galaxy.tile(game, system).wormhole]
    return bool(holes) and all(warships(game, system, scope.seat) for system in holes)


@measure
def merciless(game: Ti3, scope: Scope) -> int:
    return game.players[scope.seat].deeds.merciless
