"""`/desk`: what needs attention at a table, and the buttons for it. All that it shows is public."""

from collections.abc import Iterator, Sequence

from bot.store.rows import Dispute, Outcome, Proposal, Status
from bot.tables.club import deeds, votes
from bot.tables.core.durations import spelled
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import Table
from bot.tables.gm import compound, seating
from bot.tables.players import seats
from bot.ui import limits
from bot.ui.club.notices import ballot_buttons, vote_in_words
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, relative
from bot.ui.posts import emblem_before, gms, heading
from bot.ui.screen import Button, Menu, Row, Screen, in_rows, item
from rulesets.kernel import Option, Seat, counted, who
from rulesets.kernel.display.markup import clipped

END = "end"
VOTE = "vote "
"""How the key of a proposal begins."""

_MOST_SHOWN = 4
_LONGEST_LINE = 160
_PROPOSALS = {
    Proposal.EXTEND: "More time",
    Proposal.PAUSE: "Pause",
    Proposal.RESUME: "Resume",
    Proposal.REPLACE: "Replace someone absent",
    Proposal.REWIND: "Rewind",
    Proposal.END: "End the game",
    Proposal.CLAIM: "Claim the GM's role",
}


def desk(table: Table, user_id: int, disputes: Sequence[Dispute], now: float, note: str = "") -> Screen:
    head = f"{note}\n{heading(table)}\n{table.timing.label} · GM: {gms(table)}".strip()
    raised = [f"{who(dispute.seat)}: “{dispute.text}”" for dispute in disputes]
    parts = [
        *_part("Waiting for", list(_holding_up(table, now))),
        *_part("Seats", list(_seat_news(table, now))),
        *_part("Open disputes", _excerpt(table, raised)),
        *_part("Left to the GM", _excerpt(table, table.match.view(None).for_gm)),
    ]
    if table.status is Status.PAUSED:
        parts.insert(0, f"⏸ {markdown(why_paused(table), table.names)}")
    rows: list[Row] = []
    tail = ""
    motion = table.motion if table.motion and table.motion.outcome is Outcome.OPEN else None
    if motion:
        tail = f"{vote_in_words(table, motion)} It closes {relative(motion.closes_at)}."
        rows.append(ballot_buttons(table, motion))
    if user_id in table.gms:
        rows += _gms_rows(table, has_disputes=bool(disputes))
        tail += "\n-# You see each of these before it is done, and then the table is told."
    elif table.seats_of(user_id) and not motion:
        rows += _players_rows(table)
        if table.gms:
            tail = "-# The overrides are the GM's. If the GM has gone quiet, you can claim the role."
        else:
            tail = "-# This table has no GM. You can put any of these to a vote."
    return Screen(fitted(head, "\n".join(parts), tail.strip()), rows)


def _part(title: str, lines: Sequence[str]) -> list[str]:
    return [f"**{title}**", *lines] if lines else []


def _excerpt(table: Table, lines: Sequence[str]) -> list[str]:
    shown = [f"- {markdown(clipped(line, _LONGEST_LINE), table.names)}" for line in lines[:_MOST_SHOWN]]
    return [*shown, f"- … and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else shown


def _holding_up(table: Table, now: float) -> Iterator[str]:
    """Whoever has been awaited longest comes first."""
    prompts = table.match.prompts()
    for seat in sorted(table.waiting, key=lambda seat: table.awaited_since(seat) or 0):
        prompt = next(prompt for prompt in prompts if seat in prompt.waiting)
        facts = [f"{_named(table, seat)} to {markdown(clipped(prompt.title, 60), table.names)}"]
        if (since := table.awaited_since(seat)) and (waited := (table.paused_at or now) - since) >= 1:
            facts.append(f"{spelled(waited)} so far")
        if due := table.due(prompt.id):
            facts.append(f"due {relative(due)}")
        if any(seat in deadline.borrowers for deadline in table.deadlines):
            facts.append("on their time bank")
        elif table.bank_seconds and table.timing.timed:
            facts.append(f"{spelled(table.bank_left(seat))} in the bank")
        yield f"- {' · '.join(facts)}"
    for prompt in prompts:
        if prompt.anonymous:
            yield f"- A window to {markdown(prompt.title, table.names)}. Nobody is told who has yet to answer it."


def _seat_news(table: Table, now: float) -> Iterator[str]:
    free, unheld = seats.vacancies(table), table.unheld()
    for seat, player in enumerate(table.players):
        facts = {
            "open to anyone": seat in free,
            "offered to someone": player.offered_to >= 0,
            "nobody holds it": seat in unheld,
            "a caretaker is playing": seat in table.match.game.caretaken,
            f"missed {counted(player.missed, 'deadline')} in a row": player.missed,
            f"away, and back {relative(player.away_until)}": player.away_until > now,
        }
        if true := [fact for fact, holds in facts.items() if holds]:
            yield f"- {_named(table, seat)}: {', '.join(true)}"


def _named(table: Table, seat: Seat) -> str:
    return emblem_before(table, seat) + escaped(table.names[seat])


def _gms_rows(table: Table, *, has_disputes: bool) -> list[Row]:
    here = CustomId(Op.DESK, table.id)
    overrides = {action.key: action.label for action in table.match.overrides().actions}
    pacing = {deeds.ADVANCE: "Move on"}
    if table.deadlines:
        pacing[deeds.EXTEND] = "More time"
    pacing |= {deeds.RESUME: "Resume"} if table.status is Status.PAUSED else {deeds.PAUSE: "Pause"}
    pacing |= {deeds.OPEN_SEAT: "Open a seat", deeds.REWIND: "Rewind"}
    correcting = {deeds.SETTLE: "Settle a dispute"} if has_disputes else {}
    if overrides.pop(compound.ADJUST, None):
        correcting[compound.ADJUST] = "Adjust"
    if compound.can_transfer(table):
        correcting[compound.TRANSFER] = "Transfer"
    if "move" in overrides:
        correcting[compound.PIECES] = "Move pieces"
    correcting[""] = "Refresh"
    others = overrides | {deeds.RULE: "Make a ruling", deeds.STEP_DOWN: "Step down as GM", END: "End the game"}
    items = [item(Option(key, label), table.names) for key, label in others.items()]
    rows: list[Row] = [
        [Button(label, here.but(action=key)) for key, label in group.items()] for group in (pacing, correcting)
    ]
    return [*rows, Menu("Something else…", here.but(field="deed"), items[-limits.MENU_OPTIONS :])]


def _players_rows(table: Table) -> list[Row]:
    here = CustomId(Op.DESK, table.id)
    buttons = [Button(_PROPOSALS[proposal], here.but(action=VOTE + proposal)) for proposal in votes.open_to_vote(table)]
    if seating.role_is_free(table):
        buttons.append(Button("Become the GM", here.but(Op.TAKEOVER), "primary"))
    return in_rows([*buttons, Button("Refresh", here)])
