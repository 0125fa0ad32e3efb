"""Which font draws each character, and how wide it is. resvg would silently drop a character that no font has."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError

_BUNDLED = Path(str(files("spacegm_data") / "fonts"))
_SPACE_EMS = 0.3
_MAIN = {400: "Regular", 600: "Semibold", 700: "Bold", 900: "Black"}
_HOSTS_FOLDERS = {
    "darwin": ("/System/Library/Fonts", "/Library/Fonts"),
    "win32": ("C:/Windows/Fonts",),
}.get(sys.platform, ("/usr/share/fonts", "/usr/local/share/fonts"))
_HOSTS_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansThai-Regular.ttf",
    "NotoSansDevanagari-Regular.ttf",
    "NotoEmoji-Regular.ttf",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "Arial Unicode.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "LeelawUI.ttf",
)
"""Fonts for the scripts that the bundled ones lack, which are used if the host happens to have them."""


@dataclass(frozen=True)
class Font:
    path: Path
    family: str
    advances: dict[int, float] = field(compare=False, repr=False)
    """In ems, by code point."""

    def advance(self, character: str) -> float:
        """A font for one script may lack even a space."""
        return self.advances.get(ord(character), _SPACE_EMS)


@lru_cache(8192)
def font_for(character: str, weight: int) -> Font | None:
    return next((font for font in _best_first(weight) if ord(character) in font.advances), None)


def _best_first(weight: int) -> Iterator[Font]:
    yield _opened(_BUNDLED / f"SourceSans3-{_MAIN[weight]}.ttf")
    yield _opened(_BUNDLED / ("DejaVuSans.ttf" if weight < 600 else "DejaVuSans-Bold.ttf"))
    for path in _hosts_fonts():
        try:
            yield _opened(path)
        except (OSError, TTLibError):
            continue


@cache
def _hosts_fonts() -> list[Path]:
    present = {path.name: path for folder in _HOSTS_FOLDERS for path in Path(folder).rglob("*.tt[cf]")}
    return [present[name] for name in _HOSTS_FONTS if name in present]


@cache
def _opened(path: Path) -> Font:
    with TTFont(path, fontNumber=0, lazy=True) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
        advances = {point: metrics[glyph][0] / em for point, glyph in font.getBestCmap().items()}
        return Font(path, font["name"].getBestFamilyName(), advances)
