"""Numbered migrations. `PRAGMA user_version` holds the number of the last one applied."""

from importlib.resources import files

import aiosqlite

from bot.store.errors import UnusableDatabase

APPLICATION_ID = 0x5350474D


def migrations() -> list[str]:
    folder = files("bot.store") / "migrations"
    return [script.read_text("utf-8") for script in sorted(folder.iterdir(), key=lambda script: script.name)]


async def version(connection: aiosqlite.Connection) -> int:
    """The file's schema version, 0 if it is empty. Nothing is written."""
    ((found, application, tables),) = await connection.execute_fetchall(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise UnusableDatabase("it belongs to some other program")
    if found > len(migrations()):
        raise UnusableDatabase("it was written by a newer spacegm; upgrade to open it")
    return int(found)


async def migrate(connection: aiosqlite.Connection) -> None:
    applied = await version(connection)
    for number, script in enumerate(migrations()[applied:], applied + 1):
        await connection.executescript(
            f"BEGIN; {script}; PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
