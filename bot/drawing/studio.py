"""Pictures on request. One is made at a time, off the event loop, and recent ones are kept by their content."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import LRUCache

from bot.drawing.rasteriser import Rasteriser
from bot.drawing.svg import Svg, svg_of
from rulesets.kernel import Scene
from rulesets.kernel.display.markup import Names, plain

MOST_WAITING = 20
PIXELS = 800
"""Across a picture. A scene that is wider than this is drawn at its own size."""
PANEL_PIXELS = 640
"""Across a picture that is drawn again at each press. It comes sooner, and is still twice a phone's column."""
_KEPT_BYTES = 16_000_000

Drawing = Callable[[], Sequence[Scene]]
"""Builds the scenes. It is called in a thread, so it must read only what no longer changes."""


class Swamped(Exception):
    """Too many pictures are waiting for this one to be of any use by the time it was made."""


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    name: str
    """A file name that follows from its content."""


class Studio:
    def __init__(self) -> None:
        self.rasteriser = Rasteriser()
        self._thread = ThreadPoolExecutor(1, "studio")
        self._waiting = 0
        self._kept: LRUCache[tuple[str, int], bytes] = LRUCache(_KEPT_BYTES, _weight)

    async def pictures(self, drawing: Drawing, names: Names, pixels: int = PIXELS) -> list[Picture]:
        if self._waiting >= MOST_WAITING:
            raise Swamped
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._make, drawing, names, pixels)
        finally:
            self._waiting -= 1

    async def png(self, svg: Svg, width: int) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._png, svg, width)

    def _make(self, drawing: Drawing, names: Names, pixels: int) -> list[Picture]:
        pictures = []
        for scene in drawing():
            svg = svg_of(scene, names)
            png = self._png(svg, max(pixels, scene.width))
            pictures.append(Picture(png, plain(scene.alt, names), f"picture-{svg.digest[:12]}.png"))
        return pictures

    def _png(self, svg: Svg, width: int) -> bytes:
        """A whole table presses Board after the same move, and all but the first find it made."""
        key = (svg.digest, width)
        if key not in self._kept:
            self._kept[key] = self.rasteriser.png(svg, width)
        return self._kept[key]


def _weight(png: bytes) -> int:
    """The cache would refuse a picture that outweighed it, so such a one counts as filling it."""
    return min(_KEPT_BYTES, len(png))
