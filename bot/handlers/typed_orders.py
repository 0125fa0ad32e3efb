"""Typed orders, from a slash command or a DM, on their way to the right game."""

from bot.handlers.request import Request
from bot.tables.players.moves import open_prompts
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.pages import which_game
from bot.ui.screen import Screen
from rulesets.kernel.gm.rewind import UNDO
from rulesets.kernel.parsing.line import split_orders


async def give_order(request: Request, text: str) -> Screen:
    split_orders(text)
    tables = await request.games()
    seated = [table for table in tables if table.seats_of(request.user_id)] or tables
    # Even an order that only one game would accept may have been meant for the other.
    likely = [table for table in seated if open_prompts(table, request.user_id) and not _is_undo(text)] or seated
    if len(likely) > 1:
        choices = [(table, Draft(order=text, prompts=open_prompts(table, request.user_id))) for table in likely]
        return which_game(choices, Op.ROUTE, request.once)
    return await _carry_out(request, likely[0].id, Draft(order=text), request.key)


async def route_order(request: Request, address: CustomId) -> Screen:
    """The user has said which game they meant."""
    (await request.at(address.game)).require_unfinished()
    return await _carry_out(request, address.game, await request.draft(address.game, address.draft), str(address))


async def undo_pressed(request: Request, address: CustomId) -> Screen:
    return await _carry_out(request, address.game, Draft(order=UNDO), str(address) if address.once else request.key)


def _is_undo(text: str) -> bool:
    return text.strip().removeprefix("/").casefold() == UNDO


async def _carry_out(request: Request, game: int, typed: Draft, key: str) -> Screen:
    await request.at(game)
    request.require_voice()
    if _is_undo(typed.order):
        return request.reported(await request.services.moves.undo(game, request.user_id, key))
    return request.reported(await request.services.moves.order(game, request.user_id, typed.order, key, typed.prompts))
