"""Finding a sheet's header, and from it and its name, which table it holds."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from bot.packs import limits
from bot.packs.columns import SETTINGS, Columns, columns_of, folded, tables_of
from bot.packs.sheets import Sheet
from rulesets.kernel import Pack
from rulesets.kernel.parsing.matching import closest

_NAMED_THINGS = ("faction", "race", "species", "card", "technology", "title", "names")


@dataclass(frozen=True)
class Header:
    """`row` is 0 if there is none. `places` has the positions at which each known column stands."""

    row: int
    cells: list[str]
    places: dict[str, list[int]]


@dataclass(frozen=True, order=True)
class _Guess:
    """A table that a sheet may hold. The greater guess is the likelier."""

    columns_found: int
    named_alike: bool
    table: str


@lru_cache(maxsize=4096)
def heading(cell: str) -> str:
    """A unit or remark in brackets is no part of a column's name."""
    return folded(re.sub(r"^#|\(.*\)$|\[.*\]$", "", cell[:100].strip()))


def header_of(sheet: Sheet, table: str, columns: Columns) -> Header:
    """The first of the early rows that names the most columns."""
    known = {heading(name): name for name in columns}
    best = Header(0, [], {})
    for number, cells in islice(sheet.rows.items(), limits.ROWS_ABOVE + 1):
        places: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            if cell and (name := known.get(heading(cell[:100]))):
                places.setdefault(name, []).append(index)
        for name, indexes in places.items():
            # Beside `cost`, a column `cost (old)` is the designer's own.
            places[name] = [index for index in indexes if folded(cells[index]) == folded(name)] or indexes
        if places and "name" in columns and "name" not in places:
            places |= _name_column(cells, table, known)
        if len(places) > max(len(best.places), min(1, len(columns) - 1)):
            best = Header(number, cells, places)
    return best


def _name_column(cells: list[str], table: str, known: Container[str]) -> dict[str, list[int]]:
    """People head the names with what they are names of, as in `Faction` or `Card name`."""
    spare = {index: word for index, cell in enumerate(cells) if (word := heading(cell[:100])) not in known}
    for nouns in ((table, table.removesuffix("s"), re.sub("ies$", "y", table)), _NAMED_THINGS):
        found = [index for index, word in spare.items() if word.removesuffix("name") in nouns]
        if len(found) == 1:
            return {"name": found}
    return {}


def settings_header(sheet: Sheet) -> int:
    """The row that reads `setting, value`, or 0."""
    early = islice(sheet.rows.items(), limits.ROWS_ABOVE + 1)
    return next((n for n, row in early if [folded(cell) for cell in row if cell][:2] == ["setting", "value"]), 0)


def holds_settings(sheet: Sheet) -> bool:
    return folded(sheet.title) == SETTINGS or bool(settings_header(sheet))


def table_in(sheet: Sheet, pack: type[Pack]) -> tuple[str, int]:
    """The table, if any, and how many of its columns the sheet has.

    Programs add to names, as in `My pack - cards (2)`, so a sheet without a table's exact name goes by its header.
    """
    headers = {name: header_of(sheet, name, columns_of(row)) for name, row in tables_of(pack).items()}
    if exact := next((name for name in headers if folded(name) == folded(sheet.title)), ""):
        return exact, len(headers[exact].places)
    words = re.findall(r"[a-z]+", sheet.title.casefold()[-100:])
    ranked = []
    for name, header in headers.items():
        found = len(header.places)
        named = bool(closest(name, words, likeness=80))
        needed = {column.name for column in columns_of(tables_of(pack)[name]).values() if column.required}
        mostly = found > 0.6 * sum(map(bool, header.cells))
        if found and (named or (found > 2 and mostly) or ((found > 2 or mostly) and needed <= header.places.keys())):
            ranked.append(_Guess(found, named, name))
    best = max(ranked, default=_Guess(0, False, ""))
    return best.table, best.columns_found
