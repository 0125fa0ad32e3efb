"""What it costs to read a typed line: the longest that is allowed, and an ordinary one in a player's own words."""

import statistics
import time
from collections.abc import Sequence
from typing import Any

from bot.bench.largest import CHATTER
from bot.bench.scripted_games import Script
from rulesets.kernel.display.markup import plain
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import LONGEST_ORDER
from rulesets.kernel.reading.reader import read_line
from rulesets.kernel.reading.refusals import written_out
from rulesets.kernel.testing import NAMES

_TRIES = 2


def measure(scripts: Sequence[Script], samples: int) -> dict[str, float]:
    long_lines, short_lines = [], []
    for script in scripts:
        for move in list(script.states)[:: max(1, len(script.states) // samples)]:
            match, command = script.position(move), script.moves[move]
            action = match.ask(command.seat, command.prompt).action(command.action)
            order = plain(written_out(action, command.values), NAMES)
            short_lines.append(_cost(match, command.seat, f"ok, I think I will {order} please"))
            for line in (CHATTER * LONGEST_ORDER, f"{order}, " * LONGEST_ORDER):
                long_lines.append(_cost(match, command.seat, line[:LONGEST_ORDER]))
    return {"long_line_ms": max(long_lines), "line_ms": statistics.median(short_lines)}


def _cost(match: Match[Any], seat: int, line: str) -> float:
    """In milliseconds of processor time. The best of a few tries leaves out a collection of garbage."""
    costs = []
    for _ in range(_TRIES):
        start = time.process_time()
        read_line(match, seat, line, NAMES[: match.game.seat_count])
        costs.append(1000 * (time.process_time() - start))
    return min(costs)
