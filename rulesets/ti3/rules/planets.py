"""Planets changing hands, and the units on them."""

from rulesets.kernel import Option, Ref, Seat, who
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import PDS_A_PLANET, Force, Unit, add, shown, some
from rulesets.ti3.pieces import World
from rulesets.ti3.rules import leaders
from rulesets.ti3.rules.extras import Extra, forgoes
from rulesets.ti3.rules.galaxy import beside, held_in, in_play, spare
from rulesets.ti3.rules.money import worth
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3


def planet_option(game: Ti3, planet: str, barred: str = "") -> Option:
    world = game.worlds[planet]
    resources, influence = worth(game, planet)
    holder = "neutral" if world.owner is None else game.players[world.owner].race
    detail = f"{world.system}, {resources}/{influence}, {holder}"
    if world.units:
        detail += f", {shown(world.units)}"
    if domain := domain_note(world):
        detail += f", {domain}"
    return Option(planet, planet, detail, barred=barred, ref=Ref("planet", planet))


def domain_note(world: World) -> str:
    """What everyone can see of its domain counter."""
    if world.locals:
        return f"{world.locals} Hostile Locals"
    if world.biohazard:
        return "Biohazard"
    return "unexplored" if world.unexplored else ""


def borders(game: Ti3, seat: Seat, planet: str) -> bool:
    """Whether a different system that touches its own holds a planet of the seat's."""
    return any(held_in(game, near, seat) for near in beside(game, game.worlds[planet].system))


def room_on(game: Ti3, planet: str, unit: Unit) -> int:
    most = {Unit.PDS: PDS_A_PLANET, Unit.DOCK: 1}.get(unit)
    return 99 if most is None else max(0, most - game.worlds[planet].units.get(unit, 0))


def put(game: Ti3, planet: str, unit: Unit, number: int) -> int:
    """New pieces for its owner, as far as there are pieces and room."""
    world = game.worlds[planet]
    if world.owner is None:
        return 0
    number = max(0, min(number, room_on(game, planet, unit), spare(game, world.owner, unit)))
    add(world.units, unit, number)
    if unit is Unit.DOCK and number:
        world.dock_built = game.round
    return number


def kill(game: Ti3, planet: str, unit: Unit, number: int) -> int:
    world = game.worlds[planet]
    number = max(0, min(number, world.units.get(unit, 0)))
    if number and world.owner is not None:
        add(world.units, unit, -number)
        game.announce(f"{who(world.owner)} loses {some(number, unit)} on {planet}.")
        if unit is Unit.TROOP:
            mourn(game, world.owner, number, planet)
    return number


def mourn(game: Ti3, seat: Seat, dead: int, planet: str = "") -> None:
    """Ground forces have died, at a planet or in space. Those that Gen Synthesis saves are not among a fight's dead."""
    invaded = bool(planet and game.fight and game.fight.planet == planet)
    if game.fight and invaded:
        game.fight.dead += dead
    if dead and game.plus(seat, Trait.REBIRTH) and held_in(game, game.players[seat].home, seat):
        game.interrupt(Rebirth(seat=seat, invaded=invaded).cast(game, dead))


class Rebirth(Roll, tag="ti3.rebirth"):
    """The saved go to the home planet under attack, if there is one, and fight on. Otherwise they go to the dock."""

    invaded: bool

    def purpose(self, game: Ti3) -> str:
        return f"for {game.cause(self.seat, Trait.REBIRTH)}, which needs {game.plus(self.seat, Trait.REBIRTH)}"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= game.plus(self.seat, Trait.REBIRTH)

    def outcome(self, game: Ti3) -> leaders.Steps:
        seat, fight = self.seat, game.fight
        homes = held_in(game, game.players[seat].home, seat)
        if not homes:
            return []
        attacked = fight.planet if fight else ""
        home = max(homes, key=lambda planet: (planet == attacked, Unit.DOCK in game.worlds[planet].units))
        reborn = put(game, home, Unit.TROOP, self.successes(game))
        source, need = game.cause(seat, Trait.REBIRTH), game.plus(seat, Trait.REBIRTH)
        game.announce(f"{source} ({need}+) rolls {self.shown()}: {some(reborn, Unit.TROOP)} back on {home}.")
        if fight:
            add(fight.owned.get(seat, {}), Unit.TROOP, reborn)
            if self.invaded:
                fight.dead -= reborn
        return []


def take(game: Ti3, planet: str, seat: Seat) -> leaders.Steps:
    """Gain control of a planet without a fight, by landing on it or annexing it."""
    was_neutral = game.worlds[planet].owner is None
    steps = transfer(game, planet, seat)
    wanted = was_neutral and not forgoes(game, seat, Extra.CONSCRIPT)
    if wanted and (free := put(game, planet, Unit.TROOP, game.plus(seat, Trait.CONSCRIPTION))):
        game.announce(f"{game.cause(seat, Trait.CONSCRIPTION)} adds {some(free, Unit.TROOP)} on {planet}.")
    return steps


def transfer(game: Ti3, planet: str, seat: Seat | None, *, invaded: bool = False, keep: bool = False) -> leaders.Steps:
    """Give a planet to a seat, exhausted, or turn it neutral. With `keep`, its PDS and dock change sides."""
    world = game.worlds[planet]
    loser, spoils = world.owner, world.units
    last_dock = loser is not None and Unit.DOCK in spoils and in_play(game, loser, Unit.DOCK) == 1
    world.owner = seat
    world.units = {}
    world.exhausted = seat is not None
    world.taken = game.round
    world.unexplored = world.biohazard = False
    world.locals = 0
    if planet == MECATOL:
        game.lapse(Span.WHILE_MECATOL)
    if loser is None:
        return []
    kept: Force = {unit: put(game, planet, unit, spoils.get(unit, 0)) for unit in (Unit.PDS, Unit.DOCK) if keep}
    if seat is not None and any(kept.values()):
        game.announce(f"{who(seat)}'s Agent takes over {shown(kept)}.")
    if lost := {unit: left for unit, number in spoils.items() if (left := number - kept.get(unit, 0))}:
        game.announce(f"{who(loser)} loses {shown(lost)} on {planet}, along with the planet.")
    steps = leaders.lose_with_planet(game, planet, loser, seat if invaded else None)
    if seat is not None:
        game.players[loser].deeds.takers.append(seat)
        if last_dock and loser in game.neighbours(seat):
            game.players[seat].deeds.merciless = True
        steps += leaders.search_for_captives(game, seat, loser)
    return steps
