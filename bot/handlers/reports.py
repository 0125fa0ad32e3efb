"""The reply to a move, whether it was pressed or typed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.players.moves import Prepare
from bot.tables.players.report import Report
from bot.ui.markdown import fitted
from bot.ui.receipts import after_move, receipt
from bot.ui.screen import Screen


def reported(request: Request, report: Report) -> Screen:
    """It has no panel if the next prompt is about to arrive in the same DM."""
    if request.channel_id is None and report.dm_follows and not report.refusal:
        return Screen(fitted(receipt(report)))
    return after_move(report, request.user_id, request.once)


async def replying(request: Request, move: Callable[[Prepare], Awaitable[Report]]) -> Screen:
    """Make a move. Its reply is built while the disk syncs if it can be, and is returned only once that is over."""
    ready: list[tuple[Table, Screen]] = []

    def prepare(report: Report) -> None:
        # A fault is met again below, where it is reported.
        with suppress(Exception):
            ready.append((report.table, reported(request, report)))

    report = await move(prepare)
    return next((screen for table, screen in ready if table is report.table), None) or reported(request, report)
