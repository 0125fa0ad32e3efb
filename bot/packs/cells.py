"""One cell, read as people type it and written so that no spreadsheet takes it for a formula."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from bot.packs import limits
from bot.packs.columns import Column, folded
from bot.packs.workbook_worker import DATE, UNSAVED_FORMULA
from rulesets.kernel.display.markup import literal, quoted

TICKS = frozenset("x✓✔✅☑☒")

# Spreadsheets write TRUE and FALSE in their user's language.
_YES = TICKS | {"yes", "y", "true", "on", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина"}
_NO = {"no", "n", "false", "off", "0", "☐", "falsch", "faux", "falso", "onwaar", "ложь"}
_SPOILT = {
    DATE: "the spreadsheet turned this into a date or time. Format the cell as text or a number, and type it again",
    UNSAVED_FORMULA: "this formula has no saved result. Open the file in a spreadsheet and save it again",
}
_ERROR = re.compile(
    r"#(?:NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!|GETTING_DATA|FIELD!|BLOCKED!|CONNECT!|BUSY!|UNKNOWN!|#{2,})|Err:\d{3}"
)
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?")
_ZERO = re.compile(r"[-\u2010-\u2015\u2212]{1,3}|\(?none\)?", re.IGNORECASE)
_NOT_APPLICABLE = re.compile(r"n/a|n\.a\.", re.IGNORECASE)
_NO_KEYWORD = {"nothing", "nil", "null", "na", "empty", "blank", "/", "[]"}
_BULLET = re.compile(r"""^(?:[-*•·\u2013] |•|\d{1,2}[.)] |(?:and|or) )|^["'“\u2018]|["'”\u2019.]$""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad"))
# A comma-separated file is split at semicolons where that is the list separator, so those begin cells too.
_FORMULA = re.compile(r"(?:^|(?<=;))(?='*[-=+@])")
_GUARD = re.compile(r"(?:^|(?<=;))'(?='*[-=+@])")


def tidy(cell: str) -> str:
    """Lines of text, without what cannot be seen. A cell that is too long is left for `read` to refuse."""
    if len(cell) > limits.CELL:
        return cell.strip()[: limits.CELL + 1]
    # Excel's way to write a carriage return outlives a conversion by other programs.
    text = unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).replace("_x000D_", "\n")
    return "\n".join(filter(None, map(literal, text.splitlines())))


def one_line(cell: str) -> str:
    return unguarded(cell).replace("\n", " ")


def guarded(text: str) -> str:
    return _FORMULA.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def says_nothing(column: Column, cell: str, names: Mapping[str, str]) -> bool:
    """Whether the cell is a way to leave it empty, such as a dash."""
    text, word = unguarded(cell), folded(cell)
    if word in names or word in column.choices:
        return False
    if column.many and not text.strip(";, \n"):
        return True
    if column.kind is not str and not column.many:
        # Where empty means 1 or yes, a dash might not.
        return not column.required and not column.default and _is_nothing(text)
    if column.many or column.choices or column.refers or column.written:
        return _is_nothing(text) or (not column.required and word in ("no", "0"))
    return not column.required and bool(_ZERO.fullmatch(text) or _NOT_APPLICABLE.fullmatch(text))


def _is_nothing(text: str) -> bool:
    return bool(_ZERO.fullmatch(text) or _NOT_APPLICABLE.fullmatch(text)) or folded(text) in {"none", *_NO_KEYWORD}


def is_spoilt(cell: str) -> bool:
    return cell in _SPOILT or bool(_ERROR.fullmatch(cell))


def fits(column: Column, cell: str) -> bool:
    try:
        column.adapter.validate_python(read(column, cell, {}))
    except ValueError:
        return False
    return True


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
    if column.many:
        return _list(column, unguarded(cell), names)
    return _item(column, one_line(cell), names)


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


def _list(column: Column, cell: str, names: Mapping[str, str]) -> list[Any]:
    """The strictest reading that makes sense, so a name may have a comma in it. With none, the first is judged."""
    readings = list(dict.fromkeys(_splits(column, cell)))
    for parts in readings if len(readings) > 1 else ():
        with contextlib.suppress(ValueError):
            items = [_item(column, part, names) for part in parts]
            column.adapter.validate_python(items)
            if not column.refers or all(folded(item) in names for item in items):
                return items
    return [_item(column, part, names) for part in readings[0]]


def _splits(column: Column, cell: str) -> Iterator[tuple[str, ...]]:
    for separator in (r";|(?<!,)\n", ";"):
        yield tuple(text for part in re.split(separator, cell) if (text := " ".join(part.split())))
    looser = [r"[;\n]", ",", r"[/|•·]", "(?i: or )" if column.alternatives else "(?i: and )|&| \\+ "]
    if column.refers or column.choices or column.kind is int:
        looser.append(" ")
    for count in range(1, len(looser) + 1):
        parts = re.split("|".join(looser[:count]), cell.strip("[]"))
        yield tuple(text for part in parts if (text := _BULLET.sub("", part.strip())))


def _item(column: Column, cell: str, names: Mapping[str, str]) -> Any:
    if column.kind is not str and column.default and _is_nothing(cell):
        usual = "yes" if column.kind is bool else column.default
        raise ValueError(f"{quoted(cell)} could mean none, or the usual {usual}. Write the value that you mean")
    if column.kind in (int, float) and _ZERO.fullmatch(cell):
        return 0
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
