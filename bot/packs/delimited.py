"""CSV and its relations."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from bot.packs import limits
from bot.packs.decoding import decode
from bot.packs.problems import Unreadable
from bot.packs.sheets import Sheet

_SEPARATORS = ",;\t|"
_MOST_LINES = 2**20
"""What a spreadsheet has, and may write out empty."""


def read_delimited(sheet: Sheet, data: bytes, encoding: str, is_heading: Callable[[str], bool]) -> Sheet:
    """The separator is the one that splits some early line into the most headings."""
    try:
        text, sheet.assumed = decode(data, encoding)
    except Unreadable as trouble:
        # Its headings may still show whether it belongs to the pack.
        text, sheet.trouble = data.decode("latin-1"), trouble
    text = text.replace("\0", "").rstrip("\x1a")
    top = list(islice(filter(str.strip, text[:100_000].splitlines()), limits.ROWS_ABOVE + 1))

    def headings(separator: str) -> int:
        counts = (sum(is_heading(cell.strip('" ')) for cell in line.split(separator, limits.COLUMNS)) for line in top)
        return max(counts, default=0)

    undecoded = sheet.trouble
    sheet.fill(_rows(text, max(_SEPARATORS, key=headings)))
    sheet.trouble = undecoded or sheet.trouble
    return sheet


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # The strict reader catches a quote that is never closed, but would also refuse spaces after one that is.
    text = re.sub(rf'(?<=[^"{separator}\s])" {{1,200}}(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > _MOST_LINES:
                raise Unreadable(f"the file has more than {_MOST_LINES} lines")
            if cells and not (len(cells) == 1 and re.fullmatch(r"```\w*", cells[0])):
                yield number, cells
    except csv.Error:
        if _has_overlong_cell(text, separator, number + 1):
            raise Unreadable("a cell is far too long, or its quotation mark is never closed", number + 1) from None
        raise Unreadable(
            'a cell opens with a quotation mark (") that does not close at its end. Inside such a cell, type two',
            number + 1,
        ) from None


def _has_overlong_cell(text: str, separator: str, rows: int) -> bool:
    """A reader that is not strict forgives quotation marks, so only a cell's length can stop it."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for _ in islice(reader, rows):
            pass
    except csv.Error:
        return True
    return False
