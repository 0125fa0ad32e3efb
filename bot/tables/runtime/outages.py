"""Which of the gateway's shards are down, and the time that each one's games are owed for it."""

from collections import defaultdict
from collections.abc import Callable

A_BLIP = 5
"""Discord asks for quick reconnections all day, and those cost nobody a move."""
DM_SHARD = 0


class Outages:
    """A shard's games are held while it is down, or the shard that brings every DM."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.shards = range(1)
        self._now = now
        self._down: set[int] = set()
        self._held_since: dict[int, float] = {}
        self._owed: defaultdict[int, float] = defaultdict(float)

    def divide(self, shards: int) -> None:
        """Before any has connected."""
        self.shards = range(shards)
        self._down = set(self.shards)
        self._held_since = dict.fromkeys(self.shards, self._held_since.get(DM_SHARD, self._now()))

    def lose(self, shard: int) -> None:
        self._down.add(shard)
        for held in self.shards if shard == DM_SHARD else [shard]:
            self._held_since.setdefault(held, self._now())

    def regain(self, shard: int) -> None:
        self._down.discard(shard)
        if DM_SHARD in self._down:
            return
        for freed in self._held_since.keys() - self._down:
            outage = self._now() - self._held_since.pop(freed)
            if outage > A_BLIP:
                self._owed[freed] += outage

    def holds(self, shard: int) -> bool:
        return shard in self._held_since

    def so_far(self, shard: int) -> float:
        """The length of an outage that has not ended."""
        now = self._now()
        return now - self._held_since.get(shard, now)

    def take_owed(self, shard: int) -> float:
        return self._owed.pop(shard, 0)
