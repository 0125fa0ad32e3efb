"""`/pack`: a server's own cards and maps."""

import asyncio
from pathlib import PurePosixPath
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.lobby import suggest_packs, suggest_rulesets
from bot.handlers.request import Request, answer
from bot.packs import limits
from bot.tables.core import catalog
from bot.tables.services import Services
from bot.tables.uploads import check
from bot.tables.uploads.library import LONGEST_NAME, Member, renamed
from bot.ui import packs
from bot.ui.markdown import escaped
from bot.ui.screen import Screen
from rulesets.kernel import Pack, Refusal, Ruleset

_FORMS = [
    app_commands.Choice(name="One workbook (.xlsx)", value=packs.WORKBOOK),
    app_commands.Choice(name="CSV tables in a zip", value=packs.TABLES),
]


class Packs(commands.GroupCog, group_name="pack", group_description="Bring your own cards and maps"):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description="Get a game's cards and maps as a spreadsheet")
    @app_commands.describe(
        ruleset="Which game. Default: the one here, with the pack that it is using",
        pack="One of this server's packs",
        form="Default: a workbook",
    )
    @app_commands.rename(form="format")
    @app_commands.autocomplete(ruleset=suggest_rulesets, pack=suggest_packs)
    @app_commands.choices(form=_FORMS)
    async def export(
        self, interaction: discord.Interaction, ruleset: str = "", pack: str = "", form: str = packs.WORKBOOK
    ) -> None:
        async def work(request: Request) -> Screen:
            content = await _wanted(request, interaction.guild_id or 0, _named(ruleset), pack)
            request.require_files()
            return await asyncio.to_thread(packs.exported, content, form)

        await answer(self.services, interaction, work)

    @app_commands.command(description="Check an edited pack, and keep it for this server (managers and GMs)")
    @app_commands.describe(
        file="A workbook, a zip of tables, or one CSV table",
        name="What to call it. Default: the name inside it, or the file's",
        ruleset="Which game it is for, if the file does not show that",
        encoding="Only if I ask for it, such as windows-1251",
    )
    @app_commands.autocomplete(ruleset=suggest_rulesets)
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: app_commands.Range[str, 0, LONGEST_NAME] = "",
        ruleset: str = "",
        encoding: str = "",
    ) -> None:
        async def work(request: Request) -> Screen:
            member, rules, shelf = _member(interaction), _named(ruleset), self.services.library
            await shelf.require_designer(member)
            limits.check_size(file.size)
            self.services.files.admit(request.user_id, self.services.tables.now())
            with shelf.checking(member.guild_id):
                try:
                    data = await file.read()
                except discord.HTTPException:
                    raise Refusal("Discord would not give me that file. Attach it again.") from None
                verdict = await asyncio.to_thread(check.check, [(file.filename, data)], rules, encoding.strip())
            reading = verdict.reading
            if reading.pack is None:
                return packs.refused(verdict, may_attach=request.may_attach)
            stem = "" if reading.named else PurePosixPath(file.filename).stem.replace("_", " ")
            reading.pack = renamed(reading.pack, name.strip() or stem)
            old = await shelf.put(member, reading.pack)
            return await asyncio.to_thread(packs.accepted, verdict, replaced=old, may_attach=request.may_attach)

        await answer(self.services, interaction, work)

    @app_commands.command(name="list", description="See this server's packs")
    async def list_packs(self, interaction: discord.Interaction) -> None:
        async def work(request: Request) -> Screen:
            return packs.library(await self.services.library.packs(_member(interaction).guild_id))

        await answer(self.services, interaction, work)

    @app_commands.command(description="Change the pack of this channel's lobby (GM)")
    @app_commands.describe(pack="One of this server's packs, or: default")
    @app_commands.autocomplete(pack=suggest_packs)
    async def use(self, interaction: discord.Interaction, pack: str) -> None:
        async def work(request: Request) -> Screen:
            table = await request.here()
            table.require_gm(request.user_id)
            request.require_voice()
            content = await self.services.library.content(table.guild_id, pack, table.rules)
            await self.services.lobby.set_pack(table.id, request.user_id, content)
            return Screen(f"✅ This game will be played with **{escaped(content.name)}**.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="Remove one of this server's packs (its uploader, or a manager)")
    @app_commands.describe(pack="Its whole name", ruleset="Which game, if two have a pack of that name")
    @app_commands.autocomplete(pack=suggest_packs, ruleset=suggest_rulesets)
    async def remove(self, interaction: discord.Interaction, pack: str, ruleset: str = "") -> None:
        async def work(request: Request) -> Screen:
            row, content = await self.services.library.remove(_member(interaction), pack, _named(ruleset))
            text = f"✅ **{escaped(row.name)}** is removed. Games that have it keep it."
            if not request.may_attach:
                return Screen(text)
            return Screen(f"{text} Here is a copy.", files=[await asyncio.to_thread(packs.file_of, content)])

        await answer(self.services, interaction, work)


def _named(ruleset: str) -> Ruleset[Any] | None:
    return catalog.find(ruleset) if ruleset.strip() else None


def _member(interaction: discord.Interaction) -> Member:
    if interaction.guild_id is None:
        raise Refusal("Packs belong to a server, so that works there and not in a DM.")
    return Member(interaction.guild_id, interaction.user.id, interaction.permissions.manage_guild)


async def _wanted(request: Request, guild_id: int, rules: Ruleset[Any] | None, name: str) -> Pack:
    shelf = request.services.library
    if name and not rules:
        rules = catalog.find((await shelf.find(guild_id, name, None)).ruleset)
    if rules:
        return await shelf.content(guild_id, name, rules)
    if len(tables := await request.nearby()) == 1:
        return tables[0].content
    raise Refusal(f"Which game? Give ruleset: as one of {', '.join(catalog.installed())}.")
