"""A picture described as shapes. Rulesets describe; the bot draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    corner: Point
    size: Point
    fill: str | None
    outline: str | None = None
    radius: float = 10
    stroke: float = 2


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: str | None
    outline: str | None = None
    stroke: float = 2


@dataclass(frozen=True)
class Label:
    """One line of markup, centred vertically on `at`. Past `width` it shrinks, and then is cut short."""

    at: Point
    text: str
    size: int
    colour: str
    width: float
    align: Literal["left", "centre", "right"] = "left"
    bold: bool = False


@dataclass(frozen=True)
class Polygon:
    corners: Sequence[Point]
    fill: str | None
    outline: str | None = None
    stroke: float = 2


@dataclass(frozen=True)
class Arrow:
    start: Point
    end: Point
    fill: str
    width: float
    outline: str | None = None


Shape = Box | Disc | Polygon | Arrow | Label


@dataclass(frozen=True)
class Scene:
    """Shapes are drawn in order, in pixels from the top left. Colours are `#rrggbb`."""

    width: int
    height: int
    background: str
    shapes: Sequence[Shape]
    alt: str
