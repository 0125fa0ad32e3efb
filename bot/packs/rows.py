"""A sheet's rows as a table's, with every cell that is wrong reported."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.packs import cells
from bot.packs.columns import Column, Columns, columns_of, folded
from bot.packs.headers import Header, header_of, heading
from bot.packs.problems import Findings
from bot.packs.sheets import Sheet
from rulesets.kernel import Row, did_you_mean, listed
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.packs import MOST_ROWS
from rulesets.kernel.parsing.matching import closest

Names = Mapping[str, Mapping[str, str]]
"""For each table or setting, its names by their folded form."""

_TOTALS = ("total", "totals", "grandtotal", "sum")
_MARKED = re.compile(r"^[-=#*_~\[\u2013\u2014\u2500]|^//|:$")
_COMPLAINTS = {
    "missing": "this cannot be empty",
    "less_than_equal": "{input} is too large: the most is {le}",
    "greater_than_equal": "{input} is too small: the least is {ge}",
    "string_too_long": "{input} is too long: the most is {max_length} characters",
    "too_long": "there are too many items: the most is {max_length}",
    "too_short": "there are too few items: the least is {min_length}",
    "value_error": "{error}",
}


@dataclass
class Draft:
    """A table as typed. `records` has each row's filled cells by column, and is None if the sheet is unusable."""

    file: str
    model: type[Row]
    records: dict[int, dict[str, str]] | None = None
    sound: dict[int, Row] = field(default_factory=dict)
    refused: set[int] = field(default_factory=set)

    def faulty(self) -> list[dict[str, str]]:
        return [record for number, record in (self.records or {}).items() if number not in self.sound]


def draft_of(sheet: Sheet, table: str, model: type[Row], usual: Container[str], findings: Findings) -> Draft:
    """`usual` has the folded names of the default's rows."""
    draft, columns = Draft(sheet.file, model), columns_of(model)
    header = header_of(sheet, table, columns)
    if sheet.trouble:
        findings.problem(sheet.file, str(sheet.trouble), sheet.trouble.row)
    elif not header.row:
        lack = "no row near the top names its columns" if sheet.rows else "it is empty"
        findings.problem(sheet.file, f"{lack}. Start with a header, from: {', '.join(columns)}")
    elif sum(number > header.row for number in sheet.rows) > MOST_ROWS:
        findings.problem(sheet.file, f"a table can have at most {MOST_ROWS} rows")
    elif _header_is_usable(sheet, header, columns, findings):
        body = {n: row for n, row in sheet.rows.items() if n > header.row and not _repeats_header(header, row)}
        body = {number: row for number, row in body.items() if not all(map(cells.is_unticked, row))}
        for number in list(_headings(sheet, header, body, model, usual, findings)):
            del body[number]
        draft.records = {number: record for number, row in body.items() if (record := _record(header, row))}
        draft.refused = set(_misshapen(sheet, header, body, findings))
        _check_above(sheet, header, model, findings)
        _check_ticks(draft, findings)
    return draft


def validate(draft: Draft, names: Names, findings: Findings) -> None:
    for number, record in (draft.records or {}).items():
        if number not in draft.refused:
            row, wrong = _row(draft.model, record, names)
            if wrong and any(folded(cell) in _TOTALS for cell in record.values()):
                wrong = [("", "this looks like a row of totals. Remove it, or move it above the header")]
            elif len(wrong) > 1 and number == next(iter(draft.records or ())):
                findings.note(draft.file, "if this row only describes the columns, move it above the header", number)
            for name, message in wrong:
                findings.problem(draft.file, message, number, name)
            for name, cell in record.items():
                column = columns_of(draft.model)[name]
                if row and column.alternatives and "," in cell and len(getattr(row, name)) == 1 and column.written:
                    findings.note(draft.file, "this was read as one sum. For a choice, put “or” between", number, name)
            if row:
                draft.sound[number] = row


def complaint(error: ErrorDetails, column: Column | None) -> str:
    """One of pydantic's errors, in a designer's words."""
    given = error["input"]
    if error["type"] in ("enum", "literal_error") and column and column.choices:
        choices = [str(choice) for choice in column.choices if choice != ""]
        hint = did_you_mean(str(given), choices) or f". Use {listed(choices, 'or')}"
        return f"{quoted(str(given))} is not a choice here{hint}"
    if error["type"] == "missing" and len(error["loc"]) > 1:
        return "there are too few items. Put semicolons between them"
    shown = quoted(given) if isinstance(given, str) else given
    return _COMPLAINTS.get(error["type"], "{msg}").format(input=shown, msg=error["msg"], **error.get("ctx", {}))


def _row(model: type[Row], record: Mapping[str, str], names: Names) -> tuple[Row | None, list[tuple[str, str]]]:
    columns, wrong = columns_of(model), []
    values: dict[str, Any] = {}
    for name, cell in record.items():
        known = names.get(columns[name].refers, {})
        if cells.says_nothing(columns[name], cell, known):
            continue
        try:
            values[name] = cells.read(columns[name], cell, known)
        except ValueError as error:
            wrong.append((name, str(error)))
    try:
        row = model.model_validate(values)
    except ValidationError as invalid:
        told = {name for name, _ in wrong}
        for detail in invalid.errors():
            name = str(detail["loc"][0]) if detail["loc"] else ""
            # A list is also called too short when its items are wrong.
            if name not in told and not (detail["type"] == "too_short" and name in dict(wrong)):
                wrong.append((name, complaint(detail, columns.get(name))))
        return None, list(dict.fromkeys(wrong))
    return None if wrong else row, wrong


def _record(header: Header, row: list[str]) -> dict[str, str]:
    return {name: row[at[0]] for name, at in header.places.items() if at[0] < len(row) and row[at[0]]}


def _repeats_header(header: Header, row: list[str]) -> bool:
    record, headings = _record(header, row), _record(header, header.cells)
    return len(record) == len(headings) and all(heading(record[name]) == heading(headings[name]) for name in record)


def _headings(
    sheet: Sheet,
    header: Header,
    body: Mapping[int, list[str]],
    model: type[Row],
    usual: Container[str],
    findings: Findings,
) -> Iterator[int]:
    """Rows that only divide the table: they have one cell, at the left or among the names, or a ruled line."""
    first = min(index for at in header.places.values() for index in at)
    name_is_enough = [name for name, column in columns_of(model).items() if column.required] == ["name"]
    for number, row in body.items():
        filled = {index: cells.unguarded(cell) for index, cell in enumerate(row) if not cells.is_unticked(cell)}
        index, text = next(iter(filled.items()))
        if all(re.fullmatch(r"[\W_]+", cell) for cell in filled.values()) and _MARKED.search(text):
            yield number
        elif len(filled) > 1 or index not in (first, *header.places.get("name", ())) or folded(text) in usual:
            continue
        elif name_is_enough and not _MARKED.search(text):
            findings.note(sheet.file, f"{quoted(text)} was read as a row. If it is a heading, put # before it", number)
        elif not cells.is_spoilt(text):
            findings.note(sheet.file, f"{quoted(text)} has nothing beside it, so it was taken for a heading", number)
            yield number


def _header_is_usable(sheet: Sheet, header: Header, columns: Columns, findings: Findings) -> bool:
    before = len(findings.problems)
    absent = {heading(name): name for name in columns if name not in header.places}
    for name in (name for name, at in header.places.items() if len(at) > 1):
        findings.problem(sheet.file, "two columns have this name. Remove or rename one", header.row, name)
    known = {index for at in header.places.values() for index in at}
    below = [row for number, row in sheet.rows.items() if number > header.row]
    for index, cell in enumerate(header.cells):
        if index in known or not (cell or any(any(row[index : index + 1]) for row in below)):
            continue
        near = closest(heading(cell[:100]), absent, likeness=75)
        values = [value for row in below for value in row[index : index + 1] if value]
        if near and _could_hold(columns[absent[near[0]]], values):
            message = f"there is no such column. Did you mean {absent.pop(near[0])}?"
            findings.problem(sheet.file, message, header.row, cell)
        elif cell:
            findings.note(sheet.file, "the table has no such column, so it was not read", column=cell)
        elif absent:
            message = f"this column has values but no heading. Is it {listed(list(absent.values())[:5], 'or')}?"
            findings.problem(sheet.file, message, header.row, _letters(index))
        else:
            findings.note(sheet.file, "this column has no heading, so it was not read", column=_letters(index))
    for name in (name for name in absent.values() if columns[name].required):
        findings.problem(sheet.file, "this column is missing, and the table needs it", header.row, name)
    if optional := [name for name in absent.values() if not columns[name].required]:
        findings.note(sheet.file, f"there is no column for {listed(optional, 'or')}, so every row has the default")
    return len(findings.problems) == before


def _could_hold(column: Column, values: list[str]) -> bool:
    """`rating` is spelt much like `lasting`, but what is under it shows that it is the designer's own."""
    return column.required or any(cells.fits(column, value) for value in values)


def _misshapen(sheet: Sheet, header: Header, body: Mapping[int, list[str]], findings: Findings) -> Iterator[int]:
    """A separator typed inside a cell shifts the rest of its row, which might still make sense."""
    width = len(header.cells)
    usual = Counter(map(len, body.values())).most_common(1)[0][0] if len(body) > 2 else width
    last = max(index for at in header.places.values() for index in at)
    short = []
    for number, row in body.items():
        if any(row[width:]) or (sheet.delimited and len(row) > max(width, usual)):
            message = (
                f"this row has {len(row)} cells, and the header {width}. Quote any cell that has a separator in it"
            )
            findings.problem(sheet.file, message, number)
            yield number
        elif sheet.delimited and len(row) <= last:
            short.append(number)
    if short:
        more = f" So were {len(short) - 1} more." if len(short) > 1 else ""
        findings.note(
            sheet.file, f"this row stops short of the last columns, which were read as empty.{more}", short[0]
        )


def _check_above(sheet: Sheet, header: Header, model: type[Row], findings: Findings) -> None:
    """Sorting a sheet can leave its header in the middle."""
    for number, row in sheet.rows.items():
        if number < header.row and len(record := _record(header, row)) > 1 and _row(model, record, {})[0]:
            findings.problem(sheet.file, f"this row is above the header, in row {header.row}. Move it below", number)


def _check_ticks(draft: Draft, findings: Findings) -> None:
    records = draft.records or {}
    for name, column in columns_of(draft.model).items():
        if column.default is True and any(folded(record.get(name, "")) in cells.TICKS for record in records.values()):
            for number in (number for number, record in records.items() if name not in record):
                message = "empty means yes in this column, but other rows are ticked. Write yes or no"
                findings.problem(draft.file, message, number, name)
                draft.refused.add(number)


def _letters(index: int) -> str:
    return re.sub("^@", "", chr(ord("@") + index // 26) + chr(ord("A") + index % 26))
