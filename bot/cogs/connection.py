"""Telling the clock when Discord cannot reach us, so that nobody is defaulted for it."""

from discord.ext import commands

from bot.tables.house import House


class Connection(commands.Cog):
    def __init__(self, house: House) -> None:
        self.house = house

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.house.clock.cut_off()

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_resumed")
    async def on_back(self) -> None:
        self.house.clock.reconnected()
