"""Delivering messages: in order within a lane, and at least once."""

import asyncio
import hashlib
import logging
from collections import Counter
from dataclasses import replace

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.rows import Anchor, OutboxRow, Status
from bot.tables.core.messages import MESSAGES, GmNotice, Refresh, SecretPrompt, Whisper, channel_lane, lane_of
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.runtime.gm_alerts import HELD_UP, Delivery, GmAlerts
from rulesets.kernel import Seat, who

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 10, 30, 60, 300)
_FAILURES_BEFORE_ALERT = 4
_HELD_SECONDS = 10
"""discord.py waits out a 429 or a silent socket without a word, so a message that takes this long counts as held."""
_HEAD_START = 3
_DISK_RETRY_SECONDS = 10


class Unreachable(Exception):
    """The channel or person cannot be written to until someone changes that. The error's text says what."""


class Gone(Unreachable):
    """The channel has been deleted."""


class Rejected(Exception):
    """This one message will never be accepted, though the next may be."""


class Outbox:
    """A lane has a task only while it has messages."""

    def __init__(self, tables: Repository, delivery: Delivery, alerts: GmAlerts) -> None:
        self._tables = tables
        self._delivery = delivery
        self._alerts = alerts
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

    def _notice(self, transaction: Transaction) -> None:
        for message in transaction.messages:
            self._wake(lane_of(transaction.table, message))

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
                row = await self._tables.read.next_message(lane)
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
                if row and self._failures[lane] == _FAILURES_BEFORE_ALERT:
                    self._alerts.send(row.game, HELD_UP)
                await asyncio.sleep(delay)

    async def _make_up_time(self, row: OutboxRow, lane: str, seconds: float) -> None:
        # Making up time writes a refresh, so one that held nothing else up must not earn another.
        if isinstance(MESSAGES.validate_json(row.body), Refresh) and not await self._tables.read.next_message(lane):
            return
        if lane == channel_lane(await self._tables.outline(row.game)):
            async with self._tables.transaction(row.game) as transaction:
                transaction.make_up(seconds)

    async def _deliver(self, row: OutboxRow) -> bool:
        """Return whether the lane can go on."""
        message = MESSAGES.validate_json(row.body)
        if isinstance(message, GmNotice):
            table = await self._tables.outline(row.game)
        else:
            table = await self._tables.get(row.game)
        nonce = hashlib.sha256(f"{row.at}:{row.id}".encode()).hexdigest()[:20]
        anchor = None
        try:
            anchor = await self._delivery.deliver(table, message, nonce)
        except Unreachable as trouble:
            if isinstance(message, Whisper | SecretPrompt):
                await self._note_closed_dms(table, message.seat)
            elif isinstance(trouble, Gone):
                await self._close(table)
            elif isinstance(message, GmNotice):
                log.warning("The GM of game %s cannot be sent a notice: %s", table.id, trouble)
            else:
                await self._halt(table, str(trouble))
                return False
        except Rejected as trouble:
            log.warning("A message for game %s was rejected: %s", table.id, trouble)
            if not isinstance(message, GmNotice):
                async with self._tables.transaction(table.id) as transaction:
                    transaction.messages.append(
                        GmNotice(text=f"One of my messages was not posted: {trouble} It is in /log.")
                    )
        await self._mark_delivered(row, anchor)
        return True

    async def _mark_delivered(self, row: OutboxRow, anchor: Anchor | None) -> None:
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
        async with self._tables.transaction(table.id) as transaction:
            players = list(transaction.table.players)
            if not players[seat].dms_closed and transaction.table.status is not Status.FINISHED:
                players[seat] = replace(players[seat], dms_closed=True)
                transaction.change(players=tuple(players))
                transaction.match.game.announce(
                    f"I cannot DM {who(seat)}. Press Your move to open your private view instead."
                )

    async def _halt(self, table: Table, trouble: str) -> None:
        """Nobody can see the game, so its clocks must not run. Its messages wait for the next one."""
        log.warning("The posts of game %s are held: %s", table.id, trouble)
        async with self._tables.transaction(table.id) as transaction:
            if transaction.table.status is Status.RUNNING:
                transaction.pause()
                text = f"{trouble} I paused the game. Mend that, then use /gm resume there."
                transaction.messages.append(GmNotice(text=text))
            elif transaction.table.status is Status.LOBBY:
                transaction.messages.append(
                    GmNotice(text=f"{trouble} Mend that, then use /game status there for the lobby.")
                )
            elif transaction.table.status is Status.FINISHED:
                transaction.messages.append(
                    GmNotice(text=f"{trouble} The game is over, and /log there has its last results.")
                )

    async def _close(self, table: Table) -> None:
        log.warning("The channel of game %s has been deleted", table.id)
        async with self._tables.transaction(table.id) as transaction:
            if transaction.table.status is not Status.FINISHED:
                transaction.end()
                transaction.messages.append(GmNotice(text="The game's channel has been deleted, so I ended the game."))
