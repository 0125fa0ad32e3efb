"""Turns that a player may pass, on the spot or ahead of time."""

from collections.abc import Sequence
from typing import ClassVar

from rulesets.fourd.state import FourD
from rulesets.kernel import WAIT, Action, Ask, Move, Question, Seat, Shortcut, Turn, Values, who

PASSES = {
    "deal": "Offer no deal",
    "edict": "Propose no edict and declare no war",
    "invasion": "Invade nobody",
    "tie": "Settle a tied bid by lot",
    "offers": "Decline every offer",
    "wars": "Join no war",
    "help": "Help in no invasion",
}
_PASS = Move(action="pass")


class OptionalTurn(Turn[FourD]):
    chance: ClassVar[str]
    """What is given up by passing."""

    def coming(self, game: FourD, seat: Seat) -> Question[FourD] | None:
        return self if seat == self.seat and self.run(game) is WAIT else None

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        """Nothing that a player holds is secret, so the post can offer all that the panel does."""
        return [Shortcut("Pass", _PASS), *self.shortcuts(game, self.seat)]

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.chance

    def or_pass(self, game: FourD, text: str, actions: Sequence[Action], orders: Sequence[str] = ()) -> Ask:
        def let_pass(_: Values) -> None:
            game.announce(f"{who(self.seat)} passes: no {self.chance}.")

        return Ask(text, [*actions, Action("pass", "Pass", do=let_pass, aliases=("none",))], _PASS, orders=orders)
