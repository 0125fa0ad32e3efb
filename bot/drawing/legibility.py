"""Finding what a phone could not read in a scene: text that is small, cut short, covered or off the edge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.drawing.typesetting import typeset
from rulesets.kernel import Box, Disc, Group, Label, Scene, Shape, Stamp, theme
from rulesets.kernel.display.icon import NOMINAL_SIZE
from rulesets.kernel.display.markup import Names, plain
from rulesets.kernel.display.scene import Point

TALLEST = 3.0
"""As a multiple of the width. Discord shrinks a taller picture until it cannot be read."""

_TOLERANCE = 0.75
_INK_HEIGHT = 0.8
_SHARES = {"left": 0, "centre": 0.5, "right": 1}
_SQUARE_IN_DISC = 0.7


@dataclass(frozen=True)
class _Area:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "_Area":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def meets(self, other: "_Area") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across > _TOLERANCE and down > _TOLERANCE

    def holds(self, other: "_Area") -> bool:
        overhangs = (self.left - other.left, self.top - other.top, other.right - self.right, other.bottom - self.bottom)
        return max(overhangs) <= _TOLERANCE


@dataclass(frozen=True)
class _Mark:
    """Something that must be read, or without a name a backing that hides whatever is under it."""

    area: _Area
    name: str = ""
    faults: tuple[str, ...] = ()


def faults_in(scene: Scene, names: Names) -> list[str]:
    faults = []
    if scene.height > TALLEST * scene.width:
        faults.append(f"It is {scene.height} high, which is over {TALLEST:g} times its width.")
    if not scene.alt:
        faults.append("It has no alt text.")
    to_read: list[_Mark] = []
    canvas = _Area(0, 0, scene.width, scene.height)
    for mark in _Surveyor(names, scene.width / theme.WIDTH).marks(scene.shapes, (0, 0), canvas, cropped=False):
        where = f"at {mark.area.left:.0f}, {mark.area.top:.0f}"
        faults += [f"{mark.name} {where} {fault}." for fault in mark.faults]
        covered = [earlier for earlier in to_read if earlier.area.meets(mark.area)]
        faults += [f"{mark.name or 'A filled shape'} {where} lies over {earlier.name}." for earlier in covered]
        if mark.name:
            to_read.append(mark)
    return faults


@dataclass(frozen=True)
class _Surveyor:
    names: Names
    units_per_pixel: float

    def marks(self, shapes: Iterable[Shape], origin: Point, frame: _Area, *, cropped: bool) -> Iterator[_Mark]:
        """What lies wholly outside a crop was meant to be left out."""
        for shape in shapes:
            if isinstance(shape, Group):
                x, y = origin[0] + shape.shift[0], origin[1] + shape.shift[1]
                inner = _Area(x, y, x + shape.crop[0], y + shape.crop[1]) if shape.crop else frame
                yield from self.marks(shape.shapes, (x, y), inner, cropped=cropped or bool(shape.crop))
            elif (mark := self._mark(shape, origin)) and (frame.meets(mark.area) or not cropped):
                if mark.name and not frame.holds(mark.area):
                    mark = _Mark(mark.area, mark.name, (*mark.faults, "runs off the edge"))
                yield mark

    def _mark(self, shape: Shape, origin: Point) -> _Mark | None:
        def placed(x: float, y: float) -> Point:
            return origin[0] + x, origin[1] + y

        match shape:
            case Label() if shape.text.strip():
                return self._label(shape, placed(*shape.at))
            case Stamp() if not shape.art:
                width, height = (side * shape.size / NOMINAL_SIZE for side in shape.icon.size)
                return _Mark(_Area.around(placed(*shape.centre), width, height), f"The icon {shape.icon.name}")
            case Box() if _is_opaque(shape.fill):
                left, top = placed(*shape.corner)
                inset = min(shape.radius, shape.size[1] / 2) * (1 - _SQUARE_IN_DISC)
                return _Mark(
                    _Area(left + inset, top + inset, left + shape.size[0] - inset, top + shape.size[1] - inset)
                )
            case Disc() if _is_opaque(shape.fill) and not shape.glow:
                side = 2 * shape.radius * _SQUARE_IN_DISC
                return _Mark(_Area.around(placed(*shape.centre), side, side))
        return None

    def _label(self, label: Label, at: Point) -> _Mark:
        line = typeset(label, self.names)
        faults = []
        if (pixels := line.size / self.units_per_pixel) < theme.SMALLEST_TEXT:
            faults.append(f"is {pixels:.1f} pixels high")
        if line.cut:
            faults.append("is cut short")
        middle = at[0] + line.width * (0.5 - _SHARES[label.align]), at[1]
        area = _Area.around(middle, line.width, line.size * _INK_HEIGHT)
        return _Mark(area, f"“{plain(label.text, self.names)}”", tuple(faults))


def _is_opaque(fill: str | None) -> bool:
    return fill is not None and len(fill) <= len("#rrggbb")
