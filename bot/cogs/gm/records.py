"""The `/gm` commands that reach into a game's secrets and its past."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.gm.base import REASON, GmCog, Suggestions, labels
from bot.handlers.request import Request, answer
from bot.tables.gm import peek, rewind
from bot.tables.gm.overrides import Gm
from bot.tables.records import export, format, restore
from bot.ui import suggestions
from bot.ui.custom_id import CustomId
from bot.ui.export.chronicle import export_screen
from bot.ui.gm import FRESH, peek_screen, rewind_preview
from bot.ui.screen import Screen
from rulesets.kernel import Refusal

_IMPORTED = (
    "✅ The game is imported, and you are its GM. Use /gm pause on the original, and do not end it before this one: "
    "that would post its seed, from which anyone can work out the decks that both games share."
)


class Records(GmCog):
    @app_commands.command(name="peek", description="See a player's secrets or a deck's order. The table is told")
    @app_commands.describe(at="A player or a deck", reason=REASON)
    async def look(self, interaction: discord.Interaction, at: str, reason: str = "") -> None:
        async def deed(gm: Gm) -> Screen:
            return peek_screen(*await peek.peek(gm, at))

        await self.run(interaction, reason, deed)

    @app_commands.command(
        name="rewind", description="Go back to a recent move or the start of a phase, after a preview"
    )
    @app_commands.describe(to="A number of moves back, or a round or phase. Default: 1", reason=REASON)
    async def go_back(self, interaction: discord.Interaction, to: str = "", reason: str = "") -> None:
        async def deed(gm: Gm) -> Screen:
            table, read = await gm.tables.get(gm.game), gm.tables.read
            table.require_gm(gm.user_id)
            table.require_unfinished()
            point = rewind.point_named(await rewind.points(read, table), to)
            return rewind_preview(table, await rewind.preview(read, table, point), gm.clean_reason(table), gm.key)

        await self.run(interaction, reason, deed)

    @app_commands.command(description="Get the game as a JSON record and a readable chronicle")
    @app_commands.describe(full="Include all secrets, as /gm import needs. The table is told", reason=REASON)
    async def export(self, interaction: discord.Interaction, full: bool = False, reason: str = "") -> None:
        async def deed(gm: Gm) -> Screen:
            table, request = await gm.tables.get(gm.game), Request.of(self.services, interaction)
            table.require_gm(gm.user_id)
            request.require_files()
            exported = await (export.full_export(gm) if full else export.public_export(gm.tables.read, table))
            return await asyncio.to_thread(export_screen, exported)

        await self.run(interaction, reason, deed, even_unheard=not full)

    @app_commands.command(name="import", description="Resume an exported game in this channel, with you as its GM")
    @app_commands.describe(file="The .json file from /gm export with full: True", reason=REASON)
    async def resume_record(self, interaction: discord.Interaction, file: discord.Attachment, reason: str = "") -> None:
        async def work(request: Request) -> Screen:
            if interaction.guild is None or request.channel_id is None:
                raise Refusal("A game needs a server channel or thread. Use /gm import there.")
            request.require_voice()
            await self.services.tables.require_free(request.channel_id)
            format.check_size(file.size)
            self.services.files.admit(request.user_id, self.services.tables.now())
            try:
                data = await file.read()
            except discord.HTTPException:
                raise Refusal("Discord would not give me that file. Attach it again.") from None
            with self.services.library.checking(interaction.guild.id):
                checked = await asyncio.to_thread(restore.unpack, data)
            members = [each for each in checked.user_ids if await _is_member(interaction.guild, each)]
            gm = Gm(self.services.tables, 0, request.user_id, request.key, reason)
            await restore.resume(gm, checked, interaction.guild.id, request.channel_id, members)
            return Screen(_IMPORTED)

        await answer(self.services, interaction, work)

    @look.autocomplete("at")
    async def suggest_secret(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, lambda table: labels(table, peek.targets(table), typed))

    @go_back.autocomplete("to")
    async def suggest_point(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        table = await self.services.tables.latest_in(interaction.channel_id or 0)
        if not (table and table.started and interaction.user.id in table.gms):
            return []
        known = await rewind.points(self.services.tables.read, table)
        # With nothing typed, leave room for some phases below the moves.
        shown = [each.label for each in known if typed or each.back <= 15]
        return [app_commands.Choice(name=label, value=label) for label in suggestions.narrowed(shown, typed)]


async def confirm_rewind(request: Request, address: CustomId) -> Screen:
    table = await request.at(address.game)
    table.require_gm(request.user_id)
    table.require_unfinished()
    request.require_voice()
    draft, tables = await request.draft(table.id, address.draft), request.services.tables
    point = rewind.Point(draft.values["move"], draft.seen)
    gm = Gm(tables, table.id, request.user_id, address.once, draft.order)
    try:
        await rewind.rewind(gm, point, fresh_dice=address.value == FRESH, moves_seen=draft.values["undone"])
    except rewind.Overtaken as refusal:
        table = await request.at(table.id)
        shown = await rewind.preview(tables.read, table, point)
        return rewind_preview(table, shown, draft.order, address.once, request.explain(refusal))
    return Screen("✅ Rewound, and announced.")


async def _is_member(guild: discord.Guild, user_id: int) -> bool:
    """A file must not be able to make the bot write to strangers."""
    try:
        return not (await guild.fetch_member(user_id)).bot
    except discord.NotFound:
        return False
