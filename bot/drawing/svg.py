"""A scene as SVG. Every string in it is escaped, and nothing in it refers to anything outside."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path as File

from bot.drawing.fonts import font_for
from bot.drawing.typesetting import Letters, ems_of, typeset
from rulesets.kernel import Arrow, Box, Disc, Group, Icon, Label, Line, Path, Polygon, Scene, Shape, Stamp, theme
from rulesets.kernel.display.icon import INLINE_SCALE, NOMINAL_SIZE
from rulesets.kernel.display.markup import Names
from rulesets.kernel.display.scene import Point

_BASELINE = 0.33
"""How far below the middle of its capitals a line's baseline lies, in ems."""
_SHARES = {"left": 0, "centre": 0.5, "right": 1}
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


@dataclass(frozen=True)
class Svg:
    source: str
    fonts: tuple[File, ...]
    """The files that its text needs."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.source.encode()).hexdigest()


def svg_of(scene: Scene, names: Names) -> Svg:
    writer = _Writer(names)
    body = writer.shapes(scene.shapes)
    ground = _tag("rect", width=scene.width, height=scene.height, fill=scene.background)
    source = _tag(
        "svg",
        f"<defs>{''.join(writer.definitions.values())}</defs>{ground}{body}",
        xmlns="http://www.w3.org/2000/svg",
        width=scene.width,
        height=scene.height,
        viewBox=f"0 0 {scene.width} {scene.height}",
        stroke_linejoin="round",
        **{"xml:space": "preserve"},
    )
    return Svg(source, tuple(sorted(writer.fonts)))


def _tag(name: str, inside: str = "", /, **attributes: str | float | None) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>"


def _paint(fill: str | None, outline: str | None, stroke: float, dashed: bool = False) -> dict[str, str | float]:
    paint: dict[str, str | float] = {"fill": fill or "none"}
    if outline:
        paint |= {"stroke": outline, "stroke_width": stroke}
    if outline and dashed:
        paint["stroke_dasharray"] = f"{2 + stroke * 1.2:g} {1.6 + stroke * 0.4:g}"
    return paint


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def _flat(*points: complex) -> str:
    return _points((point.real, point.imag) for point in points)


def _arrow(arrow: Arrow) -> str:
    start, end = complex(*arrow.start), complex(*arrow.end)
    control = (start + end) / 2 + (end - start) * 2j * arrow.bend
    heading = (end - control) / (abs(end - control) or 1)
    neck = end - heading * min(abs(end - start), 2.6 * arrow.width)
    wing = heading * 1.6j * arrow.width
    shaft, head = f"M{_flat(start)}Q{_flat(control, neck)}", _flat(end, neck + wing, neck - wing)
    edge = ""
    if arrow.outline:
        edge = _tag("path", d=shaft, **_paint(None, arrow.outline, arrow.width + 3))
        edge += _tag("polygon", points=head, **_paint(arrow.outline, arrow.outline, 3))
    body = _tag("path", d=shaft, **_paint(None, arrow.fill, arrow.width, arrow.dashed))
    return edge + body + _tag("polygon", points=head, fill=arrow.fill)


class _Writer:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.definitions: dict[str, str] = {}
        self.fonts: set[File] = set()

    def shapes(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self._shape, shapes))

    def _shape(self, shape: Shape) -> str:
        match shape:
            case Group():
                return self._group(shape)
            case Label():
                return self._label(shape)
            case Stamp():
                colour = shape.colour or shape.icon.colour or theme.TEXT
                return self._icon(shape.icon, shape.centre, shape.size / NOMINAL_SIZE, colour, shape.mirrored)
            case Box():
                (x, y), (width, height) = shape.corner, shape.size
                paint = _paint(shape.fill, shape.outline, shape.stroke, shape.dashed)
                return _tag("rect", x=x, y=y, width=width, height=height, rx=shape.radius, **paint)
            case Disc():
                fill = self._glow(shape.fill) if shape.glow and shape.fill else shape.fill
                paint = _paint(fill, shape.outline, shape.stroke, shape.dashed)
                return _tag("circle", cx=shape.centre[0], cy=shape.centre[1], r=shape.radius, **paint)
            case Polygon():
                paint = _paint(shape.fill, shape.outline, shape.stroke, shape.dashed)
                return _tag("polygon", points=_points(shape.corners), **paint)
            case Line():
                paint = _paint(None, shape.colour, shape.stroke, shape.dashed)
                return _tag("polyline", points=_points(shape.points), **paint)
            case Path():
                return _tag("path", d=shape.data, **_paint(shape.fill, shape.outline, shape.stroke))
            case Arrow():
                return _arrow(shape)

    def _group(self, group: Group) -> str:
        inside = self.shapes(group.shapes)
        if not inside or (group.shift == (0, 0) and not group.ref and not group.crop):
            return inside
        return _tag(
            "g",
            inside,
            transform=f"translate({_points([group.shift])})",
            data_ref=f"{group.ref.kind}:{group.ref.id}" if group.ref else None,
            clip_path=self._crop(group.crop) if group.crop else None,
        )

    def _crop(self, corner: Point) -> str:
        name = f"crop-{len(self.definitions)}"
        self.definitions[name] = _tag("clipPath", _tag("rect", width=corner[0], height=corner[1]), id=name)
        return f"url(#{name})"

    def _glow(self, colour: str) -> str:
        name = f"glow-{colour.lstrip('#')}"
        stops = _tag("stop", offset=0.15, stop_color=colour) + _tag("stop", offset=1, stop_color=colour, stop_opacity=0)
        self.definitions[name] = _tag("radialGradient", stops, id=name)
        return f"url(#{name})"

    def _icon(self, icon: Icon, centre: Point, scale: float, colour: str, mirrored: bool = False) -> str:
        name = f"icon-{icon.name}"
        if name not in self.definitions:
            layers = _tag("path", d=icon.path) + "".join(_tag("path", d=path, fill=fill) for path, fill in icon.details)
            self.definitions[name] = _tag("g", layers + self._letter(icon), id=name, fill_rule="evenodd")
        transform = f"translate({_points([centre])}) scale({-scale if mirrored else scale:.3f} {scale:.3f})"
        return _tag("use", href=f"#{name}", transform=transform, fill=colour)

    def _letter(self, icon: Icon) -> str:
        if icon.letter is None:
            return ""
        letter, colour = icon.letter
        font = font_for(letter[0], 900)
        assert font
        size = icon.height * 0.68
        return self._text(Letters(letter, font, 900, 0), icon.letter_at, size, fill=colour, text_anchor="middle")

    def _label(self, label: Label) -> str:
        line = typeset(label, self.names)
        halo = _paint(label.colour, label.halo, 3) | ({"paint_order": "stroke"} if label.halo else {})
        if len(line.pieces) == 1 and isinstance(line.pieces[0], Letters):
            # The anchor allows for kerning and shaping, which the measured width does not.
            return self._text(line.pieces[0], label.at, line.size, text_anchor=_ANCHORS[label.align], **halo)
        x, y = label.at[0] - line.width * _SHARES[label.align], label.at[1]
        written = []
        for piece in line.pieces:
            width = ems_of(piece) * line.size
            if isinstance(piece, Icon):
                # On a backing of its own colour an icon would vanish, so with dark text it is dark too.
                colour = label.colour if label.colour == theme.GROUND and not piece.details else piece.colour
                written.append(self._icon(piece, (x + width / 2, y), line.size * INLINE_SCALE, colour or label.colour))
            else:
                written.append(self._text(piece, (x, y), line.size, **halo))
            x += width
        return "".join(written)

    def _text(self, letters: Letters, at: Point, size: float, **attributes: str | float) -> str:
        self.fonts.add(letters.font.path)
        return _tag(
            "text",
            escape(letters.text),
            x=at[0],
            y=at[1] + size * _BASELINE,
            font_family=f"'{letters.font.family}'",
            font_size=size,
            font_weight=letters.weight,
            **attributes,
        )
