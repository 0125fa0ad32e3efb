"""A player's private panel: what they are asked, with the controls to answer."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.store.rows import Status
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.ui import limits, shortcuts
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import field_controls, steppers
from bot.ui.markdown import escaped, fitted_over, markdown, relative
from bot.ui.posts import emblem_before, heading, waiting_lines
from bot.ui.screen import Button, Menu, Row, Screen, button, in_rows, item, size_of
from rulesets.kernel import Action, Amounts, Ask, Field, Option, Refusal, Seat, strong, who
from rulesets.kernel.display.blocks import lines_of
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import AHEAD, ASIDE
from rulesets.kernel.prompts.actions import Prompt

_NO_PROMPT = -1
_ROOM_FOR_A_MENU = 2
_PLANNING = "It is not your turn yet. What you choose is kept in private, for you to send or change when it is."


class _OpenPrompt(NamedTuple):
    seat: Seat
    prompt: Prompt


def panel(
    table: Table,
    user_id: int,
    note: str = "",
    at: CustomId | None = None,
    *,
    by_dm: bool = False,
    unsent: CustomId | None = None,
) -> Screen:
    """Show the prompt that `at` names if it is the user's and open, else the most pressing one.

    `note` is markdown for the top, such as the receipt for the last move. A panel that is sent `by_dm` is a plain
    message, and with no note begins with who and what, which is all that a notification shows.
    `unsent` opens a form that the user left half filled.
    """
    seats = table.require_seats(user_id)
    open_to_user = _open_to(table, seats)
    seat, prompt = _place_to_show(table, open_to_user, seats, at)
    custom_id = CustomId(Op.PANEL, table.id, seat, prompt, once=at.once if at else "", era=table.era(seat))

    match = table.match
    status = markdown(table.rules.status(match.game, seat), table.names)
    foot = [f"-# {heading(table)}"]
    if table.players[seat].dms_closed:
        foot.append("-# Your DMs were closed to me. This panel does all that a DM does, and /log has your messages.")
    playable = table.status is Status.RUNNING and seat not in match.game.conceded
    links = _links(custom_id, playable)
    planning = _planning(table, custom_id) if playable and prompt != AHEAD else []
    if match.lesson and table.status is Status.FINISHED:
        planning = [Button("Play a whole game", CustomId(Op.PRACTICE, table.id), "primary")]
    if prompt == _NO_PROMPT or not playable:
        idle = "Nothing is being asked of you." if playable else _lesson_won(table, seat)
        body = _joined([idle, *waiting_lines(table, Situation.at(table)), status])
        text, small_print = fitted_over(_joined(foot), note, body)
        return Screen(text, [*_resuming(table, unsent, custom_id), *in_rows(planning), links], foot=small_print)

    others = [other for other in open_to_user if (other.seat, other.prompt.id) != (seat, prompt)]
    for other in others[: limits.BUTTONS_PER_ROW - len(links)]:
        label = f"Also: {other.prompt.title}"
        if len(seats) > 1:
            label += f" ({who(other.seat)})"
        links.append(button(label, custom_id.but(seat=other.seat, prompt=other.prompt.id), table.names))
    ask = match.ask(seat, prompt)
    answer = _answer_so_far(table, seat, prompt, ask)
    head = [note, _title(table, seat, prompt, addressed=by_dm and not note), answer]
    if match.lesson:
        progress = f"{len(match.game.ideas_learnt)} of {len(match.lesson.ideas)} steps done"
        head.append(f"🎯 **Goal:** {markdown(match.lesson.goal, table.names)} ({progress})")
    if hint := match.hint(seat, prompt):
        head.append(f"💡 {markdown(hint, table.names)}\n")
    question = markdown("\n".join((ask.text, *lines_of(ask.blocks))), table.names)
    foot = [status, *_small_print(table, prompt, ask, answered=bool(answer)), *foot]
    text, small_print = fitted_over(_joined(foot), _joined(head), question)
    extras = _extras(table, ask, custom_id)
    if answer:
        extras += planning
    ready = match.shortcuts(seat, prompt)
    quicker = [*_resuming(table, unsent, custom_id), *shortcuts.rows_of(table, ready, custom_id)]

    def rows_without(covered: Collection[str]) -> list[Row]:
        return [*[*_controls(table, ask, custom_id, covered), *in_rows(extras)][: limits.ROWS - 1], links]

    rows = rows_without(shortcuts.actions_covered(ask, ready))
    if not _fit(quicker + rows, by_dm=by_dm):
        rows = rows_without(())
    while quicker and not _fit(quicker + rows, by_dm=by_dm):
        quicker.pop()
    # Someone who has just answered has nothing left to decide.
    drawing = None if answer and note else partial(match.pictures_for, seat, prompt)
    return Screen(text, quicker + rows, foot=small_print, drawing=drawing, is_panel=True)


def _lesson_won(table: Table, seat: Seat) -> str:
    has_won = table.match.lesson and seat in (table.match.game.winners or ())
    return "🏆 **You have won the guided game.**" if has_won else ""


def _fit(rows: list[Row], *, by_dm: bool) -> bool:
    return size_of(rows) <= limits.CONTROLS and not (by_dm and len(rows) > limits.ROWS)


def _resuming(table: Table, unsent: CustomId | None, here: CustomId) -> list[Row]:
    if unsent is None or table.status is not Status.RUNNING:
        return []
    try:
        action = table.match.ask(unsent.seat, unsent.prompt).action(unsent.action)
    except Refusal:
        return []
    return [[button(f"Continue: {action.label}", unsent.but(once=here.once), table.names, "primary")]]


def _planning(table: Table, here: CustomId) -> list[Button]:
    coming = table.match.coming(here.seat)
    return [button(f"Plan ahead: {coming}", here.but(prompt=AHEAD), table.names)] if coming else []


def _title(table: Table, seat: Seat, prompt: int, *, addressed: bool) -> str:
    if prompt == ASIDE:
        return ""
    if prompt == AHEAD:
        return f"### Plan ahead: {markdown(table.match.coming(seat), table.names)}\n{_PLANNING}"
    task = next(open_prompt.title for open_prompt in table.match.prompts() if open_prompt.id == prompt)
    if addressed:
        return markdown(f"{strong(who(seat))}, your move in {table.rules.title}: {task}.", table.names)
    return f"### {emblem_before(table, seat)}{markdown(task[:1].upper() + task[1:], table.names)}"


def _open_to(table: Table, seats: list[Seat]) -> list[_OpenPrompt]:
    """What these seats may answer. What still waits for them comes first."""
    match = table.match
    playing = [seat for seat in seats if seat not in match.game.conceded]
    awaited, answered = [], []
    for prompt in match.prompts():
        for seat in playing:
            if seat in match.awaited(prompt.id):
                awaited.append(_OpenPrompt(seat, prompt))
            elif seat in match.asked(prompt.id):
                answered.append(_OpenPrompt(seat, prompt))
    return awaited + answered


def _place_to_show(
    table: Table, open_to_user: list[_OpenPrompt], seats: list[Seat], at: CustomId | None
) -> tuple[Seat, int]:
    """A seat, and the id of a prompt."""
    places = [(seat, prompt.id) for seat, prompt in open_to_user]
    if at and (at.prompt == ASIDE or (at.seat, at.prompt) in places):
        return at.seat, at.prompt
    if at and at.prompt == AHEAD and table.match.coming(at.seat):
        return at.seat, AHEAD
    if places:
        return places[0]
    return seats[0], _NO_PROMPT


def _extras(table: Table, ask: Ask, custom_id: CustomId) -> list[Button]:
    """The ways to standing orders, and in a practice game to a suggestion."""
    if custom_id.prompt == ASIDE:
        any_orders = any(action.standing for action in ask.actions)
        return [Button("Standing orders", CustomId(Op.ORDERS, table.id, custom_id.seat))] if any_orders else []
    if custom_id.prompt == AHEAD:
        return []
    aside = table.match.ask(custom_id.seat, ASIDE).actions if ask.orders and not table.match.lesson else ()
    begin = custom_id.but(Op.BEGIN, prompt=ASIDE)
    extras = [beginning(table, action, begin) for action in aside if action.key in ask.orders]
    if custom_id.seat in table.match.game.learners and table.rules.agent is not None:
        extras.insert(0, Button("Suggest a move", custom_id.but(Op.SUGGEST)))
    if table.match.lesson and not table.match.game.ideas_learnt:
        extras.append(Button("Skip the lesson", CustomId(Op.PRACTICE, table.id)))
    return extras


def _joined(lines: list[str]) -> str:
    return "\n".join(line for line in lines if line)


def _links(custom_id: CustomId, playable: bool) -> list[Button]:
    game = CustomId(Op.PANEL, custom_id.game)
    links = [Button("Board", game.but(Op.BOARD)), Button("My cards", game.but(Op.HAND))]
    if playable and custom_id.prompt != ASIDE:
        links.append(Button("More…", custom_id.but(prompt=ASIDE)))
    if playable and custom_id.prompt == ASIDE:
        undo = game.but(Op.UNDO, once=custom_id.once, era=custom_id.era)
        links += [Button("Catch up", game.but(Op.CATCHUP)), Button("Undo", undo)]
    if custom_id.prompt in (ASIDE, AHEAD):
        links.append(Button("Back", game))
    elif custom_id.prompt == _NO_PROMPT or not playable:
        links.append(Button("Refresh", game))
    return links


def _controls(table: Table, ask: Ask, custom_id: CustomId, covered: Collection[str]) -> list[Row]:
    """The main action's first field is laid out at once. Other actions are a button each."""
    rows: list[Row] = []
    actions = [action for action in ask.actions if not action.unlisted and action.key not in covered]
    actions = [action for action in actions if not action.guide.covered]
    if custom_id.prompt in (ASIDE, AHEAD):
        actions = [action for action in actions if not action.standing]
    if not actions:
        return []
    first = actions[0]
    first_field = next(first.fields({}), None)
    if (first.bare or first.guide.laid_out) and first_field and (first.guide.laid_out or not first_field.optional):
        rows += _first_field(table, first_field, custom_id.but(action=actions.pop(0).key))
    begin = custom_id.but(Op.BEGIN)
    on_buttons = len(actions) if len(actions) <= 2 * limits.BUTTONS_PER_ROW else limits.BUTTONS_PER_ROW
    shown, folded = actions[:on_buttons], actions[on_buttons:]
    buttons = [beginning(table, action, begin) for action in shown]
    main = ask.actions[0]
    if buttons and not rows and custom_id.prompt != ASIDE and not (main.guide.covered or main.key in covered):
        buttons[0] = replace(buttons[0], style="primary")
    rows += in_rows(buttons)
    if folded:
        items = [item(Option(action.key, action.label), table.names) for action in folded]
        rows.append(Menu("Something else…", begin, items))
    return rows


def _first_field(table: Table, field: Field, custom_id: CustomId) -> list[Row]:
    if isinstance(field, Amounts) and steppers.suits(field):
        return steppers.rows(field, Draft(), custom_id, table.names, _ROOM_FOR_A_MENU)
    return field_controls.editor(field, Draft(), custom_id, table.names)


def beginning(table: Table, action: Action, begin: CustomId) -> Button:
    opens = shortcuts.OPENS_POPUP if action.guide.popup else ""
    return button(action.label, begin.but(action=action.key, field=opens), table.names)


def _answer_so_far(table: Table, seat: Seat, prompt: int, ask: Ask) -> str:
    given = table.match.given(seat, prompt)
    if given is None:
        return ""
    try:
        answer = f"Your answer is in ({markdown(ask.describe(given), table.names)})."
    except Refusal:
        answer = "Your answer is in, but the GM has since changed what it relied on."
    return f"✔ {answer} You can change it until everyone has answered."


def _small_print(table: Table, prompt: int, ask: Ask, *, answered: bool) -> list[str]:
    if prompt == AHEAD:
        return []
    lines = []
    if not answered and (due := table.due(prompt)) and ask.default:
        default = markdown(ask.describe(ask.default), table.names).rstrip(".")
        lines.append(f"-# Due {relative(due)}. If you are silent: {default}.")
    if example := next((action.example for action in ask.actions if action.example), ""):
        lines.append(f"-# Or type it, in a DM or after /do: {escaped(plain(example, table.names))}")
    return lines
