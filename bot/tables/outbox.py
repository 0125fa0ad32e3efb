"""Delivering letters: in order within a lane, and at least once."""

import asyncio
import hashlib
import logging
from collections import Counter
from dataclasses import replace

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.rows import Anchor, OutboxRow, Status
from bot.tables.alarms import HELD_UP, Alarms, Courier
from bot.tables.edit import Edit
from bot.tables.letters import LETTERS, GmNotice, Refresh, Request, Whisper, channel_lane, lane_of
from bot.tables.table import Table
from bot.tables.tables import Tables
from rulesets.kernel import Seat, who

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 10, 30, 60, 300)
_FAILURES_BEFORE_ALARM = 4
_HELD_SECONDS = 10
"""discord.py waits out a 429 or a silent socket without a word, so a letter that takes this long counts as held."""
_HEAD_START = 3
_DISK_RETRY_SECONDS = 10


class Unreachable(Exception):
    """The channel or person cannot be written to until someone changes that. The message says what."""


class Gone(Unreachable):
    """The channel has been deleted."""


class Rejected(Exception):
    """This one letter will never be accepted, though the next may be."""


class Outbox:
    """A lane has a task only while it has letters."""

    def __init__(self, tables: Tables, courier: Courier, alarms: Alarms) -> None:
        self._tables, self._courier, self._alarms = tables, courier, alarms
        self._running: dict[str, asyncio.Task[None]] = {}
        self._fresh: set[str] = set()
        self._failures: Counter[str] = Counter()
        self._first_tried: dict[str, float] = {}
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        for lane in await self._tables.read.lanes():
            self._wake(lane)

    async def stop(self) -> None:
        self._tables.on_commit.remove(self._notice)
        for task in self._running.values():
            task.cancel()
        await self.idle()

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    def stalled(self, table: Table) -> bool:
        """Whether the table's channel has a message that will not go through."""
        return channel_lane(table) in self._failures or self._held_for(channel_lane(table)) > 0

    def _held_for(self, lane: str) -> float:
        now = self._tables.now()
        seconds = now - self._first_tried.get(lane, now)
        return seconds if seconds > _HELD_SECONDS else 0

    def _notice(self, edit: Edit) -> None:
        for letter in edit.letters:
            self._wake(lane_of(edit.table, letter))

    def _wake(self, lane: str) -> None:
        self._fresh.add(lane)
        if lane not in self._running:
            self._running[lane] = task = asyncio.create_task(self._drain(lane))
            task.add_done_callback(lambda _: self._ended(lane, task))

    def _ended(self, lane: str, task: asyncio.Task[None]) -> None:
        del self._running[lane]
        if lane in self._fresh and not task.cancelled() and self._notice in self._tables.on_commit:
            self._wake(lane)

    async def _drain(self, lane: str) -> None:
        # The player who moved is waiting for a reply, which takes a few turns of the loop to reach its socket.
        for _ in range(_HEAD_START):
            await asyncio.sleep(0)
        while True:
            self._fresh.discard(lane)
            self._first_tried.setdefault(lane, self._tables.now())
            row = None
            try:
                row = await self._tables.read.next_letter(lane)
                going = row is not None and await self._deliver(row)
                if row and going and (seconds := self._held_for(lane)):
                    await self._make_up_time(row, lane, seconds)
                del self._failures[lane], self._first_tried[lane]
                if not going:
                    return
            except Exception:
                delay = _RETRY_SECONDS[min(self._failures[lane], len(_RETRY_SECONDS) - 1)]
                log.warning("Delivery to %s failed; trying again in %s s", lane, delay, exc_info=True)
                self._failures[lane] += 1
                if row and self._failures[lane] == _FAILURES_BEFORE_ALARM:
                    self._alarms.sound(row.game, HELD_UP)
                await asyncio.sleep(delay)

    async def _make_up_time(self, row: OutboxRow, lane: str, seconds: float) -> None:
        # Making up time writes a refresh, so one that held nothing else up must not earn another.
        if isinstance(LETTERS.validate_json(row.letter), Refresh) and not await self._tables.read.next_letter(lane):
            return
        if lane == channel_lane(await self._tables.outline(row.game)):
            async with self._tables.edit(row.game) as edit:
                edit.make_up(seconds)

    async def _deliver(self, row: OutboxRow) -> bool:
        """Return whether the lane can go on."""
        letter = LETTERS.validate_json(row.letter)
        table = await (self._tables.outline if isinstance(letter, GmNotice) else self._tables.get)(row.game)
        nonce = hashlib.sha256(f"{row.at}:{row.id}".encode()).hexdigest()[:20]
        anchor = None
        try:
            anchor = await self._courier.deliver(table, letter, nonce)
        except Unreachable as trouble:
            if isinstance(letter, Whisper | Request):
                await self._note_closed_dms(table, letter.seat)
            elif isinstance(trouble, Gone):
                await self._close(table)
            elif isinstance(letter, GmNotice):
                log.warning("The GM of game %s cannot be sent a notice: %s", table.id, trouble)
            else:
                await self._halt(table, str(trouble))
                return False
        except Rejected as trouble:
            log.warning("A message for game %s was rejected: %s", table.id, trouble)
            if not isinstance(letter, GmNotice):
                async with self._tables.edit(table.id) as edit:
                    edit.letters.append(GmNotice(text=f"One of my messages was not posted: {trouble} It is in /log."))
        await self._sign_for(row, anchor)
        return True

    async def _sign_for(self, row: OutboxRow, anchor: Anchor | None) -> None:
        """Wait out a full disk here. Going round again would repeat the message once Discord forgot its nonce."""
        while True:
            try:
                await self._tables.write(Batch().receipt(row.id, row.game, anchor))
                return
            except Exception as error:
                if not is_disk_fault(error):
                    raise
                log.warning("A delivery for game %s cannot be saved; trying again soon: %s", row.game, error)
                await asyncio.sleep(_DISK_RETRY_SECONDS)

    async def _note_closed_dms(self, table: Table, seat: Seat) -> None:
        async with self._tables.edit(table.id) as edit:
            players = list(edit.table.players)
            if not players[seat].dms_closed and edit.table.status is not Status.FINISHED:
                players[seat] = replace(players[seat], dms_closed=True)
                edit.change(players=tuple(players))
                edit.match.game.announce(f"I cannot DM {who(seat)}. Press Your move to open your private view instead.")

    async def _halt(self, table: Table, trouble: str) -> None:
        """Nobody can see the game, so its clocks must not run. Its letters wait for the next one."""
        log.warning("The posts of game %s are held: %s", table.id, trouble)
        async with self._tables.edit(table.id) as edit:
            if edit.table.status is Status.RUNNING:
                edit.pause()
                text = f"{trouble} I paused the game. Mend that, then use /gm resume there."
                edit.letters.append(GmNotice(text=text))
            elif edit.table.status is Status.LOBBY:
                edit.letters.append(GmNotice(text=f"{trouble} Mend that, then use /game status there for the lobby."))
            elif edit.table.status is Status.FINISHED:
                edit.letters.append(GmNotice(text=f"{trouble} The game is over, and /log there has its last results."))

    async def _close(self, table: Table) -> None:
        log.warning("The channel of game %s has been deleted", table.id)
        async with self._tables.edit(table.id) as edit:
            if edit.table.status is not Status.FINISHED:
                edit.end()
                edit.letters.append(GmNotice(text="The game's channel has been deleted, so I ended the game."))
