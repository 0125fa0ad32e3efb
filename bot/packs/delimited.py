"""CSV and its relations."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from charset_normalizer import from_bytes

from bot.packs import limits
from bot.packs.problems import Unreadable
from bot.packs.sheets import Sheet
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import quoted

_SEPARATORS = ",;\t|"
_MOST_LINES = 2**20
"""What a spreadsheet has, and may write out empty."""


def check_encoding(name: str) -> None:
    try:
        "name".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise Refusal(
            f"{quoted(name)} is not an encoding. Try windows-1250, windows-1251, mac-roman, shift-jis, gbk or cp949."
        ) from None


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """The text and its encoding, which is Unicode or else the one named. Among more, small files are guessed badly."""
    others = [codecs.lookup(encoding).name] if encoding else ["utf_16_le", "utf_16_be", "cp1252"]
    # The threshold is high, since a table has more symbols than prose has.
    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_32", *others], threshold=2, preemptive_behaviour=False
    )
    # The best comes first, but the library can rank a garbled “€5” above the UTF-8 one.
    found = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if found is None:
        raise Unreadable(
            f"this is not text in UTF-8 or {encoding or 'Windows-1252'}. "
            "Save it as CSV UTF-8 or .xlsx, or give the encoding option"
        )
    return str(found).lstrip("\ufeff"), re.sub("^CP(?=125)", "Windows-", found.encoding.upper().replace("_", "-"))


def read_delimited(sheet: Sheet, data: bytes, encoding: str, is_heading: Callable[[str], bool]) -> Sheet:
    """The separator is the one that splits some early line into the most headings."""
    try:
        text, sheet.encoding = decode(data, encoding)
    except Unreadable as trouble:
        sheet.trouble = trouble
        return sheet
    text = text.replace("\0", "").rstrip("\x1a")
    top = list(islice(filter(str.strip, text[:100_000].splitlines()), limits.ROWS_ABOVE + 1))

    def headings(separator: str) -> int:
        counts = (sum(is_heading(cell.strip('" ')) for cell in line.split(separator, limits.COLUMNS)) for line in top)
        return max(counts, default=0)

    sheet.fill(_rows(text, max(_SEPARATORS, key=headings)))
    return sheet


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # The strict reader catches a quote that is never closed, but would also refuse spaces after one that is.
    # The pattern starts with the mark, which makes the search many times faster than looking behind at every letter.
    text = re.sub(rf'"(?<=[^"{separator}\s]") {{1,200}}(?=[{separator}\r\n]|\Z)', '"', text)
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
