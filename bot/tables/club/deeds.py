"""What the desk can do, each as a form: a GM's overrides, and what players can put to a vote.

A preview is put together from public facts and the form's own values. Trying the deed on a copy would show secrets.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.store.rows import Proposal
from bot.tables.club import votes
from bot.tables.core.durations import DAY, HOUR, MINUTE, spelled
from bot.tables.core.table import Table
from bot.tables.gm import compound, rewind, seating
from bot.tables.gm.overrides import Gm, override_named
from bot.tables.players import seats
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Move,
    Option,
    Pace,
    Refusal,
    SeatChoice,
    Text,
    Values,
    counted,
    listed,
    read,
    who,
)

ADVANCE, EXTEND, PAUSE, RESUME = "advance", "extend", "pause", "resume"
OPEN_SEAT, SETTLE, RULE, STEP_DOWN, REWIND = "open-seat", "settle", "ruling", "step-down", "rewind"

_LIVE_TIMES = (2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, DAY)
_POST_TIMES = (HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)


@dataclass(frozen=True)
class Deed:
    """The action's `summary` is its preview."""

    action: Action
    do: Callable[[Gm, Values], Awaitable[object]]
    prompts: Sequence[int] = ()
    """The questions that it is meant for, if others with the same words would not do."""


async def of_gm(gm: Gm, table: Table, key: str) -> Deed:
    if key == SETTLE:
        return await _settling(gm)
    if key == REWIND:
        points = await rewind_points(gm, table)
        return Deed(
            Action(REWIND, "Rewind", [points]), lambda gm, values: rewind.rewind(gm, point_chosen(points, values))
        )
    if key in _OF_GM:
        return _OF_GM[key](table)
    action = override_named(table, key)
    if key == compound.ADJUST:
        action = replace(action, summary=lambda values: compound.adjustment_in_words(table, values))
    else:
        action = replace(action, summary=lambda values: _field_by_field(action, values))
    return Deed(action, lambda gm, values: gm.override_with([Move(action=key, values=values)]))


async def of_player(gm: Gm, table: Table, proposal: Proposal) -> Deed:
    """Here `gm` only says who is asking."""
    mover = table.require_seats(gm.user_id)[0]
    field = await _target_of(gm, table, proposal)

    def target(values: Values) -> tuple[int, str]:
        if field is None:
            return 0, ""
        chosen = read.choice(values, field.key)
        return int(chosen), field.option(chosen).aliases[0] if proposal is Proposal.REWIND else ""

    async def do(gm: Gm, values: Values) -> object:
        return await votes.propose(gm.tables, gm.game, gm.user_id, proposal, *target(values))

    def summary(values: Values) -> str:
        return f"Call a vote to {votes.wording(proposal, mover, *target(values))}."

    return Deed(Action(proposal, "Call a vote", [field] if field else [], summary=summary), do)


async def rewind_points(gm: Gm, table: Table, *, for_vote: bool = False) -> Choice:
    """Each by the move after which it stands. A vote is stored, so its words hold no name that might be erased."""

    def name(point: rewind.Point) -> str:
        return f"{counted(point.back, 'move')} before this vote" if for_vote and point.back else point.name

    # Where a phase began with a recent move, it goes by the phase.
    points = {point.move: point for point in await rewind.points(gm.tables.read, table)}
    options = [Option(str(point.move), point.label, aliases=(name(point),)) for point in points.values()]
    return Choice("to", "Go back to", sorted(options, key=lambda option: -int(option.value)))


def point_chosen(points: Choice, values: Values) -> rewind.Point:
    chosen = points.option(read.choice(values, points.key))
    return rewind.Point(int(chosen.value), chosen.aliases[0])


async def _target_of(gm: Gm, table: Table, proposal: Proposal) -> Choice | None:
    if proposal is Proposal.EXTEND:
        return _times(table)
    if proposal is Proposal.REWIND:
        return await rewind_points(gm, table, for_vote=True)
    if proposal is not Proposal.REPLACE:
        return None
    if absent := [seat for seat in votes.absentees(table, gm.tables.now()) if seat not in table.seats_of(gm.user_id)]:
        return SeatChoice("player", "Who is absent", absent)
    raise Refusal(
        "Nobody else is absent. A player can be replaced once they have missed a deadline, or kept the table waiting"
        f" for {spelled(votes.ABSENT_AFTER)}."
    )


def _field_by_field(action: Action, values: Values) -> str:
    given = [field for field in action.fields(values) if values[field.key] != field.blank()]
    return "\n".join(f"{field.label}: {field.show(values[field.key])}" for field in given) or action.label


def _times(table: Table) -> Choice:
    if not table.deadlines:
        raise Refusal("This game has no clock. /game pace gives it one.")
    times = _LIVE_TIMES if table.pace is Pace.LIVE else _POST_TIMES
    return Choice("time", "How much more time", [Option(str(seconds), spelled(seconds)) for seconds in times])


def _advancing(table: Table) -> Deed:
    prompts = table.match.prompts()
    lines = [
        f"The window to {prompt.title} closes."
        if prompt.anonymous
        else f"The default is given for {listed(map(who, prompt.waiting))} to {prompt.title}."
        for prompt in prompts
    ]
    action = Action(ADVANCE, "Move the game on", summary=lambda _: "\n".join(lines))
    return Deed(action, lambda gm, _: gm.advance(), [prompt.id for prompt in prompts])


def _extending(table: Table) -> Deed:
    def summary(values: Values) -> str:
        return f"Every open deadline moves back by {spelled(int(read.choice(values, 'time')))}."

    action = Action(EXTEND, "Give more time", [_times(table)], summary=summary)
    return Deed(action, lambda gm, values: gm.extend(f"{read.choice(values, 'time')}s"))


def _pausing(_: Table) -> Deed:
    action = Action(PAUSE, "Pause", summary=lambda _: "All moves and clocks stop until you resume the game.")
    return Deed(action, lambda gm, _: gm.pause())


def _resuming(_: Table) -> Deed:
    action = Action(RESUME, "Resume", summary=lambda _: "Play goes on, with the time that was left.")
    return Deed(action, lambda gm, _: gm.resume())


def _opening_a_seat(table: Table) -> Deed:
    def summary(values: Values) -> str:
        return (
            f"The seat of {who(read.seat(values, 'player'))} is advertised here and in /game open. The computer plays"
            " it until somebody takes it, or its player comes back."
        )

    held = [seat for seat in table.match.game.seats if seats.can_be_vacated(table, seat)]
    action = Action(OPEN_SEAT, "Open a seat", [SeatChoice("player", "Whose seat", held)], summary=summary)
    return Deed(action, lambda gm, values: seating.open_seat(gm, read.seat(values, "player")))


def _ruling(_: Table) -> Deed:
    def summary(values: Values) -> str:
        return f"This goes on the record: “{read.text(values, 'text')}”"

    action = Action(RULE, "Make a ruling", [Text("text", "The ruling", 1000)], summary=summary)
    return Deed(action, lambda gm, values: gm.rule(read.text(values, "text")))


def _stepping_down(_: Table) -> Deed:
    words = "You and any co-GMs give up the role. The players settle things by vote, and can vote in a new GM."
    return Deed(Action(STEP_DOWN, "Step down", summary=lambda _: words), lambda gm, _: seating.step_down(gm))


def _transferring(table: Table) -> Deed:
    async def do(gm: Gm, values: Values) -> object:
        return await gm.override_with(compound.transfer_moves(values), "makes a transfer")

    return Deed(compound.transfer(table), do)


def _moving_several(table: Table) -> Deed:
    pieces = compound.Pieces(table)
    return Deed(pieces.action(), lambda gm, values: gm.override_with(pieces.moves(values), "moves pieces"))


async def _settling(gm: Gm) -> Deed:
    disputes = {str(dispute.move): dispute for dispute in await gm.tables.read.club.disputes(gm.game)}
    if not disputes:
        raise Refusal("No dispute is open.")

    def form(_: Values) -> Iterator[Field]:
        options = [Option(move, f"{who(dispute.seat)}: {dispute.text}") for move, dispute in disputes.items()]
        yield Choice("dispute", "Which dispute", options)
        yield Text("ruling", "Your ruling", 1000, optional=True)

    def summary(values: Values) -> str:
        dispute = disputes[read.choice(values, "dispute")]
        closing = f"This dispute of {who(dispute.seat)} is closed: “{dispute.text}”"
        ruling = read.text(values, "ruling")
        return f"{closing}\nRuling: “{ruling}”" if ruling else closing

    async def do(gm: Gm, values: Values) -> object:
        return await gm.settle(int(read.choice(values, "dispute")), read.text(values, "ruling"))

    return Deed(Action(SETTLE, "Settle a dispute", form, summary=summary), do)


_OF_GM: dict[str, Callable[[Table], Deed]] = {
    ADVANCE: _advancing,
    EXTEND: _extending,
    PAUSE: _pausing,
    RESUME: _resuming,
    OPEN_SEAT: _opening_a_seat,
    RULE: _ruling,
    STEP_DOWN: _stepping_down,
    compound.TRANSFER: _transferring,
    compound.PIECES: _moving_several,
}
