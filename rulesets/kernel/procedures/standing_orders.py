"""Standing orders: private answers given ahead of time, which change no rule."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

from rulesets.kernel.display.markup import Seat, counted
from rulesets.kernel.engine.game import Game, Standing
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Option, Several

CANCEL = "revoke"
_ALL = "all"


class Lasts(Enum):
    """How long an order stands, in the words that its giver is told."""

    ONCE = "once"
    ONCE_THIS_ROUND = "once, this round"
    ROUND = "this round"
    GAME = "until revoked"


def standing_order(
    game: Game[Any], seat: Seat, action: Action, lasts: Lasts, topic: str | Callable[[Values], str] = ""
) -> Action:
    """Make a side action that keeps its own move as the seat's order on a topic, by default the action's key.

    A question with that `topic` is then given the move in `follow`.
    """

    def wording(values: Values) -> str:
        return f"{action.describe(values)} ({lasts.value})"

    def store(values: Values) -> None:
        order = Standing(
            move=Move(action=action.key, values=values),
            last_round=max(game.round, 1) if lasts in (Lasts.ROUND, Lasts.ONCE_THIS_ROUND) else None,
            once=lasts in (Lasts.ONCE, Lasts.ONCE_THIS_ROUND),
            text=wording(values),
        )
        game.set_standing(seat, topic(values) if callable(topic) else topic or action.key, order)

    return replace(action, do=store, summary=wording, standing=True)


def revocation(game: Game[Any], seat: Seat, in_force: Mapping[str, str]) -> Action:
    """`in_force` puts each of the seat's orders into words, by topic."""
    options = [
        Option(topic, f"{number}. {text}", aliases=(str(number), topic))
        for number, (topic, text) in enumerate(in_force.items(), 1)
    ]

    def chosen(values: Values) -> list[str]:
        topics = read.several(values, "orders")
        return list(in_force) if _ALL in topics else topics

    def revoke(values: Values) -> None:
        for topic in chosen(values):
            game.set_standing(seat, topic, None)
            game.note_choice(seat, topic)

    return Action(
        CANCEL,
        "Revoke an order",
        [Several("orders", "Orders to revoke", [*options, Option(_ALL, "All")])],
        do=revoke,
        summary=lambda values: f"Revoked {counted(len(chosen(values)), 'standing order')}",
        example="revoke 1",
        standing=True,
    )
