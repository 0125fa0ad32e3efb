"""`/pack`: a server's own cards and maps."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import Cog, typed_so_far
from bot.cogs.lengths import Phrase
from bot.handlers import autocomplete, packs
from bot.tables.uploads.library import LONGEST_NAME
from bot.transport.autocomplete import Choices
from bot.transport.requests import upload_of
from bot.ui.packs import TABLES, WORKBOOK

_FORMS = [
    app_commands.Choice(name="One workbook (.xlsx)", value=WORKBOOK),
    app_commands.Choice(name="CSV tables in a zip", value=TABLES),
]


class Packs(Cog, commands.GroupCog, group_name="pack", group_description="Bring your own cards and maps"):
    @app_commands.command(description="Get a game's cards and maps as a spreadsheet")
    @app_commands.describe(
        ruleset="Which game. Default: the one here, with the pack that it is using",
        pack="One of this server's packs",
        form="Default: a workbook",
    )
    @app_commands.rename(form="format")
    @app_commands.choices(form=_FORMS)
    async def export(
        self, interaction: discord.Interaction, ruleset: Phrase = "", pack: Phrase = "", form: str = WORKBOOK
    ) -> None:
        await self.respond(interaction, packs.export, ruleset, pack, form)

    @app_commands.command(description="Check an edited pack, and keep it for this server (managers and GMs)")
    @app_commands.describe(
        file="A workbook, a zip of tables, or one CSV table",
        name="What to call it. Default: the name inside it, or the file's",
        ruleset="Which game it is for, if the file does not show that",
        encoding="For CSV whose letters come out wrong, such as windows-1251",
    )
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: app_commands.Range[str, 0, LONGEST_NAME] = "",
        ruleset: Phrase = "",
        encoding: Phrase = "",
    ) -> None:
        await self.respond(interaction, packs.upload, upload_of(file), name, ruleset, encoding)

    @app_commands.command(name="list", description="See this server's packs")
    async def list_packs(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, packs.list_packs)

    @app_commands.command(description="Change the pack of this channel's lobby (GM)")
    @app_commands.describe(pack="One of this server's packs, or: default")
    async def use(self, interaction: discord.Interaction, pack: Phrase) -> None:
        await self.respond(interaction, packs.use, pack)

    @app_commands.command(description="Remove one of this server's packs (its uploader, or a manager)")
    @app_commands.describe(pack="Its whole name", ruleset="Which game, if two have a pack of that name")
    async def remove(self, interaction: discord.Interaction, pack: Phrase, ruleset: Phrase = "") -> None:
        await self.respond(interaction, packs.remove, pack, ruleset)

    @export.autocomplete("ruleset")
    @upload.autocomplete("ruleset")
    @remove.autocomplete("ruleset")
    async def suggest_ruleset(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.rulesets, typed)

    @export.autocomplete("pack")
    @use.autocomplete("pack")
    @remove.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.packs, typed, typed_so_far(interaction, "ruleset"))
