"""`/game`, and the lobby's controls."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.handlers import typed_orders
from bot.handlers.club.opening import require_may_open, venue_for
from bot.handlers.club.table import press_seat
from bot.handlers.gm import overrides
from bot.handlers.request import Request
from bot.store.rows import Status
from bot.tables.core import catalog
from bot.tables.core.deadlines import Timing, read_bank
from bot.tables.core.table import Table
from bot.tables.players.lobby import Setup, check_start_count
from bot.tables.players.seats import can_be_vacated, vacancies
from bot.ui.club.notices import TAKE, with_way_to_give_up
from bot.ui.custom_id import CustomId, Op
from bot.ui.lobby import (
    BANK,
    NO_ROLE,
    PRESET,
    SELF_RUN,
    STARTS,
    UNKICK,
    lobby_card,
    option_menu,
    pace_in_words,
    role_chosen,
    setup_menu,
    start_anyway,
)
from bot.ui.markdown import escaped
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Refusal, listed
from rulesets.kernel.agents.base import Level
from rulesets.kernel.errors import Unconfirmed


@dataclass(frozen=True)
class Wishes:
    """How a new table is to be run, as `/game create` was given it."""

    pace: str = "live"
    bank: str = ""
    starts_with: int = 0
    gm: bool = True
    thread: bool | None = None


async def create(request: Request, ruleset: str, options: str, pack: str, wishes: Wishes) -> Screen:
    guild_id, _ = request.require_channel("/game create")
    rules = catalog.find(ruleset)
    settings, timing, bank = rules.options().changed(options), Timing.read(wishes.pace), read_bank(wishes.bank)
    _require_clock_for(bank, timing)
    check_start_count(rules, wishes.starts_with)
    content = await request.services.library.content(guild_id, pack, rules)
    settings.check(content)
    venue = await venue_for(request, "/game create", rules.title, wishes.thread)
    setup = Setup(timing.seconds, bank, wishes.starts_with, not wishes.gm, venue.parent_id)
    await request.services.lobby.create(
        rules, guild_id, venue.channel_id, request.user_id, timing.pace, settings, pack=content, setup=setup
    )
    role = "you are its GM" if wishes.gm else "yours to run until it starts"
    return Screen(
        f"✅ The lobby is open and {role}. Press **Join** there if you want to play too. {venue.note}".strip()
    )


async def join(request: Request) -> Screen:
    """In play, this takes a seat that is vacant, or that the user has been offered."""
    table = await request.here()
    if vacancies(table) or any(player.offered_to == request.user_id for player in table.players):
        return await press_seat(request, CustomId(Op.SEAT, table.id, action=TAKE))
    return await press_here(request, Op.JOIN)


async def set_options(request: Request, options: str) -> Screen:
    table = await request.here()
    request.require_posting()
    table = await request.services.lobby.set_options(table.id, request.user_id, options)
    return Screen(f"✅ {escaped(' · '.join(table.settings.described()))}")


async def leave(request: Request) -> Screen:
    """Leaving a game in play is conceding it, unless the seat is handed on."""
    table = await request.here()
    if table.status is Status.LOBBY:
        return await press_here(request, Op.LEAVE)
    held = [seat for seat in table.seats_of(request.user_id) if table.started and can_be_vacated(table, seat)]
    if not held or table.status is Status.FINISHED or len(table.people()) < 2:
        return await typed_orders.give(request, "concede")
    if table.status is Status.PAUSED:
        return with_way_to_give_up(Screen("You cannot concede while the game is paused, but you can leave it."), table)
    return with_way_to_give_up(await typed_orders.give(request, "concede"), table)


async def set_pace(request: Request, pace: str, bank: str, reason: str) -> Screen:
    table = await request.here()
    if not (pace or bank):
        raise Refusal("Give a pace, such as post or 48h, or a time bank, such as 3d.")
    timing, seconds = Timing.read(pace) if pace else None, read_bank(bank) if bank else None
    _require_clock_for(seconds or 0, timing or table.timing)
    if table.status is not Status.LOBBY:
        return await overrides.set_pace(request, reason, timing, seconds)
    request.require_posting()
    table = await request.services.lobby.set_pace(table.id, request.user_id, timing, seconds)
    return Screen(f"✅ Pace: {pace_in_words(table)}.")


def _require_clock_for(bank: int, timing: Timing) -> None:
    if bank and not timing.timed:
        raise Refusal("A time bank needs a clock. Choose a pace first, such as post or 48h.")


async def press_setup(request: Request, pressed: CustomId, picked: Sequence[str]) -> Screen:
    table = await request.at(pressed.game)
    lobby, user = request.services.lobby, request.user_id
    table.require_gm(user)
    request.require_posting()
    if pressed.field == STARTS:
        table = await lobby.start_with(table.id, user, int(picked[0]))
    elif pressed.field == BANK:
        _require_clock_for(int(picked[0]), table.timing)
        table = await lobby.set_pace(table.id, user, None, int(picked[0]))
    elif pressed.field == SELF_RUN:
        table = await lobby.set_self_run(table.id, user, self_run=picked[0] == "yes")
    elif pressed.field == UNKICK:
        table = await lobby.lift_kicks(table.id, user)
    if table.status is not Status.LOBBY:
        return await _started(request, table) if table.started else lobby_card(table)
    kicked = await request.services.tables.read.club.kicked_from(table.id)
    return setup_menu(table, len(kicked), "✅ Saved." if pressed.field else "")


async def add_computers(request: Request, count: int, level: str) -> Screen:
    table = await request.here()
    request.require_posting()
    return await _seat_computers(request, table, count, Level(level))


async def _seat_computers(request: Request, table: Table, count: int, level: Level) -> Screen:
    table = await request.services.lobby.add_computers(table.id, request.user_id, count, level)
    if table.started:
        return await _started(request, table)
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
            table = await lobby.join(table.id, user, request.user_name)
            joined = Screen("✅ You have joined. Once the game starts, I will DM you anything secret.")
            return await _started(request, table) if table.started else joined
        case Op.ROLE:
            table = await lobby.choose_role(table.id, user, request.user_name, "" if picked == NO_ROLE else picked)
            return await _started(request, table) if table.started else role_chosen(table, picked)
        case Op.LEAVE:
            await lobby.remove(table.id, user, by=user)
            return Screen("✅ You have left the lobby.")
        case Op.KICK:
            table.require_gm(user)
            await lobby.remove(table.id, int(picked), by=user)
            return Screen("✅ That player is out of the lobby, and cannot rejoin it unless you say so under More…")
        case Op.ADD_BOT:
            return await _seat_computers(request, table, int(picked or 1), Level.SMART)
        case Op.PACE if picked.startswith(PRESET):
            preset = table.rules.presets[int(picked.removeprefix(PRESET))]
            await lobby.set_preset(table.id, user, preset)
            return Screen(f"✅ {escaped(preset.name)}. The lobby shows its pace, options and length.")
        case Op.PACE:
            table = await lobby.set_pace(table.id, user, Timing.read(picked))
            return Screen(f"✅ Pace: {table.timing.label}.")
        case Op.OPTION:
            table.require_gm(user)
            return option_menu(table, picked)
        case Op.SETTING:
            table = await lobby.set_options(table.id, user, f"{pressed.field}={picked}")
            return option_menu(table, pressed.field)
        case Op.REMATCH:
            await require_may_open(request, again=table)
            await lobby.rematch(table.id, user)
            return Screen("✅ A new lobby is open with the same settings, and you are its GM. The others are asked.")
    return await _start(request, table, confirmed=bool(picked))


async def _start(request: Request, table: Table, *, confirmed: bool) -> Screen:
    try:
        table = await request.services.lobby.start(table.id, request.user_id, confirmed=confirmed)
    except Unconfirmed as warning:
        return start_anyway(table, str(warning))
    return await _started(request, table)


async def _started(request: Request, table: Table) -> Screen:
    request.table = table = await request.services.computers.caught_up(table)
    if table.seats_of(request.user_id):
        return panel(table, request.user_id, "✅ Started.")
    return Screen("✅ Started.")
