"""The controls of a player's panel and forms."""

from collections.abc import Sequence
from dataclasses import replace

from bot.handlers.request import Request
from bot.ui import field_controls
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import Form
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Command, Refusal

OPS = frozenset({Op.PANEL, Op.BEGIN, Op.FORM, Op.VALUE, Op.TYPE, Op.SEND, Op.CONFIRM})


async def press(request: Request, address: CustomId, picked: Sequence[str]) -> Screen:
    table = await request.at(address.game)
    table.require_seats(request.user_id)
    if address.seat >= 0:
        table.require_seat(request.user_id, address.seat)
    try:
        if address.op is Op.PANEL:
            return panel(table, request.user_id, at=address.but(once=request.once))
        return await _fill(request, await open_form(request, address), address, picked)
    except Refusal as refusal:
        return panel(
            await request.at(address.game),
            request.user_id,
            request.explain(refusal),
            CustomId(Op.PANEL, once=request.once),
        )


async def open_form(request: Request, address: CustomId) -> Form:
    table = await request.at(address.game)
    table.require_seat(request.user_id, address.seat)
    table.require_running()
    return Form(table, address.but(once=request.once), await request.draft(address.game, address.draft))


async def _fill(request: Request, form: Form, pressed: CustomId, picked: Sequence[str]) -> Screen:
    if pressed.op is Op.FORM:
        return form.screen(focus=pressed.field, page=int(pressed.value or 0))
    if pressed.op is Op.BEGIN:
        form = replace(form, address=form.address.but(action=pressed.action or picked[0]))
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
    if form.has_changed() and form.wording():
        return form.screen("⚠ Things have changed since that was shown, so nothing was sent. Look again.")
    request.require_voice()
    command = Command(
        seat=pressed.seat,
        prompt=pressed.prompt,
        action=form.address.action,
        values=form.draft.values,
        confirmed=form.draft.warning,
    )
    key = f"{pressed}{picked}" if pressed.once else request.key
    return request.reported(await request.services.moves.move(pressed.game, request.user_id, command, key))
