"""What is kept about one user, and erasing it while their games go on."""

from dataclasses import replace
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import NOBODY, GameRow, Pause, Player, Status
from bot.tables.core import catalog
from bot.tables.core.messages import LobbyCard
from bot.tables.core.repository import Repository
from bot.tables.core.transaction import Transaction
from bot.tables.players.lobby import distinct
from rulesets.kernel import Seat, who

_ANONYMOUS = "Former player"


async def games_with(tables: Repository, user_id: int) -> list[GameRow]:
    rows = [await tables.read.game(game) for game in await tables.read.games_of(user_id, finished_too=True)]
    return [row for row in rows if row]


async def erase(tables: Repository, user_id: int) -> int:
    """Return the number of games that the user was taken out of."""
    rows = await games_with(tables, user_id)
    await tables.write(Batch().forget_uploader(user_id))
    for row in rows:
        if row.ruleset not in catalog.installed():
            await tables.write(
                Batch().game(replace(row, **_without(row, user_id)), row).forget_names(row.id, _names(row, user_id))
            )
            continue
        async with tables.transaction(row.id) as transaction:
            _leave(transaction, user_id)
    return len(rows)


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


def _leave(transaction: Transaction, user_id: int) -> None:
    before = transaction.table
    transaction.change(**_without(before, user_id))
    table = transaction.table
    transaction.also.forget_names(table.id, _names(before, user_id))
    if table.status is Status.LOBBY and table.gms:
        transaction.messages.append(LobbyCard())
    elif table.status is Status.LOBBY:
        transaction.end()
    elif not table.gms and not any(player.person for player in table.players):
        transaction.change(started=None, status=Status.FINISHED, phase="finished", players=(), waiting=(), deadlines=())
        transaction.also.purge(table.id)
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
