"""Answering an interaction or a DM in private, within Discord's three seconds."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.drawing.studio import Swamped
from bot.handlers.request import Request
from bot.handlers.run import Handler, run
from bot.tables.services import Services
from bot.transport import permissions
from bot.transport.components import mentions_of, picture_of, view_of
from bot.transport.requests import request_of
from bot.ui.markdown import fitted
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_QUICK_SECONDS = 0.5
"""Discord waits 3 seconds for a first response. One that is ready this soon needs no separate acknowledgement."""
_FRESH_SECONDS = 1

LOST = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request to Discord raises when it fails."""


async def respond(
    interaction: discord.Interaction, services: Services, handler: Handler, *, in_place: bool = False
) -> None:
    """Show the result at once if it is quick, and otherwise after an acknowledgement.

    With `in_place`, the private message that holds the control is replaced.
    """
    with services.admission.held():
        # One that comes late, such as after a reconnection, may have been given up on and be sent again.
        late = abs((discord.utils.utcnow() - interaction.created_at).total_seconds()) > _FRESH_SECONDS
        if late and not await _acknowledge(interaction, in_place):
            return
        request = request_of(interaction, services)
        if late:
            screen = await _run_here(interaction, request, handler)
        else:
            screen, slow = await _in_time(
                _run_here(interaction, request, handler), lambda: _acknowledge(interaction, in_place)
            )
            if not slow and (screen.scenes or screen.files):
                await _acknowledge(interaction, in_place)
            elif not slow and await _reply_at_once(interaction, screen, in_place):
                return
        files = await attachments(request, screen) if request.may_attach else []
        try:
            await interaction.edit_original_response(
                content=screen.text, view=view_of(screen), attachments=files, allowed_mentions=mentions_of(screen)
            )
        except LOST as error:
            log.warning("A reply was lost, though any move in it is saved: %s", error)
            await _reply_by_dm_instead(interaction, request, screen)


async def _run_here(interaction: discord.Interaction, request: Request, handler: Handler) -> Screen:
    async def knowing_the_thread(request: Request) -> Screen:
        request.lacking = await permissions.shut_out(interaction) or request.lacking
        return await handler(request)

    return await run(request, knowing_the_thread)


async def attachments(request: Request, screen: Screen) -> list[discord.File]:
    names = request.table.names if request.table else ()
    try:
        pictures = [await picture_of(scene, names, number) for number, scene in enumerate(screen.scenes)]
    except Swamped:
        log.warning("Too many pictures are waiting, so a board of game %s goes as text alone", request.game)
        pictures = []
    except Exception:
        log.exception("A picture of game %s could not be drawn, so its text goes alone", request.game)
        pictures = []
    return [*(discord.File(io.BytesIO(data), name) for name, data in screen.files), *pictures]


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


async def _acknowledge(interaction: discord.Interaction, in_place: bool) -> bool:
    try:
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
    except LOST as error:
        log.warning("An interaction could not be acknowledged: %s", error)
        return False
    return True


async def _reply_at_once(interaction: discord.Interaction, screen: Screen, in_place: bool) -> bool:
    try:
        if in_place:
            await interaction.response.edit_message(
                content=screen.text, view=view_of(screen), attachments=[], allowed_mentions=mentions_of(screen)
            )
        else:
            await interaction.response.send_message(
                screen.text, view=view_of(screen), ephemeral=True, allowed_mentions=mentions_of(screen)
            )
    except LOST as error:
        log.warning("A reply may not have arrived: %s", error)
        return False
    return True


async def _reply_by_dm_instead(interaction: discord.Interaction, request: Request, screen: Screen) -> None:
    """Someone who sees no reply would make their move again."""
    text = fitted("-# Discord lost my reply to you, so here it is.", screen.text)
    files = await attachments(request, screen)
    try:
        await interaction.user.send(
            text, view=view_of(screen), files=files, suppress_embeds=True, allowed_mentions=mentions_of(screen)
        )
    except LOST as error:
        log.warning("The lost reply could not be sent by DM either: %s", error)
