"""The odds of a fight that is still being planned, with the bonuses in force and before any card is played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import prod

from rulesets.kernel import Odds, Seat
from rulesets.ti3.combat import volleys
from rulesets.ti3.combat.cannon import batteries
from rulesets.ti3.combat.dice import pds_dice
from rulesets.ti3.combat.invasion import why_shielded
from rulesets.ti3.combat.odds import Exchange, Side, Standing, chances
from rulesets.ti3.combat.settling import against_locals
from rulesets.ti3.combat.space_odds import Fleet, battle_odds, rounds
from rulesets.ti3.combat.volleys import Volley
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import HURT, Force, Unit, count, only, plus, total
from rulesets.ti3.pieces import Die, Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import berths
from rulesets.ti3.state import Ti3

MOST_STATES = 600
"""A fight with more ways to stand than this takes too long to work out while a player waits."""
_EVERY_ONE = 999


@dataclass(frozen=True)
class Invaders:
    """What goes down to a planet, and the ships that bombard it or, with `bacteria`, use X-89 on it."""

    force: Force
    ranks: Sequence[Rank] = ()
    guns: Force = field(default_factory=dict)
    bacteria: bool = False


def cover(game: Ti3, seat: Seat | None, system: str) -> dict[Seat, list[Die]]:
    """The dice of each other seat's PDS that reach a system."""
    others = (other for other in game.seats if other != seat)
    return {other: pds_dice(game, other, guns) for other in others if (guns := batteries(game, other, system))}


def is_too_large(*forces: Mapping[Unit, int]) -> bool:
    return prod(sum(force.values()) + total(force, HURT) for force in forces) > MOST_STATES


def attack_odds(game: Ti3, seat: Seat, system: str, force: Force, ranks: Sequence[Rank], *, pds: bool) -> Odds:
    """Of the battle that a fleet would start. With `pds`, both sides' have yet to fire, and are taken to."""
    defender = galaxy.enemies(game, system, seat)[0]
    attack, defence = (Fleet.of(game, system, side, seat) for side in (seat, defender))
    boarding = next(iter(berths(force)), None) if Rank.ADMIRAL in ranks else None
    attack = replace(attack, force=force, flagship=attack.flagship or boarding)
    if pds:
        attack = replace(attack, pds=pds_dice(game, seat, batteries(game, seat, system)))
        defence = replace(defence, pds=pds_dice(game, defender, batteries(game, defender, system)))
    fight = Fight(id=0, system=system, attacker=seat, defender=defender)
    return battle_odds(game, fight, attack, defence, volleys.openings(game, {seat: force, defender: defence.force}))


def able_guns(game: Ti3, seat: Seat, planet: str, ships: Mapping[Unit, int]) -> Force:
    """Those of the ships that could bombard a planet that the seat invades."""
    if Unit.TROOP not in game.worlds[planet].units:
        return {}
    kinds = (kind for kind in HURT if count(ships, kind) and not why_shielded(game, seat, planet, kind))
    return {kind: count(ships, kind) for kind in kinds}


def invasion_odds(game: Ti3, seat: Seat, planet: str, invaders: Invaders, fight: Fight | None = None) -> Odds:
    """With a `fight`, the landing has been made, so only its rounds are left. A face-down counter is not guessed at."""
    world = game.worlds[planet]
    force = only(invaders.force, (Unit.FIGHTER, Unit.TROOP))
    if world.biohazard:
        force = plus(force, {Unit.TROOP: -1})
    if world.irradiated or Unit.TROOP not in force:
        return Odds(attacker_wins=0, defender_wins=1)
    attack = Side(Standing(tuple(Counter(force).elements())), wins_with=Unit.TROOP)
    if world.owner is None:
        exchanges = rounds(game, against_locals(game, seat, planet), partial(_skirmish, invaders))
        return chances(attack, Side(Standing((Unit.TROOP,) * world.locals)), tuple(exchanges))

    def combat_round(state: Ti3, then: Fight) -> Exchange:
        return Exchange(volleys.invaders_round(state, then, force, invaders.ranks), volleys.garrison_round(state, then))

    coming = Fight(id=0, system=world.system, attacker=seat, defender=world.owner, planet=planet)
    exchanges = [*([] if fight else _approach(game, coming, invaders)), *rounds(game, fight or coming, combat_round)]
    garrison = Standing((Unit.TROOP,) * world.units.get(Unit.TROOP, 0))
    return chances(attack, Side(garrison, _rebirth_chance(game, world.owner, planet)), tuple(exchanges))


def _skirmish(invaders: Invaders, game: Ti3, fight: Fight) -> Exchange:
    return Exchange(volleys.invaders_round(game, fight, invaders.force, invaders.ranks), volleys.locals_round(game))


def _approach(game: Ti3, fight: Fight, invaders: Invaders) -> list[Exchange]:
    shelling = Volley()
    if invaders.bacteria:
        shelling = Volley(sure_hits=_EVERY_ONE)
    elif not game.has(fight.defender, Trait.DUG_IN, fight.planet):
        shelling = volleys.bombardment(game, fight, invaders.guns)
    flak = [] if Rank.AGENT in invaders.ranks else pds_dice(game, fight.defender, [fight.planet])
    return [Exchange(shelling, volleys.battery(game, fight.defender, flak), Unit.TROOP)]


def _rebirth_chance(game: Ti3, seat: Seat, planet: str) -> float:
    """How likely a ground force that dies on the planet is to rejoin the fight there."""
    lowest = game.plus(seat, Trait.REBIRTH)
    at_home = game.worlds[planet].system == game.players[seat].home
    return min(0.9, max(0.0, (11 - lowest) / 10)) if lowest and at_home else 0
