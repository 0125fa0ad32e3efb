"""The odds of a fight that is still being planned, with the bonuses in force and before any card is played."""

from collections.abc import Mapping

from rulesets.kernel import Odds, Seat
from rulesets.ti3.combat.cannon import batteries
from rulesets.ti3.combat.dice import dice_for, die_of, need, pds_dice
from rulesets.ti3.combat.invasion import GENERAL_SHELTER, why_shielded
from rulesets.ti3.combat.odds import Side, chances
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import HURT, SHIPS, Force, Unit, count, only
from rulesets.ti3.pieces import Die
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.leaders import is_at
from rulesets.ti3.state import Ti3

MOST_STATES = 600
"""A fight with more ways to stand than this takes too long to work out while a player waits."""


def cover(game: Ti3, seat: Seat | None, system: str) -> dict[Seat, list[Die]]:
    """The dice of each other seat's PDS that reach a system."""
    others = (other for other in game.seats if other != seat)
    return {other: pds_dice(game, other, guns) for other in others if (guns := batteries(game, other, system))}


def hit_chance(game: Ti3, seat: Seat, die: Die) -> float:
    chance = _chance(die.need)
    return 1 - (1 - chance) ** 2 if die.unit is Unit.PDS and game.has(seat, Trait.PDS_REROLL) else chance


def battle_odds(game: Ti3, system: str, fleets: Mapping[Seat, Force], *, barrage: bool) -> Odds | None:
    """`fleets` has the attacker's and then the defender's. There are no odds for a battle that is too large."""

    def side(seat: Seat, bonus: int) -> Side:
        ships = only(fleets[seat], SHIPS)
        return Side.of(
            game.pack, ships, lambda unit: need(game, seat, unit, Trait.BATTLE, bonus=bonus), barrage=barrage
        )

    attacker, defender = fleets
    return _bounded(side(attacker, 0), side(defender, 1 if galaxy.tile(game, system).kind == "nebula" else 0))


def able_guns(game: Ti3, seat: Seat, planet: str, ships: Mapping[Unit, int]) -> Force:
    """Those of the ships that could bombard a planet that the seat invades."""
    if Unit.TROOP not in game.worlds[planet].units:
        return {}
    kinds = (kind for kind in HURT if count(ships, kind) and not why_shielded(game, seat, planet, kind))
    return {kind: count(ships, kind) for kind in kinds}


def invasion_odds(
    game: Ti3, seat: Seat, planet: str, force: Force, guns: Force, *, flak: bool = True, bacteria: bool = False
) -> Odds | None:
    """`flak` is whether the PDS have yet to fire. An attacking General's re-rolls are not counted.

    Gen Synthesis on a home planet is estimated: it is taken to cancel its share of all hits.
    """
    world = game.worlds[planet]
    defender = world.owner
    if world.irradiated or Unit.TROOP not in force:
        return Odds(attacker_wins=0, defender_wins=1)
    if defender is None:
        return Odds(attacker_wins=1, defender_wins=0)
    general = is_at(game, defender, Rank.GENERAL, planet)
    shells = {kind: die_of(game, seat, kind, extra=[GENERAL_SHELTER] if general else []) for kind in guns}
    bombs = [] if game.has(defender, Trait.DUG_IN, planet) else dice_for(game, guns, shells)
    shots = pds_dice(game, defender, [planet]) if flak else []
    bonus = game.plus(defender, Trait.GRID) if Unit.PDS in world.units else 0
    if general:
        bonus += 1
    deadly = 1 - _rebirth_chance(game, defender, planet)
    invaders = [
        (deadly * _chance(need(game, seat, unit, Trait.INVASION, Trait.INVADING)), game.pack.unit[unit].dice)
        for unit in (Unit.FIGHTER, Unit.TROOP)
        for _ in range(force.get(unit, 0))
    ]
    guard = _chance(need(game, defender, Unit.TROOP, Trait.INVASION, bonus=bonus)), game.pack.unit[Unit.TROOP].dice
    garrison = world.units.get(Unit.TROOP, 0)
    if bacteria:
        garrison, bombs = round(garrison * (1 - deadly)), []
    guards = [guard] * garrison
    # Shots before the first round work as a barrage does, but on every unit.
    attack = Side(tuple(invaders), 0, len(invaders), tuple(deadly * hit_chance(game, seat, die) for die in bombs))
    defence = Side(tuple(guards), 0, len(guards), tuple(hit_chance(game, defender, die) for die in shots))
    return _bounded(attack, defence)


def _rebirth_chance(game: Ti3, seat: Seat, planet: str) -> float:
    """How likely a ground force that dies on the planet is to rejoin the fight there."""
    lowest = game.plus(seat, Trait.REBIRTH)
    return _chance(lowest) if lowest and game.worlds[planet].system == game.players[seat].home else 0


def _chance(lowest_hit: int) -> float:
    return min(1.0, max(0.1, (11 - lowest_hit) / 10))


def _bounded(attack: Side, defence: Side) -> Odds | None:
    states = (len(attack.ships) + attack.armour) * (len(defence.ships) + defence.armour)
    return chances(attack, defence) if states <= MOST_STATES else None
