"""What both pictures use. Every coloured thing also carries its race's code, so nothing is told by colour alone."""

from collections.abc import Iterator, Mapping

from rulesets.kernel import Box, Label, Seat, Shape, theme
from rulesets.ti3.content.units import SHIPS, UNITS, WHOLE, Unit
from rulesets.ti3.state import Ti3

SPECIALTIES = {"red": "#ff8a80", "green": "#8ee39a", "blue": "#82c4ff", "yellow": "#ffe082"}


def code(game: Ti3, seat: Seat) -> str:
    race = game.players[seat].race
    return game.pack.race[race].code if race else f"#{seat + 1}"


def chip(game: Ti3, seat: Seat, x: float, y: float, width: float = 52) -> Iterator[Shape]:
    """A race's code on its colour, centred on a point."""
    yield Box((x - width / 2, y - 13), (width, 26), theme.colour_of(seat), theme.GROUND, 13, 1.5)
    yield Label((x, y), code(game, seat), 18, theme.GROUND, width - 6, "centre", bold=True)


def codes(game: Ti3, force: Mapping[Unit, int]) -> list[str]:
    """Such as 2Dr, with a star for damage."""
    order = (*reversed(SHIPS), *UNITS[len(SHIPS) :])
    found = []
    for unit in order:
        if unit in force:
            damage = "*" if unit in WHOLE else ""
            found.append(f"{force[unit]}{game.pack.unit[unit].code}{damage}")
    return found
