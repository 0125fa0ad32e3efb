"""What every cog has: a way to hand a command, or an autocomplete, to its handler."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Concatenate, ParamSpec

import discord
from discord.ext import commands

from bot.cogs.lengths import LONGEST_PHRASE
from bot.handlers.request import Request
from bot.tables.services import Services
from bot.transport.autocomplete import Choices, Suggestion, choices
from bot.transport.respond import respond
from bot.ui.screen import Screen

P = ParamSpec("P")


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    async def respond(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, P], Awaitable[Screen]],
        *arguments: P.args,
        **keywords: P.kwargs,
    ) -> None:
        await respond(interaction, self.services, lambda request: handler(request, *arguments, **keywords))

    async def suggest(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, str, P], Awaitable[Sequence[Suggestion]]],
        typed: str,
        *arguments: P.args,
        **keywords: P.kwargs,
    ) -> Choices:
        if len(typed) > LONGEST_PHRASE:
            # No suggestion is that long, and Discord does not check options while they are being typed.
            return []
        return await choices(
            interaction, self.services, lambda request: handler(request, typed, *arguments, **keywords)
        )


def typed_so_far(interaction: discord.Interaction, option: str) -> str:
    """What another option of the command holds while this one is being autocompleted."""
    return str(getattr(interaction.namespace, option) or "")[:LONGEST_PHRASE]
