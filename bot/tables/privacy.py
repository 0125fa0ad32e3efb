"""What is kept about one user, and erasing it while their games go on."""

from dataclasses import replace
from typing import Any

from bot.store.batch import Batch
from bot.store.rows import NOBODY, GameRow, Player, Status
from bot.tables import catalog
from bot.tables.edit import Edit
from bot.tables.letters import LobbyCard
from bot.tables.lobby import distinct
from bot.tables.tables import Tables
from rulesets.kernel import Seat, who

_ANONYMOUS = "Former player"


async def games_with(tables: Tables, user_id: int) -> list[GameRow]:
    rows = [await tables.read.game(game) for game in await tables.read.games_of(user_id, finished_too=True)]
    return [row for row in rows if row]


async def erase(tables: Tables, user_id: int) -> int:
    """Return the number of games that the user was taken out of."""
    rows = await games_with(tables, user_id)
    await tables.write(Batch().forget_uploader(user_id))
    for row in rows:
        if row.ruleset not in catalog.installed():
            await tables.write(
                Batch().game(replace(row, **_without(row, user_id)), row).forget_names(row.id, _names(row, user_id))
            )
            continue
        async with tables.edit(row.id) as edit:
            _leave(edit, user_id)
    return len(rows)


def _names(row: GameRow, user_id: int) -> list[str]:
    return [row.names[seat] for seat in row.seats_of(user_id)]


def _without(row: GameRow, user_id: int) -> dict[str, Any]:
    players = list(row.players)
    for seat in row.seats_of(user_id):
        players[seat] = Player(NOBODY, distinct(_ANONYMOUS, [each.name for each in players]))
    if row.status is Status.LOBBY:
        players = [each for each in players if each.user_id != NOBODY]
    gms = [each for each in row.gms if each != user_id]
    return {"players": tuple(players), "gm_id": (*gms, NOBODY)[0], "co_gms": tuple(gms[1:])}


def _leave(edit: Edit, user_id: int) -> None:
    before = edit.table
    edit.change(**_without(before, user_id))
    table = edit.table
    edit.also.forget_names(table.id, _names(before, user_id))
    if table.status is Status.LOBBY and table.gms:
        edit.letters.append(LobbyCard())
    elif table.status is Status.LOBBY:
        edit.end()
    elif not table.gms and not any(player.person for player in table.players):
        edit.change(started=None, status=Status.FINISHED, phase="finished", players=(), waiting=(), deadlines=())
        edit.also.purge(table.id)
    elif table.status is not Status.FINISHED:
        if user_id in before.gms:
            heir = "A co-GM" if table.gms else "Any player can use /gm role takeover, and"
            succession = f" {heir} becomes the GM." * (user_id == before.gm_id)
            edit.match.game.announce(f"A GM has left, and had their data erased.{succession}")
        for seat in before.seats_of(user_id):
            _vacate(edit, seat)


def _vacate(edit: Edit, seat: Seat) -> None:
    game = edit.match.game
    game.announce(f"The player in seat {seat + 1} has left, and had their data erased. It is now {who(seat)}.")
    if seat in game.conceded or game.over:
        return
    edit.ping_gm = True
    if edit.table.playing():
        game.announce("A caretaker plays it until the GM uses /gm substitute.")
        edit.match.set_caretaker(seat, True)
    elif edit.table.status is Status.RUNNING:
        game.announce("Nobody is left playing, so I paused the game.")
        edit.pause()
