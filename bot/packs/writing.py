"""A pack as CSV tables or as one workbook."""

import csv
import io
import json
import re
from typing import Any

from bot.packs import cells
from bot.packs.columns import SETTINGS, Column, columns_of, settings_of, tables_of
from rulesets.kernel import Pack, Row

Cell = str | float | bool

_LONGEST_MENU = 255
"""Characters that Excel allows in a cell's list of choices."""


def as_files(pack: Pack) -> dict[str, bytes]:
    """`pack.toml` and a CSV file for each table."""
    settings = pack.model_dump(mode="json", include=set(settings_of(type(pack))), exclude_none=True)
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items())
    files = {f"{SETTINGS}.toml": "".join(lines).encode()}
    for table, model in tables_of(type(pack)).items():
        text, columns = io.StringIO(), _in_order(model)
        rows = ([_csv_cell(cell) for cell in _cells(row, columns)] for row in getattr(pack, table))
        csv.writer(text, lineterminator="\n").writerows(([column.name for column in columns], *rows))
        # Without the mark, Excel garbles anything beyond ASCII.
        files[f"{table}.csv"] = text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
    return files


def as_workbook(pack: Pack) -> bytes:
    """A sheet for each table, with menus of the choices, and last a sheet of settings."""
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for table, model in tables_of(type(pack)).items():
        columns = _in_order(model)
        _fill(book.create_sheet(table), columns, [_cells(row, columns) for row in getattr(pack, table)])
    settings = [[name, cells.write(column, getattr(pack, name))] for name, column in settings_of(type(pack)).items()]
    _fill(book.create_sheet(SETTINGS), [Column(name, True, None) for name in ("setting", "value")], settings)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _in_order(model: type[Row]) -> list[Column]:
    """What every row must have comes first, and long text last."""

    def place(column: Column) -> tuple[bool, ...]:
        inherited = column.name not in model.__annotations__
        last = column.name == "stand_in", column.name in ("text", "flavour")
        return *last, not column.required, inherited and not column.required

    return sorted(columns_of(model).values(), key=place)


def _cells(row: Row, columns: list[Column]) -> list[Cell]:
    return [cells.write(column, getattr(row, column.name)) for column in columns]


def _csv_cell(cell: Cell) -> str:
    return cells.guarded(cell) if isinstance(cell, str) else str(cell).lower()


def _fill(tab: Any, columns: list[Column], rows: list[list[Cell]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    tab.freeze_panes = "B2"
    for index, column in enumerate(columns, 1):
        head = tab.cell(1, index, column.name)
        head.font = Font(bold=True)
        for number, row in enumerate(rows, 2):
            _put(tab.cell(number, index), row[index - 1])
        whole = tab.column_dimensions[head.column_letter]
        whole.width = 2 + min(45, max([len(column.name), 5, *(len(str(row[index - 1])) for row in rows)]))
        if column.many or column.kind is str:
            # Or else a new cell such as `+1 colony support` would be a formula, and `1-2` a date.
            whole.number_format = "@"
        choices = ",".join(str(choice) for choice in column.choices if choice != "")
        if choices and not column.many and len(choices) <= _LONGEST_MENU:
            menu = DataValidation(type="list", formula1=f'"{choices}"', allow_blank=True)
            menu.add(f"{head.column_letter}2:{head.column_letter}{len(rows) + 500}")
            tab.add_data_validation(menu)


def _put(cell: Any, value: Cell) -> None:
    if not isinstance(value, str):
        cell.value = value
    elif value:
        # Text needs no guard here, unless it has what the reader would take for one.
        text = value if cells.unguarded(value) == value else cells.guarded(value)
        # In a workbook, _x0041_ is how A may be written.
        cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
        cell.data_type, cell.number_format = "s", "@"
        cell.quotePrefix = value[0] in "=+-@"
