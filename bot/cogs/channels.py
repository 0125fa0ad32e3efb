"""Hearing that a game's channel has gone, or may be open to the bot again, without waiting for a post to find out."""

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.tables.runtime import obstacles


class Channels(Cog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await obstacles.channel_deleted(self.services.tables, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await obstacles.channel_deleted(self.services.tables, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await obstacles.removed_from_server(self.services.tables, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.outbox.retry_server(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(
        self, _before: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self.services.outbox.retry_server(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.services.outbox.retry_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.services.outbox.retry_channel(thread.id)
