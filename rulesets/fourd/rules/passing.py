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
_TURNS = [Option(turn, turn, meaning) for turn, meaning in PASSES.items()]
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
    def lasting(values: Values) -> list[str]:
        """With no span given, a turn that is passed every round stays so."""
        if values["span"]:
            return list(values["turns"]) if values["span"] == "always" else []
        orders = game.standing_of(seat)
        return [turn for turn in values["turns"] if turn in orders and orders[turn].last_round is None]

    def store(values: Values) -> None:
        always = lasting(values)
        for turn in PASSES:
            game.set_standing(seat, turn, _order(game, always=turn in always) if turn in values["turns"] else None)

    def summary(values: Values) -> str:
        always = lasting(values)
        by_span = {"This round": [turn for turn in values["turns"] if turn not in always], "Every round": always}
        said = [f"{when} you will pass on: {listed(turns)}" for when, turns in by_span.items() if turns]
        return ". ".join(said) or "You will be asked on every turn"

    spans = [Option("round", "This round"), Option("always", "Every round", aliases=("always",))]
    form = [
        Several("turns", "Pass on", _TURNS, optional=True),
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


def pass_one_more(game: FourD, seat: Seat) -> Action:
    """The typed `no deal`, which leaves the seat's other passes as they are."""

    def store(values: Values) -> None:
        for turn in values["turns"]:
            game.set_standing(seat, turn, game.standing_of(seat).get(turn) or _order(game, always=False))

    return Action(
        "no",
        "Pass a turn ahead",
        [Several("turns", "Pass on", _TURNS)],
        do=store,
        summary=lambda values: f"This round you will pass on: {listed(values['turns'])}",
        unlisted=True,
        standing=True,
    )


def _order(game: FourD, *, always: bool) -> Standing:
    return Standing(move=_PASS, last_round=None if always else max(game.round, 1))
