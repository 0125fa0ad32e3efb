"""Commands about a person more than a move: catching up, being away, rolling dice and privacy."""

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.cogs.lengths import Line, Phrase
from bot.handlers import pages, personal, typed_orders
from bot.ui.custom_id import CustomId, Op


class Personal(Cog):
    @app_commands.command(description="Take back your last move, if nothing has come of it yet")
    async def undo(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, typed_orders.undo)

    @app_commands.command(description="See what you owe, and what has happened since your last move")
    async def catchup(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, pages.first_page, Op.CATCHUP)

    @app_commands.command(description="Hold my reminders for a while, or at night, in all your games")
    @app_commands.describe(
        time="How long you will be away, such as 3d. Your tables are told",
        daily="Quiet hours, such as 23-7, or off",
        utc_offset="Your time zone for those hours, such as -5 or 1. Default: UTC",
    )
    async def away(
        self, interaction: discord.Interaction, time: Phrase = "", daily: Phrase = "", utc_offset: float = 0.0
    ) -> None:
        await self.respond(interaction, personal.away, time, daily, utc_offset)

    @app_commands.command(description="End your time away, take over from a caretaker, or wake a deserted game")
    async def back(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, personal.back)

    @app_commands.command(description="Roll dice where everyone can see")
    @app_commands.describe(
        typed="Such as 3d10, 2d6+1, 2d20kh1, 4d6dl1, 3d6! or 6d10>=8", purpose="What the roll is for"
    )
    @app_commands.rename(typed="dice", purpose="for")
    async def roll(self, interaction: discord.Interaction, typed: Phrase, purpose: Line = "") -> None:
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        await self.respond(
            interaction, personal.roll, typed, purpose, lambda text: channel.send(text, suppress_embeds=True)
        )

    @app_commands.command(name="privacy", description="See what I keep about you, and erase it")
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, personal.press_privacy, CustomId(Op.PRIVACY))
