"""Reading the log. It only grows: an undo or a rewind is one more move, which names the move it went back to."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence

from bot.store.reader import Reader
from bot.tables.core.old_events import with_kinds
from bot.tables.core.table import Table
from rulesets.kernel import Seat
from rulesets.kernel.display.markup import clipped, plain
from rulesets.kernel.engine.journal import GM_DEED, PUBLIC, Event, Journal, Origin
from rulesets.kernel.engine.loading import load_whole

_PAGE = 50


def read_journal(stored: str) -> Journal:
    journal = load_whole(Journal, stored)
    journal.events = with_kinds(journal.events)
    return journal


async def newest_first(read: Reader, table: Table, after: int = -1) -> AsyncIterator[tuple[int, Journal]]:
    for last in range(table.moves, after, -_PAGE):
        for row in reversed(await read.log(table.id, max(after + 1, last - _PAGE + 1), last)):
            yield row.move, read_journal(row.journal)


def standing(rewinds: Mapping[int, int]) -> Callable[[int], bool]:
    """A test of whether a move is in the line of play that led to the present."""
    dropped: list[range] = []
    for move in sorted(rewinds, reverse=True):
        if not dropped or move < dropped[-1].start:
            dropped.append(range(rewinds[move] + 1, move))
    return lambda move: not any(move in span for span in dropped)


async def phase_starts(read: Reader, table: Table) -> dict[int, str]:
    """The state at the start of each phase that has not been taken back."""
    stands, starts = standing(await read.rewinds(table.id)), await read.phase_starts(table.id)
    return {move: state for move, state in starts.items() if stands(move) and move <= table.moves}


async def since_last_move(read: Reader, table: Table, seats: Sequence[Seat]) -> list[Event]:
    """All that these seats may know of what has happened from their last move on, which may have closed a bid."""
    journals = []
    async for _, journal in newest_first(read, table):
        journals.append(journal)
        if any(move.seat in seats and move.origin is Origin.PERSON and not move.private for move in journal.played):
            break
    return [event for journal in reversed(journals) for event in journal.events if event.seen_by(*seats)]


def headline(journal: Journal, table: Table, limit: int) -> str:
    """A move in a few public words, without markup, or nothing if the table saw none of it."""
    public = [event for event in journal.events if event.audience == PUBLIC]
    said = [event.text for event in public[:4]]
    if len(public) > 1 and public[0].kind == GM_DEED:
        said[0] = "GM:"
    return clipped(" ".join(plain(" ".join(said), table.names).split()), limit)
