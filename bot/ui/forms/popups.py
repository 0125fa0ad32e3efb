"""Several fields in one pop-up, and reading what comes back from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.ui import limits
from bot.ui.custom_id import CustomId
from bot.ui.screen import Item, item
from rulesets.kernel import Field, Number, Popup, Refusal, Several, Values
from rulesets.kernel.display.markup import Names, clipped, plain
from rulesets.kernel.parsing.values import whole_number
from rulesets.kernel.prompts.fields import Listed


@dataclass(frozen=True)
class Blank:
    """One field of a pop-up: a menu if it has `items`, and otherwise a box to type in."""

    key: str
    label: str
    required: bool
    items: Sequence[Item] = ()
    most: int = 1
    hint: str = ""
    present: str = ""


@dataclass(frozen=True)
class PopupScreen:
    title: str
    custom_id: CustomId
    blanks: Sequence[Blank]


def popup_screen(title: str, popup: Popup, custom_id: CustomId, names: Names) -> PopupScreen | None:
    """None if it cannot be shown whole, when the form's own menus must do."""
    fields = [field for field in popup.fields if not _is_empty(field) or not field.optional]
    too_long = any(isinstance(field, Listed) and len(field.offered()) > limits.MENU_OPTIONS for field in fields)
    if too_long or any(map(_is_empty, fields)) or not 0 < len(fields) <= limits.POPUP_FIELDS:
        return None
    blanks = [blank_for(field, popup.start.get(field.key), names) for field in fields]
    return PopupScreen(clipped(plain(title, names), limits.MODAL_LABEL), custom_id, blanks)


def blank_for(field: Field, present: object, names: Names) -> Blank:
    label = clipped(plain(field.label, names), limits.MODAL_LABEL)
    required = not field.optional
    if isinstance(field, Listed):
        chosen = present if isinstance(present, list) else [present]
        items = [item(option, names, chosen=option.value in chosen) for option in field.offered()]
        return Blank(field.key, label, required, items, field.ceiling if isinstance(field, Several) else 1)
    if isinstance(field, Number) and field.high - field.low < limits.MENU_OPTIONS:
        numbers = range(field.low, field.high + 1)
        return Blank(field.key, label, required, [Item(str(n), field.show(n), chosen=n == present) for n in numbers])
    return Blank(
        field.key, label, required, hint=plain(field.legal(), names), present="" if present is None else str(present)
    )


def read_popup(popup: Popup, entered: Mapping[str, Sequence[str]]) -> tuple[Values, Refusal | None]:
    """The values that are legal, and the refusal of the first that is not."""
    values: Values = {}
    refusals = []
    for field in popup.fields:
        given = [text for text in entered.get(field.key, ()) if text.strip()]
        try:
            values[field.key] = field.blank() if field.optional and not given else field.clean(_value(field, given))
        except Refusal as refusal:
            refusals.append(refusal)
    return values, next(iter(refusals), None)


def _value(field: Field, given: Sequence[str]) -> object:
    if isinstance(field, Several):
        return list(given)
    text = given[0] if given else ""
    number = whole_number(text.strip()) if isinstance(field, Number) else None
    return text if number is None else number


def _is_empty(field: Field) -> bool:
    return isinstance(field, Listed) and not field.offered()
