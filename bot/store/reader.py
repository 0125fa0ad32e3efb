"""Queries. They have connections of their own, so they see only what is committed.

A look-up by key takes less time than handing it to a thread would, so it runs on the event loop. A query that grows
with a game or with the database goes to the thread.
"""

import asyncio
import json
import sqlite3
import zlib
from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Any

import aiosqlite
from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.store.frames import state_before
from bot.store.rows import (
    Anchor,
    Deadline,
    Dispute,
    Ending,
    GameRow,
    LibraryEntry,
    LogRow,
    Mark,
    Motion,
    Obstacle,
    OutboxRow,
    Pause,
    Place,
    Player,
    ReadMessage,
    Result,
    ServerRules,
    Stage,
    Status,
    WebKey,
)
from rulesets.kernel import Pace
from rulesets.kernel.engine.journal import Origin

_GAMES_WITH_STAGES_KEPT = 100
_MOTION, _PLAYER = TypeAdapter(Motion), TypeAdapter(Player)
_DEADLINES = TypeAdapter(tuple[Deadline, ...])


class Reader:
    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        connection.row_factory = direct.row_factory = sqlite3.Row
        self._connection, self._direct = connection, direct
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
        deadlines = map(dict, self._look_up("SELECT * FROM deadlines WHERE game = ?", game))
        stored: dict[str, Any] = dict(rows[0])
        stored.update(
            status=Status(stored["status"]),
            pause=stored.get("pause") and Pause(stored["pause"]),
            obstacle=stored.get("obstacle") and Obstacle(stored["obstacle"]),
            pace=Pace(stored["pace"]),
            waiting=tuple(json.loads(stored["waiting"])),
            co_gms=tuple(json.loads(stored.get("co_gms", "[]"))),
            players=tuple(map(_player, seats)),
            waiting_since=tuple(json.loads(stored.get("waiting_since", "[]"))),
            motion=stored.get("motion") and _MOTION.validate_json(stored["motion"]),
            **{flag: bool(stored.get(flag)) for flag in ("self_run", "rematch", "put_away")},
            deadlines=tuple(map(_deadline, deadlines)),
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

    async def next_upkeep(self) -> float | None:
        at: float | None = self._value("SELECT min(upkeep_at) FROM games WHERE upkeep_at IS NOT NULL")
        return at

    async def games_due_upkeep(self, now: float) -> list[int]:
        return await self._column("SELECT id FROM games WHERE upkeep_at <= ? ORDER BY upkeep_at", now)

    async def last_moved_at(self, game: int) -> float | None:
        at: float | None = self._value("SELECT at FROM log WHERE game = ? ORDER BY move DESC LIMIT 1", game)
        return at

    async def finished_before(self, moment: float) -> list[int]:
        moved_at = "SELECT at FROM log WHERE game = id ORDER BY move DESC LIMIT 1"
        ended_at = f"coalesce(nullif(active_at, 0), ({moved_at}), (SELECT at FROM endings WHERE game = id), arrived_at)"
        return await self._column(f"SELECT id FROM games WHERE status = 'finished' AND {ended_at} < ?", moment)

    async def games_in_server(self, guild_id: int) -> list[int]:
        return await self._column("SELECT id FROM games WHERE guild_id = ?", guild_id)

    async def games_offered_to(self, user_id: int) -> list[int]:
        return await self._column("SELECT DISTINCT game FROM seats WHERE offered_to = ? AND offered_to != -1", user_id)

    async def tables_with(self, column: str) -> list[str]:
        """Erasing goes by this, so that a table added later cannot be overlooked."""
        return await self._column(
            "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
            " WHERE tables.type = 'table' AND columns.name = ?",
            column,
        )

    async def server_rules(self, guild_id: int) -> ServerRules:
        for row in self._look_up("SELECT * FROM servers WHERE guild_id = ?", guild_id):
            return ServerRules(guild_id, row["creator_role"], tuple(json.loads(row["channels"])), bool(row["threads"]))
        return ServerRules(guild_id)

    def is_barred(self, guild_id: int, user_id: int) -> bool:
        return bool(self._look_up("SELECT 1 FROM bars WHERE guild_id = ? AND user_id = ?", guild_id, user_id))

    async def barred_from(self, guild_id: int) -> list[int]:
        return await self._column("SELECT user_id FROM bars WHERE guild_id = ?", guild_id)

    async def servers_barring(self, user_id: int) -> list[int]:
        return await self._column("SELECT guild_id FROM bars WHERE user_id = ?", user_id)

    async def servers_shown_speed(self, user_id: int) -> list[int]:
        return await self._column("SELECT guild_id FROM shown_speeds WHERE user_id = ?", user_id)

    async def kicked_from(self, game: int) -> list[int]:
        return [row[0] for row in self._look_up("SELECT user_id FROM kicks WHERE game = ?", game)]

    async def games_closed_to(self, user_id: int) -> list[int]:
        return await self._column("SELECT game FROM kicks WHERE user_id = ?", user_id)

    async def disputes(self, game: int) -> list[Dispute]:
        sql = "SELECT move, seat, text FROM disputes WHERE game = ? ORDER BY move"
        return [Dispute(*row) for row in await self._rows(sql, game)]

    async def side_thread(self, game: int, side: str) -> int | None:
        sql = "SELECT thread_id FROM side_threads WHERE game = ? AND side = ?"
        thread_id: int | None = self._value(sql, game, side)
        return thread_id

    async def game_of_side_thread(self, thread_id: int) -> int | None:
        game: int | None = self._value("SELECT game FROM side_threads WHERE thread_id = ?", thread_id)
        return game

    async def games_without_results(self, guild_id: int) -> list[int]:
        return await self._column(
            "SELECT id FROM games WHERE guild_id = ? AND status = 'finished' AND id IN (SELECT game FROM states)"
            " AND id NOT IN (SELECT game FROM results)",
            guild_id,
        )

    async def results(self, guild_id: int) -> list[Result]:
        """In the order in which the games ended."""
        of_server = "JOIN games ON id = game WHERE guild_id = ?"
        rows = await self._rows(f"SELECT results.*, ruleset FROM results {of_server} ORDER BY at, game", guild_id)
        seats = await self._rows(f"SELECT seats.* FROM seats {of_server} ORDER BY game, seat", guild_id)
        return await asyncio.to_thread(_results, rows, seats)

    async def waits_of(self, guild_id: int, user_id: int) -> dict[Pace, tuple[int, float]]:
        """For each pace, the sums of a user's `waits` and `log_waited`."""
        rows = await self._rows(
            "SELECT pace, sum(waits), sum(log_waited) FROM seats JOIN games ON id = game"
            " WHERE user_id = ? AND guild_id = ? AND waits GROUP BY pace",
            user_id,
            guild_id,
        )
        return {Pace(pace): (waits, log_waited) for pace, waits, log_waited in rows}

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

    async def _rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._rows(sql, *values)]

    def _value(self, sql: str, *values: object) -> Any:
        return next((row[0] for row in self._look_up(sql, *values)), None)

    def _look_up(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self._direct.execute(sql, values).fetchall()


def _player(row: sqlite3.Row) -> Player:
    return _PLAYER.validate_python(dict(row))


def _deadline(row: dict[str, Any]) -> Deadline:
    reminded, borrowers = (tuple(json.loads(row.get(seats, "[]"))) for seats in ("reminded", "borrowers"))
    firm, banked = bool(row.get("firm")), row.get("banked", 0)
    return Deadline(row["prompt"], row["due"], row["warn_at"], reminded, firm, banked, borrowers)


def _results(rows: Sequence[sqlite3.Row], seats: Sequence[sqlite3.Row]) -> list[Result]:
    players = {game: tuple(map(_player, held)) for game, held in groupby(seats, lambda seat: seat["game"])}
    return [
        Result(
            game=row["game"],
            ruleset=row["ruleset"],
            at=row["at"],
            mark=row["mark"] and Mark(row["mark"]),
            places=tuple(Place(**place) for place in json.loads(row["places"])),
            players=players.get(row["game"], ()),
        )
        for row in rows
    ]


def _stage_of(snapshot: bytes) -> Stage:
    state = json.loads(zlib.decompress(snapshot))
    return Stage(state["round"], state["phase"])
