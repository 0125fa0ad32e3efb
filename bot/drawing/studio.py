"""Pictures on request. One is painted at a time, so that moves keep a core to themselves, and recent ones are kept."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from bot.drawing.lettering import Lettering
from bot.drawing.painter import paint
from rulesets.kernel import Scene
from rulesets.kernel.display.markup import Names

MOST_WAITING = 40
_KEPT_BYTES = 8_000_000


class Swamped(Exception):
    """Too many pictures are waiting for this one to be of any use by the time it was painted."""


class Studio:
    def __init__(self) -> None:
        self._easel = ThreadPoolExecutor(1, "painter")
        self._waiting = 0
        self._lettering = Lettering()
        self._painted: LRUCache[bytes, bytes] = LRUCache(_KEPT_BYTES, _weight)

    async def picture(self, scene: Scene, names: Names) -> bytes:
        if self._waiting >= MOST_WAITING:
            raise Swamped
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._easel, self._paint, scene, names)
        finally:
            self._waiting -= 1

    def _paint(self, scene: Scene, names: Names) -> bytes:
        """A whole table presses Board after the same move, and all but the first find it painted."""
        key = hashlib.sha256(repr((scene, list(names))).encode(errors="replace")).digest()
        if key not in self._painted:
            self._painted[key] = paint(scene, names, self._lettering)
        return self._painted[key]


def _weight(png: bytes) -> int:
    """The cache would refuse a picture that outweighed it, so such a one counts as filling it."""
    return min(_KEPT_BYTES, len(png))
