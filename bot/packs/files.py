"""From a folder, a zip, a workbook or one table to sheets. What a file is follows from its bytes, not its name."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from bot.packs import limits
from bot.packs.archives import Archive, is_zip
from bot.packs.columns import SETTINGS
from bot.packs.delimited import decode, read_delimited
from bot.packs.problems import Findings, Unreadable
from bot.packs.sheets import Sheet
from bot.packs.workbooks import OLD_EXCEL, is_workbook, measured, read_workbook
from rulesets.kernel import Refusal

File = tuple[str, bytes]

_READ = (".csv", ".tsv", ".tab", ".txt", ".toml", ".xlsx", ".xlsm", ".xls", ".ods")
_OTHER_SPREADSHEETS = (".xlsb", ".numbers", ".fods", ".gsheet")
_SAVE_AS = "Save it as .xlsx, .ods or CSV"
_LONGEST_SETTINGS = 2**16


def files_at(path: Path) -> list[File]:
    """A folder's own files, without those of folders inside it."""
    try:
        if not path.is_dir():
            limits.check_size(path.stat().st_size)
            with path.open("rb") as stream:
                limits.check_size(len(data := stream.read(limits.FILE + 1)))
            return [(path.name, data)]
        entries = sorted(islice(path.iterdir(), limits.ENTRIES + 1))
        if len(entries) > limits.ENTRIES:
            raise Refusal(f"{path} has more than {limits.ENTRIES} files. Give the pack a folder of its own.")
        wanted = [entry for entry in entries if _is_wanted(entry.name) and entry.is_file()]
        limits.Allowance().spend(sum(entry.stat().st_size for entry in wanted))
        return [(entry.name, entry.read_bytes()) for entry in wanted]
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def _is_litter(name: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def _is_wanted(name: str) -> bool:
    return not _is_litter(name) and PurePosixPath(name).suffix.lower() in (*_READ, *_OTHER_SPREADSHEETS)


@dataclass
class Opener:
    findings: Findings
    encoding: str
    is_heading: Callable[[str], bool]
    allowance: limits.Allowance = field(default_factory=limits.Allowance)

    def sheets(self, files: Sequence[File], *, zipped: bool = False) -> Iterator[Sheet]:
        for name, data in files:
            try:
                yield from self._open(name, data, zipped)
            except Unreadable as trouble:
                self.findings.problem(name, str(trouble), trouble.row)

    def _open(self, name: str, data: bytes, zipped: bool) -> list[Sheet]:
        path = PurePosixPath(name)
        if data.startswith(OLD_EXCEL):
            return read_workbook(name, data, self.allowance)
        # Some programs give the name .xls to a web page.
        if path.suffix.lower() in _OTHER_SPREADSHEETS or re.match(rb"\W{0,9}<(\?xml|!doctype|html|table)", data, re.I):
            raise Unreadable(f"this kind of spreadsheet cannot be read. {_SAVE_AS}")
        if is_zip(data):
            return self._open_archive(name, Archive(data), zipped)
        self.allowance.count_sheet()
        if path.suffix.lower() == ".toml":
            return [_settings(name, data, self.encoding)]
        return [read_delimited(Sheet(name, path.stem, delimited=True), data, self.encoding, self.is_heading)]

    def _open_archive(self, name: str, archive: Archive, zipped: bool) -> list[Sheet]:
        if is_workbook(archive):
            return read_workbook(name, measured(archive, self.allowance), self.allowance)
        if zipped:
            raise Unreadable(f"this is not a table or a workbook that can be read. {_SAVE_AS}")
        for inner in (inner for inner in archive.names if inner.lower().endswith(".zip") and not _is_litter(inner)):
            self.findings.note(inner, "a zip inside a zip is not opened. Upload it by itself to use it")
        return list(self.sheets(archive.unpack(_is_wanted, self.allowance), zipped=True))


def _settings(name: str, data: bytes, encoding: str) -> Sheet:
    """As the rows that a workbook would have, numbered by their lines."""
    if len(data) > _LONGEST_SETTINGS:
        raise Unreadable(f"the settings can be at most {_LONGEST_SETTINGS // 2**10} KiB")
    sheet = Sheet(name, SETTINGS)
    text, sheet.encoding = decode(data, encoding)
    lines = re.split(r"\r\n?|\n", text.replace("\u00a0", " "))
    try:
        settings = tomllib.loads("\n".join("" if line.startswith("```") else line for line in lines))
    except RecursionError:
        raise Unreadable("a setting must be a plain value or a list, with no list inside it") from None
    except ValueError as error:
        raise Unreadable(f'this is not TOML: {error}. A line looks like name = "My pack", in straight quotes') from None
    rows: dict[int, list[str]] = {}
    for key, value in settings.items():
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, dict | list) for item in items):
            raise Unreadable(f"{key} must be a plain value or a list. Tables go in files of their own")
        found = (number for number, line in enumerate(lines, 1) if line.partition("=")[0].strip(" \t\"'") == key)
        rows[next(found, max(rows, default=0) + 1)] = [key, "; ".join(map(str, items))]
    sheet.fill(rows.items())
    return sheet
