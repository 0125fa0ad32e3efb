"""Taking a game to another channel, which may be on another server."""

from collections.abc import Collection

from bot.store.rows import GameRow, Pause, Status
from bot.tables.core.messages import Bulletin, Farewell, LobbyCard, Whisper, channel_lane
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Refusal, Seat, listed, who


def may_move(game: GameRow, gm: Gm, guild_id: int) -> bool:
    """A manager can rescue their own server's game, and so can a player if it has no GM."""
    stranded_here = game.obstacle is not None and game.guild_id == guild_id
    plays_with_no_gm = not game.gms and game.seats_of(gm.user_id)
    return gm.user_id in game.gms or bool((gm.manages_server or plays_with_no_gm) and stranded_here)


async def move(gm: Gm, guild_id: int, channel_id: int, absent: Collection[int]) -> Table:
    """`absent` are the users who are not on the new server. They keep their seats."""
    async with gm.tables.claim(channel_id), gm.unchecked() as transaction:
        before = transaction.table
        if not may_move(before, gm, guild_id):
            raise Refusal("Only this game's GM can do that.")
        before.require_unfinished()
        transaction.change(guild_id=guild_id, channel_id=channel_id, arrived_at=transaction.now, obstacle=None)
        if guild_id != before.guild_id:
            transaction.change(parent_id=0)
        transaction.also.change_channel(before.id, channel_lane(before.channel_id), channel_lane(channel_id))
        if before.obstacle is None:
            transaction.messages.append(Farewell(channel_id=before.channel_id))
        if before.status is Status.LOBBY:
            transaction.change(players=tuple(player for player in before.players if player.user_id not in absent))
            transaction.messages.append(LobbyCard())
        else:
            gm.announce(transaction, "moves the game to this channel")
            _settle_in(transaction, [seat for seat in before.playing() if before.players[seat].user_id in absent])
        for seat in transaction.table.people():
            if transaction.table.players[seat].user_id != gm.user_id:
                transaction.messages.append(Whisper(seat=seat, events=["The game has moved to the channel above."]))
    return transaction.table


def _settle_in(transaction: Transaction, absent: list[Seat]) -> None:
    table = transaction.table
    transaction.ping += table.people()
    if bulletin := table.rules.bulletin(table.match.game):
        transaction.messages.append(Bulletin(title=bulletin.title, lines=list(bulletin.lines)))
    if absent:
        transaction.match.game.announce(f"Not on this server: {listed(map(who, absent))}.")
        transaction.pause(Pause.PLAYERS_ABSENT, table.pause_note)
