"""Arrows between places, each bent to cross as little of the map as it can."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulesets.fsw4.display.overlay import Route
from rulesets.fsw4.display.room import Point, Rect, Room
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Arrow, Shape, draw, theme

_BENDS = (0.05, -0.05, 0.16, -0.16, 0.3, -0.3, 0.48, -0.48, 0.7, -0.7)
_BENDS_BETWEEN_AREAS = _BENDS[:4]
"""An arrow that swung wider would seem to pass through a third area."""
_STEPS = 24
_COST_OF_BEND = 5
_ALONG = (0.45, 0.35, 0.55, 0.25, 0.65, 0.1)
_BESIDE = (0, 12, -12, 12j, -12j, 11 + 11j, -11 - 11j, 11 - 11j, -11 + 11j, 24, -24, 24j, -24j)
_MOST_NUMBERS = 2


class Footprint(NamedTuple):
    """Where a place's arrows aim, and what is drawn there for them to stop short of."""

    centre: Point
    rects: Sequence[Rect]

    def covers(self, point: complex) -> bool:
        x, y = point.real, point.imag
        return any(left - 2 < x < right + 2 and top - 2 < y < foot + 2 for left, top, right, foot in self.rects)


class Style(NamedTuple):
    width: float
    badge_radius: float
    length: float
    """What an arrow needs if its direction and its number are both to show."""


def arrows(
    game: Fsw4, routes: Sequence[Route], footprints: Mapping[str, Footprint], room: Room, style: Style
) -> list[Shape]:
    """Draw them beneath the room's shapes. Their numbers are put in the room."""
    shapes: list[Shape] = []
    used: set[tuple[int, int]] = set()
    for route, numbers in _bundled(routes).items():
        bends = _BENDS_BETWEEN_AREAS if {route.start, route.end} <= game.chart.areas.keys() else _BENDS
        paths = {bend: _path(footprints[route.start], footprints[route.end], bend) for bend in bends}
        points = _clearest(paths, room, used, style.length)
        points = [point for point in points if 0 <= point.imag <= room.height]
        if len(points) < 2:
            continue
        used.update(map(_square, points))
        start, end, colour = points[0], points[-1], game.colour(route.faction)
        middle = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
        bend = ((middle - (start + end) / 2) / (end - start)).imag
        shapes.append(Arrow(_xy(start), _xy(end), colour, style.width, theme.GROUND, dashed=bool(numbers), bend=bend))
        if numbers:
            room.reserve(Rect.around(_xy(end + (points[-2] - end) / abs(points[-2] - end) * 4), 7, 7))
            label = ",".join(numbers) if len(numbers) <= _MOST_NUMBERS else f"{numbers[0]}…{numbers[-1]}"
            badge = draw.badge(label, style.badge_radius, colour, outline=theme.GROUND)
            spots = (_xy(points[int(share * len(points))] + shift) for shift in _BESIDE for share in _ALONG)
            room.fit(badge, spots, slack=1.5)
    return shapes


def _bundled(routes: Sequence[Route]) -> dict[Route, list[str]]:
    """Orders that go the same way share an arrow. Attacks come first, to have the clearest paths."""
    bundles: dict[Route, list[str]] = {}
    for route in sorted(routes, key=lambda route: not route.hostile):
        numbers = bundles.setdefault(route._replace(number=""), [])
        if route.number:
            numbers.append(route.number)
    return bundles


def _clearest(
    paths: dict[float, list[complex]], room: Room, used: set[tuple[int, int]], length: float
) -> list[complex]:
    """`paths` are by their bend, the straightest first."""
    best, least = list[complex](), float("inf")
    for bend, points in paths.items():
        cost = _COST_OF_BEND * abs(bend)
        if cost >= least:
            break
        cost += 14 * max(0, 1 - abs(points[-1] - points[0]) / length)
        for point in points:
            spot = Rect.around(_xy(point), 3, 3)
            if not (room.holds(spot) and room.is_free(spot)):
                cost += 1
            elif _square(point) in used:
                cost += 0.5
        if cost < least:
            best, least = points, cost
    return best


def _path(first: Footprint, last: Footprint, bend: float) -> list[complex]:
    """The points of a curve that lie between what is drawn at its two ends. There are at least two."""
    start, end = complex(*first.centre), complex(*last.centre)
    shares = (step / _STEPS for step in range(_STEPS + 1))
    points = [start + (end - start) * (share + 4j * bend * share * (1 - share)) for share in shares]
    arrives = next((step for step in range(2, _STEPS) if last.covers(points[step])), _STEPS)
    leaves = max((step for step in range(arrives) if first.covers(points[step])), default=0)
    return points[min(leaves + 1, arrives - 2) : arrives]


def _square(point: complex) -> tuple[int, int]:
    return round(point.real / 8), round(point.imag / 8)


def _xy(point: complex) -> Point:
    return point.real, point.imag
