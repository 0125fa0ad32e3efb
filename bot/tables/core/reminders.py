"""Who is around: when each player is reminded, and whether everyone has left."""

from collections.abc import Collection
from dataclasses import replace

from bot.store.rows import Deadline, Player
from bot.tables.core.durations import DAY, MINUTE
from bot.tables.core.table import Table
from rulesets.kernel import Seat

MOST_MISSED = 3


def with_reminders(table: Table, now: float) -> tuple[Deadline, ...]:
    """The deadlines, each set to wake for its next reminder. A window wakes for its passes instead."""
    prompts = {prompt.id: prompt for prompt in table.match.prompts() if not prompt.anonymous and not prompt.seconds}

    def scheduled(deadline: Deadline) -> Deadline:
        if deadline.prompt not in prompts:
            return deadline
        times = (_reminder(table, deadline, seat, now) for seat in prompts[deadline.prompt].waiting)
        first = min(filter(None, times), default=None)
        return deadline if first == deadline.warn_at else replace(deadline, warn_at=first)

    return tuple(map(scheduled, table.deadlines))


def to_remind(table: Table, deadline: Deadline, now: float) -> list[Seat]:
    """The seats whose time for a reminder has come, whether or not they are awaited."""
    return [seat for seat in table.match.game.seats if _reminder(table, deadline, seat, now) == now]


def everyone_has_left(table: Table, silent: Collection[Seat]) -> bool:
    missing = (seat in silent or table.players[seat].missed for seat in table.playing())
    return table.unattended >= MOST_MISSED and all(missing)


def _reminder(table: Table, deadline: Deadline, seat: Seat, now: float) -> float | None:
    """The usual time; for someone away then, when they are back, or failing that just before their quiet hours."""
    player = table.players[seat]
    if seat in deadline.reminded or player.missed >= MOST_MISSED:
        return None
    warning = table.timing.allowance.warning
    usual = max(now, deadline.due - warning)
    back = _free_from(player, usual)
    if back == usual or back < deadline.due - warning / 4:
        return back
    early = max(now, usual - (usual - player.quiet_from) % DAY - 30 * MINUTE)
    if usual >= player.away_until and _free_from(player, early) == early:
        return early
    return back if back < deadline.due else None


def _free_from(player: Player, moment: float) -> float:
    moment = max(moment, player.away_until)
    into = (moment - player.quiet_from) % DAY
    return moment - into + player.quiet_for if into < player.quiet_for else moment
