"""What is kept about one user, and erasing it while their games go on."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import NOBODY, GameRow, Pause, Player, Status
from bot.tables.core.messages import MESSAGES, LobbyCard, Post, channel_lane
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.transaction import Transaction
from bot.tables.players.lobby import distinct
from rulesets.kernel import Refusal, Seat, who

_ANONYMOUS = "Former player"


@dataclass(frozen=True)
class Erasure:
    games: int
    scrubbed: bool
    """False if another program was reading the database, so that its old pages could not be overwritten yet."""


async def games_with(tables: Repository, user_id: int) -> list[GameRow]:
    rows = [await tables.read.game(game) for game in await tables.read.games_of(user_id, finished_too=True)]
    return [row for row in rows if row]


async def erase(tables: Repository, user_id: int) -> Erasure:
    rows = await games_with(tables, user_id)
    await tables.write(Batch().forget_uploader(user_id))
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
    return [row.names[seat] for seat in row.seats_of(user_id)]


def _without(row: GameRow, user_id: int) -> dict[str, Any]:
    players = list(row.players)
    for seat in row.seats_of(user_id):
        players[seat] = Player(NOBODY, distinct(_ANONYMOUS, [player.name for player in players]))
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
            _vacate(transaction, seat)


def _vacate(transaction: Transaction, seat: Seat) -> None:
    game = transaction.match.game
    game.announce(f"The player in seat {seat + 1} has left, and had their data erased. It is now {who(seat)}.")
    if seat in game.conceded or game.over:
        return
    transaction.ping_gm = True
    if transaction.table.playing():
        game.announce("A caretaker plays it until the GM uses /gm substitute.")
        transaction.match.set_caretaker(seat, True)
    elif transaction.table.status is Status.RUNNING:
        game.announce("Nobody is left playing, so I paused the game.")
        transaction.pause(Pause.NOBODY_PLAYING)
