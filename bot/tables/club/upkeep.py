"""What no request sets off: nudging idle tables and putting them away, closing votes, and deleting old games."""

import asyncio
import logging
import sqlite3
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import copy_context
from typing import Any

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.rows import Outcome, Status
from bot.tables.club import moderation, votes
from bot.tables.core import idling
from bot.tables.core.durations import DAY, HOUR, spelled
from bot.tables.core.messages import GmNotice, Notice, Offer, Whisper
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.gm import ending
from bot.tables.players import privacy
from rulesets.kernel import Refusal, counted

log = logging.getLogger(__name__)

_SLACK = 0.01
_RETRY_SECONDS = HOUR


class Upkeep:
    """One timer is set for whatever is due first."""

    def __init__(self, tables: Repository, keep_days: int | None) -> None:
        """Finished games are deleted after `keep_days`. With None, nothing is."""
        self._tables = tables
        self._keep_days = keep_days
        self._swept_at: float | None = None
        self._context = copy_context()
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._ticking = asyncio.Lock()
        self._stopped = False
        tables.on_commit.append(self._notice)
        tables.gate.on_gone.append(lambda *who: self._run(moderation.remove_everywhere(tables, *who)))

    async def start(self) -> None:
        self._set(self._tables.now() if self._keep_days else await self._tables.read.club.next_upkeep())

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await self.idle()

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def tick(self) -> None:
        async with self._ticking:
            tables, failed = self._tables, False
            for game in await tables.read.club.games_due_upkeep(tables.now() + _SLACK):
                if self._stopped:
                    return
                failed = not await self._attend_or_put_off(game) or failed
            self._set(tables.now() + _RETRY_SECONDS if failed else await tables.read.club.next_upkeep())
            await self._sweep()

    async def _attend_or_put_off(self, game: int) -> bool:
        """Return False if it is still due."""
        try:
            await _attend(self._tables, game)
            return True
        except Exception as error:
            if isinstance(error, Refusal) or is_disk_fault(error):
                log.warning("Game %s cannot be looked after: %s", game, error)
            else:
                log.exception("Game %s could not be looked after", game)
        with suppress(sqlite3.Error):
            await self._tables.write(Batch().put_off_upkeep(game, self._tables.now() + DAY))
            return True
        return False

    async def _sweep(self) -> None:
        if not self._keep_days:
            return
        now = self._tables.now()
        is_due = self._swept_at is None or now + _SLACK >= self._swept_at + DAY
        if is_due:
            self._swept_at = now
        self._set((self._swept_at or now) + DAY)
        if is_due and (erased := await privacy.erase_finished(self._tables, now - self._keep_days * DAY)).games:
            log.info("Deleted %s that ended over %s days ago", counted(erased.games, "game"), self._keep_days)

    def _notice(self, transaction: Transaction) -> None:
        table, before = transaction.table, transaction.before
        self._set(table.upkeep_at)
        pairs = zip(before.players, table.players, strict=False) if before and before.started else ()
        if late := [now.user_id for then, now in pairs if now.missed > then.missed]:
            self._run(moderation.call_roll(self._tables, table.id, [*late, *table.gms]))

    def _set(self, due: float | None) -> None:
        if due is None or self._stopped or (self._timer and self._set_for <= due):
            return
        if self._timer:
            self._timer.cancel()
        self._set_for = due
        delay = max(0.0, due - self._tables.now())
        self._timer = asyncio.get_running_loop().call_later(delay, self._ring, context=self._context)

    def _ring(self) -> None:
        self._timer = None
        self._run(self.tick())

    def _run(self, work: Coroutine[Any, Any, object]) -> None:
        async def logged() -> None:
            try:
                await work
            except Exception as error:
                if is_disk_fault(error):
                    log.warning("Upkeep cannot be saved: %s", error)
                else:
                    log.exception("Upkeep failed")

        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(logged(), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def keep(tables: Repository, game: int, user_id: int) -> Table:
    """Answer a nudge. Opening a transaction in the user's name is the sign of life."""
    async with tables.transaction(game, by=user_id) as transaction:
        transaction.table.require_unfinished()
        if user_id not in transaction.table.gms:
            transaction.table.require_seats(user_id)
    return transaction.table


async def _attend(tables: Repository, game: int) -> None:
    outline = await tables.outline(game)
    if _is_idle(outline, tables.now()) and not outline.nudged_at:
        with suppress(Unreadable):
            await moderation.call_roll(tables, game)
    # Loading every game of an earlier release would make the first start slow.
    async with (
        await tables.any_transaction(game) if outline.active_at else tables.outline_transaction(game) as transaction
    ):
        table = transaction.table
        if not table.active_at:
            transaction.change(active_at=await tables.read.last_moved_at(game) or table.arrived_at or transaction.now)
            return
        votes.close_if_due(transaction, transaction.now + _SLACK)
        if _is_idle(table, transaction.now) and table.nudged_at:
            ending.put_away(transaction)
        elif _is_idle(table, transaction.now):
            _nudge(transaction)
    if transaction.table.motion:
        await votes.carry_out(tables, game)


def _is_idle(table: Table, now: float) -> bool:
    is_voting = table.motion and table.motion.outcome in (Outcome.OPEN, Outcome.CARRIED)
    if table.status is Status.FINISHED or is_voting or not table.active_at:
        return False
    due = idling.idle_until(table)
    return due is not None and due <= now + _SLACK


def _nudge(transaction: Transaction) -> None:
    """Only those who can get the table going are pinged."""
    transaction.change(nudged_at=transaction.now)
    table = transaction.table
    quiet = spelled((transaction.now + _SLACK - table.active_at) // DAY * DAY)
    left = spelled((idling.idle_until(table) or 0) - transaction.now)
    if table.status is Status.LOBBY:
        short = table.rules.players[0] - len(table.players)
        need = f"It needs {counted(short, 'more player')}, or computers." if short > 0 else "It has enough to start."
        text = f"This lobby has been quiet for {quiet}. {need} In {left} I will close it, unless someone acts."
        users = table.gms
    else:
        text = (
            f"This game has been quiet for {quiet}. In {left} I will put it away and free the channel, unless someone"
            " plays or keeps it. It can be reopened even then."
        )
        called = table.waiting if table.status is Status.RUNNING else table.people()
        players = [table.players[seat] for seat in called]
        users = [*(player.user_id for player in players if player.person and not player.vacant), *table.gms]
    if not table.obstacle:
        transaction.notices.append(Notice(text=text, offer=Offer.KEEP, users=list(dict.fromkeys(users))))
        return
    text += " I cannot post in its channel; /game move in another takes it there."
    if table.gms:
        transaction.messages.append(GmNotice(text=text, co_gms_too=True, offer=Offer.KEEP))
    else:
        transaction.messages += [Whisper(seat=seat, events=[text]) for seat in table.people()]
