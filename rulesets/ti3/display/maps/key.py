"""The keys to the maps. Each explains only what is in its picture."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from rulesets.kernel import Arrow, Box, Disc, Polygon, Seat, draw, hexes, icons, theme
from rulesets.ti3.content.signs import LEADERS, SPECIALTIES
from rulesets.ti3.content.terms import Rank
from rulesets.ti3.content.units import BIGGEST_FIRST, ICONS, KIND, LABELS, UNITS, WHOLE, Unit
from rulesets.ti3.display.maps import art, forces
from rulesets.ti3.display.maps.chart import Chart, Globe, Party, Sector


class Entry(NamedTuple):
    sample: draw.Part
    meaning: str


def unit_name(unit: Unit) -> str:
    return LABELS[unit][0].upper() + LABELS[unit][1:]


def corner(entries: Iterable[Entry], *, right: bool = False) -> draw.Part:
    """Entries one under another, with their samples at the edge of the page."""
    entries = list(entries)
    widest = max((entry.sample.width for entry in entries), default=0)
    lines = []
    for sample, meaning in entries:
        pair = [draw.slot(sample, widest, max(13.5, sample.height)), draw.text(meaning, 11, theme.QUIET, 600)]
        lines.append(draw.row(reversed(pair) if right else pair, 4))
    return draw.column(lines, 1.5, "right" if right else "left")


def outline(colour: str, meaning: str) -> Entry:
    return Entry(draw.Part([Polygon(hexes.corners((8, 7), 7.2), None, colour, 1.8)], 16, 14), meaning)


def arrow(seat: Seat, meaning: str) -> Entry:
    return Entry(draw.Part([Arrow((0, 6), (18, 6), theme.colour_of(seat), 3)], 18, 12), meaning)


def drafted(seat: Seat, meaning: str) -> Entry:
    return Entry(draw.Part([Box((1, 1), (16, 10), None, theme.colour_of(seat), 3, 1.2, dashed=True)], 18, 12), meaning)


def cover() -> Entry:
    return Entry(art.cover_mark(11), "Enemy PDS can fire here")


@cache
def galaxy_corners(seat: Seat, *, in_play: bool) -> tuple[draw.Part, draw.Part]:
    """For the foot of the galaxy, with samples in a seat's colour."""
    neutral = Globe("", 1, 2, None)
    held = Globe("", 1, 2, None, seat)
    docked = Globe("", 1, 2, None, seat, parties=[Party(seat, {Unit.DOCK: 1})])
    left = [
        Entry(art.small_globe(held, 8), "Held planet"),
        Entry(art.small_globe(neutral, 8), "Neutral: resources/influence"),
    ]
    right = [
        Entry(art.pennant(seat, 10, 13.5), "Command counter"),
        Entry(art.small_globe(docked, 7.5), "With space dock"),
    ]
    return corner(left), corner(right if in_play else [], right=True)


def galaxy_key(chart: Chart, seat: Seat, marks: Sequence[Entry] = ()) -> draw.Part:
    fleets = [party.ships for sector in chart.sectors.values() for party in sector.parties if party.ships]
    biggest = {next(unit for unit in BIGGEST_FIRST if unit in ships) for ships in fleets}
    globes = [globe for sector in chart.sectors.values() for globe in sector.globes]
    if any(globe.unexplored for globe in globes):
        marks = [*marks, _ring(theme.GOLD, "Unexplored", dashed=True)]
    if any(globe.danger for globe in globes):
        marks = [*marks, _ring(theme.TROUBLE, "Danger on landing")]
    lines = [draw.legend(marks)]
    if fleets:
        sample = forces.summary(chart.game.pack, Party(seat, {Unit.DREADNOUGHT: 1, Unit.CRUISER: 4}), 10)
        lines.append(draw.legend([(sample, "Biggest ship and four more. A filled plate is a strong fleet.")]))
        lines.append(draw.legend(_units(biggest)))
    body = draw.column(lines, 4)
    return draw.framed(body, theme.PANEL, padding=(9, 6), radius=9) if body.height else body


def close_entries(marks: Sequence[Entry], sectors: Sequence[Sector], room: int) -> list[Entry]:
    """Every mark, unit and leader, and as much of the rest as there is room for."""
    globes = [globe for sector in sectors for globe in sector.globes]
    parties = [party for sector in sectors for party in sector.parties]
    parties += [party for globe in globes for party in globe.parties]
    ranks = {rank for party in parties for rank in party.ranks}
    pieces = list(_units({unit for party in parties for unit in party.force}))
    pieces += [Entry(draw.stamp(LEADERS[rank], 11, theme.QUIET), rank.title()) for rank in Rank if rank in ranks]
    return [*marks, *islice(_scenery(sectors, globes), max(0, room - len(marks) - len(pieces))), *pieces]


def _scenery(sectors: Sequence[Sector], globes: Sequence[Globe]) -> Iterator[Entry]:
    if globes:
        yield Entry(draw.text("3/1", 11, weight=900), "Resources/influence")
    if any(globe.exhausted for globe in globes):
        yield Entry(draw.planet(6.5, art.SPENT), "Exhausted")
    if specialty := next((globe.specialty for globe in globes if globe.specialty), None):
        yield Entry(draw.stamp(SPECIALTIES[specialty], 11), "Tech specialty")
    if counters := [seat for sector in sectors for seat in sector.counters]:
        yield Entry(art.pennant(counters[0], 9.5, 13), "Command counter")
    if dangers := sorted({globe.danger or "Radiation" for globe in globes if globe.irradiated or globe.danger}):
        yield Entry(draw.stamp(icons.WARNING, 11), dangers[0] if len(dangers) == 1 else "Danger on landing")
    if any(globe.unexplored for globe in globes):
        yield _ring(theme.GOLD, "Unexplored", dashed=True)


def _ring(colour: str, meaning: str, *, dashed: bool = False) -> Entry:
    return Entry(draw.Part([Disc((7, 7), 6, None, colour, 1.4, dashed=dashed)], 14, 14), meaning)


def _units(units: set[Unit]) -> Iterator[Entry]:
    kinds = {KIND[unit] for unit in units}
    for unit in UNITS:
        if unit in kinds:
            size = 8.5 if ICONS[unit].height > 20 else 10
            yield Entry(draw.stamp(ICONS[unit], size, theme.QUIET), unit_name(unit))
    if hurt := next((unit for unit in WHOLE if unit in units), None):
        yield Entry(draw.stamp(ICONS[hurt], 8.5, theme.QUIET), "Damaged")
