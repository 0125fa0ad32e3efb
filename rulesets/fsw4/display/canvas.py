"""What the whole map and the close view share: where places lie, their hexagons, and what is drawn at each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rulesets.fsw4.content.insignia import SIDE_WASHES
from rulesets.fsw4.display.arrows import Footprint, Style, arrows
from rulesets.fsw4.display.overlay import Overlay
from rulesets.fsw4.display.room import Point, Rect, Room
from rulesets.kernel import Box, Group, Path, Polygon, Ref, Shape, draw, hexes, theme

_SPACE, _BORDER = "#111828", "#3A4868"

MAP = Ref("map", "whole")


class Canvas:
    """`radius` is a hexagon's, and `origin` is where the middle of the chart's grid lies."""

    def __init__(
        self, overlay: Overlay, radius: float, origin: Point, height: float, width: float = theme.WIDTH
    ) -> None:
        self.overlay, self.game, self.chart = overlay, overlay.game, overlay.game.chart
        self.radius, self.origin = radius, origin
        self.room = Room(width, height)
        self.drawn_at: defaultdict[str, list[Rect]] = defaultdict(list)
        """What is drawn for each place. Its arrows aim at the middle of the first."""

    def at(self, place: str) -> Point:
        x, y = self.chart.spot(place)
        return self.origin[0] + x * self.radius, self.origin[1] + y * self.radius

    def anchor(self) -> Shape:
        """An unseen box that covers the same areas at any radius, by which one drawing is laid over another."""
        xs, ys = zip(*map(self.at, self.chart.areas), strict=True)
        return Box((min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys)), None)

    def put(self, place: str, part: draw.Part, centres: Iterable[Point], slack: float = 0) -> bool:
        """Draw something for a place at the first of some centres that is free, if one is."""
        rect = self.room.fit(part, centres, self.chart.refs[place], slack=slack)
        if rect:
            self.drawn_at[place].append(rect)
        return rect is not None

    def hexagons(self, areas: Sequence[str]) -> Iterator[Shape]:
        overlay = self.overlay
        for area in areas:
            side = overlay.fleet_side(area)
            fill = _SPACE if side is None else SIDE_WASHES[side]
            corners = [end for edge in self._edges(area, self.radius) for end in edge]
            yield Group([Polygon(corners, fill)], ref=self.chart.refs[area])
        yield self._outlines(areas, self.radius, _BORDER, 1)
        offered = [area for area in areas if area in overlay.offered]
        yield self._outlines(offered, self.radius, theme.tint(theme.AVAILABLE, 0.7), 1.5)
        for area in areas:
            if colour := overlay.subjects.get(area):
                yield self._outlines([area], self.radius - 1, colour, 2.4)

    def _outlines(self, areas: Sequence[str], radius: float, colour: str, stroke: float) -> Shape:
        edges = (sorted(edge) for area in areas for edge in self._edges(area, radius))
        strokes = dict.fromkeys(f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" for (x, y), (to_x, to_y) in edges)
        return Path("".join(strokes), None, colour, stroke) if strokes else Group([])

    def _edges(self, area: str, radius: float) -> Iterator[tuple[Point, Point]]:
        """A hexagon's sides, cut off at the top and the foot of the map. Cropping would double the cost of drawing."""
        corners = hexes.corners(self.at(area), radius)
        for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
            level, to_level = (min(max(end, 0), self.room.height) for end in (y, to_y))
            if (level, to_level) == (y, to_y):
                yield (x, y), (to_x, to_y)
            elif level != to_level:
                slope = (to_x - x) / (to_y - y)
                yield (x + (level - y) * slope, level), (x + (to_level - y) * slope, to_level)

    def ring_colour(self, place: str) -> str | None:
        return theme.AVAILABLE if place in self.overlay.offered else self.overlay.subjects.get(place)

    def arrows(self, style: Style) -> list[Shape]:
        """Those with an end in the picture."""
        routes = [route for route in self.overlay.routes if self.drawn_at[route.start] or self.drawn_at[route.end]]
        footprints = {}
        for place in (place for route in routes for place in (route.start, route.end)):
            rects = self.drawn_at[place]
            footprints[place] = Footprint(rects[0].centre if rects else self.at(place), rects)
        return arrows(self.game, routes, footprints, self.room, style)
