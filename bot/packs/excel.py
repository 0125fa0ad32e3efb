"""Workbooks in Excel's format, which Google Sheets and LibreOffice also save."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from bot.packs import cells, limits
from bot.packs.archives import Archive, zipped
from bot.packs.problems import Unreadable
from bot.packs.sheets import Sheet
from rulesets.kernel import Refusal

_LAST_ROW = 2**20
_MERGED = re.compile(rb"<(?:\w{1,9}:)?mergeCell ref=[\"']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})")
_SHEET = re.compile(rb"<(?:\w{1,9}:)?sheet ")
_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >/]")

# It warns of styles and extensions that it would drop on saving, which says nothing about the cells.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_excel(file: str, archive: Archive, allowance: limits.Allowance) -> list[Sheet]:
    parts = dict(archive.unpack(lambda name: name.endswith((".xml", ".rels")), allowance))
    if sum(part.count(b"<row") + part.count(b":row ") for part in parts.values()) > limits.STORED_ROWS:
        raise Unreadable(f"the workbook has over {limits.STORED_ROWS} rows, counting empty ones that are formatted")
    # openpyxl is given only what has been measured, and no pictures or macros.
    measured = zipped(parts, zipfile.ZIP_STORED)
    try:
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(measured), read_only=True, data_only=results, keep_links=False)
            for results in (True, False)
        )
        # openpyxl passes over a sheet whose part is lost, and the default's table would then stand in for it.
        if len(values.sheetnames) < len(_SHEET.findall(parts["xl/workbook.xml"])):
            raise LookupError
        sheets = []
        for tab, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            allowance.count_sheet()
            sheets.append(_sheet(file, tab, typed))
    except Refusal:
        raise
    except Exception:
        # openpyxl has no error of its own for a damaged file.
        raise Unreadable("the workbook is damaged. Open it in a spreadsheet and save it again, as .xlsx") from None
    return sheets


def _sheet(file: str, tab: Any, typed: Any) -> Sheet:
    sheet = Sheet(f"{file}, sheet {tab.title}", tab.title)
    # The streaming reader, which is the one that stays small, has no public word on merged cells.
    with tab._get_source() as source:
        xml = source.read()
    sheet.fill(_rows(tab, _unsaved(tab, typed) if _FORMULA.search(xml) else set()))
    for merged in _MERGED.findall(xml)[:5000]:
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(merged.decode()))
        if top in sheet.rows and left <= limits.COLUMNS:
            for number in (number for number in sheet.rows if top < number <= bottom):
                sheet.rows[number][left - 1] = sheet.rows[top][left - 1]
    return sheet


def _grid(tab: Any, *, values_only: bool = True) -> Iterator[tuple[int, tuple[Any, ...]]]:
    # Some programs declare a sheet smaller than it is.
    tab.reset_dimensions()
    rows = tab.iter_rows(max_col=limits.COLUMNS + 1, values_only=values_only)
    blank = None
    for number, row in zip(range(1, _LAST_ROW + 1), rows, strict=False):
        if row is blank:
            continue
        if row.count(None) == len(row) if values_only else all(cell is EMPTY_CELL for cell in row):
            blank = row
        else:
            yield number, row


def _unsaved(tab: Any, typed: Any) -> set[tuple[int, int]]:
    """Formulas that no program has worked out. One whose result is empty text is marked as text."""
    formulas = {number: [index for index, value in enumerate(row) if value is not None] for number, row in _grid(typed)}
    return {
        (number, index)
        for number, row in _grid(tab, values_only=False)
        for index in formulas.get(number, ())
        if row[index].value is None and row[index].data_type == "n"
    }


def _rows(tab: Any, unsaved: set[tuple[int, int]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in _grid(tab):
        yield (
            number,
            [cells.UNSAVED_FORMULA if (number, index) in unsaved else _text(cell) for index, cell in enumerate(row)],
        )


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        return cells.DATE
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
