"""The controls for ready-filled moves, on a panel and on the channel's post.

A control holds only a hash of its shortcut. A press works the shortcuts out again and looks for that hash, so nothing
is stored, and a move that has come to mean something else is not made.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from bot.store.rows import Status
from bot.tables.core.messages import Situation
from bot.tables.core.table import Table
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.screen import Button, Menu, Row, Style, button, in_rows, item
from rulesets.kernel import Action, Ask, Choice, Number, Option, Seat, Shortcut, Values
from rulesets.kernel.display.markup import clipped, plain
from rulesets.kernel.engine.journal import ASIDE

OPENS_POPUP = "popup"
"""How the `field` of a custom id begins, if its press may have to be answered with a pop-up."""


def token_of(shortcut: Shortcut) -> str:
    meaning = (shortcut.label, shortcut.move, list(shortcut.then), shortcut.review)
    return hashlib.sha256(repr(meaning).encode()).hexdigest()[:10]


def rows_for_post(table: Table, situation: Situation) -> list[Row]:
    """The common answers to the open prompts. Whoever presses one answers for their own seat."""
    if table.status is not Status.RUNNING or situation.status is not Status.RUNNING:
        return []
    still_open = {prompt.id for prompt in table.match.prompts()}
    buttons: list[Button] = []
    menus: list[Row] = []
    serves: dict[tuple[str, str], set[Seat]] = {}
    for prompt in (awaited.prompt for awaited in situation.awaited if awaited.prompt.id in still_open):
        fresh = []
        for shortcut in table.match.public_shortcuts(prompt.id):
            # One control does for the same question when it is put to different seats side by side.
            served = serves.setdefault((table.match.kind(prompt.id), token_of(shortcut)), set())
            if not served or served.intersection(prompt.waiting):
                fresh.append(shortcut)
            served.update(prompt.waiting)
        for row in rows_of(table, fresh, CustomId(Op.SHORTCUT, table.id, prompt=prompt.id)):
            if isinstance(row, Menu):
                menus.append(row)
            else:
                buttons += row
    return [*in_rows(buttons), *menus][: limits.ROWS - 1]


def invitations(table: Table, seat: Seat) -> list[Row]:
    """One row of the side actions that the game puts forward."""
    if table.status is not Status.RUNNING or seat in table.match.game.conceded:
        return []
    custom_id = CustomId(Op.SHORTCUT, table.id, seat, ASIDE)
    return rows_of(table, table.match.shortcuts(seat, ASIDE), custom_id)[:1]


def rows_of(table: Table, shortcuts: Sequence[Shortcut], custom_id: CustomId) -> list[Row]:
    """Buttons first, and then each menu."""
    distinct = {token_of(shortcut): shortcut for shortcut in shortcuts}
    buttons = [_button(table, token, shortcut, custom_id) for token, shortcut in distinct.items() if not shortcut.menu]
    rows = in_rows(buttons)
    for number, title in enumerate(dict.fromkeys(shortcut.menu for shortcut in shortcuts if shortcut.menu)):
        listed = [(token, shortcut) for token, shortcut in distinct.items() if shortcut.menu == title]
        options = [Option(token, shortcut.label, shortcut.detail, icon=shortcut.icon) for token, shortcut in listed]
        kind = OPENS_POPUP if any(shortcut.popup for _, shortcut in listed) else "menu"
        placeholder = clipped(plain(title, table.names), limits.MENU_PLACEHOLDER)
        items = [item(option, table.names) for option in options[: limits.MENU_OPTIONS]]
        rows.append(Menu(placeholder, custom_id.but(Op.SHORTCUT, field=f"{kind}{number}"), items))
    return rows


def actions_covered(ask: Ask, shortcuts: Sequence[Shortcut]) -> set[str]:
    """The actions whose every move has a shortcut, so that a control of their own would only repeat those."""
    if len(shortcuts) > limits.MENU_OPTIONS:
        return set()
    whole = [shortcut.move for shortcut in shortcuts if not (shortcut.then or shortcut.popup)]
    return {
        action.key
        for action in ask.actions
        if _has_no_other_move(action, [move.values for move in whole if move.action == action.key])
    }


def _has_no_other_move(action: Action, given: Sequence[Values]) -> bool:
    if not given:
        return False
    field = next(action.fields({}), None)
    if field is None or field.optional or any(len(action.progress(values)[0]) > 1 for values in given):
        return False
    chosen = [values.get(field.key) for values in given]
    if isinstance(field, Number):
        return all(number in chosen for number in range(field.low, field.high + 1))
    return isinstance(field, Choice) and all(option.value in chosen for option in field.offered())


def _button(table: Table, token: str, shortcut: Shortcut, custom_id: CustomId) -> Button:
    pressed = custom_id.but(Op.SHORTCUT, field=OPENS_POPUP if shortcut.popup else "", value=token)
    style: Style = "success" if shortcut.move.values and not (shortcut.review or shortcut.popup) else "secondary"
    return replace(button(shortcut.label, pressed, table.names), style=style, icon=shortcut.icon)
