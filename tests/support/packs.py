"""Packs as a designer has them: grids of cells, saved in one way or another."""

import csv
import io
import zipfile
from functools import cache

import openpyxl

from bot.packs.archives import zipped
from bot.packs.writing import as_files
from bot.tables.core import catalog
from bot.tables.uploads import check

KEYS = ("fourd", "fsw4", "sidereal", "ti3")


def default(key):
    return catalog.default_pack(catalog.find(key))


@cache
def exported(key):
    return as_files(default(key))


def grid(key, table):
    return list(csv.reader(io.StringIO(exported(key)[f"{table}.csv"].decode("utf-8-sig"))))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def adding(rows, *records):
    return [*rows, *([record.get(column, "") for column in rows[0]] for record in records)]


def changing(rows, named, /, **cells):
    """Return the new grid, and the row's number."""
    index = next(index for index, row in enumerate(rows) if named in row[:2])
    changed = [cells.get(column, cell) for column, cell in zip(rows[0], rows[index], strict=True)]
    return [*rows[:index], changed, *rows[index + 1 :]], index + 1


def workbook(edit=None, **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append([cell if cell != "" else None for cell in row])
    if edit:
        edit(book)
    book.save(data)
    return data.getvalue()


def read(files, key=None, encoding=""):
    return check.read(list(files.items()), key and catalog.find(key), encoding)


def problems(files, key=None):
    reading = read(files, key)
    assert reading.pack is None
    return [str(problem) for problem in reading.problems]


def repacked(book, change):
    """The workbook with each of its parts changed, as another program would have written it."""
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        return zipped({name: change(archive.read(name)) for name in archive.namelist()})


def is_default(found):
    """Whether `pack check --json` found a sound pack with the default's rows."""
    assert found["problems"] == []
    return found["ok"] and found["changes"] == []


def places(remarks):
    return [(remark["row"], remark["column"]) for remark in remarks]
