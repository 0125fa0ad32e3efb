"""The scenery of the map: planets, wormholes, anomalies, counters and stars."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from random import Random
from zlib import crc32

from rulesets.kernel import Disc, Label, Path, Polygon, Ref, Seat, Shape, Stamp, draw, hexes, icons, theme
from rulesets.ti3.content.signs import SPECIALTIES
from rulesets.ti3.content.terms import MECATOL
from rulesets.ti3.content.units import ICONS, Unit
from rulesets.ti3.display.maps.chart import Globe, Sector

SPACE = "#141C2E"
EDGE = "#303C58"
NEUTRAL = "#4A566E"
_VOID = "#17121C"
SPENT = "#3A3E48"
_HOLE = "#6FC9D6"
_SURFACES = ("#B0709C", "#5F9A78", "#B4785A", "#4C9A9C", "#5B86B0", "#8A78BE", "#8E9A52", "#B86A68")
_GOLDEN = "#B39655"
_LETTERS = {"alpha": "\N{GREEK SMALL LETTER ALPHA}", "beta": "\N{GREEK SMALL LETTER BETA}"}
_CORONA = ((0.72, "#2A171D"), (0.6, "#4A2020"), (0.48, "#8A3A22"), (0.36, "#D9722F"), (0.24, "#FFC47A"))
"""Flat rings, which are much quicker to draw than a glow."""
_ROCKS = (
    (0.02 - 0.04j, 0.25),
    (-0.48 - 0.14j, 0.16),
    (0.46 - 0.10j, 0.15),
    (-0.22 + 0.38j, 0.15),
    (0.38 + 0.36j, 0.17),
    (-0.62 + 0.24j, 0.09),
    (0.14 + 0.64j, 0.09),
    (0.38 - 0.42j, 0.07),
    (-0.32 + 0.66j, 0.06),
    (0.74 + 0.08j, 0.06),
)


def shortened(name: str, width: float, size: float, weight: int = 600) -> str:
    """A name from a pack, cut to fit."""
    if draw.text_width(name, size, weight) <= width:
        return name
    while len(name) > 1 and draw.text_width(f"{name}…", size, weight) > width:
        name = name[:-1].rstrip()
    return f"{name}…"


def ground_of(sector: Sector, share: float) -> str:
    """The colour of a hex, with a share of its holder's."""
    if sector.tile.special:
        return _VOID
    return SPACE if sector.holder is None else theme.tint(theme.colour_of(sector.holder), share, SPACE)


@cache
def stars(width: float, height: float) -> Path:
    scatter = Random(7)
    dots = []
    for _ in range(round(width * height / 1400)):
        x, y, radius = scatter.uniform(3, width - 3), scatter.uniform(0, height), scatter.choice((0.3, 0.4, 0.6))
        dots.append(f"M{x:.1f} {y:.1f}a{radius} {radius} 0 1 0 0 .01Z")
    return Path("".join(dots), "#56648A")


@cache
def anomaly(kind: str, radius: float) -> Sequence[Shape]:
    """The backdrop of a hex of that radius, round the origin. An ordinary system has none."""
    match kind:
        case "asteroids":
            return [shape for at, size in _ROCKS for shape in _rock(at * radius, size * radius)]
        case "nebula":
            sparks = (-0.36 + 0.08j, 0.24 - 0.2j, 0.34 + 0.34j)
            return [
                Disc((-0.18 * radius, 0.16 * radius), 0.66 * radius, "#6F7BF0C0", glow=True),
                Disc((0.16 * radius, -0.04 * radius), 0.7 * radius, "#D873D8A8", glow=True),
                *(_spark(at * radius, 2 + radius * 0.03, "#FFFFFF") for at in sparks),
            ]
        case "supernova":
            heart = (0, 0.1 * radius)
            return [
                *(Disc(heart, share * radius, colour) for share, colour in _CORONA),
                _spark(complex(*heart), 0.53 * radius, "#FFF3D6"),
            ]
    return []


@cache
def wormhole(kind: str, radius: float) -> draw.Part:
    middle = complex(radius, radius)
    arms = []
    for turn in range(3):
        outer = middle + cmath.rect(radius * 0.94, turn * math.tau / 3)
        inner = middle + cmath.rect(radius * 0.72, turn * math.tau / 3 + 2)
        curve = f"A{radius * 0.84:.1f} {radius * 0.84:.1f} 0 0 1"
        arms.append(f"M{outer.real:.1f} {outer.imag:.1f}{curve} {inner.real:.1f} {inner.imag:.1f}")
    shapes: list[Shape] = [
        Disc((radius, radius), radius * 0.78, "#0F2A38"),
        Path("".join(arms), None, _HOLE, max(1.1, radius * 0.13)),
        Label((radius, radius * 0.94), _LETTERS[kind], max(10, radius * 1.05), theme.TEXT, 2 * radius, "centre", True),
    ]
    return draw.Part(shapes, 2 * radius, 2 * radius)


@cache
def pennant(seat: Seat, width: float = 12, height: float = 16, *, draft: bool = False) -> draw.Part:
    """A command counter."""
    colour = theme.colour_of(seat)
    corners = [(0, 0), (width, 0), (width, height), (width / 2, height * 0.8), (0, height)]
    if draft:
        flag, ink = Polygon(corners, theme.GROUND, colour, 1, dashed=True), colour
    else:
        flag, ink = Polygon(corners, colour, theme.GROUND, 0.8), theme.GROUND
    return draw.Part([flag, Stamp(icons.emblem_of(seat), (width / 2, height * 0.41), width * 0.92, ink)], width, height)


def pennants(sector: Sector, width: float, height: float) -> list[draw.Part]:
    placed = [pennant(seat, width, height) for seat in sector.counters]
    if sector.draft_counter is not None:
        placed.append(pennant(sector.draft_counter, width, height, draft=True))
    return placed


def cover_mark(size: float) -> draw.Part:
    return draw.stamp(ICONS[Unit.PDS], size, theme.TROUBLE)


def coordinate(sector: Sector, size: float, colour: str = theme.QUIET, *, crossed: bool = False) -> draw.Part:
    """A home's is on its player's colour. `crossed` is whether an arrow may pass under it."""
    if sector.home is None:
        return draw.text(sector.name, size, colour, 700, halo=ground_of(sector, 0.15) if crossed else None)
    label = draw.text(sector.name, size, theme.GROUND, 700)
    return draw.framed(label, theme.colour_of(sector.home), padding=(3.5, -0.4), radius=3)


def small_globe(globe: Globe, radius: float, *, lit: bool = False) -> draw.Part:
    """Who holds it and whether it has a dock, or what it is worth if it is neutral."""
    middle = (radius, radius)
    surface = NEUTRAL if globe.owner is None else theme.tint(theme.colour_of(globe.owner), 0.4, SPACE)
    shapes: list[Shape] = [Disc(middle, radius, surface), _night(radius)]
    if globe.owner is not None:
        colour = theme.colour_of(globe.owner)
        shapes.append(Disc(middle, radius, None, theme.tint(colour, 0.8, SPACE), 0.9))
        shapes.append(Stamp(icons.emblem_of(globe.owner), middle, radius * 1.45, theme.tint("#FFFFFF", 0.25, colour)))
    elif draw.text_width(globe.values, 10, 700) <= 2 * radius + 1:
        shapes.append(Label(middle, globe.values, 10, theme.TEXT, 2 * radius + 1, "centre", True))
    if globe.unexplored:
        shapes.append(Disc(middle, radius + 0.4, None, theme.GOLD, 1, dashed=True))
    elif globe.danger:
        shapes.append(Disc(middle, radius + 0.4, None, theme.TROUBLE, 1.8))
    if globe.has_dock:
        shapes.append(Disc(middle, radius + 0.6, None, theme.TEXT, 1.9))
    if lit:
        shapes.append(Disc(middle, radius + (2.4 if globe.has_dock else 0.8), None, theme.AVAILABLE, 1.8))
    return draw.Part(shapes, 2 * radius, 2 * radius).standing_for(Ref("planet", globe.name))


def large_globe(globe: Globe, radius: float, *, lit: bool = False) -> draw.Part:
    """Its values, with its owner at the upper left and its specialty at the upper right."""
    middle = (radius, radius)
    surface = SPENT if globe.exhausted else _surface(globe.name)
    shapes = list(draw.planet(radius, surface).shapes)
    if globe.owner is not None:
        shapes.append(Disc(middle, radius + 1, None, theme.colour_of(globe.owner), 1.5))
    if lit:
        shapes.append(Disc(middle, radius + 3.2, None, theme.AVAILABLE, 1.8))
    tag = min(9, max(5, radius * 0.4))
    low, high = radius * 0.17, radius * 1.83
    if globe.owner is not None:
        shapes.append(Disc((low, low), tag, theme.colour_of(globe.owner), theme.GROUND, 1))
        shapes.append(Stamp(icons.emblem_of(globe.owner), (low, low), tag * 1.5, theme.GROUND))
    if globe.specialty:
        shapes.append(Disc((high, low), tag, theme.GROUND))
        shapes.append(Stamp(SPECIALTIES[globe.specialty], (high, low), tag * 1.4))
    if globe.unexplored:
        shapes.append(Disc(middle, radius + 1.2, None, theme.GOLD, 1.4, dashed=True))
    if globe.irradiated or globe.danger:
        shapes.append(Disc((high, high), tag, theme.GROUND))
        shapes.append(Stamp(icons.WARNING, (high, high), tag * 1.3))
    room = max(2 * radius, draw.text_width(globe.values, 10, 900))
    size = max(10, min(radius * 0.9, room / draw.text_width(globe.values, 1, 900)))
    ink = theme.QUIET if globe.exhausted else theme.TEXT
    halo = theme.tint(surface, 0.25, theme.GROUND)
    shapes.append(Label(middle, globe.values, size, ink, room, "centre", weight=900, halo=halo))
    return draw.Part(shapes, 2 * radius, 2 * radius).standing_for(Ref("planet", globe.name))


def _surface(planet: str) -> str:
    return _GOLDEN if planet == MECATOL else _SURFACES[crc32(planet.encode()) % len(_SURFACES)]


@cache
def _night(radius: float) -> Path:
    near, far, wide = radius * 0.293, radius * 1.707, radius * 1.22
    rim = f"M{far:.1f} {near:.1f}A{radius} {radius} 0 0 1 {near:.1f} {far:.1f}"
    return Path(f"{rim}A{wide:.1f} {wide:.1f} 0 0 0 {far:.1f} {near:.1f}Z", "#0B101C5C")


def _points(corners: list[complex]) -> list[hexes.Point]:
    return [(corner.real, corner.imag) for corner in corners]


def _rock(at: complex, size: float) -> list[Polygon]:
    reaches = (1, 0.8, 1.05, 0.85, 1, 0.9, 1.05)
    tilt = cmath.phase(at) / 6
    corners = [at + cmath.rect(size * reach, tilt + step * math.tau / 7) for step, reach in enumerate(reaches)]
    return [Polygon(_points(corners), "#736A64"), Polygon(_points(corners[:4]), "#453F42")]


def _spark(at: complex, size: float, colour: str) -> Polygon:
    corners = [at + cmath.rect(size * (0.17 if step % 2 else 1), step * math.tau / 8) for step in range(8)]
    return Polygon(_points(corners), colour)
