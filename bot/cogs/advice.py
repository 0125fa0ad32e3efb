"""The controls that show standing orders, and a practice game's suggestions."""

import asyncio
from random import Random

from bot.cogs.visit import Visit
from bot.ui.address import Address, Draft, Op
from bot.ui.forms import Form
from bot.ui.markdown import markdown
from bot.ui.orders import orders_screen
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.computer import Computer
from rulesets.kernel.match import Match


async def show_orders(visit: Visit, address: Address) -> Screen:
    return orders_screen(await visit.at(address.game), visit.user_id, visit.once, address.seat)


async def suggest_move(visit: Visit, address: Address) -> Screen:
    """The computer's move for the player's own seat, in a form that they may change or send."""
    table = await visit.at(address.game)
    table.require_seat(visit.user_id, address.seat)
    table.require_running()
    if address.seat not in table.match.game.learners:
        raise Refusal("Suggestions are only for practice games.")
    copy = Match.load(table.rules, table.content, table.match.dump())
    adviser = Computer(Random(address.prompt), orders=False)
    command = await asyncio.to_thread(adviser.answer, copy, address.seat, address.prompt)
    form = Form(table, address.but(Op.FORM, action=command.action, once=visit.once), Draft(values=command.values))
    return form.screen(f"💡 The computer would play: {markdown(form.wording(), table.names)}")
