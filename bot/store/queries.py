"""The two ways to ask. Each has a connection of its own, so it sees only what is committed.

A look-up by key takes less time than handing it to a thread would, so it runs on the event loop. A query that grows
with a game or with the database goes to the thread.
"""

import sqlite3
from typing import Any

import aiosqlite
from pydantic import TypeAdapter

from bot.store.rows import Player

_PLAYER = TypeAdapter(Player)


class Queries:
    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        connection.row_factory = direct.row_factory = sqlite3.Row
        self._connection, self._direct = connection, direct

    async def _rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._rows(sql, *values)]

    def _value(self, sql: str, *values: object) -> Any:
        return next((row[0] for row in self._look_up(sql, *values)), None)

    def _look_up(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self._direct.execute(sql, values).fetchall()


def player_of(row: sqlite3.Row) -> Player:
    return _PLAYER.validate_python(dict(row))
