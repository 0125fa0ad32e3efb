"""Each player's own time: how long the table waits for them, and their time bank."""

import math
from collections.abc import Collection
from dataclasses import replace

from bot.store.rows import Deadline, Player
from bot.tables.core.durations import MINUTE
from bot.tables.core.table import Table
from rulesets.kernel import Seat
from rulesets.kernel.engine.journal import Journal, Origin

_LEAST_LOAN = 1
_ONE_SITTING = 10 * MINUTE


def with_waits(before: Table | None, table: Table, journal: Journal, now: float) -> Table:
    """After a move. Only what the table can see counts, so these times give away no window and no draft."""
    players = list(table.players)
    since = dict.fromkeys(table.waiting, now)
    for seat in before.waiting if before else ():
        assert before
        began, prompts = before.awaited_since(seat), _prompts_awaiting(before, seat)
        if prompts & _prompts_awaiting(table, seat):
            since[seat] = began or before.active_at or now
            continue
        origins = {played.origin for played in journal.played if played.seat == seat and played.prompt in prompts}
        if began and origins & {Origin.PERSON, Origin.TIMEOUT}:
            players[seat] = _after_wait(players[seat], began, now, in_person=Origin.PERSON in origins)
    return table.but(players=tuple(players), waiting_since=tuple(since.values()))


def _after_wait(player: Player, began: float, now: float, *, in_person: bool) -> Player:
    """A question that follows from their own answer finds them at the table, so counts only if they then leave it."""
    if began != player.answered_at or now - began > _ONE_SITTING:
        player = replace(player, waits=player.waits + 1, log_waited=player.log_waited + math.log(max(1, now - began)))
    return replace(player, answered_at=now) if in_person else player


def _prompts_awaiting(table: Table, seat: Seat) -> set[int]:
    return {prompt.id for prompt in table.match.prompts() if seat in prompt.waiting}


def with_loans(table: Table, overdue: Collection[int]) -> Table:
    """Move these deadlines back by what the late have in their banks. What they do not use is paid back."""
    prompts = {prompt.id: prompt for prompt in table.match.prompts() if prompt.id in overdue and not prompt.seconds}
    solvent = {seat for seat in table.playing() if table.bank_left(seat) >= _LEAST_LOAN}
    borrowers = {seat for prompt in prompts.values() for seat in prompt.waiting} & solvent
    if not borrowers:
        return table
    loan = min(map(table.bank_left, borrowers))

    def lent(deadline: Deadline) -> Deadline:
        late = borrowers.intersection(prompts[deadline.prompt].waiting) if deadline.prompt in prompts else set()
        if not late:
            return deadline
        # They have had their one reminder.
        everyone = tuple(table.match.game.seats)
        return Deadline(deadline.prompt, deadline.due + loan, None, everyone, deadline.firm, loan, tuple(sorted(late)))

    players = (
        replace(player, bank_used=player.bank_used + loan) if seat in borrowers else player
        for seat, player in enumerate(table.players)
    )
    return replace(table, players=tuple(players), deadlines=tuple(map(lent, table.deadlines)))


def with_repayments(before: Table, table: Table, now: float) -> Table:
    """Pay back those who have answered. The others' time is up once nobody's bank holds the question open."""
    deadlines = []
    for deadline in table.deadlines:
        owing = tuple(seat for seat in deadline.borrowers if deadline.prompt in _prompts_awaiting(table, seat))
        if deadline.borrowers and not owing:
            deadline = replace(deadline, due=max(now, deadline.due - deadline.banked), banked=0)
        deadlines.append(replace(deadline, borrowers=owing))
    still_owing = {seat for deadline in deadlines for seat in deadline.borrowers}
    unused = {
        seat: min(deadline.banked, max(0, deadline.due - now))
        for deadline in before.deadlines
        for seat in deadline.borrowers
        if seat not in still_owing
    }
    players = (
        replace(player, bank_used=max(0, player.bank_used - unused.get(seat, 0)))
        for seat, player in enumerate(table.players)
    )
    return replace(table, players=tuple(players), deadlines=tuple(deadlines))
