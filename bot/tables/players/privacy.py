"""What is kept about one user, and erasing it while their games go on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import NOBODY, GameRow, LibraryEntry, Player, Status
from bot.tables.core.messages import MESSAGES, LobbyCard, Post, channel_lane
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.transaction import Transaction
from bot.tables.players import seats
from bot.tables.players.lobby import distinct
from rulesets.kernel import Refusal, Seat, who

_ANONYMOUS = "Former player"
_REWRITTEN = frozenset({"seats", "shelves"})
"""Tables whose rows stay, without the user."""
_MODERATORS = frozenset({"bars", "kicks"})
"""Otherwise erasing one's data would be the way round a bar."""


@dataclass(frozen=True)
class Erasure:
    games: int
    scrubbed: bool
    """False if another program was reading the database, so that its old pages could not be overwritten yet."""


@dataclass(frozen=True)
class Holdings:
    """All that is kept about one user. Servers and games are given by their ids."""

    games: list[GameRow]
    uploads: list[LibraryEntry]
    offers: list[int]
    closed_games: list[int]
    barring_servers: list[int]
    servers_shown_speed: list[int]


async def holdings_of(tables: Repository, user_id: int) -> Holdings:
    read = tables.read
    return Holdings(
        games=await _rows(tables, await read.games_of(user_id, finished_too=True)),
        uploads=await read.uploads_of(user_id),
        offers=await read.club.games_offered_to(user_id),
        closed_games=await read.club.games_closed_to(user_id),
        barring_servers=await read.club.servers_barring(user_id),
        servers_shown_speed=await read.club.servers_shown_speed(user_id),
    )


async def _rows(tables: Repository, games: Iterable[int]) -> list[GameRow]:
    return [row for game in games if (row := await tables.read.game(game))]


async def erase(tables: Repository, user_id: int, *, bars_too: bool = False) -> Erasure:
    read = tables.read
    games = {*await read.games_of(user_id, finished_too=True), *await read.club.games_offered_to(user_id)}
    rows = await _rows(tables, sorted(games))
    emptied = set(await read.tables_with("user_id")) - _REWRITTEN - (set() if bars_too else _MODERATORS)
    await tables.write(Batch().forget_uploader(user_id).forget_mentions(user_id).delete(emptied, "user_id", user_id))
    for row in rows:
        names = _names(row, user_id)
        await _reword_unsent_posts(tables, row, names)
        if await _can_be_loaded(tables, row):
            async with tables.transaction(row.id) as transaction:
                await _leave(tables, transaction, user_id)
        else:
            await tables.write(Batch().game(replace(row, **_without(row, user_id)), row).forget_names(row.id, names))
    return Erasure(len(rows), await tables.scrub())


async def _can_be_loaded(tables: Repository, row: GameRow) -> bool:
    try:
        await tables.get(row.id)
    except (Refusal, Unreadable):
        return False
    return True


async def _reword_unsent_posts(tables: Repository, game: GameRow, names: list[str]) -> None:
    """Most posts name seats, but some spell a name out, such as that of a new GM."""
    if not names:
        return
    spelled_out = re.compile(rf"(?<![\w⟦])(?:{'|'.join(map(re.escape, names))})(?![\w⟧])")
    batch = Batch()
    for row in await tables.read.messages_in(channel_lane(game.channel_id)):
        if row.game == game.id and isinstance(post := MESSAGES.validate_json(row.body), Post):
            post.events = [spelled_out.sub(_ANONYMOUS, event) for event in post.events]
            batch.reword_message(row.id, MESSAGES.dump_json(post).decode())
    if batch.statements:
        await tables.write(batch)


def _names(row: GameRow, user_id: int) -> list[str]:
    return [row.names[seat] for seat in _named_for(row, user_id)]


def _named_for(row: GameRow, user_id: int) -> list[Seat]:
    """An imported seat has its player's name before they have agreed to take it."""
    return [
        seat
        for seat, player in enumerate(row.players)
        if player.user_id == user_id or (player.user_id == NOBODY and player.offered_to == user_id)
    ]


def _without(row: GameRow, user_id: int) -> dict[str, Any]:
    players = [replace(player, offered_to=NOBODY) if player.offered_to == user_id else player for player in row.players]
    for seat in _named_for(row, user_id):
        name = distinct(_ANONYMOUS, [player.name for player in players])
        players[seat] = Player(NOBODY, name, vacant=players[seat].vacant, offered_to=players[seat].offered_to)
    if row.status is Status.LOBBY:
        players = [player for player in players if player.user_id != NOBODY]
    gms = [gm for gm in row.gms if gm != user_id]
    return {"players": tuple(players), "gm_id": gms[0] if gms else NOBODY, "co_gms": tuple(gms[1:])}


async def _leave(tables: Repository, transaction: Transaction, user_id: int) -> None:
    before = transaction.table
    transaction.change(**_without(before, user_id))
    table = transaction.table
    transaction.also.forget_names(table.id, _names(before, user_id))
    if table.status is Status.LOBBY and table.gms:
        transaction.messages.append(LobbyCard())
    elif table.status is Status.LOBBY:
        transaction.close_lobby()
    elif not table.gms and not any(player.person for player in table.players):
        transaction.change(started=None, status=Status.FINISHED, phase="finished", players=(), waiting=(), deadlines=())
        await tables.empty(transaction.also, table.id)
    elif table.status is not Status.FINISHED:
        if user_id in before.gms:
            news = "A GM has left, and had their data erased."
            if user_id == before.gm_id:
                heir = "A co-GM" if table.gms else "Any player can use /gm role takeover, and"
                news += f" {heir} becomes the GM."
            transaction.match.game.announce(news)
        for seat in before.seats_of(user_id):
            _vacate(transaction, seat, user_id)


def _vacate(transaction: Transaction, seat: Seat, user_id: int) -> None:
    game = transaction.match.game
    game.announce(f"The player in seat {seat + 1} has left, and had their data erased. It is now {who(seat)}.")
    if seat in game.conceded or game.over:
        return
    transaction.ping_gm = True
    if not transaction.table.players[seat].vacant:
        seats.vacate(transaction, seat)
        seats.sync_side(transaction, seat, user_id)


async def erase_server(tables: Repository, guild_id: int) -> Erasure:
    """Its games, finished or not, its packs, its bars and its settings."""
    games = await tables.read.games_in_server(guild_id)
    for game in games:
        await tables.delete(game, even_unfinished=True)
    batch = Batch().delete(await tables.read.tables_with("guild_id"), "guild_id", guild_id)
    for entry in await tables.read.library(guild_id):
        batch.drop_unused_pack(entry.pack)
    await tables.write(batch)
    return Erasure(len(games), await tables.scrub())


async def erase_finished(tables: Repository, before: float) -> Erasure:
    """The games that had ended by then, with their results."""
    games = await tables.read.finished_before(before)
    for game in games:
        await tables.delete(game)
    return Erasure(len(games), not games or await tables.scrub())
