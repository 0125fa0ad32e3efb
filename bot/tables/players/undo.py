"""A player takes back their own move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.batch import KEPT_SNAPSHOTS
from bot.store.rows import Deadline
from bot.tables.core.log import newest_first
from bot.tables.core.repository import Repository
from bot.tables.core.transaction import Transaction
from rulesets.kernel import Command, Refusal, Seat, counted, who
from rulesets.kernel.engine.journal import ASIDE, PUBLIC, Journal, Origin, Played
from rulesets.kernel.gm.rewind import ANOTHER_MOVED, UNDO, excused, is_sealed_answer, obstacle, undone, unseal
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
    answered: set[int]
    """The sealed questions that others have answered since."""

    @property
    def seat(self) -> Seat:
        return self.mine[0].seat or 0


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
    then = Match.load(transaction.table.rules, transaction.table.content, stored)
    if last.answered - {prompt.id for prompt in then.prompts()}:
        raise _too_late(ANOTHER_MOVED)
    said = _public(last.journal)
    if not said and all(is_sealed_answer(transaction.match, played) for played in last.journal.played):
        unseal(transaction.match, then, last.mine)
    else:
        await _go_back(tables, transaction, last, then, stored)
    game = transaction.match.game
    game.begin_era(game.seats if said else seats)
    if said:
        game.announce(f"↩ {who(last.seat)} takes back their last move: {said[0].splitlines()[0]}")
    verbs = ", ".join(dict.fromkeys(played.move.action for played in last.mine))
    if len(last.mine) > 1:
        return f"Taken back: {verbs} ({counted(len(last.mine), 'order')}, given together)"
    return f"Taken back: {verbs}"


async def _go_back(
    tables: Repository, transaction: Transaction, last: _LastMove, then: Match[Any], stored: str
) -> None:
    """Each question gets back the deadline that it had, whatever id it now has."""
    past = await tables.read.due_before(transaction.table.id, last.number)
    due = {_identity(then, prompt.id): past[prompt.id] for prompt in then.prompts() if prompt.id in past}
    if any(moment <= transaction.now for moment in due.values()):
        raise _too_late("the time for that move has run out")
    match = undone(transaction.match, stored, last.number - 1, last.seat, last.ordering)
    transaction.change(started=match)
    for prompt in match.prompts():
        if moment := due.get(_identity(match, prompt.id)):
            transaction.restored[prompt.id] = Deadline(prompt.id, moment, None)


def _identity(match: Match[Any], prompt: int) -> tuple[str, tuple[Seat, ...]]:
    return match.kind(prompt), tuple(match.asked(prompt))


async def _last_move(tables: Repository, transaction: Transaction, seats: Sequence[Seat]) -> _LastMove:
    """What others have done in secret is passed over, since a refusal would give it away."""
    table, match = transaction.table, transaction.match
    ordering: set[Seat] = set()
    answered: set[int] = set()
    newest_standing = table.moves
    orders = 0
    async for move, journal in newest_first(tables.read, table, max(0, table.moves - KEPT_SNAPSHOTS)):
        if move == 1:
            break
        by_people = [played for played in journal.played if played.origin is Origin.PERSON]
        mine = [played for played in by_people if played.seat in seats]
        ordering |= {played.seat or 0 for played in by_people if played.private}
        if not mine and _is_unseen(match, journal):
            answered |= {played.prompt for played in journal.played if not played.private} - {ASIDE}
            ordering |= {played.seat or 0 for played in by_people if journal.rewound_to is not None}
            continue
        if reason := obstacle(journal, excused(match.game, seats)):
            raise _too_late(reason)
        if move > newest_standing:
            continue
        if journal.rewound_to is not None:
            newest_standing = journal.rewound_to
            continue
        # An order that was removed without going back, such as one of a draft, is gone already.
        orders += sum(-1 if played.move.action == UNDO else 1 for played in mine)
        if orders > 0:
            alone = excused(match.game, seats) == set(match.game.seats)
            return _LastMove(move, journal, mine, ordering, set() if alone else answered)
    raise Refusal("You have no recent move to take back.")


def _is_unseen(match: Match[Any], journal: Journal) -> bool:
    """Whether it only gave or took back sealed answers and standing orders, with no word to the table."""

    def is_secret(played: Played) -> bool:
        undo = played.prompt == ASIDE and played.move.action == UNDO
        return played.private or undo or is_sealed_answer(match, played)

    plain = not (journal.barrier or _public(journal)) and all(
        played.origin is not Origin.GM for played in journal.played
    )
    return plain and all(map(is_secret, journal.played))


def _public(journal: Journal) -> list[str]:
    return [event.text for event in journal.events if event.audience == PUBLIC]


def _too_late(reason: str) -> Refusal:
    return Refusal(f"It is too late to undo: {reason}. {_ASK_THE_GM}")
