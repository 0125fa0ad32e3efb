"""Queries about games."""

import asyncio
import json
import sqlite3
import zlib
from collections.abc import Sequence
from math import inf
from typing import Any

import aiosqlite
from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.store.club_reader import ClubReader
from bot.store.frames import state_before
from bot.store.queries import Queries, player_of
from bot.store.rows import (
    Anchor,
    Deadline,
    Ending,
    GameRow,
    LibraryEntry,
    LogRow,
    Motion,
    Obstacle,
    OutboxRow,
    Pause,
    ReadMessage,
    Stage,
    Status,
    WebKey,
)
from rulesets.kernel import Pace
from rulesets.kernel.engine.journal import Origin

_GAMES_WITH_STAGES_KEPT = 100
_MOTION = TypeAdapter(Motion)
_DEADLINES = TypeAdapter(tuple[Deadline, ...])


class Reader(Queries):
    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        super().__init__(connection, direct)
        self.club = ClubReader(connection, direct)
        self._stages: LRUCache[int, dict[int, Stage]] = LRUCache(_GAMES_WITH_STAGES_KEPT)

    async def close(self) -> None:
        self._direct.close()
        await self._connection.close()

    async def game(self, game: int) -> GameRow | None:
        rows = self._look_up("SELECT * FROM games WHERE id = ?", game)
        if not rows:
            return None
        # Later columns are optional, since `spacegm games` reads a file without migrating it.
        seats = self._look_up("SELECT * FROM seats WHERE game = ? ORDER BY seat", game)
        deadlines = [*map(_with_lists_read, self._look_up("SELECT * FROM deadlines WHERE game = ?", game))]
        stored: dict[str, Any] = dict(rows[0])
        stored.update(
            status=Status(stored["status"]),
            pause=stored.get("pause") and Pause(stored["pause"]),
            obstacle=stored.get("obstacle") and Obstacle(stored["obstacle"]),
            pace=Pace(stored["pace"]),
            waiting=tuple(json.loads(stored["waiting"])),
            co_gms=tuple(json.loads(stored.get("co_gms", "[]"))),
            players=tuple(map(player_of, seats)),
            waiting_since=tuple(json.loads(stored.get("waiting_since", "[]"))),
            motion=stored.get("motion") and _MOTION.validate_json(stored["motion"]),
            **{flag: bool(stored.get(flag)) for flag in ("self_run", "rematch", "put_away")},
            deadlines=_DEADLINES.validate_python(deadlines),
        )
        return GameRow(**stored)

    async def game_ids(self) -> list[int]:
        return await self._column("SELECT id FROM games ORDER BY id")

    async def last_game_id(self) -> int:
        deleted = self._value("SELECT value FROM meta WHERE key = 'last_deleted_game'")
        return int(max(self._value("SELECT max(id) FROM games") or 0, deleted or 0))

    async def latest_in(self, channel_id: int) -> int | None:
        game: int | None = self._value(
            "SELECT id FROM games WHERE channel_id = ? ORDER BY status = 'finished', arrived_at DESC, id DESC LIMIT 1",
            channel_id,
        )
        return game

    async def unfinished_in_channel(self, channel_id: int) -> list[int]:
        rows = self._look_up("SELECT id FROM games WHERE channel_id = ? AND status != 'finished'", channel_id)
        return [row[0] for row in rows]

    async def unfinished_in_server(self, guild_id: int) -> list[int]:
        return await self._column("SELECT id FROM games WHERE guild_id = ? AND status != 'finished'", guild_id)

    async def channel_of(self, game: int) -> int | None:
        channel_id: int | None = self._value("SELECT channel_id FROM games WHERE id = ?", game)
        return channel_id

    async def games_of(self, user_id: int, *, finished_too: bool = False) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE (? OR status != 'finished') AND id IN"
            " (SELECT game FROM seats WHERE user_id = ? UNION SELECT id FROM games WHERE gm_id = ?"
            " UNION SELECT games.id FROM games, json_each(co_gms) WHERE co_gms != '[]' AND value = ?) ORDER BY id",
            finished_too,
            *[user_id] * 3,
        )

    async def has_played(self, user_id: int, ruleset: str) -> bool:
        sql = "SELECT 1 FROM seats JOIN games ON id = game WHERE user_id = ? AND ruleset = ? AND moves > 0 LIMIT 1"
        return bool(await self._column(sql, user_id, ruleset))

    async def games_with_computers(self) -> list[int]:
        """The running games that have a computer player or a caretaker."""
        return await self._column(
            "SELECT id FROM games WHERE status = 'running' AND (id IN (SELECT game FROM seats WHERE user_id < -1)"
            " OR (SELECT instr(body, '\"caretaken\":[]') = 0 FROM states WHERE game = id))"
        )

    async def state(self, game: int) -> str | None:
        body: str | None = self._value("SELECT body FROM states WHERE game = ?", game)
        return body

    async def ending(self, game: int) -> Ending | None:
        rows = self._look_up("SELECT * FROM endings WHERE game = ?", game)
        if not rows:
            return None
        stored: dict[str, Any] = dict(rows[0])
        deadlines = _DEADLINES.validate_json(stored["deadlines"])
        stored.update(deadlines=deadlines, pause=stored["pause"] and Pause(stored["pause"]))
        return Ending(**stored)

    async def games_opening_with(self, text: str) -> list[int]:
        """Those with this text in their first move, or in the past that they were imported with."""
        opening = "SELECT 1 FROM log WHERE game = id AND move <= 1 AND instr(journal, ?)"
        return await self._column(f"SELECT id FROM games WHERE EXISTS ({opening}) ORDER BY id", text)

    async def has_published_shared_seed(self, game: int) -> bool:
        shared, withheld = "json_extract(body, '$.chance.shared')", "json_extract(body, '$.chance.withheld')"
        return bool(await self._rows(f"SELECT 1 FROM states WHERE game = ? AND {shared} AND NOT {withheld}", game))

    async def signing_key(self) -> bytes:
        return bytes(self._value("SELECT value FROM meta WHERE key = 'signing_key'"))

    async def pack(self, digest: str) -> str:
        return str(self._value("SELECT body FROM packs WHERE hash = ?", digest))

    async def library(self, guild_id: int) -> list[LibraryEntry]:
        sql = "SELECT * FROM shelves WHERE guild_id = ? ORDER BY ruleset, key"
        return [LibraryEntry(*row) for row in await self._rows(sql, guild_id)]

    async def uploads_of(self, user_id: int) -> list[LibraryEntry]:
        return [LibraryEntry(*row) for row in await self._rows("SELECT * FROM shelves WHERE user_id = ?", user_id)]

    async def has_run_a_game(self, guild_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM games WHERE guild_id = ? AND (gm_id = ? OR ? IN (SELECT value FROM json_each(co_gms)))"
        return bool(await self._rows(f"{sql} LIMIT 1", guild_id, user_id, user_id))

    async def logged(self, game: int, key: str) -> bool:
        return bool(self._look_up("SELECT 1 FROM log WHERE game = ? AND key = ?", game, key))

    async def logged_move(self, game: int, move: int) -> LogRow | None:
        rows = self._look_up("SELECT move, at, journal, key FROM log WHERE game = ? AND move = ?", game, move)
        return LogRow(*rows[0]) if rows else None

    async def move_by_message(self, game: int, message_id: int) -> LogRow | None:
        """The latest move that a DM has made. An edit's key is the message's id, a slash and a mark."""
        sql = "SELECT move, at, journal, key FROM log WHERE game = ? AND key >= ? AND key < ?"
        rows = [LogRow(*row) for row in self._look_up(sql, game, str(message_id), f"{message_id}0")]
        return max(rows, key=lambda row: row.move, default=None)

    async def direct_message(self, message_id: int) -> ReadMessage | None:
        rows = self._look_up("SELECT * FROM direct_messages WHERE id = ?", message_id)
        return ReadMessage(*rows[0]) if rows else None

    async def games_with_dm_gaps(self) -> list[int]:
        """The one that moved last comes first."""
        moved_at = "SELECT at FROM log WHERE log.game = dm_gaps.game ORDER BY move DESC LIMIT 1"
        return await self._column(f"SELECT game FROM dm_gaps ORDER BY ({moved_at}) DESC, game DESC")

    async def dms_missed_since(self, user_id: int) -> float:
        sql = "SELECT min(since) FROM dm_gaps JOIN seats USING (game) WHERE user_id = ?"
        return self._value(sql, user_id) or inf

    async def last_moves_shown(self) -> dict[int, int]:
        """For each game with news still to send, the last move before that news."""
        unsent = "SELECT game, min(at) AS since FROM outbox WHERE slot IS NULL AND lane NOT LIKE 'gm:%' GROUP BY game"
        shown = "SELECT max(move) FROM log WHERE log.game = unsent.game AND at < since"
        return {row[0]: row[1] or 0 for row in await self._rows(f"SELECT game, ({shown}) FROM ({unsent}) AS unsent")}

    async def journals(self, game: int) -> list[str]:
        return await self._column("SELECT journal FROM log WHERE game = ? ORDER BY move", game)

    async def log(self, game: int, first: int, last: int) -> list[LogRow]:
        sql = "SELECT move, at, journal FROM log WHERE game = ? AND move BETWEEN ? AND ? ORDER BY move"
        return [LogRow(*row) for row in await self._rows(sql, game, first, last)]

    async def last_move_by(self, game: int, seats: Sequence[int], until: int) -> int:
        """The latest that one of these seats made in person, other than a standing order. With none, 0."""
        moves = await self._column(
            "SELECT move FROM log WHERE game = ? AND move <= ? AND EXISTS"
            " (SELECT 1 FROM json_each(journal, '$.played') AS played WHERE json_extract(played.value, '$.origin') = ?"
            " AND json_extract(played.value, '$.private') IS NOT 1"
            " AND json_extract(played.value, '$.seat') IN (SELECT value FROM json_each(?)))"
            " ORDER BY move DESC LIMIT 1",
            game,
            until,
            Origin.PERSON,
            json.dumps(seats),
        )
        return next(iter(moves), 0)

    async def rewinds(self, game: int) -> dict[int, int]:
        """Each undo or rewind, with the move that it went back to."""
        rows = await self._rows("SELECT move, rewound_to FROM log WHERE game = ? AND rewound_to IS NOT NULL", game)
        return {row[0]: row[1] for row in rows}

    async def snapshot(self, game: int, move: int) -> str | None:
        body = self._value("SELECT body FROM snapshots WHERE game = ? AND move = ?", game, move)
        return zlib.decompress(body).decode() if body else None

    async def snapshot_by(self, game: int, move: int) -> str | None:
        """That of the move or, if it is no longer kept, the last before it."""
        body = self._value(
            "SELECT body FROM snapshots WHERE game = ? AND move <= ? ORDER BY move DESC LIMIT 1", game, move
        )
        return zlib.decompress(body).decode() if body else None

    async def state_after(self, game: int, move: int) -> str | None:
        """From its snapshot, or its frame. A release that kept no frames has left some moves with neither."""
        later = self._look_up(
            "SELECT move, body FROM snapshots WHERE game = ? AND move >= ? ORDER BY move LIMIT 1", game, move
        )
        if not later:
            return None
        kept, snapshot = later[0]
        sql = "SELECT body FROM frames WHERE game = ? AND move >= ? AND move < ? ORDER BY move DESC"
        frames = await self._column(sql, game, move, kept)
        return await asyncio.to_thread(state_before, snapshot, frames) if len(frames) == kept - move else None

    async def phase_starts(self, game: int) -> dict[int, str]:
        """The state after each move that began a phase."""
        rows = await self._rows("SELECT move, body FROM snapshots WHERE game = ? AND phase_start ORDER BY move", game)
        return await asyncio.to_thread(lambda: {move: zlib.decompress(body).decode() for move, body in rows})

    async def stages(self, game: int) -> dict[int, Stage]:
        """The round and phase after each move that began a phase. Snapshots never change, so each is read once."""
        known = self._stages.get(game, {})
        sql = "SELECT move, body FROM snapshots WHERE game = ? AND move > ? AND phase_start ORDER BY move"
        if rows := await self._rows(sql, game, max(known, default=-1)):
            known = known | await asyncio.to_thread(lambda: {move: _stage_of(body) for move, body in rows})
            self._stages[game] = known
        return known

    async def snapshots(self, game: int) -> dict[int, str]:
        """The state after each kept move."""
        rows = await self._rows("SELECT move, body FROM snapshots WHERE game = ? ORDER BY move", game)
        return {move: zlib.decompress(body).decode() for move, body in rows}

    async def due_before(self, game: int, move: int) -> dict[int, float]:
        """When each prompt was due just before a move, for those whose deadlines have changed since."""
        sql = "SELECT prompt, due FROM past_deadlines WHERE game = ? AND move >= ? ORDER BY move DESC"
        return {row[0]: row[1] for row in self._look_up(sql, game, move)}

    async def next_wake(self, after: float = 0) -> float | None:
        wake: float | None = self._value("SELECT min(wake) FROM deadlines WHERE wake > ?", after)
        return wake

    async def games_due(self, now: float, shard: int, shards: int) -> list[int]:
        """Of the servers that Discord puts on one shard."""
        on_shard = "(SELECT (guild_id >> 22) % ? FROM games WHERE id = game) = ?"
        sql = f"SELECT DISTINCT game FROM deadlines WHERE wake <= ? AND {on_shard}"
        return await self._column(sql, now, shards, shard)

    async def last_moved_at(self, game: int) -> float | None:
        at: float | None = self._value("SELECT at FROM log WHERE game = ? ORDER BY move DESC LIMIT 1", game)
        return at

    async def finished_before(self, moment: float) -> list[int]:
        moved_at = "SELECT at FROM log WHERE game = id ORDER BY move DESC LIMIT 1"
        ended_at = f"coalesce(nullif(active_at, 0), ({moved_at}), (SELECT at FROM endings WHERE game = id), arrived_at)"
        return await self._column(f"SELECT id FROM games WHERE status = 'finished' AND {ended_at} < ?", moment)

    async def games_in_server(self, guild_id: int) -> list[int]:
        return await self._column("SELECT id FROM games WHERE guild_id = ?", guild_id)

    async def tables_with(self, column: str) -> list[str]:
        """Erasing goes by this, so that a table added later cannot be overlooked."""
        return await self._column(
            "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
            " WHERE tables.type = 'table' AND columns.name = ?",
            column,
        )

    async def journals_with(self, game: int, texts: Sequence[str]) -> list[str]:
        """Those that hold any of these texts, which spares parsing the rest."""
        holds = " OR ".join(["instr(journal, ?)"] * len(texts))
        return await self._column(f"SELECT journal FROM log WHERE game = ? AND ({holds})", game, *texts)

    async def last_played_at(self, game: int) -> float:
        sql = "SELECT at FROM log WHERE game = ? AND json_array_length(journal, '$.played') ORDER BY move DESC LIMIT 1"
        return next(iter(await self._column(sql, game)), 0)

    async def lanes(self) -> list[str]:
        return await self._column("SELECT DISTINCT lane FROM outbox")

    async def next_message(self, lane: str, after: int = 0) -> OutboxRow | None:
        sql = "SELECT id, game, at, letter FROM outbox WHERE lane = ? AND id > ? ORDER BY id LIMIT 1"
        rows = self._look_up(sql, lane, after)
        return OutboxRow(*rows[0]) if rows else None

    async def messages_in(self, lane: str) -> list[OutboxRow]:
        rows = self._look_up("SELECT id, game, at, letter FROM outbox WHERE lane = ? ORDER BY id", lane)
        return [OutboxRow(*row) for row in rows]

    async def anchor(self, game: int, slot: str) -> Anchor | None:
        rows = self._look_up("SELECT slot, message_id, body FROM anchors WHERE game = ? AND slot = ?", game, slot)
        return Anchor(*rows[0]) if rows else None

    async def draft(self, game: int, token: str) -> str | None:
        body: str | None = self._value("SELECT body FROM drafts WHERE game = ? AND token = ?", game, token)
        return body

    async def open_draft(self, game: int, seat: int) -> tuple[str, int] | None:
        """The custom id that opens it, and the game's last move when it was shown."""
        rows = self._look_up("SELECT custom_id, move FROM open_drafts WHERE game = ? AND seat = ?", game, seat)
        return (rows[0][0], rows[0][1]) if rows else None

    async def open_control(self, game: int, seat: int) -> tuple[str, int] | None:
        """Its custom id, and the game's last move when it was shown."""
        rows = self._look_up("SELECT custom_id, move FROM open_controls WHERE game = ? AND seat = ?", game, seat)
        return (rows[0][0], rows[0][1]) if rows else None

    async def web_key(self, digest: str) -> WebKey | None:
        rows = self._look_up("SELECT * FROM web_keys WHERE hash = ?", digest)
        return WebKey(*rows[0]) if rows else None

    async def has_web_key(self, game: int, user_id: int, now: float) -> bool:
        return bool(
            self._look_up("SELECT 1 FROM web_keys WHERE game = ? AND user_id = ? AND expires > ?", game, user_id, now)
        )

    async def alive_at(self) -> float | None:
        at: float | None = self._value("SELECT value FROM meta WHERE key = 'alive_at'")
        return at

    async def version(self) -> int:
        return int(self._value("PRAGMA user_version"))

    async def damage(self) -> str:
        """The first flaw in the file, if it has any. This reads all of it."""
        (verdict, *_) = await self._column("PRAGMA quick_check(1)")
        return "" if verdict == "ok" else " ".join(verdict.split())

    async def synced(self) -> str | None:
        """The fingerprint of the slash commands that Discord was last given."""
        fingerprint: str | None = self._value("SELECT value FROM meta WHERE key = 'commands'")
        return fingerprint


def _with_lists_read(deadline: sqlite3.Row) -> dict[str, Any]:
    columns = dict(deadline)
    return columns | {seats: json.loads(columns[seats]) for seats in ("reminded", "borrowers") if seats in columns}


def _stage_of(snapshot: bytes) -> Stage:
    state = json.loads(zlib.decompress(snapshot))
    return Stage(state["round"], state["phase"])
