"""`spacegm verify`."""

from pathlib import Path

from bot.tables.records import verify
from bot.tables.records.format import LARGEST, Record, check_size, read_record
from rulesets.kernel import Refusal, counted

_LARGEST = 10 * LARGEST
"""Room for a record that has been laid out for reading."""


def read_file(path: Path, *, intact: bool) -> Record:
    try:
        check_size(path.stat().st_size, _LARGEST)
        with path.open("rb") as file:
            return read_record(file.read(_LARGEST), intact=intact)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def verify_file(path: Path) -> tuple[bool, str]:
    # The dice are checked against the seed, which says more than the checksum could.
    record = read_file(path, intact=False)
    try:
        verdict = verify.verify(record)
    except verify.Unfair as finding:
        return False, str(finding)
    lines = [
        f"{counted(verdict.rolls, 'roll')} and {counted(verdict.shuffles, 'shuffle')} follow from the seed, "
        f"with none skipped, across {counted(verdict.rewinds, 'undo or rewind', 'undos and rewinds')}.",
    ]
    if record.imported:
        lines.append("The game was imported, and nothing from before that is covered.")
    lines.append("Check that the game's channel shows the same SHA-256, from before those dice fell:")
    return True, "\n".join([*lines, *verdict.commitments])
