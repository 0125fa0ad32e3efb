"""Hearing that people have written in a channel. Without a privileged intent, Discord does not say what."""

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.tables.runtime.chatter import Chatter, note_talk
from bot.tables.services import Services


class Talk(Cog):
    def __init__(self, services: Services, chatter: Chatter) -> None:
        super().__init__(services)
        self._chatter = chatter

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is not None and message.author != message.guild.me:
            await note_talk(self.services.tables, self._chatter, message.channel.id, message.id)
