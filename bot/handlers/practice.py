"""Practice games and guided games: starting one, and suggesting a move in it."""

from bot.handlers.request import Request
from bot.store.rows import Player, Status
from bot.tables.core import catalog
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.markdown import markdown
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.agents.base import Level


async def start(
    request: Request, ruleset: str, players: int | None, options: str, level: str = "", guided: bool | None = None
) -> Screen:
    """Someone who is new to the game, and asks for nothing in particular, gets its guided game."""
    guild_id, channel_id = request.require_channel("/game practice")
    rules, services = catalog.find(ruleset), request.services
    seats = rules.players[0] if players is None else players
    settings = rules.options().changed(options)
    request.require_posting()
    learner = Player(request.user_id, request.user_name)
    particular = players is not None or bool(options or level)
    if guided and particular:
        raise Refusal("A guided game has its own players, options and level. Leave those out, or leave out guided.")
    if guided is None and rules.lesson and not particular:
        guided = not await services.tables.read.has_played(request.user_id, rules.key)
    if guided:
        table = await services.lobby.lesson(rules, guild_id, channel_id, learner)
        return await _opened(request, table, "✅ This guided game takes about ten minutes. Follow each 💡.")
    chosen = Level(level or Level.SMART)
    table = await services.lobby.practice(rules, guild_id, channel_id, learner, seats, settings, chosen)
    note = "✅ This is practice: nothing is timed, /undo is there to be used, and /gm end stops it."
    return await _opened(request, table, note)


async def _opened(request: Request, table: Table, note: str) -> Screen:
    return panel(await request.services.computers.caught_up(table), request.user_id, note)


async def play_in_full(request: Request, pressed: CustomId) -> Screen:
    """Leave a guided game for an ordinary practice game."""
    table = await request.at(pressed.game)
    table.require_seats(request.user_id)
    table.require_gm(request.user_id)
    if not table.match.game.guided:
        raise Refusal("That is not a guided game. /gm end stops it.")
    if request.channel_id != table.channel_id:
        raise Refusal("A game needs a server channel or thread. Use /game practice there.")
    request.require_posting()
    async with request.services.tables.transaction(table.id) as transaction:
        if transaction.table.status is not Status.FINISHED:
            transaction.match.game.announce("The guided game is left for a whole one.")
            transaction.match.end()
    return await start(request, table.ruleset, None, "", guided=False)


async def suggest_move(request: Request, pressed: CustomId) -> Screen:
    """The computer's move for the player's own seat, with its reason, in a form that they may change or send."""
    table = await request.at(pressed.game)
    table.require_seat(request.user_id, pressed.seat)
    table.require_running()
    if pressed.seat not in table.match.game.learners:
        raise Refusal("Suggestions are only for practice games.")
    advice = await request.services.computers.advice(table, pressed.seat, pressed.prompt)
    command = advice.command
    custom_id = pressed.but(Op.FORM, prompt=command.prompt, action=command.action, once=request.once)
    form = Form(table, custom_id, Draft(values=command.values))
    return form.screen(markdown(f"💡 The computer would play: {form.wording()}\n{advice.reason}".strip(), table.names))
