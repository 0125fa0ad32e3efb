"""Reaction windows: a pause in which any of several seats may interrupt what is about to happen.

Nothing about a window depends on a hand. Who is asked follows from public facts, all get the same time, nobody
learns who has answered, and passing ahead is a choice that is open whatever one holds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from rulesets.kernel.display.markup import Seat, listed
from rulesets.kernel.engine.game import Game, Standing
from rulesets.kernel.engine.journal import Command, Move, Values
from rulesets.kernel.engine.steps import WAIT, AnyStep, Flow, G, Step
from rulesets.kernel.errors import Refusal
from rulesets.kernel.procedures.simultaneous import Simultaneous
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Option, Several
from rulesets.kernel.prompts.guides import Shortcut

_PASS = Move(action="pass")
_REST = "rest"
_THIS_ROUND = "window"


class Window(Simultaneous[G]):
    """Push it on top of the step that may be altered or cancelled.

    Reactions are revealed together and run in the order of `asked`. If there was one, the window opens again.
    """

    secret: ClassVar[bool] = True
    anonymous: ClassVar[bool] = True

    timed_out: bool = False

    def kind(self, game: G) -> str:
        """The name under which a seat passes such windows ahead of time."""
        raise NotImplementedError

    def moment(self, game: G, seat: Seat) -> str:
        """What is about to happen."""
        raise NotImplementedError

    def reactions(self, game: G, seat: Seat) -> Sequence[Action]:
        """What this seat could do. These may depend on its hand, but `asked` must not."""
        raise NotImplementedError

    def fixed(self, game: G) -> bool:
        """Whether it stays open for its whole time, which gives nothing away at all."""
        return False

    def blurred(self, game: G) -> bool:
        """Whether passes given ahead arrive after a random delay, as a person's might."""
        return True

    def delays(self, game: G) -> bool:
        return game.timed and self.blurred(game)

    def run(self, game: G) -> Flow:
        if not self.asked(game):
            return None
        return WAIT if game.timed and self.fixed(game) and not self.timed_out else super().run(game)

    def time_up(self) -> None:
        self.timed_out = True

    def topic(self, game: G, seat: Seat) -> str:
        return _THIS_ROUND if self.rests(game, seat) else _topic(self.kind(game))

    def rests(self, game: G, seat: Seat) -> bool:
        """Whether the seat has passed on every window of this round."""
        return _THIS_ROUND in game.standing_of(seat)

    def public_shortcuts(self, game: G) -> Sequence[Shortcut]:
        return [Shortcut("Pass", _PASS)]

    def ask(self, game: G, seat: Seat) -> Ask:
        reactions = [replace(action, do=None) for action in self.reactions(game, seat)]
        passes = [
            Action("pass", "Pass", aliases=("no",), weight=2),
            Action(_REST, "Pass for the rest of this round", weight=0.4),
        ]
        note = "" if reactions else "\nYou have nothing to play now. You are asked so that nobody can tell."
        return Ask(self.moment(game, seat) + note, [*reactions, *passes], _PASS)

    def answer(self, game: G, action: Action, command: Command) -> Flow:
        if command.action == _REST:
            _rest(game, command.seat)
        return super().answer(game, action, command)

    def close(self, game: G, answers: dict[Seat, Move]) -> Flow:
        def afresh() -> Window[G]:
            return self.model_copy(update={"answers": {}, "ordered": {}, "absent": [], "timed_out": False})

        reacting = {seat: move for seat, move in answers.items() if move.action not in (_PASS.action, _REST)}
        reactions = [React(window=afresh(), seat=seat, move=move) for seat, move in reacting.items()]
        return [*reactions, afresh()] if reactions else None


class React(Step[Any], tag="kernel.react"):
    """One answer to a window, checked again because an earlier one may have overtaken it."""

    window: AnyStep
    seat: Seat
    move: Move

    def run(self, game: Any) -> Flow:
        assert isinstance(self.window, Window)
        try:
            action = Ask("", self.window.reactions(game, self.seat), None).action(self.move.action)
            values = action.clean(self.move.values)
        except Refusal:
            game.tell((self.seat,), "Your reaction no longer applies, so it was not made and cost you nothing.")
            return None
        return action.do(values) if action.do else None


def _topic(kind: str) -> str:
    return f"window:{kind}"


def _rest(game: Game[Any], seat: Seat) -> None:
    order = Standing(move=_PASS, last_round=game.round, text="Pass in every window (this round)")
    game.set_standing(seat, _THIS_ROUND, order)


def pass_ahead(game: Game[Any], seat: Seat, kinds: Iterable[str], *, passing: bool = True) -> None:
    for kind in kinds:
        order = Standing(move=_PASS, text=f"Pass in {kind} windows (until revoked)")
        game.set_standing(seat, _topic(kind), order if passing else None)


def pass_unless_chosen(game: Game[Any], seat: Seat, kind: str, *, passing: bool) -> bool:
    """Change a kind of window that the player has said nothing about. Return whether it changed."""
    if game.has_chosen(seat, _topic(kind)) or passing == (_topic(kind) in game.standing_of(seat)):
        return False
    pass_ahead(game, seat, [kind], passing=passing)
    return True


def passes_ahead(game: Game[Any], seat: Seat, kind: str) -> bool:
    return bool({_THIS_ROUND, _topic(kind)} & game.standing_of(seat).keys())


def window_settings(game: Game[Any], seat: Seat, kinds: Sequence[Option]) -> list[Action]:
    """The side actions by which a seat says which windows it wants to be asked in."""

    def field(label: str) -> list[Several]:
        return [Several("kinds", label, kinds)]

    def choose(values: Values, *, passing: bool) -> None:
        for kind in read.several(values, "kinds"):
            pass_ahead(game, seat, [kind], passing=passing)
            game.note_choice(seat, _topic(kind))

    def hold(values: Values) -> None:
        if game.standing_of(seat).get(_THIS_ROUND):
            game.set_standing(seat, _THIS_ROUND, None)
        choose(values, passing=False)

    def names(values: Values) -> str:
        return listed(kind.label.lower() for kind in kinds if kind.value in read.several(values, "kinds"))

    return [
        Action(
            "hold",
            "Ask me in windows",
            field("Ask me about"),
            do=hold,
            summary=lambda values: f"You will be asked about {names(values)}",
            example=f"hold {kinds[-1].label.lower()}",
            standing=True,
        ),
        Action(
            "waive",
            "Pass windows ahead",
            field("Always pass on"),
            do=lambda values: choose(values, passing=True),
            summary=lambda values: f"You pass on {names(values)} until you say: hold",
            standing=True,
        ),
        Action(_REST, "Pass all windows this round", do=lambda _: _rest(game, seat), standing=True),
    ]
