"""Things to read, a page at a time: paging, the log and the status."""

from collections.abc import Iterable, Sequence
from math import inf

from bot.store.rows import Status
from bot.tables.core.durations import spelled
from bot.tables.core.log import Excerpt
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.tables.players.seats import vacancies
from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.lobby import lobby_card
from bot.ui.markdown import escaped, fitted, markdown, paginate, paginate_from_end, relative
from bot.ui.posts import gms, heading, table_buttons, waiting_lines
from bot.ui.screen import Button, Screen, button, in_rows, page_buttons
from rulesets.kernel import Seat
from rulesets.kernel.engine.journal import PUBLIC, Event


def paged(
    title: str,
    blocks: Iterable[str],
    custom_id: CustomId,
    page: int,
    extra: Sequence[Button] = (),
    *,
    whole: bool = True,
) -> Screen:
    """Unless the blocks are the `whole` text, they go on past this page, and the number of pages is not known."""
    pages = paginate(blocks, _room_under(title))
    page = max(0, min(page, len(pages) - 1))
    total = f" of {len(pages)}" if whole else ""
    count = f"\n-# Page {page + 1}{total}" if len(pages) > 1 else ""
    return Screen(f"{title}\n{pages[page]}{count}", in_rows([*page_buttons(custom_id, page, len(pages)), *extra]))


def _room_under(title: str) -> int:
    return limits.CONTENT - len(title) - 30


def log(table: Table, user_id: int, excerpt: Excerpt, page: int = -1) -> Screen:
    """A negative page counts from the end."""
    lines = event_lines(table, excerpt.events) or ["Nothing has happened yet."]
    if page >= 0:
        return about(table, user_id, Op.LOG, lines, page, whole=excerpt.whole)
    title = heading(table)
    pages = paginate_from_end(lines, _room_under(title))
    back = min(-page, len(pages))
    count = f"\n-# Page {back} from the end" if len(pages) > 1 else ""
    # The buttons hold the time, so that later moves do not shift the pages under their reader.
    custom_id = CustomId(Op.LOG, table.id, field=repr(excerpt.until))
    steps = (("◀ Previous", back + 1), ("Next ▶", back - 1))
    turns = [Button(label, custom_id.but(value=str(-to))) for label, to in steps if 1 <= to <= len(pages)]
    return Screen(f"{title}\n{pages[back - 1]}{count}", in_rows([*turns, *way_back(table, user_id)]))


def event_lines(table: Table, events: Sequence[Event]) -> list[str]:
    return [("" if event.audience == PUBLIC else "🔒 ") + markdown(event.text, table.names) for event in events]


def status(table: Table, now: float = inf) -> Screen:
    if table.started is None:
        return lobby_card(table)
    head = f"{heading(table)}\nPace: {table.timing.label} · GM: {gms(table)}"
    lines = waiting_lines(table, Situation.at(table))
    for seat, player in enumerate(table.players if table.status is not Status.FINISHED else ()):
        if seat in vacancies(table):
            lines.append(f"The seat of {escaped(player.name)} is free: /game join takes it.")
        elif seat in table.match.game.caretaken:
            lines.append(f"A caretaker is playing for {escaped(player.name)}.")
        elif player.away_until > now:
            lines.append(f"{escaped(player.name)} is away, and back {relative(player.away_until)}.")
    if table.bank_seconds and table.timing.timed and table.status is not Status.FINISHED:
        lines.append(f"Time banks: {' · '.join(_bank(table, seat) for seat in table.playing())}")
    return Screen(fitted(head, "\n".join(lines)), [table_buttons(table, table.status)])


def _bank(table: Table, seat: Seat) -> str:
    running = any(seat in deadline.borrowers for deadline in table.deadlines)
    return f"{escaped(table.names[seat])} {'is using theirs' if running else spelled(table.bank_left(seat))}"


def which_game(choices: Sequence[tuple[Table, Draft]], op: Op, once: str) -> Screen:
    """Ask someone in several games which one they mean."""
    shown = choices[: limits.ROWS * limits.BUTTONS_PER_ROW]
    lines = [f"**{number}.** {heading(table)}" for number, (table, _) in enumerate(shown, 1)]
    buttons = [
        button(f"{number}. {table.rules.title}", CustomId(op, table.id, draft=draft.token, once=once), style="primary")
        for number, (table, draft) in enumerate(shown, 1)
    ]
    drafts = [(table.id, draft) for table, draft in shown]
    return Screen(
        fitted("Which game is that for? Nothing has been done yet.", "\n".join(lines)), in_rows(buttons), drafts
    )


def about(table: Table, user_id: int, op: Op, blocks: Iterable[str], page: int, *, whole: bool = True) -> Screen:
    return paged(heading(table), blocks, CustomId(op, table.id), page, way_back(table, user_id), whole=whole)


def way_back(table: Table, user_id: int) -> list[Button]:
    playing = bool(table.seats_of(user_id)) and table.status is not Status.FINISHED
    return [Button("Your move", CustomId(Op.PANEL, table.id), "primary")] if playing else []
