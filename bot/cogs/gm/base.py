"""What the parts of `/gm` share."""

import discord

from bot.cogs.base import Cog, typed_so_far
from bot.handlers.gm import autocomplete, overrides
from bot.transport.autocomplete import Choices

REASON = "Shown to the table"


class GmCog(Cog):
    async def override(self, interaction: discord.Interaction, reason: str, name: str, *arguments: str | int) -> None:
        await self.respond(interaction, overrides.override, reason, name, *arguments)

    async def suggest_next(self, interaction: discord.Interaction, typed: str, name: str, *earlier: str) -> Choices:
        """The choices for an override's next field, given the names of the command's options that come before it."""
        given = [typed_so_far(interaction, option) for option in earlier]
        return await self.suggest(interaction, autocomplete.next_field, typed, name, given)
