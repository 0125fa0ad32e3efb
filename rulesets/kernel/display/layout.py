"""Laying a picture out by rule. A part knows its size, so parts that are put together cannot overlap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulesets.kernel.display import theme
from rulesets.kernel.display.icon import NOMINAL_SIZE, Icon
from rulesets.kernel.display.markup import balanced
from rulesets.kernel.display.metrics import text_width
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.display.scene import Align, Box, Group, Label, Point, Shape, Stamp

Level = Literal["top", "middle", "bottom"]

LINE_HEIGHT = 1.2
_SHARES = {"left": 0, "top": 0, "centre": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
_WORD = re.compile(r"(?:⟦[a-z0-9_]+:[^⟧]*⟧ (?=⟦\d)|⟦[^⟧]*⟧|\S)+")
"""An emblem stays on the line of the name that follows it."""


@dataclass(frozen=True)
class Part:
    """Shapes that lie between the origin and the corner at `width`, `height`."""

    shapes: Sequence[Shape]
    width: float
    height: float

    def at(self, x: float, y: float, align: Align = "left", level: Level = "top") -> Group:
        return Group(self.shapes, (x - self.width * _SHARES[align], y - self.height * _SHARES[level]))

    def centred(self, point: Point) -> Group:
        return self.at(*point, "centre", "middle")

    def standing_for(self, ref: Ref | None) -> "Part":
        return Part([Group(self.shapes, ref=ref)], self.width, self.height)


def space(width: float = 0, height: float = 0) -> Part:
    return Part((), width, height)


def text(
    markup: str,
    size: float = 12,
    colour: str = theme.TEXT,
    weight: int = 400,
    *,
    width: float | None = None,
    most: float = theme.WIDTH,
    align: Align = "left",
    halo: str | None = None,
) -> Part:
    """One line, as wide as it needs up to `most`, or exactly `width`. Give a player's name a `width`."""
    room = min(most, text_width(markup, size, weight)) if width is None else width
    height = size * LINE_HEIGHT
    label = Label((room * _SHARES[align], height / 2), markup, size, colour, room, align, weight=weight, halo=halo)
    return Part([label], room, height)


def paragraph(
    markup: str, width: float, size: float = 12, colour: str = theme.TEXT, weight: int = 400, *, align: Align = "left"
) -> Part:
    """Text wrapped to a width, however many lines that takes."""
    lines = [line for passage in markup.split("\n") for line in _wrapped(passage, width, size, weight)]
    return column([text(line, size, colour, weight, width=width, align=align) for line in balanced(lines)])


def stamp(icon: Icon, size: float = NOMINAL_SIZE, colour: str | None = None, *, mirrored: bool = False) -> Part:
    width, height = (side * size / NOMINAL_SIZE for side in icon.size)
    return Part([Stamp(icon, (width / 2, height / 2), size, colour, mirrored=mirrored)], width, height)


def row(parts: Iterable[Part], gap: float = 0, level: Level = "middle") -> Part:
    """Side by side. Parts with no size are left out, and so is their gap."""
    present = _present(parts)
    height = max((part.height for part in present), default=0)
    shapes, x = [], 0.0
    for part in present:
        shapes.append(part.at(x, height * _SHARES[level], level=level))
        x += part.width + gap
    return Part(shapes, max(0, x - gap), height)


def column(parts: Iterable[Part], gap: float = 0, align: Align = "left") -> Part:
    """One under another. Parts with no size are left out, and so is their gap."""
    present = _present(parts)
    width = max((part.width for part in present), default=0)
    shapes, y = [], 0.0
    for part in present:
        shapes.append(part.at(width * _SHARES[align], y, align))
        y += part.height + gap
    return Part(shapes, width, max(0, y - gap))


def flow(
    parts: Iterable[Part], width: float, gap: Point = (6, 4), align: Align = "left", level: Level = "middle"
) -> Part:
    """Side by side, and on to a new line whenever the width is used up. `gap` is across, and then down."""
    lines: list[list[Part]] = []
    used = 0.0
    for part in _present(parts):
        if not lines or used + part.width > width + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(part)
        used += part.width + gap[0]
    return column([row(line, gap[0], level) for line in lines], gap[1], align)


def spread(left: Part, right: Part, width: float, level: Level = "middle") -> Part:
    """One part at each end of a width."""
    return row([left, space(max(0, width - left.width - right.width)), right], level=level)


def slot(
    part: Part,
    width: float | None = None,
    height: float | None = None,
    align: Align = "centre",
    level: Level = "middle",
) -> Part:
    """A part in a room of a fixed size, so that it lines up with others."""
    across = part.width if width is None else width
    down = part.height if height is None else height
    return Part([part.at(across * _SHARES[align], down * _SHARES[level], align, level)], across, down)


def framed(
    part: Part,
    fill: str | None,
    outline: str | None = None,
    *,
    padding: Point = (6, 3),
    radius: float = 5,
    stroke: float = 1.2,
    dashed: bool = False,
) -> Part:
    width, height = part.width + 2 * padding[0], part.height + 2 * padding[1]
    box = Box((0, 0), (width, height), fill, outline, min(radius, height / 2), stroke, dashed=dashed)
    return Part([box, part.at(*padding)], width, height)


def layered(*parts: Part) -> Part:
    """One over another, sharing a centre."""
    width = max(part.width for part in parts)
    height = max(part.height for part in parts)
    return Part([part.centred((width / 2, height / 2)) for part in parts], width, height)


def _present(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.width or part.height]


def _wrapped(passage: str, width: float, size: float, weight: int) -> Iterator[str]:
    # Emphasis may run over a line's end, so a passage that has any is measured as if it were all bold.
    weight = max(weight, 700) if "⟪" in passage else weight
    line, used = "", 0.0
    gap = text_width(" ", size, weight)
    for word in _words(passage, width, size, weight):
        needed = text_width(word, size, weight)
        if line and used + gap + needed > width:
            yield line
            line = ""
        used = used + gap + needed if line else needed
        line = f"{line} {word}" if line else word
    if line:
        yield line


def _words(passage: str, width: float, size: float, weight: int) -> Iterator[str]:
    """A word that is wider than a whole line is broken."""
    for word in _WORD.findall(passage):
        if text_width(word, size, weight) <= width:
            yield word
            continue
        piece = ""
        for character in re.findall(r"⟦[^⟧]*⟧|.", word):
            if piece and text_width(piece + character, size, weight) > width:
                yield piece
                piece = ""
            piece += character
        yield piece
