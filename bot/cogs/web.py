"""The command that leads to the browser board."""

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.handlers.web import links


class Web(Cog):
    @app_commands.command(name="web", description="Get your private link to this game's board in a browser")
    async def link(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, links.show)
