"""The process that `workbooks` starts. It reads a workbook with calamine, and reports its rows in lines of JSON.

calamine gives an error, or a formula that was never worked out, as an empty cell, which would pass for the column's
default. So it is given a copy in which those cells are text. This module imports little, so that it starts quickly.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
"""The name of the stream in which an .xlsx with a password is kept."""
DATE, UNSAVED_FORMULA = "#DATE!", "#FORMULA!"
"""What stands in place of a cell that has no usable value."""

Place = tuple[int, int]

_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_XLSX_FORMULA = re.compile(
    rb"<(?P<prefix>(?:\w+:)?)c(?P<attributes>(?:\s[^<>]*)?)>\s*<(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>)\s*"
    rb"(?:<(?P=prefix)v\s*/>|<(?P=prefix)v>(?P<result>0?)</(?P=prefix)v>)?\s*</(?P=prefix)c>"
)
_ODS_FORMULA = re.compile(rb"(<table:table-cell\s(?![^<>]*value-type)[^<>]*?)table:formula=(?=[^<>]*(?:/>|>\s*</))")
_ODS_MERGED = re.compile(rb'<table:table-cell\s[^<>]*?number-rows-spanned="(\d+)"[^<>]*?(/?)>')
_ODS_TEXT = b'office:value-type="string" office:string-value="%s"'
_XLS_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


def _rewritten(data: bytes, change: Callable[[bytes], bytes]) -> bytes:
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return copy.getvalue()


def _spelt_out(data: bytes) -> bytes:
    # A script that writes formulas may give 0 as each result, and ask the spreadsheet to work them out.
    zero_is_unsaved = re.search(rb"""fullCalcOnLoad=["'](?:1|true)""", data)

    def formula(cell: re.Match[bytes]) -> bytes:
        is_saved = not zero_is_unsaved if cell["result"] else re.search(rb"""\bt=["']str""", cell["attributes"])
        if is_saved:
            return cell[0]
        place = b"".join(re.findall(rb"""\sr=["']\w+["']""", cell["attributes"]))
        return b'<c%s t="str"><v>%s</v></c>' % (place, UNSAVED_FORMULA.encode())

    def change(xml: bytes) -> bytes:
        xml = _XLSX_ERROR.sub(rb"\1str", _XLSX_FORMULA.sub(formula, xml))
        # LibreOffice gives an error an empty value and a type of its own, and each hides the text that names it.
        xml = xml.replace(b' office:string-value=""', b"").replace(b' calcext:value-type="error"', b"")
        return _ODS_FORMULA.sub(rb"\1%s table:formula=" % (_ODS_TEXT % UNSAVED_FORMULA.encode()), xml)

    return _rewritten(data, change)


def _cells(data: bytes) -> Iterator[tuple[str, Place, str]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in _titles(book):
        for row, cells in _filled_rows(book.get_sheet_by_name(name)):
            yield from ((name, (row, column), cell) for column, cell in enumerate(cells) if cell)


def _xls_errors(data: bytes) -> dict[str, dict[Place, str]]:
    """An .xls has no room for more text. In a copy one kind of error becomes a truth value, so its cells show up."""
    found: dict[str, dict[Place, str]] = defaultdict(dict)
    for code, error in _XLS_ERRORS.items():
        byte = re.escape(bytes([code]))
        typed = rb"(?s)(\x05\x02\x08\x00.{6}%s)\x01" % byte
        worked_out = rb"(?s)(\x06\x00.{8})\x02(?=.%s...\xff\xff)" % byte
        copy = re.sub(worked_out, b"\\1\x01", re.sub(typed, b"\\1\x00", data))
        if copy != data:
            for title, place, _ in set(_cells(copy)) - set(_cells(data)):
                found[title][place] = error
    return found


def _ods_merges(data: bytes) -> dict[str, dict[Place, int]]:
    """calamine knows no merges in an .ods, so it reads a copy in which each merged cell holds its height."""
    found: dict[str, dict[Place, int]] = defaultdict(dict)
    if _ODS_MERGED.search(data):
        tag = rb"<table:table-cell %s\2>" % (_ODS_TEXT % rb"#HIGH!\1")
        for title, (row, column), cell in _cells(_rewritten(data, lambda xml: _ODS_MERGED.sub(tag, xml))):
            if cell.startswith("#HIGH!"):
                found[title][row, column] = row + int(cell.removeprefix("#HIGH!")) - 1
    return found


def _titles(book: CalamineWorkbook) -> list[str]:
    return [tab.name for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]


def _filled_rows(tab: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """Rows and columns count from 0. calamine leaves out the empty columns at the left, but no rows."""
    if tab.start:
        for row, values in enumerate(tab.iter_rows()):
            if values.count("") < len(values):
                yield row, [""] * tab.start[1] + [_text(value) for value in values]


def _text(value: Any) -> str:
    if isinstance(value, date | time | timedelta):
        return DATE
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _rows(tab: CalamineSheet, errors: dict[Place, str], merges: dict[Place, int]) -> Iterator[tuple[int, list[str]]]:
    """`merges` has each merged cell's last row. Such a cell counts in every row that it covers."""
    merges |= {first: last[0] for first, last in tab.merged_cell_ranges or ()}
    covering: dict[int, tuple[int, str]] = {}
    for row, cells in _filled_rows(tab):
        for column, cell in enumerate(cells):
            cell = errors.get((row, column), cell)
            if (row, column) in merges:
                covering[column] = merges[row, column], cell
            last, above = covering.get(column, (-1, ""))
            cells[column] = above if row <= last else cell
        yield row, cells


def _report(data: bytes, most_rows: int, columns: int) -> Iterator[dict[str, Any]]:
    is_zip = data.startswith(b"PK")
    if is_zip:
        data = _spelt_out(data)
    elif _ENCRYPTED in data:
        raise PasswordError
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    errors = {} if is_zip else _xls_errors(data)
    merges = _ods_merges(data) if is_zip else {}
    for name in _titles(book):
        yield {"title": name}
        rows = _rows(book.get_sheet_by_name(name), errors.get(name, {}), merges.get(name, {}))
        for row, cells in islice(rows, most_rows):
            yield {"row": row + 1, "cells": [*cells[:columns], *filter(None, cells[columns:])]}
        if next(rows, None):
            yield {"overlong": True}


def main(memory: int, most_bytes: int, most_rows: int, columns: int) -> None:
    """Any failure ends the process, and the last title that it reported shows where."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        for line in _report(sys.stdin.buffer.read(), most_rows, columns):
            most_bytes -= sys.stdout.buffer.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
            if "title" in line:
                sys.stdout.flush()
            if most_bytes < 0:
                raise MemoryError
    except PasswordError:
        print(json.dumps({"locked": True}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
