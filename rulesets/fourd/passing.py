"""Turns that a player may pass, on the spot or ahead of time."""

from collections.abc import Sequence
from typing import ClassVar

from rulesets.fourd.state import FourD
from rulesets.kernel import Action, Ask, Move, Option, Seat, Several, Standing, Turn, Values, listed, who

_PASS = Move(action="pass")
_TURNS = ("deal", "edict", "invasion")


class OptionalTurn(Turn[FourD]):
    chance: ClassVar[str]
    """What is given up by passing."""

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.chance

    def or_pass(self, game: FourD, text: str, actions: Sequence[Action]) -> Ask:
        def let_pass(_: Values) -> None:
            game.announce(f"{who(self.seat)} passes: no {self.chance}.")

        return Ask(text, [*actions, Action("pass", "Pass", do=let_pass, aliases=("none",))], _PASS)


def passed_ahead(game: FourD, seat: Seat) -> list[str]:
    return [turn for turn in _TURNS if turn in game.standing_of(seat)]


def pass_ahead(game: FourD, seat: Seat) -> Action:
    def store(values: Values) -> None:
        standing = Standing(move=_PASS, last_round=max(game.round, 1))
        for turn in _TURNS:
            game.set_standing(seat, turn, standing if turn in values["turns"] else None)

    def summary(values: Values) -> str:
        if not values["turns"]:
            return "You will be asked on every turn"
        return f"This round you will pass on: {listed(values['turns'])}"

    form = [Several("turns", "Pass this round on", [Option(turn, turn) for turn in _TURNS], optional=True)]
    prefill = {"turns": passed_ahead(game, seat)}
    return Action("ahead", "Pass ahead", form, do=store, summary=summary, prefill=prefill, example="ahead deal, edict")
