"""The `/gm` commands that change who plays and who runs the game."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.cogs.gm.base import REASON, GmCog, Suggestions
from bot.tables.core.table import Table
from bot.tables.gm import seating
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Refusal


class People(GmCog):
    role = app_commands.Group(name="role", description="Share, hand over or take over the GM's role")

    @app_commands.command(description="Give a player's seat to someone else, or to a caretaker")
    @app_commands.describe(
        player="Whose seat", user="Who takes it. Leave this out for a caretaker, played by the computer", reason=REASON
    )
    async def substitute(
        self, interaction: discord.Interaction, player: str, user: discord.Member | None = None, reason: str = ""
    ) -> None:
        if user is None:
            await self.run(interaction, reason, lambda gm: seating.seat_caretaker(gm, player))
        else:
            await self._with(interaction, user, reason, lambda gm, id, name: seating.substitute(gm, player, id, name))

    @role.command(name="add", description="Make someone a co-GM, with all your powers but these")
    @app_commands.describe(user="The new co-GM", reason=REASON)
    async def add_co_gm(self, interaction: discord.Interaction, user: discord.Member, reason: str = "") -> None:
        await self._with(interaction, user, reason, seating.add_co_gm)

    @role.command(name="remove", description="Take away a co-GM's powers")
    @app_commands.describe(user="The co-GM", reason=REASON)
    async def remove_co_gm(self, interaction: discord.Interaction, user: discord.User, reason: str = "") -> None:
        await self._with(interaction, user, reason, seating.remove_co_gm)

    @role.command(description="Make someone else the GM, in your place")
    @app_commands.describe(user="The new GM", reason=REASON)
    async def handover(self, interaction: discord.Interaction, user: discord.Member, reason: str = "") -> None:
        await self._with(interaction, user, reason, seating.hand_over)

    @role.command(description="Become the GM of an abandoned game. This needs Manage Server")
    @app_commands.describe(reason=REASON)
    async def takeover(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self.run(interaction, reason, lambda gm: seating.take_over(gm, interaction.user.display_name))

    @substitute.autocomplete("player")
    async def suggest_seat(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self.suggest_players(interaction, typed)

    async def _with(
        self,
        interaction: discord.Interaction,
        user: discord.Member | discord.User,
        reason: str,
        deed: Callable[[Gm, int, str], Awaitable[Table]],
    ) -> None:
        async def checked(gm: Gm) -> Table:
            if user.bot:
                raise Refusal("That is a bot. Name a person.")
            return await deed(gm, user.id, user.display_name)

        await self.run(interaction, reason, checked)
