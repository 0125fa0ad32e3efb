"""Fleets and garrisons as icons and numbers."""

from collections.abc import Mapping

from rulesets.kernel import Icon, draw, icons, theme
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.signs import LEADERS
from rulesets.ti3.content.units import BIGGEST_FIRST, ICONS, Unit
from rulesets.ti3.display.maps.chart import Party
from rulesets.ti3.rules.fleets import cost_of

STRONG_FLEET = 7
"""What its ships must cost for a fleet's plate to be filled on the galaxy."""
TIMES = "\N{MULTIPLICATION SIGN}"


def kinds(party: Party) -> list[tuple[Icon, str]]:
    """Each icon with its count. A dock, a single PDS and a leader need no number."""
    found = []
    for unit in BIGGEST_FIRST:
        if number := party.force.get(unit, 0):
            lone = number == 1 and unit in (Unit.PDS, Unit.DOCK)
            found.append((ICONS[unit], "" if lone else str(number)))
    return found + [(LEADERS[rank], "") for rank in party.ranks]


def plate(party: Party, most: float, size: float = 11) -> draw.Part:
    style: draw.PlateStyle = "draft" if party.draft else "filled"
    return draw.plate(icons.emblem_of(party.seat), kinds(party), style, most=most, size=size)


def line(party: Party, most: float, size: float = 12, colour: str | None = None, *, centred: bool = False) -> draw.Part:
    """With no backing and no emblem, for where the owner is plain already."""
    ink = colour or theme.colour_of(party.seat)
    counts = [
        draw.row([draw.stamp(icon, size, ink), draw.text(number, size + 1, weight=700)], 1)
        for icon, number in kinds(party)
    ]
    return draw.flow(counts, most, (size * (0.25 if centred else 0.45), 0), "centre" if centred else "left")


def owned_line(party: Party, most: float, size: float = 12) -> draw.Part:
    emblem = draw.slot(draw.stamp(icons.emblem_of(party.seat), 12), 12)
    units = line(party, most - 18, size) if party else draw.text("nothing", 12, theme.QUIET)
    return draw.row([emblem, units], 6)


def garrison(party: Party, most: float, size: float, *, centred: bool = False) -> draw.Part:
    if not party.draft:
        return line(party, most, size, centred=centred)
    colour = theme.colour_of(party.seat)
    backing = theme.tint(colour, 0.12, theme.GROUND)
    units = line(party, most - 6, size, centred=centred)
    return draw.framed(units, backing, colour, padding=(3, 1), radius=4, dashed=True)


def summary(pack: Ti3Pack, party: Party, size: float = 10.5, *, backed: bool = False) -> draw.Part:
    """The biggest ship, and how many more there are. A weak fleet has no plate, unless it must be `backed`."""
    ships = party.ships or party.force
    if not ships:
        return draw.space()
    biggest = next(unit for unit in BIGGEST_FIRST if unit in ships)
    others = _others(ships)
    strong = cost_of(pack, ships) >= STRONG_FLEET and not party.draft
    colour = theme.colour_of(party.seat)
    ink = theme.GROUND if strong else colour
    marks = [
        draw.stamp(icons.emblem_of(party.seat), size * 0.88, ink),
        draw.stamp(ICONS[biggest], size * 0.9 if ICONS[biggest].height > 24 else size, ink),
        draw.text(others, size + 1, theme.GROUND if strong else theme.TEXT, 700) if others else draw.space(),
    ]
    body = draw.slot(draw.row(marks, 1.5), height=size * 1.4)
    if party.draft:
        return draw.framed(body, theme.GROUND, colour, padding=(3, 1), dashed=True)
    if strong:
        return draw.framed(body, colour, theme.GROUND, padding=(3, 1), stroke=1)
    return draw.framed(body, theme.GROUND, padding=(3, 1)) if backed else body


def tally(party: Party, *, numbered: bool = True) -> draw.Part:
    """The least that can be said of a fleet: whose it is, and how many ships it has."""
    colour = theme.colour_of(party.seat)
    ink = colour if party.draft else theme.GROUND
    marks = [draw.stamp(icons.emblem_of(party.seat), 9, ink)]
    if numbered:
        marks.append(draw.text(str(sum(party.ships.values())), 11, ink, 700))
    body = draw.slot(draw.row(marks, 1), height=13)
    if party.draft:
        return draw.framed(body, theme.GROUND, colour, padding=(2, 1), radius=4, dashed=True)
    return draw.framed(body, colour, theme.GROUND, padding=(2 if numbered else 0.8, 1), radius=4, stroke=1)


def _others(ships: Mapping[Unit, int]) -> str:
    """A bare number would read as that many of the biggest kind."""
    number = sum(ships.values())
    if len(ships) > 1:
        return f"+{number - 1}"
    return f"{TIMES}{number}" if number > 1 else ""
