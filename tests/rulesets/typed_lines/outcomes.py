"""Judging a reading against the exact orders that its line was meant as."""

import json

from rulesets.kernel import Refusal
from rulesets.kernel.reading.outcome import Verdict
from rulesets.kernel.reading.reader import understand
from rulesets.kernel.testing import ScriptedGame

AT_ONCE, CONFIRMED, MISSED, MISREAD = "at once", "after one confirmation", "missed", "misread"


def outcome(position, typed, means):
    """`means` is empty for a line that should change nothing. A line is misread if it does something else unasked."""
    match, names, seat = position
    reading = understand(match, seat, typed, names)
    if not reading.is_whole:
        return MISSED if means or reading.verdict is Verdict.FORM else AT_ONCE
    meant = _after_orders(match, names, seat, means)
    is_right = _after_moves(match, reading.orders[0], reading.sequels) == meant
    if reading.verdict is Verdict.DO:
        return AT_ONCE if is_right else MISREAD
    is_offered = any(_after_moves(match, rival, ()) == meant for rival in reading.rivals)
    return CONFIRMED if is_right or is_offered else MISSED


def _after_orders(match, names, seat, orders):
    table = ScriptedGame(match.copy(match.dump()))
    table.names = list(names)
    for order in orders:
        table.do(seat, f"anyway {order}")
    return json.loads(table.match.dump())


def _after_moves(match, first, sequels):
    twin = match.copy(match.dump())
    try:
        twin.apply(first.command.model_copy(update={"confirmed": True}))
        for sequel in sequels:
            if command := twin.sequel(first.command.seat, sequel):
                twin.apply(command.model_copy(update={"confirmed": True}))
    except Refusal:
        return None
    return json.loads(twin.dump())
