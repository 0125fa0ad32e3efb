"""Practice games and guided games: starting one, and suggesting a move in it."""

from bot.handlers.club.opening import require_may_open, venue_for
from bot.handlers.request import Request
from bot.store.rows import Player, Status
from bot.tables.core import catalog
from bot.tables.core.table import Table
from bot.tables.players.lobby import Setup
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.markdown import markdown
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.agents.base import Level


async def start(
    request: Request,
    ruleset: str,
    players: int | None,
    options: str,
    level: str = "",
    guided: bool | None = None,
    thread: bool | None = None,
) -> Screen:
    """Someone who is new to the game, and asks for nothing in particular, gets its guided game."""
    request.require_channel("/game practice")
    rules, services = catalog.find(ruleset), request.services
    seats = rules.players[0] if players is None else players
    settings = rules.options().changed(options)
    rules.check_players(seats, confirmed=True)
    settings.check(catalog.default_pack(rules))
    learner = Player(request.user_id, request.user_name)
    particular = players is not None or bool(options or level)
    if guided and particular:
        raise Refusal("A guided game has its own players, options and level. Leave those out, or leave out guided.")
    if guided is None and rules.lesson and not particular:
        guided = not await services.tables.read.has_played(request.user_id, rules.key)
    if guided:
        rules.require_lesson()
    venue = await venue_for(request, "/game practice", f"{rules.title} practice", thread)
    guild_id, channel_id, setup = venue.guild_id, venue.channel_id, Setup(parent_id=venue.parent_id)
    if guided:
        table = await services.lobby.lesson(rules, guild_id, channel_id, learner, setup)
        return await _opened(
            request, table, f"✅ This guided game takes about ten minutes. Follow each 💡. {venue.note}"
        )
    chosen = Level(level or Level.SMART)
    table = await services.lobby.practice(rules, guild_id, channel_id, learner, seats, settings, chosen, setup)
    note = "✅ This is practice: nothing is timed, /undo is there to be used, and /gm end stops it."
    return await _opened(request, table, f"{note} {venue.note}")


async def _opened(request: Request, table: Table, note: str) -> Screen:
    # The panel's picture takes its names from the request's table.
    request.table = await request.services.computers.caught_up(table)
    return panel(request.table, request.user_id, note.strip())


async def play_in_full(request: Request, pressed: CustomId) -> Screen:
    """Leave a guided game for an ordinary practice game."""
    table = await request.at(pressed.game)
    table.require_seats(request.user_id)
    table.require_gm(request.user_id)
    if not table.match.game.guided:
        raise Refusal("That is not a guided game. /gm end stops it.")
    if request.channel_id is None or request.channel_id not in (table.channel_id, table.parent_id):
        raise Refusal("A new game starts in the server. Type /play in this game's channel, and press it there.")
    request.require_posting()
    await require_may_open(request)
    in_parent = request.channel_id == table.parent_id
    async with request.services.tables.transaction(table.id, by=request.user_id) as transaction:
        if transaction.table.status is not Status.FINISHED:
            transaction.match.game.announce("The guided game is left for a whole one.")
            transaction.match.end()
    return await start(request, table.ruleset, None, "", guided=False, thread=in_parent)


async def suggest_move(request: Request, pressed: CustomId) -> Screen:
    """The computer's move for the player's own seat, with its reason, in a form that they may change or send."""
    form, reason = await suggestion(request, pressed)
    return form.screen(markdown(f"💡 The computer would play: {form.wording()}\n{reason}".strip(), form.table.names))


async def suggestion(request: Request, pressed: CustomId) -> tuple[Form, str]:
    table = await request.at(pressed.game)
    table.require_seat(request.user_id, pressed.seat)
    table.require_running()
    if pressed.seat not in table.match.game.learners:
        raise Refusal("Suggestions are only for practice games.")
    advice = await request.services.computers.advice(table, pressed.seat, pressed.prompt)
    command = advice.command
    custom_id = pressed.but(Op.FORM, prompt=command.prompt, action=command.action, once=request.once)
    return Form(table, custom_id, Draft(values=command.values)), advice.reason
