"""`spacegm pack`, and the `--pack` of other commands."""

import sys
from pathlib import Path
from typing import Any

from bot.cli.paths import expanded
from bot.packs.archives import zipped
from bot.packs.files import files_at
from bot.packs.problems import Remark
from bot.packs.writing import as_files, as_workbook
from bot.tables.uploads import check as uploads
from bot.tables.uploads.check import PackReport
from rulesets.kernel import Pack, Refusal, Ruleset


def load(rules: Ruleset[Any], path: Path, encoding: str) -> Pack:
    """Read a pack without playing it. Notes go to standard error."""
    reading = uploads.read(files_at(expanded(path)), rules, encoding)
    if reading.pack is None:
        raise Refusal("\n".join(PackReport(reading).lines()))
    for note in reading.notes:
        print(f"Note: {note}", file=sys.stderr)
    return reading.pack


def check(path: Path, rules: Ruleset[Any] | None, encoding: str) -> PackReport:
    return uploads.check(files_at(expanded(path)), rules, encoding)


def summary(verdict: PackReport) -> dict[str, Any]:
    def placed(remarks: list[Remark]) -> list[dict[str, Any]]:
        return [
            {
                "file": remark.file or None,
                "row": remark.row or None,
                "column": remark.column or None,
                "message": remark.message,
            }
            for remark in remarks
        ]

    reading = verdict.reading
    return {
        "ok": reading.pack is not None,
        "ruleset": reading.rules and reading.rules.key,
        "name": reading.pack and reading.pack.name,
        "games": verdict.games,
        "changes": reading.changes,
        "encodings": reading.encodings,
        "problems": placed(reading.problems),
        "notes": placed(reading.notes),
    }


def export(pack: Pack, target: Path, *, force: bool) -> None:
    """A target that ends in .xlsx is a workbook, one in .zip a zip of tables, and any other a folder."""
    target = expanded(target)
    suffix = target.suffix.lower()
    if suffix in (".csv", ".xls", ".ods"):
        raise Refusal(f"A pack cannot be exported as {suffix}. Name a folder, or a file that ends in .xlsx or .zip.")
    if suffix in (".xlsx", ".zip"):
        files = {target: as_workbook(pack) if suffix == ".xlsx" else zipped(as_files(pack))}
    else:
        files = {target / name: data for name, data in as_files(pack).items()}
    try:
        for path, data in files.items():
            if not force and path.exists() and path.read_bytes() != data:
                raise Refusal(f"{path} already exists, and may hold your work. Name a new place, or add --force.")
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"Cannot write {error.filename or target}: {error.strerror}.") from None
