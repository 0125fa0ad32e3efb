"""A picture described as shapes. Rulesets describe; the bot draws. Colours are `#rrggbb`, or `#rrggbbaa`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rulesets.kernel.display.icon import NOMINAL_SIZE, Icon
from rulesets.kernel.display.refs import Ref

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]


@dataclass(frozen=True)
class Box:
    corner: Point
    size: Point
    fill: str | None
    outline: str | None = None
    radius: float = 10
    stroke: float = 2
    _: KW_ONLY
    dashed: bool = False


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: str | None
    outline: str | None = None
    stroke: float = 2
    _: KW_ONLY
    dashed: bool = False
    glow: bool = False
    """The fill fades to nothing at the rim. It is slow to draw, so keep it for a few."""


@dataclass(frozen=True)
class Label:
    """One line of markup, centred vertically on `at`.

    Past `width` it shrinks a little, then the players' names in it are shortened, and only then is it cut short.
    """

    at: Point
    text: str
    size: float
    colour: str
    width: float
    align: Align = "left"
    bold: bool = False
    _: KW_ONLY
    weight: int = 400
    """400, 600, 700 or 900. `bold` is 700."""
    halo: str | None = None
    """An edge round the letters, for text that lies over lines."""


@dataclass(frozen=True)
class Polygon:
    corners: Sequence[Point]
    fill: str | None
    outline: str | None = None
    stroke: float = 2
    _: KW_ONLY
    dashed: bool = False


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    colour: str
    stroke: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Path:
    """Any outline, as SVG path data. It is for code's own art, never for anything read from a pack."""

    data: str
    fill: str | None
    outline: str | None = None
    stroke: float = 1


@dataclass(frozen=True)
class Arrow:
    start: Point
    end: Point
    fill: str
    width: float
    outline: str | None = None
    _: KW_ONLY
    dashed: bool = False
    bend: float = 0
    """How far its middle swings to its right, as a share of its length."""


@dataclass(frozen=True)
class Stamp:
    """An icon, in its own colour unless it is given one."""

    icon: Icon
    centre: Point
    size: float = NOMINAL_SIZE
    colour: str | None = None
    _: KW_ONLY
    mirrored: bool = False
    art: bool = False
    """It is decoration or a backing, so other things may lie over it."""


@dataclass(frozen=True)
class Group:
    """Shapes that are moved together, and may stand for one thing on the table."""

    shapes: Sequence["Shape"]
    shift: Point = (0, 0)
    ref: Ref | None = None
    crop: Point | None = None
    """If set, only what lies between the group's origin and this corner is drawn."""


Shape = Box | Disc | Polygon | Arrow | Label | Line | Path | Stamp | Group


@dataclass(frozen=True)
class Scene:
    """Shapes are drawn in order, in units from the top left."""

    width: int
    height: int
    background: str
    shapes: Sequence[Shape]
    alt: str
    """What it shows, in a sentence or two of markup, for someone who cannot see it."""
    text: Sequence[str] = ()
    """Its facts as lines of markup, for where nothing else gives them in words."""
