"""The limits that hold at all times, enforced after anything that may have broken one."""

from dataclasses import dataclass

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Move,
    Refusal,
    Seat,
    Shortcut,
    Step,
    Values,
    counted,
    move,
    read,
    strong,
    who,
)
from rulesets.ti3.content.terms import Pool
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import WARSHIPS, Force, Unit, as_amounts, as_force, cheapest, only, shown, unit_options
from rulesets.ti3.rules import agreements, hands, leaders, planets, score
from rulesets.ti3.rules.counters import ceiling
from rulesets.ti3.rules.doctrine import ByDoctrine
from rulesets.ti3.rules.fleets import cargo_surplus, fleet_cap, least_missed, ship_surplus, sink
from rulesets.ti3.rules.galaxy import fleet, fleets_of, is_home, named, planets_of
from rulesets.ti3.state import Ti3


@dataclass(frozen=True)
class Surplus:
    """A fleet must lose `over` units from `among` these. `reason` is said of the fleet, and `why` of the loss."""

    among: Force
    over: int
    reason: str
    why: str = ""


def _surplus(game: Ti3, seat: Seat, system: str) -> Surplus:
    force = fleet(game, system, seat)
    among, over = ship_surplus(game, seat, system, force)
    if over:
        return Surplus(among, over, "is over your Fleet Supply", f"Fleet Supply allows {fleet_cap(game, seat, system)}")
    among, over = cargo_surplus(game, seat, system, force)
    return Surplus(among, over, "has too little room", "no ship there has room to carry more")


class Shed(ByDoctrine, tag="ti3.shed"):
    """Remove what a fleet cannot keep. With `toll`, remove that many ships whatever it can keep."""

    system: str
    toll: int = 0
    cause: str = ""
    """The card or law that takes the toll."""

    def due(self, game: Ti3) -> Surplus:
        if self.system not in game.systems:
            return Surplus({}, 0, "")
        if self.toll:
            ships = only(fleet(game, self.system, self.seat), WARSHIPS)
            return Surplus(ships, self.toll, "must give up a ship", f"{self.cause or 'a card'} demands it")
        return _surplus(game, self.seat, self.system)

    def run(self, game: Ti3) -> Flow:
        due = self.due(game)
        if not (due.over and due.among):
            return None
        if len(due.among) > 1 and due.over < sum(due.among.values()):
            return super().run(game)
        return self._remove(game, cheapest(due.among, due.over))

    def usual(self, game: Ti3) -> Force:
        due = self.due(game)
        if not only(due.among, WARSHIPS):
            return cheapest(due.among, due.over)
        return least_missed(game, self.seat, self.system, due.among, due.over)

    def ready_moves(self, game: Ti3) -> list[Shortcut]:
        usual = self.usual(game)
        return [Shortcut(f"Remove {shown(usual)}", move("lose", units=as_amounts(usual)))]

    def title(self, game: Ti3) -> str:
        return f"remove units from {self.system}"

    def choices(self, game: Ti3) -> Ask:
        due = self.due(game)

        def check(values: Values) -> None:
            if sum(read.amounts(values, "units").values()) != due.over:
                raise Refusal(f"Remove exactly {counted(due.over, 'unit')}.")

        usual = {"units": as_amounts(self.usual(game))}
        action = Action(
            "lose",
            "Choose units",
            [Amounts("units", "Remove", unit_options(due.among))],
            do=lambda values: self._remove(game, as_force(read.amounts(values, "units"))),
            check=check,
            sampler=lambda _: usual,
            aliases=("remove", "scrap"),
        )
        text = f"Your fleet in {named(game, self.system)} {due.reason}: {due.why}. Remove {counted(due.over, 'unit')}."
        return Ask(text, [action], Move(action="lose", values=usual))

    def weighty(self, game: Ti3, usual: Move) -> bool:
        return True

    def _remove(self, game: Ti3, force: Force) -> Flow:
        steps = sink(game, self.system, self.seat, force, "must remove", self.due(game).why)
        return steps if self.toll else [*steps, self]


class Tidy(Step[Ti3], tag="ti3.tidy"):
    def run(self, game: Ti3) -> Flow:
        steps: leaders.Steps = []
        seats = game.clockwise(game.speaker)
        for seat in seats:
            pools = game.players[seat].pools
            if pools[Pool.FLEET] > (most := ceiling(game, seat, Pool.FLEET)):
                pools[Pool.FLEET] = most
                game.announce(f"{who(seat)}'s Fleet Supply is cut to {most}.")
            steps += [Shed(seat=seat, system=at) for at, _ in fleets_of(game, seat) if _surplus(game, seat, at).over]
            if hands.over_limit(game, seat):
                steps.append(hands.Discard(seat=seat))
            steps += _desertions(game, seat)
        if steps:
            return [*steps, self]
        for seat in seats:
            if not planets_of(game, seat) and not any(fleets_of(game, seat)):
                _eliminate(game, seat)
        if len(score.contenders(game)) <= 1:
            score.final_score(game)
        return None


def _desertions(game: Ti3, seat: Seat) -> leaders.Steps:
    steps: leaders.Steps = []
    if law := game.cause(seat, Trait.GARRISONS):
        for planet in planets_of(game, seat):
            if Unit.TROOP not in game.worlds[planet].units and not is_home(game, game.worlds[planet].system):
                game.announce(f"{planet} has no ground force, so by {law} it turns neutral.")
                steps += planets.transfer(game, planet, None)
    return steps


def _eliminate(game: Ti3, seat: Seat) -> None:
    player = game.players[seat]
    game.announce(strong(f"{who(seat)} has no planets and no units, and is out of the game."))
    if game.hands[seat]:
        hands.discard(game, seat, game.hands[seat])
    for partner in agreements.partners(game, seat):
        agreements.part(game, seat, partner)
    for owner, index in leaders.captives_of(game, seat):
        leaders.hand_over(game, (owner, index), owner)
    player.eliminated = True
    player.goods = 0
    if game.speaker == seat:
        game.speaker = game.left_of(seat)
