"""The controls of a player's panel and forms."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.visit import Visit
from bot.ui import editors
from bot.ui.address import Address, Draft, Op
from bot.ui.forms import Form
from bot.ui.panel import panel
from bot.ui.screen import Screen
from rulesets.kernel import Command, Refusal

OPS = frozenset({Op.PANEL, Op.BEGIN, Op.FORM, Op.VALUE, Op.TYPE, Op.SEND, Op.CONFIRM})


async def press(visit: Visit, address: Address, picked: Sequence[str]) -> Screen:
    table = await visit.at(address.game)
    table.require_seats(visit.user_id)
    if address.seat >= 0:
        table.require_seat(visit.user_id, address.seat)
    try:
        if address.op is Op.PANEL:
            return panel(table, visit.user_id, at=address.but(once=visit.once))
        return await _fill(visit, await open_form(visit, address), address, picked)
    except Refusal as refusal:
        return panel(
            await visit.at(address.game), visit.user_id, visit.explain(refusal), Address(Op.PANEL, once=visit.once)
        )


async def open_form(visit: Visit, address: Address) -> Form:
    table = await visit.at(address.game)
    table.require_seat(visit.user_id, address.seat)
    table.require_running()
    return Form(table, address.but(once=visit.once), await visit.draft(address.game, address.draft))


async def _fill(visit: Visit, form: Form, pressed: Address, picked: Sequence[str]) -> Screen:
    if pressed.op is Op.FORM:
        return form.screen(focus=pressed.field, page=int(pressed.value or 0))
    if pressed.op is Op.BEGIN:
        form = replace(form, address=form.address.but(action=pressed.action or picked[0]))
        form = replace(form, draft=Draft(values=form.action.prefill))
    elif pressed.op is Op.VALUE:
        field = form.field(pressed.field)
        try:
            form = replace(form, draft=editors.entered(field, form.draft, picked))
        except Refusal as refusal:
            return form.screen(visit.explain(refusal), focus=field.key)
        if form.draft.item or (editors.is_collection(field) and not editors.fits_one_menu(field)):
            return form.screen(focus=field.key)
    if pressed.op not in (Op.SEND, Op.CONFIRM) and not form.sends_itself():
        return form.screen()
    if form.has_changed() and form.wording():
        return form.screen("⚠ Things have changed since that was shown, so nothing was sent. Look again.")
    visit.require_voice()
    command = Command(
        seat=pressed.seat,
        prompt=pressed.prompt,
        action=form.address.action,
        values=form.draft.values,
        confirmed=form.draft.warning,
    )
    key = f"{pressed}{picked}" if pressed.once else visit.key
    return visit.reported(await visit.house.play.move(pressed.game, visit.user_id, command, key))
