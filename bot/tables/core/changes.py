"""A game at two moments, for pictures of what has changed between them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.store.reader import Reader
from bot.tables.core.table import Table
from rulesets.kernel import Scene, Seat
from rulesets.kernel.match import Match


@dataclass(frozen=True)
class Changes:
    table: Table
    earlier: str
    later: str

    @classmethod
    async def between(cls, read: Reader, table: Table, earlier: int, later: int) -> Self:
        """These are moves. Where a snapshot is no longer kept, the last one before it stands in."""
        after = table.stored if later == table.moves else await read.snapshot_by(table.id, later) or table.stored
        return cls(table, await read.snapshot_by(table.id, max(1, earlier)) or after, after)

    def ends_game(self) -> bool:
        return json.loads(self.later)["winners"] is not None

    def pictures(self, viewer: Seat | None) -> Sequence[Scene]:
        """This loads both states, so call it off the event loop."""
        before, after = (
            Match.load(self.table.rules, self.table.content, state) for state in (self.earlier, self.later)
        )
        return after.pictures.news(before.game, viewer)
