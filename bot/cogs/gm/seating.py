"""The `/gm` commands that change who plays and who runs the game."""

import discord
from discord import app_commands

from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.lengths import Line, Phrase
from bot.handlers.gm import autocomplete, seating
from bot.handlers.gm.seating import NamedUser
from bot.transport.autocomplete import Choices


class Seating(GmCog):
    role = app_commands.Group(name="role", description="Share, hand over or take over the GM's role")

    @app_commands.command(description="Offer a player's seat to someone else, or give it to a caretaker")
    @app_commands.describe(
        player="Whose seat", user="Who is asked. Leave this out for a caretaker, played by the computer", reason=REASON
    )
    async def substitute(
        self, interaction: discord.Interaction, player: Phrase, user: discord.Member | None = None, reason: Line = ""
    ) -> None:
        await self.respond(interaction, seating.substitute, reason, player, named(user) if user else None)

    @role.command(name="add", description="Make someone a co-GM, with all your powers but these")
    @app_commands.describe(user="The new co-GM", reason=REASON)
    async def add_co_gm(self, interaction: discord.Interaction, user: discord.Member, reason: Line = "") -> None:
        await self.respond(interaction, seating.add_co_gm, reason, named(user))

    @role.command(name="remove", description="Take away a co-GM's powers")
    @app_commands.describe(user="The co-GM", reason=REASON)
    async def remove_co_gm(self, interaction: discord.Interaction, user: discord.User, reason: Line = "") -> None:
        await self.respond(interaction, seating.remove_co_gm, reason, named(user))

    @role.command(description="Make someone else the GM, in your place")
    @app_commands.describe(user="The new GM", reason=REASON)
    async def handover(self, interaction: discord.Interaction, user: discord.Member, reason: Line = "") -> None:
        await self.respond(interaction, seating.hand_over, reason, named(user))

    @role.command(description="Become the GM: with Manage Server, or as a player if the GM has left")
    @app_commands.describe(reason=REASON)
    async def takeover(self, interaction: discord.Interaction, reason: Line = "") -> None:
        await self.respond(interaction, seating.take_over, reason)

    @substitute.autocomplete("player")
    async def suggest_seat(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.players, typed)


def named(user: discord.Member | discord.User) -> NamedUser:
    return NamedUser(user.id, user.display_name, user.bot)
