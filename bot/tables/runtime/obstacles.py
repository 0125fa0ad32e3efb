"""A game whose channel cannot be posted in: stopping it, and telling its people by the ways that are left."""

import logging
from collections.abc import Iterable

from bot.store.rows import Obstacle, Pause, Status
from bot.tables.core.messages import GmNotice, LobbyCard, Refresh, Situation, Whisper
from bot.tables.core.pauses import why_paused, why_results_unposted, why_unposted
from bot.tables.core.repository import Repository

log = logging.getLogger(__name__)


async def channel_deleted(tables: Repository, channel_id: int) -> None:
    await _meet_in_each(tables, await tables.read.unfinished_in_channel(channel_id), Obstacle.DELETED)


async def removed_from_server(tables: Repository, guild_id: int) -> None:
    await _meet_in_each(tables, await tables.read.unfinished_in_server(guild_id), Obstacle.REMOVED)


async def _meet_in_each(tables: Repository, games: Iterable[int], obstacle: Obstacle) -> None:
    for game in games:
        try:
            await meet(tables, game, await tables.read.channel_of(game), obstacle)
        except Exception:
            log.exception("Game %s has lost its channel, and could not be paused", game)


async def meet(tables: Repository, game: int, channel_id: int | None, obstacle: Obstacle) -> None:
    """Nobody can see the game, so its clocks must not run. This says nothing twice."""
    async with await tables.any_transaction(game) as transaction:
        table = transaction.table
        known = table.obstacle is obstacle and table.status is not Status.RUNNING
        if known or table.channel_id != channel_id:
            return
        log.warning("The posts of game %s are held: %s", game, why_unposted(obstacle))
        transaction.change(obstacle=obstacle)
        if table.status is Status.FINISHED:
            transaction.messages.append(GmNotice(text=why_results_unposted(obstacle), co_gms_too=True))
            return
        if table.status is Status.RUNNING:
            transaction.pause(Pause.POSTS_REFUSED)
        # The update waits in the channel's lane, and its arrival shows that the obstacle has gone.
        if table.status is Status.LOBBY:
            text = why_unposted(obstacle)
            transaction.messages.append(LobbyCard())
        else:
            text = why_paused(transaction.table)
            transaction.messages.append(Refresh(situation=Situation.at(transaction.table)))
        transaction.messages.append(GmNotice(text=text, co_gms_too=True))
        for seat in table.people():
            if table.players[seat].user_id not in table.gms:
                transaction.messages.append(Whisper(seat=seat, events=[text]))


async def clear(tables: Repository, game: int) -> None:
    """A post has got through. The pause stays, since the players may be asleep and the clocks would default them."""
    async with await tables.any_transaction(game) as transaction:
        transaction.change(obstacle=None)
        if transaction.table.status is Status.PAUSED:
            transaction.post("I can post here again.", transaction.table.people(), ping_gm=True)
