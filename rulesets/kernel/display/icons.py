"""Icons that any game may use: the seats' emblems, and signs such as a coin, a shield and a tick."""

from rulesets.kernel.display import theme
from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.markup import Seat, who

TRIANGLE = Icon("triangle", "M0 -6L6.4 5L-6.4 5Z", (13, 12), "▲", theme.SEAT_COLOURS[0])
SQUARE = Icon("square", "M-4.8 -4.8h9.6v9.6h-9.6Z", (10, 10), "■", theme.SEAT_COLOURS[1])
DIAMOND = Icon("diamond", "M0 -6.8L5.4 0L0 6.8L-5.4 0Z", (11, 14), "◆", theme.SEAT_COLOURS[2])
TREFOIL = Icon(
    "trefoil",
    "M0 -6.4A3.1 3.1 0 0 1 2.6 -1.4A3.1 3.1 0 1 1 0.8 3.6L1.6 6.4H-1.6L-.8 3.6A3.1 3.1 0 1 1 -2.6 -1.4"
    "A3.1 3.1 0 0 1 0 -6.4Z",
    (13, 13),
    "♣",
    theme.SEAT_COLOURS[3],
)
STAR = Icon(
    "star",
    "M0 -6.7L1.88 -2.09L6.85 -1.72L3.04 1.49L4.23 6.32L0 3.7L-4.23 6.32L-3.04 1.49L-6.85 -1.72L-1.88 -2.09Z",
    (14, 13),
    "★",
    theme.SEAT_COLOURS[4],
)
CRESCENT = Icon("crescent", "M1.4 -6A6.1 6.1 0 1 0 6 1.8A4.9 4.9 0 0 1 1.4 -6Z", (12, 12), "☾", theme.SEAT_COLOURS[5])
HEART = Icon("heart", "M0 6.2L-5.4 .4A3.5 3.5 0 0 1 0 -3.8A3.5 3.5 0 0 1 5.4 .4Z", (11, 12), "♥", theme.SEAT_COLOURS[6])
SPARK = Icon("spark", "M2.6 -7L-5.2 1.4H-1L-2.6 7L5.2 -1.6H1Z", (10, 14), "ϟ", theme.SEAT_COLOURS[7])
HOURGLASS = Icon("hourglass", "M-5.4 -6H5.4L1.3 0L5.4 6H-5.4L-1.3 0Z", (11, 12), "⧗", theme.SEAT_COLOURS[8])
EMBLEMS = (TRIANGLE, SQUARE, DIAMOND, TREFOIL, STAR, CRESCENT, HEART, SPARK, HOURGLASS)
"""In the order of the seats. No two have the same outline, so owners differ in greyscale."""

ARROW = Icon("arrow", "M9 0L1.5 6.5L1.5 2.4L-9 2.4L-9 -2.4L1.5 -2.4L1.5 -6.5L9 0Z", (18, 13), "→")
BOLT = Icon("bolt", "M2.5 -8.5L-6 1.5H-1L-2.5 8.5L6 -1.8H1Z", (12, 17))
CARD = Icon("card", "M-4 -8H4Q6 -8 6 -6V6Q6 8 4 8H-4Q-6 8 -6 6V-6Q-6 -8 -4 -8ZM0 -4L-3 0L0 4L3 0Z", (12, 16))
CLOCK = Icon(
    "clock",
    "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0ZM-5.4 0a5.4 5.4 0 1 0 10.8 0a5.4 5.4 0 1 0 -10.8 0ZM-.8 -4H.8V-.6L3.4 1"
    "L2.6 2.4L-.8 .4Z",
    (14, 14),
)
COIN = Icon(
    "coin",
    "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0 -15 0ZM-5.6 0a5.6 5.6 0 1 0 11.2 0a5.6 5.6 0 1 0 -11.2 0ZM-4.6 0"
    "a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0 -9.2 0Z",
    (15, 15),
    colour=theme.GOLD,
)
CROSS = Icon(
    "cross", "M-6 -4L-4 -6L0 -2L4 -6L6 -4L2 0L6 4L4 6L0 2L-4 6L-6 4L-2 0Z", (12, 12), "✗", colour=theme.TROUBLE
)
CROWN = Icon("crown", "M-8 6L-8 -5L-4 -.5L0 -7L4 -.5L8 -5L8 6Z", (16, 14), colour=theme.GOLD)
CUP = Icon(
    "cup",
    "M-5 -7.5H5V-6H8.5Q8.5 0 4 .6Q3 2.4 1.2 2.8V5H4.4V7.6H-4.4V5H-1.2V2.8Q-3 2.4 -4 .6Q-8.5 0 -8.5 -6H-5Z",
    (17, 15),
)
DIE = Icon(
    "die",
    "M-7 -7H7V7H-7ZM-4.8 -3.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0ZM-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0Z"
    "M1.8 3.3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0Z",
    (14, 14),
)
DROP = Icon("drop", "M0 -8Q6 -1 6 2.4A6 5.6 0 0 1 -6 2.4Q-6 -1 0 -8Z", (12, 16))
EYE = Icon(
    "eye",
    "M-9 0Q0 -11 9 0Q0 11 -9 0ZM-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0 -7.6 0ZM-1.9 0a1.9 1.9 0 1 0 3.8 0"
    "a1.9 1.9 0 1 0 -3.8 0Z",
    (18, 11),
)
FLAME = Icon("flame", "M0 -8C2 -3 6 -2 6 2.5A6 5.6 0 0 1 -6 2.5C-6 0 -4.5 -2 -3.4 -3L-2 0Q0 -3 0 -8Z", (12, 16))
GEAR = Icon(
    "gear",
    "M5.6 -1.5L7.9 -1.25L7.9 1.25L5.6 1.5L5.02 2.9L6.47 4.7L4.7 6.47L2.9 5.02L1.5 5.6L1.25 7.9L-1.25 7.9L-1.5 5.6"
    "L-2.9 5.02L-4.7 6.47L-6.47 4.7L-5.02 2.9L-5.6 1.5L-7.9 1.25L-7.9 -1.25L-5.6 -1.5L-5.02 -2.9L-6.47 -4.7"
    "L-4.7 -6.47L-2.9 -5.02L-1.5 -5.6L-1.25 -7.9L1.25 -7.9L1.5 -5.6L2.9 -5.02L4.7 -6.47L6.47 -4.7L5.02 -2.9Z"
    "M-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0 -5.4 0Z",
    (16, 16),
)
GEM = Icon("gem", "M-4 -6H4L7.5 -1.5L0 7L-7.5 -1.5Z", (15, 14))
LEAF = Icon("leaf", "M-6 7C-9 -2 -2 -7 7 -7C7 2 3 7 -4 5.6L2 -2Z", (14, 14))
LOCK = Icon("lock", "M-5.5 -1H-4V-3A4 4 0 0 1 4 -3V-1H5.5V7H-5.5ZM-2.2 -1H2.2V-3A2.2 2.2 0 0 0 -2.2 -3Z", (11, 14))
ORE = Icon("ore", "M-7.5 5.5L-5 -2L0 -6L5.5 -3L7.5 5.5Z", (15, 12))
PENNANT = Icon("pennant", "M-6 -9H6V9L0 5.5L-6 9Z", (12, 18))
PLANET = Icon("planet", "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0 -15 0Z", (15, 15))
SHIELD = Icon("shield", "M0 -8L7 -5.5V0Q7 5.5 0 8.5Q-7 5.5 -7 0V-5.5Z", (14, 17))
SWORD = Icon(
    "sword",
    "M8 -8L7.4 -3.6L-.6 3.4L1.4 5.6L0 7L-2.6 4.8L-6 8.2L-8.2 6L-4.8 2.6L-7 0L-5.6 -1.4L-3.4 .6L3.6 -7.4Z",
    (16, 16),
)
TICK = Icon("tick", "M-7 .5L-4.8 -1.7L-2 1L4.8 -5.8L7 -3.6L-2 5.4Z", (14, 12), "✓", colour=theme.GOOD)
WARNING = Icon("warning", "M0 -7.5L8.5 7.5H-8.5ZM-1 -2.5V2.8H1V-2.5ZM-1 4V6H1V4Z", (17, 15), "!", colour=theme.TROUBLE)


def emblem_of(seat: Seat) -> Icon:
    return EMBLEMS[seat % len(EMBLEMS)]


def named(seat: Seat) -> str:
    """Markup for a seat's emblem and then its player's name."""
    return f"{emblem_of(seat).inline()} {who(seat)}"
