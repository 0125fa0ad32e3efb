"""Laying out many cards: as faces where there is room, and as small tiles where there is not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulesets.fourd.content.pack import FourDPack
from rulesets.fourd.content.signs import DEFENSE, MILITARY
from rulesets.fourd.display.art.gallery import art_of
from rulesets.kernel import Box, Scene, Shape, blocks, draw, icons, theme

HALF = (draw.FULL - 5) / 2
"""The width of each of two parts side by side."""

_TALLEST = 1080
"""Of all that is under a heading. A phone shrinks a picture that is much taller."""


@dataclass(frozen=True)
class Size:
    """Of a tile. `art` is the scale of its picture."""

    width: float
    art: float
    text: float

    @property
    def window(self) -> float:
        return 118 * self.art + 2


SMALL = Size(HALF, 0.42, 11)
WIDE = Size(draw.FULL, 0.8, 12.5)


def page(
    title: str,
    subtitle: str,
    parts: Iterable[draw.Part],
    alt: str,
    *,
    corner: draw.Part | None = None,
    words: Sequence[str] = (),
) -> Scene:
    """Parts come in order of importance. One that would make the picture too tall is left out."""
    kept, used = [], 0.0
    for part in parts:
        if used + part.height <= _TALLEST:
            kept.append(part)
            used += part.height + 6
    return draw.page(title, subtitle, kept, alt, corner=corner, words=words)


def cards(pack: FourDPack, faces: Sequence[blocks.CardFace], room: float, title: str = "") -> draw.Part:
    """The fullest form that is no higher than `room`."""
    if not faces:
        return draw.space()
    whole = _titled(title, tile(pack, faces[0], WIDE)) if len(faces) == 1 else blocks.Cards(title, faces).drawn()
    return whole if whole.height <= room else tiles(pack, faces, room, title)


def tiles(pack: FourDPack, faces: Sequence[blocks.CardFace], room: float, title: str = "") -> draw.Part:
    """Two across. Where room is short they lose their text, and then the last are only counted."""
    if not faces:
        return draw.space()
    lines = [tile(pack, faces[0], WIDE)] if len(faces) == 1 else _pairs(pack, faces)
    if sum(line.height + 4 for line in lines) > room:
        lines = _pairs(pack, [replace(face, text="") for face in faces])
    return _titled(title, as_many_as_fit(lines, room, len(faces), 2))


def as_many_as_fit(lines: Sequence[draw.Part], room: float, count: int, across: int = 1) -> draw.Part:
    """Lines that show `count` things between them, with a note of any that there was no room for."""
    kept: list[draw.Part] = []
    used = 0.0
    for line in lines:
        used += line.height + 4
        if used > room:
            more = draw.text(f"and {count - across * len(kept)} more", 11, theme.QUIET, 600)
            return draw.column([*kept, more], 4)
        kept.append(line)
    return draw.column(kept, 4)


def tile(pack: FourDPack, face: blocks.CardFace, size: Size = SMALL, height: float = 0) -> draw.Part:
    """A card that has yet to be paid for has a dashed edge and its price."""
    assert face.ref
    is_species = face.ref.kind == "species"
    art = art_of(pack.species_by_name[face.ref.id] if is_species else pack.by_id[face.ref.id], size.art)
    colour = theme.UNIT if face.dimmed else face.colour
    words = _tile_words(face, size)
    height = max(height, words.height + 8, art.height + 16)
    edge = theme.AVAILABLE if face.lit else theme.tint(colour, 0.6)
    dashed = bool(face.cost) and not face.lit and not is_species
    shapes: list[Shape] = [
        Box((0, 0), (size.width, height), theme.tint(theme.RAISED, 0.3), radius=7),
        Box((0, 0), (size.window, height), theme.tint(colour, 0.13, theme.GROUND), radius=7),
        art.at(size.window / 2, height - 4 * size.art, "centre", "bottom")
        if is_species
        else art.centred((size.window / 2, height / 2)),
        words.at(size.window + 6, height / 2, level="middle"),
        Box((0, 0), (size.width, height), None, edge, 7, 2.2 if face.lit else 1, dashed=dashed),
    ]
    return draw.Part(shapes, size.width, height).standing_for(face.ref)


def figures_key(*more: tuple[draw.Part, str]) -> draw.Part:
    signs = {"Income": icons.COIN, "Military": MILITARY, "Defense": DEFENSE, "Points": icons.CUP}
    return draw.legend([*((draw.stamp(icon, 12), meaning) for meaning, icon in signs.items()), *more])


def _titled(title: str, body: draw.Part) -> draw.Part:
    heading = draw.row([draw.space(9), draw.caption(title)]) if title else draw.space()
    return draw.slot(draw.column([heading, body], 4), draw.FULL, align="left")


def _pairs(pack: FourDPack, faces: Sequence[blocks.CardFace]) -> list[draw.Part]:
    lines = []
    for first in range(0, len(faces), 2):
        pair = faces[first : first + 2]
        height = max(_tile_words(face, SMALL).height + 8 for face in pair)
        lines.append(draw.row([tile(pack, face, SMALL, height) for face in pair], 5))
    return lines


def _tile_words(face: blocks.CardFace, size: Size) -> draw.Part:
    width = size.width - size.window - 10
    price = draw.badge(face.cost, size.text - 2, theme.GOLD) if face.cost else draw.space()
    crown = draw.stamp(icons.CROWN, 12) if face.icon is icons.CROWN else draw.space()
    marks = draw.row([crown, price], 2)
    label = f"{face.number}. {face.name}" if face.number else face.name
    name = draw.paragraph(
        label, width - marks.width - 2, size.text + 1.5, theme.UNIT if face.dimmed else face.colour, 700
    )
    figures = [
        draw.text(f"{figure.icon.inline()} {figure.value}", size.text + 1, weight=700)
        for figure in face.figures
        if figure and figure.icon
    ]
    tags = [
        draw.paragraph(tag, min(width, draw.text_width(tag, size.text, 600) + 1), size.text, ink, 600)
        for tag, ink in face.tags
    ]
    lines = [
        draw.spread(name, marks, width),
        draw.flow([*figures, *tags], width, (size.text - 5, 0)),
        draw.paragraph(face.text, width, size.text),
        draw.paragraph(face.note, width, size.text, theme.QUIET if face.dimmed else theme.AVAILABLE, 600),
    ]
    return draw.column(lines, 1)
