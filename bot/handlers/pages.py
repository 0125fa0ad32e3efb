"""Screens that change nothing, reached by a command or by a page button."""

import asyncio

import discord

from bot.handlers.request import Request, answer
from bot.tables.core import catalog
from bot.tables.core.log import since_last_move
from bot.tables.records.export import public_export
from bot.tables.services import Services
from bot.ui import pages
from bot.ui.catchup import catch_up, game_list
from bot.ui.custom_id import CustomId, Op
from bot.ui.export.chronicle import export_screen
from bot.ui.reference import rules_screen
from bot.ui.screen import Screen

OPS = frozenset({Op.BOARD, Op.HAND, Op.LOG, Op.STATUS, Op.GAMES, Op.RULES, Op.CATCHUP, Op.RECORD})


async def look(services: Services, interaction: discord.Interaction, op: Op) -> None:
    await answer(services, interaction, lambda request: first_page(request, op))


async def first_page(request: Request, op: Op) -> Screen:
    if op is Op.GAMES:
        return await press(request, CustomId(op))
    return await request.in_one_game(op, lambda table: press(request, CustomId(op, table.id)))


async def press(request: Request, address: CustomId) -> Screen:
    user, page = request.user_id, int(address.value or 0)
    if address.op is Op.GAMES:
        return game_list(await request.services.tables.of_user(user), user, page)
    if address.op is Op.RULES and not address.game:
        rules = catalog.find(address.action)
        return rules_screen(rules, catalog.default_pack(rules), 0, address.field, page)
    table = await request.at(address.game)
    match address.op:
        case Op.RULES:
            return rules_screen(table.rules, table.content, table.id, address.field, page)
        case Op.BOARD:
            return pages.board(table, user, page)
        case Op.HAND:
            return pages.hand(table, user, page)
        case Op.LOG:
            return pages.log(table, user, await request.services.moves.history(table, user), int(address.value or -1))
        case Op.CATCHUP:
            events = await since_last_move(request.services.tables.read, table, table.require_seats(user))
            return catch_up(table, user, events, page)
        case Op.RECORD:
            request.require_files()
            return await asyncio.to_thread(export_screen, await public_export(request.services.tables.read, table))
    return pages.status(table, request.services.tables.now())
