"""Effects on dice, hits and ships in a fight."""

from rulesets.kernel import who
from rulesets.ti3.cards.adjectives import ship
from rulesets.ti3.cards.measures import docks_in_range
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.combat import battle, dice
from rulesets.ti3.combat.casualties import Casualties, LandHits
from rulesets.ti3.content.hexes import CENTRE
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.units import LABELS, Unit, add
from rulesets.ti3.content.vocabulary import verb
from rulesets.ti3.rules import agreements, counters, fleets, galaxy, leaders, planets
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.technology import Research

_BLAST_DICE, _BLAST_NEED = 3, 5


@verb("die", during="dice shots")
def reroll(game: Ti3, scope: Scope) -> None:
    for value in scope.all("die"):
        seat, index = map(int, value.split("/"))
        die = game.dice[seat][index]
        result = dice.roll_again(game, die)
        game.announce(f"{who(seat)}'s {LABELS[die.unit]} ({die.need}+) rolls again: {result}.")


@verb(during="dice")
def shields(game: Ti3, scope: Scope, number: int) -> None:
    if game.fight:
        game.fight.shields[scope.seat] = game.fight.shields.get(scope.seat, 0) + number


@verb(during="battle battle_round")
def breach(game: Ti3, scope: Scope) -> None:
    if game.fight:
        game.fight.breach[scope.seat] = 2


@verb("ship")
def destroy(game: Ti3, scope: Scope) -> Steps:
    steps: Steps = []
    for system, seat, unit in map(ship, scope.all("ship")):
        if game.fight and game.fight.system == system:
            add(game.fight.just_damaged.get(seat, {}), unit, -1)
        steps += fleets.sink(game, system, seat, {unit: 1}, aimed=game.fight is None)
    return steps


@verb(during="arrival battle battle_round")
def hits(game: Ti3, scope: Scope, number: int) -> Steps:
    """On the other side of the battle. Those on a fleet that has just moved in wait for round 1's casualties."""
    if game.fight:
        cause = f"{who(scope.seat)} used {scope.source}."
        return [Casualties(seat=game.fight.foe(scope.seat), system=game.fight.system, hits=number, cause=cause)]
    if game.activation:
        mines = game.activation.mines
        mines[scope.seat] = mines.get(scope.seat, 0) + number
    return []


@verb(during="arrival")
def cannon(game: Ti3, scope: Scope, number: int) -> Steps:
    seat, action = scope.seat, game.activation
    if action is None:
        return []
    docks = [dice.pds_die(game, seat, planet) for planet in docks_in_range(game, scope)]
    best = min(docks, key=lambda die: die.need, default=dice.die_of(game, seat, Unit.PDS))
    shots = [best.model_copy() for _ in range(number)]
    window = dice.roll(game, seat, "fires from a space dock", shots)
    return [*window, LandHits(system=scope.one("entered") or action.system, pairs=[(action.seat, seat)])]


@verb("system", during="battle battle_round")
def retreat(game: Ti3, scope: Scope) -> None:
    if game.fight and not game.fight.over:
        counters.mark(game, scope.seat, scope.one("system"))
        if scope.source in game.pack.action:
            # A card leaves a battle that has begun. The Naalu leave before there is one.
            agreements.break_by_attack(game, *game.fight.sides)
        battle.retreat(game, game.fight, scope.seat, scope.one("system"))


@verb()
def artifact(game: Ti3, scope: Scope) -> Steps:
    roll = game.chance.roll("dice", 10)
    game.announce(f"The die shows {roll}: the artifact {'explodes' if roll <= 5 else 'yields its secrets'}.")
    if roll > 5:
        return [Research(seat=seat, free=True) for seat in game.order() for _ in range(2)]
    steps: Steps = []
    for seat, force in list(game.systems[CENTRE].fleets.items()):
        steps += fleets.sink(game, CENTRE, seat, force)
    for unit, number in list(game.worlds[MECATOL].units.items()):
        planets.kill(game, MECATOL, unit, number)
    for seat in game.seats:
        for leader in leaders.leaders_at(game, seat, MECATOL):
            leaders.kill(game, seat, leader)
    for system in galaxy.beside(game, CENTRE):
        for seat in game.systems[system].fleets:
            steps.append(Casualties(seat=seat, system=system, hits=_blast(game, f"{who(seat)}'s fleet in {system}")))
        for planet in galaxy.planets_in(game, system):
            _blast_planet(game, planet)
    return steps


def _blast_planet(game: Ti3, planet: str) -> None:
    """Its leaders are part of its garrison, and take the hits that are left once its ground forces are dead."""
    world = game.worlds[planet]
    present = [] if world.owner is None else leaders.leaders_at(game, world.owner, planet)
    if world.owner is None or not (present or Unit.TROOP in world.units):
        return
    struck = _blast(game, planet)
    for leader in present[: struck - planets.kill(game, planet, Unit.TROOP, struck)]:
        leaders.kill(game, world.owner, leader)


def _blast(game: Ti3, victim: str) -> int:
    rolls = [game.chance.roll("dice", 10) for _ in range(_BLAST_DICE)]
    game.announce(f"The blast strikes {victim} ({_BLAST_NEED}+): {', '.join(map(str, rolls))}.")
    return sum(roll >= _BLAST_NEED for roll in rolls)
