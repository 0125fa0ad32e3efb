"""A player takes back their own move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.batch import KEPT_SNAPSHOTS
from bot.tables.core.log import newest_first, standing
from bot.tables.core.repository import Repository
from bot.tables.core.transaction import Transaction
from rulesets.kernel import Command, Refusal, Seat, counted, who
from rulesets.kernel.engine.journal import PUBLIC, Journal, Origin, Played
from rulesets.kernel.gm.rewind import UNDO, excused, obstacle, undone
from rulesets.kernel.match import Match

_ASK_THE_GM = "The GM can still go back, with /gm rewind."


@dataclass(frozen=True)
class _LastMove:
    number: int
    journal: Journal
    mine: list[Played]
    """The undoing player's part in it."""
    ordering: set[Seat]
    """The people who have changed their standing orders since."""


def own_undo(match: Match[Any], seats: Sequence[Seat]) -> Command | None:
    """The ruleset's own action of that name, if one is open."""
    for seat in (seat for seat in seats if seat not in match.game.conceded):
        for prompt, ask in match.asks(seat).items():
            if any(action.key == UNDO for action in ask.actions):
                return Command(seat=seat, prompt=prompt, action=UNDO)
    return None


async def take_back(tables: Repository, transaction: Transaction, seats: Sequence[Seat]) -> str:
    """Return a receipt. The table is told only if it saw the move."""
    # Said before looking, since "another player has moved" would show that someone had answered the window.
    if any(prompt.anonymous for prompt in transaction.match.prompts()):
        raise Refusal("Nothing can be taken back while a window is open, though you can change your answer to it.")
    if set(seats) & set(transaction.match.game.caretaken):
        raise Refusal("A caretaker is playing your seat. Take it back first, with /back.")
    last = await _last_move(tables, transaction, seats)
    stored = await tables.read.snapshot(transaction.table.id, last.number - 1)
    if stored is None:
        raise Refusal(f"That move is too far back. {_ASK_THE_GM}")
    seat = last.mine[0].seat or 0
    transaction.change(started=undone(transaction.match, stored, last.number - 1, seat, last.ordering))
    if said := [event.text for event in last.journal.events if event.audience == PUBLIC]:
        transaction.match.game.announce(f"↩ {who(seat)} takes back their last move: {said[0].splitlines()[0]}")
    verbs = ", ".join(dict.fromkeys(played.move.action for played in last.mine))
    if len(last.mine) > 1:
        return f"Taken back: {verbs} ({counted(len(last.mine), 'order')}, given together)"
    return f"Taken back: {verbs}"


async def _last_move(tables: Repository, transaction: Transaction, seats: Sequence[Seat]) -> _LastMove:
    ordering: set[Seat] = set()
    stands = standing(await tables.read.rewinds(transaction.table.id))
    orders = 0
    async for move, journal in newest_first(
        tables.read, transaction.table, max(0, transaction.table.moves - KEPT_SNAPSHOTS)
    ):
        if move == 1:
            break
        if reason := obstacle(journal, excused(transaction.match.game, seats)):
            raise Refusal(f"It is too late to undo: {reason}. {_ASK_THE_GM}")
        ordering |= {part.seat or 0 for part in journal.played if part.private and part.origin is Origin.PERSON}
        if stands(move) and journal.rewound_to is None:
            mine = [played for played in journal.played if played.origin is Origin.PERSON and played.seat in seats]
            # A draft order that the game's own `undo` has removed is gone already.
            orders += sum(-1 if played.move.action == UNDO else 1 for played in mine)
            if orders > 0:
                return _LastMove(move, journal, mine, ordering)
    raise Refusal("You have no recent move to take back.")
