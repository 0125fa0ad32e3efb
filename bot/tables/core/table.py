"""One game with the people at it, as last committed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.store.rows import GameRow, Status
from bot.tables.core.deadlines import Timing
from bot.tables.core.pauses import why_paused
from rulesets.kernel import Options, Pack, Refusal, Ruleset, Seat, who
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.match import Match


@dataclass(frozen=True, kw_only=True)
class Table(GameRow):
    """Never changed in place: a move is made on a copy, so anyone may read this without a lock."""

    rules: Ruleset[Any]
    content: Pack
    started: Match[Any] | None = None
    stored: str = field(default="", compare=False, repr=False)
    """The state's JSON as of the last commit."""
    last_closing: int | None = field(default=None, compare=False)
    """No question has closed since this move. It is not stored, so it is unknown until the game next moves."""

    def but(self, **changes: Any) -> "Table":
        """As `dataclasses.replace`, which is slow for so many fields."""
        changed = object.__new__(Table)
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def match(self) -> Match[Any]:
        return self.require_started()

    @property
    def settings(self) -> Options:
        return load_whole(self.rules.options, self.options)

    @property
    def timing(self) -> Timing:
        return Timing(self.pace, self.move_seconds)

    @property
    def stage(self) -> str:
        return stage_named(self.round, self.phase)

    def due(self, prompt: int) -> float | None:
        running = self.deadlines if self.status is Status.RUNNING else ()
        return next((deadline.due for deadline in running if deadline.prompt == prompt), None)

    def era(self, seat: Seat) -> int:
        """How often a seat has seen the game go back, by an undo or a rewind."""
        return self.started.game.eras.get(seat, 0) if self.started else 0

    def bank_left(self, seat: Seat) -> float:
        return max(0.0, self.bank_seconds - self.players[seat].bank_used)

    def awaited_since(self, seat: Seat) -> float | None:
        return dict(zip(self.waiting, self.waiting_since, strict=False)).get(seat)

    def sides(self) -> Mapping[str, Sequence[Seat]]:
        """By name, in a game that is played in teams."""
        roles = self.rules.lobby_roles
        if roles is None or roles.sides is None:
            return {}
        return roles.sides(self.match.game.lobby_roles or [""] * len(self.players))

    def unheld(self) -> list[Seat]:
        """The seats that are still in the game, and that neither a person nor the computer answers for."""
        held = {*self.match.game.conceded, *self.automated(), *self.playing()}
        return [seat for seat in self.match.game.seats if seat not in held]

    def require_gm(self, user_id: int) -> None:
        if user_id not in self.gms:
            instead = "" if self.gms else " It has none, so its players vote instead: see /desk."
            raise Refusal(f"Only this game's GM can do that.{instead}")

    def playing(self) -> list[Seat]:
        """The seats that a person is expected to answer for."""
        game = self.match.game
        absent = {*game.conceded, *game.caretaken}
        return [seat for seat in game.seats if seat not in absent and self.players[seat].person]

    def present(self) -> list[Seat]:
        """Those of them that have not been given up."""
        return [seat for seat in self.playing() if not self.players[seat].vacant]

    def automated(self) -> set[Seat]:
        """The seats that the computer answers for."""
        return {*self.match.game.caretaken, *(seat for seat, player in enumerate(self.players) if player.computer)}

    def require_seats(self, user_id: int) -> list[Seat]:
        if seats := self.seats_of(user_id):
            return seats
        raise Refusal("You are not playing in this game. You can watch it with /board and /log.")

    def require_seat(self, user_id: int, seat: Seat) -> None:
        if seat not in self.require_seats(user_id):
            raise Refusal(f"That is {who(seat)}'s move, not yours.")

    def require_started(self) -> Match[Any]:
        if self.started is None:
            raise Refusal("This game has not started." if self.status is Status.LOBBY else "That lobby was closed.")
        return self.started

    def require_unfinished(self) -> None:
        if self.status is Status.FINISHED:
            raise Refusal("This game is over.")

    def require_running(self) -> None:
        self.require_unfinished()
        if self.status is Status.PAUSED:
            raise Refusal(why_paused(self))


def stage_named(round: int, phase: str) -> str:
    return f"round {round}, {phase}" if round else phase
