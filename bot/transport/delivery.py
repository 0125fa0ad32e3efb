"""Putting the outbox's messages on Discord."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import discord

from bot.store.rows import NOBODY, Anchor, Obstacle
from bot.tables.core.messages import (
    Bulletin,
    Farewell,
    GmNotice,
    LobbyCard,
    OutboxMessage,
    Post,
    Refresh,
    SecretPrompt,
    Whisper,
)
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.players.moves import open_prompts
from bot.tables.runtime.courier import DmsClosed, Rejected, Unreachable
from bot.transport.components import add_pictures_later, as_plain, mentions_of
from bot.transport.news_pictures import illustrate
from bot.ui import posts, shortcuts
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import lobby_card
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Seat

log = logging.getLogger(__name__)

_LATEST, _LOBBY, _BULLETIN = "latest", "lobby", "bulletin"
_OBSTACLES = {
    10003: Obstacle.DELETED,
    10004: Obstacle.REMOVED,
    50001: Obstacle.UNSEEN,
    50013: Obstacle.MUTED,
    50083: Obstacle.ARCHIVED,
    160005: Obstacle.LOCKED,
    160006: Obstacle.ARCHIVED,
}
DMS_CLOSED = frozenset({10013, 50007, 50033, 50278})
"""No such user, DMs turned off, not a user who can be written to, and no server in common."""
_AUTOMOD = 200000
_PASSING = frozenset({40003, 40004})
"""Opening DMs too fast, and sending disabled for a time."""
_CANNOT_EDIT = frozenset({10008, 30046, 50083})
_MOST_DM_CHANNELS = 50_000


@dataclass(frozen=True)
class DiscordDelivery:
    client: discord.Client
    tables: Repository
    _dm_channels: dict[int, int] = field(default_factory=dict)
    """By user. discord.py remembers only 128, and each one that it forgets costs a request."""

    async def deliver(self, table: Table, outgoing: OutboxMessage, nonce: str) -> Anchor | None:
        private = isinstance(outgoing, Whisper | SecretPrompt | GmNotice)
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
        match outgoing:
            case Post():
                return await self._post(table, outgoing, nonce)
            case Refresh():
                return await self._refresh(table, outgoing, nonce)
            case Bulletin():
                screen = posts.bulletin(table, outgoing.title, outgoing.lines)
                return await self._keep_current(table, _BULLETIN, outgoing.title, screen, nonce)
            case LobbyCard():
                return await self._keep_current(table, _LOBBY, "", lobby_card(table), nonce)
            case Farewell():
                await _send(self.client.get_partial_messageable(outgoing.channel_id), [posts.farewell(table)], nonce)
            case Whisper():
                user_id = table.players[outgoing.seat].user_id
                rows = shortcuts.invitations(table, outgoing.seat)
                await self._dm(user_id, posts.direct_messages(table, outgoing.events, rows), nonce)
            case SecretPrompt():
                user_id = table.players[outgoing.seat].user_id
                if outgoing.prompt in open_prompts(table, user_id):
                    at = CustomId(Op.PANEL, table.id, outgoing.seat, outgoing.prompt)
                    screen = panel(table, user_id, at=at, addressed=True)
                    if sent := await self._dm(user_id, [screen], nonce):
                        add_pictures_later(sent, screen, table)
            case GmNotice():
                await self._tell_gms(table, outgoing, nonce)
        return None

    async def _post(self, table: Table, post: Post, nonce: str) -> Anchor:
        pinged = _users(table, post.ping)
        if post.ping_gm:
            pinged += table.gms
        *earlier, body = posts.bodies(table, post.events)
        body = posts.with_mentions(table, body, post.situation, pinged)
        # The call is not kept for refreshes, by when it may be out of date.
        call = posts.call_to_move(table, post.situation, pinged) if body.strip() else ""
        last = posts.with_foot(table, f"{call}\n\n{body}".strip(), post.situation, pinged)
        sent = await _send(self._channel(table), [*map(Screen, earlier), last], nonce)
        if post.pictured_move is not None and self._may_attach(table):
            await illustrate(self.tables, table, post.pictured_move, sent, mentions_of(last))
        return Anchor(_LATEST, sent.id, body)

    def _may_attach(self, table: Table) -> bool:
        """Where the bot cannot tell, it tries."""
        guild = self.client.get_guild(table.guild_id)
        channel = guild.get_channel(table.channel_id) if guild else None
        return channel is None or channel.guild.me is None or channel.permissions_for(channel.guild.me).attach_files

    async def _refresh(self, table: Table, refresh: Refresh, nonce: str) -> Anchor | None:
        """An edit notifies nobody, so it highlights all who are awaited. A post in its place pings none of them."""
        channel, situation = self._channel(table), refresh.situation
        anchor = await self.tables.read.anchor(table.id, _LATEST)
        everyone = _users(table, table.people())
        if anchor and await _edit(channel, anchor, posts.with_foot(table, anchor.body, situation, everyone)):
            return None
        sent = await _send(channel, [posts.with_foot(table, "", situation)], nonce)
        return Anchor(_LATEST, sent.id, "")

    async def _tell_gms(self, table: Table, notice: GmNotice, nonce: str) -> None:
        screens = posts.direct_messages(table, [notice.text])
        for number, co_gm in enumerate(table.co_gms if notice.co_gms_too else ()):
            try:
                await self._dm(co_gm, screens, f"{nonce}-{number}")
            except discord.HTTPException as error:
                log.warning("A co-GM of game %s cannot be sent a notice: %s", table.id, error)
        await self._dm(table.gm_id, screens, nonce)

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    async def _keep_current(self, table: Table, slot: str, title: str, screen: Screen, nonce: str) -> Anchor | None:
        anchor = await self.tables.read.anchor(table.id, slot)
        if anchor and anchor.body == title and await _edit(self._channel(table), anchor, screen):
            return None
        sent = await _send(self._channel(table), [screen], nonce, silent=True)
        return Anchor(slot, sent.id, title)

    async def _dm(self, user_id: int, screens: Sequence[Screen], nonce: str) -> discord.Message | None:
        if user_id <= NOBODY:
            return None
        channel_id = self._dm_channels.pop(user_id, 0) or (await self.client.create_dm(discord.Object(user_id))).id
        sent = await _send(self.client.get_partial_messageable(channel_id), screens, nonce)
        self._dm_channels[user_id] = channel_id
        if len(self._dm_channels) > _MOST_DM_CHANNELS:
            del self._dm_channels[next(iter(self._dm_channels))]
        return sent


def _users(table: Table, seats: Iterable[Seat]) -> list[int]:
    return [table.players[seat].user_id for seat in seats if table.players[seat].person]


async def _send(
    to: discord.abc.Messageable, screens: Sequence[Screen], nonce: str, *, silent: bool = False
) -> discord.Message:
    """Send in order, and return the last message."""
    for part, screen in enumerate(screens):
        quiet = silent and bool(mentions_of(screen).users)
        message: discord.Message = await to.send(
            **as_plain(screen), nonce=f"{nonce}{part}", suppress_embeds=True, silent=quiet
        )
    return message


async def _edit(channel: discord.PartialMessageable, anchor: Anchor, screen: Screen) -> bool:
    """Return False if the message has to be posted anew."""
    message = channel.get_partial_message(anchor.message_id)
    try:
        await message.edit(**as_plain(screen))
    except discord.HTTPException as error:
        if error.code in _CANNOT_EDIT:
            return False
        raise
    return True
