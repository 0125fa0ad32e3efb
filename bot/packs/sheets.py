"""A grid of cells, whatever file it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.packs import limits
from bot.packs.cells import tidy
from bot.packs.problems import Unreadable
from rulesets.kernel.engine.packs import MOST_ROWS


@dataclass
class Sheet:
    """`rows` has only those with something in them, by number. `title` is the bare name of the file or tab.

    `trouble` and `encoding` are told only if the sheet turns out to be part of the pack.
    """

    file: str
    title: str
    delimited: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    trouble: Unreadable | None = None
    encoding: str = ""

    def fill(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        try:
            for number, cells in rows:
                self._add(number, cells)
        except Unreadable as trouble:
            self.trouble = trouble

    def _add(self, number: int, cells: list[str]) -> None:
        if any(cells[limits.COLUMNS :]):
            raise Unreadable(f"a table can have at most {limits.COLUMNS} columns", number)
        if any(cells) and any(cells := [tidy(cell) for cell in cells[: limits.COLUMNS]]):
            if len(self.rows) > MOST_ROWS + limits.ROWS_ABOVE:
                raise Unreadable(f"a table can have at most {MOST_ROWS} rows")
            self.rows[number] = cells
