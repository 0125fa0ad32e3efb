"""All that a page is told of a table unasked. It is built from one viewer's view, and counts no secret move."""

from collections.abc import Iterable, Sequence

from bot.store.reader import Reader
from bot.store.rows import NO_SERVER, Status
from bot.tables.core import log
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import Table
from bot.web.doors import Visitor
from bot.web.forms import Json, option_json
from bot.web.questions import questions_for
from rulesets.kernel import Seat, Section, listed, who
from rulesets.kernel.display.blocks import lines_of

MOST_RECENT = 40


async def recent_events(read: Reader, visitor: Visitor) -> list[str]:
    """Those since the visitor's own last move, which is included since it may have closed a bid."""
    table, seats = visitor.table, visitor.seats
    first = await read.last_move_by(table.id, seats, table.moves) if seats else 0
    events: list[str] = []
    async for _, journal in log.newest_first(read, table, first - 1):
        events += [event.text for event in reversed(journal.events) if event.seen_by(*seats)]
        if len(events) >= MOST_RECENT:
            break
    return events[:MOST_RECENT][::-1]


def state_of(visitor: Visitor, recent: Sequence[str]) -> Json:
    table = visitor.table
    state: Json = {
        "title": table.rules.title,
        "stage": table.stage,
        "status": table.status.value,
        "notice": _notice(table),
        "seats": [_seat(visitor, seat) for seat in range(len(table.players))],
        "recent": list(recent),
        "home": table.guild_id == NO_SERVER,
        "goal": "",
        "summary": "",
        "waiting": [],
        "board": [],
        "hand": [],
        "regions": [],
        "orders": [],
        "questions": [],
    }
    return state | _in_play(visitor) if table.started else state


def _in_play(visitor: Visitor) -> Json:
    table, match, seats = visitor.table, visitor.table.match, visitor.seats
    viewers: Sequence[Seat | None] = seats or [None]
    views = {seat: match.view(seat) for seat in viewers}
    view, bulletin = views[visitor.viewer], match.bulletin()
    return {
        "goal": match.lesson.goal if match.lesson else "",
        "summary": view.status,
        "waiting": [
            {"title": prompt.title, "seats": prompt.waiting, "due": table.due(prompt.id), "anonymous": prompt.anonymous}
            for prompt in match.prompts()
        ],
        "board": _sections([*([bulletin] if bulletin else []), *view.board, Section("", lines_of(view.blocks))]),
        "hand": _sections(section for seat in seats for section in views[seat].hand),
        "regions": [option_json(option) for option in match.pictures.regions(visitor.viewer) if not option.barred],
        "orders": [text for seat in seats for text in table.rules.orders_in_force(match.game, seat).values()],
        "questions": questions_for(table, seats),
    }


def _seat(visitor: Visitor, seat: Seat) -> Json:
    table = visitor.table
    emblem = table.match.pictures.emblem(seat) if table.started else None
    return {
        "name": table.names[seat],
        "emblem": emblem.name if emblem else "",
        "score": table.match.pictures.score(seat) if table.started else "",
        "mine": seat in visitor.seats,
    }


def _notice(table: Table) -> str:
    if table.status is Status.PAUSED:
        return why_paused(table)
    if table.status is not Status.FINISHED:
        return ""
    winners = table.started.game.winners if table.started else None
    return f"{listed(map(who, winners))} won." if winners else "There are no more moves."


def _sections(sections: Iterable[Section]) -> list[Json]:
    return [{"title": section.title, "lines": list(section.lines)} for section in sections if section.lines]
