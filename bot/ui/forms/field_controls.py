"""The controls that fill in one field, and what pressing them does to a draft."""

from collections.abc import Sequence
from math import ceil

from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.popups import Blank, PopupScreen
from bot.ui.screen import Button, Item, Menu, Row, button, in_rows, item, option_button, page_buttons
from rulesets.kernel import Amounts, Choice, Field, Number, Option, Ranking, Several, Text
from rulesets.kernel.display.markup import Names, clipped, plain
from rulesets.kernel.parsing.values import whole_number
from rulesets.kernel.prompts.fields import Listed

_NUMBER_BUTTONS = 2 * limits.BUTTONS_PER_ROW
_ALL = "⟦all⟧"


def is_collection(field: Field) -> bool:
    return isinstance(field, Several | Amounts)


def fits_one_menu(field: Field) -> bool:
    return isinstance(field, Listed) and 0 < len(field.offered()) <= limits.MENU_OPTIONS


def is_paged_list(field: Field) -> bool:
    return is_collection(field) and not fits_one_menu(field)


def editor(field: Field, draft: Draft, custom_id: CustomId, names: Names, page: int = 0) -> list[Row]:
    """At most two rows."""
    custom_id = custom_id.but(Op.VALUE, field=field.key)
    if isinstance(field, Amounts) and draft.item:
        field = field.counter(draft.item)
    if isinstance(field, Number):
        return _numbers(field, custom_id)
    if not isinstance(field, Listed):
        return [[button(f"Type it: {field.label}", custom_id.but(Op.TYPE), names, "primary")]]
    options = field.offered()
    if isinstance(field, Choice) and _fit_on_buttons(options, custom_id):
        return in_rows([option_button(option, custom_id, names) for option in options])
    if not options:
        return []
    pages = ceil(len(options) / limits.MENU_OPTIONS)
    page = min(page, pages - 1)
    shown = options[page * limits.MENU_OPTIONS :][: limits.MENU_OPTIONS]
    turning = page_buttons(custom_id.but(Op.FORM), page, pages)
    return [_menu(field, shown, draft, custom_id, names), *in_rows(turning)]


def entered(field: Field, draft: Draft, picked: Sequence[str]) -> Draft:
    """The draft after a press, a choice or some typing. What is not legal is refused."""
    current = draft.values.get(field.key) or field.blank()
    value: object
    if isinstance(field, Amounts):
        if draft.item:
            value = {**current, draft.item: _number(picked[0])}
        elif picked[0] == _ALL:
            value = {option.value: option.limit for option in field.offered()}
        elif field.option(picked[0]).limit > 1:
            return draft.with_values(draft.values, item=picked[0])
        else:
            value = {**current, picked[0]: 1 - current.get(picked[0], 0)}
    elif isinstance(field, Several) and _toggles(field):
        value = [taken for taken in current if taken != picked[0]] if picked[0] in current else [*current, picked[0]]
    elif isinstance(field, Several):
        value = list(picked)
    else:
        value = _number(picked[0]) if isinstance(field, Number) else picked[0]
    return draft.with_values({**draft.values, field.key: field.unfinished(value)})


def _number(text: str) -> int | str:
    number = whole_number(text.strip())
    return text if number is None else number


def _toggles(field: Several) -> bool:
    """A multi-select forgets the order of choice, and knows nothing of its other pages."""
    return isinstance(field, Ranking) or not fits_one_menu(field)


def _fit_on_buttons(options: Sequence[Option], custom_id: CustomId) -> bool:
    return len(options) <= _NUMBER_BUTTONS and all(
        not option.detail and len(str(custom_id.but(value=option.value))) <= limits.CUSTOM_ID for option in options
    )


def _numbers(field: Number, custom_id: CustomId) -> list[Row]:
    numbers = range(field.low, field.high + 1)
    shown = numbers if len(numbers) <= _NUMBER_BUTTONS else numbers[: _NUMBER_BUTTONS - 1]
    buttons = [Button(field.show(number), custom_id.but(value=str(number)), "primary") for number in shown]
    if shown != numbers:
        buttons.append(Button("Other…", custom_id.but(Op.TYPE), "primary"))
    return in_rows(buttons)


def _menu(field: Listed, options: Sequence[Option], draft: Draft, custom_id: CustomId, names: Names) -> Menu:
    current = draft.values.get(field.key) or ()
    label = clipped(plain(field.label, names), limits.MENU_PLACEHOLDER - 20)
    if isinstance(field, Several) and not _toggles(field):
        ticked = [item(option, names, chosen=option.value in current) for option in options]
        return Menu(f"{label}…", custom_id, ticked, 0, field.ceiling)
    if not is_collection(field):
        return Menu(f"{label}…", custom_id, [item(option, names) for option in options])
    items: list[Item] = [item(option, names, prefix="✓ " if option.value in current else "") for option in options]
    if isinstance(field, Amounts) and field.offer_all and len(items) < limits.MENU_OPTIONS:
        items.insert(0, Item(_ALL, "All of them"))
    return Menu(f"{label}: add or remove…" if current else f"{label}…", custom_id, items)


def typing_box(field: Field, draft: Draft, custom_id: CustomId, names: Names) -> PopupScreen:
    """The pop-up in which one field is typed."""
    if isinstance(field, Amounts):
        field = field.counter(draft.item)
    present = draft.values.get(field.key, "") if isinstance(field, Text) else ""
    label = clipped(plain(field.label, names), limits.MODAL_LABEL)
    return PopupScreen(label, custom_id, [Blank("text", label, required=False, hint=field.legal(), present=present)])
