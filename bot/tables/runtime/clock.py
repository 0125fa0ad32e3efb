"""Deadlines. One timer is set for the earliest; nothing is polled."""

import asyncio
import logging
import sqlite3
import time
from contextvars import copy_context
from dataclasses import replace
from math import inf

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.rows import Pause, Status
from bot.tables.core import reminders, timekeeping
from bot.tables.core.durations import spelled
from bot.tables.core.messages import GmNotice, Notice, Offer, Refresh, Situation
from bot.tables.core.repository import Repository
from bot.tables.core.transaction import Transaction
from bot.tables.runtime.dm_gaps import DmGaps
from bot.tables.runtime.gm_alerts import A_BUG, CANNOT_SAVE, GmAlerts
from bot.tables.runtime.outages import A_BLIP, DM_SHARD, Outages
from bot.tables.runtime.outbox import Outbox
from rulesets.kernel import Seat, strong, who

log = logging.getLogger(__name__)

_SLACK = 0.01
_RETRY_SECONDS = 300
_WORTH_SHOWING = 0.1
"""A post is edited to show a later deadline only if this share of the time left is new."""


def _drift() -> float:
    """It grows by as long as the machine sleeps, since the monotonic clock stands still then."""
    return time.time() - time.monotonic()


class Clock:
    def __init__(self, tables: Repository, outbox: Outbox, alerts: GmAlerts, dm_gaps: DmGaps) -> None:
        self.outages = Outages(tables.now)
        self._drift = _drift()
        self._mending = asyncio.Lock()
        # The timer belongs to the clock, not to whichever request or event last set it.
        self._context = copy_context()
        self._tables = tables
        self._outbox = outbox
        self._alerts = alerts
        self._dm_gaps = dm_gaps
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._ticks: set[asyncio.Task[None]] = set()
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        """Give back the time since the bot was last known to be up, so an outage defaults nobody."""
        now = self._tables.now()
        downtime = now - (await self._tables.read.alive_at() or now)
        await self._tables.write(Batch().postpone_deadlines(max(0.0, downtime)))
        self._set(await self._tables.read.next_wake())

    async def stop(self) -> None:
        self._tables.on_commit.remove(self._notice)
        await asyncio.gather(*self._ticks, return_exceptions=True)
        if self._timer:
            self._timer.cancel()
        owed = {shard: seconds + self.outages.so_far(shard) for shard, seconds in self._take_owed().items()}
        to_all = min(owed.values())
        try:
            await self._pay({shard: seconds - to_all for shard, seconds in owed.items()})
            # This goes behind the cached tables, so it must be the last write.
            if to_all:
                await self._tables.write(Batch().postpone_deadlines(to_all))
        except sqlite3.Error as error:
            log.warning("Deadlines could not be moved back for the time off Discord: %s", error)

    def cut_off(self, shard: int = DM_SHARD) -> None:
        """Players' answers cannot reach the bot by that shard, so no clock of theirs rings until they can."""
        self.outages.lose(shard)

    def reconnected(self, shard: int = DM_SHARD) -> None:
        """The time for which its games were cut off is added to their deadlines, before any is looked at."""
        self.outages.regain(shard)
        self._set(self._tables.now())

    def _take_owed(self) -> dict[int, float]:
        """By shard, the time lost since this was last called, off Discord or with the machine asleep."""
        drift = _drift()
        slept = drift - self._drift if drift - self._drift > A_BLIP else 0
        self._drift = drift
        return {shard: slept + self.outages.take_owed(shard) for shard in self.outages.shards}

    async def _pay(self, owed: dict[int, float]) -> None:
        for shard, seconds in owed.items():
            for game in await self._due(inf, shard) if seconds else ():
                await self._give_back(game, seconds)

    async def _due(self, by: float, shard: int) -> list[int]:
        return await self._tables.read.games_due(by, shard, len(self.outages.shards))

    async def _give_back(self, game: int, seconds: float) -> None:
        try:
            async with self._tables.transaction(game) as transaction:
                if transaction.table.status is Status.RUNNING:
                    transaction.postpone(seconds)
                    soonest = min((deadline.due for deadline in transaction.table.deadlines), default=inf)
                    if seconds > _WORTH_SHOWING * (soonest - transaction.now):
                        transaction.messages.append(Refresh(situation=Situation.at(transaction.table)))
        except Exception:
            log.exception("Game %s could not be given back the time of an outage", game)

    async def tick(self) -> None:
        """Warn or default every game whose time has come."""
        async with self._mending:
            # A shard that comes back while this pays is left for the tick that its return brings.
            live = [shard for shard in self.outages.shards if not self.outages.holds(shard)]
            await self._pay(self._take_owed())
        live = [shard for shard in live if not self.outages.holds(shard)]
        if not live:
            return
        failed = False
        began = self._tables.now()
        for game in [game for shard in live for game in await self._due(began + _SLACK, shard)]:
            try:
                if await self._dm_gaps.read_first(game):
                    await self._attend(game)
                else:
                    failed = True
            except Exception as error:
                log.exception("Game %s could not be moved on by its clock", game)
                if is_disk_fault(error) or not await self._halt(game):
                    self._alerts.send(game, CANNOT_SAVE if game in self._tables.unsaved else A_BUG)
                    failed = True
        now = self._tables.now()
        held_until = began if len(live) < len(self.outages.shards) else 0
        self._set(await self._tables.read.next_wake(after=now if failed else held_until))
        if failed:
            self._set(now + _RETRY_SECONDS)

    async def _attend(self, game: int) -> None:
        # Deadlines are read again under the lock: a last answer may have just beaten the timer.
        async with self._tables.transaction(game) as transaction:
            if transaction.table.status is not Status.RUNNING:
                return
            now = transaction.now + _SLACK
            deadlines = transaction.table.deadlines
            overdue = [deadline.prompt for deadline in deadlines if deadline.due <= now]
            if overdue and self._outbox.stalled(transaction.table):
                transaction.make_up()
                return
            if overdue and (untold := await self._outbox.untold(transaction.table, overdue)):
                transaction.make_up(prompts=untold)
                return
            overdue = _draw_on_banks(transaction, overdue)
            silent = {seat for prompt in transaction.match.prompts() if prompt.id in overdue for seat in prompt.waiting}
            if silent and _deserted(transaction, silent):
                return
            woken = {deadline.prompt for deadline in deadlines if deadline.wake <= now < deadline.due}
            for prompt in woken:
                transaction.match.admit_standing(prompt)
            transaction.match.expire(overdue)
            _remind(transaction, woken, now)

    async def _halt(self, game: int) -> bool:
        try:
            async with self._tables.outline_transaction(game) as transaction:
                transaction.pause(Pause.ERROR)
                text = "I hit an error at a deadline and paused the game. The host's log has the details."
                transaction.post(text, ping_gm=True)
                transaction.messages.append(GmNotice(text=text, or_post=False))
        except Exception:
            log.exception("Game %s could not be paused either", game)
            return False
        return True

    def _notice(self, transaction: Transaction) -> None:
        if transaction.table.status is Status.RUNNING:
            self._set(min((deadline.wake for deadline in transaction.table.deadlines), default=None))

    def _set(self, wake: float | None) -> None:
        if wake is None or (self._timer and self._set_for <= wake):
            return
        if self._timer:
            self._timer.cancel()
        self._set_for = wake
        self._timer = asyncio.get_running_loop().call_later(
            max(0.0, wake - self._tables.now()), self._ring, context=self._context
        )

    def _ring(self) -> None:
        self._timer = None
        task = asyncio.create_task(self.tick())
        self._ticks.add(task)
        task.add_done_callback(self._ticks.discard)


def _draw_on_banks(transaction: Transaction, overdue: list[int]) -> list[int]:
    """Return the prompts that no time bank holds open."""
    before = transaction.table
    if not (overdue and before.bank_seconds):
        return overdue
    transaction.table = timekeeping.with_loans(before, overdue)
    lent = [deadline for deadline in transaction.table.deadlines if deadline not in before.deadlines]
    already = {seat for deadline in before.deadlines for seat in deadline.borrowers}
    for seat in sorted({seat for deadline in lent for seat in deadline.borrowers} - already):
        transaction.match.game.announce(f"{who(seat)} is into their time bank of {spelled(before.bank_left(seat))}.")
    if lent:
        transaction.messages.append(Refresh(situation=Situation.at(transaction.table)))
    return [prompt for prompt in overdue if prompt not in {deadline.prompt for deadline in lent}]


def _remind(transaction: Transaction, woken: set[int], now: float) -> None:
    waiting = {prompt.id: prompt.waiting for prompt in transaction.match.prompts()}
    late: list[Seat] = []
    deadlines = []
    for deadline in transaction.table.deadlines:
        if deadline.prompt in woken:
            ready = reminders.to_remind(transaction.table, deadline, now)
            late += [seat for seat in ready if seat in waiting.get(deadline.prompt, ())]
            deadline = replace(deadline, warn_at=None, reminded=(*deadline.reminded, *ready))
        deadlines.append(deadline)
    transaction.change(deadlines=tuple(deadlines))
    if late:
        banked = any(map(transaction.table.bank_left, late))
        then = "Then your time bank runs down." if banked else "Silence gets the default answer."
        transaction.match.game.announce(f"Time is nearly up. {then}")
        transaction.ping += late


def _deserted(transaction: Transaction, silent: set[Seat]) -> bool:
    """Count a missed deadline. If everyone has gone, pause instead of playing the game out by defaults."""
    transaction.change(unattended=transaction.table.unattended + 1)
    if reminders.everyone_has_left(transaction.table, silent):
        text = "Nobody has moved for three deadlines, so I paused the game. Any player can continue it with /back."
        transaction.match.game.announce(strong(text))
        transaction.messages.append(GmNotice(text=text, or_post=False))
        transaction.ping += transaction.table.playing()
        transaction.drop_deadlines([deadline.prompt for deadline in transaction.table.deadlines])
        transaction.pause(Pause.DESERTED)
        return True
    for seat in silent:
        transaction.change_player(seat, missed=transaction.table.players[seat].missed + 1)
        if transaction.table.players[seat].missed == reminders.MOST_MISSED:
            text = f"{who(seat)} has missed {reminders.MOST_MISSED} deadlines in a row, and gets no more reminders."
            if transaction.table.gms:
                advice = "/gm substitute seats someone else, or a caretaker."
                transaction.messages.append(GmNotice(text=f"{text} {advice}", offer=Offer.DESK))
            else:
                advice = "The others can vote to replace them."
                transaction.messages.append(Notice(text=f"{text} {advice}", offer=Offer.DESK))
    return False
