"""The brisk variant, in which deals, edicts and invasions are each submitted together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from rulesets.fourd.rules.passing import OptionalTurn
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    SEALED,
    WAIT,
    Action,
    AnyStep,
    Ask,
    Command,
    Flow,
    Move,
    Refusal,
    Sealed,
    Seat,
    Shortcut,
    Step,
    Values,
)


class Submitted(Step[FourD], tag="fourd.submitted"):
    """A turn's answer, given before the earlier turns were known. If they have spoiled it, the seat is asked again."""

    turn: AnyStep
    move: Move
    accepted: str
    """The warning that the seat confirmed."""

    @property
    def seat(self) -> Seat:
        assert isinstance(self.turn, OptionalTurn)
        return self.turn.seat

    def run(self, game: FourD) -> Flow:
        assert isinstance(self.turn, OptionalTurn)
        if self.turn.run(game) is not WAIT:
            return None
        try:
            action, values = self.checked(game)
        except Refusal as refusal:
            game.tell((self.turn.seat,), f"What you submitted no longer stands, so you are being asked. {refusal}")
            return self.turn
        return action.do(values) if action.do else None

    def checked(self, game: FourD) -> tuple[Action, Values]:
        assert isinstance(self.turn, OptionalTurn)
        action = self.turn.ask(game, self.turn.seat).action(self.move.action)
        values = action.clean(self.move.values)
        warning = action.warn(values) if action.warn else ""
        if warning and warning != self.accepted:
            raise Refusal(warning)
        return action, values


class AllAtOnce(Sealed[FourD]):
    """One kind of turn, put to everybody in private."""

    warnings: Annotated[dict[Seat, str], SEALED] = {}

    def turn(self, seat: Seat) -> OptionalTurn:
        raise NotImplementedError

    def carry_out(self, game: FourD, submissions: list[Submitted]) -> Flow:
        """They come in turn order."""
        return submissions

    def asked(self, game: FourD) -> Sequence[Seat]:
        return [seat for seat in game.order if self.turn(seat).run(game) is WAIT]

    def topic(self, game: FourD, seat: Seat) -> str:
        return self.turn(seat).chance

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut("Pass", Move(action="pass"))]

    def shortcuts(self, game: FourD, seat: Seat) -> Sequence[Shortcut]:
        return self.turn(seat).shortcuts(game, seat)

    def ask(self, game: FourD, seat: Seat) -> Ask:
        ask = self.turn(seat).ask(game, seat)
        text = f"{ask.text}\nBrisk: everyone chooses now, and the choices are revealed together."
        return replace(ask, text=text, actions=[replace(action, do=None) for action in ask.actions])

    def answer(self, game: FourD, action: Action, command: Command) -> Flow:
        self.warnings[command.seat] = action.warn(command.values) if action.warn else ""
        return super().answer(game, action, command)

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        submissions = [
            Submitted(turn=self.turn(seat), move=move, accepted=self.warnings.get(seat, ""))
            for seat, move in answers.items()
        ]
        return self.carry_out(game, submissions)
