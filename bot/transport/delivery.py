"""Putting the outbox's messages on Discord."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.drawing.studio import Picture
from bot.store.rows import NOBODY, Anchor, Obstacle
from bot.tables.core.messages import (
    Bulletin,
    Farewell,
    GmNotice,
    LobbyCard,
    Notice,
    OutboxMessage,
    Post,
    PrivatePrompt,
    Refresh,
    SideThread,
    VoteCard,
    Whisper,
)
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.players.moves import open_prompts
from bot.tables.runtime.chatter import Chatter
from bot.tables.runtime.courier import DmsClosed, Rejected, Unreachable
from bot.transport import threads
from bot.transport.channel import Channel
from bot.transport.components import add_pictures_later
from bot.transport.pictures import PICTURES
from bot.transport.sending import DMS_CLOSED, send
from bot.ui import posts, shortcuts
from bot.ui.club.notices import offer_rows
from bot.ui.custom_id import CustomId, Op
from bot.ui.panel import panel
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_OBSTACLES = {
    10003: Obstacle.DELETED,
    10004: Obstacle.REMOVED,
    50001: Obstacle.UNSEEN,
    50013: Obstacle.MUTED,
    50083: Obstacle.ARCHIVED,
    160005: Obstacle.LOCKED,
    160006: Obstacle.ARCHIVED,
}
_AUTOMOD = 200000
_PASSING = frozenset({40003, 40004})
"""Opening DMs too fast, and sending disabled for a time."""
_MOST_DM_CHANNELS = 50_000


@dataclass(frozen=True)
class DiscordDelivery:
    client: discord.Client
    tables: Repository
    chatter: Chatter = field(default_factory=Chatter)
    _dm_channels: dict[int, int] = field(default_factory=dict)
    """By user. discord.py remembers only 128, and each one that it forgets costs a request."""

    async def deliver(self, table: Table, outgoing: OutboxMessage, nonce: str) -> Anchor | None:
        private = isinstance(outgoing, Whisper | PrivatePrompt | GmNotice)
        try:
            # A post that arrives has met no obstacle, so it must tell of none.
            return await self._deliver(table if private else replace(table, obstacle=None), outgoing, nonce)
        except discord.HTTPException as error:
            if error.code in _PASSING:
                raise
            if error.code == _AUTOMOD:
                raise Rejected("the server's AutoMod blocked it.") from error
            if private and error.code in DMS_CLOSED:
                raise DmsClosed from error
            if not private and (obstacle := self._obstacle(table, error)):
                raise Unreachable(obstacle) from error
            if error.status in (400, 413):
                raise Rejected(f"Discord refused it (error {error.code}).") from error
            raise

    def _obstacle(self, table: Table, error: discord.HTTPException) -> Obstacle | None:
        obstacle = _OBSTACLES.get(error.code)
        # An error with no code of Discord's came from something in between, such as Cloudflare or a proxy.
        if obstacle is None and error.code and error.status in (403, 404):
            log.warning("Discord refuses a post of game %s with error %s", table.id, error.code)
            return Obstacle.REFUSED
        if obstacle and self.client.get_guild(table.guild_id) is None:
            # A server that the bot has left answers as a hidden channel does.
            left_unheard = obstacle is Obstacle.UNSEEN and self.client.is_ready()
            if left_unheard or table.obstacle is Obstacle.REMOVED:
                return Obstacle.REMOVED
        return obstacle

    async def _deliver(self, table: Table, outgoing: OutboxMessage, nonce: str) -> Anchor | None:
        channel = Channel(self.client, self.tables, self.chatter, table)
        match outgoing:
            case Post():
                return await channel.post(outgoing, nonce)
            case Refresh():
                return await channel.refresh(outgoing.situation, nonce)
            case Bulletin():
                return await channel.bulletin(outgoing, nonce)
            case LobbyCard():
                return await channel.lobby(nonce)
            case VoteCard():
                return await channel.vote(outgoing.motion, nonce)
            case Notice():
                await channel.notice(outgoing, nonce)
            case SideThread():
                await threads.sync_side(self.client, self.tables, table, outgoing, nonce)
            case Farewell():
                await send(self.client.get_partial_messageable(outgoing.channel_id), [posts.farewell(table)], nonce)
            case _:
                await self._deliver_by_dm(table, outgoing, nonce)
        return None

    async def _deliver_by_dm(self, table: Table, outgoing: Whisper | PrivatePrompt | GmNotice, nonce: str) -> None:
        match outgoing:
            case Whisper():
                await self._whisper(table, outgoing, nonce)
            case PrivatePrompt():
                await self._ask(table, outgoing, nonce)
            case GmNotice():
                await self._tell_gms(table, outgoing, nonce)

    async def _whisper(self, table: Table, whisper: Whisper, nonce: str) -> None:
        seat = whisper.seat
        *earlier, last = posts.direct_messages(table, whisper.events, shortcuts.invitations(table, seat))
        if whisper.report is not None and table.started:
            last = replace(last, drawing=partial(table.match.pictures.report, seat, whisper.report))
        await self._dm_with_pictures(table, table.players[seat].user_id, [*earlier, last], nonce)

    async def _ask(self, table: Table, call: PrivatePrompt, nonce: str) -> None:
        user_id = table.players[call.seat].user_id
        if call.prompt not in open_prompts(table, user_id):
            return
        at = CustomId(Op.PANEL, table.id, call.seat, call.prompt)
        alert = posts.alert(table, call.seat, call.events) if call.events else ""
        await self._dm_with_pictures(table, user_id, [panel(table, user_id, alert, at=at, by_dm=True)], nonce)

    async def _dm_with_pictures(self, table: Table, user_id: int, screens: Sequence[Screen], nonce: str) -> None:
        """Nobody is waiting for it, so it is worth a moment to save the request that would add them."""
        last = screens[-1]
        pictures: Sequence[Picture] | None = ()
        if last.drawing and user_id > NOBODY:
            pictures = await PICTURES.made_soon(table, last.drawing, on_panel=last.is_panel)
        sent = await self._dm(user_id, screens, nonce, pictures or ())
        if sent and pictures is None:
            add_pictures_later(sent, last, table)

    async def _tell_gms(self, table: Table, notice: GmNotice, nonce: str) -> None:
        screens = posts.direct_messages(table, [notice.text], offer_rows(table, notice.offer))
        for number, co_gm in enumerate(table.co_gms if notice.co_gms_too else ()):
            try:
                await self._dm(co_gm, screens, f"{nonce}-{number}")
            except discord.HTTPException as error:
                log.warning("A co-GM of game %s cannot be sent a notice: %s", table.id, error)
        await self._dm(table.gm_id, screens, nonce)

    async def _dm(
        self, user_id: int, screens: Sequence[Screen], nonce: str, pictures: Sequence[Picture] = ()
    ) -> discord.Message | None:
        if user_id <= NOBODY:
            return None
        channel_id = self._dm_channels.pop(user_id, 0) or (await self.client.create_dm(discord.Object(user_id))).id
        sent = await send(self.client.get_partial_messageable(channel_id), screens, nonce, pictures=pictures)
        self._dm_channels[user_id] = channel_id
        if len(self._dm_channels) > _MOST_DM_CHANNELS:
            del self._dm_channels[next(iter(self._dm_channels))]
        return sent
