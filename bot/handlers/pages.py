"""Screens that change nothing, reached by a command or by a page button."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from math import inf

from bot.handlers.reference import default_rulebook, rulebook_at
from bot.handlers.request import Request
from bot.tables.core import catalog, log
from bot.tables.core.changes import Changes
from bot.tables.core.table import Table
from bot.tables.records.export import public_export
from bot.ui import limits, pages
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.export.chronicle import export_screen
from bot.ui.lookups import board
from bot.ui.lookups.catchup import catch_up, game_list
from bot.ui.screen import Screen

OPS = frozenset({Op.HAND, Op.LOG, Op.STATUS, Op.GAMES, Op.RULES, Op.CATCHUP, Op.RECORD})


async def in_one_game(request: Request, op: Op, press: Callable[[Request, CustomId], Awaitable[Screen]]) -> Screen:
    """Do what a control with this op would at the table at hand. Someone at several is asked which."""
    tables = await request.games()
    if len(tables) > 1:
        return pages.which_game([(table, Draft()) for table in tables], op, "")
    return await press(request, CustomId(op, tables[0].id))


async def first_page(request: Request, op: Op) -> Screen:
    if op is Op.GAMES:
        return await press(request, CustomId(op))
    return await in_one_game(request, op, press)


async def press(request: Request, pressed: CustomId) -> Screen:
    user, services = request.user_id, request.services
    page = int(pressed.value or 0)
    if pressed.op is Op.GAMES:
        return game_list(await services.tables.of_user(user), user, page)
    if pressed.op is Op.RULES and not pressed.game:
        return (await default_rulebook(catalog.find(pressed.action))).screen(pressed.field, page)
    table = await request.at(pressed.game)
    match pressed.op:
        case Op.RULES:
            return (await rulebook_at(table)).screen(pressed.field, page)
        case Op.HAND:
            return board.hand(table, user, page)
        case Op.LOG:
            return await _log_page(request, table, int(pressed.value or -1), float(pressed.field or inf))
        case Op.CATCHUP:
            return await _catch_up(request, table, page)
        case Op.RECORD:
            request.require_files()
            return await asyncio.to_thread(export_screen, await public_export(services.tables.read, table))
    return pages.status(table, services.tables.now())


async def _catch_up(request: Request, table: Table, page: int) -> Screen:
    read, seats = request.services.tables.read, table.require_seats(request.user_id)
    # Their last move is included, since it may have closed a bid.
    first = await read.last_move_by(table.id, seats, table.moves)
    screen = catch_up(table, request.user_id, await log.opening(read, table, seats, _room_for(page + 1), first), page)
    if page:
        return screen
    changes = await Changes.between(read, table, first, table.moves)
    viewer = board.viewer_of(table, request.user_id)
    return replace(screen, drawing=lambda: changes.pictures(viewer) or table.match.pictures.board(viewer)[:1])


async def _log_page(request: Request, table: Table, page: int, until: float) -> Screen:
    """A negative page counts from the end, as the log stood at the time `until`."""
    read, seats = request.services.tables.read, table.seats_of(request.user_id)
    if page < 0:
        excerpt = await log.ending(read, table, seats, _room_for(-page), until)
    else:
        excerpt = await log.opening(read, table, seats, _room_for(page + 1))
    return await asyncio.to_thread(pages.log, table, request.user_id, excerpt, page)


def _room_for(count: int) -> int:
    """More characters than so many pages hold."""
    return count * limits.CONTENT
