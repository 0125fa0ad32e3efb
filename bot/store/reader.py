"""Queries. They have a connection of their own, so they see only what is committed."""

import json
import sqlite3
import zlib
from typing import Any

import aiosqlite

from bot.store.rows import Anchor, Deadline, GameRow, OutboxRow, Player, Status
from rulesets.kernel import Pace


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        connection.row_factory = sqlite3.Row
        self._connection = connection

    async def close(self) -> None:
        await self._connection.close()

    async def game(self, game: int) -> GameRow | None:
        rows = await self._rows("SELECT * FROM games WHERE id = ?", game)
        if not rows:
            return None
        seats = await self._rows("SELECT user_id, name, dms_closed FROM seats WHERE game = ? ORDER BY seat", game)
        deadlines = await self._rows("SELECT prompt, due, warn_at FROM deadlines WHERE game = ?", game)
        stored: dict[str, Any] = dict(rows[0])
        stored.update(
            status=Status(stored["status"]),
            pace=Pace(stored["pace"]),
            waiting=tuple(json.loads(stored["waiting"])),
            players=tuple(Player(user, name, bool(closed)) for user, name, closed in seats),
            deadlines=tuple(Deadline(*deadline) for deadline in deadlines),
        )
        return GameRow(**stored)

    async def game_ids(self) -> list[int]:
        return await self._column("SELECT id FROM games ORDER BY id")

    async def last_game_id(self) -> int:
        return await self._value("SELECT max(id) FROM games") or 0

    async def latest_in(self, channel_id: int) -> int | None:
        game: int | None = await self._value("SELECT max(id) FROM games WHERE channel_id = ?", channel_id)
        return game

    async def unfinished_games_of(self, user_id: int) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE status != 'finished' AND id IN"
            " (SELECT game FROM seats WHERE user_id = ? UNION SELECT id FROM games WHERE gm_id = ?) ORDER BY id",
            user_id,
            user_id,
        )

    async def state(self, game: int) -> str | None:
        body: str | None = await self._value("SELECT body FROM states WHERE game = ?", game)
        return body

    async def pack(self, digest: str) -> str:
        return str(await self._value("SELECT body FROM packs WHERE hash = ?", digest))

    async def logged(self, game: int, key: str) -> bool:
        return bool(await self._rows("SELECT 1 FROM log WHERE game = ? AND key = ?", game, key))

    async def journals(self, game: int) -> list[str]:
        return await self._column("SELECT journal FROM log WHERE game = ? ORDER BY move", game)

    async def snapshots(self, game: int) -> dict[int, str]:
        """The state after each kept move."""
        rows = await self._rows("SELECT move, body FROM snapshots WHERE game = ? ORDER BY move", game)
        return {move: zlib.decompress(body).decode() for move, body in rows}

    async def next_wake(self, after: float = 0) -> float | None:
        wake: float | None = await self._value("SELECT min(wake) FROM deadlines WHERE wake > ?", after)
        return wake

    async def games_due(self, now: float) -> list[int]:
        return await self._column("SELECT DISTINCT game FROM deadlines WHERE wake <= ?", now)

    async def lanes(self) -> list[str]:
        return await self._column("SELECT DISTINCT lane FROM outbox")

    async def next_letter(self, lane: str) -> OutboxRow | None:
        rows = await self._rows("SELECT id, game, at, letter FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", lane)
        return OutboxRow(*rows[0]) if rows else None

    async def anchor(self, game: int, slot: str) -> Anchor | None:
        rows = await self._rows("SELECT slot, message_id, body FROM anchors WHERE game = ? AND slot = ?", game, slot)
        return Anchor(*rows[0]) if rows else None

    async def draft(self, game: int, token: str) -> str | None:
        body: str | None = await self._value("SELECT body FROM drafts WHERE game = ? AND token = ?", game, token)
        return body

    async def alive_at(self) -> float | None:
        at: float | None = await self._value("SELECT value FROM meta WHERE key = 'alive_at'")
        return at

    async def _rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._rows(sql, *values)]

    async def _value(self, sql: str, *values: object) -> Any:
        return next(iter(await self._column(sql, *values)), None)
