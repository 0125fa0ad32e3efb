"""Messages about a table that are no part of its game: nudges, offers of a seat, and votes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store.rows import Motion, Outcome, Proposal
from bot.tables.club import votes
from bot.tables.core.messages import Notice, Offer
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, mention, relative
from bot.ui.screen import Button, Row, Screen
from rulesets.kernel import Seat, listed

TAKE, DECLINE, GIVE_UP = "take", "decline", "give up"
AYE, NO = "aye", "no"

_OUTCOMES = {
    Outcome.CARRIED: "Carried.",
    Outcome.DONE: "Carried.",
    Outcome.LOST: "Not carried.",
    Outcome.LAPSED: "Carried, but it could no longer be done.",
}


def notice(table: Table, shown: Notice) -> Screen:
    text = " ".join([*map(mention, shown.users), markdown(shown.text, table.names)])
    return Screen(fitted("", text), offer_rows(table, shown.offer, shown.seat))


def offer_rows(table: Table, offer: Offer | None, seat: Seat = -1) -> list[Row]:
    here = CustomId(Op.DESK, table.id)
    desk, take = Button("Desk", here), here.but(Op.SEAT, seat=seat, action=TAKE)
    buttons = {
        Offer.START: [Button("Start", here.but(Op.START), "primary")],
        Offer.KEEP: [Button("Keep it", here.but(Op.KEEP), "primary"), *([desk] if table.started else [])],
        Offer.REOPEN: [Button("Reopen", here.but(Op.REOPEN))],
        Offer.VACANT_SEAT: [Button("Take this seat", take, "success"), Button("Board", here.but(Op.BOARD))],
        Offer.OFFERED_SEAT: [Button("Take the seat", take, "success"), Button("No thanks", take.but(action=DECLINE))],
        Offer.GMS_ROLE: [Button("Become the GM", here.but(Op.TAKEOVER), "primary"), desk],
        Offer.DESK: [desk],
    }
    return [buttons[offer]] if offer else []


def vote_card(table: Table, motion: Motion) -> Screen:
    """Only its first posting notifies anyone, so each voter is pinged once."""
    if motion.outcome is not Outcome.OPEN:
        return Screen(f"{vote_in_words(table, motion)}\n**{_OUTCOMES[motion.outcome]}**")
    silent = [seat for seat in votes.voters(table) if seat not in (*motion.ayes, *motion.noes)]
    called = dict.fromkeys([*(table.players[seat].user_id for seat in silent), *table.gms])
    text = " ".join([*map(mention, called), vote_in_words(table, motion)])
    return Screen(f"{text}\n-# {_how_it_is_decided(table, motion)}", [ballot_buttons(table, motion)])


def vote_in_words(table: Table, motion: Motion) -> str:
    def names(seats: Sequence[Seat]) -> str:
        return escaped(listed(table.names[seat] for seat in seats)) or "nobody"

    question = markdown(votes.wording(motion.proposal, motion.mover, motion.target, motion.target_name), table.names)
    return f"🗳 **A vote to {question}.**\nFor: {names(motion.ayes)}. Against: {names(motion.noes)}."


def ballot_buttons(table: Table, motion: Motion) -> list[Button]:
    ballot = CustomId(Op.BALLOT, table.id, field=motion.mark)
    return [Button("Yes", ballot.but(value=AYE), "success"), Button("No", ballot.but(value=NO), "danger")]


def vote_receipt(table: Table, motion: Motion) -> Screen:
    if motion.outcome is Outcome.OPEN:
        return Screen(f"✅ Your vote is in. {_how_it_is_decided(table, motion)}")
    return Screen(f"✅ Your vote is in. {_OUTCOMES[motion.outcome]}")


def _how_it_is_decided(table: Table, motion: Motion) -> str:
    closing = relative(motion.closes_at)
    if motion.proposal is Proposal.CLAIM and table.gms:
        return f"The GM's own Yes or No settles it. If none has come {closing}, the side with more votes wins."
    needed = len(votes.voters(table)) // 2 + 1
    if motion.proposal in votes.NEEDS_A_MAJORITY:
        return f"It needs {needed} for it, and closes {closing}."
    return f"It is carried once {needed} are for it, or {closing} if nobody is against."


def side_greeting(table: Table, side: str, users: Sequence[int]) -> Screen:
    text = (
        f"{' '.join(map(mention, users))} This thread is for the **{escaped(side)}** in <#{table.channel_id}>. `/play`"
        " and `/board` work here too.\nThe other side cannot see it, but **anyone who can manage this server's threads"
        " can read it**, even if they are playing."
    )
    return Screen(text)


def with_way_to_give_up(screen: Screen, table: Table) -> Screen:
    """Under the warning that conceding is final."""
    give_up = Button("Give my seat to someone else", CustomId(Op.SEAT, table.id, action=GIVE_UP), "primary")
    return replace(screen, rows=[*screen.rows, [give_up]])
