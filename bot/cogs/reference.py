"""`/help`, `/rules` and `/odds`."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, typed_so_far
from bot.cogs.lengths import Line, Phrase
from bot.handlers import autocomplete, reference
from bot.transport.autocomplete import Choices

_WHICH_GAME = "Which game, if not the one being played here"


class Reference(Cog):
    @app_commands.command(name="help", description="How to play with this bot")
    async def show_help(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, reference.show_help)

    @app_commands.command(description="Look up a rule or a card")
    @app_commands.describe(query="A rough name will do", ruleset=_WHICH_GAME)
    async def rules(self, interaction: discord.Interaction, query: Phrase = "", ruleset: Phrase = "") -> None:
        await self.respond(interaction, reference.look_up, query, ruleset)

    @app_commands.command(description="Work out a battle's chances, with this table's options")
    @app_commands.describe(
        attack="Such as: 3 cruiser, 1 destroyer. In TI3, also a race, technologies and leaders",
        defend="Such as: 2 cruiser, 4 fighter",
        ruleset=_WHICH_GAME,
        system="Start from a place on the map: its defenders, against all that you could bring",
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        attack: Line = "",
        defend: Line = "",
        ruleset: Phrase = "",
        system: Phrase = "",
    ) -> None:
        await self.respond(interaction, reference.odds, attack, defend, ruleset, system)

    @odds.autocomplete("system")
    async def suggest_system(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.battlefields, typed)

    @rules.autocomplete("query")
    async def suggest_topic(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.topics, typed, typed_so_far(interaction, "ruleset"))

    @rules.autocomplete("ruleset")
    @odds.autocomplete("ruleset")
    async def suggest_ruleset(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.rulesets, typed)
