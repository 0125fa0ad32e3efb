"""Typed orders, from a slash command or a DM, on their way to the right game."""

from bot.cogs.visit import Visit
from bot.tables.play import open_prompts
from bot.ui.address import Address, Draft, Op
from bot.ui.pages import which_game
from bot.ui.screen import Screen
from rulesets.kernel.orders import split_orders
from rulesets.kernel.rewinding import UNDO


async def give_order(visit: Visit, text: str) -> Screen:
    split_orders(text)
    tables = await visit.games()
    seated = [table for table in tables if table.seats_of(visit.user_id)] or tables
    # Even an order that only one game would accept may have been meant for the other.
    likely = [table for table in seated if open_prompts(table, visit.user_id) and not _is_undo(text)] or seated
    if len(likely) > 1:
        choices = [(table, Draft(order=text, prompts=open_prompts(table, visit.user_id))) for table in likely]
        return which_game(choices, Op.ROUTE, visit.once)
    return await _carry_out(visit, likely[0].id, Draft(order=text), visit.key)


async def route_order(visit: Visit, address: Address) -> Screen:
    """The user has said which game they meant."""
    (await visit.at(address.game)).require_unfinished()
    return await _carry_out(visit, address.game, await visit.draft(address.game, address.draft), str(address))


async def undo_pressed(visit: Visit, address: Address) -> Screen:
    return await _carry_out(visit, address.game, Draft(order=UNDO), str(address) if address.once else visit.key)


def _is_undo(text: str) -> bool:
    return text.strip().removeprefix("/").casefold() == UNDO


async def _carry_out(visit: Visit, game: int, typed: Draft, key: str) -> Screen:
    await visit.at(game)
    visit.require_voice()
    if _is_undo(typed.order):
        return visit.reported(await visit.house.play.undo(game, visit.user_id, key))
    return visit.reported(await visit.house.play.order(game, visit.user_id, typed.order, key, typed.prompts))
