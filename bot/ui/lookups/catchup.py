"""Where a player stands: across their games, and in one game since their last move."""

from collections.abc import Sequence
from math import inf

from bot.store.rows import Status
from bot.tables.core.log import Excerpt
from bot.tables.core.messages import Situation
from bot.tables.core.pauses import why_paused, why_unposted
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import markdown, relative
from bot.ui.pages import about, event_lines, paged
from bot.ui.posts import heading, waiting_lines
from bot.ui.screen import Screen
from rulesets.kernel import Seat
from rulesets.kernel.prompts.actions import Prompt


def game_list(tables: Sequence[Table], user_id: int, page: int = 0) -> Screen:
    """Those that wait for the user come first, the most urgent at the top."""

    def pressing(table: Table) -> list[Prompt]:
        return [prompt for _, prompt in _owed(table, user_id) if table.status is Status.RUNNING]

    def line(table: Table) -> str:
        notes = []
        if user_id in table.gms:
            notes.append("you are a GM")
        if table.status is Status.PAUSED:
            notes.append(f"⏸ {markdown(why_paused(table), table.names)}")
        elif table.obstacle and table.status is Status.LOBBY:
            notes.append(why_unposted(table.obstacle))
        notes += [f"**waiting for you** to {_task(table, prompt)}" for prompt in pressing(table)[:1]]
        return " · ".join((heading(table), *notes))

    def urgency(table: Table) -> list[float]:
        """A game that waits with no clock still sorts before one that does not wait."""
        return [table.due(prompt.id) or inf for prompt in pressing(table)] or [inf, inf]

    ordered = sorted(tables, key=urgency)
    lines = [line(table) for table in ordered] or ["You are in none. Open one in a channel with /game create."]
    return paged("**Your games**", lines, CustomId(Op.GAMES), page)


def catch_up(table: Table, user_id: int, since: Excerpt, page: int = 0) -> Screen:
    match = table.match
    lines = []
    for seat, prompt in _owed(table, user_id):
        ask = match.ask(seat, prompt.id)
        lines.append(f"⏳ **You are to** {_task(table, prompt)}.")
        if ask.default:
            default = markdown(ask.describe(ask.default), table.names).rstrip(".")
            when = "If you stay silent" if table.due(prompt.id) else "No clock is running. If the GM moves the game on"
            lines.append(f"{when}: {default}.")
    if not lines and table.status is not Status.FINISHED:
        minded = set(table.seats_of(user_id)) & set(match.game.caretaken)
        lines.append("A caretaker is playing for you until you type /back." if minded else "You owe nothing now.")
    if table.status is not Status.RUNNING or not _owed(table, user_id):
        lines += waiting_lines(table, Situation.at(table))
    lines += ["\n**Since your last move**", *(event_lines(table, since.events) or ["Nothing has happened."])]
    return about(table, user_id, Op.CATCHUP, lines, page, whole=since.whole)


def _owed(table: Table, user_id: int) -> list[tuple[Seat, Prompt]]:
    """For the user's own eyes: whether they are awaited in a window is their secret."""
    prompts = sorted(table.started.prompts() if table.started else [], key=lambda prompt: table.due(prompt.id) or inf)
    seats = table.seats_of(user_id)
    return [(seat, prompt) for prompt in prompts for seat in table.match.awaited(prompt.id) if seat in seats]


def _task(table: Table, prompt: Prompt) -> str:
    due = table.due(prompt.id)
    return markdown(prompt.title, table.names) + (f", due {relative(due)}" if due else "")
