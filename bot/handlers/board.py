"""`/board`: the whole table, or one region of it."""

import asyncio
from collections.abc import Sequence

from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.players.typed import with_names
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.lookups import board
from bot.ui.pages import which_game
from bot.ui.screen import Screen
from bot.ui.suggestions import narrowed
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import plain
from rulesets.kernel.parsing.matching import choose


async def show(request: Request, typed: str = "") -> Screen:
    """`typed` names a place or a player."""
    tables = await request.games()
    if len(tables) > 1:
        return which_game([(table, Draft(order=typed)) for table in tables], Op.BOARD, "")
    return await _named(request, tables[0], typed)


async def press(request: Request, pressed: CustomId, picked: Sequence[str]) -> Screen:
    table = await request.at(pressed.game)
    page = int(pressed.value or 0)
    if pressed.field.startswith(board.REGION_MENU):
        return await _region(request, table, picked[0])
    if pressed.action:
        return await _region(request, table, pressed.action, page)
    if pressed.draft:
        return await _named(request, table, (await request.draft(table.id, pressed.draft)).order)
    return board.board(table, request.user_id, page)


async def suggest_regions(request: Request, typed: str) -> list[str]:
    labels = [
        plain(option.label, table.names)
        for table in await request.nearby()
        for option in board.regions_of(table, request.user_id).offered()
    ]
    return narrowed(labels, typed)


async def _named(request: Request, table: Table, typed: str) -> Screen:
    if not typed.strip():
        return board.board(table, request.user_id)
    regions = board.regions_of(table, request.user_id)
    if not regions.options:
        raise Refusal(f"{table.rules.title} has nothing to look at more closely now. /board alone shows the table.")
    return await _region(request, table, choose(with_names(table, typed), regions, table.names))


async def _region(request: Request, table: Table, value: str, page: int = 0) -> Screen:
    chosen = board.regions_of(table, request.user_id).option(value)
    viewer = board.viewer_of(table, request.user_id)
    scene = await asyncio.to_thread(table.match.pictures.region, viewer, chosen.value)
    return board.region(table, request.user_id, chosen, scene, page)
