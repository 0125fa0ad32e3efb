"""Amounts as rows of minus and plus. The third button of a row shows its count, and asks for a number."""

import hashlib
from dataclasses import replace

from bot.ui import limits
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.screen import Button, Item, Menu, Row, button, item
from rulesets.kernel import Amounts, Field, Option, Refusal
from rulesets.kernel.display.markup import Names, clipped, plain

_MORE, _FEWER, _ASK = "+", "-", "="
_ALL = "all"
_MOST_STEPPED_TO = 9
_ROW = 4
"""Components: the row and its three buttons."""


def suits(field: Field) -> bool:
    return isinstance(field, Amounts) and 0 < len(field.offered()) <= limits.MENU_OPTIONS and _is_counted(field)


def rows(field: Amounts, draft: Draft, custom_id: CustomId, names: Names, room: int) -> list[Row]:
    """A row for each kind if `room` components allow it. Otherwise a menu adds one, and chosen kinds get rows."""
    custom_id = custom_id.but(Op.STEP, field=field.key)
    counts: dict[str, int] = draft.values.get(field.key) or {}
    options = field.offered()
    if len(options) * _ROW <= room:
        return [_row(option, counts.get(option.value, 0), custom_id, names) for option in options]
    chosen = [option for option in options if option.value in counts]
    stepped = chosen[: max(0, (room - 2) // _ROW)]
    items = [_item(option, counts.get(option.value, 0), names) for option in options]
    if field.offer_all and len(items) < limits.MENU_OPTIONS:
        items.insert(0, Item(_ALL, "All of them"))
    placeholder = f"{clipped(plain(field.label, names), limits.MENU_PLACEHOLDER - 20)}: add…"
    return [
        Menu(placeholder, custom_id, items),
        *(_row(option, counts[option.value], custom_id, names) for option in stepped),
    ]


def all_button(field: Amounts, custom_id: CustomId) -> Button:
    return Button("All", custom_id.but(Op.STEP, field=field.key, value=f"{_ALL}!"))


def stepped(field: Amounts, draft: Draft, picked: str) -> Draft:
    counts: dict[str, int] = dict(draft.values.get(field.key) or {})
    if picked.rstrip("!") == _ALL:
        counts = {option.value: option.limit for option in field.offered()}
        return draft.with_values({**draft.values, field.key: counts})
    option = next((option for option in field.offered() if _token(option) == picked[1:]), None)
    if option is None:
        raise Refusal("Things have changed since that menu was shown.")
    if picked[0] == _ASK:
        return draft.with_values(draft.values, item=option.value)
    counts[option.value] = counts.get(option.value, 0) + (1 if picked[0] == _MORE else -1)
    return draft.with_values({**draft.values, field.key: field.unfinished(counts)})


def _is_counted(field: Amounts) -> bool:
    return any(option.limit > 1 for option in field.offered())


def _token(option: Option) -> str:
    """An option's own value may be too long for a custom id."""
    return hashlib.sha256(option.value.encode()).hexdigest()[:6]


def _row(option: Option, count: int, custom_id: CustomId, names: Names) -> Row:
    token = _token(option)
    fewer = Button("\u2212", custom_id.but(value=_FEWER + token), disabled=not count)
    more = Button("+", custom_id.but(value=_MORE + token), "primary", disabled=count >= option.limit)
    label = f"{option.label}: {option.sign}{count} of {option.sign}{option.limit}"
    shown = button(label, custom_id.but(value=_ASK + token), names, "success" if count else "secondary")
    return [fewer, more, replace(shown, icon=option.icon)]


def _item(option: Option, count: int, names: Names) -> Item:
    """Money, and anything that comes in large numbers, is asked for instead of being stepped to."""
    if count >= option.limit:
        step = _FEWER
    elif option.sign or option.limit > _MOST_STEPPED_TO:
        step = _ASK
    else:
        step = _MORE
    return replace(item(option, names, prefix="✓ " if count else ""), value=step + _token(option))
