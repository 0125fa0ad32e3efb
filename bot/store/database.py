"""Opening the database file."""

import logging
import os
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.store import schema
from bot.store.errors import UnusableDatabase, damaged, is_damage
from bot.store.frames import frame_of
from bot.store.locking import claimed
from bot.store.reader import Reader
from bot.store.writer import Writer

log = logging.getLogger(__name__)

_WRITING = """
PRAGMA journal_mode = WAL;
-- FULL syncs the log on every commit: a move that was acknowledged survives a power cut.
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
-- What a user has had erased must not linger in the file's free pages.
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
-- The writer does its own waiting, off the event loop.
PRAGMA busy_timeout = 0;
-- Room for a whole group of moves, so that none is written out before its commit.
PRAGMA cache_size = -8000;
PRAGMA journal_size_limit = 16000000;
"""


async def open_writer(path: Path) -> Writer:
    """Open the file, creating or migrating it as needed. No other process may write to it until it is closed."""
    async with _connected(path, "rw") as (connection, direct):
        with ExitStack() as held:
            # A file that is not ours to write gets no lock file beside it.
            await schema.version(connection)
            held.enter_context(claimed(path))
            if 0 < (found := await schema.version(connection)) < len(schema.migrations()):
                await _keep_old_version(path, found)
            await schema.migrate(connection)
            await connection.executescript(_WRITING)
            return Writer(connection, direct, held.pop_all())


async def _keep_old_version(path: Path, version: int) -> None:
    target = _unused_backup_path(path, version)
    try:
        await back_up(path, target)
    except UnusableDatabase as error:
        raise UnusableDatabase(f"it is not upgraded without a backup. {str(error).rstrip('.')}") from error
    log.warning("Upgrading the database. A copy of it as it was is in %s; delete that once all is well", target)


def _unused_backup_path(path: Path, version: int) -> Path:
    target = path.with_name(f"{path.name}.v{version}.backup")
    number = 1
    while target.exists():
        number += 1
        target = path.with_name(f"{path.name}.v{version}-{number}.backup")
    return target


async def open_reader(path: Path) -> Reader:
    """Open the file read-only, which is safe beside a running bot."""
    async with _connected(path, "ro") as (connection, _):
        if not await schema.version(connection):
            raise UnusableDatabase("it is empty; `spacegm serve` sets it up")
        return Reader(connection, _connect(path, "ro"))


async def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, which is safe beside a running bot. The copy appears whole or not at all."""
    async with _connected(path, "ro") as (connection, _):
        if not await schema.version(connection):
            raise UnusableDatabase("it is empty")
    try:
        with _drafting(target) as draft:
            await connection.execute("VACUUM INTO ?", (str(draft),))
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise damaged(path, error) from error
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
async def _connected(path: Path, mode: str) -> AsyncIterator[tuple[aiosqlite.Connection, sqlite3.Connection]]:
    """Connect, and close again only if setting up fails."""
    try:
        direct = _connect(path, mode)
        connection = await aiosqlite.Connection(lambda: direct, iter_chunk_size=64)
        try:
            yield connection, direct
        except BaseException:
            await connection.close()
            raise
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(_address(path, mode), uri=True, isolation_level=None, check_same_thread=False)
    connection.create_function("frame_of", 2, frame_of)
    return connection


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
