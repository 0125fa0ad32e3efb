"""The pieces that games' pictures have in common, so that a plate, a panel or a bar means the same in each."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from rulesets.kernel.display import icons, theme
from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.layout import (
    Part,
    column,
    flow,
    framed,
    layered,
    paragraph,
    row,
    slot,
    space,
    spread,
    stamp,
    text,
)
from rulesets.kernel.display.scene import Box, Disc, Line, Path, Scene, Shape

PlateStyle = Literal["filled", "draft", "spent", "outline", "bare"]

MARGIN = 4
FULL = theme.WIDTH - 2 * MARGIN
"""The width of a part that spans the page."""
INNER = FULL - 18
"""The width inside a panel that spans the page."""


def page(
    title: str, subtitle: str, parts: Iterable[Part], alt: str, *, corner: Part | None = None, words: Sequence[str] = ()
) -> Scene:
    """A whole picture: a heading, with `corner` at its right, and then parts one under another.

    `words` becomes the scene's `text`.
    """
    corner = corner or space()
    room = INNER - corner.width - 8
    lines = [paragraph(title, room, 19, weight=700), paragraph(subtitle, room, 12, theme.QUIET)]
    heading = spread(column(lines, 1), corner, INNER, "top")
    whole = slot(column([heading, *parts], 6, "centre"), theme.WIDTH)
    return Scene(theme.WIDTH, math.ceil(whole.height + 8 + MARGIN), theme.GROUND, [whole.at(0, 8)], alt, words)


def panel(title: str, body: Part, *, note: Part | None = None, width: float = FULL) -> Part:
    """A dark card with a heading in capitals, and a `note` at the heading's right. The body may be 18 narrower."""
    inside = width - 18
    note = note or space()
    heading = spread(caption(title, inside - note.width - 4), note, inside) if title else space()
    return framed(slot(column([heading, body], 6), inside, align="left"), theme.PANEL, padding=(9, 8), radius=9)


def caption(title: str, most: float = INNER) -> Part:
    return text(title.upper() if "⟦" not in title else title, 10, theme.QUIET, 700, most=most)


def ruled(rows: Iterable[Part], width: float = INNER, gap: float = 4) -> Part:
    """Rows with a fine line between each and the next."""
    rule = Part([Line([(0, 0.5), (width, 0.5)], theme.LINE)], width, 1)
    return column([part for line in rows for part in (rule, line)][1:], gap)


def chip(markup: str, colour: str = theme.TEXT, fill: str = theme.RAISED, size: float = 11) -> Part:
    return framed(text(markup, size, colour, 700), fill, padding=(7, 3), radius=size)


def draft_chip() -> Part:
    """The mark of a picture that shows what only its viewer may know."""
    return chip(f"{icons.LOCK.inline()} Your draft")


def badge(markup: str, radius: float, fill: str, colour: str = theme.GROUND, *, outline: str | None = None) -> Part:
    """A number or a few letters on a disc, which stretches if they need it to."""
    label = text(markup, max(theme.SMALLEST_TEXT, radius * 1.1), colour, 900)
    width = max(2 * radius, label.width + 4)
    backing = Box((0, 0), (width, 2 * radius), fill, outline, radius, 1.5)
    return layered(Part([backing], width, 2 * radius), label)


def plate(
    emblem: Icon,
    units: Iterable[tuple[Icon, str]],
    style: PlateStyle = "filled",
    *,
    most: float = 140,
    size: float = 12,
    mirrored: bool = False,
) -> Part:
    """A force in its owner's colour: the emblem, then each kind's outline and its count. Past `most` it wraps."""
    colour = emblem.colour or theme.QUIET
    ink = {"filled": theme.GROUND, "spent": theme.QUIET}.get(style, colour)
    digits = ink if style in ("filled", "spent") else theme.TEXT
    mark = stamp(emblem, size * 0.95, theme.GROUND if style == "filled" else colour)
    kinds = [
        row([stamp(icon, size, ink, mirrored=mirrored), text(count, size + 1, digits, 700)], 1) for icon, count in units
    ]
    body = row([mark, flow(kinds, most - mark.width - 11, (4, 0))], 3)
    match style:
        case "filled":
            return framed(body, colour, theme.GROUND, padding=(4, 2))
        case "draft":
            return framed(body, theme.tint(colour, 0.12, theme.GROUND), colour, padding=(4, 2), dashed=True)
        case "spent":
            return framed(body, theme.LINE, padding=(4, 2))
        case "outline":
            return framed(body, theme.GROUND, colour, padding=(4, 1), radius=9)
    return body


def planet(radius: float, colour: str, ring: str | None = None) -> Part:
    """A globe with bands and a shaded side. It is all flat colour, which is quick to draw."""
    light, dark = theme.tint("#FFFFFF", 0.16, colour), theme.tint(theme.GROUND, 0.2, colour)
    middle = (radius, radius)
    shapes: list[Shape] = [Disc(middle, radius, colour)]
    for first, last, fill in ((205, 325, dark), (170, 350, light), (135, 20, dark)):
        corners = [_on_rim(radius, angle) for angle in (first, last, last + 13, first - 13)]
        sag = f"A{radius * 3:.1f} {radius * 3:.1f} 0 0"
        shapes.append(Path(f"M{corners[0]}{sag} 0 {corners[1]}L{corners[2]}{sag} 1 {corners[3]}Z", fill))
    top, foot = _on_rim(radius, 315), _on_rim(radius, 135)
    wide = f"{radius * 1.25:.1f}"
    shapes.append(Path(f"M{top}A{radius} {radius} 0 0 1 {foot}A{wide} {wide} 0 0 0 {top}Z", "#0B101C38"))
    if ring:
        shapes.append(Disc(middle, radius, None, ring, 1.5))
    return Part(shapes, 2 * radius, 2 * radius)


def bar(segments: Iterable[tuple[float, str]], whole: float, width: float, height: float = 9) -> Part:
    """Amounts with their colours, end to end. An amount of `whole` fills the width."""
    shapes, x = [], 0.0
    for amount, colour in segments:
        length = min(width - x, width * amount / whole) if whole > 0 else 0
        if length > 0:
            shapes.append(Box((x, 0), (max(1, length - 1), height), colour, radius=2))
            x += length
    return Part(shapes, width, height)


def pips(filled: int, count: int, width: float, colour: str = theme.TEXT, height: float = 6) -> Part:
    """Progress, as a row of small boxes."""
    step = width / max(1, count)
    boxes = [
        Box((step * index, 0), (step * 0.82, height), colour if index < filled else theme.LINE, radius=1.5)
        for index in range(count)
    ]
    return Part(boxes, width, height)


def legend(entries: Iterable[tuple[Part, str]], width: float = INNER) -> Part:
    """The key to a picture: each sample beside its meaning."""
    keys = [row([sample, text(meaning, 11, theme.QUIET, 600)], 4) for sample, meaning in entries]
    return slot(flow(keys, width, (12, 4)), width, align="left") if keys else space()


def _on_rim(radius: float, degrees: float) -> str:
    angle = math.radians(degrees)
    return f"{radius * (1 + math.cos(angle)):.1f} {radius * (1 + math.sin(angle)):.1f}"
