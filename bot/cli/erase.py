"""`spacegm erase`: a user, a server, or the games that ended long ago."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from bot.store.database import open_reader, open_writer
from bot.store.errors import UnusableDatabase
from bot.tables.core.durations import DAY
from bot.tables.core.repository import Repository
from bot.tables.players import privacy
from rulesets.kernel import Refusal, counted

Scope = Callable[[Repository], Awaitable[str]]
Deed = Callable[[Repository], Awaitable[privacy.Erasure]]


def user(database: Path, user_id: int, *, go_ahead: bool) -> None:
    async def scope(tables: Repository) -> str:
        held = await privacy.holdings_of(tables, user_id)
        games, packs = counted(len({*held.offers, *(row.id for row in held.games)}), "game"), len(held.uploads)
        return f"user {user_id}, from {games}, {counted(packs, 'pack')} and {counted(len(held.barring_servers), 'bar')}"

    _erase(database, scope, partial(privacy.erase, user_id=user_id, bars_too=True) if go_ahead else None)


def server(database: Path, guild_id: int, *, go_ahead: bool) -> None:
    async def scope(tables: Repository) -> str:
        read = tables.read
        games, unfinished = len(await read.games_in_server(guild_id)), len(await read.unfinished_in_server(guild_id))
        packs = counted(len(await read.library(guild_id)), "pack")
        return f"server {guild_id}, with {counted(games, 'game')} ({unfinished} unfinished) and {packs}"

    _erase(database, scope, partial(privacy.erase_server, guild_id=guild_id) if go_ahead else None)


def finished(database: Path, days: int, *, go_ahead: bool) -> None:
    before = time.time() - days * DAY

    async def scope(tables: Repository) -> str:
        games = counted(len(await tables.read.finished_before(before)), "game")
        return f"{games} that ended over {counted(days, 'day')} ago"

    _erase(database, scope, partial(privacy.erase_finished, before=before) if go_ahead else None)


def _erase(database: Path, scope: Scope, deed: Deed | None) -> None:
    try:
        print(asyncio.run(_report(database, scope, deed)))
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot erase from the database {database}: {error}.") from error


async def _report(database: Path, scope: Scope, deed: Deed | None) -> str:
    async with AsyncExitStack() as closing:
        # The reader comes first, since it refuses a file that is not there.
        reader = await open_reader(database)
        closing.push_async_callback(reader.close)
        writer = await open_writer(database)
        closing.push_async_callback(writer.close)
        # Time stays at the bot's stop, so that its next start still gives every clock the whole outage back.
        stopped_at = await reader.alive_at() or time.time()
        tables = Repository(reader, writer, lambda: stopped_at)
        what = await scope(tables)
        if deed is None:
            return f"This would erase {what}. Nothing has changed: add --yes to go ahead."
        if not (await deed(tables)).scrubbed:
            raise Refusal(
                f"Erased {what}, but another program is reading the file, so old copies remain. Run it again."
            )
        return f"Erased {what}. Backups, and messages already on Discord, are as they were."
