"""Players do by vote what a GM would, or claim the role of one who has gone quiet."""

import secrets
from dataclasses import replace

from bot.store.rows import NOBODY, Motion, Outcome, Proposal, Status
from bot.tables.core.durations import DAY, MINUTE, spelled
from bot.tables.core.messages import GmNotice, Notice, Offer, VoteCard
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.gm import ending, rewind, seating
from bot.tables.gm.overrides import Gm, close_motion
from rulesets.kernel import Refusal, Seat, who
from rulesets.kernel.display.markup import literal
from rulesets.kernel.errors import Stale

GMS_TIME = 2 * DAY
"""How long a GM has to answer a claim."""
ABSENT_AFTER = 3 * DAY
NEEDS_A_MAJORITY = frozenset({Proposal.REWIND, Proposal.END})
"""Silence never carries these, since they take away what was played."""
_SHORTEST, _LONGEST = 5 * MINUTE, DAY
_BEFORE_THE_DEADLINE = 10


def voters(table: Table) -> list[Seat]:
    """One seat for each person who is playing."""
    return sorted({table.players[seat].user_id: seat for seat in table.present()}.values())


def absentees(table: Table, now: float) -> list[Seat]:
    """Those who have missed a deadline and not moved since, or have been awaited for days; and empty seats."""

    def is_absent(seat: Seat) -> bool:
        since = table.awaited_since(seat) or table.active_at
        kept_waiting = seat in table.waiting and (table.paused_at or now) - since >= ABSENT_AFTER
        return bool(table.players[seat].missed) or kept_waiting

    absent = [*filter(is_absent, table.playing()), *table.unheld()]
    return [seat for seat in absent if not table.players[seat].vacant]


def open_to_vote(table: Table) -> list[Proposal]:
    if table.gms:
        return [Proposal.CLAIM]
    found = [Proposal.RESUME if table.status is Status.PAUSED else Proposal.PAUSE]
    if table.deadlines:
        found.insert(0, Proposal.EXTEND)
    found += [Proposal.REPLACE, Proposal.REWIND, Proposal.END]
    return found if seating.role_is_free(table) else [*found, Proposal.CLAIM]


def wording(proposal: Proposal, mover: Seat, target: int, target_name: str) -> str:
    """It completes "A vote to ..."."""
    match proposal:
        case Proposal.EXTEND:
            return f"move every open deadline back by {spelled(target)}"
        case Proposal.REPLACE:
            return f"open the seat of {who(target)} to anyone, with the computer playing it meanwhile"
        case Proposal.REWIND:
            return f"rewind to {literal(target_name)}"
        case Proposal.END:
            return "end the game, and score it as it stands"
        case Proposal.CLAIM:
            return f"make {who(mover)} the GM"
    return f"{proposal} the game"


async def propose(
    tables: Repository, game: int, user_id: int, proposal: Proposal, target: int = 0, target_name: str = ""
) -> Motion:
    async with tables.transaction(game, by=user_id) as transaction:
        table = transaction.table
        seat = _voter(table, user_id)
        _require_in_order(table, seat, proposal, transaction.now)
        if proposal is Proposal.REPLACE and target not in absentees(table, transaction.now):
            raise Refusal(f"{who(target)} is not absent, so cannot be replaced.")
        closes_at = _closing_time(table, proposal, transaction.now)
        motion = Motion(secrets.token_urlsafe(5), proposal, seat, closes_at, target, target_name, ayes=(seat,))
        _count(transaction, motion)
        if table.gms:
            text = f"{who(seat)} thinks that you have gone, and claims the GM's role. You have {spelled(GMS_TIME)}."
            answer = "To keep it, press No in the game's channel, or use any /gm command."
            transaction.messages.append(GmNotice(text=f"{text} {answer}", co_gms_too=True, or_post=False))
    return await _outcome(tables, game)


async def cast(tables: Repository, game: int, user_id: int, mark: str, *, aye: bool) -> Motion:
    async with tables.transaction(game, by=user_id) as transaction:
        table, motion = transaction.table, transaction.table.motion
        table.require_unfinished()
        if motion is None or motion.mark != mark or motion.outcome is not Outcome.OPEN:
            raise Stale("That vote has closed, so nothing changed.")
        if _has_last_word(table, motion, user_id):
            _decide(transaction, carried=aye)
        else:
            seat = _voter(table, user_id)
            ayes, noes = ({*seats} - {seat} for seats in (motion.ayes, motion.noes))
            (ayes if aye else noes).add(seat)
            _count(transaction, replace(motion, ayes=tuple(sorted(ayes)), noes=tuple(sorted(noes))))
    return await _outcome(tables, game)


def close_if_due(transaction: Transaction, now: float) -> None:
    table, motion = transaction.table, transaction.table.motion
    if motion is None or motion.outcome is not Outcome.OPEN or now < motion.closes_at:
        return
    if _is_against_a_gm(table, motion):
        _decide(transaction, carried=len(motion.ayes) > len(motion.noes))
    else:
        _decide(transaction, carried=not motion.noes and motion.proposal not in NEEDS_A_MAJORITY)


async def carry_out(tables: Repository, game: int) -> None:
    """Do what a vote has decided, if that is still to be done. A restart in between loses nothing."""
    table = await tables.get(game)
    motion = table.motion
    if motion is None or motion.outcome is not Outcome.CARRIED:
        return
    try:
        await _do(Gm(tables, game, NOBODY, f"vote/{motion.mark}", by_vote=True), table, motion)
    except Refusal as refusal:
        async with tables.transaction(game) as transaction:
            if transaction.table.motion == motion:
                close_motion(transaction, Outcome.LAPSED)
                transaction.notices.append(
                    Notice(text=f"The vote could not be carried out. {refusal}", offer=Offer.DESK)
                )


async def _do(gm: Gm, table: Table, motion: Motion) -> None:
    match motion.proposal:
        case Proposal.EXTEND:
            await gm.extend(f"{motion.target}s")
        case Proposal.PAUSE:
            await gm.pause()
        case Proposal.RESUME:
            await gm.resume()
        case Proposal.REPLACE:
            if motion.target not in absentees(table, gm.tables.now()):
                raise Refusal(f"{who(motion.target)} is back.")
            await seating.open_seat(gm, motion.target)
        case Proposal.REWIND:
            await rewind.rewind(gm, rewind.Point(motion.target, motion.target_name))
        case Proposal.END:
            await ending.end(gm)
        case Proposal.CLAIM:
            await seating.elect(gm, motion.mover)


async def _outcome(tables: Repository, game: int) -> Motion:
    await carry_out(tables, game)
    motion = (await tables.get(game)).motion
    assert motion
    return motion


def _voter(table: Table, user_id: int) -> Seat:
    table.require_unfinished()
    seats = table.require_seats(user_id)
    for seat in voters(table):
        if seat in seats:
            return seat
    raise Refusal("Only those who are playing can vote. /back takes your seat back from a caretaker.")


def _require_in_order(table: Table, seat: Seat, proposal: Proposal, now: float) -> None:
    last = table.motion
    if last and last.outcome in (Outcome.OPEN, Outcome.CARRIED):
        raise Refusal("A vote is open already, and there is only one at a time. /desk shows it.")
    if last and last.outcome is Outcome.LOST and last.mover == seat and now < last.closes_at:
        raise Refusal(f"Your last proposal was lost. You can make another in {spelled(last.closes_at - now)}.")
    if proposal not in open_to_vote(table) or table.players[seat].user_id in table.gms:
        raise Stale("That cannot be put to a vote now. /desk shows what can.")


def _closing_time(table: Table, proposal: Proposal, now: float) -> float:
    if table.gms:
        return now + GMS_TIME
    length = min(max(table.timing.allowance.seconds, _SHORTEST), _LONGEST) if table.timing.timed else _LONGEST
    if proposal in (Proposal.EXTEND, Proposal.PAUSE) and table.status is Status.RUNNING and table.deadlines:
        # It is no use once the deadline has passed, but the others must still have a chance to object.
        left = min(deadline.due for deadline in table.deadlines) - now - _BEFORE_THE_DEADLINE
        length = min(length, max(left, length / 10))
    return now + length


def _is_against_a_gm(table: Table, motion: Motion) -> bool:
    return motion.proposal is Proposal.CLAIM and bool(table.gms)


def _has_last_word(table: Table, motion: Motion, user_id: int) -> bool:
    """Whoever is said to have gone, and has not."""
    if motion.proposal is Proposal.REPLACE:
        return table.players[motion.target].user_id == user_id
    return _is_against_a_gm(table, motion) and user_id in table.gms


def _count(transaction: Transaction, motion: Motion) -> None:
    transaction.change(motion=motion)
    table = transaction.table
    seats = set(voters(table))
    if 2 * len(seats.intersection(motion.noes)) >= len(seats):
        _decide(transaction, carried=False)
    elif 2 * len(seats.intersection(motion.ayes)) > len(seats) and not _is_against_a_gm(table, motion):
        _decide(transaction, carried=True)
    else:
        transaction.notices.append(VoteCard(motion=motion))


def _decide(transaction: Transaction, *, carried: bool) -> None:
    if carried:
        assert transaction.table.motion
        transaction.change(motion=replace(transaction.table.motion, outcome=Outcome.CARRIED))
    else:
        close_motion(transaction, Outcome.LOST)
