"""The one writer. Batches that arrive while it is busy share the next commit, and its one disk sync.

Statements run on the event loop, where each takes microseconds in SQLite's page cache. On a thread, each would queue
for Python's lock behind the loop, for up to 5 ms. Only the commit, which waits for the disk, goes to the thread.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import aiosqlite

from bot.store.batch import Batch

_BUSY_TRIES, _BUSY_SECONDS = 100, 0.05
_TABLES_WITH_NAMES = ("seats", "anchors", "drafts", "outbox")
_HANDOVER_SECONDS = 0.00005
"""Long enough for the connection's thread to wake, take Python's lock and leave it again for the disk."""


class _Job(NamedTuple):
    batch: Batch
    meanwhile: Callable[[], None] | None
    done: asyncio.Future[None]


class Writer:
    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection, claim: ExitStack) -> None:
        """`direct` is the connection that `connection` wraps."""
        self._connection, self._direct, self._claim = connection, direct, claim
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()

    async def commit(self, batch: Batch, meanwhile: Callable[[], None] | None = None) -> None:
        """Return once the batch is on disk. If it has a commit to itself, `meanwhile` is called during the sync."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(batch, meanwhile, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await done

    async def scrub(self) -> bool:
        """Leave no trace of a deleted name in the file or its log. Return False if a reader is holding the log."""
        async with self._in_use:
            await self._rewrite_names()
        for _ in range(_BUSY_TRIES):
            async with self._in_use:
                ((busy, _, _),) = await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return True
            await asyncio.sleep(_BUSY_SECONDS)
        return False

    async def _rewrite_names(self) -> None:
        """SQLite zeroes a deleted row, but not the copies that it left behind when it moved the row between pages."""
        try:
            await self._begin()
            for table in _TABLES_WITH_NAMES:
                await self._connection.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                await self._connection.execute(f"DELETE FROM {table}")
                await self._connection.execute(f"INSERT INTO {table} SELECT * FROM kept")
                await self._connection.execute("DROP TABLE kept")
            await self._connection.commit()
        except BaseException:
            await self._connection.rollback()
            raise

    async def close(self) -> None:
        with self._claim:
            if self._task:
                await asyncio.wait([self._task])
            await self._connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            async with self._in_use:
                await self._write(jobs)

    async def _write(self, jobs: Sequence[_Job]) -> None:
        try:
            await self._transact(jobs)
        except Exception as error:
            if len(jobs) > 1:
                # One bad batch must not take the others down with it.
                for job in jobs:
                    await self._write([job])
            elif not jobs[0].done.done():
                jobs[0].done.set_exception(error)
        else:
            for job in jobs:
                if not job.done.done():
                    job.done.set_result(None)

    async def _transact(self, jobs: Sequence[_Job]) -> None:
        try:
            await self._begin()
            for job in jobs:
                for sql, values in job.batch.statements:
                    self._direct.execute(sql, values)
            if len(jobs) == 1 and jobs[0].meanwhile:
                asyncio.get_running_loop().call_soon(_after_handover, jobs[0].meanwhile)
            await self._connection.commit()
        except BaseException:
            await self._connection.rollback()
            raise

    async def _begin(self) -> None:
        """Wait a while for an outside writer, such as the sqlite3 shell, without holding up the loop."""
        for tries_left in reversed(range(_BUSY_TRIES)):
            try:
                self._direct.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not (tries_left and error.sqlite_errorname.startswith("SQLITE_BUSY")):
                    raise
            await asyncio.sleep(_BUSY_SECONDS)


def _after_handover(work: Callable[[], None]) -> None:
    time.sleep(_HANDOVER_SECONDS)
    work()
