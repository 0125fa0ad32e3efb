"""The controls of a player's panel and forms."""

from collections.abc import Sequence
from dataclasses import replace

from bot.handlers.pages import in_one_game
from bot.handlers.request import Request
from bot.handlers.typed_orders import reported
from bot.tables.players.moves import GONE_BACK
from bot.ui import field_controls
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import Form
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Command, Refusal
from rulesets.kernel.engine.journal import ASIDE

OPS = frozenset({Op.PANEL, Op.BEGIN, Op.FORM, Op.VALUE, Op.TYPE, Op.SEND, Op.CONFIRM})


async def open_panel(request: Request) -> Screen:
    return await in_one_game(request, Op.PANEL, press)


async def press(request: Request, pressed: CustomId, picked: Sequence[str] = ()) -> Screen:
    table = await request.at(pressed.game)
    table.require_seats(request.user_id)
    if pressed.seat >= 0:
        table.require_seat(request.user_id, pressed.seat)
    try:
        if pressed.op is Op.PANEL:
            return panel(table, request.user_id, at=pressed.but(once=request.once))
        return await _fill(request, await open_form(request, pressed), pressed, picked)
    except Refusal as refusal:
        table = await request.at(pressed.game)
        return panel(table, request.user_id, request.explain(refusal), CustomId(Op.PANEL, once=request.once))


async def open_form(request: Request, pressed: CustomId) -> Form:
    table = await request.at(pressed.game)
    table.require_seat(request.user_id, pressed.seat)
    table.require_running()
    address = pressed.but(once=request.once, era=table.era(pressed.seat))
    return Form(table, address, await request.draft(pressed.game, pressed.draft))


async def _fill(request: Request, form: Form, pressed: CustomId, picked: Sequence[str]) -> Screen:
    if pressed.op is Op.FORM:
        return form.screen(focus=pressed.field, page=int(pressed.value or 0))
    if pressed.op is Op.BEGIN:
        form = replace(form, custom_id=form.custom_id.but(action=pressed.action or picked[0]))
        form = replace(form, draft=Draft(values=form.action.prefill))
    elif pressed.op is Op.VALUE:
        field = form.field(pressed.field)
        try:
            form = replace(form, draft=field_controls.entered(field, form.draft, picked))
        except Refusal as refusal:
            return form.screen(request.explain(refusal), focus=field.key)
        if form.draft.item or (field_controls.is_collection(field) and not field_controls.fits_one_menu(field)):
            return form.screen(focus=field.key)
    if pressed.op not in (Op.SEND, Op.CONFIRM) and not form.sends_itself():
        return form.screen()
    era = form.table.era(pressed.seat)
    if form.has_changed() and form.wording():
        return form.screen("⚠ Things have changed since that was shown, so nothing was sent. Look again.")
    # Any other control is tied to its question, which closes if the game goes back past it.
    if pressed.era != era and (pressed.prompt == ASIDE or pressed.op is Op.CONFIRM):
        return form.screen(f"⚠ {GONE_BACK} Look again.")
    key = f"{pressed}{picked}" if pressed.once else request.key
    return await _send(request, form, key)


async def _send(request: Request, form: Form, key: str) -> Screen:
    request.require_posting()
    command = Command(
        seat=form.custom_id.seat,
        prompt=form.custom_id.prompt,
        action=form.custom_id.action,
        values=form.draft.values,
        confirmed=form.draft.warning,
    )
    era = form.table.era(command.seat)
    return reported(request, await request.services.moves.move(form.table.id, request.user_id, command, key, era))
