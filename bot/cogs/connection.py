"""Telling the clock when Discord cannot reach us, so that nobody is defaulted for it."""

from discord.ext import commands

from bot.cogs.base import Cog


class Connection(Cog):
    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.services.clock.cut_off()

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_resumed")
    async def on_back(self) -> None:
        self.services.clock.reconnected()


class ShardConnections(Cog):
    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.services.clock.cut_off(shard)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_back(self, shard: int) -> None:
        self.services.clock.reconnected(shard)
