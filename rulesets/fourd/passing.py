"""Turns that a player may pass, on the spot or ahead of time, and the topics of the other standing orders."""

import re
from collections.abc import Sequence
from typing import ClassVar

from rulesets.fourd.state import FourD
from rulesets.kernel import Action, Ask, Choice, Move, Option, Seat, Several, Standing, Turn, Values, listed, who

RANK, SHOP, BALLOT, STORM, DEFEND = "rank", "shop", "ballot", "storm", "defend"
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

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.chance

    def or_pass(self, game: FourD, text: str, actions: Sequence[Action], orders: Sequence[str] = ()) -> Ask:
        def let_pass(_: Values) -> None:
            game.announce(f"{who(self.seat)} passes: no {self.chance}.")

        return Ask(text, [*actions, Action("pass", "Pass", do=let_pass, aliases=("none",))], _PASS, orders=orders)


def passed_ahead(game: FourD, seat: Seat) -> list[str]:
    return [turn for turn in PASSES if turn in game.standing_of(seat)]


def pass_ahead(game: FourD, seat: Seat) -> Action:
    def store(values: Values) -> None:
        standing = Standing(move=_PASS, last_round=None if values["span"] == "always" else max(game.round, 1))
        for turn in PASSES:
            game.set_standing(seat, turn, standing if turn in values["turns"] else None)

    def summary(values: Values) -> str:
        if not values["turns"]:
            return "You will be asked on every turn"
        when = "Every round" if values["span"] == "always" else "This round"
        return f"{when} you will pass on: {listed(values['turns'])}"

    spans = [Option("round", "This round"), Option("always", "Every round", aliases=("always",))]
    form = [
        Several("turns", "Pass on", [Option(turn, turn, meaning) for turn, meaning in PASSES.items()], optional=True),
        Choice("span", "For how long", spans, word="for", optional=True),
    ]
    return Action(
        "ahead",
        "Pass ahead",
        form,
        do=store,
        summary=summary,
        prefill={"turns": passed_ahead(game, seat)},
        example="ahead deal, edict",
        rephrase=lambda text: re.sub(r"(?i)(?:\bfor\s+)?\balways\s*$", "for always", text),
        standing=True,
    )
