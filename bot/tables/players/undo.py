"""A player takes back their own move."""

from collections.abc import Sequence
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
    move, journal, mine, ordering = await _last_move(tables, transaction, seats)
    stored = await tables.read.snapshot(transaction.table.id, move - 1)
    if stored is None:
        raise Refusal(f"That move is too far back. {_ASK_THE_GM}")
    seat = mine[0].seat or 0
    transaction.change(started=undone(transaction.match, stored, move - 1, seat, ordering))
    if said := [event.text for event in journal.events if event.audience == PUBLIC]:
        transaction.match.game.announce(f"↩ {who(seat)} takes back their last move: {said[0].splitlines()[0]}")
    verbs = ", ".join(dict.fromkeys(played.move.action for played in mine))
    return f"Taken back: {verbs}" + f" ({counted(len(mine), 'order')}, given together)" * (len(mine) > 1)


async def _last_move(
    tables: Repository, transaction: Transaction, seats: Sequence[Seat]
) -> tuple[int, Journal, list[Played], set[Seat]]:
    """The move's number, its journal, these seats' part in it, and the people who have changed their orders since."""
    ordering: set[Seat] = set()
    stands, orders = standing(await tables.read.rewinds(transaction.table.id)), 0
    async for move, journal in newest_first(
        tables.read, transaction.table, max(0, transaction.table.moves - KEPT_SNAPSHOTS)
    ):
        if move == 1:
            break
        if reason := obstacle(journal, excused(transaction.match.game, seats)):
            raise Refusal(f"It is too late to undo: {reason}. {_ASK_THE_GM}")
        ordering |= {each.seat or 0 for each in journal.played if each.private and each.origin is Origin.PERSON}
        if stands(move) and journal.rewound_to is None:
            mine = [played for played in journal.played if played.origin is Origin.PERSON and played.seat in seats]
            # A draft order that the game's own `undo` has removed is gone already.
            orders += sum(-1 if played.move.action == UNDO else 1 for played in mine)
            if orders > 0:
                return move, journal, mine, ordering
    raise Refusal("You have no recent move to take back.")
