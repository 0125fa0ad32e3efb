"""PDS fire into the system that has been activated."""

from rulesets.kernel import Action, Ask, Flow, Move, Seat, SeatChoice, Shortcut, Values, move, read, who
from rulesets.ti3.combat.casualties import LandHits
from rulesets.ti3.combat.dice import pds_dice, roll
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Unit, shown
from rulesets.ti3.pieces import Activation
from rulesets.ti3.rules import galaxy
from rulesets.ti3.rules.doctrine import ByDoctrine, Doctrine
from rulesets.ti3.rules.reports import Raid
from rulesets.ti3.state import Ti3


def batteries(game: Ti3, seat: Seat, system: str) -> list[str]:
    """The seat's planets whose PDS reach a system. They do not reach through wormholes."""
    systems = [system]
    if game.has(seat, Trait.PDS_RANGE):
        systems += galaxy.beside(game, system)
    held = (planet for near in systems for planet in galaxy.held_in(game, near, seat))
    return [planet for planet in held if Unit.PDS in game.worlds[planet].units]


class Cannon(ByDoctrine, tag="ti3.cannon"):
    """In a transfer, `fired` is the planets that have used their shot on the other system."""

    system: str
    fired: list[str] = []

    def guns(self, game: Ti3) -> list[str]:
        return [planet for planet in batteries(game, self.seat, self.system) if planet not in self.fired]

    def marks(self, game: Ti3) -> list[Seat]:
        enemies = galaxy.enemies(game, self.system, self.seat)
        active = game.activation.seat if game.activation else self.seat
        return [seat for seat in enemies if active in (seat, self.seat)]

    def run(self, game: Ti3) -> Flow:
        return super().run(game) if self.marks(game) and self.guns(game) else self._other_system(game, [])

    def title(self, game: Ti3) -> str:
        return f"decide whether their PDS fire into {self.system}"

    def choices(self, game: Ti3) -> Ask:
        guns, marks = self.guns(game), self.marks(game)
        dice = pds_dice(game, self.seat, guns)

        def fire(values: Values) -> Flow:
            target = read.seat(values, "target") if len(marks) > 1 else marks[0]
            raid = Raid.by(game, self.seat, "PDS fire")
            window = roll(game, self.seat, f"fires into {self.system} at {who(target)}", dice)
            landing = LandHits(system=self.system, pairs=[(target, self.seat)])
            return [*window, landing, *raid, *self._other_system(game, guns)]

        form = []
        if len(marks) > 1:
            form.append(SeatChoice("target", "Target", [galaxy.seat_option(game, seat) for seat in marks]))
        actions = [
            Action("fire", "Fire", form, do=fire, aliases=("yes",), weight=3),
            Action(
                "spare", "Hold fire", do=lambda _: self._other_system(game, []), aliases=("no", "pass", "hold fire")
            ),
        ]
        stake = galaxy.has_ships(game, self.system, self.seat) or galaxy.held_in(game, self.system, self.seat)
        policy = Doctrine.of(game, self.seat).pds
        firing = policy == "always" or (policy == "defend" and stake)
        default = Move(action="fire", values={"target": str(marks[0])}) if firing else Move(action="spare")
        ships = shown(galaxy.fleet(game, self.system, marks[0]))
        where = galaxy.named(game, self.system)
        return Ask(f"{len(dice)} of your PDS can fire at {who(marks[0])} in {where}: {ships}.", actions, default)

    def ready_moves(self, game: Ti3) -> list[Shortcut]:
        marks = self.marks(game)
        if len(marks) == 1:
            return []
        return [Shortcut(f"Fire at {who(mark)}", move("fire", target=str(mark))) for mark in marks]

    def _other_system(self, game: Ti3, fired: list[str]) -> list["Cannon"]:
        action = game.activation
        if action and action.other and action.other != self.system:
            return [Cannon(seat=self.seat, system=action.other, fired=fired)]
        return []


def cannonade(game: Ti3, action: Activation) -> list[Cannon]:
    """The other players' PDS, and then the active player's."""
    seats = [*(seat for seat in game.order() if seat != action.seat), action.seat]
    return [Cannon(seat=seat, system=action.system) for seat in seats]
