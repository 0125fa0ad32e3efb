"""Typed orders, from a slash command or a DM, on their way to the right game."""

from functools import partial
from math import inf

from bot.handlers import forms, replies
from bot.handlers.reports import replying, reported
from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.players.intent import Doubtful, Sent
from bot.tables.players.moves import open_prompts
from bot.ui.confirmations import late_order
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.pages import which_game
from bot.ui.screen import Screen
from rulesets.kernel.gm.rewind import UNDO
from rulesets.kernel.parsing.line import split_orders
from rulesets.kernel.reading.answers import is_undoing


async def give(request: Request, text: str) -> Screen:
    split_orders(text)
    user = request.user_id
    tables = await request.games()
    likely = [table for table in tables if table.seats_of(user)] or tables
    if not is_undoing(text):
        # Even an order that only one game would accept may have been meant for the other.
        likely = [table for table in likely if len(likely) > 1 and await _may_be_for(request, table, text)] or likely
    if len(likely) > 1:
        choices = [(table, _set_aside(request, table, text)) for table in likely]
        return which_game(choices, Op.ROUTE, request.once)
    return await _carry_out(request, likely[0].id, Draft(order=text), request.key, _sent(request))


async def route(request: Request, pressed: CustomId) -> Screen:
    """The user has said which game they meant, or has confirmed their order."""
    table = await request.at(pressed.game)
    table.require_unfinished()
    typed = await request.draft(table.id, pressed.draft)
    sent = Sent(typed.sent_at or inf, {table.id: typed.moves or table.moves})
    return await _carry_out(request, table.id, typed, str(pressed), sent, may_reply=bool(typed.sent_at))


async def undo(request: Request) -> Screen:
    return await give(request, UNDO)


async def press_undo(request: Request, pressed: CustomId) -> Screen:
    key = str(pressed) if pressed.once else request.key
    await request.at(pressed.game)
    request.require_posting()
    return reported(request, await request.services.moves.undo(pressed.game, request.user_id, key, pressed.era))


def _sent(request: Request) -> Sent:
    return request.sent or Sent(request.services.tables.now(), just_now=True)


async def _may_be_for(request: Request, table: Table, text: str) -> bool:
    if open_prompts(table, request.user_id) or await replies.reply_in(request, table, text):
        return True
    return await request.services.moves.intent(table, request.user_id, text, _sent(request)).fits_closed_question()


def _set_aside(request: Request, table: Table, text: str) -> Draft:
    sent = _sent(request)
    moves = max(1, sent.moves.get(table.id, table.moves))
    return Draft(order=text, prompts=open_prompts(table, request.user_id), moves=moves, sent_at=sent.at)


async def _carry_out(
    request: Request, game: int, typed: Draft, key: str, sent: Sent, *, may_reply: bool = True
) -> Screen:
    table = await request.at(game)
    request.require_posting()
    moves, user = request.services.moves, request.user_id
    reply = await replies.reply_in(request, table, typed.order) if may_reply else None
    await replies.forget(request, table)
    try:
        if reply:
            return await _press(request, table, typed.order, reply)
        if not is_undoing(typed.order):
            return await replying(request, partial(moves.order, game, user, typed.order, key, typed.prompts, sent))
        await moves.intent(table, user, typed.order, sent).require_no_later_move()
        return reported(request, await moves.undo(game, user, key))
    except Doubtful as doubt:
        return late_order(await request.at(game), typed.order, doubt, request.once)


async def _press(request: Request, table: Table, text: str, reply: replies.Reply) -> Screen:
    if reply.overtaken:
        intent = request.services.moves.intent(table, request.user_id, text, _sent(request))
        if readings := await intent.readings(table.match):
            raise Doubtful("You had a move waiting to be sent, and have been asked something else since.", readings)
    if reply.pressed.op is Op.ROUTE:
        return await route(request, reply.pressed)
    return await forms.press(request, reply.pressed, [reply.picked])
