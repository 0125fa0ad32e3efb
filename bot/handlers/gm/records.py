"""The GM reaches a game's secrets: peeking, exporting and importing."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.handlers.club.opening import require_may_open
from bot.handlers.gm.overrides import gm_here
from bot.handlers.request import Request, Upload
from bot.tables.gm.overrides import Gm
from bot.tables.gm.peek import peek
from bot.tables.records import restore
from bot.tables.records.export import full_export, public_export
from bot.tables.records.format import check_size
from bot.ui.export.chronicle import export_screen
from bot.ui.gm.peek import peek_screen
from bot.ui.screen import Screen

_IMPORTED = "✅ The game is imported, and you are its GM. If the original is still running, pause it or end it."


async def peek_at(request: Request, reason: str, target: str) -> Screen:
    table, seen = await peek(await gm_here(request, reason), target)
    return peek_screen(table, seen)


async def export(request: Request, reason: str, full: bool) -> Screen:
    gm = await gm_here(request, reason, must_post=full)
    table = await request.at(gm.game)
    table.require_gm(gm.user_id)
    request.require_files()
    exported = await full_export(gm) if full else await public_export(gm.tables.read, table)
    return await asyncio.to_thread(export_screen, exported)


async def import_record(
    request: Request, reason: str, file: Upload, is_member: Callable[[int], Awaitable[bool]]
) -> Screen:
    """Only members of this server are asked to sit, so that a file cannot make the bot call on strangers."""
    services = request.services
    guild_id, channel_id = request.require_channel("/gm import")
    request.require_posting()
    await require_may_open(request)
    await services.tables.require_free(channel_id)
    check_size(file.size)
    services.files.admit(request.user_id, services.tables.now())
    data = await file.read()
    with services.library.checking(guild_id):
        checked = await asyncio.to_thread(restore.unpack, data, await services.tables.read.signing_key())
    members = [user_id for user_id in checked.user_ids if await is_member(user_id)]
    gm = Gm(services.tables, 0, request.user_id, request.key, reason)
    table = await restore.resume(gm, checked, guild_id, channel_id, members)
    if table.unheld():
        return Screen(f"{_IMPORTED} It goes on once its players have taken their seats.")
    return Screen(_IMPORTED)
