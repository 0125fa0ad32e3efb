"""A system with its neighbours, a system alone, and two side by side. Each has its key."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulesets.kernel import Arrow, Group, Polygon, Ref, Shape, draw, hexes, theme
from rulesets.ti3.content.hexes import BESIDE, board, distance, position
from rulesets.ti3.display.maps import art, close_hex, key
from rulesets.ti3.display.maps.chart import Chart, Course

_RADIUS = 79
_HEIGHT = 3 * _RADIUS * hexes.HEIGHT
_ALONE_RADIUS = 128
_PAIR_RADIUS = 96
_KEYS_BESIDE = 14
_KEYS_A_CORNER = 4
"""There is room for one fewer where an arrow comes in from outside."""


def neighbourhood(chart: Chart, system: str, marks: Sequence[key.Entry] = ()) -> draw.Part:
    """Seven hexes. Whatever comes from further away comes in between two of them, under its system's name."""
    middle = _middle(chart, system)
    places = {name: _offset(middle, name) for name in (middle, *BESIDE[middle])}
    laid = {name: at for name, at in places.items() if name in chart.sectors}
    gaps = [name for name in board(chart.game.seat_count) if name in places and name not in laid]
    shapes: list[Shape] = [Group(_gap(name), _point(places[name])) for name in gaps]
    shapes += [
        Group([close_hex.ground(chart, chart.sectors[name], _RADIUS - 1)], _point(at)) for name, at in laid.items()
    ]
    shapes += _arrows(chart.courses, middle, laid)
    shapes += [
        Group(close_hex.contents(chart, chart.sectors[name], _RADIUS - 1), _point(at)) for name, at in laid.items()
    ]
    sky = Group([art.stars(theme.WIDTH, _HEIGHT - 130)], (0, 65))
    distant = any(not {course.origin, course.target} <= laid.keys() for course in chart.courses)
    a_corner = _KEYS_A_CORNER - 1 if distant else _KEYS_A_CORNER
    entries = key.close_entries(marks, [chart.sectors[name] for name in laid], 4 * a_corner)
    return _keyed([sky, Group(shapes, (theme.WIDTH / 2, _HEIGHT / 2))], _HEIGHT, entries, a_corner)


def every_system(chart: Chart) -> list[Group]:
    """Each by itself, round the origin."""
    return [
        Group(
            [close_hex.ground(chart, sector, _RADIUS), *close_hex.contents(chart, sector, _RADIUS)],
            ref=Ref("system", name),
        )
        for name, sector in chart.sectors.items()
    ]


def alone(chart: Chart, system: str, marks: Sequence[key.Entry] = ()) -> draw.Part:
    sector, height = chart.sectors[system], _ALONE_RADIUS * hexes.HEIGHT
    shapes = [close_hex.ground(chart, sector, _ALONE_RADIUS), *close_hex.contents(chart, sector, _ALONE_RADIUS)]
    large = draw.Part([Group(shapes, (_ALONE_RADIUS, height / 2))], 2 * _ALONE_RADIUS, height)
    return draw.spread(
        large, key.corner(key.close_entries(marks, [sector], _KEYS_BESIDE), right=True), theme.WIDTH - 16
    )


def pair(chart: Chart, systems: Sequence[str], marks: Sequence[key.Entry] = ()) -> draw.Part:
    """The two systems of a transfer, which a wormhole may join."""
    height = _PAIR_RADIUS * hexes.HEIGHT
    left, right = sorted(systems)
    places = {left: theme.WIDTH / 2 - _PAIR_RADIUS - 1, right: theme.WIDTH / 2 + _PAIR_RADIUS + 1}
    shapes: list[Shape] = []
    for system, x in places.items():
        sector = chart.sectors[system]
        drawn = [close_hex.ground(chart, sector, _PAIR_RADIUS), *close_hex.contents(chart, sector, _PAIR_RADIUS)]
        shapes.append(Group(drawn, (x, height / 2)))
    for course in chart.courses:
        way = 1 if course.origin == left else -1
        middle = complex(theme.WIDTH / 2, height / 2 - way * 56)
        shapes.append(_arrow(course, middle - way * 27, middle + way * 27, -0.1))
    return _keyed(shapes, height, key.close_entries(marks, [chart.sectors[name] for name in places], 12), 0)


def _middle(chart: Chart, system: str) -> str:
    """At a corner of the galaxy the view moves inward, since it then shows more and loses nothing."""
    needed = {system, *BESIDE[system], *(end for course in chart.courses for end in (course.origin, course.target))}
    inner = (near for near in BESIDE[system] if needed <= {near, *BESIDE[near]})
    return next(inner, system)


def _offset(middle: str, system: str) -> complex:
    return (complex(*position(system)) - complex(*position(middle))) * _RADIUS


def _point(at: complex) -> hexes.Point:
    return at.real, at.imag


def _gap(system: str) -> list[Shape]:
    name = draw.text(system, 12, theme.QUIET, 700).centred((0, 0))
    return [Polygon(hexes.corners((0, 0), _RADIUS - 1), theme.GROUND, art.EDGE, 0.8, dashed=True), name]


def _arrow(course: Course, start: complex, end: complex, bend: float = 0) -> Arrow:
    colour = theme.colour_of(course.seat)
    return Arrow(_point(start), _point(end), colour, 4.4, theme.GROUND, dashed=course.draft, bend=bend)


def _arrows(courses: Sequence[Course], middle: str, places: dict[str, complex]) -> Iterator[Shape]:
    seams = [cmath.rect(1, corner * math.tau / 6) for corner in range(6)]
    for course in courses:
        ends = {course.origin, course.target}
        if ends <= places.keys() and distance(*ends) == 1:
            yield _across_edge(course, places[course.origin], places[course.target])
        elif middle in ends and seams:
            (far,) = ends - {middle}
            bearing = _offset(middle, far)
            seam = min(seams, key=lambda way: abs(cmath.phase(way / bearing)))
            seams.remove(seam)
            outer, inner = seam * (2 * _RADIUS + 4), seam * (_RADIUS - 10)
            yield _arrow(course, outer, inner) if far == course.origin else _arrow(course, inner, outer)
            colour = theme.colour_of(course.seat)
            yield draw.badge(far, 10, colour, outline=theme.GROUND).centred(_point(seam * (2 * _RADIUS + 16)))


def _across_edge(course: Course, origin: complex, target: complex) -> Arrow:
    """It crosses near a corner, where both hexes have least in them."""
    heading = (target - origin) / abs(target - origin)
    along = heading * 1j
    upright = abs(heading.real) < 0.1
    if along.real > 0 if upright else along.imag < 0:
        along = -along
    crossing = (origin + target) / 2 + along * _RADIUS * 0.37
    return _arrow(course, crossing - heading * 19, crossing + heading * 19)


def _keyed(shapes: list[Shape], height: float, entries: list[key.Entry], a_corner: int) -> draw.Part:
    """What the corners cannot hold of the key goes underneath."""
    cornered, others = entries[: 4 * a_corner], entries[4 * a_corner :]
    breaks = [math.ceil(len(cornered) * index / 4) for index in range(5)]
    for index, (first, last) in enumerate(pairwise(breaks)):
        right, foot = index % 2 == 1, index >= 2
        part = key.corner(cornered[first:last], right=right)
        x, y = theme.WIDTH - 8 if right else 8, height if foot else 0
        shapes.append(part.at(x, y, "right" if right else "left", "bottom" if foot else "top"))
    return draw.column([draw.Part(shapes, theme.WIDTH, height), draw.legend(others, theme.WIDTH - 16)], 5, "centre")
