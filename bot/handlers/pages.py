"""Screens that change nothing, reached by a command or by a page button."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.handlers.request import Request
from bot.tables.core import catalog
from bot.tables.core.log import since_last_move
from bot.tables.records.export import public_export
from bot.ui import pages
from bot.ui.catchup import catch_up, game_list
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.export.chronicle import export_screen
from bot.ui.reference import rules_screen
from bot.ui.screen import Screen

OPS = frozenset({Op.BOARD, Op.HAND, Op.LOG, Op.STATUS, Op.GAMES, Op.RULES, Op.CATCHUP, Op.RECORD})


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
        rules = catalog.find(pressed.action)
        return rules_screen(rules, catalog.default_pack(rules), 0, pressed.field, page)
    table = await request.at(pressed.game)
    match pressed.op:
        case Op.RULES:
            return rules_screen(table.rules, table.content, table.id, pressed.field, page)
        case Op.BOARD:
            return pages.board(table, user, page)
        case Op.HAND:
            return pages.hand(table, user, page)
        case Op.LOG:
            return pages.log(table, user, await services.moves.history(table, user), int(pressed.value or -1))
        case Op.CATCHUP:
            events = await since_last_move(services.tables.read, table, table.require_seats(user))
            return catch_up(table, user, events, page)
        case Op.RECORD:
            request.require_files()
            return await asyncio.to_thread(export_screen, await public_export(services.tables.read, table))
    return pages.status(table, services.tables.now())
