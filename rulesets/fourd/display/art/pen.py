"""A pen that draws the same outlines at any place, size and angle."""

import cmath
import math
import re
from dataclasses import dataclass, field, replace

from rulesets.kernel import Disc, Icon, Path, Shape, Stamp, theme

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")
_QUARTER = 0.5523
"""How far along its tangents the control points of a quarter circle lie."""

WHITE = "#EAF4FF"
STEEL = "#7890BA"
FIRE = "#F0983E"


def lighter(colour: str, share: float = 0.25) -> str:
    return theme.tint("#FFFFFF", share, colour)


def darker(colour: str, share: float = 0.3) -> str:
    return theme.tint(theme.GROUND, share, colour)


def faint(colour: str, share: float) -> str:
    return f"{colour}{round(share * 255):02x}"


@dataclass(frozen=True)
class Pen:
    """A card's art lies within 55 to each side of the origin, from 34 above it to the foot, 36 below."""

    origin: complex
    turn: complex
    flipped: bool = False
    shapes: list[Shape] = field(default_factory=list)

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> "Pen":
        """A pen that adds to the same shapes."""
        angle = math.radians(-degrees if self.flipped else degrees)
        return replace(self, origin=self._place(x, y), turn=self.turn * cmath.rect(scale, angle))

    def both_sides(self) -> tuple["Pen", "Pen"]:
        """This pen and its mirror image."""
        return self, replace(self, flipped=not self.flipped)

    def fill(self, outline: str, colour: str) -> None:
        """An outline is SVG path data with only the commands M, L, Q, C and Z."""
        self.shapes.append(Path(self._moved(outline), colour))

    def line(self, outline: str, colour: str, stroke: float = 1.5) -> None:
        self.shapes.append(Path(self._moved(outline), None, colour, stroke * abs(self.turn)))

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.fill(f"M{x} {y}L{x + width} {y}L{x + width} {y + height}L{x} {y + height}Z", colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        centre = self._place(x, y)
        self.shapes.append(Disc((centre.real, centre.imag), radius * abs(self.turn), colour))

    def oval(self, across: float, down: float, colour: str) -> None:
        self.fill(_half_oval(across, down) + _half_oval(-across, -down), colour)

    def hoop(self, across: float, down: float, colour: str, stroke: float = 1.5) -> None:
        self.line(_half_oval(across, down) + _half_oval(-across, -down), colour, stroke)

    def arc(self, across: float, down: float, colour: str, stroke: float = 1.5) -> None:
        """The lower half of a hoop, or with a negative `down` the upper."""
        self.line(_half_oval(across, down), colour, stroke)

    def burst(self, points: int, inner: float, outer: float, colour: str) -> None:
        corners = [
            cmath.rect(inner if corner % 2 else outer, math.pi * (corner / points - 0.5))
            for corner in range(2 * points)
        ]
        self.fill("M" + "L".join(f"{corner.real:.1f} {corner.imag:.1f}" for corner in corners) + "Z", colour)

    def icon(self, icon: Icon, x: float, y: float, size: float, colour: str) -> None:
        centre = self._place(x, y)
        self.shapes.append(Stamp(icon, (centre.real, centre.imag), size * abs(self.turn), colour, art=True))

    def _place(self, x: float, y: float) -> complex:
        return self.origin + self.turn * complex(-x if self.flipped else x, y)

    def _moved(self, outline: str) -> str:
        def moved(pair: re.Match[str]) -> str:
            point = self._place(float(pair[1]), float(pair[2]))
            return f"{point.real:.1f} {point.imag:.1f}"

        return _PAIR.sub(moved, outline)


def _half_oval(across: float, down: float) -> str:
    x, y = f"{across:.2f}", f"{down:.2f}"
    left, near_x, near_left = f"{-across:.2f}", f"{across * _QUARTER:.2f}", f"{-across * _QUARTER:.2f}"
    near_y = f"{down * _QUARTER:.2f}"
    return f"M{x} 0C{x} {near_y} {near_x} {y} 0 {y}C{near_left} {y} {left} {near_y} {left} 0"
