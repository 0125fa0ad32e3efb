"""Telling the clock when Discord cannot reach us, so that nobody is defaulted for it."""

from discord.ext import commands

from bot.tables.services import Services


class Connection(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.services.clock.cut_off()

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_resumed")
    async def on_back(self) -> None:
        self.services.clock.reconnected()
