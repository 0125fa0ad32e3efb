"""The 37 hexes of the board, named by column and row, with Mecatol Rex at D4."""

from math import atan2, pi

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def _ring(q: int, r: int) -> int:
    return max(abs(q), abs(r), abs(q + r))


def _name(q: int, r: int) -> str:
    return f"{'ABCDEFG'[q + 3]}{r + 4 + min(q, 0)}"


AXIAL = {_name(q, r): (q, r) for q in range(-3, 4) for r in range(-3, 4) if _ring(q, r) <= 3}
RING = {name: _ring(*at) for name, at in AXIAL.items()}
BESIDE = {
    name: tuple(sorted(_name(q + dq, r + dr) for dq, dr in _STEPS if _ring(q + dq, r + dr) <= 3))
    for name, (q, r) in AXIAL.items()
}
CENTRE = _name(0, 0)

HOMES = {
    count: tuple(_name(*at) for at in places)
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
    (q, r), (s, t) = AXIAL[one], AXIAL[other]
    return _ring(q - s, r - t)


def position(name: str) -> tuple[float, float]:
    """The centre of a flat-topped hex of radius 1, from the centre of the board."""
    q, r = AXIAL[name]
    return 1.5 * q, 3**0.5 * (r + q / 2)


def bearing(name: str) -> float:
    """Clockwise from the top."""
    x, y = position(name)
    return atan2(x, -y) % (2 * pi)


def board(players: int) -> list[str]:
    """Three players use only the outer hexes that touch a home."""
    homes = HOMES[players]
    return [name for name in AXIAL if players > 3 or RING[name] < 3 or min(distance(name, h) for h in homes) <= 1]
