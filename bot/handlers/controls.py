"""Every button, menu and pop-up, routed by its custom id."""

import logging
from collections.abc import Mapping, Sequence

from bot.handlers import board, forms, lobby, packs, pages, personal, practice, shortcuts, standing_orders, typed_orders
from bot.handlers.club import desk, results, server, table
from bot.handlers.gm import ending, rewind, seating
from bot.handlers.request import Request
from bot.handlers.web import links
from bot.tables.runtime.gm_alerts import A_BUG
from bot.ui.custom_id import CustomId, Op
from bot.ui.forms import field_controls
from bot.ui.forms.popups import PopupScreen
from bot.ui.screen import Screen
from bot.ui.shortcuts import OPENS_POPUP
from rulesets.kernel import Refusal

log = logging.getLogger(__name__)

Entered = Mapping[str, Sequence[str]]
"""What was chosen or typed, by the id of each menu or box."""

_OUT_OF_DATE = "That control is out of date, so nothing changed. /play shows what is open now."
_BUTTONS = {
    Op.WEB: links.press,
    Op.ROUTE: typed_orders.route,
    Op.UNDO: typed_orders.press_undo,
    Op.REWIND: rewind.confirm,
    Op.END: ending.confirm,
    Op.REOPEN: ending.press_reopen,
    Op.PUBLISH: ending.press_publish,
    Op.REMOVE_PACK: packs.confirm_removal,
    Op.PRIVACY: personal.press_privacy,
    Op.ORDERS: standing_orders.press,
    Op.SEAT: table.press_seat,
    Op.BALLOT: table.press_ballot,
    Op.KEEP: table.press_keep,
    Op.TAKEOVER: seating.press_take_over,
    Op.OPEN: server.openings,
    Op.LEADERS: results.press_leaders,
    Op.SPEED: results.press_speed,
    Op.SUGGEST: practice.suggest_move,
    Op.PRACTICE: practice.play_in_full,
}
_MENUS = {
    Op.SHORTCUT: shortcuts.press,
    Op.BOARD: board.press,
    Op.DESK: desk.press,
    Op.SETUP: lobby.press_setup,
    **dict.fromkeys(forms.OPS, forms.press),
}


async def press(request: Request, pressed: CustomId | None, entered: Entered, public: bool) -> Screen:
    """A `public` control is on a post in the channel."""
    if pressed is None or pressed.op is Op.TYPE:
        raise Refusal(_OUT_OF_DATE)
    if public and await _is_of_another_channel(request, pressed):
        return await _way_to_game(request, pressed.game)
    if pressed.op is Op.CANCEL:
        return Screen("Nothing has changed.")
    if pressed.op is Op.SUBMIT:
        return await shortcuts.submit(request, pressed, entered)
    picked = _picked(pressed, entered)
    if pressed.op in _MENUS:
        return await _MENUS[pressed.op](request, pressed, picked)
    if pressed.op in pages.OPS:
        return await pages.press(request, pressed)
    if pressed.op in _BUTTONS:
        return await _BUTTONS[pressed.op](request, pressed)
    return await lobby.press(request, pressed, picked[0])


def may_open_popup(pressed: CustomId) -> bool:
    if desk.opens_popup(pressed):
        return True
    return pressed.op is Op.TYPE or (pressed.op in (Op.BEGIN, Op.SHORTCUT) and pressed.field.startswith(OPENS_POPUP))


async def popup_for(request: Request, pressed: CustomId, entered: Entered) -> PopupScreen | None:
    """The pop-up that a control opens, if it can still be opened."""
    try:
        if pressed.op is Op.DESK:
            return await desk.popup_for(request, pressed)
        if pressed.op is not Op.TYPE:
            return await shortcuts.popup_for(request, pressed, _picked(pressed, entered))
        form = await forms.open_form(request, pressed)
        return field_controls.typing_box(form.field(pressed.field), form.draft, pressed.but(Op.VALUE), form.table.names)
    except Refusal:
        return None
    except Exception:
        log.exception("A pop-up of game %s could not be made", pressed.game)
        request.services.alerts.send(pressed.game, A_BUG)
        return None


def _picked(pressed: CustomId, entered: Entered) -> Sequence[str]:
    """What was chosen in a menu or typed in a pop-up's one box, or else the button's own value."""
    return next(iter(entered.values()), [pressed.value])


async def _way_to_game(request: Request, game: int) -> Screen:
    """Only its own people are told where a game is."""
    row = await request.services.tables.read.game(game)
    if row is None or not (row.seats_of(request.user_id) or request.user_id in row.gms):
        raise Refusal(_OUT_OF_DATE)
    return Screen(f"❌ That control is out of date, so nothing changed. Its game is in <#{row.channel_id}>.")


async def _is_of_another_channel(request: Request, pressed: CustomId) -> bool:
    """After a move or a restore, or on a new database, an old post's control may name another channel's game."""
    return bool(pressed.game) and await request.services.tables.read.channel_of(pressed.game) != request.channel_id
