"""Queries about a server's club: its rules, its members' standing, its tables' upkeep and its results."""

import asyncio
import json
import sqlite3
from collections.abc import Sequence
from itertools import groupby

from bot.store.queries import Queries, player_of
from bot.store.rows import Dispute, Mark, Place, Result, ServerRules
from rulesets.kernel import Pace


class ClubReader(Queries):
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

    async def games_offered_to(self, user_id: int) -> list[int]:
        return await self._column("SELECT DISTINCT game FROM seats WHERE offered_to = ? AND offered_to != -1", user_id)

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

    async def next_upkeep(self) -> float | None:
        at: float | None = self._value("SELECT min(upkeep_at) FROM games WHERE upkeep_at IS NOT NULL")
        return at

    async def games_due_upkeep(self, now: float) -> list[int]:
        return await self._column("SELECT id FROM games WHERE upkeep_at <= ? ORDER BY upkeep_at", now)


def _results(rows: Sequence[sqlite3.Row], seats: Sequence[sqlite3.Row]) -> list[Result]:
    players = {game: tuple(map(player_of, held)) for game, held in groupby(seats, lambda seat: seat["game"])}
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
