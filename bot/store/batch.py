"""Writes that are committed together or not at all."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, astuple, dataclass, field, fields
from typing import Self

from bot.store.frames import snapshot_of
from bot.store.rows import (
    NOBODY,
    Anchor,
    Dispute,
    Ending,
    GameRow,
    LibraryEntry,
    ReadMessage,
    Result,
    ServerRules,
    Status,
    WebKey,
)

KEPT_SNAPSHOTS = 50
_WORTH_FORGIVING = 60
"""The seconds of downtime from which it is taken off the time that players have been awaited."""
_KEPT_WHILE_UNFINISHED = ("drafts", "open_drafts", "open_controls", "kicks")
_CHANGING = [
    column.name for column in fields(GameRow) if column.name not in ("id", "ruleset", "pack", "players", "deadlines")
]
_LISTS = ("co_gms", "waiting", "waiting_since")


@dataclass
class Batch:
    statements: list[tuple[str, tuple[object, ...]]] = field(default_factory=list)

    def pack(self, digest: str, body: str) -> Self:
        return self._add("INSERT OR IGNORE INTO packs VALUES (?, ?)", digest, body)

    def drop_unused_pack(self, digest: str) -> Self:
        return self._add(
            "DELETE FROM packs WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM games WHERE pack = hash)"
            " AND NOT EXISTS (SELECT 1 FROM shelves WHERE pack = hash)",
            digest,
        )

    def add_to_library(self, row: LibraryEntry) -> Self:
        return self._add(f"INSERT OR REPLACE INTO shelves VALUES ({_blanks(astuple(row))})", *astuple(row))

    def remove_from_library(self, row: LibraryEntry) -> Self:
        sql = "DELETE FROM shelves WHERE (guild_id, ruleset, key) = (?, ?, ?)"
        return self._add(sql, row.guild_id, row.ruleset, row.key)

    def forget_uploader(self, user_id: int) -> Self:
        return self._add("UPDATE shelves SET user_id = ? WHERE user_id = ?", NOBODY, user_id)

    def game(self, game: GameRow, before: GameRow | None) -> Self:
        if before is None:
            self._insert("games", {"id": game.id, "ruleset": game.ruleset, "pack": game.pack, **_changes(game, None)})
        else:
            self._update("games", _changes(game, before), "id = ?", game.id)
        if before and game.pack != before.pack:
            self._add("UPDATE games SET pack = ? WHERE id = ?", game.pack, game.id).drop_unused_pack(before.pack)
        self._seats(game, before)
        if before is None or (game.deadlines, game.status) != (before.deadlines, before.status):
            self._deadlines(game)
        if game.status is Status.FINISHED:
            for table in _KEPT_WHILE_UNFINISHED:
                self._add(f"DELETE FROM {table} WHERE game = ?", game.id)
        elif before and before.status is Status.FINISHED:
            self._add("DELETE FROM results WHERE game = ?", game.id)
        return self

    def _seats(self, game: GameRow, before: GameRow | None) -> None:
        earlier = before.players if before else ()
        if len(game.players) < len(earlier):
            self._add("DELETE FROM seats WHERE game = ? AND seat >= ?", game.id, len(game.players))
        for seat, player in enumerate(game.players):
            if seat >= len(earlier):
                self._replace("seats", {"game": game.id, "seat": seat, **vars(player)})
            elif player is not earlier[seat]:
                was = vars(earlier[seat])
                changes = {column: value for column, value in vars(player).items() if value != was[column]}
                self._update("seats", changes, "game = ? AND seat = ?", game.id, seat)
        # Were they only refused, a replaced player's links would work again if that player came back.
        for user_id in {player.user_id for player in earlier if player.person} - {now.user_id for now in game.players}:
            self.drop_web_keys(game.id, user_id)

    def _deadlines(self, game: GameRow) -> None:
        self._add("DELETE FROM deadlines WHERE game = ?", game.id)
        for deadline in game.deadlines:
            wake = deadline.wake if game.status is Status.RUNNING else None
            seats = {"reminded": json.dumps(deadline.reminded), "borrowers": json.dumps(deadline.borrowers)}
            self._replace("deadlines", {"game": game.id, "wake": wake, **vars(deadline), **seats})

    def move(
        self, game: GameRow, key: str | None, at: float, journal: str, state: str, phase_start: bool, back: int | None
    ) -> Self:
        """`back` is the move that this one went back to, if it is an undo or a rewind."""
        self.state(game.id, state)
        self._add("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", game.id, game.moves, key, at, journal, back)
        self._add("INSERT INTO snapshots VALUES (?, ?, ?, ?)", game.id, game.moves, phase_start, snapshot_of(state))
        if game.moves < KEPT_SNAPSHOTS:
            return self
        oldest = (game.id, game.moves - KEPT_SNAPSHOTS)
        self._add(
            "INSERT INTO frames SELECT old.game, old.move, frame_of(old.body, next.body) FROM snapshots AS old"
            " JOIN snapshots AS next ON (next.game, next.move) = (old.game, old.move + 1)"
            " WHERE old.game = ? AND old.move = ? AND NOT old.phase_start",
            *oldest,
        )
        return self._add("DELETE FROM snapshots WHERE game = ? AND move = ? AND NOT phase_start", *oldest)

    def state(self, game: int, state: str) -> Self:
        return self._add(
            "INSERT INTO states VALUES (?, ?) ON CONFLICT (game) DO UPDATE SET body = excluded.body", game, state
        )

    def past_deadlines(self, game: GameRow, before: GameRow) -> Self:
        """Keep the deadlines that a move has closed or changed, for as long as the move could be undone."""
        standing = {(deadline.prompt, deadline.due) for deadline in game.deadlines}
        changed = [deadline for deadline in before.deadlines if (deadline.prompt, deadline.due) not in standing]
        for deadline in changed:
            # What a time bank lent has been paid back, so an undo must not return it too.
            due = deadline.due - deadline.banked
            self._add("INSERT INTO past_deadlines VALUES (?, ?, ?, ?)", game.id, game.moves, deadline.prompt, due)
        if changed:
            self._add("DELETE FROM past_deadlines WHERE game = ? AND move <= ?", game.id, game.moves - KEPT_SNAPSHOTS)
        return self

    def postpone_past_deadlines(self, game: int, seconds: float) -> Self:
        return self._add("UPDATE past_deadlines SET due = due + ? WHERE game = ?", seconds, game)

    def prologue(self, game: int, at: float, journal: str) -> Self:
        """What happened before an imported game's first move."""
        return self.told(game, 0, at, journal)

    def told(self, game: int, move: int, at: float, journal: str) -> Self:
        """A move of which only the story is known."""
        return self._add("INSERT INTO log VALUES (?, ?, NULL, ?, ?, NULL)", game, move, at, journal)

    def ending(self, ending: Ending) -> Self:
        columns = vars(ending) | {"deadlines": json.dumps([asdict(deadline) for deadline in ending.deadlines])}
        return self._insert("endings", columns)

    def drop_ending(self, game: int) -> Self:
        return self._add("DELETE FROM endings WHERE game = ?", game)

    def reword_message(self, message: int, body: str) -> Self:
        return self._add("UPDATE outbox SET letter = ? WHERE id = ?", body, message)

    def forget_names(self, game: int, names: Iterable[str]) -> Self:
        """The copy that is kept of the latest post spells out names, and so may a half-made move."""
        for name in names:
            self._add(
                "DELETE FROM drafts WHERE game = ? AND instr(body, ?)", game, json.dumps(name, ensure_ascii=False)[1:-1]
            )
        return self._add("DELETE FROM anchors WHERE game = ? AND slot = 'latest'", game)

    def delete(self, tables: Iterable[str], column: str, value: int) -> Self:
        for table in tables:
            self._add(f"DELETE FROM {table} WHERE {column} = ?", value)
        return self

    def delete_game(self, game: GameRow) -> Self:
        """Its own row, which goes last. Its id is never used again, since old buttons name it."""
        later = "ON CONFLICT (key) DO UPDATE SET value = max(value, excluded.value)"
        self._add(f"INSERT INTO meta VALUES ('last_deleted_game', ?) {later}", game.id)
        return self._add("DELETE FROM games WHERE id = ?", game.id).drop_unused_pack(game.pack)

    def forget_mentions(self, user_id: int) -> Self:
        """Take a user out of the unsent messages that name users who have no seat."""
        others = "SELECT json_group_array(value) FROM json_each(letter, '$.users') WHERE value != ?"
        return self._add(
            f"UPDATE outbox SET letter = json_set(letter, '$.users', json(({others})))"
            " WHERE ? IN (SELECT value FROM json_each(letter, '$.users'))",
            user_id,
            user_id,
        )

    def put_off_upkeep(self, game: int, until: float) -> Self:
        return self._add("UPDATE games SET upkeep_at = ? WHERE id = ?", until, game)

    def server_rules(self, rules: ServerRules) -> Self:
        return self._replace("servers", vars(rules) | {"channels": json.dumps(rules.channels)})

    def bar(self, guild_id: int, user_id: int, *, barred: bool) -> Self:
        return self._listing("bars", guild_id, user_id, barred)

    def show_speed(self, guild_id: int, user_id: int, *, shown: bool) -> Self:
        return self._listing("shown_speeds", guild_id, user_id, shown)

    def _listing(self, table: str, guild_id: int, user_id: int, listed: bool) -> Self:
        if listed:
            return self._add(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", guild_id, user_id)
        return self._add(f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", guild_id, user_id)

    def kick(self, game: int, user_id: int) -> Self:
        return self._add("INSERT OR IGNORE INTO kicks VALUES (?, ?)", game, user_id)

    def lift_kicks(self, game: int) -> Self:
        return self._add("DELETE FROM kicks WHERE game = ?", game)

    def dispute(self, game: int, dispute: Dispute) -> Self:
        return self._replace("disputes", {"game": game, **vars(dispute)})

    def settle_dispute(self, game: int, move: int) -> Self:
        return self._add("DELETE FROM disputes WHERE game = ? AND move = ?", game, move)

    def side_thread(self, game: int, side: str, thread_id: int) -> Self:
        return self._replace("side_threads", {"game": game, "side": side, "thread_id": thread_id})

    def result(self, result: Result) -> Self:
        places = json.dumps([vars(place) for place in result.places])
        return self._replace("results", {"game": result.game, "at": result.at, "mark": result.mark, "places": places})

    def message(self, game: int, lane: str, slot: str | None, at: float, message: str) -> Self:
        """A message with a slot replaces that slot's unsent message."""
        columns = "game, lane, slot, at, letter"
        return self._add(
            f"INSERT OR REPLACE INTO outbox ({columns}) VALUES (?, ?, ?, ?, ?)", game, lane, slot, at, message
        )

    def rewrite_message(self, message: int, body: str) -> Self:
        return self._add("UPDATE outbox SET letter = ? WHERE id = ?", body, message)

    def drop_slot(self, game: int, slot: str) -> Self:
        return self._add("DELETE FROM outbox WHERE game = ? AND slot = ?", game, slot)

    def change_channel(self, game: int, old_lane: str, new_lane: str) -> Self:
        """Unsent posts follow the game, and those already sent can no longer be edited."""
        self._add("UPDATE outbox SET lane = ? WHERE game = ? AND lane = ?", new_lane, game, old_lane)
        return self._add("DELETE FROM anchors WHERE game = ?", game)

    def drop_messages(self, game: int) -> Self:
        return self._add("DELETE FROM outbox WHERE game = ?", game)

    def anchor(self, game: int, anchor: Anchor) -> Self:
        sql = "INSERT OR REPLACE INTO anchors VALUES (?, ?, ?, ?)"
        return self._add(sql, game, anchor.slot, anchor.message_id, anchor.body)

    def receipt(self, message: int, game: int, anchor: Anchor | None) -> Self:
        if anchor:
            self.anchor(game, anchor)
        return self._add("DELETE FROM outbox WHERE id = ?", message)

    def draft(self, game: int, token: str, body: str) -> Self:
        return self._add("INSERT OR IGNORE INTO drafts VALUES (?, ?, ?)", game, token, body)

    def direct_message(self, message: ReadMessage) -> Self:
        return self._add("INSERT OR REPLACE INTO direct_messages VALUES (?, ?, ?, ?, ?)", *astuple(message))

    def forget_direct_messages(self, before: float) -> Self:
        """One that a look for missed DMs could still find is kept."""
        oldest_gap = "coalesce((SELECT min(since) FROM dm_gaps), ?)"
        return self._add(f"DELETE FROM direct_messages WHERE at < min(?, {oldest_gap})", before, before)

    def dms_read_to(self, at: float) -> Self:
        """Every earlier DM has been read, or lies in a gap that `dm_gaps` has noted."""
        later = "ON CONFLICT (key) DO UPDATE SET value = max(value, excluded.value)"
        return self._add(f"INSERT INTO meta VALUES ('dms_read_to', ?) {later}", at)

    def dms_first_read_to(self, at: float) -> Self:
        return self._add("INSERT OR IGNORE INTO meta VALUES ('dms_read_to', ?)", at)

    def open_dm_gaps(self) -> Self:
        """Note a gap for every game in play. One that has an older gap keeps that."""
        since = "(SELECT value FROM meta WHERE key = 'dms_read_to')"
        in_play = "status IN ('running', 'paused')"
        return self._add(f"INSERT OR IGNORE INTO dm_gaps SELECT id, {since} FROM games WHERE {in_play}")

    def close_dm_gap(self, game: int) -> Self:
        return self._add("DELETE FROM dm_gaps WHERE game = ?", game)

    def open_draft(self, game: int, seat: int, custom_id: str, move: int) -> Self:
        return self._add("INSERT OR REPLACE INTO open_drafts VALUES (?, ?, ?, ?)", game, seat, custom_id, move)

    def drop_open_draft(self, game: int, seat: int) -> Self:
        return self._add("DELETE FROM open_drafts WHERE game = ? AND seat = ?", game, seat)

    def open_control(self, game: int, seat: int, custom_id: str, move: int) -> Self:
        return self._add("INSERT OR REPLACE INTO open_controls VALUES (?, ?, ?, ?)", game, seat, custom_id, move)

    def drop_open_control(self, game: int, seat: int) -> Self:
        return self._add("DELETE FROM open_controls WHERE game = ? AND seat = ?", game, seat)

    def web_key(self, key: WebKey, most: int) -> Self:
        """Of its holder's keys of that kind, only the `most` newest stay."""
        alike = "SELECT hash FROM web_keys WHERE (game, user_id, kind) = (?, ?, ?) ORDER BY expires DESC"
        self._add(
            f"DELETE FROM web_keys WHERE hash IN ({alike} LIMIT -1 OFFSET ?)", key.game, key.user_id, key.kind, most - 1
        )
        return self._add("INSERT INTO web_keys VALUES (?, ?, ?, ?, ?)", *astuple(key))

    def drop_web_key(self, digest: str) -> Self:
        return self._add("DELETE FROM web_keys WHERE hash = ?", digest)

    def drop_web_keys(self, game: int, user_id: int) -> Self:
        return self._add("DELETE FROM web_keys WHERE game = ? AND user_id = ?", game, user_id)

    def drop_expired_web_keys(self, now: float) -> Self:
        return self._add("DELETE FROM web_keys WHERE expires <= ?", now)

    def alive(self, at: float) -> Self:
        return self._add("INSERT OR REPLACE INTO meta VALUES ('alive_at', ?)", at)

    def synced(self, fingerprint: str) -> Self:
        return self._add("INSERT OR REPLACE INTO meta VALUES ('commands', ?)", fingerprint)

    def postpone_deadlines(self, seconds: float) -> Self:
        self._add("UPDATE games SET nudged_at = nudged_at + ? WHERE nudged_at AND upkeep_at IS NOT NULL", seconds)
        self._add(
            "UPDATE games SET motion = json_set(motion, '$.closes_at', json_extract(motion, '$.closes_at') + ?)"
            " WHERE motion IS NOT NULL AND upkeep_at IS NOT NULL",
            seconds,
        )
        if seconds > _WORTH_FORGIVING:
            later = "SELECT json_group_array(value + ?) FROM json_each(waiting_since)"
            self._add(f"UPDATE games SET waiting_since = ({later}) WHERE status = 'running'", seconds)
        running = "SELECT game FROM deadlines WHERE wake IS NOT NULL"
        self._add(f"UPDATE past_deadlines SET due = due + ? WHERE game IN ({running})", seconds)
        return self._add(
            "UPDATE deadlines SET due = due + ?, warn_at = warn_at + ?, wake = wake + ? WHERE wake IS NOT NULL",
            *[seconds] * 3,
        )

    def _insert(self, table: str, columns: Mapping[str, object]) -> Self:
        row = tuple(columns.values())
        return self._add(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({_blanks(row)})", *row)

    def _update(self, table: str, changes: Mapping[str, object], where: str, *keys: object) -> Self:
        """Only what has changed, since setting a column rewrites each index that has it."""
        if not changes:
            return self
        row = tuple(changes.values())
        return self._add(f"UPDATE {table} SET ({', '.join(changes)}) = ({_blanks(row)}) WHERE {where}", *row, *keys)

    def _replace(self, table: str, columns: Mapping[str, object]) -> Self:
        row = tuple(columns.values())
        return self._add(f"INSERT OR REPLACE INTO {table} ({', '.join(columns)}) VALUES ({_blanks(row)})", *row)

    def _add(self, sql: str, *values: object) -> Self:
        self.statements.append((sql, values))
        return self


def _changes(game: GameRow, before: GameRow | None) -> dict[str, object]:
    """The columns that differ, as they are stored. Upkeep is also put off behind the row's back, so it always does."""
    now, was = vars(game), vars(before) if before else {}
    changes = {column: now[column] for column in _CHANGING if column not in was or now[column] != was[column]}
    for column in changes.keys() & _LISTS:
        changes[column] = json.dumps(changes[column])
    if game.motion and "motion" in changes:
        changes["motion"] = json.dumps(asdict(game.motion))
    if game.upkeep_at is not None:
        changes["upkeep_at"] = game.upkeep_at
    return changes


def _blanks(values: tuple[object, ...]) -> str:
    return ", ".join("?" * len(values))
