"""Requests about a person more than a move: being away, disputes, rolling dice and privacy."""

from collections.abc import Awaitable, Callable

from bot.handlers.request import Request
from bot.store.rows import Status
from bot.tables.core.durations import DAY, read_duration, read_hours
from bot.tables.core.gate import Unwelcome
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import Table
from bot.tables.gm import seating
from bot.tables.players import privacy
from bot.tables.players.dice import Roll
from bot.tables.players.roll import roll_at_table
from bot.ui.custom_id import CustomId
from bot.ui.markdown import escaped, fitted, markdown, relative
from bot.ui.posts import heading
from bot.ui.privacy import ASK, ERASE, erased, erasure_warning, holdings
from bot.ui.screen import Screen
from rulesets.kernel import Refusal, counted
from rulesets.kernel.display.markup import literal

_NO_QUIET_HOURS = ("off", "none", "no")


async def away(request: Request, time: str, daily: str, utc_offset: float) -> Screen:
    if not (time or daily):
        raise Refusal("Give a time, such as 3d, or daily quiet hours, such as 23-7.")
    seconds = read_duration(time) if time else 0
    quiet = _quiet_hours(daily, utc_offset) if daily else None
    tables = await _seated(request)
    now = request.services.tables.now()
    tables = await _in_each(
        tables, lambda table: seating.go_away(request.services.tables, table.id, request.user_id, seconds, quiet)
    )
    lines = []
    if seconds:
        lines.append(f"No reminders until {relative(now + seconds)}, or until you type /back.")
    if quiet:
        lines.append(_quiet_hours_in_words(quiet, now))
    return Screen(f"✅ {' '.join(lines)}\nThat is for your {counted(len(tables), 'game')}. Clocks still run.")


async def back(request: Request) -> Screen:
    async def come_back(table: Table) -> None:
        here = request.channel_id in (None, table.channel_id)
        await seating.come_back(request.services.tables, table.id, request.user_id, resuming=here)

    paused = []
    for table in await _in_each(await _seated(request), come_back):
        after = await request.services.tables.get(table.id)
        if after.status is Status.PAUSED:
            paused.append(f"⏸ {heading(after)}: {markdown(why_paused(after), after.names)}")
    welcome = "✅ Welcome back. /game list shows where you are awaited, and /catchup what you missed."
    return Screen(fitted(welcome, "\n".join(paused)))


async def dispute(request: Request, what: str) -> Screen:
    table = await request.here()
    request.require_posting()
    await request.services.moves.dispute(table.id, request.user_id, what, request.key)
    if not table.gms:
        return Screen("✅ The table has been told. It has no GM, so /desk has what you can put to a vote.")
    return Screen("✅ The table and the GM have been told. Play goes on unless the GM pauses it.")


async def roll(request: Request, typed: str, purpose: str, post: Callable[[str], Awaitable[object]]) -> Screen:
    """`post` says something in the channel, for a roll that no game will announce."""
    dice, tables = Roll.read(typed), request.services.tables
    request.services.notices.admit(request.user_id, tables.now())
    if request.channel_id is None:
        return Screen(f"🎲 You roll {markdown(dice.casually(purpose))}")
    request.require_posting()
    await request.require_welcome()
    for table in await request.nearby():
        takes_part = table.seats_of(request.user_id) or request.user_id in table.gms
        # In a side's private thread, a roll is for that side alone.
        if takes_part and table.channel_id == request.channel_id and table.status in (Status.RUNNING, Status.PAUSED):
            line = await roll_at_table(tables, table.id, request.user_id, dice, purpose, request.key)
            return Screen(markdown(line, table.names))
    text = f"🎲 {escaped(literal(request.user_name))} rolls {markdown(dice.casually(purpose))}"
    await post(text)
    return Screen(text)


async def press_privacy(request: Request, pressed: CustomId) -> Screen:
    tables, user = request.services.tables, request.user_id
    if pressed.action == ASK:
        return erasure_warning()
    if pressed.action == ERASE:
        return erased(await privacy.erase(tables, user))
    return holdings(await privacy.holdings_of(tables, user), user, request.services.policy, int(pressed.value or 0))


async def _in_each(tables: list[Table], change: Callable[[Table], Awaitable[None]]) -> list[Table]:
    """Return those that were changed. Being shut out of one server does not stop the change on the others."""
    changed, refusals = [], []
    for table in tables:
        try:
            await change(table)
            changed.append(table)
        except Unwelcome as refusal:
            refusals.append(refusal)
    if not changed:
        raise refusals[0]
    return changed


def _quiet_hours(daily: str, utc_offset: float) -> tuple[int, int]:
    return (0, 0) if daily.casefold() in _NO_QUIET_HOURS else read_hours(daily, utc_offset)


def _quiet_hours_in_words(quiet: tuple[int, int], now: float) -> str:
    after_midnight, length = quiet
    if not length:
        return "No quiet hours."
    start = int(now - now % DAY) + after_midnight
    return f"Quiet from <t:{start}:t> to <t:{start + length}:t>, by your own clock."


async def _seated(request: Request) -> list[Table]:
    tables, user = request.services.tables, request.user_id
    request.services.notices.admit(user, tables.now())
    if seated := [table for table in await tables.of_user(user) if table.seats_of(user)]:
        return seated
    raise Refusal("You are not playing in any game.")
