"""How large a pack's files may be. The kernel limits a table's rows, and each ruleset its numbers."""

import time

from rulesets.kernel import Refusal

FILE = 8 * 2**20
"""Bytes in what is uploaded."""
UNPACKED = 16 * 2**20
"""Bytes in all the tables, once zips and workbooks are opened."""
ENTRIES = 1000
"""Files of any kind in a zip or folder."""
SHEETS = 50
SECONDS = 20.0
"""For reading all of a pack's workbooks."""
WORKBOOK_MEMORY = 2**30
COLUMNS = 100
CELL = 2000
"""Characters."""
ROWS_ABOVE = 30
"""Rows with something in them above the header."""
PROBLEMS = 500


def check_size(size: int) -> None:
    if size > FILE:
        raise Refusal(f"That file is too large: it is {size / 2**20:.1f} MiB, and the most is {FILE // 2**20} MiB.")


class Allowance:
    """What one pack may still unpack."""

    def __init__(self) -> None:
        self._bytes, self._sheets = UNPACKED, SHEETS
        self._until = time.monotonic() + SECONDS

    def seconds(self) -> float:
        return self._until - time.monotonic()

    def spend(self, size: int) -> None:
        self._bytes -= size
        if self._bytes < 0:
            raise Refusal(f"That pack is too large: unpacked, its tables are over {UNPACKED // 2**20} MiB.")

    def count_sheet(self) -> None:
        self._sheets -= 1
        if self._sheets < 0:
            raise Refusal(f"That pack has more than {SHEETS} files and sheets of tables.")
