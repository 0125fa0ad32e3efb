"""Whether typed text was meant for the game as it now stands.

Only the typist's own view of the past is consulted, so being asked to confirm tells them nothing about anyone else.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.store.batch import KEPT_SNAPSHOTS
from bot.store.reader import Reader
from bot.store.rows import LogRow
from bot.tables.core.log import read_journal
from bot.tables.core.table import Table
from rulesets.kernel import Command, Refusal, Seat
from rulesets.kernel.engine.journal import ASIDE, GM_DEED, Origin
from rulesets.kernel.engine.runner import vet
from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.match import Match

TYPING_SECONDS = 10
"""How long before it was sent someone may have begun to type an order."""
_SNOWFLAKE_TICK = 0.001
_OVERTAKEN = "You have made another move since you sent that."

Readings = Callable[[Match[Any]], Awaitable[list[Command]]]
"""Every way to read the text in some state of the game."""


@dataclass(frozen=True)
class Sent:
    """When some text was sent."""

    at: float
    moves: Mapping[int, int] = field(default_factory=dict)
    """By game, the last move that the sender can have seen, where that is known."""
    message_id: int = 0
    just_now: bool = False


class Doubtful(Refusal):
    """The text may have been meant for something else, so it must be confirmed. `readings` are what it would do."""

    def __init__(self, reason: str, readings: Sequence[Command]) -> None:
        super().__init__(reason)
        self.readings = readings


@dataclass(frozen=True)
class Intent:
    read: Reader
    table: Table
    seats: Sequence[Seat]
    sent: Sent
    readings: Readings

    async def require_plain(self) -> None:
        """Raise `Doubtful` if the text could do what its sender did not mean."""
        seen, overtaken = await self._last_seen()
        closing = self.table.moves if self.table.last_closing is None else self.table.last_closing
        is_current = seen == self.table.moves
        if is_current and not await self._came_while_typing(closing):
            return
        begun = await self._last_before_typing(seen)
        if is_current and begun >= closing:
            return
        now = await self.readings(self.table.match)
        if overtaken:
            raise Doubtful(_OVERTAKEN, now)
        if not now:
            return
        if seen < self.table.moves and not await self._were_open(now, await self._after(seen)):
            raise Doubtful("The game has moved on since you sent that.", now)
        if title := await self._closed_question(await self._after(begun), now):
            raise Doubtful(f"The time to {title} had just ended, and you may have meant it for that.", now)

    async def require_no_later_move(self) -> None:
        """For an undo, which would take back that move instead."""
        if (await self._last_seen())[1]:
            raise Doubtful(_OVERTAKEN, [])

    async def fits_closed_question(self) -> bool:
        """Whether the text may have been meant for this game, though nothing is open in it."""
        begun = await self._last_before_typing((await self._last_seen())[0])
        return begun < self.table.moves and bool(await self._closed_question(await self._after(begun), []))

    async def _last_seen(self) -> tuple[int, bool]:
        """The last move before the text was sent, and whether its sender has made one since."""
        move, overtaken = self.table.moves, False
        if self.sent.just_now:
            return move, overtaken
        known = self.sent.moves.get(self.table.id, move)
        while (row := await self._recent(move)) and (move > known or row.at > self.sent.at + _SNOWFLAKE_TICK):
            if Origin.PERSON in self._answered_by(row) and not self._is_earlier_message(row):
                overtaken = True
            move -= 1
        return move, overtaken

    async def _came_while_typing(self, move: int) -> bool:
        row = await self._recent(move)
        return row is not None and row.at > self.sent.at - TYPING_SECONDS

    async def _last_before_typing(self, move: int) -> int:
        """A move of the sender's own brings them up to date, since its reply shows what is open."""
        while (row := await self._recent(move)) and row.at > self.sent.at - TYPING_SECONDS:
            origins = self._answered_by(row)
            if Origin.PERSON in origins or self._is_own_override(row):
                break
            move -= 1
            if origins & {Origin.TIMEOUT, Origin.GM}:
                break
        return move

    async def _were_open(self, readings: Sequence[Command], then: Match[Any] | None) -> bool:
        if then is None:
            return False
        earlier = await self.readings(then)
        return all(self._was_open(reading, then, earlier) for reading in readings)

    def _was_open(self, reading: Command, then: Match[Any], earlier: Sequence[Command]) -> bool:
        if reading.prompt == ASIDE:
            same_era = then.game.eras.get(reading.seat, 0) == self.table.era(reading.seat)
            return same_era and reading in earlier
        return any(command.prompt == reading.prompt for command in earlier)

    async def _closed_question(self, then: Match[Any] | None, now: Sequence[Command]) -> str:
        """The title of a question that the text would have answered, had it not closed."""
        if then is None:
            return ""
        still_open = {prompt.id for prompt in self.table.match.prompts()}
        closed = {prompt.id: prompt.title for prompt in then.prompts() if prompt.id not in still_open}
        for earlier in await self.readings(then) if closed else ():
            if earlier.prompt in closed and self._is_missed(earlier, then, now):
                return closed[earlier.prompt]
        return ""

    def _is_missed(self, earlier: Command, then: Match[Any], now: Sequence[Command]) -> bool:
        match = self.table.match
        asking = [reading for reading in now if reading.prompt != ASIDE]
        if now and not asking and all(reading.action == earlier.action for reading in now):
            return False
        # A leading "anyway" which the closed question had no use for must be meant for this one.
        if now and earlier.confirmed and not _needed_confirming(earlier, then):
            return False
        if then.awaits(earlier.seat, earlier.prompt):
            # After a rewind, the very same question may be open under a new id.
            wording = then.ask(earlier.seat, earlier.prompt).text
            return not any(match.ask(reading.seat, reading.prompt).text == wording for reading in asking)
        # Someone who has answered is waiting for what comes next, unless this is a change of mind.
        given = then.given(earlier.seat, earlier.prompt)
        if given is None or (given.action, given.values) == (earlier.action, earlier.values):
            return False
        # A word such as "pass" could also have lowered a bid to nothing, but is for what is asked now.
        if asking and earlier.values and not any(earlier.values.values()):
            return False
        return then.kind(earlier.prompt) not in {match.kind(reading.prompt) for reading in asking}

    def _answered_by(self, row: LogRow) -> set[Origin]:
        """How the sender's seats came to answer in a move, if they did."""
        return {played.origin for played in read_journal(row.journal).played if played.seat in self.seats}

    def _is_own_override(self, row: LogRow) -> bool:
        """As in a practice game, where the player is the only GM."""
        only_gm = {*self.table.gms} == {self.table.players[seat].user_id for seat in self.seats}
        return only_gm and any(event.kind == GM_DEED for event in read_journal(row.journal).events)

    def _is_earlier_message(self, row: LogRow) -> bool:
        return bool(row.key and row.key.isdigit() and int(row.key) < self.sent.message_id)

    async def _recent(self, move: int) -> LogRow | None:
        if move <= max(0, self.table.moves - KEPT_SNAPSHOTS):
            return None
        return await self.read.logged_move(self.table.id, move)

    async def _after(self, move: int) -> Match[Any] | None:
        stored = await self.read.snapshot(self.table.id, move)
        return Match.load(self.table.rules, self.table.content, stored) if stored else None


def _needed_confirming(command: Command, match: Match[Any]) -> bool:
    try:
        vet(match.ask(command.seat, command.prompt), command.model_copy(update={"confirmed": False}))
    except Refusal as refusal:
        return isinstance(refusal, Unconfirmed)
    return False
