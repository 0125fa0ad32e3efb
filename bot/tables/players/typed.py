"""Reading a player's text for their seats, and playing as much of it as is beyond doubt."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.tables.core.table import Table
from bot.tables.players.report import Report, attempt
from rulesets.kernel import Ask, Command, Refusal, Seat
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.journal import ASIDE, Origin
from rulesets.kernel.errors import Incomplete
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import split_orders
from rulesets.kernel.procedures.standing_orders import CANCEL
from rulesets.kernel.reading.outcome import Reading, Unsure, Verdict
from rulesets.kernel.reading.position import OpenAsks
from rulesets.kernel.reading.reader import read_line, with_later_lines
from rulesets.kernel.reading.refusals import written_out
from rulesets.kernel.reading.text.words import unwrapped

T = TypeVar("T")

_LONGEST_ON_THE_LOOP = 16
_LONG_ORDERS = ThreadPoolExecutor(1, "orders")


def with_names(table: Table, text: str) -> str:
    """Read a mention of a player as that player's name."""
    names = {str(player.user_id): player.name for player in table.players}
    return re.sub(r"<@!?(\d+)>", lambda mention: names.get(mention[1], mention[0]), text)


def lines_in(table: Table, text: str) -> list[str]:
    return [with_names(table, line) for line in split_orders(unwrapped(text), table.names)]


def asks_for(match: Match[Any], seat: Seat, origin: Origin) -> Mapping[int, Ask]:
    """A GM cannot revoke orders, since even a refusal would list them."""
    asks = OpenAsks(match, seat)
    if origin is not Origin.GM:
        return asks
    allowed = [action for action in asks[ASIDE].actions if action.key != CANCEL]
    return {**asks, ASIDE: replace(asks[ASIDE], actions=allowed)}


async def off_the_loop(text: str, work: Callable[[], T]) -> T:
    """Reading and playing more than a few words can be slow, so that is done in a thread, one message at a time."""
    if len(text) <= _LONGEST_ON_THE_LOOP:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_LONG_ORDERS, work)


def read_for(match: Match[Any], table: Table, seats: Sequence[Seat], line: str, origin: Origin) -> Reading:
    """Of the readings for several seats, the surest. Those that are as sure as each other become its rivals."""
    readings = []
    for seat in seats:
        try:
            readings.append(read_line(match, seat, line, table.names, asks_for(match, seat, origin)))
        except Refusal as refusal:
            readings.append(Reading.refused(refusal))
    best = min(readings, key=_doubt)
    if not (best.sure and best.orders):
        return best
    alike = [reading.orders[0] for reading in readings if reading is not best and _doubt(reading) == _doubt(best)]
    return replace(best, rivals=[*best.rivals, *alike])


def _doubt(reading: Reading) -> tuple[bool, ...]:
    if not reading.orders:
        return (True,)
    return False, not reading.sure, reading.verdict is Verdict.FORM, reading.orders[0].command.prompt == ASIDE


def first_commands(reading: Reading) -> list[Command]:
    """All that the first order may be."""
    return [order.command for order in (*reading.orders[:1], *reading.rivals)]


async def run_orders(
    match: Match[Any], table: Table, seats: Sequence[Seat], text: str, origin: Origin, seen: Match[Any] | None = None
) -> Report:
    """`seen` is the match that `match` is a fresh copy of. It may have the first line's questions built already."""
    return await off_the_loop(text, partial(_run_orders, match, table, seats, text, origin, seen))


def _run_orders(
    match: Match[Any], table: Table, seats: Sequence[Seat], text: str, origin: Origin, seen: Match[Any] | None
) -> Report:
    report = Report(table)
    left = lines_in(table, text)
    stage = (match.game.round, match.game.phase)
    while left and not report.refusal:
        line = left.pop(0)
        if (match.game.round, match.game.phase) != stage:
            report.refusal = Refusal(f"A new phase has begun, so {quoted(line)} was not tried.")
            break
        reading = read_for(seen or match, table, seats, line, origin)
        seen = None
        if reading.sure or reading.refusal:
            _follow(match, reading, origin, report)
        elif origin is Origin.GM:
            report.refusal = _exact_order_wanted(match, reading)
        else:
            report.unsure, taken = with_later_lines(match, reading, left, table.names)
            report.refusal = Unsure(f"I read {quoted('; '.join([line, *left[:taken]]))} as:")
            del left[:taken]
    report.skipped += len(left)
    return report


def _follow(match: Match[Any], reading: Reading, origin: Origin, report: Report) -> None:
    if reading.refusal:
        report.refusal = reading.refusal
    elif reading.rivals:
        report.refusal = Refusal("That could answer more than one question.")
        report.stuck = first_commands(reading)
    elif reading.verdict is Verdict.FORM:
        report.refusal = Incomplete("That needs more.")
        report.stuck, report.then = first_commands(reading), reading.sequels
    else:
        attempt(match, reading.orders[0].command.model_copy(update={"origin": origin}), report, reading.sequels)


def _exact_order_wanted(match: Match[Any], reading: Reading) -> Refusal:
    command = reading.orders[0].command
    action = match.ask(command.seat, command.prompt).action(command.action)
    return Unsure(f"An order for another player must be exact. You may mean: {written_out(action, command.values)}")
