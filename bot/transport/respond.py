"""Answering an interaction in private, within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.handlers.request import Request
from bot.handlers.run import Handler, run
from bot.tables.core.gate import vouching
from bot.tables.services import Services
from bot.transport import permissions
from bot.transport.components import add_pictures_later, as_message
from bot.transport.members import presence_of
from bot.transport.pictures import LOST
from bot.transport.reply import Reply
from bot.transport.requests import request_of
from bot.ui.markdown import fitted
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_QUICK_SECONDS = 0.5
"""Discord waits 3 seconds for a first response. One that is ready this soon needs no separate acknowledgement."""
_FRESH_SECONDS = 1


async def respond(
    interaction: discord.Interaction, services: Services, handler: Handler, *, in_place: bool = False
) -> None:
    """Show the result at once if it is quick, and otherwise after an acknowledgement. Its pictures come later.

    With `in_place`, the private message that holds the control is replaced.
    """
    request, reply = request_of(interaction, services), Reply(interaction, in_place=in_place)

    async def work() -> Screen:
        screen = await _run_here(interaction, request, handler)
        await reply.make_way()
        return screen if request.may_attach else replace(screen, files=(), drawing=None)

    with services.admission.held():
        # One that comes late, such as after a reconnection, may have been given up on and be sent again.
        late = abs((discord.utils.utcnow() - interaction.created_at).total_seconds()) > _FRESH_SECONDS
        if late and not await reply.acknowledge():
            return
        screen, acknowledged = (await work(), True) if late else await _in_time(work(), reply.acknowledge)
        if screen.files and not acknowledged:
            await reply.acknowledge()
            acknowledged = True
        # A first response whose receipt was lost may have arrived, and can then be edited.
        arrived = not acknowledged and await reply.send(screen, acknowledged=False)
        if arrived or await reply.send(screen, acknowledged=True):
            await reply.illustrate(screen, request.table)
        else:
            await _reply_by_dm_instead(interaction, request, screen)


async def _run_here(interaction: discord.Interaction, request: Request, handler: Handler) -> Screen:
    async def knowing_the_thread(request: Request) -> Screen:
        request.lacking = await permissions.shut_out(interaction) or request.lacking
        return await handler(request)

    with vouching(interaction.guild_id or 0, interaction.user.id, presence_of(interaction.user)):
        return await run(request, knowing_the_thread)


async def _in_time(work: Awaitable[Screen], acknowledge: Callable[[], Awaitable[bool]]) -> tuple[Screen, bool]:
    """The work's result, and whether it took so long that it had to be acknowledged meanwhile."""
    sent: list[asyncio.Future[bool]] = []
    timer = asyncio.get_running_loop().call_later(
        _QUICK_SECONDS, lambda: sent.append(asyncio.ensure_future(acknowledge()))
    )
    try:
        screen = await work
    finally:
        timer.cancel()
    for acknowledgement in sent:
        await acknowledgement
    return screen, bool(sent)


async def _reply_by_dm_instead(interaction: discord.Interaction, request: Request, screen: Screen) -> None:
    """Someone who sees no reply would make their move again."""
    screen = replace(screen, text=fitted("-# Discord lost my reply to you, so here it is.", screen.whole_text), foot="")
    try:
        sent = await interaction.user.send(**as_message(screen))
    except LOST as error:
        log.warning("The lost reply could not be sent by DM either: %s", error)
    else:
        add_pictures_later(sent, screen, request.table)
