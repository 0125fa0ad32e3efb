"""The controls that show standing orders, and a practice game's suggestions."""

import asyncio
from random import Random

from bot.handlers.request import Request
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import Form
from bot.ui.markdown import markdown
from bot.ui.screen import Screen
from bot.ui.standing_orders import orders_screen
from rulesets.kernel import Refusal
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.match import Match


async def show_orders(request: Request, address: CustomId) -> Screen:
    return orders_screen(await request.at(address.game), request.user_id, request.once, address.seat)


async def suggest_move(request: Request, address: CustomId) -> Screen:
    """The computer's move for the player's own seat, in a form that they may change or send."""
    table = await request.at(address.game)
    table.require_seat(request.user_id, address.seat)
    table.require_running()
    if address.seat not in table.match.game.learners:
        raise Refusal("Suggestions are only for practice games.")
    copy = Match.load(table.rules, table.content, table.match.dump())
    adviser = Computer(Random(address.prompt), orders=False)
    command = await asyncio.to_thread(adviser.answer, copy, address.seat, address.prompt)
    form = Form(table, address.but(Op.FORM, action=command.action, once=request.once), Draft(values=command.values))
    return form.screen(f"💡 The computer would play: {markdown(form.wording(), table.names)}")
