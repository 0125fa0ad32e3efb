"""Reading the log. It only grows: an undo or a rewind is one more move, which names the move it went back to."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.store.reader import Reader
from bot.store.rows import LogRow, Stage
from bot.tables.core.old_events import with_kinds
from bot.tables.core.table import Table
from rulesets.kernel import Seat
from rulesets.kernel.display.markup import clipped, plain
from rulesets.kernel.engine.journal import GM_DEED, PUBLIC, Event, Journal
from rulesets.kernel.engine.loading import load_whole

_PAGE = 50


@dataclass(frozen=True)
class Excerpt:
    """Events in their order. Unless it is `whole`, more lie beyond the end at which reading stopped."""

    events: Sequence[Event]
    whole: bool = True
    until: float = 0
    """The time of the newest, if they were read from the end. Unlike a move's number, it counts no secret moves."""


def read_journal(stored: str) -> Journal:
    journal = load_whole(Journal, stored)
    journal.events = with_kinds(journal.events)
    return journal


async def newest_first(read: Reader, table: Table, after: int = -1) -> AsyncIterator[tuple[int, Journal]]:
    async for row, journal in _backwards(read, table, after):
        yield row.move, journal


async def opening(read: Reader, table: Table, seats: Sequence[Seat], characters: int, first: int = 0) -> Excerpt:
    """What these seats may know from the move `first` on, until it comes to so many characters."""
    events: list[Event] = []
    for start in range(first, table.moves + 1, _PAGE):
        for _, journal in await _parsed(read, table, start, min(table.moves, start + _PAGE - 1)):
            for event in journal.events:
                if not event.seen_by(*seats):
                    continue
                if characters < 0:
                    return Excerpt(events, whole=False)
                events.append(event)
                characters -= _length(event, table)
    return Excerpt(events)


async def ending(read: Reader, table: Table, seats: Sequence[Seat], characters: int, until: float) -> Excerpt:
    """The last so many characters of what these seats may know, as the log stood at the time `until`."""
    events: list[Event] = []
    latest = 0.0
    async for row, journal in _backwards(read, table):
        if not events and row.at > until:
            continue
        for event in reversed(journal.events):
            if not event.seen_by(*seats):
                continue
            if characters < 0:
                return Excerpt(events[::-1], whole=False, until=latest)
            latest = latest or row.at
            events.append(event)
            characters -= _length(event, table)
    return Excerpt(events[::-1], until=latest)


def _length(event: Event, table: Table) -> int:
    return len(plain(event.text, table.names))


async def _backwards(read: Reader, table: Table, after: int = -1) -> AsyncIterator[tuple[LogRow, Journal]]:
    for last in range(table.moves, after, -_PAGE):
        for entry in reversed(await _parsed(read, table, max(after + 1, last - _PAGE + 1), last)):
            yield entry


async def _parsed(read: Reader, table: Table, first: int, last: int) -> list[tuple[LogRow, Journal]]:
    rows = await read.log(table.id, first, last)
    return await asyncio.to_thread(lambda: [(row, read_journal(row.journal)) for row in rows])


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


async def stages(read: Reader, table: Table) -> dict[int, Stage]:
    """The round and phase that each of those moves began."""
    stands, starts = standing(await read.rewinds(table.id)), await read.stages(table.id)
    return {move: stage for move, stage in starts.items() if stands(move) and move <= table.moves}


def headline(journal: Journal, table: Table, limit: int) -> str:
    """A move in a few public words, without markup, or nothing if the table saw none of it."""
    public = [event for event in journal.events if event.audience == PUBLIC]
    said = [event.text for event in public[:4]]
    if len(public) > 1 and public[0].kind == GM_DEED:
        said[0] = "GM:"
    return clipped(" ".join(plain(" ".join(said), table.names).split()), limit)
