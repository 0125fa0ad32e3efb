"""The messages that the whole channel sees."""

from collections.abc import Sequence

from bot.store.rows import Status
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, mention, paginate, relative
from bot.ui.screen import Button, Row, Screen
from rulesets.kernel import Seat, listed, strong

_ROOM_FOR_FOOT = 700


def heading(table: Table) -> str:
    return f"**{escaped(table.rules.title)}** in <#{table.channel_id}> · {escaped(table.stage)}"


def gms(table: Table) -> str:
    return mention(table.gm_id) + f", with {listed(map(mention, table.co_gms))}" * bool(table.co_gms)


def waiting_lines(table: Table, situation: Situation, *, mentions: bool = True) -> list[str]:
    def named(seats: Sequence[Seat], mentioned: bool) -> str:
        players = [table.players[seat] for seat in seats]
        return listed(mention(each.user_id) if mentioned and each.person else escaped(each.name) for each in players)

    if situation.status is Status.FINISHED:
        return ["The game is over."]
    lines = ["⏸ Paused. The GM continues with /gm resume."] * (situation.status is Status.PAUSED)
    for awaited in situation.awaited:
        prompt = awaited.prompt
        task = markdown(prompt.title, table.names)
        if prompt.anonymous:
            closing = f" It closes {relative(awaited.due)} at the latest." if awaited.due else ""
            lines.append(f"⚡ A window is open to {task}. Those who may are asked in private.{closing}")
            continue
        line = f"{'🔒' if prompt.secret else '⏳'} {named(prompt.waiting, mentions)} to {task}"
        line += " in secret" * prompt.secret + (f", due {relative(awaited.due)}." if awaited.due else ".")
        lines.append(line + (f" Answered: {named(prompt.answered, False)}." if prompt.answered else ""))
    return lines


def bodies(table: Table, events: Sequence[str]) -> list[str]:
    """Events as messages. The last has room under it for who is next."""
    lines = (markdown(event, table.names) for event in events)
    # An event that opens in bold begins something new, so it gets some air.
    pages = paginate(f"\n{line}" if line.startswith("**") else line for line in lines)
    return pages + [""] * (len(pages[-1]) > limits.CONTENT - _ROOM_FOR_FOOT)


def with_foot(table: Table, body: str, situation: Situation) -> Screen:
    room = limits.CONTENT - len(body) - 2
    foot, *more = paginate(waiting_lines(table, situation), room - 30)
    foot += "\n… and more: see /game status" * bool(more)
    return Screen(f"{body}\n\n{foot}".strip(), [table_buttons(table, situation.status)])


def bulletin(table: Table, title: str, lines: Sequence[str]) -> Screen:
    text = fitted(markdown(strong(title), table.names), markdown("\n".join(lines), table.names))
    return Screen(text, [table_buttons(table, Status.RUNNING)])


def table_buttons(table: Table, status: Status) -> Row:
    here = CustomId(Op.PANEL, table.id)
    first = (
        Button("Rematch", here.but(Op.REMATCH), "success")
        if status is Status.FINISHED
        else Button("Your move", here, "primary")
    )
    record = [Button("Record", here.but(Op.RECORD))] * (status is Status.FINISHED)
    return [first, Button("Board", here.but(Op.BOARD)), *record]


def letters(table: Table, texts: Sequence[str]) -> list[Screen]:
    """Private news, for a DM."""
    return [Screen(page) for page in paginate([heading(table), *(markdown(text, table.names) for text in texts)])]
