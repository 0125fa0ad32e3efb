"""What the parts of `/gm` share. Authority is checked where the change is made, never by Discord's permissions."""

from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.handlers.request import Request, answer, suggest
from bot.tables.core.repository import Unreadable
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm, filled, override_named, players_of
from bot.tables.players.moves import Report
from bot.tables.services import Services
from bot.ui import suggestions
from bot.ui.markdown import fitted
from bot.ui.receipts import receipt
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import plain
from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.prompts.fields import Listed

Suggestions = list[app_commands.Choice[str]]
REASON = "Shown to the table"


class GmCog(commands.Cog):
    services: Services

    async def run(
        self,
        interaction: discord.Interaction,
        reason: str,
        deed: Callable[[Gm], Awaitable[Table | Report | Screen]],
        *,
        even_unheard: bool = False,
        if_unreadable: Callable[[Gm], Awaitable[Screen]] | None = None,
    ) -> None:
        async def work(request: Request) -> Screen:
            def gm(game: int) -> Gm:
                manager = interaction.permissions.manage_guild
                return Gm(self.services.tables, game, request.user_id, request.key, reason, manager)

            try:
                table = await request.here()
            except Unreadable as trouble:
                if if_unreadable is None:
                    raise
                return await if_unreadable(gm(trouble.game))
            if not even_unheard:
                request.require_voice()
            try:
                result = await deed(gm(table.id))
            except Unconfirmed as warning:
                raise Refusal(f"{warning} To go ahead, begin the order with: anyway") from None
            if isinstance(result, Screen):
                return result
            return Screen(fitted(receipt(result)) if isinstance(result, Report) else "✅ Done, and announced.")

        await answer(self.services, interaction, work)

    async def override(self, interaction: discord.Interaction, reason: str, name: str, *arguments: str | int) -> None:
        await self.run(interaction, reason, lambda gm: gm.override(name, arguments))

    async def suggest(self, interaction: discord.Interaction, texts: Callable[[Table], Sequence[str]]) -> Suggestions:
        return await suggest(
            self.services,
            interaction,
            lambda table: texts(table) if table.started and interaction.user.id in table.gms else [],
        )

    async def suggest_players(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, lambda table: labels(table, players_of(table), typed))

    async def suggest_next(self, interaction: discord.Interaction, typed: str, name: str, *earlier: str) -> Suggestions:
        """The choices for an override's next field, given the names of the command's options that come before it."""

        def choices(table: Table) -> list[str]:
            action = override_named(table, name)
            given = [getattr(interaction.namespace, option) or "" for option in earlier]
            field = action.progress(filled(table, action, given))[0][len(given)]
            return labels(table, field, typed) if isinstance(field, Listed) else []

        return await self.suggest(interaction, choices)


def labels(table: Table, field: Listed, typed: str) -> list[str]:
    return suggestions.narrowed((plain(option.label, table.names) for option in field.offered()), typed)
