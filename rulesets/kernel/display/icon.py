"""An icon: one outline that serves pictures, Discord's emojis and, by its fallback, plain text."""

import re
from dataclasses import KW_ONLY, dataclass

NOMINAL_SIZE = 16
"""Outlines are drawn round the origin, in units of which a typical icon is this many high."""
INLINE_SCALE = 1.1 / NOMINAL_SIZE
"""In a line of text, the ems that one unit of an outline takes."""

_BY_NAME: dict[str, "Icon"] = {}


@dataclass(frozen=True)
class Icon:
    """Make each once, when its module is imported, since markup finds an icon by its name."""

    name: str
    """Up to 22 small letters, digits and underscores. A game's own icons begin with its key."""
    path: str
    """SVG path data, filled by the even-odd rule."""
    size: tuple[float, float]
    fallback: str = ""
    """What stands for it in plain text."""
    colour: str | None = None
    """An icon with a colour of its own also becomes an emoji. One without takes the colour of its text."""
    _: KW_ONLY
    details: tuple[tuple[str, str], ...] = ()
    """More paths, each with its colour, drawn over the first."""
    letter: tuple[str, str] | None = None
    """A character written on it, and its colour."""
    letter_at: tuple[float, float] = (0, 0)
    """Where the middle of that character lies."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9_]{2,22}", self.name):
            raise ValueError(f"an icon cannot be named {self.name!r}")
        if _BY_NAME.setdefault(self.name, self) != self:
            raise ValueError(f"two icons are named {self.name!r}")

    @property
    def width(self) -> float:
        return self.size[0]

    @property
    def height(self) -> float:
        return self.size[1]

    def inline(self, fallback: str | None = None) -> str:
        """Markup for the icon in a line of text. Where it cannot be drawn, the fallback stands in its place."""
        return f"⟦{self.name}:{self.fallback if fallback is None else fallback}⟧"


def icon_named(name: str) -> Icon:
    return _BY_NAME[name]


def every_icon() -> list[Icon]:
    """The kernel's, and those of each ruleset that has been loaded."""
    return list(_BY_NAME.values())
