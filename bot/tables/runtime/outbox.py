"""Delivering messages: in order within a lane, and at least once."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from contextvars import copy_context
from dataclasses import dataclass

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.rows import OutboxRow
from bot.tables.core.messages import MESSAGES, OutboxMessage, Refresh, channel_lane, lane_of
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.runtime import missed_dms
from bot.tables.runtime.courier import HELD_SECONDS, Courier, Held, Receipt
from bot.tables.runtime.gm_alerts import HELD_UP, Delivery, GmAlerts

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 10, 30, 60, 300)
_REFUSED_RETRY_SECONDS = (60, 300, 900, 3600)
"""Discord bans a bot that is refused very often."""
_FAILURES_BEFORE_ALERT = 4
_HEAD_START = 3
_DISK_RETRY_SECONDS = 10
_REFRESHES_AT_ONCE = 16
"""All requests queue for Discord's one limit, so this is the most refreshes that news can find ahead of it."""


@dataclass(frozen=True)
class _Hold:
    guild_id: int
    timer: asyncio.TimerHandle
    refusals: int


class Outbox:
    """A lane has a task only while it has messages that can go."""

    def __init__(self, tables: Repository, delivery: Delivery, alerts: GmAlerts) -> None:
        self._tables = tables
        self._courier = Courier(tables, delivery)
        self._alerts = alerts
        self._context = copy_context()
        self._running: dict[str, asyncio.Task[None]] = {}
        self._fresh: set[str] = set()
        self._failures: Counter[str] = Counter()
        self._first_tried: dict[str, float] = {}
        self._holds: dict[str, _Hold] = {}
        self._refreshing: set[str] = set()
        self._waiting_to_refresh: dict[str, None] = {}
        self._stopped = False
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        for lane in await self._tables.read.lanes():
            self._wake(lane)

    async def stop(self) -> None:
        self._stopped = True
        self._tables.on_commit.remove(self._notice)
        for task in self._running.values():
            task.cancel()
        await self.idle()
        for hold in self._holds.values():
            hold.timer.cancel()

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    def retry_server(self, guild_id: int) -> None:
        """Something has changed there that may let refused posts through."""
        for lane, hold in self._holds.items():
            if hold.guild_id == guild_id:
                self._wake(lane)

    def retry_channel(self, channel_id: int) -> None:
        if channel_lane(channel_id) in self._holds:
            self._wake(channel_lane(channel_id))

    def stalled(self, table: Table) -> bool:
        """Whether the table's channel has a message that will not go through."""
        lane = channel_lane(table.channel_id)
        return lane in self._failures or self._held_for(lane) > 0

    async def untold(self, table: Table, prompts: Collection[int]) -> set[int]:
        """Those of these prompts that await someone who has not yet heard of them."""
        found = set()
        for seat in table.people():
            found |= {missed.prompt.id for missed in await missed_dms.untold(self._tables, table, seat)}
        return found.intersection(prompts)

    def _held_for(self, lane: str) -> float:
        now = self._tables.now()
        seconds = now - self._first_tried.get(lane, now)
        return seconds if seconds > HELD_SECONDS else 0

    def _notice(self, transaction: Transaction) -> None:
        for message in transaction.messages:
            self._wake(lane_of(transaction.table, message))

    def _wake(self, lane: str) -> None:
        self._fresh.add(lane)
        if lane not in self._running and not self._stopped:
            self._running[lane] = task = asyncio.create_task(self._drain(lane))
            task.add_done_callback(lambda _: self._ended(lane, task))

    def _ended(self, lane: str, task: asyncio.Task[None]) -> None:
        del self._running[lane]
        if lane in self._fresh and not task.cancelled():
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
                going = await self._take_turn(lane, row)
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

    async def _take_turn(self, lane: str, row: OutboxRow | None) -> bool:
        """Return whether the lane can go on."""
        refusals = self._lift_hold(lane)
        try:
            if row is None:
                return False
            message = MESSAGES.validate_json(row.body)
            if await self._is_lone_refresh(lane, row, message) and not self._may_refresh(lane):
                return False
            receipt = await self._courier.carry(row, message)
        except Held as held:
            self._hold(lane, held, refusals)
            return False
        finally:
            self._end_refresh(lane)
        await self._mark_delivered(row, receipt)
        for called in receipt.calls:
            self._wake(called)
        # Making up time writes a refresh, so one that held nothing else up must not earn another.
        if (seconds := self._held_for(lane)) and not await self._is_lone_refresh(lane, row, message):
            await self._make_up_time(row, lane, seconds)
        return True

    async def _is_lone_refresh(self, lane: str, row: OutboxRow, message: OutboxMessage) -> bool:
        return isinstance(message, Refresh) and not await self._tables.read.next_message(lane, after=row.id)

    def _may_refresh(self, lane: str) -> bool:
        """A lane that may not is woken when its turn comes, or sooner by news."""
        if len(self._refreshing) < _REFRESHES_AT_ONCE:
            self._refreshing.add(lane)
        if lane not in self._refreshing:
            self._waiting_to_refresh[lane] = None
        return lane in self._refreshing

    def _end_refresh(self, lane: str) -> None:
        self._refreshing.discard(lane)
        while self._waiting_to_refresh and len(self._refreshing) < _REFRESHES_AT_ONCE:
            following = next(iter(self._waiting_to_refresh))
            del self._waiting_to_refresh[following]
            self._refreshing.add(following)
            self._wake(following)

    def _hold(self, lane: str, held: Held, refusals: int) -> None:
        delay: float = _REFUSED_RETRY_SECONDS[min(refusals, len(_REFUSED_RETRY_SECONDS) - 1)]
        if held.until:
            delay = held.until - self._tables.now()
        timer = asyncio.get_running_loop().call_later(delay, self._wake, lane, context=self._context)
        self._holds[lane] = _Hold(held.guild_id, timer, refusals + 1)

    def _lift_hold(self, lane: str) -> int:
        """Return how many times in a row the lane has been refused."""
        hold = self._holds.pop(lane, None)
        if hold is None:
            return 0
        hold.timer.cancel()
        return hold.refusals

    async def _make_up_time(self, row: OutboxRow, lane: str, seconds: float) -> None:
        if lane == channel_lane((await self._tables.outline(row.game)).channel_id):
            async with self._tables.transaction(row.game) as transaction:
                transaction.make_up(seconds)

    async def _mark_delivered(self, row: OutboxRow, receipt: Receipt) -> None:
        """Wait out a full disk here. Going round again would repeat the message once Discord forgot its nonce."""
        while True:
            try:
                batch = Batch().receipt(row.id, row.game, receipt.anchor)
                for lane, call in receipt.calls.items():
                    batch.message(row.game, lane, None, self._tables.now(), call.model_dump_json())
                await self._tables.write(batch)
                return
            except Exception as error:
                if not is_disk_fault(error):
                    raise
                log.warning("A delivery for game %s cannot be saved; trying again soon: %s", row.game, error)
                await asyncio.sleep(_DISK_RETRY_SECONDS)
