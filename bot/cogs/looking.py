"""Screens that change nothing, reached by a command or by a page button."""

import asyncio

import discord

from bot.cogs.visit import Visit, answer
from bot.tables import catalog
from bot.tables.exporting import public_export
from bot.tables.history import since_last_move
from bot.tables.house import House
from bot.ui import pages
from bot.ui.address import Address, Op
from bot.ui.catchup import catch_up, game_list
from bot.ui.chronicle import export_screen
from bot.ui.reference import rules_screen
from bot.ui.screen import Screen

OPS = frozenset({Op.BOARD, Op.HAND, Op.LOG, Op.STATUS, Op.GAMES, Op.RULES, Op.CATCHUP, Op.RECORD})


async def look(house: House, interaction: discord.Interaction, op: Op) -> None:
    await answer(house, interaction, lambda visit: first_page(visit, op))


async def first_page(visit: Visit, op: Op) -> Screen:
    if op is Op.GAMES:
        return await press(visit, Address(op))
    return await visit.in_one_game(op, lambda table: press(visit, Address(op, table.id)))


async def press(visit: Visit, address: Address) -> Screen:
    user, page = visit.user_id, int(address.value or 0)
    if address.op is Op.GAMES:
        return game_list(await visit.house.tables.of_user(user), user, page)
    if address.op is Op.RULES and not address.game:
        rules = catalog.find(address.action)
        return rules_screen(rules, catalog.default_pack(rules), 0, address.field, page)
    table = await visit.at(address.game)
    match address.op:
        case Op.RULES:
            return rules_screen(table.rules, table.content, table.id, address.field, page)
        case Op.BOARD:
            return pages.board(table, user, page)
        case Op.HAND:
            return pages.hand(table, user, page)
        case Op.LOG:
            return pages.log(table, user, await visit.house.play.history(table, user), int(address.value or -1))
        case Op.CATCHUP:
            events = await since_last_move(visit.house.tables.read, table, table.require_seats(user))
            return catch_up(table, user, events, page)
        case Op.RECORD:
            visit.require_files()
            return await asyncio.to_thread(export_screen, await public_export(visit.house.tables.read, table))
    return pages.status(table, visit.house.tables.now())
