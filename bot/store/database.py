"""Opening the database file."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store import schema
from bot.store.errors import UnusableDatabase
from bot.store.reader import Reader
from bot.store.writer import Writer


async def open_writer(path: Path) -> Writer:
    """Open the file, creating or migrating it as needed."""
    async with _connected(path, "rw") as connection:
        await schema.migrate(connection)
        # FULL syncs the log on every commit: a move that was acknowledged survives a power cut.
        await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        return Writer(connection)


async def open_reader(path: Path) -> Reader:
    """Open the file read-only, which is safe beside a running bot."""
    async with _connected(path, "ro") as connection:
        if not await schema.version(connection):
            raise UnusableDatabase("it is empty; `spacegm serve` sets it up")
        return Reader(connection)


@asynccontextmanager
async def _connected(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    """Connect, and close again only if setting up fails."""
    try:
        connection = await aiosqlite.connect(_address(path, mode), uri=True, isolation_level=None)
        try:
            yield connection
        except BaseException:
            await connection.close()
            raise
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error


def _address(path: Path, mode: str) -> str:
    if path.is_dir():
        raise UnusableDatabase("it is a folder")
    if not path.exists():
        if mode == "ro":
            raise UnusableDatabase("there is no such file")
        path.parent.mkdir(parents=True, exist_ok=True)
        # It will hold every sealed bid, so other accounts on the machine get no look.
        path.touch(mode=0o600)
    return f"{path.resolve().as_uri()}?mode={mode}"
