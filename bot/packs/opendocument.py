"""Workbooks in LibreOffice's own format. Its libraries expand repeated cells without limit, or hide error cells."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import ParseError, fromstring

from bot.packs import cells, limits
from bot.packs.archives import Archive
from bot.packs.problems import Unreadable
from bot.packs.sheets import Sheet

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_COVERED = f"{_TABLE}covered-table-cell"


def read_opendocument(file: str, archive: Archive, allowance: limits.Allowance) -> list[Sheet]:
    sheets = []
    try:
        for _, content in archive.unpack(lambda name: name == "content.xml", allowance):
            for table in fromstring(content).iter(f"{_TABLE}table"):
                allowance.count_sheet()
                title = table.get(f"{_TABLE}name", "")
                sheets.append(Sheet(f"{file}, sheet {title}", title))
                sheets[-1].fill(_rows(table))
    except (ParseError, ValueError, LookupError, RecursionError):
        raise Unreadable("the workbook is damaged. Open it in a spreadsheet and save it again") from None
    return sheets


def _rows(table: Element) -> Iterator[tuple[int, list[str]]]:
    number = 1
    merged: dict[int, tuple[int, str]] = {}
    for row in table.iter(f"{_TABLE}table-row"):
        texts: list[str] = []
        for cell in row:
            text = _text(cell)
            if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merged[len(texts)] = number + span, text
            for _ in range(min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), limits.COLUMNS + 1 - len(texts))):
                end, above = merged.get(len(texts), (0, ""))
                texts.append(text if cell.tag != _COVERED else above if number < end else "")
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if any(map(cells.tidy, texts)):
            yield from ((number + copy, texts) for copy in range(repeats))
        number += repeats


def _text(cell: Element) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("date", "time"):
        return cells.DATE
    if kind in ("float", "currency", "percentage"):
        return cell.get(f"{_OFFICE}value", "")
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "")
    paragraphs = cell.findall(f"{_TEXT}p")
    if kind is None and not paragraphs and cell.get(f"{_TABLE}formula"):
        return cells.UNSAVED_FORMULA
    return " ".join(map(_words, paragraphs))


def _words(part: Element) -> str:
    if part.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (part.text or "") + "".join(_words(child) + (child.tail or "") for child in part)
