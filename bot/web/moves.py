"""A page's forms and moves. They go the way that Discord's do, from the handlers down."""

from dataclasses import replace

from bot.handlers import forms, practice, replies, shortcuts
from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.players.moves import GONE_BACK
from bot.tables.players.report import Report
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.web.forms import Json, form_json, settled
from bot.web.inputs import Drafted, Filling, Place, Pressing, Sending, Typing, Undoing
from bot.web.jobs import TEXTS
from rulesets.kernel import Command, Refusal, counted
from rulesets.kernel.errors import Incomplete, Stale, Unconfirmed
from rulesets.kernel.prompts.guides import Sequel
from rulesets.kernel.reading.answers import is_undoing

_CHANGED = "Things have changed since that was shown, so nothing was sent. Look again."


async def fill(request: Request, table: Table, given: Filling) -> Json:
    form = _form(request, table, given)
    if given.guess and not given.values:
        form = replace(form, draft=form.draft.with_values(form.action.prefill))
        form.require_popup()
    return await _opened(form, guess=given.guess)


async def suggest(request: Request, table: Table, place: Place) -> Json:
    form, reason = await practice.suggestion(request, CustomId(Op.SUGGEST, table.id, place.seat, place.prompt))
    return await _opened(form, note=f"💡 The computer would play this. {reason}".strip())


async def send(request: Request, table: Table, given: Sending) -> Json:
    form = _form(request, table, given)
    if given.era != table.era(given.seat):
        return await _opened(form, note=f"{GONE_BACK} Look again.")
    if given.wording and form.wording() not in ("", given.wording):
        return await _opened(form, note=_CHANGED)
    then = form.draft.then
    if given.finish and (finish := form.action.guide.finish) and given.prompt > 0:
        then = [(table.match.kind(given.prompt), finish.move), *finish.then]
    draft = Draft(values=form.draft.values, then=then, warning=given.warning)
    return await _play(request, replace(form, draft=draft), given.key)


async def press(request: Request, table: Table, given: Pressing) -> Json:
    table.require_seat(request.user_id, given.seat)
    pressed = CustomId(Op.SHORTCUT, table.id, given.seat, given.prompt)
    form, shortcut = await shortcuts.form_for(request, pressed, given.token)
    if given.era != table.era(given.seat):
        raise Stale(GONE_BACK)
    if shortcut.popup:
        form.require_popup()
    if given.review or shortcut.review or shortcut.popup or shortcuts.lacks_a_value(form):
        return await _opened(form, guess=True, note=str(form.objection() or ""))
    return await _play(request, form, given.key)


async def order(request: Request, table: Table, given: Typing) -> Json:
    moves, key = request.services.moves, _logged(given.key)
    await replies.forget(request, table)
    if is_undoing(given.text):
        return await _outcome(await moves.undo(table.id, request.user_id, key))
    return await _outcome(await moves.order(table.id, request.user_id, given.text, key, given.prompts))


async def undo(request: Request, table: Table, given: Undoing) -> Json:
    return await _outcome(await request.services.moves.undo(table.id, request.user_id, _logged(given.key), given.era))


def _logged(key: str) -> str:
    """Kept apart from the keys that Discord's messages and controls have."""
    return f"web:{key}"


def _form(request: Request, table: Table, given: Drafted) -> Form:
    table.require_seat(request.user_id, given.seat)
    table.require_running()
    custom_id = CustomId(Op.FORM, table.id, given.seat, given.prompt, given.action)
    values = {key: value for key, value in given.values.items() if value is not None}
    return Form(table, custom_id, Draft(values=values, then=[(later.tag, later.move) for later in given.later]))


async def _play(request: Request, form: Form, key: str) -> Json:
    await replies.forget(request, form.table)
    return await _outcome(await forms.play(request, form, _logged(key)))


async def _opened(form: Form, *, guess: bool = False, note: str = "") -> Json:
    return {"done": [], "note": note, "forms": [await TEXTS.run(lambda: form_json(settled(form, guess=guess)))]}


async def _outcome(report: Report) -> Json:
    """What was done, why no more was, and the form of each move that the player may now mean to send."""
    notes = [str(report.refusal)] if report.refusal else []
    if isinstance(report.refusal, Unconfirmed):
        notes = ["Nothing has happened yet."]
    stuck = [(command, list(report.then)) for command in report.stuck]
    if reading := report.unsure:
        notes += [f"{number}. {order.wording}" for number, order in enumerate(reading.orders, 1)]
        notes += [f"I left out “{reading.passed_over}”."] if reading.passed_over else []
        stuck = [(reading.orders[0].command, reading.sequels), *((rival.command, []) for rival in reading.rivals)]
    if report.skipped:
        notes.append(f"Not tried: the {counted(report.skipped, 'order')} after that.")
    guess = isinstance(report.refusal, Incomplete)
    found = await TEXTS.run(lambda: [_reopened(report.table, command, then, guess=guess) for command, then in stuck])
    return {"done": report.done, "note": "\n".join(notes), "forms": [form for form in found if form]}


def _reopened(table: Table, command: Command, then: list[Sequel], *, guess: bool) -> Json | None:
    custom_id = CustomId(Op.FORM, table.id, command.seat, command.prompt, command.action)
    try:
        return form_json(settled(Form(table, custom_id, Draft(values=command.values, then=then)), guess=guess))
    except Refusal:
        # Its question has gone, so there is no form to go back to.
        return None
