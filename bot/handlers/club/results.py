"""`/stats` and `/leaderboard`."""

import asyncio
from collections.abc import Sequence

from bot.handlers.gm.seating import NamedUser
from bot.handlers.request import Request
from bot.store.batch import Batch
from bot.store.rows import Result
from bot.tables.club import ratings, results
from bot.tables.core import catalog
from bot.ui.club import results as screens
from bot.ui.custom_id import CustomId, Op
from bot.ui.screen import Screen


async def stats(request: Request, player: NamedUser | None, ruleset: str) -> Screen:
    guild_id, read = request.require_server("/stats"), request.services.tables.read
    user_id, name = (player.id, player.name) if player else (request.user_id, request.user_name)
    found = await _results(request, guild_id, catalog.find(ruleset).key if ruleset.strip() else "")
    is_own, shown = user_id == request.user_id, guild_id in await read.club.servers_shown_speed(user_id)
    waits = await read.club.waits_of(guild_id, user_id) if is_own or shown else None
    return screens.stats(user_id, name, await _boards(found), found, waits, shown if is_own else None)


async def press_speed(request: Request, pressed: CustomId) -> Screen:
    choice = Batch().show_speed(request.require_server("/stats"), request.user_id, shown=pressed.action == screens.SHOW)
    await request.services.tables.write(choice)
    return await stats(request, None, "")


async def leaderboard(request: Request, ruleset: str) -> Screen:
    key = catalog.find(ruleset).key if ruleset.strip() else ""
    return await press_leaders(request, CustomId(Op.LEADERS, action=key))


async def press_leaders(request: Request, pressed: CustomId) -> Screen:
    found = await _results(request, request.require_server("/leaderboard"), pressed.action)
    return screens.leaderboard(await _boards(found), pressed.action, int(pressed.value or 0))


async def _results(request: Request, guild_id: int, ruleset: str) -> list[Result]:
    found = await results.of_server(request.services.tables, guild_id)
    return [result for result in found if ruleset in ("", result.ruleset)]


async def _boards(found: Sequence[Result]) -> screens.Boards:
    def rated() -> screens.Boards:
        keys = sorted({result.ruleset for result in found})
        boards = {key: ratings.standings(result for result in found if result.ruleset == key) for key in keys}
        return {key: board for key, board in boards.items() if board}

    return await asyncio.to_thread(rated)
