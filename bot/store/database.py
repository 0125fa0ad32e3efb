"""Opening the database file."""

import os
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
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
        # What a user has had erased must not linger in the file's free pages.
        await connection.execute("PRAGMA secure_delete = ON")
        return Writer(connection)


async def open_reader(path: Path) -> Reader:
    """Open the file read-only, which is safe beside a running bot."""
    async with _connected(path, "ro") as connection:
        if not await schema.version(connection):
            raise UnusableDatabase("it is empty; `spacegm serve` sets it up")
        return Reader(connection)


async def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, which is safe beside a running bot. The copy appears whole or not at all."""
    async with _connected(path, "ro") as connection:
        if not await schema.version(connection):
            raise UnusableDatabase("it is empty")
    try:
        with _drafting(target) as draft:
            await connection.execute("VACUUM INTO ?", (str(draft),))
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot write the backup {target}: {getattr(error, 'strerror', error)}.") from error
    finally:
        await connection.close()


@contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    if target.exists():
        raise UnusableDatabase(f"{target} already exists. Name a new file, so that no backup is overwritten.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)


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
