"""Answering an autocomplete."""

from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands

from bot.handlers.request import Request
from bot.tables.services import Services
from bot.transport.requests import request_of
from bot.ui import limits
from rulesets.kernel import Option, Refusal

Choices = list[app_commands.Choice[str]]
Suggestion = str | Option
"""An option is shown by its label, and sent as its value."""


async def choices(
    interaction: discord.Interaction, services: Services, handler: Callable[[Request], Awaitable[Sequence[Suggestion]]]
) -> Choices:
    """A user past their limit is offered nothing, and so is one who would be refused."""
    if not services.admission.suggests_to(interaction.user.id):
        return []
    try:
        found = await handler(request_of(interaction, services))
    except Refusal:
        return []
    return [_choice(suggestion) for suggestion in found[: limits.SUGGESTIONS]]


def _choice(suggestion: Suggestion) -> app_commands.Choice[str]:
    if isinstance(suggestion, str):
        return app_commands.Choice(name=suggestion, value=suggestion)
    return app_commands.Choice(name=suggestion.label, value=suggestion.value)
