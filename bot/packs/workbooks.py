"""Workbooks, which are read in a child process: the library is native, and aborts when it runs out of memory."""

import json
import subprocess
import zipfile

from bot.children import child_command, child_environment
from bot.packs import limits
from bot.packs.archives import Archive, zipped
from bot.packs.problems import Unreadable
from bot.packs.sheets import Sheet
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.packs import MOST_ROWS

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
"""How an .xls begins, and an .xlsx that has a password."""


def is_workbook(archive: Archive) -> bool:
    names = {name.lower() for name in archive.names}
    return bool(names & {"xl/workbook.xml", "_rels/.rels"}) or {"content.xml", "mimetype"} <= names


def measured(archive: Archive, allowance: limits.Allowance) -> bytes:
    """The parts that hold cells, with no pictures or macros, and with nothing left to inflate."""
    parts = archive.unpack(lambda name: name.lower().endswith((".xml", ".rels", "mimetype")), allowance)
    return zipped(dict(parts), zipfile.ZIP_STORED)


def read_workbook(file: str, data: bytes, allowance: limits.Allowance) -> list[Sheet]:
    allowance.count_sheet()
    bounds = (limits.WORKBOOK_MEMORY, limits.UNPACKED, MOST_ROWS + limits.ROWS_ABOVE + 1, limits.COLUMNS)
    command = child_command("bot.packs.workbook_worker", *map(str, bounds))
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=child_environment(), timeout=allowance.seconds(), check=False
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"That pack is too large: reading it was stopped after {limits.SECONDS:g} seconds.") from None
    allowance.spend(max(0, len(done.stdout) - len(data)))
    sheets: list[Sheet] = []
    # The last line is empty, or was cut short by a crash.
    for line in done.stdout.split(b"\n")[:-1]:
        match json.loads(line):
            case {"locked": True}:
                raise Unreadable("the workbook has a password. Save it without one")
            case {"overlong": True}:
                sheets[-1].trouble = Unreadable(f"a table can have at most {MOST_ROWS} rows")
            case {"title": title}:
                if sheets:
                    allowance.count_sheet()
                sheets.append(Sheet(f"{file}, sheet {title}", title))
            case {"row": number, "cells": cells} if not sheets[-1].trouble:
                sheets[-1].fill([(number, cells)])
    if done.returncode:
        culprit = f"the sheet {quoted(sheets[-1].title)}" if sheets else "a sheet"
        raise Unreadable(
            f"the workbook is damaged, or {culprit} has cells far below or to the right of its table, which can have "
            f"{MOST_ROWS} rows and {limits.COLUMNS} columns. Clear those, and save it again as .xlsx"
        )
    return sheets
