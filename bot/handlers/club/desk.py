"""`/desk`, and its forms. Authority is checked again where each change is made."""

from collections.abc import Sequence
from dataclasses import replace

from bot.handlers import pages
from bot.handlers.gm import ending
from bot.handlers.gm.overrides import gm_of
from bot.handlers.request import Request
from bot.store.rows import Motion, Proposal, Status
from bot.tables.club import deeds, moderation
from bot.tables.core.table import Table
from bot.tables.gm import rewind
from bot.ui.club import desk, desk_form, notices
from bot.ui.club.desk_form import DeskForm
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.popups import PopupScreen
from bot.ui.gm.rewind import rewind_preview
from bot.ui.lobby import lobby_card
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.errors import Stale

_CHANGED = "⚠ The game has changed since that preview, so nothing was done. Here it is again."


async def show(request: Request) -> Screen:
    return await pages.in_one_game(request, Op.DESK, lambda request, pressed: press(request, pressed, ()))


async def press(request: Request, pressed: CustomId, picked: Sequence[str]) -> Screen:
    table = await request.at(pressed.game)
    table.require_unfinished()
    if table.status is Status.LOBBY:
        return lobby_card(table)
    key = pressed.action or (picked[0] if pressed.field else "")
    if not key:
        if table.seats_of(request.user_id) and request.user_id not in table.gms:
            await moderation.call_roll(request.services.tables, table.id, table.gms)
        return await _desk(request, table.id)
    if key == desk.END:
        return ending.question(request, table, "")
    form = await _form(request, table, key, await request.draft(table.id, pressed.draft))
    try:
        return await _step(request, form, pressed, picked)
    except Refusal as refusal:
        return await _retry(request, form, refusal)


def opens_popup(pressed: CustomId) -> bool:
    return pressed.op is Op.DESK and pressed.field in (desk_form.TYPE, desk_form.REASON)


async def popup_for(request: Request, pressed: CustomId) -> PopupScreen | None:
    table = await request.at(pressed.game)
    return (await _form(request, table, pressed.action, await request.draft(table.id, pressed.draft))).popup(
        pressed.field
    )


async def _desk(request: Request, game: int, note: str = "") -> Screen:
    table, tables = await request.at(game), request.services.tables
    if table.status is Status.FINISHED:
        return Screen(f"{note} The game is over.".strip())
    return desk.desk(table, request.user_id, await tables.read.club.disputes(game), tables.now(), note)


async def _form(request: Request, table: Table, key: str, draft: Draft) -> DeskForm:
    gm = gm_of(request, table.id, "")
    if key.startswith(desk.VOTE):
        deed = await deeds.of_player(gm, table, Proposal(key.removeprefix(desk.VOTE)))
        return DeskForm(table, key, deed, draft, takes_reason=False)
    table.require_gm(request.user_id)
    return DeskForm(table, key, await deeds.of_gm(gm, table, key), draft, takes_reason=True)


async def _step(request: Request, form: DeskForm, pressed: CustomId, picked: Sequence[str]) -> Screen:
    match pressed.field:
        case desk_form.CONFIRM:
            return await _carry_out(request, form, pressed.once)
        case desk_form.PAGE:
            return form.screen(request.once, page=int(pressed.value))
        case desk_form.PICK | desk_form.TYPED:
            form = replace(form, draft=form.answered(picked))
        case desk_form.SKIP:
            form = replace(form, draft=form.answered(None))
        case desk_form.BACK:
            form = replace(form, draft=desk_form.one_step_back(form.draft))
        case desk_form.REASONED:
            reason = gm_of(request, form.table.id, picked[0]).clean_reason(form.table)
            form = replace(form, draft=Draft(values=form.draft.values, order=reason))
    if form.key == deeds.REWIND and form.asked is None:
        # A rewind has a fuller preview of its own.
        gm = gm_of(request, form.table.id, "")
        point = deeds.point_chosen(await deeds.rewind_points(gm, form.table), form.values)
        return rewind_preview(form.table, await rewind.preview(gm.tables.read, form.table, point), "", gm.key)
    return form.screen(request.once)


async def _retry(request: Request, form: DeskForm, refusal: Refusal) -> Screen:
    """The same question again, or the desk if the form no longer stands."""
    try:
        if form.asked:
            return form.screen(request.once, request.explain(refusal))
    except Refusal:
        pass
    return await _desk(request, form.table.id, request.explain(refusal))


async def _carry_out(request: Request, form: DeskForm, once: str) -> Screen:
    game = form.table.id
    if await request.services.tables.read.logged(game, once):
        raise Stale("That was already done, so nothing changed.")
    if form.asked or (form.preview(), list(form.deed.prompts)) != (form.draft.seen, form.draft.prompts):
        return form.screen(request.once, _CHANGED)
    request.require_posting()
    done = await form.deed.do(replace(gm_of(request, game, form.draft.order), key=once), form.values)
    if isinstance(done, Motion):
        return await _desk(request, game, notices.vote_receipt(await request.at(game), done).text)
    return await _desk(request, game, "✅ Done, and announced.")
