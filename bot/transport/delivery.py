"""Putting the outbox's messages on Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.store.rows import NOBODY, Anchor
from bot.tables.core.messages import Bulletin, GmNotice, LobbyCard, OutboxMessage, Post, Refresh, SecretPrompt, Whisper
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.players.moves import open_prompts
from bot.tables.runtime.outbox import Gone, Rejected, Unreachable
from bot.transport.components import view_of
from bot.ui import posts
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import lobby_card
from bot.ui.markdown import mention
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import listed

_LATEST, _LOBBY, _BULLETIN = "latest", "lobby", "bulletin"
_UNREACHABLE = {
    10013: "That user is gone.",
    50001: "I cannot see the game's channel: I need View Channel.",
    50007: "That user's DMs are closed.",
    50013: "I cannot post in the game's channel: I need Send Messages, or Send Messages in Threads.",
    50083: "The game's thread is archived.",
    50278: "That user shares no server with me.",
    160005: "The game's thread is locked.",
}
_NO_SUCH_CHANNEL = 10003
_AUTOMOD = 200000
_OPENING_DMS_TOO_FAST = 40003
_PASSING = frozenset({0, _OPENING_DMS_TOO_FAST})
"""An error with no code of Discord's came from something in between, such as Cloudflare or a proxy."""
_CANNOT_EDIT = frozenset({10008, 30046, 50083})
_MOST_DM_CHANNELS = 50_000


@dataclass(frozen=True)
class DiscordDelivery:
    client: discord.Client
    tables: Repository
    _dm_channels: dict[int, int] = field(default_factory=dict)
    """By user. discord.py remembers only 128, and each one that it forgets costs a request."""

    async def deliver(self, table: Table, outgoing: OutboxMessage, nonce: str) -> Anchor | None:
        try:
            return await self._deliver(table, outgoing, nonce)
        except discord.HTTPException as error:
            if error.code == _NO_SUCH_CHANNEL and not isinstance(outgoing, GmNotice):
                raise Gone from error
            if error.code == _AUTOMOD:
                raise Rejected("the server's AutoMod blocked it.") from error
            if error.code in _UNREACHABLE or (error.status in (403, 404) and error.code not in _PASSING):
                raise Unreachable(_UNREACHABLE.get(error.code, f"Discord refuses me (error {error.code}).")) from error
            if error.status in (400, 413) and error.code != _OPENING_DMS_TOO_FAST:
                raise Rejected(f"Discord refused it (error {error.code}).") from error
            raise

    async def _deliver(self, table: Table, outgoing: OutboxMessage, nonce: str) -> Anchor | None:
        channel = self._channel(table)
        match outgoing:
            case Post():
                *earlier, body = posts.bodies(table, outgoing.events)
                body += f"\n{listed(map(mention, table.gms))}, please look." * (outgoing.ping_gm and bool(table.gms))
                body = posts.with_mentions(table, body, outgoing.situation, outgoing.ping)
                screens = [*map(Screen, earlier), posts.with_foot(table, body, outgoing.situation)]
                pinged = [table.players[seat].user_id for seat in outgoing.ping] + table.gms * outgoing.ping_gm
                return Anchor(_LATEST, await _send(channel, screens, nonce, pinged), body)
            case Refresh():
                anchor = await self.tables.read.anchor(table.id, _LATEST)
                if await _edit(
                    channel, anchor, posts.with_foot(table, anchor.body if anchor else "", outgoing.situation)
                ):
                    return None
                return Anchor(
                    _LATEST, await _send(channel, [posts.with_foot(table, "", outgoing.situation)], nonce), ""
                )
            case Bulletin():
                screen = posts.bulletin(table, outgoing.title, outgoing.lines)
                return await self._keep_current(table, _BULLETIN, outgoing.title, screen, nonce)
            case LobbyCard():
                return await self._keep_current(table, _LOBBY, "", lobby_card(table), nonce)
            case Whisper():
                await self._dm(
                    table.players[outgoing.seat].user_id, posts.direct_messages(table, outgoing.events), nonce
                )
            case SecretPrompt():
                user_id = table.players[outgoing.seat].user_id
                if outgoing.prompt in open_prompts(table, user_id):
                    at = CustomId(Op.PANEL, table.id, outgoing.seat, outgoing.prompt)
                    await self._dm(user_id, [panel(table, user_id, at=at)], nonce)
            case GmNotice():
                await self._dm(table.gm_id, posts.direct_messages(table, [outgoing.text]), nonce)
        return None

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    async def _keep_current(self, table: Table, slot: str, title: str, screen: Screen, nonce: str) -> Anchor | None:
        anchor = await self.tables.read.anchor(table.id, slot)
        if anchor and anchor.body == title and await _edit(self._channel(table), anchor, screen):
            return None
        return Anchor(slot, await _send(self._channel(table), [screen], nonce), title)

    async def _dm(self, user_id: int, screens: Sequence[Screen], nonce: str) -> None:
        if user_id <= NOBODY:
            return
        channel_id = self._dm_channels.pop(user_id, 0) or (await self.client.create_dm(discord.Object(user_id))).id
        await _send(self.client.get_partial_messageable(channel_id), screens, nonce)
        self._dm_channels[user_id] = channel_id
        if len(self._dm_channels) > _MOST_DM_CHANNELS:
            del self._dm_channels[next(iter(self._dm_channels))]


async def _send(to: discord.abc.Messageable, screens: Sequence[Screen], nonce: str, pinged: Sequence[int] = ()) -> int:
    """Send in order, and return the last message's id."""
    mentions = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in set(pinged) if user_id > NOBODY])
    for part, screen in enumerate(screens):
        message = await to.send(
            screen.text, view=view_of(screen), nonce=f"{nonce}{part}", allowed_mentions=mentions, suppress_embeds=True
        )
    return message.id


async def _edit(channel: discord.PartialMessageable, anchor: Anchor | None, screen: Screen) -> bool:
    """Return False if the message has to be posted anew."""
    if anchor is None:
        return False
    try:
        await channel.get_partial_message(anchor.message_id).edit(content=screen.text, view=view_of(screen))
    except discord.HTTPException as error:
        if error.code in _CANNOT_EDIT:
            return False
        raise
    return True
