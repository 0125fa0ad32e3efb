"""The bot over several gateway connections, which Discord requires from 2,500 servers."""

from discord.ext import commands

from bot.app import Bot
from bot.cogs.connection import Connection, ShardConnections


class ShardedBot(Bot, commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        # Left to find the number for itself, discord.py would ignore the configured gateway address.
        self.shard_count, _, _ = await self.http.get_bot_gateway()
        await super().setup_hook()
        assert self._services
        self._services.clock.outages.divide(self.shard_count)
        await self.remove_cog(Connection.__cog_name__)
        await self.add_cog(ShardConnections(self._services))
