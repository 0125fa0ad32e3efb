"""A ready-filled move is pressed, or a pop-up of several fields is opened and submitted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.handlers import forms
from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.ui.forms.popups import PopupScreen, popup_screen, read_popup
from bot.ui.screen import Screen
from bot.ui.shortcuts import token_of
from rulesets.kernel import Refusal, Seat, Shortcut
from rulesets.kernel.engine.journal import AHEAD, ASIDE
from rulesets.kernel.errors import Incomplete, Stale

_CHANGED = "Things have changed since that was shown, so nothing was sent."


async def press(request: Request, pressed: CustomId, picked: Sequence[str]) -> Screen:
    (await request.at(pressed.game)).require_seats(request.user_id)
    try:
        form, shortcut = await form_for(request, pressed, picked[0])
        if shortcut.popup:
            form.require_popup()
        if shortcut.review or shortcut.popup or lacks_a_value(form):
            if objection := form.objection():
                return form.screen(request.explain(objection))
            return form.with_forced_values().with_likely_values().screen()
        return await forms.send(request, form, f"{pressed}{picked}" if pressed.once else request.key)
    except Refusal as refusal:
        return await forms.refused(request, pressed.game, refusal)


async def popup_for(request: Request, pressed: CustomId, picked: Sequence[str]) -> PopupScreen | None:
    """The pop-up that a shortcut or an action's button opens, if it has one."""
    if pressed.op is Op.SHORTCUT:
        form, shortcut = await form_for(request, pressed, picked[0])
        token = picked[0] if shortcut.popup else None
    else:
        form, token = await _begun(request, pressed), ""
    make = form.action.guide.popup
    if token is None or make is None:
        return None
    custom_id = pressed.but(Op.SUBMIT, seat=form.custom_id.seat, field="", once="", value=token)
    return popup_screen(form.action.label, make(form.draft.values), custom_id, form.table.names)


async def submit(request: Request, pressed: CustomId, entered: Mapping[str, Sequence[str]]) -> Screen:
    (await request.at(pressed.game)).require_seats(request.user_id)
    try:
        form = (await form_for(request, pressed, pressed.value))[0] if pressed.value else await _begun(request, pressed)
        if form.action.guide.popup is None:
            raise Stale(_CHANGED)
        popup = form.action.guide.popup(form.draft.values)
        values, refusal = read_popup(popup, entered)
        values = {**form.draft.values, **(values if refusal else popup.into(values))}
        form = replace(form, draft=form.draft.with_values(values))
        if refusal := refusal or form.objection():
            return form.screen(request.explain(refusal))
        if pressed.prompt == AHEAD and form.custom_id.prompt != AHEAD:
            return form.screen(forms.TURN_HAS_COME)
        if lacks_a_value(form):
            return form.with_forced_values().screen()
        if form.action.review and form.wording():
            return form.last_look()
        return await forms.send(request, form, request.key)
    except Refusal as refusal:
        return await forms.refused(request, pressed.game, refusal)


async def _begun(request: Request, pressed: CustomId) -> Form:
    form = await forms.open_form(request, pressed)
    return replace(form, draft=Draft(values=form.action.prefill))


async def form_for(request: Request, pressed: CustomId, token: str) -> tuple[Form, Shortcut]:
    table = await request.at(pressed.game)
    table.require_running()
    pressed = _own_question(table, request.user_id, pressed, token)
    seat = _seat_for(table, request.user_id, pressed)
    match = table.match
    ask = match.ask(seat, pressed.prompt)
    offered = [*match.public_shortcuts(pressed.prompt), *match.shortcuts(seat, pressed.prompt)]
    shortcut = next((shortcut for shortcut in offered if token_of(shortcut) == token), None)
    if shortcut is None:
        raise Stale(_CHANGED)
    move = shortcut.move
    prompt = pressed.prompt
    if not any(action.key == move.action for action in ask.actions):
        if move.action in ask.closed:
            raise Refusal(ask.closed[move.action])
        if any(action.key == move.action for action in match.ask(seat, ASIDE).actions):
            prompt = ASIDE
    custom_id = CustomId(Op.FORM, table.id, seat, prompt, move.action, once=request.once, era=table.era(seat))
    return Form(table, custom_id, Draft(values=move.values, then=list(shortcut.then))), shortcut


def _own_question(table: Table, user_id: int, pressed: CustomId, token: str) -> CustomId:
    """A control on a post also serves whoever is asked the same question side by side."""
    match, seats = table.match, set(table.require_seats(user_id))
    if pressed.seat >= 0 or seats.intersection(match.asked(pressed.prompt)):
        return pressed
    for prompt in match.prompts():
        alike = match.kind(prompt.id) == match.kind(pressed.prompt) and seats.intersection(prompt.waiting)
        if alike and token in map(token_of, match.public_shortcuts(prompt.id)):
            return pressed.but(prompt=prompt.id)
    return pressed


def _seat_for(table: Table, user_id: int, pressed: CustomId) -> Seat:
    """A control on a post is for whichever of the user's seats is awaited."""
    if pressed.seat >= 0:
        table.require_seat(user_id, pressed.seat)
        return pressed.seat
    seats = table.require_seats(user_id)
    awaited = [seat for seat in seats if seat in table.match.awaited(pressed.prompt)]
    asked = [seat for seat in seats if seat in table.match.asked(pressed.prompt)]
    return (awaited or asked or seats)[0]


def lacks_a_value(form: Form) -> bool:
    """A move that is refused for another reason is sent, so that the refusal is what its player sees."""
    try:
        form.action.clean(form.draft.values)
    except Refusal as refusal:
        return isinstance(refusal, Incomplete)
    return False
