"""One system drawn large, in as much detail as fits inside its hex."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rulesets.kernel import Group, Polygon, Ref, Shape, draw, hexes, theme
from rulesets.ti3.content.units import Unit, only
from rulesets.ti3.display.maps import art, forces
from rulesets.ti3.display.maps.chart import Chart, Globe, Party, Sector

_HEADER = 18.5


@dataclass(frozen=True)
class _Detail:
    """Sizes, with 0 for no names. A `brief` fleet is its biggest ship, and a `bare` garrison its troops."""

    globe: float
    name: float
    unit: float
    gap: float
    brief: bool = False
    bare: bool = False


_LARGE = 120
"""The radius above which a hex is the only one in its picture."""
_GRAND = (_Detail(27, 14, 16, 6), _Detail(22, 13, 14, 4))
_ROOMY = (_Detail(18, 12, 12, 3),)
_CLOSE = (
    _Detail(15, 11, 11, 3),
    _Detail(13, 10, 10, 1.5),
    _Detail(12, 10, 9, 0.5),
    _Detail(12, 10, 9, 0.5, brief=True),
    _Detail(12, 0, 9, 1, brief=True),
    _Detail(12, 10, 9, 1, brief=True, bare=True),
    _Detail(12, 0, 9, 1, brief=True, bare=True),
)


def ground(chart: Chart, sector: Sector, radius: float) -> Group:
    edge = art.EDGE if sector.holder is None else theme.tint(theme.colour_of(sector.holder), 0.36, art.SPACE)
    shapes: list[Shape] = [Polygon(hexes.corners((0, 0), radius), art.ground_of(sector, 0.11), edge, 0.5)]
    shapes.append(Group(art.anomaly(sector.tile.kind, radius * 0.76), (0, -radius * 0.1)))
    if colour := chart.outlined.get(sector.name):
        shapes.append(Polygon(hexes.corners((0, 0), radius - 0.8), None, colour, 2.6))
    elif sector.name in chart.lit:
        shapes.append(Polygon(hexes.corners((0, 0), radius - 0.8), None, theme.AVAILABLE, 2))
    return Group(shapes, ref=Ref("system", sector.name))


def contents(chart: Chart, sector: Sector, radius: float) -> list[Shape]:
    """Round the origin."""
    details = [*(_GRAND if radius > _LARGE else ()), *(_ROOMY if radius > 90 else ()), *_CLOSE]
    for detail in details:
        for share in (1.62, 1.25):
            rows = [row for row in _rows(chart, sector, detail, radius, radius * share) if row.width]
            if placed := _fitted(rows, detail.gap, radius):
                return [_header(sector, radius), placed]
    globes = draw.row([art.small_globe(globe, 10) for globe in sector.globes], 5)
    tallies = draw.flow([forces.tally(party) for party in sector.parties if party], radius * 1.3, (2, 2), "centre")
    return [_header(sector, radius), draw.column([globes, tallies], 5, "centre").centred((0, 4))]


def _header(sector: Sector, radius: float) -> Group:
    """Counters hang on each side of the coordinate."""
    top = -radius * hexes.HEIGHT / 2
    scale = 1.25 if radius > _LARGE else 1
    flags = art.pennants(sector, (12 if len(sector.counters) < 4 else 9.5) * scale, 16 * scale)
    name = art.coordinate(sector, 12 * scale)
    gap = 2 if len(flags) < 5 else 0.5
    beside = name.width / 2 + gap + 1.5
    shapes = [
        name.centred((0, top + 9.5 * scale)),
        draw.row(flags[0::2], gap).at(beside, top + 0.6),
        draw.row(flags[1::2], gap).at(-beside, top + 0.6, "right"),
    ]
    return Group(shapes)


def _fitted(rows: Sequence[draw.Part], gap: float, radius: float) -> Group | None:
    """The rows one under another, as near the middle as they will lie inside the hex. Nothing, if they will not."""
    half = radius * hexes.HEIGHT / 2
    height = sum(row.height + gap for row in rows) - gap
    highest, lowest = _HEADER * (1.25 if radius > _LARGE else 1) - half, half - 2 - height
    offset = 0.0
    for row in rows:
        reach = (radius - row.width / 2) * hexes.HEIGHT
        highest = max(highest, -reach - offset)
        lowest = min(lowest, reach - offset - row.height)
        offset += row.height + gap
    if highest > lowest:
        return None
    return draw.column(rows, gap, "centre").at(0, min(max(2 - height / 2, highest), lowest), "centre")


def _rows(chart: Chart, sector: Sector, detail: _Detail, radius: float, widest: float) -> Iterator[draw.Part]:
    if len(sector.globes) == 1:
        yield from _lone_planet(chart, sector, detail, radius)
    elif sector.globes:
        yield from _planets(chart, sector, detail, radius)
    else:
        yield from _emptiness(sector, detail, radius)
    parties = [party for party in sector.parties if party]
    if detail.brief:
        summaries = [forces.summary(chart.game.pack, party, backed=True) for party in parties]
        yield draw.flow(summaries, widest, (3, 1), "centre")
    else:
        plates = [forces.plate(party, widest, detail.unit) for party in parties]
        yield from (draw.slot(plate, height=plate.height + 1) for plate in plates)
    if sector.cover and not detail.brief:
        warning = draw.text(f"{sector.cover} PDS", max(10, detail.unit), theme.TROUBLE, 700)
        yield draw.row([art.cover_mark(detail.unit), warning], 3)


def _emptiness(sector: Sector, detail: _Detail, radius: float) -> Iterator[draw.Part]:
    tile = sector.tile
    if tile.wormhole:
        yield art.wormhole(tile.wormhole, detail.globe * 1.3)
    elif tile.special and not sector.parties:
        yield draw.space(1, radius * 1.15)
    if detail.name and (tile.special or (tile.wormhole and not sector.parties)):
        name = art.shortened(tile.name, radius * 1.05, detail.name)
        yield draw.text(name, detail.name, theme.QUIET, 600, halo=theme.GROUND if tile.special else None)


def _lone_planet(chart: Chart, sector: Sector, detail: _Detail, radius: float) -> Iterator[draw.Part]:
    """Its garrison stands at its right, and a wormhole at its left."""
    (globe,) = sector.globes
    hole = art.wormhole(sector.tile.wormhole, detail.globe * 0.8) if sector.tile.wormhole else draw.space()
    garrison = _garrison(globe, detail, detail.unit * 3.7, centred=False)
    side = max(hole.width, garrison.width)
    ball = art.large_globe(globe, detail.globe, lit=globe.name in chart.lit)
    flanked = [draw.slot(hole, side, align="right"), ball, draw.slot(garrison, side, align="left")]
    yield draw.row(flanked, detail.globe * 0.3 + 1.5)
    yield _name(globe, detail, radius * 1.4)


def _planets(chart: Chart, sector: Sector, detail: _Detail, radius: float) -> Iterator[draw.Part]:
    globes = sector.globes
    room = radius * (0.78 if len(globes) == 2 else 0.56)
    balls = [art.large_globe(globe, detail.globe, lit=globe.name in chart.lit) for globe in globes]
    names = [_name(globe, detail, room) for globe in globes]
    garrisons = [_garrison(globe, detail, room, centred=True) for globe in globes]
    pitch = 2 * detail.globe + 9
    for parts, gap in ((names, 5), (garrisons, detail.unit * 0.85)):
        pitch = max(pitch, *((left.width + right.width) / 2 + gap for left, right in pairwise(parts)))
    yield from (_spaced(parts, pitch) for parts in (balls, names, garrisons))
    if sector.tile.wormhole:
        yield art.wormhole(sector.tile.wormhole, detail.globe * 0.7)


def _spaced(parts: Sequence[draw.Part], pitch: float) -> draw.Part:
    """Side by side, with their middles a fixed distance apart."""
    height = max(part.height for part in parts)
    if not height:
        return draw.space()
    ends = max(parts[0].width, parts[-1].width)
    shapes = [part.at(ends / 2 + pitch * index, 0, "centre") for index, part in enumerate(parts)]
    return draw.Part(shapes, ends + pitch * (len(parts) - 1), height)


def _name(globe: Globe, detail: _Detail, room: float) -> draw.Part:
    if not detail.name:
        return draw.space()
    colour = theme.QUIET if globe.exhausted else theme.TEXT
    return draw.text(art.shortened(globe.name, room, detail.name), detail.name, colour, 600)


def _garrison(globe: Globe, detail: _Detail, room: float, *, centred: bool) -> draw.Part:
    parties: list[Party] = globe.parties
    if detail.bare:
        parties = [replace(party, force=only(party.force, (Unit.TROOP, Unit.DOCK)), ranks=[]) for party in parties]
    lines = [forces.garrison(party, room, detail.unit, centred=centred) for party in parties if party]
    return draw.column(lines, 1, "centre" if centred else "left")
