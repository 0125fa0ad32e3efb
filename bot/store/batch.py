"""Writes that are committed together or not at all."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, field
from typing import Self

from bot.store.rows import NOBODY, Anchor, Ending, GameRow, LibraryEntry, ReadMessage, Status

KEPT_SNAPSHOTS = 50
_DRAFTS = ("drafts", "open_drafts", "open_controls")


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
        changing = {
            "guild_id": game.guild_id, "channel_id": game.channel_id, "arrived_at": game.arrived_at,
            "gm_id": game.gm_id, "co_gms": json.dumps(game.co_gms), "pace": game.pace, "options": game.options,
            "status": game.status, "paused_at": game.paused_at, "pause": game.pause, "pause_note": game.pause_note,
            "obstacle": game.obstacle, "moves": game.moves, "round": game.round, "phase": game.phase,
            "waiting": json.dumps(game.waiting), "unattended": game.unattended,
        }  # fmt: skip
        columns, values = ", ".join(changing), tuple(changing.values())
        if before is None:
            values = (game.id, game.ruleset, game.pack, *values)
            self._add(f"INSERT INTO games (id, ruleset, pack, {columns}) VALUES ({_blanks(values)})", *values)
        else:
            self._add(f"UPDATE games SET ({columns}) = ({_blanks(values)}) WHERE id = ?", *values, game.id)
        if before and game.pack != before.pack:
            self._add("UPDATE games SET pack = ? WHERE id = ?", game.pack, game.id).drop_unused_pack(before.pack)
        if before is None or game.players != before.players:
            self._add("DELETE FROM seats WHERE game = ?", game.id)
            for seat, player in enumerate(game.players):
                row = (game.id, seat, *astuple(player))
                self._add(f"INSERT INTO seats VALUES ({_blanks(row)})", *row)
        if before is None or (game.deadlines, game.status) != (before.deadlines, before.status):
            self._add("DELETE FROM deadlines WHERE game = ?", game.id)
            for deadline in game.deadlines:
                wake = deadline.wake if game.status is Status.RUNNING else None
                row = (game.id, deadline.prompt, deadline.due, deadline.warn_at, wake, json.dumps(deadline.reminded))
                self._add("INSERT INTO deadlines VALUES (?, ?, ?, ?, ?, ?, ?)", *row, deadline.firm)
        if game.status is Status.FINISHED:
            for table in _DRAFTS:
                self._add(f"DELETE FROM {table} WHERE game = ?", game.id)
        return self

    def move(
        self, game: GameRow, key: str | None, at: float, journal: str, state: str, phase_start: bool, back: int | None
    ) -> Self:
        """`back` is the move that this one went back to, if it is an undo or a rewind."""
        self._add("INSERT OR REPLACE INTO states VALUES (?, ?)", game.id, state)
        self._add("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", game.id, game.moves, key, at, journal, back)
        self._add(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?)",
            game.id,
            game.moves,
            phase_start,
            zlib.compress(state.encode(), 1),
        )
        return self._add(
            "DELETE FROM snapshots WHERE game = ? AND move = ? AND NOT phase_start",
            game.id,
            game.moves - KEPT_SNAPSHOTS,
        )

    def past_deadlines(self, game: GameRow, before: GameRow) -> Self:
        """Keep the deadlines that a move has closed or changed, for as long as the move could be undone."""
        standing = {(deadline.prompt, deadline.due) for deadline in game.deadlines}
        changed = [deadline for deadline in before.deadlines if (deadline.prompt, deadline.due) not in standing]
        for deadline in changed:
            self._add(
                "INSERT INTO past_deadlines VALUES (?, ?, ?, ?)", game.id, game.moves, deadline.prompt, deadline.due
            )
        if changed:
            self._add("DELETE FROM past_deadlines WHERE game = ? AND move <= ?", game.id, game.moves - KEPT_SNAPSHOTS)
        return self

    def postpone_past_deadlines(self, game: int, seconds: float) -> Self:
        return self._add("UPDATE past_deadlines SET due = due + ? WHERE game = ?", seconds, game)

    def prologue(self, game: int, at: float, journal: str) -> Self:
        """What happened before an imported game's first move."""
        return self._add("INSERT INTO log VALUES (?, 0, NULL, ?, ?, NULL)", game, at, journal)

    def ending(self, ending: Ending) -> Self:
        columns = vars(ending) | {"deadlines": json.dumps([asdict(deadline) for deadline in ending.deadlines])}
        row = tuple(columns.values())
        return self._add(f"INSERT INTO endings ({', '.join(columns)}) VALUES ({_blanks(row)})", *row)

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

    def purge(self, game: int) -> Self:
        """All but the game's own row, which keeps its id from being used again."""
        for table in ("states", "log", "snapshots", "past_deadlines", "endings", "anchors", "outbox", *_DRAFTS):
            self._add(f"DELETE FROM {table} WHERE game = ?", game)
        return self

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

    def alive(self, at: float) -> Self:
        return self._add("INSERT OR REPLACE INTO meta VALUES ('alive_at', ?)", at)

    def synced(self, fingerprint: str) -> Self:
        return self._add("INSERT OR REPLACE INTO meta VALUES ('commands', ?)", fingerprint)

    def postpone_deadlines(self, seconds: float) -> Self:
        running = "SELECT game FROM deadlines WHERE wake IS NOT NULL"
        self._add(f"UPDATE past_deadlines SET due = due + ? WHERE game IN ({running})", seconds)
        return self._add(
            "UPDATE deadlines SET due = due + ?, warn_at = warn_at + ?, wake = wake + ? WHERE wake IS NOT NULL",
            *[seconds] * 3,
        )

    def _add(self, sql: str, *values: object) -> Self:
        self.statements.append((sql, values))
        return self


def _blanks(values: tuple[object, ...]) -> str:
    return ", ".join("?" * len(values))
