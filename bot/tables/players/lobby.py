"""From creating a table to starting its game."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

from bot.store.rows import NOBODY, GameRow, Player, Status
from bot.tables.core import catalog
from bot.tables.core.messages import LobbyCard
from bot.tables.core.repository import Repository, stored
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from rulesets.kernel import Options, Pace, Pack, Preset, Refusal, Ruleset
from rulesets.kernel.agents.base import Level
from rulesets.kernel.display.markup import literal, nth_name
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.matching import words

COMPUTERS = ("Altair", "Bellatrix", "Canopus", "Electra", "Fomalhaut", "Gemma", "Hamal", "Jabbah", "Kochab", "Lesath")


@dataclass(frozen=True)
class Lobby:
    tables: Repository

    async def create(
        self,
        rules: Ruleset[Any],
        guild_id: int,
        channel_id: int,
        gm_id: int,
        pace: Pace,
        options: Options,
        players: tuple[Player, ...] = (),
        pack: Pack | None = None,
    ) -> Table:
        draft = Table(
            id=0,
            pack="",
            ruleset=rules.key,
            rules=rules,
            content=pack or catalog.default_pack(rules),
            guild_id=guild_id,
            channel_id=channel_id,
            gm_id=gm_id,
            pace=pace,
            options=options.model_dump_json(),
            players=players,
        )
        options.check(draft.content)
        async with self.tables.create(draft) as transaction:
            transaction.messages.append(LobbyCard())
        return transaction.table

    async def rematch(self, game: int, user_id: int) -> Table:
        """A new lobby with the same players, settings and pack. Whoever asks for it is its GM."""
        old = await self.tables.get(game)
        if user_id not in old.gms:
            old.require_seats(user_id)
        people = {player.user_id: replace(player, missed=0) for player in old.players if player.user_id != NOBODY}
        players = tuple(people.values())
        return await self.create(
            old.rules, old.guild_id, old.channel_id, user_id, old.pace, old.settings, players, old.content
        )

    async def join(self, game: int, user_id: int, name: str) -> Table:
        async with self._transaction(game) as transaction:
            table = transaction.table
            if table.seats_of(user_id):
                raise Refusal("You have already joined.")
            transaction.change(players=_with_newcomer(table, user_id, name))
        return transaction.table

    async def choose_role(self, game: int, user_id: int, name: str, role: str) -> Table:
        """Whoever chooses has joined. An empty `role` withdraws their choice."""
        async with self._transaction(game) as transaction:
            table = transaction.table
            if table.rules.lobby_roles is None:
                raise Refusal(f"{table.rules.title} has nothing to choose in the lobby.")
            if role:
                taken = [player.role for player in table.players if player.user_id != user_id]
                table.rules.lobby_roles.require_free(role, taken)
            seated = table.players if table.seats_of(user_id) else _with_newcomer(table, user_id, name)
            players = (replace(player, role=role) if player.user_id == user_id else player for player in seated)
            transaction.change(players=tuple(players))
        return transaction.table

    async def refresh_name(self, channel_id: int, user_id: int, name: str) -> None:
        """Call a player of a channel's game what its server calls them now."""
        row = await self.tables.read.game(await self.tables.read.latest_in(channel_id) or 0)
        if row is None or row.status is Status.FINISHED or _renamed(row, user_id, name) == row.players:
            return
        async with self.tables.transaction(row.id) as transaction:
            transaction.change(players=_renamed(transaction.table, user_id, name))
            if transaction.table.status is Status.LOBBY:
                transaction.messages.append(LobbyCard())

    async def add_computers(self, game: int, user_id: int, count: int, level: Level = Level.BASIC) -> Table:
        async with self._transaction(game, " /gm substitute has the computer look after a seat.") as transaction:
            table = transaction.table
            table.require_gm(user_id)
            if not 0 < count <= _seats_free(table):
                raise Refusal(f"This table has room for {_seats_free(table) or 'no'} more, so {count} cannot be added.")
            transaction.change(players=_with_computers(table.players, count, level))
        return transaction.table

    async def practice(
        self,
        rules: Ruleset[Any],
        guild_id: int,
        channel_id: int,
        learner: Player,
        seats: int,
        options: Options,
        level: Level = Level.BASIC,
    ) -> Table:
        """Start a game at once, with no clock, for one person who is also its GM."""
        rules.check_players(seats, confirmed=True)
        players = _against_computers(learner, seats, level)
        table = await self.create(rules, guild_id, channel_id, learner.user_id, Pace.NONE, options, players)
        return await self.start(table.id, learner.user_id, confirmed=True, practice=True)

    async def lesson(self, rules: Ruleset[Any], guild_id: int, channel_id: int, learner: Player) -> Table:
        """Start the ruleset's guided game at once, for one person who is also its GM."""
        match = Match.start_lesson(rules, catalog.default_pack(rules), secrets.token_hex(32))
        players = _against_computers(learner, match.game.seat_count, Level.BASIC)
        table = await self.create(rules, guild_id, channel_id, learner.user_id, Pace.NONE, match.game.options, players)
        async with self._transaction(table.id) as transaction:
            transaction.change(status=Status.RUNNING, started=match, players=players)
        return transaction.table

    async def remove(self, game: int, user_id: int, *, by: int) -> Table:
        async with self._transaction(game) as transaction:
            if by != user_id:
                transaction.table.require_gm(by)
            if not transaction.table.seats_of(user_id):
                raise Refusal("You have not joined this game." if by == user_id else "They have already left.")
            transaction.change(
                players=tuple(player for player in transaction.table.players if player.user_id != user_id)
            )
        return transaction.table

    async def set_pace(self, game: int, user_id: int, pace: Pace) -> Table:
        async with self._transaction(game) as transaction:
            transaction.table.require_gm(user_id)
            transaction.change(pace=pace)
        return transaction.table

    async def set_preset(self, game: int, user_id: int, preset: Preset) -> Table:
        async with self._transaction(game) as transaction:
            table = transaction.table
            table.require_gm(user_id)
            settings = table.rules.options_under(preset, table.settings)
            transaction.change(pace=preset.pace, options=settings.model_dump_json())
        return transaction.table

    async def set_options(self, game: int, user_id: int, typed: str) -> Table:
        async with self._transaction(game) as transaction:
            transaction.table.require_gm(user_id)
            settings = transaction.table.settings.changed(typed)
            settings.check(transaction.table.content)
            transaction.change(options=settings.model_dump_json())
        return transaction.table

    async def set_pack(self, game: int, user_id: int, pack: Pack) -> Table:
        async with self._transaction(game) as transaction:
            transaction.table.require_gm(user_id)
            transaction.change(content=pack, pack=stored(pack)[0])
        return transaction.table

    async def start(self, game: int, user_id: int, *, confirmed: bool = False, practice: bool = False) -> Table:
        async with self._transaction(game) as transaction:
            table = transaction.table
            table.require_gm(user_id)
            table.rules.check_players(len(table.players), confirmed=confirmed)
            if not any(player.person for player in table.players):
                raise Refusal("Computer players need a person to play against. Press Join first.")
            seed = secrets.token_hex(32)
            seats = len(table.players)
            timed = table.pace is not Pace.NONE
            roles = [player.role for player in table.players]
            match = Match.start(
                table.rules, table.content, table.settings, seats, seed, table.pace, timed=timed, roles=roles
            )
            match.game.computers = [seat for seat, player in enumerate(table.players) if player.computer]
            match.game.smart_computers = [
                seat for seat in match.game.computers if table.players[seat].level == Level.SMART
            ]
            if practice:
                match.tutor(0)
            transaction.change(status=Status.RUNNING, started=match)
        return transaction.table

    @asynccontextmanager
    async def _transaction(self, game: int, advice: str = "") -> AsyncIterator[Transaction]:
        async with self.tables.transaction(game) as transaction:
            transaction.table.require_unfinished()
            if transaction.table.status is not Status.LOBBY:
                raise Refusal(f"This game has already started.{advice}")
            yield transaction
            transaction.messages.append(LobbyCard())


def _renamed(row: GameRow, user_id: int, name: str) -> tuple[Player, ...]:
    """Nobody else's name changes, so taking a rival's name takes none of the orders that name the rival."""
    players = list(row.players)
    for seat in row.seats_of(user_id):
        others = [player.name for other, player in enumerate(players) if other != seat]
        players[seat] = replace(players[seat], name=distinct(name, others))
    return tuple(players)


def _seats_free(table: Table) -> int:
    most: int = max([*table.rules.players, *table.rules.players_at_a_stretch])
    return most - len(table.players)


def _with_newcomer(table: Table, user_id: int, name: str) -> tuple[Player, ...]:
    if not _seats_free(table):
        raise Refusal(f"This table is full: {table.rules.title} cannot seat more than {len(table.players)}.")
    return (*table.players, Player(user_id, distinct(name, table.names)))


def _against_computers(learner: Player, seats: int, level: Level) -> tuple[Player, ...]:
    return _with_computers((replace(learner, name=distinct(learner.name, [])),), seats - 1, level)


def _with_computers(players: tuple[Player, ...], count: int, level: Level) -> tuple[Player, ...]:
    for _ in range(count):
        taken = {player.user_id for player in players}
        number = next(free for free in range(len(players) + 1) if NOBODY - 1 - free not in taken)
        name = distinct(f"{COMPUTERS[number % len(COMPUTERS)]} (bot)", [player.name for player in players])
        players = (*players, Player(NOBODY - 1 - number, name, level=level))
    return players


def distinct(name: str, taken: list[str]) -> str:
    """Typed orders name players, so no two at a table may be spelled alike."""
    base = literal(name)[:32].strip() or "Player"
    spellings = {"".join(words(other)) for other in taken}
    candidates = (nth_name(base, earlier) for earlier in range(len(taken) + 1))
    return next(candidate for candidate in candidates if "".join(words(candidate)) not in spellings)
