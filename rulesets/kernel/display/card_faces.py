"""One template for every game's cards."""

import zlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise

from rulesets.kernel.display import icons, theme
from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.layout import Part, column, flow, paragraph, row, slot, space, spread, stamp, text
from rulesets.kernel.display.metrics import text_width
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.display.scene import Box, Line, Path, Shape
from rulesets.kernel.display.widgets import FULL, badge

_KIND_COLOURS = ("#62CB9A", "#74B3FF", "#F2C75C", "#E58AD0", "#FF9B85", "#B9A4FF")
_GAP = 5
_PAD = 7
_LONG_TEXT = 130
_RADIUS = 9
_PRICE_RADIUS = 11


@dataclass(frozen=True)
class Figure:
    """A number with an icon. It keeps its slot on every card, so cards can be compared down a column."""

    label: str
    value: str
    icon: Icon | None = None
    colour: str | None = None


@dataclass(frozen=True)
class CardFace:
    """A name, a kind and a text are enough, and any pack's card has those."""

    name: str
    kind: str
    text: str
    _: KW_ONLY
    colour: str = ""
    """By default, one that follows from the kind."""
    icon: Icon = icons.CARD
    art: Part | None = None
    """At most 110 wide. It stands on the name's band, which hides whatever runs past its foot."""
    cost: str = ""
    usual_cost: str = ""
    """Shown struck out, if the reader pays another price."""
    number: str = ""
    """What a player types for it."""
    tags: Sequence[tuple[str, str]] = ()
    """Short markup, each with its colour."""
    flavour: str = ""
    figures: Sequence[Figure | None] = ()
    note: str = ""
    """How it stands now, such as "Active" or "Exhausted"."""
    lit: bool = False
    """It is chosen, or can be."""
    dimmed: bool = False
    ref: Ref | None = None

    def line(self) -> str:
        """The whole card in words."""
        figures = [f"{figure.label} {figure.value}" for figure in self.figures if figure]
        facts = [self.kind, self.cost, *(tag for tag, _ in self.tags), *figures, self.note]
        head = f"{self.number}. {self.name}" if self.number else self.name
        words = f"{head} ({', '.join(filter(None, facts))})"
        return f"{words}: {self.text}" if self.text else words


def card_grid(faces: Sequence[CardFace], width: float = FULL) -> Part:
    """Three across, or fewer where there are fewer cards or their texts are long. No text is ever cut."""
    if not faces:
        return space()
    wordy = max(len(face.text) for face in faces) > _LONG_TEXT
    across = min(len(faces), 2 if wordy or len(faces) == 4 else 3)
    if len(faces) == 1 and not wordy:
        across = 2
    card_width = (width - _GAP * (across - 1)) / across
    starts = [*range(0, len(faces), across), len(faces)]
    return column([_card_row(faces[first:last], card_width) for first, last in pairwise(starts)], _GAP)


def _card_row(faces: Sequence[CardFace], width: float) -> Part:
    """Neighbours share the heights of their sections, so that their names and figures line up."""
    sections = [(_head(face, width), _name(face, width), _body(face, width), _figures(face, width)) for face in faces]
    heights = [max(part.height for part in alike) for alike in zip(*sections, strict=True)]
    return row([_card(face, parts, heights, width) for face, parts in zip(faces, sections, strict=True)], _GAP)


def _card(face: CardFace, sections: Sequence[Part], heights: Sequence[float], width: float) -> Part:
    head, name, body, figures = sections
    colour = _colour(face)
    name_top = heights[0] + 8
    body_top = name_top + heights[1] + 6
    figures_top = body_top + heights[2] + 9
    height = figures_top + heights[3] + 5 if heights[3] else figures_top
    corner = f"a{_RADIUS} {_RADIUS} 0 0 1"
    left_corner, right_corner = f"{corner} {_RADIUS} {-_RADIUS}", f"{corner} {_RADIUS} {_RADIUS}"
    top = f"M0 {name_top}V{_RADIUS}{left_corner}H{width - _RADIUS}{right_corner}V{name_top}Z"
    shapes: list[Shape] = [
        Box((0, 0), (width, height), theme.tint(theme.RAISED, 0.3), radius=_RADIUS),
        Path(top, theme.tint(colour, 0.13, theme.GROUND)),
        (face.art or space()).at(width / 2, name_top - 4, "centre", "bottom"),
        Box((0, name_top), (width, heights[1] + 6), colour, radius=0),
        head.at(_PAD, 4),
        name.at(_PAD, name_top + 3 + heights[1] / 2, level="middle"),
        body.at(_PAD, body_top + 4),
    ]
    if figures.height:
        shapes.append(Line([(_PAD, figures_top - 1), (width - _PAD, figures_top - 1)], theme.LINE))
        shapes.append(figures.at(_PAD, figures_top + 3))
    if face.lit:
        shapes.append(Box((0, 0), (width, height), None, theme.AVAILABLE, _RADIUS, 2.5))
    else:
        shapes.append(Box((0, 0), (width, height), None, theme.tint(colour, 0.5), _RADIUS, 1))
    return Part(shapes, width, height).standing_for(face.ref)


def _colour(face: CardFace) -> str:
    if face.dimmed:
        return theme.UNIT
    return face.colour or _KIND_COLOURS[zlib.crc32(face.kind.encode()) % len(_KIND_COLOURS)]


def _head(face: CardFace, width: float) -> Part:
    inside = width - 2 * _PAD
    price = badge(face.cost, _PRICE_RADIUS, theme.GOLD) if face.cost else space()
    sign = stamp(face.icon, 11, _colour(face))
    kind = paragraph(face.kind.upper(), inside - price.width - sign.width, 10, _colour(face), 700)
    heading = slot(spread(row([sign, kind], 3), price, inside + 3), inside, align="left")
    usual = _struck_out(face.usual_cost) if face.usual_cost else space()
    if face.art is None:
        return column([heading, usual], align="right")
    window = slot(usual, inside, max(face.art.height, usual.height), "right", "top")
    return column([slot(heading, height=max(heading.height, 2 * _PRICE_RADIUS)), window])


def _struck_out(price: str) -> Part:
    label = text(price, 11, theme.QUIET, 700)
    stroke = Line([(-1, label.height * 0.7), (label.width + 1, label.height * 0.35)], theme.TEXT, 1.2)
    return Part([*label.shapes, stroke], label.width, label.height)


def _name(face: CardFace, width: float) -> Part:
    number = text(face.number, 12, theme.tint(theme.GROUND, 0.75, _colour(face)), 700) if face.number else space()
    room = width - 2 * _PAD - (number.width + 4 if face.number else 0)
    size = 14 if text_width(face.name, 14, 700) <= room else 12.5
    if any(text_width(word, size, 700) > room for word in face.name.split()):
        size = 11
    return row([number, paragraph(face.name, room, size, theme.GROUND, 700)], 4)


def _body(face: CardFace, width: float) -> Part:
    inside = width - 2 * _PAD
    tags = [
        text(tag, 12, colour, 700) if text_width(tag, 12, 700) <= inside else paragraph(tag, inside, 12, colour, 700)
        for tag, colour in face.tags
    ]
    rules = paragraph(face.text, inside) if face.text else paragraph(face.flavour, inside, 11, theme.QUIET)
    note = paragraph(face.note, inside, 11, theme.QUIET if face.dimmed else theme.AVAILABLE, 700)
    return column([flow(tags, inside, (7, 1)), rules, note], 2)


def _figures(face: CardFace, width: float) -> Part:
    if not any(face.figures):
        return space()
    room = (width - 2 * _PAD) / len(face.figures)
    return row([figure_part(figure, room) if figure else space(room) for figure in face.figures], level="top")


def figure_part(figure: Figure, width: float, size: float = 16) -> Part:
    """The icon, or without one the label, above the number."""
    if figure.icon:
        sign = slot(stamp(figure.icon, 14, figure.colour), height=16)
    else:
        sign = paragraph(figure.label, width - 2, 10, theme.QUIET, 600, align="centre")
    return column([sign, text(figure.value, size, weight=700, width=width, align="centre")], align="centre")
