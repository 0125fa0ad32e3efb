"""The messages that the whole channel sees."""

from collections.abc import Collection, Sequence

from bot.store.rows import NOBODY, Status
from bot.tables.core.messages import Situation
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, mention, paginate, relative
from bot.ui.screen import Button, Row, Screen
from bot.ui.shortcuts import rows_for_post
from rulesets.kernel import Seat, listed, strong
from rulesets.kernel.display.markup import clipped, opening_seat, opens_strong

_ROOM_FOR_FOOT = 1000
"""It has to hold the first line of a post that pings, too."""


def heading(table: Table) -> str:
    return f"**{escaped(table.rules.title)}** in <#{table.channel_id}> · {escaped(table.stage)}"


def emblem_before(table: Table, seat: Seat) -> str:
    """Markup to put before a seat's name, which ties it to its pieces in the pictures."""
    emblem = table.match.pictures.emblem(seat)
    return f"{emblem.inline()} " if emblem else ""


def gms(table: Table) -> str:
    def named(user_id: int) -> str:
        # Only players' names are kept.
        seats = table.seats_of(user_id) if user_id != NOBODY else []
        return escaped(table.names[seats[0]]) if seats else mention(user_id)

    if table.co_gms:
        return f"{named(table.gm_id)}, with {listed(map(named, table.co_gms))}"
    return named(table.gm_id)


def waiting_lines(table: Table, situation: Situation, mentioned: Collection[int] = ()) -> list[str]:
    """The users in `mentioned` are mentioned where they are awaited, and everyone else is named."""

    def called(seat: Seat) -> str:
        player = table.players[seat]
        name = mention(player.user_id) if player.user_id in mentioned else escaped(player.name)
        return emblem_before(table, seat) + name

    if situation.status is Status.FINISHED:
        return ["The game is over."]
    lines = []
    if situation.status is Status.PAUSED:
        # A post that was held up may tell of a pause that has since ended.
        lines.append(f"⏸ {markdown(why_paused(table), table.names)}" if table.status is Status.PAUSED else "⏸ Paused.")
    for awaited in situation.awaited:
        prompt = awaited.prompt
        task = markdown(prompt.title, table.names)
        if prompt.anonymous:
            closing = f" It closes {relative(awaited.due)} at the latest." if awaited.due else ""
            lines.append(f"⚡ A window is open to {task}. Those who may are asked in private.{closing}")
            continue
        line = f"{'🔒' if prompt.secret else '⏳'} {listed(map(called, prompt.waiting))} to {task}"
        if prompt.secret:
            line += " in secret"
        line += f", due {relative(awaited.due)}." if awaited.due else "."
        if prompt.answered:
            line += f" Answered: {listed(escaped(table.names[seat]) for seat in prompt.answered)}."
        lines.append(line)
    return lines


def call_to_move(table: Table, situation: Situation, pinged: Collection[int]) -> str:
    """The first line of a post that pings. A notification shows only how a message begins."""
    for awaited in situation.awaited:
        users = [table.players[seat].user_id for seat in awaited.prompt.waiting]
        if called := [mention(user_id) for user_id in dict.fromkeys(users) if user_id in pinged]:
            return f"{' '.join(called)}, your move: {markdown(clipped(awaited.prompt.title, 120), table.names)}."
    return f"{' '.join(map(mention, dict.fromkeys(pinged)))}, news from {escaped(table.rules.title)}." if pinged else ""


def bodies(table: Table, events: Sequence[str]) -> list[str]:
    """Events as messages. The last has room under it for who is next."""
    # Rules mark the start of something new with emphasis, so it gets some air.
    spaced = (f"\n{event}" if opens_strong(event) else _with_emblem(table, event) for event in events)
    pages = paginate(markdown(event, table.names) for event in spaced)
    if len(pages[-1]) > limits.CONTENT - _ROOM_FOR_FOOT:
        pages.append("")
    return pages


def _with_emblem(table: Table, event: str) -> str:
    seat = opening_seat(event)
    return event if seat is None else emblem_before(table, seat) + event


def with_foot(table: Table, body: str, situation: Situation, mentioned: Collection[int] = ()) -> Screen:
    room = limits.CONTENT - len(body) - 2
    foot, *more = paginate(waiting_lines(table, situation, mentioned), room - 30)
    if more:
        foot += "\n… and more: see /game status"
    return Screen(
        f"{body}\n\n{foot}".strip(), [*rows_for_post(table, situation), table_buttons(table, situation.status)]
    )


def with_mentions(table: Table, body: str, situation: Situation, pinged: Sequence[int]) -> str:
    """Add to a post's body each user who is to be pinged and is not in its foot. Discord notifies only those named."""
    mentions = dict.fromkeys(map(mention, pinged))
    # A longer body leaves less room for the foot, which may then lose a mention.
    while lacking := [name for name in mentions if name not in with_foot(table, body, situation, pinged).text]:
        body += f"\n{listed(lacking)}, please look."
    return body


def farewell(table: Table) -> Screen:
    return Screen(f"This channel's game of **{escaped(table.rules.title)}** has moved to <#{table.channel_id}>.")


def bulletin(table: Table, title: str, lines: Sequence[str]) -> Screen:
    text = fitted(markdown(strong(title), table.names), markdown("\n".join(lines), table.names))
    return Screen(text, [*rows_for_post(table, Situation.at(table)), table_buttons(table, Status.RUNNING)])


def table_buttons(table: Table, status: Status) -> Row:
    here = CustomId(Op.PANEL, table.id)
    board = Button("Board", here.but(Op.BOARD))
    if status is Status.FINISHED:
        record = Button("Record", here.but(Op.RECORD))
        return [Button("Rematch", here.but(Op.REMATCH), "success"), board, record, *seed_buttons(table)]
    return [Button("Your move", here, "primary"), board]


def seed_buttons(table: Table) -> list[Button]:
    """What can be done with a game that is over, while its seed is sealed."""
    if not table.started or not table.match.game.over or table.match.game.published:
        return []
    publish = Button("Publish the seed", CustomId(Op.PUBLISH, table.id))
    return [reopen_button(table), publish] if table.match.game.stopped else [publish]


def reopen_button(table: Table) -> Button:
    return Button("Reopen", CustomId(Op.REOPEN, table.id))


def direct_messages(table: Table, texts: Sequence[str], rows: Sequence[Row] = ()) -> list[Screen]:
    """Private news, for a DM."""
    *earlier, last = paginate([heading(table), *(markdown(text, table.names) for text in texts)])
    return [*map(Screen, earlier), Screen(last, rows)]
