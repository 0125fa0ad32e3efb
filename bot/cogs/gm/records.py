"""The `/gm` commands that reach into a game's secrets and its past."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.lengths import Line, Phrase
from bot.handlers.gm import autocomplete, records, rewind
from bot.transport.autocomplete import Choices
from bot.transport.requests import is_member, upload_of


class Records(GmCog):
    @app_commands.command(name="peek", description="See a player's secrets or a deck's order. The table is told")
    @app_commands.describe(at="A player or a deck", reason=REASON)
    async def look(self, interaction: discord.Interaction, at: Phrase, reason: Line = "") -> None:
        await self.respond(interaction, records.peek_at, reason, at)

    @app_commands.command(
        name="rewind", description="Go back to a recent move or the start of a phase, after a preview"
    )
    @app_commands.describe(to="A number of moves back, or a round or phase. Default: 1", reason=REASON)
    async def go_back(self, interaction: discord.Interaction, to: Phrase = "", reason: Line = "") -> None:
        await self.respond(interaction, rewind.preview, reason, to)

    @app_commands.command(description="Get the game as a JSON record and a readable chronicle")
    @app_commands.describe(full="Include all secrets, as /gm import needs. The table is told", reason=REASON)
    async def export(self, interaction: discord.Interaction, full: bool = False, reason: Line = "") -> None:
        await self.respond(interaction, records.export, reason, full)

    @app_commands.command(name="import", description="Resume an exported game in this channel, with you as its GM")
    @app_commands.describe(file="The .json file from /gm export with full: True", reason=REASON)
    async def resume_record(
        self, interaction: discord.Interaction, file: discord.Attachment, reason: Line = ""
    ) -> None:
        is_here = partial(is_member, interaction.guild)
        await self.respond(interaction, records.import_record, reason, upload_of(file), is_here)

    @look.autocomplete("at")
    async def suggest_secret(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.peek_targets, typed)

    @go_back.autocomplete("to")
    async def suggest_point(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.rewind_points, typed)
