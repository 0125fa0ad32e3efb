"""The messages that the whole channel sees."""

from collections.abc import Collection, Sequence

from bot.store.rows import NOBODY, Status
from bot.tables.core.messages import Bulletin, Post, Situation
from bot.tables.core.pauses import why_paused
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import escaped, fitted, markdown, mention, paginate, relative
from bot.ui.screen import Button, Row, Screen
from bot.ui.shortcuts import rows_for_post
from rulesets.kernel import Seat, listed, strong, who
from rulesets.kernel.display.markup import clipped, opening_seat, opens_strong, without_icons

_MOST_ROOM_FOR_FOOT = 1000
_SPARE_ROOM = 200
"""For a foot that grows when it is refreshed."""
_SCREENFUL = 500
"""About what a phone shows of a post."""
_LONGEST_ALERT = 500
_SEE_BELOW = "-# Play goes on below."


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
    """How a post that pings begins, since a notification shows only that. Discord notifies only those named."""
    lines: list[str] = []
    left = list(dict.fromkeys(pinged))
    for awaited in situation.awaited:
        users = dict.fromkeys(table.players[seat].user_id for seat in awaited.prompt.waiting)
        called = [user_id for user_id in users if user_id in left]
        if called and len(lines) < 2:
            task = markdown(clipped(awaited.prompt.title, 120), table.names)
            lines.append(f"{' '.join(map(mention, called))}, your move: {task}.")
            left = [user_id for user_id in left if user_id not in called]
    if left:
        lines.append(f"{' '.join(map(mention, left))}, news from {escaped(table.rules.title)}.")
    return "\n".join(lines)


def alert(table: Table, seat: Seat, events: Sequence[str]) -> str:
    """The first line of a DM that tells a seat what has happened to it."""
    happened = clipped(" ".join(events), _LONGEST_ALERT)
    return markdown(f"{strong(who(seat))}, news from {table.rules.title}: {happened}", table.names)


def pages(table: Table, events: Sequence[str]) -> list[str]:
    return paginate(_paragraphs(table, events))


def bodies(table: Table, events: Sequence[str], situation: Situation, pinged: Collection[int]) -> list[str]:
    """Events as messages. The last has room over it for the call, and under it for who is next."""
    told = pages(table, events)
    if len(told[-1]) > longest_body(table, situation) - len(call_to_move(table, situation, pinged)):
        told.append("")
    return told


def opened(table: Table, body: str, situation: Situation, pinged: Collection[int]) -> Screen:
    """A new post. Its call is left out of later edits, by when it may be out of date."""
    bare = with_foot(table, body, situation, pinged)
    if not body and not situation.on_bulletin and all(mention(user_id) in bare.text for user_id in pinged):
        return bare
    return with_foot(table, f"{call_to_move(table, situation, pinged)}\n\n{body}".strip(), situation, pinged)


def continued(table: Table, body: str, events: Sequence[str]) -> str:
    """A post's body with more events under it."""
    return "\n".join((body, *_paragraphs(table, events))).strip()


def place_to_break(body: str, post: Post) -> int | None:
    """Once the live post fills a screen, the next heading begins a new one, unless that would move a bulletin."""
    if len(without_icons(body)) < _SCREENFUL or post.situation.on_bulletin:
        return None
    return next((place for place, event in enumerate(post.events) if opens_strong(event)), None)


def superseded(body: str) -> Screen:
    """A post that is no longer live keeps its story, and no longer asks for anything."""
    return Screen(body or _SEE_BELOW)


def longest_body(table: Table, situation: Situation) -> int:
    everyone = [player.user_id for player in table.players]
    foot = "" if situation.on_bulletin else "\n".join(waiting_lines(table, situation, everyone))
    return limits.CONTENT - min(_MOST_ROOM_FOR_FOOT, len(foot) + _SPARE_ROOM)


def _paragraphs(table: Table, events: Sequence[str]) -> list[str]:
    # Rules mark the start of something new with emphasis, so it gets some air.
    spaced = (f"\n{event}" if opens_strong(event) else _with_emblem(table, event) for event in events)
    return [markdown(event, table.names) for event in spaced]


def _with_emblem(table: Table, event: str) -> str:
    seat = opening_seat(event)
    return event if seat is None else emblem_before(table, seat) + event


def with_foot(table: Table, body: str, situation: Situation, mentioned: Collection[int] = ()) -> Screen:
    """The live post."""
    if situation.on_bulletin:
        return Screen(body or _SEE_BELOW, [table_buttons(table, situation.status)])
    foot = _foot(table, situation, mentioned, limits.CONTENT - len(body) - 2)
    return Screen(f"{body}\n\n{foot}".strip(), _rows(table, situation))


def _foot(table: Table, situation: Situation, mentioned: Collection[int], room: int) -> str:
    foot, *more = paginate(waiting_lines(table, situation, mentioned), room - 30)
    return f"{foot}\n… and more: see /game status" if more else foot


def _rows(table: Table, situation: Situation) -> list[Row]:
    return [*rows_for_post(table, situation), table_buttons(table, situation.status)]


def farewell(table: Table) -> Screen:
    return Screen(f"This channel's game of **{escaped(table.rules.title)}** has moved to <#{table.channel_id}>.")


def bulletin(table: Table, shown: Bulletin) -> Screen:
    """It mentions nobody, since it is posted again whenever it has been pushed up the channel."""
    title, lines = markdown(strong(shown.title), table.names), markdown("\n".join(shown.lines), table.names)
    if shown.closed:
        return Screen(fitted(title, lines, "-# Closed."))
    situation = Situation.at(table)
    foot = _foot(table, situation, (), _MOST_ROOM_FOR_FOOT // 2)
    return Screen(fitted(title, lines, f"\n{foot}").strip(), _rows(table, situation))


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
