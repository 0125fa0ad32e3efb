"""The reply to a move, whether it was pressed or typed."""

from bot.handlers.request import Request
from bot.tables.players.report import Report
from bot.ui.markdown import fitted
from bot.ui.receipts import after_move, receipt
from bot.ui.screen import Screen


def reported(request: Request, report: Report) -> Screen:
    """It has no panel if the next prompt is about to arrive in the same DM."""
    if request.channel_id is None and report.dm_follows and not report.refusal:
        return Screen(fitted(receipt(report)))
    return after_move(report, request.user_id, request.once)
