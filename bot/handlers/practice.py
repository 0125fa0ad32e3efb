"""Practice games: starting one, and suggesting a move in it."""

import asyncio
from random import Random

from bot.handlers.request import Request
from bot.store.rows import Player
from bot.tables.core import catalog
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.markdown import markdown
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.match import Match


async def start(request: Request, ruleset: str, players: int | None, options: str) -> Screen:
    guild_id, channel_id = request.require_channel("/game practice")
    rules = catalog.find(ruleset)
    seats = rules.players[0] if players is None else players
    settings = rules.options().changed(options)
    request.require_posting()
    learner = Player(request.user_id, request.user_name)
    table = await request.services.lobby.practice(rules, guild_id, channel_id, learner, seats, settings)
    note = "✅ This is practice: nothing is timed, /undo is there to be used, and /gm end stops it."
    return panel(await request.services.computers.caught_up(table), request.user_id, note)


async def suggest_move(request: Request, pressed: CustomId) -> Screen:
    """The computer's move for the player's own seat, in a form that they may change or send."""
    table = await request.at(pressed.game)
    table.require_seat(request.user_id, pressed.seat)
    table.require_running()
    if pressed.seat not in table.match.game.learners:
        raise Refusal("Suggestions are only for practice games.")
    copy = Match.load(table.rules, table.content, table.match.dump())
    adviser = Computer(Random(pressed.prompt), orders=False)
    command = await asyncio.to_thread(adviser.answer, copy, pressed.seat, pressed.prompt)
    form = Form(table, pressed.but(Op.FORM, action=command.action, once=request.once), Draft(values=command.values))
    return form.screen(f"💡 The computer would play: {markdown(form.wording(), table.names)}")
