"""The listeners for plain text in DMs."""

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.tables.runtime.outages import DM_SHARD
from bot.tables.services import Services
from bot.transport.direct_messages import Inbox


class DirectMessages(Cog):
    def __init__(self, services: Services, client: discord.Client) -> None:
        super().__init__(services)
        self._inbox = Inbox(services, client)
        self._is_sharded = isinstance(client, discord.AutoShardedClient)

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        if not self._is_sharded:
            self.services.dm_gaps.new_session()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        if shard == DM_SHARD:
            self.services.dm_gaps.new_session()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None and not message.author.bot:
            await self._inbox.received(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id is None and not event.message.author.bot:
            await self._inbox.edited(event.message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id is None:
            await self._inbox.deleted(event.channel_id, event.message_id)
