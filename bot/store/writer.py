"""The one writer. Batches that arrive while it is busy share the next commit, and its one disk sync.

Statements run on the event loop, where each takes microseconds in SQLite's page cache. On a thread, each would queue
for Python's lock behind the loop, for up to 5 ms. Only the commit, which waits for the disk, goes to the thread.
"""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack

import aiosqlite

from bot.store.batch import Batch

_Job = tuple[Batch, asyncio.Future[None]]
_BUSY_TRIES, _BUSY_SECONDS = 100, 0.05
_TABLES_WITH_NAMES = ("seats", "anchors", "drafts", "outbox")


class Writer:
    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection, claim: ExitStack) -> None:
        """`direct` is the connection that `connection` wraps."""
        self._connection, self._direct, self._claim = connection, direct, claim
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()

    async def commit(self, batch: Batch) -> None:
        """Return once the batch is on disk."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((batch, done))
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
            await self._transact([batch for batch, _ in jobs])
        except Exception as error:
            if len(jobs) > 1:
                # One bad batch must not take the others down with it.
                for job in jobs:
                    await self._write([job])
                return
            _, done = jobs[0]
            if not done.done():
                done.set_exception(error)
        else:
            for _, done in jobs:
                if not done.done():
                    done.set_result(None)

    async def _transact(self, batches: Sequence[Batch]) -> None:
        try:
            await self._begin()
            for batch in batches:
                for sql, values in batch.statements:
                    self._direct.execute(sql, values)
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
