"""The geometry of a grid of flat-topped hexes, in axial coordinates: `q` rises to the right and `r` downward."""

import math

__all__ = ["HEIGHT", "ORIGIN", "Hex", "Point", "centre", "corners", "distance", "neighbours", "ring", "within"]

Hex = tuple[int, int]
"""`q` and `r`."""
Point = tuple[float, float]
"""`x` to the right and `y` downward."""

ORIGIN: Hex = (0, 0)
HEIGHT = math.sqrt(3)
"""From the top of a hex of radius 1 to its foot."""

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def neighbours(cell: Hex) -> list[Hex]:
    """The six hexes that touch one, clockwise from the top."""
    q, r = cell
    return [(q + right, r + down) for right, down in _STEPS]


def distance(one: Hex, other: Hex) -> int:
    """How many steps lead from one hex to another."""
    right, down = one[0] - other[0], one[1] - other[1]
    return max(abs(right), abs(down), abs(right + down))


def ring(cell: Hex) -> int:
    """Which ring round the origin a hex is in. The origin is ring 0."""
    return distance(cell, ORIGIN)


def within(rings: int) -> list[Hex]:
    """The origin and so many rings round it, column by column from the left."""
    span = range(-rings, rings + 1)
    return [(q, r) for q in span for r in span if ring((q, r)) <= rings]


def centre(cell: Hex) -> Point:
    """Where a hex of radius 1 is drawn, from the centre of the origin."""
    q, r = cell
    return 1.5 * q, HEIGHT * (r + q / 2)


def corners(middle: Point, radius: float) -> list[Point]:
    """The outline of a hex, clockwise from its right corner."""
    x, y = middle
    angles = [corner * math.pi / 3 for corner in range(6)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
