"""Colours. Every coloured thing also carries its race's code, so nothing is told by colour alone."""

from collections.abc import Iterator, Mapping

from rulesets.kernel import Box, Label, Seat, Shape
from rulesets.ti3.content.units import SHIPS, UNITS, WHOLE, Unit
from rulesets.ti3.state import Ti3

BACKGROUND, PANEL, EDGE = "#0b1020", "#19213a", "#46527a"
INK, BRIGHT, DIM, ALERT = "#10131c", "#f4f6fb", "#aab3cf", "#ff7a6b"
SEATS = ("#ffd54a", "#6fc3ff", "#ff9a8b", "#8ee39a", "#d5a6ff", "#f2f2f2")
SPECIALTIES = {"red": "#ff8a80", "green": "#8ee39a", "blue": "#82c4ff", "yellow": "#ffe082"}


def code(game: Ti3, seat: Seat) -> str:
    race = game.players[seat].race
    return game.pack.race[race].code if race else f"#{seat + 1}"


def chip(game: Ti3, seat: Seat, x: float, y: float, width: float = 52) -> Iterator[Shape]:
    """A race's code on its colour, centred on a point."""
    yield Box((x - width / 2, y - 13), (width, 26), SEATS[seat], INK, 13, 1.5)
    yield Label((x, y), code(game, seat), 18, INK, width - 6, "centre", bold=True)


def codes(game: Ti3, force: Mapping[Unit, int]) -> list[str]:
    """Such as 2Dr, with a star for damage."""
    order = (*reversed(SHIPS), *UNITS[len(SHIPS) :])
    return [f"{force[unit]}{game.pack.unit[unit].code}{'*' * (unit in WHOLE)}" for unit in order if unit in force]
