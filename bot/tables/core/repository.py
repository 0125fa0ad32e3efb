"""Every table: loading, caching, and committing transactions one at a time for each."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.store.reader import Reader
from bot.store.rows import GameRow, Status
from bot.store.writer import Writer
from bot.tables.core import catalog
from bot.tables.core.gate import Gate
from bot.tables.core.settled import Settled
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from rulesets.kernel import Pack, Refusal, Ruleset
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.errors import Stale

log = logging.getLogger(__name__)

_TRANSACTIONS_AT_ONCE = 48
"""Each holds a second copy of its game until it is committed, and the loop hears nothing while they all run."""
CACHE_BYTES = 100_000_000
_BYTES_PER_CHARACTER, _BYTES_PER_TABLE = 10, 5000
"""About what a state weighs as objects, for each character of its JSON, and what the rest of a table does."""


class Unreadable(Exception):
    """The rules cannot load a game's stored state."""

    def __init__(self, game: int) -> None:
        super().__init__(game)
        self.game = game


def stored(pack: Pack) -> tuple[str, str]:
    """Its hash and its JSON."""
    body = pack.model_dump_json()
    return hashlib.sha256(body.encode()).hexdigest(), body


class Repository:
    def __init__(self, reader: Reader, writer: Writer, now: Callable[[], float]) -> None:
        self.read = reader
        self.now = now
        self.gate = Gate(reader)
        self.on_commit: list[Callable[[Transaction], None]] = []
        self.unsaved: set[int] = set()
        """Games whose latest change the disk refused."""
        self._writer = writer
        self._cache: LRUCache[int, Table] = LRUCache(CACHE_BYTES, _weight)
        self._packs: WeakValueDictionary[str, Pack] = WeakValueDictionary()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._creating = asyncio.Lock()
        self._room = asyncio.Semaphore(_TRANSACTIONS_AT_ONCE)

    async def get(self, game: int) -> Table:
        if table := self._cache.get(game):
            return table
        return await self.settled(game)

    async def settled(self, game: int) -> Table:
        """Wait out any commit, whose rows can be read from the disk a moment before `get` has its table."""
        async with self._lock(game):
            return await self._load(game)

    async def row(self, game: int) -> GameRow | None:
        """For when the state is not wanted, and might not load."""
        return self._cache.get(game) or await self.read.game(game)

    async def outline(self, game: int) -> Table:
        """The table without its state, which works even if the rules cannot read that."""
        row = await self.read.game(game)
        if row is None:
            raise Refusal("I have no record of that game.")
        rules = catalog.installed().get(row.ruleset)
        if rules is None:
            raise Refusal(f"That game needs the ruleset {row.ruleset}, which the host has removed.")
        return Table(**vars(row), rules=rules, content=await self.pack(rules, row.pack))

    async def latest_in(self, channel_id: int) -> Table | None:
        game = await self.read.latest_in(channel_id)
        return None if game is None else await self.get(game)

    async def of_user(self, user_id: int) -> list[Table]:
        """The unfinished games that a user plays in or runs, less any that cannot be loaded."""
        found = []
        for game in await self.read.games_of(user_id):
            try:
                found.append(await self.get(game))
            except Refusal:
                continue
            except Exception:
                log.exception("Game %s cannot be loaded", game)
        return found

    @asynccontextmanager
    async def transaction(
        self, game: int, key: str | None = None, *, by: int | None = None
    ) -> AsyncIterator[Transaction]:
        """Hold the table's lock, and commit on leaving. A `key` that is already in the log is refused.

        `by` is the user who asks for the change. They must pass the gate, and are a sign of life at the table.
        """
        if by is not None:
            await self.gate.require((await self.get(game)).guild_id, by)
        async with self._lock(game), self._room:
            table = await self._load(game)
            if key and await self.read.logged(game, key):
                raise Stale("That was already done, so nothing changed.")
            transaction = Transaction(table, table, key, self.now())
            if by is not None:
                transaction.note_life()
            if game in self.unsaved:
                # Others' moves were refused, so the first one to be saved must not win by their silence.
                transaction.make_up()
            yield transaction
            batch = Batch()
            if transaction.table.pack != table.pack:
                batch.pack(*stored(transaction.table.content))
            await self._commit(transaction, batch)

    @asynccontextmanager
    async def outline_transaction(self, game: int) -> AsyncIterator[Transaction]:
        """For pausing or ending a game whose state may be unreadable."""
        async with self._lock(game):
            table = await self.outline(game)
            transaction = Transaction(table, table, None, self.now())
            yield transaction
            await self._commit(transaction, Batch())
            self._cache.pop(game, None)

    async def any_transaction(self, game: int) -> AbstractAsyncContextManager[Transaction]:
        """On the whole table if that can be loaded, and otherwise on its outline."""
        try:
            await self.get(game)
        except Unreadable:
            return self.outline_transaction(game)
        return self.transaction(game)

    async def delete(self, game: int, *, even_unfinished: bool = False) -> None:
        async with self._lock(game):
            row = await self.read.game(game)
            if row is None or not (even_unfinished or row.status is Status.FINISHED):
                return
            batch = Batch()
            await self.empty(batch, game)
            await self.write(batch.delete_game(row))
            self._cache.pop(game, None)

    @asynccontextmanager
    async def create(self, draft: Table) -> AsyncIterator[Transaction]:
        """Store a new table, giving it its id and its pack's hash."""
        digest, body = stored(draft.content)
        async with self.claim(draft.channel_id):
            table = replace(draft, id=await self.read.last_game_id() + 1, pack=digest, arrived_at=self.now())
            transaction = Transaction(None, table, None, self.now())
            yield transaction
            await self._commit(transaction, Batch().pack(digest, body))

    @asynccontextmanager
    async def claim(self, channel_id: int) -> AsyncIterator[None]:
        """Refuse a channel that has a game, and keep any other from coming to it meanwhile."""
        async with self._creating:
            await self.require_free(channel_id)
            yield

    async def require_free(self, channel_id: int) -> None:
        latest = await self.read.game(await self.read.latest_in(channel_id) or 0)
        if latest and latest.status is not Status.FINISHED:
            raise Refusal("This channel already has a game. Use another channel or a thread, or /gm end that one.")

    async def pack(self, rules: Ruleset[Any], digest: str) -> Pack:
        """It is shared by the tables that use it, for as long as any is cached."""
        if (pack := self._packs.get(digest)) is None:
            # Checking a large pack's text takes a second.
            pack = await asyncio.to_thread(load_whole, rules.pack, await self.read.pack(digest))
            pack = self._packs.setdefault(digest, pack)
        return pack

    async def empty(self, batch: Batch, game: int) -> None:
        """Add to a batch the deleting of all but a game's own row. Notes of DMs stay, so that none is read twice."""
        batch.delete(set(await self.read.tables_with("game")) - {"direct_messages"}, "game", game)

    async def write(self, batch: Batch, meanwhile: Callable[[], None] | None = None) -> None:
        await self._writer.commit(batch.alive(self.now()), meanwhile)

    async def scrub(self) -> bool:
        return await self._writer.scrub()

    async def close(self) -> None:
        try:
            await self.write(Batch())
        except sqlite3.Error as error:
            log.warning("The time of stopping was not saved, so clocks go back to the last move: %s", error)
        finally:
            await self.read.close()
            await self._writer.close()

    async def _commit(self, transaction: Transaction, batch: Batch) -> None:
        batch.statements += transaction.batch().statements
        if not batch.statements:
            return
        try:
            await self.write(batch, transaction.meanwhile)
        except BaseException as error:
            if transaction.before and is_disk_fault(error):
                self.unsaved.add(transaction.table.id)
            # Whether it reached the disk is unknown, so the next reader goes there to find out.
            self._cache.pop(transaction.table.id, None)
            raise
        self.unsaved.discard(transaction.table.id)
        self._cache[transaction.table.id] = transaction.table
        for listener in self.on_commit:
            listener(transaction)

    async def _load(self, game: int) -> Table:
        if table := self._cache.get(game):
            return table
        table = await self.outline(game)
        state = await self.read.state(game)
        if state:
            try:
                table = replace(table, started=Settled.load(table.rules, table.content, state), stored=state)
            except Refusal:
                raise
            except Exception as error:
                raise Unreadable(game) from error
        self._cache[game] = table
        return table

    def _lock(self, game: int) -> asyncio.Lock:
        return self._locks.setdefault(game, asyncio.Lock())


def _weight(table: Table) -> int:
    """The cache would refuse a table that outweighed it, so such a one counts as filling it."""
    return min(CACHE_BYTES, _BYTES_PER_TABLE + _BYTES_PER_CHARACTER * len(table.stored))
