"""The controls of a player's panel and forms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.handlers import replies
from bot.handlers.pages import in_one_game
from bot.handlers.reports import replying, reported
from bot.handlers.request import Request
from bot.store.batch import Batch
from bot.tables.core.table import Table
from bot.tables.players.moves import GONE_BACK, Prepare
from bot.tables.players.report import Report
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import field_controls, steppers
from bot.ui.forms.form import CANCEL, FINISH, Form
from bot.ui.panel import panel
from bot.ui.receipts import receipt
from bot.ui.screen import Screen
from rulesets.kernel import Amounts, Command, Move, Refusal
from rulesets.kernel.engine.journal import AHEAD, ASIDE
from rulesets.kernel.procedures.plans import planning

OPS = frozenset({Op.PANEL, Op.BEGIN, Op.FORM, Op.VALUE, Op.STEP, Op.TYPE, Op.REVIEW, Op.SEND, Op.CONFIRM})
TURN_HAS_COME = "It is now your turn, so this is no longer a plan. Send plays it."


async def open_panel(request: Request) -> Screen:
    return await in_one_game(request, Op.PANEL, press)


async def press(request: Request, pressed: CustomId, picked: Sequence[str] = ()) -> Screen:
    table = await request.at(pressed.game)
    table.require_seats(request.user_id)
    if pressed.seat >= 0:
        table.require_seat(request.user_id, pressed.seat)
    await replies.forget(request, table)
    try:
        if pressed.op is Op.PANEL:
            return await _panel(request, table, pressed)
        return await _fill(request, await open_form(request, pressed), pressed, picked)
    except Refusal as refusal:
        return await refused(request, pressed.game, refusal)


async def refused(request: Request, game: int, refusal: Refusal) -> Screen:
    """Say why, over whatever is open now."""
    table = await request.at(game)
    return panel(table, request.user_id, request.explain(refusal), CustomId(Op.PANEL, once=request.once))


async def open_form(request: Request, pressed: CustomId) -> Form:
    table = await request.at(pressed.game)
    table.require_seat(request.user_id, pressed.seat)
    table.require_running()
    custom_id = pressed.but(prompt=_prompt_now(table, pressed), once=request.once, era=table.era(pressed.seat))
    return Form(table, custom_id, await request.draft(pressed.game, pressed.draft))


def _prompt_now(table: Table, pressed: CustomId) -> int:
    """A form that was being filled in ahead belongs to the real question once that has come."""
    if pressed.prompt != AHEAD or table.match.coming(pressed.seat):
        return pressed.prompt
    asks = table.match.asks(pressed.seat)
    offering = (prompt for prompt, ask in asks.items() if pressed.action in (action.key for action in ask.actions))
    return next(offering, AHEAD)


async def send(request: Request, form: Form, key: str) -> Screen:
    request.require_posting()
    if form.custom_id.prompt != AHEAD:
        return await replying(request, partial(play, request, form, key))
    if not form.table.match.builds_plan(form.custom_id.seat):
        return await _plan(request, form, key)
    report = await play(request, form, key)
    if report.refusal:
        return reported(request, report)
    still_planning = CustomId(Op.PANEL, seat=form.custom_id.seat, prompt=AHEAD, once=request.once)
    return panel(report.table, request.user_id, receipt(report), still_planning)


async def play(request: Request, form: Form, key: str, prepare: Prepare | None = None) -> Report:
    """Make a form's move, or keep it as a plan if its question is yet to come."""
    seat, moves = form.custom_id.seat, request.services.moves
    if form.custom_id.prompt == AHEAD and not form.table.match.builds_plan(seat):
        plan = planning(seat, Move(action=form.custom_id.action, values=form.draft.values), form.draft.then)
        return await moves.move(form.table.id, request.user_id, plan, key)
    command = Command(
        seat=form.custom_id.seat,
        prompt=form.custom_id.prompt,
        action=form.custom_id.action,
        values=form.draft.values,
        confirmed=form.draft.warning,
    )
    era = form.table.era(seat)
    return await moves.move(form.table.id, request.user_id, command, key, era, form.draft.then, prepare)


async def _plan(request: Request, form: Form, key: str) -> Screen:
    try:
        form.action.clean(form.draft.values)
    except Refusal as refusal:
        return form.screen(request.explain(refusal))
    return reported(request, await play(request, form, key))


async def _panel(request: Request, table: Table, pressed: CustomId) -> Screen:
    at = pressed.but(once=request.once)
    if pressed.value == CANCEL:
        await request.services.tables.write(Batch().drop_open_draft(table.id, pressed.seat))
        return panel(table, request.user_id, at=at)
    return panel(table, request.user_id, at=at, unsent=await _unsent(request, table))


async def _unsent(request: Request, table: Table) -> CustomId | None:
    """The form that the user last left half filled, unless they have moved since."""
    read, seats = request.services.tables.read, table.seats_of(request.user_id)
    for seat in seats:
        if found := await read.open_draft(table.id, seat):
            custom_id, move = found
            if await read.last_move_by(table.id, [seat], table.moves) <= move:
                form = CustomId.parse(custom_id)
                return form and form.but(prompt=_prompt_now(table, form))
    return None


async def _fill(request: Request, form: Form, pressed: CustomId, picked: Sequence[str]) -> Screen:
    if pressed.op is Op.FORM:
        return form.screen(focus=pressed.field, page=int(pressed.value or 0))
    if pressed.op is Op.REVIEW:
        return form.last_look()
    if pressed.op is Op.STEP:
        return _step(request, form, pressed.field, picked[0])
    if pressed.op is Op.BEGIN:
        form = replace(form, custom_id=form.custom_id.but(action=pressed.action or picked[0]))
        form = replace(form, draft=Draft(values=form.action.prefill))
        form.require_popup()
        # Whatever is filled in for the player, they see before it is sent.
        if (filled := form.with_forced_values().with_likely_values()) is not form or not form.sends_itself():
            return filled.screen()
    elif pressed.op is Op.VALUE:
        field = form.field(pressed.field)
        try:
            form = replace(form, draft=field_controls.entered(field, form.draft, picked))
        except Refusal as refusal:
            return form.screen(request.explain(refusal), focus=field.key)
        if form.draft.item or steppers.suits(field) or field_controls.is_paged_list(field):
            return form.with_next_value().screen(focus=field.key)
        form = form.with_forced_values()
        filled = form if field_controls.is_collection(field) else form.with_likely_values()
        if filled is not form or not form.sends_itself():
            return filled.screen()
    return await _send_if_unchanged(request, form, pressed, picked)


def _step(request: Request, form: Form, key: str, picked: str) -> Screen:
    field = form.field(key)
    if not isinstance(field, Amounts):
        raise Refusal("Things have changed since that menu was shown.")
    try:
        return replace(form, draft=steppers.stepped(field, form.draft, picked)).with_next_value().screen(focus=key)
    except Refusal as refusal:
        return form.screen(request.explain(refusal), focus=key)


async def _send_if_unchanged(request: Request, form: Form, pressed: CustomId, picked: Sequence[str]) -> Screen:
    if pressed.prompt != form.custom_id.prompt:
        return form.screen(TURN_HAS_COME)
    if form.has_changed() and form.wording():
        return form.screen("⚠ Things have changed since that was shown, so nothing was sent. Look again.")
    # Any other control is tied to its question, which closes if the game goes back past it.
    if pressed.era != form.table.era(pressed.seat) and (pressed.prompt == ASIDE or pressed.op is Op.CONFIRM):
        return form.screen(f"⚠ {GONE_BACK} Look again.")
    finish = form.action.guide.finish
    if pressed.op is Op.SEND and pressed.value == FINISH and finish:
        then = [(form.table.match.kind(pressed.prompt), finish.move), *finish.then]
        form = replace(form, draft=form.draft.model_copy(update={"then": then}))
    return await send(request, form, f"{pressed}{picked}" if pressed.once else request.key)
