"""What a server's managers decide: who may open games and where, and who may not play. And going on without them."""

from collections.abc import Collection, Iterable

from bot.store.batch import Batch
from bot.store.rows import Pause, Status
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.table import Table
from bot.tables.players import seats
from rulesets.kernel import Refusal

MOST_CHANNELS = 50


async def bar(tables: Repository, guild_id: int, user_id: int) -> int:
    """Return how many unfinished games they were in."""
    await tables.write(Batch().bar(guild_id, user_id, barred=True))
    return await remove_everywhere(tables, guild_id, user_id)


async def remove_everywhere(tables: Repository, guild_id: int, user_id: int) -> int:
    read = tables.read
    theirs = {*await read.games_of(user_id), *await read.club.games_offered_to(user_id)}
    games = sorted(theirs.intersection(await read.unfinished_in_server(guild_id)))
    for game in games:
        try:
            table = await tables.get(game)
        except (Refusal, Unreadable):
            # The gate still refuses them, if the game ever loads.
            continue
        await _remove(tables, table, user_id)
    return len(games)


async def call_roll(tables: Repository, game: int, users: Collection[int] | None = None) -> None:
    """Find out who has gone, of these users or of everyone. Without a privileged intent, Discord does not say."""
    table = await tables.get(game)
    if table.status is Status.FINISHED or table.obstacle:
        return
    for user_id in dict.fromkeys(_expected(table)):
        if (users is None or user_id in users) and await tables.gate.has_gone(table.guild_id, user_id):
            await _remove(tables, table, user_id)


async def _remove(tables: Repository, table: Table, user_id: int) -> None:
    # A game that has moved to another server is waiting for its players to follow.
    is_awaited = table.pause is Pause.PLAYERS_ABSENT and user_id not in table.gms
    if is_awaited and not tables.read.club.is_barred(table.guild_id, user_id):
        return
    async with tables.transaction(table.id) as transaction:
        if transaction.table.guild_id == table.guild_id:
            seats.depart(transaction, user_id)


def _expected(table: Table) -> Iterable[int]:
    yield from (player.user_id for player in table.players if player.person and not player.vacant)
    yield from table.gms
