"""Laying someone's tables over a ruleset's default pack."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from bot.packs import cells, limits
from bot.packs.columns import Column, columns_of, folded, settings_of, tables_of
from bot.packs.delimited import check_encoding
from bot.packs.files import File, Opener
from bot.packs.headers import heading, holds_settings, settings_header, table_in
from bot.packs.problems import Findings, Remark, TooManyProblems
from bot.packs.rows import Draft, Names, complaint, draft_of, validate
from bot.packs.sheets import Sheet
from rulesets.kernel import Fault, Pack, Ruleset, counted, did_you_mean, listed, lookalikes
from rulesets.kernel.display.markup import quoted

_NOTHING = "There is no table of a pack here. Give a folder, a zip, a workbook or a CSV file, laid out as an export is"
_ASIDE = re.compile(r"\b(ideas?|notes?|old|backup|drafts?|scratch|todo|unused)\b", re.IGNORECASE)


@dataclass
class Reading(Findings):
    """There is a `pack` only if there are no problems. `named` says that the files gave it a name of its own."""

    rules: Ruleset[Any] | None = None
    pack: Pack | None = None
    named: bool = False
    changes: list[str] = field(default_factory=list)
    encodings: list[str] = field(default_factory=list)

    def decoded(self, sheet: Sheet) -> None:
        """Bytes do not say which encoding they are in unless it is Unicode, so for another, show what came of it."""
        if sheet.encoding and sheet.encoding not in self.encodings:
            self.encodings.append(sheet.encoding)
        if sheet.encoding and not sheet.encoding.startswith("UTF"):
            words = (word for row in sheet.rows.values() for cell in row for word in cell.split() if not word.isascii())
            shown = ", ".join(map(quoted, list(dict.fromkeys(words))[:3]))
            advice = "If that is wrong, save it as CSV UTF-8, or give the encoding option"
            self.note(sheet.file, f"this was read as {sheet.encoding}{shown and ': '}{shown}. {advice}")


@dataclass(frozen=True)
class _Setting:
    file: str
    row: int
    key: str
    cell: str


def read_files(
    files: Sequence[File],
    rulesets: Collection[Ruleset[Any]],
    default_of: Callable[[Ruleset[Any]], Pack],
    encoding: str = "",
) -> Reading:
    """The pack is for whichever of `rulesets` it names or fits. A Refusal means that it is past a limit."""
    check_encoding(encoding)
    models = [row for rules in rulesets for row in tables_of(rules.pack).values()]
    known = {"setting", "value", *(heading(name) for model in models for name in columns_of(model))}
    reading = Reading()
    try:
        sheets = list(Opener(reading, encoding, lambda cell: heading(cell[:100]) in known).sheets(files))
        settings = _settings([sheet for sheet in sheets if holds_settings(sheet)], reading)
        tables = [sheet for sheet in sheets if not holds_settings(sheet)]
        if rules := _ruleset(rulesets, settings.get("ruleset"), tables, reading):
            reading.rules = rules
            _lay_over(default_of(rules), settings, tables, reading)
    except TooManyProblems:
        reading.problems.append(Remark("", f"There are more problems, but I stop at {limits.PROBLEMS}"))
    else:
        order = list(dict.fromkeys(problem.file for problem in reading.problems))
        reading.problems.sort(key=lambda problem: (order.index(problem.file), problem.row))
    return reading


def _settings(sheets: Sequence[Sheet], findings: Reading) -> dict[str, _Setting]:
    found: dict[str, _Setting] = {}
    for sheet in sheets[1:]:
        findings.problem(sheet.file, f"this and {sheets[0].file} both hold a pack's settings. Leave one out")
    for sheet in sheets[:1]:
        if sheet.trouble:
            findings.problem(sheet.file, str(sheet.trouble), sheet.trouble.row)
        findings.decoded(sheet)
        start = settings_header(sheet)
        remarks = [at for at, cell in enumerate(sheet.rows.get(start, ())) if cell][2:]
        rows = {n: [cell for at, cell in enumerate(row) if cell and at not in remarks] for n, row in sheet.rows.items()}
        for number, (key, *values) in ((number, row) for number, row in rows.items() if number > start and row):
            if folded(key) in found:
                findings.problem(sheet.file, "this setting is given twice", number, key)
            found[folded(key)] = _Setting(sheet.file, number, key, "; ".join(values))
    return found


def _ruleset(
    rulesets: Collection[Ruleset[Any]], said: _Setting | None, sheets: Sequence[Sheet], findings: Findings
) -> Ruleset[Any] | None:
    if said:
        for rules in rulesets:
            if folded(said.cell) in (folded(rules.key), folded(rules.title)):
                return rules
        keys = [rules.key for rules in rulesets]
        message = f"the pack is for {quoted(said.cell)}, not {listed(keys, 'or')}{did_you_mean(said.cell, keys)}"
        findings.problem(said.file, message, said.row, said.key)
        return None
    fits = {rules: sum(table_in(sheet, rules.pack)[1] for sheet in sheets) for rules in rulesets}
    best = [rules for rules, fit in fits.items() if fit == max(fits.values())]
    if len(best) == 1:
        return best[0]
    if any(fits.values()):
        could = listed((rules.key for rules in best), "or")
        findings.problem("", f"These tables could be for {could}. Say which with the ruleset option, or in pack.toml")
        return None
    for sheet in sheets:
        if sheet.trouble:
            findings.problem(sheet.file, str(sheet.trouble), sheet.trouble.row)
        else:
            findings.problem(sheet.file, "no row near the top names a table's columns" if sheet.rows else "it is empty")
    if sheets or not findings.problems:
        findings.problem("", _NOTHING)
    return None


def _lay_over(default: Pack, settings: dict[str, _Setting], sheets: Sequence[Sheet], reading: Reading) -> None:
    model = type(default)
    drafts = _drafts(default, sheets, reading)
    if not drafts and not reading.problems and (sheets or not settings):
        reading.problem("", _NOTHING)
    content = {name: getattr(default, name) for name in model.model_fields}
    given = _read_settings(model, settings, reading)
    content |= given | {"ruleset": default.ruleset}
    names = _names(content, drafts)
    for table, draft in drafts.items():
        validate(draft, names, reading)
        content[table] = tuple(draft.sound.values())
    # What is missing from a file that could not be read at all is anyone's guess.
    if all(draft.records is not None for draft in drafts.values()):
        _cross_check(model.model_construct(**content), drafts, reading)
    if reading.problems:
        return
    try:
        reading.pack = model.model_validate(content)
    except ValidationError as invalid:
        for detail in invalid.errors():
            table = str(detail["loc"][0]) if detail["loc"] else ""
            reading.problem(drafts[table].file if table in drafts else table, complaint(detail, None))
    reading.named = given.get("name", default.name) != default.name
    reading.changes = [line for table in drafts if (line := _change(table, getattr(default, table), content[table]))]


def _drafts(default: Pack, sheets: Sequence[Sheet], reading: Reading) -> dict[str, Draft]:
    drafts: dict[str, Draft] = {}
    tables = tables_of(type(default))
    usual = {table: {folded(_called(row)) for row in getattr(default, table)} - {""} for table in tables}
    exact = {name for name in tables if any(folded(sheet.title) == folded(name) for sheet in sheets)}
    unread = []
    for sheet in sheets:
        table, found = table_in(sheet, type(default))
        renamed = bool(table and exact) and folded(sheet.title) != folded(table) and not sheet.delimited
        sketchy = renamed and 2 * found <= len(columns_of(tables[table]))
        if not table:
            unread.append(sheet)
        elif renamed and table in exact:
            reading.note(
                sheet.file, f"this was not read, since another sheet is named {table}. Move any new rows there"
            )
        elif sketchy and _ASIDE.search(sheet.title):
            reading.note(sheet.file, f"this was not read. If it is the {table} table, name it so")
        elif sketchy:
            message = (
                f"this has few of the {table} table's columns. Name it {table} to use it, or notes to leave it out"
            )
            reading.problem(sheet.file, message)
        elif table in drafts:
            reading.problem(sheet.file, f"this and {drafts[table].file} both hold the {table} table. Leave one out")
        else:
            reading.decoded(sheet)
            if renamed:
                reading.note(sheet.file, f"this was read as the {table} table")
            drafts[table] = draft_of(sheet, table, tables[table], usual[table], reading)
    for sheet in unread:
        _pass_over(sheet, usual, drafts, reading)
    return drafts


def _pass_over(sheet: Sheet, usual: dict[str, set[str]], given: Collection[str], findings: Findings) -> None:
    """Its name and its header match no table. It may still be one, and then the default's must not stand in."""
    held = {folded(cell) for row in sheet.rows.values() for cell in set(row) if len(cell) < 100}
    lost = [
        table for table, names in usual.items() if table not in given and len(names & held) > max(2, len(names) / 2)
    ]
    if lost and not _ASIDE.search(sheet.title):
        advice = f"Name it {lost[0]} to use it, or notes to leave it out"
        findings.problem(sheet.file, f"this has the rows of the {lost[0]} table, but not its name or header. {advice}")
    elif sheet.trouble and not sheet.rows and not sheet.file.lower().endswith(".txt"):
        findings.problem(sheet.file, str(sheet.trouble), sheet.trouble.row)
    elif sheet.rows or sheet.trouble:
        hint = did_you_mean(sheet.title, usual) or f". They are {listed(usual)}"
        findings.note(sheet.file, f"this is none of the pack's tables, so it was not read{hint}")


def _called(row: Any) -> str:
    return str(getattr(row, "name", getattr(row, "topic", "")))


def _read_settings(model: type[Pack], settings: dict[str, _Setting], findings: Findings) -> dict[str, Any]:
    columns, values = {folded(name): column for name, column in settings_of(model).items()}, {}
    for key, setting in settings.items():
        if (column := columns.get(key)) is None:
            names = list(settings_of(model))
            hint = did_you_mean(setting.key, names) or f". There are {listed(names)}"
            if setting.cell:
                findings.problem(setting.file, f"there is no such setting{hint}", setting.row, setting.key)
            else:
                findings.note(
                    setting.file, "this has no value, so it was taken for a heading", setting.row, setting.key
                )
            continue
        try:
            values[column.name] = _setting(column, setting.cell)
        except ValueError as error:
            findings.problem(setting.file, str(error), setting.row, column.name)
    return values


def _setting(column: Column, cell: str) -> Any:
    if not cell and not column.many:
        raise ValueError("this cannot be empty")
    if column.many and "," in cell and ";" not in cell:
        # Nothing else lists these names, so there is no telling a comma inside one.
        cell = re.sub(", (?:and )?| and |,", ";", cell)
    value = [] if column.many and cells.says_nothing(column, cell, {}) else cells.read(column, cell, {})
    if column.many and column.kind is str and len(set(map(folded, value))) < len(value):
        raise ValueError("an item is listed twice")
    if column.name == "format" and value > max(column.choices):
        raise ValueError(f"format {value} is from a newer spacegm. This one reads up to {max(column.choices)}")
    try:
        return column.adapter.validate_python(value)
    except ValidationError as invalid:
        raise ValueError(complaint(invalid.errors()[0], column)) from None


def _names(content: dict[str, Any], drafts: dict[str, Draft]) -> Names:
    spelled = {
        table: [str(getattr(row, "name", "")) or row for row in rows]
        for table, rows in content.items()
        if isinstance(rows, tuple)
    }
    for table, draft in drafts.items():
        spelled[table] = [cells.one_line(record.get("name", "")) for record in (draft.records or {}).values()]
    return {table: {folded(name): name for name in names if isinstance(name, str)} for table, names in spelled.items()}


def _cross_check(pack: Pack, drafts: dict[str, Draft], findings: Findings) -> None:
    """The rows that are wrong in themselves were left out, so say nothing that their absence could explain."""
    faulty = {table: records for table, draft in drafts.items() if (records := draft.faulty())}
    absent = {folded(cell) for records in faulty.values() for record in records for cell in record.values()}
    numbers = {id(row): number for draft in drafts.values() for number, row in draft.sound.items()}
    faults = list(islice(pack.faults(), 3 * limits.PROBLEMS))
    told = {(id(fault.row), fault.column) for fault in faults}
    clashes = chain(pack.clashes(), lookalikes({"rules": pack.rules}, "topic"))
    for fault in chain(faults, (clash for clash in clashes if (id(clash.row), clash.column) not in told)):
        if (fault.sought and folded(fault.sought) in absent) or (faulty and fault.row is None):
            continue
        if fault.table in drafts:
            findings.problem(drafts[fault.table].file, fault.text, numbers.get(id(fault.row), 0), fault.column)
        else:
            findings.problem(f"the default's {fault.table}", fault.text, _number(pack, fault), fault.column)
            reminder = Remark("", "A table replaces the default's whole table, so keep every row that others name")
            if reminder not in findings.notes:
                findings.notes.append(reminder)


def _number(pack: Pack, fault: Fault) -> int:
    """As in an export, below one header."""
    return next((number for number, row in enumerate(getattr(pack, fault.table), 2) if row is fault.row), 0)


def _change(table: str, old: Sequence[Any], new: Sequence[Any]) -> str:
    before, after = ({row.model_dump_json(): row for row in rows} for rows in (old, new))
    gone, come = (
        [_called(row) or key for key, row in one.items() if key not in other]
        for one, other in ((before, after), (after, before))
    )
    changed = len(set(gone) & set(come))
    counts = {"added": len(come) - changed, "changed": changed, "removed": len(gone) - changed}
    told = listed(f"{number} {what}" for what, number in counts.items() if number)
    return told and f"{table}: {counted(len(new), 'row')}, with {told}"
