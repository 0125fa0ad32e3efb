"""How someone stands on a server. Without a privileged intent, Discord has to be asked each time."""

import asyncio
import logging

import discord

from bot.tables.core.gate import Presence
from bot.transport.pictures import LOST

log = logging.getLogger(__name__)

_UNKNOWN_MEMBER_OR_USER = (10007, 10013)
_PATIENCE_SECONDS = 2


async def look_up(client: discord.Client, guild_id: int, user_id: int) -> Presence:
    guild = client.get_guild(guild_id)
    if guild is None:
        return Presence.HERE
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return presence_of(await guild.fetch_member(user_id))
    except LOST as error:
        if isinstance(error, discord.NotFound) and error.code in _UNKNOWN_MEMBER_OR_USER:
            return Presence.GONE
        log.info("Discord did not say whether a player is on their server, so they count as there: %r", error)
        return Presence.HERE


def presence_of(user: discord.Member | discord.User) -> Presence:
    return Presence.TIMED_OUT if isinstance(user, discord.Member) and user.is_timed_out() else Presence.HERE
