"""`/game`, and the lobby's controls."""

from bot.handlers import typed_orders
from bot.handlers.gm import overrides
from bot.handlers.request import Request
from bot.store.rows import Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import PACES
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import NO_ROLE, PRESET, option_menu, role_chosen, start_anyway
from bot.ui.markdown import escaped
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Pace, listed
from rulesets.kernel.agents.base import Level
from rulesets.kernel.errors import Unconfirmed


async def create(request: Request, ruleset: str, pace: str, options: str, pack: str) -> Screen:
    guild_id, channel_id = request.require_channel("/game create")
    rules = catalog.find(ruleset)
    settings = rules.options().changed(options)
    content = await request.services.library.content(guild_id, pack, rules)
    request.require_posting()
    await request.services.lobby.create(
        rules, guild_id, channel_id, request.user_id, Pace(pace), settings, pack=content
    )
    return Screen("✅ The lobby is open and you are its GM. Press **Join** there if you want to play too.")


async def set_options(request: Request, options: str) -> Screen:
    table = await request.here()
    request.require_posting()
    table = await request.services.lobby.set_options(table.id, request.user_id, options)
    return Screen(f"✅ {escaped(' · '.join(table.settings.described()))}")


async def leave(request: Request) -> Screen:
    """Leaving a game in play is conceding it."""
    if (await request.here()).status is Status.LOBBY:
        return await press_here(request, Op.LEAVE)
    return await typed_orders.give(request, "concede")


async def set_pace(request: Request, pace: str, reason: str) -> Screen:
    if (await request.here()).status is Status.LOBBY:
        return await press_here(request, Op.PACE, pace)
    return await overrides.set_pace(request, reason, Pace(pace))


async def add_computers(request: Request, count: int, level: str) -> Screen:
    table = await request.here()
    request.require_posting()
    return await _seat_computers(request, table, count, Level(level))


async def _seat_computers(request: Request, table: Table, count: int, level: Level) -> Screen:
    table = await request.services.lobby.add_computers(table.id, request.user_id, count, level)
    seated = escaped(listed(table.names[-count:]))
    return Screen(f"✅ Seated at the {level} level: {seated}. `/game add-bot` takes a level, and Kick removes one.")


async def press_here(request: Request, op: Op, picked: str = "") -> Screen:
    """A command that does what a control on this channel's lobby does."""
    table = await request.here()
    return await press(request, CustomId(op, table.id), picked)


async def press(request: Request, pressed: CustomId, picked: str) -> Screen:
    table = await request.at(pressed.game)
    lobby, user = request.services.lobby, request.user_id
    request.require_posting()
    match pressed.op:
        case Op.JOIN:
            await lobby.join(table.id, user, request.user_name)
            return Screen("✅ You have joined. Once the GM starts, I will DM you anything secret.")
        case Op.ROLE:
            table = await lobby.choose_role(table.id, user, request.user_name, "" if picked == NO_ROLE else picked)
            return role_chosen(table, picked)
        case Op.LEAVE:
            await lobby.remove(table.id, user, by=user)
            return Screen("✅ You have left the lobby.")
        case Op.KICK:
            table.require_gm(user)
            await lobby.remove(table.id, int(picked), by=user)
            return Screen("✅ That player is out of the lobby.")
        case Op.ADD_BOT:
            return await _seat_computers(request, table, int(picked or 1), Level.SMART)
        case Op.PACE if picked.startswith(PRESET):
            preset = table.rules.presets[int(picked.removeprefix(PRESET))]
            await lobby.set_preset(table.id, user, preset)
            return Screen(f"✅ {escaped(preset.name)}. The lobby shows its pace, options and length.")
        case Op.PACE:
            await lobby.set_pace(table.id, user, Pace(picked))
            return Screen(f"✅ Pace: {PACES.show(picked)}.")
        case Op.OPTION:
            table.require_gm(user)
            return option_menu(table, picked)
        case Op.SETTING:
            table = await lobby.set_options(table.id, user, f"{pressed.field}={picked}")
            return option_menu(table, pressed.field)
        case Op.REMATCH:
            await lobby.rematch(table.id, user)
            return Screen("✅ A new lobby is open with the same players, and you are its GM.")
    return await _start(request, table, confirmed=bool(picked))


async def _start(request: Request, table: Table, *, confirmed: bool) -> Screen:
    try:
        table = await request.services.lobby.start(table.id, request.user_id, confirmed=confirmed)
    except Unconfirmed as warning:
        return start_anyway(table, str(warning))
    table = await request.services.computers.caught_up(table)
    if table.seats_of(request.user_id):
        return panel(table, request.user_id, "✅ Started.")
    return Screen("✅ Started.")
