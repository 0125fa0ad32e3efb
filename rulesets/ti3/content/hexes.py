"""The 37 hexes of the board, named by column and row, with Mecatol Rex at D4."""

from math import atan2, pi

from rulesets.kernel import hexes

_RINGS = 3


def _name(cell: hexes.Hex) -> str:
    q, r = cell
    return f"{'ABCDEFG'[q + 3]}{r + 4 + min(q, 0)}"


AXIAL = {_name(cell): cell for cell in hexes.within(_RINGS)}
RING = {name: hexes.ring(cell) for name, cell in AXIAL.items()}
BESIDE = {
    name: tuple(sorted(_name(near) for near in hexes.neighbours(cell) if hexes.ring(near) <= _RINGS))
    for name, cell in AXIAL.items()
}
CENTRE = _name(hexes.ORIGIN)

HOMES = {
    count: tuple(_name(cell) for cell in places)
    for count, places in {
        3: ((0, -3), (3, 0), (-3, 3)),
        4: ((2, -3), (2, 1), (-2, 3), (-2, -1)),
        5: ((2, -3), (3, 0), (0, 3), (-3, 3), (-2, -1)),
        6: ((0, -3), (3, -3), (3, 0), (0, 3), (-3, 3), (-3, 0)),
    }.items()
}
"""Clockwise, by the number of players."""
CROWDED_GOODS = dict(zip(HOMES[5], (0, 4, 6, 4, 0), strict=True))
"""With five players, the homes that are squeezed start with trade goods."""


def distance(one: str, other: str) -> int:
    return hexes.distance(AXIAL[one], AXIAL[other])


def position(name: str) -> hexes.Point:
    """The centre of a flat-topped hex of radius 1, from the centre of the board."""
    return hexes.centre(AXIAL[name])


def bearing(name: str) -> float:
    """Clockwise from the top."""
    x, y = position(name)
    return atan2(x, -y) % (2 * pi)


def board(players: int) -> list[str]:
    """Three players use only the outer hexes that touch a home."""
    if players > 3:
        return list(AXIAL)
    homes = HOMES[players]
    return [name for name in AXIAL if RING[name] < _RINGS or any(distance(name, home) <= 1 for home in homes)]
