"""Sending, editing and deleting the bot's own messages."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.drawing.studio import Picture
from bot.transport.components import as_plain
from bot.transport.pictures import LOST, files_of
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

DMS_CLOSED = frozenset({10013, 50007, 50033, 50278})
"""No such user, DMs turned off, not a user who can be written to, and no server in common."""
_CANNOT_EDIT = frozenset({10008, 30046, 50005, 50083})
"""Deleted, old and edited too often, sent by another bot, and in an archived thread."""


async def send(
    to: discord.abc.Messageable,
    screens: Sequence[Screen],
    nonce: str,
    *,
    silent: bool = False,
    pictures: Sequence[Picture] = (),
) -> discord.Message:
    """Send in order, and return the last message, which has the pictures."""
    for part, screen in enumerate(screens):
        files = files_of(pictures if screen is screens[-1] else ())
        message: discord.Message = await to.send(
            **as_plain(screen), files=files, nonce=f"{nonce}{part}", suppress_embeds=True, silent=silent
        )
    return message


async def edit(channel: discord.PartialMessageable, message_id: int, screen: Screen) -> bool:
    """Its pictures stay. Return False if the message has to be posted anew."""
    try:
        await channel.get_partial_message(message_id).edit(**as_plain(screen))
    except discord.HTTPException as error:
        if error.code in _CANNOT_EDIT:
            return False
        raise
    return True


async def retire(channel: discord.PartialMessageable, message_id: int, screen: Screen | None) -> None:
    """Leave `screen` in an outdated message's place, or nothing.

    This is tried once, so that news never waits for it. A button that stays behind refuses a closed question.
    """
    try:
        if screen:
            await edit(channel, message_id, screen)
        else:
            with suppress(discord.NotFound):
                await channel.get_partial_message(message_id).delete()
    except LOST as error:
        log.info("An outdated message stays as it was: %s", error)
