"""Labels as stencils. Setting type holds Python's lock, and most labels are the same from one board to the next."""

from importlib.resources import files
from typing import NamedTuple

from cachetools import LRUCache
from PIL import Image, ImageDraw, ImageFont

from rulesets.kernel import Label

_KEPT_PIXELS = 12_000_000
_SMALLEST_SHRINK = 0.75
_ANCHORS = {"left": "lm", "centre": "mm", "right": "rm"}


class Stencil(NamedTuple):
    """`left` and `top` place the mask's corner, from the label's own point."""

    mask: Image.Image
    left: int
    top: int


class Lettering:
    """For one thread only, since fonts are not safe to share."""

    def __init__(self) -> None:
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}
        self._stencils: LRUCache[object, Stencil] = LRUCache(_KEPT_PIXELS, _weight)

    def stencil(self, label: Label, text: str, scale: int) -> Stencil:
        key = (text, label.size, label.bold, label.width, label.align, scale)
        if key not in self._stencils:
            self._stencils[key] = self._cut(label, text, scale)
        return self._stencils[key]

    def _cut(self, label: Label, text: str, scale: int) -> Stencil:
        room = label.width * scale
        anchor = _ANCHORS[label.align]
        size = label.size
        while self._font(size * scale, label.bold).getlength(text) > room and size > label.size * _SMALLEST_SHRINK:
            size -= 1
        font = self._font(size * scale, label.bold)
        while font.getlength(text) > room and len(text) > 2:
            text = text[:-2].rstrip() + "…"
        left, top, right, bottom = map(int, ImageDraw.Draw(Image.new("L", (0, 0))).textbbox((0, 0), text, font, anchor))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
        return Stencil(mask, left, top)

    def _font(self, size: int, bold: bool) -> ImageFont.FreeTypeFont:
        if (size, bold) not in self._fonts:
            face = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
            self._fonts[size, bold] = ImageFont.truetype(str(files("spacegm_data") / "fonts" / face), size)
        return self._fonts[size, bold]


def _weight(stencil: Stencil) -> int:
    """An empty label takes some room too. One that the cache would refuse as too large counts as filling it."""
    return min(_KEPT_PIXELS, 500 + stencil.mask.width * stencil.mask.height)
