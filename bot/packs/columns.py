"""A pack model seen as a spreadsheet: its settings, its tables, and what each column holds."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, cached_property
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter

from rulesets.kernel import ALTERNATIVES, Pack, Refers, Row, Written

SETTINGS = "pack"
"""The name of the file or sheet that holds what is not a table."""

_SPELLINGS = (("our", "or"), ("ence", "ense"), ("centre", "center"), ("speciality", "specialty"), ("\u2019", "'"))


@dataclass(frozen=True)
class Column:
    """With `many`, the cell is a list and the rest describes its items."""

    name: str
    required: bool
    default: Any
    kind: type = str
    many: bool = False
    choices: tuple[Any, ...] = ()
    refers: str = ""
    written: Written | None = None
    alternatives: bool = False
    annotation: Any = Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        """Judges a value of this column alone."""
        return TypeAdapter(self.annotation)


Columns = Mapping[str, Column]


def folded(text: str) -> str:
    """What is left of a keyword once case, spacing and national spelling are set aside."""
    text = re.sub(r"[\s_]+|(?<=\w)[-\u2010-\u2015]|[.:?*]+$", "", unicodedata.normalize("NFKC", text).casefold())
    for spelling, usual in _SPELLINGS:
        text = text.replace(spelling, usual)
    return text


@cache
def tables_of(pack: type[Pack]) -> dict[str, type[Row]]:
    """`rules` comes last, so that a workbook opens at the game's own content."""
    items = {name: next(iter(get_args(info.annotation)), None) for name, info in pack.model_fields.items()}
    found = {name: item for name, item in items.items() if isinstance(item, type) and issubclass(item, Row)}
    return {name: found[name] for name in sorted(found, key=lambda name: name in Pack.model_fields)}


def settings_of(pack: type[Pack]) -> Columns:
    return {name: column for name, column in columns_of(pack).items() if name not in tables_of(pack)}


@cache
def columns_of(model: type[BaseModel]) -> Columns:
    found = {}
    for name, info in model.model_fields.items():
        default = None if info.is_required() else info.get_default()
        column = Column(name, info.is_required(), default, annotation=info.rebuild_annotation())
        for part in (*info.metadata, *_parts(info.annotation)):
            column = _learning(column, part)
        found[name] = column
    return found


def _parts(annotation: Any) -> Iterator[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from (*arguments[1:], *_parts(arguments[0]))
    elif origin in (tuple, list):
        yield from (tuple, *_parts(arguments[0]))
    elif origin in (Union, UnionType):
        yield from (part for argument in arguments for part in _parts(argument))
    else:
        yield annotation


def _learning(column: Column, part: Any) -> Column:
    if part is tuple:
        return replace(column, many=True)
    if part is ALTERNATIVES:
        return replace(column, alternatives=True)
    if part is bool or part is int or part is float:
        return replace(column, kind=part)
    if isinstance(part, Refers):
        return replace(column, refers=part.table)
    if isinstance(part, Written):
        return replace(column, written=part)
    if get_origin(part) is Literal:
        return replace(column, choices=(*column.choices, *get_args(part)), kind=type(get_args(part)[0]))
    if isinstance(part, type) and issubclass(part, Enum):
        return replace(column, choices=(*column.choices, *(member.value for member in part)))
    return column
