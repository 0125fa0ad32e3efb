"""From creating a table to starting its game."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any

from bot.store.rows import NOBODY, GameRow, Player, Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import Timing
from bot.tables.core.messages import GmNotice, LobbyCard, Notice, Offer, SideThread
from bot.tables.core.repository import Repository, stored
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from rulesets.kernel import Options, Pace, Pack, Preset, Refusal, Ruleset, counted
from rulesets.kernel.agents.base import Level
from rulesets.kernel.display.markup import literal, nth_name
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.matching import words

COMPUTERS = ("Altair", "Bellatrix", "Canopus", "Electra", "Fomalhaut", "Gemma", "Hamal", "Jabbah", "Kochab", "Lesath")
_INHERITED = (
    *("ruleset", "rules", "content", "options", "guild_id", "channel_id", "parent_id"),
    *("pace", "move_seconds", "bank_seconds", "starts_with", "self_run"),
)
"""What a rematch keeps."""


@dataclass(frozen=True)
class Setup:
    """How a table is run, apart from its rules. Each field is one of `GameRow`'s."""

    move_seconds: int = 0
    bank_seconds: int = 0
    starts_with: int = 0
    self_run: bool = False
    parent_id: int = 0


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
        setup: Setup | None = None,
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
            **vars(setup or Setup()),
        )
        options.check(draft.content)
        async with self.tables.create(draft) as transaction:
            transaction.messages.append(LobbyCard())
        return transaction.table

    async def rematch(self, game: int, user_id: int) -> Table:
        """A new lobby with the same settings, pack and computers. Whoever asks is its GM, and the others are asked."""
        old = await self.tables.get(game)
        if user_id not in old.gms:
            old.require_seats(user_id)
        await self.tables.gate.require(old.guild_id, user_id)
        kept = {
            player.user_id: _afresh(player) for player in old.players if player.computer or player.user_id == user_id
        }
        others = {player.user_id for player in old.players if player.person and not player.vacant} - {user_id}
        asked = sorted(other for other in others if not self.tables.read.club.is_barred(old.guild_id, other))
        draft = Table(
            id=0,
            pack="",
            gm_id=user_id,
            players=tuple(kept.values()),
            rematch=True,
            **{name: getattr(old, name) for name in _INHERITED},
        )
        async with self.tables.create(draft) as transaction:
            if asked:
                text = "A rematch is open. Press Join below to play: seats and sides will be drawn afresh."
                transaction.messages.append(Notice(text=text, users=asked))
            transaction.messages.append(LobbyCard())
        return transaction.table

    async def join(self, game: int, user_id: int, name: str) -> Table:
        async with self._transaction(game, user_id) as transaction:
            table = transaction.table
            if table.seats_of(user_id):
                raise Refusal("You have already joined.")
            transaction.change(players=await self._with_newcomer(table, user_id, name))
        return transaction.table

    async def choose_role(self, game: int, user_id: int, name: str, role: str) -> Table:
        """Whoever chooses has joined. An empty `role` withdraws their choice."""
        async with self._transaction(game, user_id) as transaction:
            table = transaction.table
            if table.rules.lobby_roles is None:
                raise Refusal(f"{table.rules.title} has nothing to choose in the lobby.")
            if role:
                taken = [player.role for player in table.players if player.user_id != user_id]
                table.rules.lobby_roles.require_free(role, taken)
            seated = table.players if table.seats_of(user_id) else await self._with_newcomer(table, user_id, name)
            players = (replace(player, role=role) if player.user_id == user_id else player for player in seated)
            transaction.change(players=tuple(players))
        return transaction.table

    async def refresh_name(self, channel_id: int, user_id: int, name: str) -> None:
        """Call a player of a channel's game what its server calls them now."""
        row = await self.tables.row(await self.tables.read.latest_in(channel_id) or 0)
        if row is None or all(row.players[seat].name == name for seat in row.seats_of(user_id)):
            return
        if row.status is Status.FINISHED or _renamed(row, user_id, name) == row.players:
            return
        if self.tables.read.club.is_barred(row.guild_id, user_id):
            # A nickname would be a way to speak through the bot.
            return
        async with self.tables.transaction(row.id) as transaction:
            transaction.change(players=_renamed(transaction.table, user_id, name))
            if transaction.table.status is Status.LOBBY:
                transaction.messages.append(LobbyCard())

    async def add_computers(self, game: int, user_id: int, count: int, level: Level = Level.BASIC) -> Table:
        async with self._transaction(
            game, user_id, " /gm substitute has the computer look after a seat."
        ) as transaction:
            table = transaction.table
            table.require_gm(user_id)
            if not 0 < count <= seats_free(table):
                raise Refusal(f"This table has room for {seats_free(table) or 'no'} more, so {count} cannot be added.")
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
        setup: Setup | None = None,
    ) -> Table:
        """Start a game at once, with no clock, for one person who is also its GM."""
        rules.check_players(seats, confirmed=True)
        players = _against_computers(learner, seats, level)
        table = await self.create(
            rules, guild_id, channel_id, learner.user_id, Pace.NONE, options, players, setup=setup
        )
        return await self.start(table.id, learner.user_id, confirmed=True, practice=True)

    async def lesson(
        self, rules: Ruleset[Any], guild_id: int, channel_id: int, learner: Player, setup: Setup | None = None
    ) -> Table:
        """Start the ruleset's guided game at once, for one person who is also its GM."""
        match = Match.start_lesson(rules, catalog.default_pack(rules), secrets.token_hex(32))
        players = _against_computers(learner, match.game.seat_count, Level.BASIC)
        table = await self.create(
            rules, guild_id, channel_id, learner.user_id, Pace.NONE, match.game.options, players, setup=setup
        )
        async with self._transaction(table.id, learner.user_id) as transaction:
            transaction.change(status=Status.RUNNING, started=match, players=players)
        return transaction.table

    async def remove(self, game: int, user_id: int, *, by: int) -> Table:
        async with self._transaction(game, by) as transaction:
            if by != user_id:
                transaction.table.require_gm(by)
            if user_id not in (by, *transaction.table.gms) and user_id > NOBODY:
                transaction.also.kick(game, user_id)
            if not transaction.table.seats_of(user_id):
                raise Refusal("You have not joined this game." if by == user_id else "They have already left.")
            transaction.change(
                players=tuple(player for player in transaction.table.players if player.user_id != user_id)
            )
        return transaction.table

    async def set_pace(self, game: int, user_id: int, timing: Timing | None, bank: int | None = None) -> Table:
        """What is None stays as it is."""
        async with self._as_gm(game, user_id) as transaction:
            if timing:
                transaction.change(pace=timing.pace, move_seconds=timing.seconds)
            if bank is not None:
                transaction.change(bank_seconds=bank)
        return transaction.table

    async def start_with(self, game: int, user_id: int, players: int) -> Table:
        """Start by itself once so many are seated, or with 0 never."""
        async with self._as_gm(game, user_id) as transaction:
            check_start_count(transaction.table.rules, players)
            transaction.change(starts_with=players)
        return transaction.table

    async def set_self_run(self, game: int, user_id: int, *, self_run: bool) -> Table:
        async with self._as_gm(game, user_id) as transaction:
            transaction.change(self_run=self_run)
        return transaction.table

    async def lift_kicks(self, game: int, user_id: int) -> Table:
        async with self._as_gm(game, user_id) as transaction:
            transaction.also.lift_kicks(game)
        return transaction.table

    async def set_preset(self, game: int, user_id: int, preset: Preset) -> Table:
        async with self._transaction(game, user_id) as transaction:
            table = transaction.table
            table.require_gm(user_id)
            settings = table.rules.options_under(preset, table.settings)
            transaction.change(pace=preset.pace, move_seconds=0, options=settings.model_dump_json())
        return transaction.table

    async def set_options(self, game: int, user_id: int, typed: str) -> Table:
        async with self._as_gm(game, user_id) as transaction:
            settings = transaction.table.settings.changed(typed)
            settings.check(transaction.table.content)
            transaction.change(options=settings.model_dump_json())
        return transaction.table

    async def set_pack(self, game: int, user_id: int, pack: Pack) -> Table:
        async with self._as_gm(game, user_id) as transaction:
            transaction.change(content=pack, pack=stored(pack)[0])
        return transaction.table

    async def start(self, game: int, user_id: int, *, confirmed: bool = False, practice: bool = False) -> Table:
        async with self._as_gm(game, user_id) as transaction:
            transaction.table.rules.check_players(len(transaction.table.players), confirmed=confirmed)
            _begin(transaction)
            if practice:
                transaction.match.tutor(0)
        return transaction.table

    async def _with_newcomer(self, table: Table, user_id: int, name: str) -> tuple[Player, ...]:
        if user_id not in table.gms and user_id in await self.tables.read.club.kicked_from(table.id):
            raise Refusal("The GM kicked you from this lobby. They can let you back in, under More…")
        if not seats_free(table):
            raise Refusal(f"This table is full: {table.rules.title} cannot seat more than {len(table.players)}.")
        return (*table.players, Player(user_id, distinct(name, table.names)))

    @asynccontextmanager
    async def _as_gm(self, game: int, user_id: int) -> AsyncIterator[Transaction]:
        async with self._transaction(game, user_id) as transaction:
            transaction.table.require_gm(user_id)
            yield transaction

    @asynccontextmanager
    async def _transaction(self, game: int, user_id: int, advice: str = "") -> AsyncIterator[Transaction]:
        async with self.tables.transaction(game, by=user_id) as transaction:
            transaction.table.require_unfinished()
            if transaction.table.status is not Status.LOBBY:
                raise Refusal(f"This game has already started.{advice}")
            yield transaction
            if transaction.table.status is Status.LOBBY:
                _move_along(transaction, user_id)
            transaction.messages.append(LobbyCard())


def check_start_count(rules: Ruleset[Any], players: int) -> None:
    if players and players not in rules.players:
        fewest, most = rules.players[0], rules.players[-1]
        raise Refusal(f"{rules.title} can start by itself with {fewest} to {most} players, not {players}.")


def _move_along(transaction: Transaction, user_id: int) -> None:
    """Start a lobby that is as full as it was to be. Otherwise tell its GM once that it can start, and once if full."""
    table = transaction.table
    seated, counts = len(table.players), table.rules.players
    if seated < (table.starts_with or counts[0]):
        return
    news = (
        f"Your lobby has {counted(seated, 'player')}, which is {'full' if seated >= counts[-1] else 'enough to start'}."
    )
    if table.starts_with:
        try:
            table.rules.check_players(seated)
            _begin(transaction)
            return
        except Refusal as refusal:
            news = f"Your lobby is as full as you wanted, but cannot start yet. {refusal}"
    if not table.told_with or table.told_with < counts[-1] <= seated:
        transaction.change(told_with=seated)
        if user_id != table.gm_id:
            transaction.messages.append(GmNotice(text=news, offer=Offer.START))


def _begin(transaction: Transaction) -> None:
    """A refusal comes before any change."""
    table = transaction.table
    if not any(player.person for player in table.players):
        raise Refusal("Computer players need a person to play against. Press Join first.")
    # Rules give sides and first turns by seat, and the same people tend to join in the same order.
    players = SystemRandom().sample(table.players, len(table.players)) if table.rematch else table.players
    roles, seed = [player.role for player in players], secrets.token_hex(32)
    match = Match.start(
        table.rules,
        table.content,
        table.settings,
        len(players),
        seed,
        table.pace,
        timed=table.timing.timed,
        roles=roles,
    )
    match.game.computers = [seat for seat, player in enumerate(players) if player.computer]
    match.game.smart_computers = [seat for seat in match.game.computers if players[seat].level == Level.SMART]
    transaction.change(status=Status.RUNNING, started=match, players=tuple(players))
    if table.self_run:
        match.game.announce("This table has no GM. Its players settle things by vote, at /desk.")
        transaction.change(gm_id=NOBODY, co_gms=())
    if table.parent_id:
        transaction.messages += [SideThread(side=side) for side in transaction.table.sides()]


def _afresh(player: Player) -> Player:
    """What belongs to the person and not to their last game."""
    habits = ("dms_closed", "away_until", "quiet_from", "quiet_for", "level")
    return Player(player.user_id, player.name, **{name: getattr(player, name) for name in habits})


def _renamed(row: GameRow, user_id: int, name: str) -> tuple[Player, ...]:
    """Nobody else's name changes, so taking a rival's name takes none of the orders that name the rival."""
    players = list(row.players)
    for seat in row.seats_of(user_id):
        others = [player.name for other, player in enumerate(players) if other != seat]
        players[seat] = replace(players[seat], name=distinct(name, others))
    return tuple(players)


def seats_free(table: Table) -> int:
    most: int = max([*table.rules.players, *table.rules.players_at_a_stretch])
    return most - len(table.players)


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
