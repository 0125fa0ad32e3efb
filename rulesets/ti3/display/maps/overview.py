"""The whole galaxy: borders, owners, docks, the biggest ship of each fleet, counters and anomalies."""

import cmath
import math
from collections.abc import Iterator
from functools import cache, lru_cache

from rulesets.kernel import Arrow, Disc, Group, Line, Path, Polygon, Ref, Shape, draw, hexes, icons, theme
from rulesets.ti3.content.hexes import AXIAL, board, position
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.display.maps import art, forces
from rulesets.ti3.display.maps.chart import Chart, Course, Sector

RADIUS = 36
_HALF = RADIUS * hexes.HEIGHT / 2
HEIGHT = 14 * _HALF
CORNER = 150
"""The width that is free in each corner, for two lines."""
_NAMES = {cell: name for name, cell in AXIAL.items()}
_SEAM = "#A3AFC62E"
_SHADE = "#0B101C78"


def overview(chart: Chart, corners: list[draw.Part]) -> draw.Part:
    """`corners` go at the top left, top right, foot left and foot right."""
    systems = board(chart.game.seat_count)
    shapes: list[Shape] = [Group([art.stars(theme.WIDTH, HEIGHT - 96)], (0, 48))]
    shapes += [_ground(chart, system) for system in systems]
    shapes.append(Path(_outlines(tuple(systems), RADIUS), None, _SEAM, 0.5))
    shapes += [line for system in chart.sectors for line in _frontier(chart, system)]
    if dimmed := tuple(sorted(chart.dimmed)):
        shapes += [Group(_contents(chart, system), _centre(system)) for system in dimmed]
        shapes.append(Path(_outlines(dimmed, RADIUS), _SHADE))
    if lit := tuple(system for system in systems if system in chart.lit and system not in chart.outlined):
        shapes.append(Path(_outlines(lit, RADIUS - 0.7), None, theme.AVAILABLE, 1.3))
    for system, colour in chart.outlined.items():
        shapes.append(Polygon(hexes.corners(_centre(system), RADIUS - 0.8), None, theme.GROUND, 5))
        shapes.append(Polygon(hexes.corners(_centre(system), RADIUS - 0.8), None, colour, 2.6))
    shapes += [shape for course in chart.courses for shape in _arrow(course)]
    shapes += [Group(_contents(chart, system), _centre(system)) for system in systems if system not in chart.dimmed]
    top_left, top_right, foot_left, foot_right = corners
    shapes += [
        top_left.at(8, 0),
        top_right.at(theme.WIDTH - 8, 0, "right"),
        foot_left.at(8, HEIGHT, "left", "bottom"),
        foot_right.at(theme.WIDTH - 8, HEIGHT, "right", "bottom"),
    ]
    return draw.Part(shapes, theme.WIDTH, HEIGHT)


@cache
def _centre(system: str) -> hexes.Point:
    x, y = position(system)
    return theme.WIDTH / 2 + x * RADIUS, HEIGHT / 2 + y * RADIUS


@lru_cache(64)
def _outlines(systems: tuple[str, ...], radius: float) -> str:
    """Many hexes as one path, which is quicker to draw than a polygon for each."""
    outlines = (hexes.corners(_centre(system), radius) for system in systems)
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z" for corners in outlines)


def _ground(chart: Chart, system: str) -> Group:
    outline = hexes.corners((0, 0), RADIUS)
    shapes: list[Shape]
    if sector := chart.sectors.get(system):
        shapes = [Polygon(outline, art.ground_of(sector, 0.17)), *art.anomaly(sector.tile.kind, RADIUS)]
    elif system in chart.lit:
        shapes = [Polygon(outline, theme.tint(theme.AVAILABLE, 0.12, theme.GROUND))]
    else:
        shapes = [Polygon(outline, theme.RAISED if system == chart.game.face_down else theme.GROUND)]
    return Group(shapes, _centre(system), Ref("system", system))


def _frontier(chart: Chart, system: str) -> Iterator[Line]:
    """The edges that a held system does not share with another of its holder's."""
    holder = chart.sectors[system].holder
    if holder is None:
        return
    colour = theme.tint(theme.colour_of(holder), 0.4 if chart.lit else 0.8, art.SPACE)
    corners = hexes.corners(_centre(system), RADIUS - 0.8)
    for side, cell in enumerate(hexes.neighbours(AXIAL[system])):
        beyond = chart.sectors.get(_NAMES.get(cell, ""))
        if beyond is None or beyond.holder != holder:
            yield Line([corners[(side + 4) % 6], corners[(side + 5) % 6]], colour, 1.4)


def _arrow(course: Course) -> list[Shape]:
    """It runs from corner to corner, where a hex has least in it."""
    origin, target = complex(*_centre(course.origin)), complex(*_centre(course.target))
    heading = (target - origin) / abs(target - origin)
    aside = cmath.rect(1, math.radians(44 if heading.real > 0 else -44))
    start = origin + heading * aside * 24
    end = target - heading / aside * 26
    colour = theme.colour_of(course.seat)
    bend = 0.03 if heading.real > 0 else -0.03
    return [
        Arrow(
            (start.real, start.imag), (end.real, end.imag), colour, 3.6, theme.GROUND, dashed=course.draft, bend=bend
        ),
        Disc((start.real, start.imag), 2.6, colour),
    ]


def _contents(chart: Chart, system: str) -> list[Shape]:
    sector = chart.sectors.get(system)
    if sector is None:
        return _gap(chart, system)
    ink = theme.AVAILABLE if system in chart.lit else theme.QUIET
    name = art.coordinate(sector, 10, ink, crossed=bool(chart.courses))
    shapes: list[Shape] = [name.centred((0, 8.5 - _HALF))]
    marks = art.pennants(sector, 10, 13.5) + ([art.cover_mark(9.5)] if sector.cover else [])
    crowded = len(marks) > 2
    if crowded:
        marks = art.pennants(sector, 8, 10.5) + ([art.cover_mark(8)] if sector.cover else [])
        shapes.append(draw.row(marks, 0.4).at(0, 14 - _HALF, "centre"))
    else:
        shapes += [mark.centred((x, 7.5 - _HALF)) for x, mark in zip((15.8, -15.8), marks, strict=False)]
    fleet = _fleets(chart, sector)
    radius = 8.6 if fleet.width else 10
    if fleet.width and crowded:
        radius = 7
    body = draw.column([_bodies(chart, sector, radius), fleet], 1 if crowded else 3, "centre")
    return [*shapes, body.centred((0, 9 if crowded else 5.2))]


def _gap(chart: Chart, system: str) -> list[Shape]:
    if system in chart.lit:
        return [draw.text(system, 16, theme.AVAILABLE, 700).centred((0, 0))]
    lines = [draw.text(system, 10, theme.QUIET, 700)]
    if system == chart.game.face_down:
        lines.append(draw.text("face down", 10, theme.QUIET))
    return [draw.column(lines, 0, "centre").centred((0, 0))]


def _bodies(chart: Chart, sector: Sector, radius: float) -> draw.Part:
    """Planets and wormholes."""
    hole = sector.tile.wormhole
    if hole and not sector.globes:
        return art.wormhole(hole, radius * 1.1 if sector.parties else 14)
    number = len(sector.globes) + (1 if hole else 0)
    radius = min(radius, {3: 7.6, 4: 6}.get(number, radius))
    parts = [art.small_globe(globe, radius, lit=globe.name in chart.lit) for globe in sector.globes]
    if hole:
        parts.append(art.wormhole(hole, radius * 1.1))
    if [globe.name for globe in sector.globes] == [MECATOL] and not hole:
        parts.append(draw.text("Rex", 11, theme.GOLD, 700))
    return draw.row(parts, 4.5 if number < 3 else 2.6)


def _fleets(chart: Chart, sector: Sector) -> draw.Part:
    parties = [party for party in sector.parties if party.force]
    if len(parties) == 1:
        return forces.summary(chart.game.pack, parties[0], 10, backed=sector.tile.special)
    tallies = [forces.tally(party, numbered=len(parties) == 2) for party in parties]
    if len(parties) == 2:
        tallies.insert(1, draw.stamp(icons.SWORD, 8, theme.TEXT))
    return draw.row(tallies, 1)
