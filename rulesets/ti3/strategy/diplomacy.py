"""Diplomacy's primary, with house rule 3's annexation."""

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Seat,
    SeatChoice,
    Shortcut,
    Turn,
    Values,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.content.terms import MECATOL, Strategy
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.pieces import Lasting
from rulesets.ti3.rules import planets
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.state import Ti3


def annex(game: Ti3, seat: Seat, planet: str) -> Flow:
    game.announce(f"{who(seat)} annexes {strong(planet)}.")
    return planets.take(game, planet, seat)


def diplomacy_actions(game: Ti3, seat: Seat) -> list[Action]:
    def peace(values: Values) -> None:
        other = read.seat(values, "player")
        game.lasting += [
            Lasting(source=Strategy.DIPLOMACY.value, span=Span.ROUND, trait=Trait.PEACE, seat=one, subject=str(two))
            for one, two in ((seat, other), (other, seat))
        ]
        game.announce(
            f"This round, {who(seat)} and {who(other)} may not activate systems that hold each other's units."
        )

    def barred(planet: str) -> str:
        if game.worlds[planet].owner is not None:
            return f"{planet} is not neutral."
        if planet == MECATOL and game.options.spare_mecatol:
            return f"At this table {MECATOL} cannot be annexed."
        if not planets.borders(game, seat, planet):
            return f"{planet} is not next to a system where you hold a planet."
        return ""

    def take(values: Values) -> Flow:
        return annex(game, seat, read.choice(values, "planet"))

    where = Choice("planet", "Planet", [planets.planet_option(game, name, barred(name)) for name in game.worlds])
    rivals = SeatChoice("player", "Opponent", [seat_option(game, other) for other in game.others(seat)], word="with")
    actions = []
    if game.options.annexing and where.offered():
        actions.append(Action("annex", "Annex a neutral planet", [where], do=take))
    actions.append(Action("peace", "Impose a peace", [rivals], do=peace, weight=0.3))
    return actions


class Diplomacy(Turn[Ti3], tag="ti3.diplomacy"):
    def run(self, game: Ti3) -> Flow:
        return WAIT if game.others(self.seat) else None

    def title(self, game: Ti3) -> str:
        return "annex a planet or impose a peace" if game.options.annexing else "impose a peace"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        return one_press(diplomacy_actions(game, seat))

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        text = "Name an opponent: this round neither of you may activate a system that holds the other's units."
        if game.options.annexing:
            text = f"Annex a neutral planet next to a system where you hold one, or impose a peace. {text}"
        default = Move(action="peace", values={"player": str(game.left_of(seat))})
        return Ask(text, diplomacy_actions(game, seat), default)
