"""The `/gm` commands that reach into a game's secrets and its past."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.desk import REASON, Desk, Suggestions, labels
from bot.cogs.visit import Visit, answer
from bot.tables import exporting, importing, peek, records, rewind
from bot.tables.gm import Gm
from bot.ui import suggestions
from bot.ui.address import Address
from bot.ui.chronicle import export_screen
from bot.ui.desk import FRESH, peek_screen, rewind_preview
from bot.ui.screen import Screen
from rulesets.kernel import Refusal

_IMPORTED = (
    "✅ The game is imported, and you are its GM. Use /gm pause on the original, and do not end it before this one: "
    "that would post its seed, from which anyone can work out the decks that both games share."
)


class Records(Desk):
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
            table, visit = await gm.tables.get(gm.game), Visit.of(self.house, interaction)
            table.require_gm(gm.user_id)
            visit.require_files()
            export = await (exporting.full_export(gm) if full else exporting.public_export(gm.tables.read, table))
            return await asyncio.to_thread(export_screen, export)

        await self.run(interaction, reason, deed, even_unheard=not full)

    @app_commands.command(name="import", description="Resume an exported game in this channel, with you as its GM")
    @app_commands.describe(file="The .json file from /gm export with full: True", reason=REASON)
    async def resume_record(self, interaction: discord.Interaction, file: discord.Attachment, reason: str = "") -> None:
        async def work(visit: Visit) -> Screen:
            if interaction.guild is None or visit.channel_id is None:
                raise Refusal("A game needs a server channel or thread. Use /gm import there.")
            visit.require_voice()
            await self.house.tables.require_free(visit.channel_id)
            records.check_size(file.size)
            self.house.files.admit(visit.user_id, self.house.tables.now())
            try:
                data = await file.read()
            except discord.HTTPException:
                raise Refusal("Discord would not give me that file. Attach it again.") from None
            with self.house.shelf.checking(interaction.guild.id):
                arrival = await asyncio.to_thread(importing.unpack, data)
            members = [each for each in arrival.user_ids if await _is_member(interaction.guild, each)]
            gm = Gm(self.house.tables, 0, visit.user_id, visit.key, reason)
            await importing.resume(gm, arrival, interaction.guild.id, visit.channel_id, members)
            return Screen(_IMPORTED)

        await answer(self.house, interaction, work)

    @look.autocomplete("at")
    async def suggest_secret(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, lambda table: labels(table, peek.targets(table), typed))

    @go_back.autocomplete("to")
    async def suggest_point(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        table = await self.house.tables.latest_in(interaction.channel_id or 0)
        if not (table and table.started and interaction.user.id in table.gms):
            return []
        known = await rewind.points(self.house.tables.read, table)
        # With nothing typed, leave room for some phases below the moves.
        shown = [each.label for each in known if typed or each.back <= 15]
        return [app_commands.Choice(name=label, value=label) for label in suggestions.narrowed(shown, typed)]


async def confirm_rewind(visit: Visit, address: Address) -> Screen:
    table = await visit.at(address.game)
    table.require_gm(visit.user_id)
    table.require_unfinished()
    visit.require_voice()
    draft, tables = await visit.draft(table.id, address.draft), visit.house.tables
    point = rewind.Point(draft.values["move"], draft.seen)
    gm = Gm(tables, table.id, visit.user_id, address.once, draft.order)
    try:
        await rewind.rewind(gm, point, fresh_dice=address.value == FRESH, moves_seen=draft.values["undone"])
    except rewind.Overtaken as refusal:
        table = await visit.at(table.id)
        shown = await rewind.preview(tables.read, table, point)
        return rewind_preview(table, shown, draft.order, address.once, visit.explain(refusal))
    return Screen("✅ Rewound, and announced.")


async def _is_member(guild: discord.Guild, user_id: int) -> bool:
    """A file must not be able to make the bot write to strangers."""
    try:
        return not (await guild.fetch_member(user_id)).bot
    except discord.NotFound:
        return False
