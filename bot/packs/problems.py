"""What a reader has to say about a pack's files, each remark with its place."""

from dataclasses import dataclass, field

from bot.packs import limits
from rulesets.kernel.display.markup import clipped, literal


@dataclass(frozen=True)
class Remark:
    """`row` is numbered as a spreadsheet shows it, and is 0 for a remark on the whole file."""

    file: str
    message: str
    row: int = 0
    column: str = ""

    def __str__(self) -> str:
        place = [clipped(self.file, 100)] if self.file else []
        if self.row:
            place.append(f"row {self.row}")
        if self.column:
            place.append(f"column {clipped(self.column, 40)}")
        message = clipped(self.message, 600)
        if not message.endswith((".", "?", "…")):
            message += "."
        return literal(f"{', '.join(place)}: {message}" if place else message)


class Unreadable(Exception):
    """One file cannot be read. The others still can."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class TooManyProblems(Exception):
    pass


@dataclass
class Findings:
    """A problem stops the pack from being used. A note says what was assumed or left out."""

    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def problem(self, file: str, message: str, row: int = 0, column: str = "") -> None:
        if len(self.problems) >= limits.PROBLEMS:
            raise TooManyProblems
        self.problems.append(Remark(file, message, row, column))

    def note(self, file: str, message: str, row: int = 0, column: str = "") -> None:
        if len(self.notes) < limits.PROBLEMS:
            self.notes.append(Remark(file, message, row, column))
