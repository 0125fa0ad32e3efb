"""The small things that FSW4's pictures are made of: plates, worlds, dice and signs."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rulesets.fsw4.content import insignia
from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display.overlay import Force, Status
from rulesets.fsw4.rules.dice import Die
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Box, Disc, Icon, Polygon, Shape, draw, hexes, icons, theme

TIMES = "\u00d7"
BLAST = "#D2404F"
NEUTRAL = "#56627C"
_STYLES: dict[Status, draw.PlateStyle] = {
    Status.READY: "filled",
    Status.MOVED: "outline",
    Status.SPENT: "spent",
    Status.DRAFTED: "draft",
}
_MOST_KINDS = 12
_DIE_CORNERS = {4: 3, 6: 4, 8: 4, 10: 4, 12: 5, 20: 6}


@lru_cache(4096)
def shortened(name: str, width: float, size: float, weight: int = 700) -> str:
    """A name from a pack, cut to a width."""
    if draw.text_width(name, size, weight) <= width:
        return name
    while name and draw.text_width(f"{name}…", size, weight) > width:
        name = name[:-1]
    return f"{name.rstrip()}…"


def name_label(name: str, width: float, size: float, colour: str = theme.TEXT, weight: int = 700) -> draw.Part:
    """A place's name, edged so that it can lie over lines."""
    return draw.text(shortened(name, width, size, weight), size, colour, weight, halo=theme.GROUND)


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def strongest_first(game: Fsw4, units: Mapping[str, int]) -> list[str]:
    known = game.pack.unit
    return sorted(units, key=lambda name: (-known[name].die, -known[name].cost, name))


def kinds(game: Fsw4, units: Mapping[str, int]) -> list[tuple[Icon, str]]:
    """Each kind's outline and count."""
    found = []
    for name in strongest_first(game, units):
        unit = game.pack.unit[name]
        found.append((insignia.outline(unit), f"{insignia.code(unit)} {units[name]}".strip()))
    return found


def in_brief(game: Fsw4, units: Mapping[str, int]) -> list[tuple[Icon, str]]:
    """The strongest kind, with "+4" for a mixed force and a multiple for one of a kind."""
    if not units:
        return []
    total = sum(units.values())
    icon = insignia.outline(game.pack.unit[strongest_first(game, units)[0]])
    if len(units) > 1:
        return [(icon, f"+{total - 1}")]
    return [(icon, f"{TIMES}{total}" if total > 1 else "")]


def plate(game: Fsw4, force: Force, most: float, size: float = 12, *, brief: bool = False) -> draw.Part:
    """Ships that are ready have a filled plate. A garrison's is only outlined, so that fleets stand out."""
    afloat = any(game.pack.unit[name].kind == "ship" for name in force.units)
    style = "outline" if force.status is Status.READY and not afloat else _STYLES[force.status]
    units = in_brief(game, force.units) if brief or len(force.units) > _MOST_KINDS else kinds(game, force.units)
    if force.led:
        units.append((icons.CROWN, ""))
    return draw.plate(game.emblem(force.faction), units, style, most=most, size=size)


def unit_row(game: Fsw4, units: Mapping[str, int], colour: str, most: float, size: float = 12) -> draw.Part:
    """Outlines and counts with no backing, for lists."""
    shown = in_brief(game, units) if len(units) > _MOST_KINDS else kinds(game, units)
    parts = [
        draw.row([draw.stamp(icon, size, colour), draw.text(count, size + 1, weight=700)], 1) for icon, count in shown
    ]
    return draw.flow(parts, most, (6, 1))


def small_plate(game: Fsw4, forces: Sequence[Force], detail: int, size: float = 10, *, dim: bool = False) -> draw.Part:
    """The fleets of one area on one line. `detail` 2 has the strongest ship, 1 only counts, and 0 only emblems."""
    segments = []
    for force in forces:
        colour = game.colour(force.faction)
        drafted = force.status is Status.DRAFTED
        ink = colour if drafted or dim else theme.GROUND
        body = [draw.stamp(game.emblem(force.faction), size * 0.9, ink)]
        if detail == 2:
            ((icon, count),) = in_brief(game, force.units)
            body += [draw.stamp(icon, size * 0.85, ink), draw.text(count, size, ink, 900) if count else draw.space()]
        elif detail == 1:
            body.append(draw.text(str(force.units.total()), size + 0.5, ink, 900))
        inside = draw.slot(draw.row(body, 1), height=size * 1.3)
        fill = theme.tint(colour, 0.14, theme.GROUND) if drafted or dim else colour
        edge = colour if drafted else theme.GROUND
        segments.append(draw.framed(inside, fill, edge, padding=(2.5, 1), radius=4, stroke=1, dashed=drafted))
    return draw.row(segments)


def world(game: Fsw4, faction: Faction | None, radius: float, *, dim: bool = False) -> draw.Part:
    """A system in its holder's colour. The Alien alliance's have thorns, so sides differ in greyscale too."""
    middle = (radius, radius)
    if faction is None:
        return draw.Part([Disc(middle, radius * 0.85, theme.RAISED, NEUTRAL, 1)], 2 * radius, 2 * radius)
    colour = theme.tint(game.colour(faction), 0.4, theme.GROUND) if dim else game.colour(faction)
    shapes: list[Shape] = [*thorns(game, faction, middle, radius, colour)]
    shapes.append(Disc(middle, radius - 0.5, theme.tint(colour, 0.24, theme.GROUND), theme.tint(colour, 0.8), 1.2))
    return draw.Part(shapes, 2 * radius, 2 * radius)


def thorns(game: Fsw4, faction: Faction, middle: hexes.Point, radius: float, colour: str) -> list[Shape]:
    if game.side_of(faction):
        return []
    return [Polygon(_star(middle, radius * 1.2 + 0.6, radius * 0.9, 12), colour)]


def side_sign(side: int, radius: float) -> draw.Part:
    """A world as that side's are drawn."""
    middle, colour = (radius, radius), insignia.SIDE_COLOURS[side]
    shapes: list[Shape] = [] if side else [Polygon(_star(middle, radius * 1.35, radius * 0.9, 12), colour)]
    return draw.Part([*shapes, Disc(middle, radius, colour)], 2 * radius, 2 * radius)


def halo(radius: float, colour: str) -> draw.Part:
    """The ring round a system that a picture picks out."""
    ring = Disc((radius, radius), radius, theme.tint(colour, 0.45, theme.GROUND), colour, 1.8)
    return draw.Part([ring], 2 * radius, 2 * radius)


def yard_sign(icon: Icon, radius: float, fill: str = theme.TEXT) -> draw.Part:
    disc = draw.Part([Disc((radius, radius), radius, fill, theme.GROUND, 1.2)], 2 * radius, 2 * radius)
    return draw.layered(disc, draw.stamp(icon, radius * 1.12, theme.GROUND))


def blockade_sign(radius: float) -> draw.Part:
    disc = Disc((radius, radius), radius, BLAST, theme.GROUND, 1.2)
    bar = Box((radius * 0.35, radius * 0.78), (radius * 1.3, radius * 0.44), theme.TEXT, radius=0.5)
    return draw.Part([disc, bar], 2 * radius, 2 * radius)


def burst(radius: float, count: str = "", colour: str = theme.TROUBLE) -> draw.Part:
    """The sign of a battle, with how many units it destroyed."""
    points = _star((radius, radius), radius, radius * 0.66, 9)
    flash = draw.Part([Polygon(points, colour, theme.GROUND, 1)], 2 * radius, 2 * radius)
    return draw.layered(flash, draw.text(count, 10, theme.GROUND, 900)) if count else flash


def on_offer(name: draw.Part) -> draw.Part:
    """The name of an area that can be chosen."""
    fill = theme.tint(theme.AVAILABLE, 0.12, theme.GROUND)
    return draw.framed(name, fill, theme.AVAILABLE, padding=(6, 0.5), radius=9, stroke=1.4)


def tag(words: str, size: float = 13) -> draw.Part:
    return draw.framed(draw.text(words, size, theme.GROUND, 900), theme.TEXT, theme.GROUND, padding=(6, 1), radius=size)


def die(thrown: Die, colour: str) -> draw.Part:
    """Each size of die has its own outline. A bonus is written beside it."""
    corners, middle = _DIE_CORNERS.get(thrown.sides, 8), (14, 14)
    turn = 0.125 if thrown.sides == 6 else 0
    centre = (14, 16.5) if corners == 3 else middle
    points = [_on_circle(centre, 15 if corners == 3 else 13.5, turn + step / corners) for step in range(corners)]
    face = draw.Part([Polygon(points, colour, colour, 1)], 28, 28)
    number = draw.text(str(thrown.sides), 12, theme.GROUND, 900)
    shown = draw.Part([*face.shapes, number.centred((14, 16 if corners == 3 else 14.3))], 28, 28)
    extras = [f"+{thrown.bonus}"] if thrown.bonus else []
    if thrown.twice:
        extras.append(f"{TIMES}2")
    return draw.row([shown, draw.column(draw.text(extra, 10, colour, 700) for extra in extras)])


def _star(middle: hexes.Point, outer: float, inner: float, points: int) -> list[hexes.Point]:
    return [_on_circle(middle, inner if step % 2 else outer, step / (2 * points)) for step in range(2 * points)]


def _on_circle(middle: hexes.Point, radius: float, turns: float) -> hexes.Point:
    """Clockwise from the top."""
    return middle[0] + radius * math.sin(turns * math.tau), middle[1] - radius * math.cos(turns * math.tau)
