"""A landing force, from leaving its ships to holding its planet or dying there."""

from rulesets.kernel import Seat, who
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Force, Unit, add, only, plus, shown, some
from rulesets.ti3.pieces import Landing, Leader
from rulesets.ti3.rules import galaxy, leaders, planets
from rulesets.ti3.rules.fleets import withdraw
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3


def planned(game: Ti3, planet: str) -> Landing:
    """The plan for a planet, cut down to the units that still exist."""
    action = game.activation
    if action is None or planet not in action.landings:
        return Landing()
    landing = action.landings[planet]
    aboard = galaxy.fleet(game, game.worlds[planet].system, action.seat)
    landing.units = {unit: left for unit, number in landing.units.items() if (left := min(number, aboard.get(unit, 0)))}
    return landing


def landing_party(game: Ti3, seat: Seat, planet: str) -> list[Leader]:
    landing = game.activation.landings.get(planet, Landing()) if game.activation else Landing()
    going = (game.players[seat].leaders[index] for index in landing.leaders)
    return [leader for leader in going if leader.place == game.worlds[planet].system]


def lose_invaders(game: Ti3, seat: Seat, planet: str, force: Force, why: str = "") -> None:
    landing = planned(game, planet)
    landing.units = plus(landing.units, force, -1)
    withdraw(game, game.worlds[planet].system, seat, force)
    if force:
        game.announce(f"{who(seat)} loses {shown(force)} at {planet}{why}.")
        planets.mourn(game, seat, force.get(Unit.TROOP, 0), planet)
        leaders.lose_with_ships(game, game.worlds[planet].system, seat, None)


def disembark(game: Ti3, seat: Seat, planet: str, force: Force, party: list[Leader]) -> None:
    """Onto a planet that is the seat's by now. Fighters stay in space, and so do PDS that have no room."""
    world = game.worlds[planet]
    for unit, number in only(force, (Unit.TROOP, Unit.PDS)).items():
        number = min(number, planets.room_on(game, planet, unit))
        withdraw(game, world.system, seat, {unit: number})
        add(world.units, unit, number)
    for leader in party:
        leader.place, leader.ship = planet, None


def reanimate(game: Ti3, victor: Seat, planet: str, dead: int) -> leaders.Steps:
    able = game.plus(victor, Trait.REANIMATE) and dead > 0
    return Reanimation(seat=victor, planet=planet).cast(game, dead) if able else []


class Reanimation(Roll, tag="ti3.reanimation"):
    planet: str

    def purpose(self, game: Ti3) -> str:
        return f"for {game.cause(self.seat, Trait.REANIMATE)}, which needs {game.plus(self.seat, Trait.REANIMATE)}"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= game.plus(self.seat, Trait.REANIMATE)

    def outcome(self, game: Ti3) -> leaders.Steps:
        seat = self.seat
        if game.worlds[self.planet].owner != seat:
            return []
        raised = planets.put(game, self.planet, Unit.TROOP, self.successes(game))
        if game.fight:
            add(game.fight.owned.get(seat, {}), Unit.TROOP, raised)
        source, need = game.cause(seat, Trait.REANIMATE), game.plus(seat, Trait.REANIMATE)
        game.announce(f"{source} ({need}+) rolls {self.shown()}: {who(seat)} gains {some(raised, Unit.TROOP)}.")
        return []
