"""One cell, read as people type it and written so that no spreadsheet takes it for a formula."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from bot.packs import limits
from bot.packs.columns import Column, folded
from rulesets.kernel.display.markup import literal, quoted

DATE, UNSAVED_FORMULA = "#DATE!", "#FORMULA!"
"""What a workbook's reader puts in place of a cell that has no usable value."""
TICKS = frozenset("x✓✔✅☑☒")

# Spreadsheets write TRUE and FALSE in their user's language.
_YES = TICKS | {"yes", "y", "true", "on", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина"}
_NO = {"no", "n", "false", "off", "0", "☐", "falsch", "faux", "falso", "onwaar", "ложь"}
_SPOILT = {
    DATE: "the spreadsheet turned this into a date or time. Format the cell as text or a number, and type it again",
    UNSAVED_FORMULA: "this formula has no saved result. Open the file in a spreadsheet and save it again",
}
_ERROR = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!|#{2,})|Err:\d{3}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad"))
# A comma-separated file is split at semicolons where that is the list separator, so those begin cells too.
_FORMULA = re.compile(r"(?:^|(?<=;))(?='*[-=+@])")
_GUARD = re.compile(r"(?:^|(?<=;))'(?='*[-=+@])")


def tidy(cell: str) -> str:
    """One line of text, without what cannot be seen. A cell that is too long is left for `read` to refuse."""
    if len(cell) > limits.CELL:
        return cell.strip()[: limits.CELL + 1]
    return literal(unicodedata.normalize("NFC", cell.translate(_INVISIBLE))) if cell else ""


def guarded(text: str) -> str:
    return _FORMULA.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def read(column: Column, cell: str, names: Mapping[str, str]) -> Any:
    """A value for the model to judge, or a ValueError. `names` are what the column refers to, by folded name."""
    if len(cell) > limits.CELL:
        raise ValueError(f"a cell can have at most {limits.CELL} characters")
    if cell in _SPOILT:
        raise ValueError(_SPOILT[cell])
    if _ERROR.fullmatch(cell):
        raise ValueError(f"the spreadsheet left the error {cell} here. Text that starts with = + or - needs a ' first")
    if "\ufffd" in cell or re.search("Ã[\xa1-\xbf]|â€", cell):
        raise ValueError(f"{quoted(cell)} has letters that were garbled when the file was opened or saved. Retype them")
    cell = unguarded(cell)
    if not column.many:
        return _item(column, cell, names)
    items = [part.strip() for part in cell.split(";") if part.strip()]
    return [_item(column, item, names) for whole in items for item in _at_commas(column, whole, names)]


def write(column: Column, value: Any) -> str | float | bool:
    """An empty cell stands only for a default that is nothing, so that every other one can be seen."""
    if column.many:
        return "; ".join(str(_written(column, item)) for item in value)
    if column.kind is not bool and not value and not column.required and value == column.default:
        return ""
    return _written(column, value)


def _written(column: Column, value: Any) -> str | float | bool:
    if column.written:
        return column.written.write(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float) else str(value)


def _at_commas(column: Column, item: str, names: Mapping[str, str]) -> list[str]:
    """Commas may stand for semicolons where nothing else could be meant."""
    known = {*names, *(folded(str(choice)) for choice in column.choices)} if "," in item else set()
    parts = [part.strip() for part in item.split(",")]
    return parts if known and folded(item) not in known and all(folded(part) in known for part in parts) else [item]


def _item(column: Column, cell: str, names: Mapping[str, str]) -> Any:
    if column.kind is bool:
        return _switch(cell)
    if column.kind in (int, float):
        return _number(cell, whole=column.kind is int)
    if column.choices and cell not in column.choices:
        return next((choice for choice in column.choices if folded(choice) == folded(cell)), cell)
    if column.refers and cell not in names.values():
        return names.get(folded(cell)) or re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", cell)
    return cell


def _switch(cell: str) -> bool:
    word = re.sub(r"[.,]0+$|\ufe0f", "", folded(cell))
    if word not in _YES and word not in _NO:
        raise ValueError(f"{quoted(cell)} is not yes or no")
    return word in _YES


def _number(cell: str, *, whole: bool) -> float:
    text = re.sub("[\u2010-\u2013\u2212]", "-", unicodedata.normalize("NFKC", cell)).removeprefix("'")
    text = re.sub(r"^([-+(]?) ?[$€£] ?| ?[$€£]$", r"\1", text)
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    if not _NUMBER.fullmatch(text):
        wanted = "whole number" if whole else "number"
        raise ValueError(f"{quoted(cell)} is not a {wanted}")
    if found := re.fullmatch(r"([-+]?[1-9][0-9]{0,2})[.,]000", text):
        raise ValueError(f"{quoted(cell)} could be {found[1]} or {found[1]}000. Write it with no point or comma")
    number = Decimal(text.replace(",", "."))
    if whole and number != int(number):
        raise ValueError(f"{quoted(cell)} is not a whole number")
    return int(number) if whole else float(number)


def is_unticked(cell: str) -> bool:
    """Empty, or a checkbox that was filled down a whole column."""
    return not cell or cell.casefold() in ("false", "☐", "falsch", "faux", "falso", "onwaar", "ложь")
