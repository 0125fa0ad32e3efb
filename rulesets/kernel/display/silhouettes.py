"""The outlines of ships, troops and bases. Ships face right, and kinds differ in outline at 14 pixels."""

from rulesets.kernel.display import theme
from rulesets.kernel.display.icon import Icon

FIGHTER = Icon("fighter", "M7 0L0 2.4L-6.5 7L-4 1.6L-5.5 0L-4 -1.6L-6.5 -7L0 -2.4L7 0Z", (14, 14), colour=theme.UNIT)
FRIGATE = Icon(
    "frigate",
    "M10 0L3 3L-3 3L-8 6L-10 6L-7.5 1.5L-9 0L-7.5 -1.5L-10 -6L-8 -6L-3 -3L3 -3L10 0Z",
    (20, 12),
    colour=theme.UNIT,
)
DESTROYER = Icon(
    "destroyer",
    "M2 0L3 2L11.5 2.4L3 6.2L-9 6.2L-6 2.6L-10.5 2L-10.5 0L-10.5 -2L-6 -2.6L-9 -6.2L3 -6.2L11.5 -2.4L3 -2L2 0Z"
    "M-3.3 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0Z",
    (23, 12),
    colour=theme.UNIT,
)
CRUISER = Icon(
    "cruiser",
    "M15 0L9 2.7L-3 2.7L-6 5L0 5.4L-2 8L-14 8L-13 5.4L-10.5 5L-10 2.5L-13 1.8L-13 0L-13 -1.8L-10 -2.5L-10.5 -5"
    "L-13 -5.4L-14 -8L-2 -8L0 -5.4L-6 -5L-3 -2.7L9 -2.7L15 0ZM8 0L3 1L3 -1Z",
    (30, 16),
    colour=theme.UNIT,
)
BATTLECRUISER = Icon(
    "battlecruiser",
    "M16 0L15 5.5L11 7L9 3L-2 3.6L-5 7.5L-15 7.5L-12 3L-15 2L-15 0L-15 -2L-12 -3L-15 -7.5L-5 -7.5L-2 -3.6L9 -3"
    "L11 -7L15 -5.5L16 0ZM-8 0a2 2 0 1 0 4 0a2 2 0 1 0 -4 0ZM1.7 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0Z",
    (32, 15),
    colour=theme.UNIT,
)
CARRIER = Icon(
    "carrier",
    "M14 0L14 3.5L11 6L6 6L5 8L-8 8L-9 6L-14 6L-12 3L-14 2L-14 0L-14 -2L-12 -3L-14 -6L-9 -6L-8 -8L5 -8L6 -6L11 -6"
    "L14 -3.5L14 0ZM-8 -3.7h4.4v2.8h-4.4ZM-8 0.9h4.4v2.8h-4.4ZM-2 -3.7h4.4v2.8h-4.4ZM-2 0.9h4.4v2.8h-4.4ZM4 -3.7"
    "h4.4v2.8h-4.4ZM4 0.9h4.4v2.8h-4.4Z",
    (28, 16),
    colour=theme.UNIT,
)
DREADNOUGHT = Icon(
    "dreadnought",
    "M16 0L13 3L3 6L2 4.6L0 4.6L-1 7.6L-12 10.4L-15 7L-12 5.4L-15 4L-15 1.4L-12.5 0L-15 -1.4L-15 -4L-12 -5.4"
    "L-15 -7L-12 -10.4L-1 -7.6L0 -4.6L2 -4.6L3 -6L13 -3L16 0ZM7 0L-6 2.3L-8 0L-6 -2.3Z",
    (32, 21),
    colour=theme.UNIT,
)
WAR_SUN = Icon(
    "war_sun",
    "M12.5 0L8.31 3.44L8.84 8.84L3.44 8.31L0 12.5L-3.44 8.31L-8.84 8.84L-8.31 3.44L-12.5 0L-8.31 -3.44"
    "L-8.84 -8.84L-3.44 -8.31L0 -12.5L3.44 -8.31L8.84 -8.84L8.31 -3.44ZM-5.6 0a5.6 5.6 0 1 0 11.2 0"
    "a5.6 5.6 0 1 0 -11.2 0ZM-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0 -6.8 0Z",
    (25, 25),
    colour=theme.UNIT,
)
ROCKET = Icon(
    "rocket",
    "M0 -9.5Q5 -4 3.6 2L7 5V8.5L2.6 5.6H-2.6L-7 8.5V5L-3.6 2Q-5 -4 0 -9.5ZM-1.8 6.6H1.8L0 10ZM-1.6 -2.6"
    "a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0 -3.2 0Z",
    (14, 20),
    colour=theme.UNIT,
)
SERPENT = Icon(
    "serpent",
    "M-15 4C-12 -9 -4 -9 -1 -2C1 3 3 3 5 -1L4 -6L10 -6.5L16 -4L11 -2.6L15 .5L9.5 .6C6 10 -2 10 -5.5 1"
    "C-7.5 -4 -11 -3 -15 4ZM8.1 -4a0.9 0.9 0 1 0 1.8 0a0.9 0.9 0 1 0 -1.8 0Z",
    (32, 15),
    colour=theme.UNIT,
)
TROOP = Icon(
    "troop",
    "M-4.6 -3.6A4.6 4.8 0 0 1 4.6 -3.6V-1.2L2 1.2H-2L-4.6 -1.2ZM-3.2 -4h6.4v1.9h-6.4ZM-7.4 8.4V5Q-7 2.4 -3.6 1.8"
    "L0 3.4L3.6 1.8Q7 2.4 7.4 5V8.4Z",
    (15, 17),
    colour=theme.UNIT,
)
TANK = Icon(
    "tank",
    "M-8 1H7A3.2 3.2 0 0 1 7 7.4H-8A3.2 3.2 0 0 1 -8 1ZM-7 0L-5 -5.5H2L3 -4.2H12V-2.2H4L5 0ZM-8.3 4.2"
    "a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0ZM-4 4.2a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0ZM0.3 4.2"
    "a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0ZM4.7 4.2a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0 -2.6 0Z",
    (24, 15),
    colour=theme.UNIT,
)
WALKER = Icon(
    "walker",
    "M0 -9L4 -9L5 -7L10 -7L10 1L7 1L7 -3L5 -2L4 1L6 4L5.5 7L8 9L2.4 9L2.8 4.5L1 2L0 2L-1 2L-2.8 4.5L-2.4 9L-8 9"
    "L-5.5 7L-6 4L-4 1L-5 -2L-7 -3L-7 1L-10 1L-10 -7L-5 -7L-4 -9L0 -9ZM-2.6 -6.4h5.2v1.8h-5.2Z",
    (20, 18),
    colour=theme.UNIT,
)
SCORPION = Icon(
    "scorpion",
    "M6 0L8 -3L12 -2L9.5 0L12 2L8 3L6 3L7.5 8H5.5L3.5 4.5L2 4.8L2 8H0L-.5 4.8L-2.5 4.5L-4.5 8H-6.5L-5 3.6"
    "C-13 1 -11 -9.5 -3 -9C0 -9 2 -7 2.5 -4L-2 -6C-7 -7 -8 -2 -3 -1.2C0 -2.4 4 -2 6 0Z",
    (24, 18),
    colour=theme.UNIT,
)
CANNON = Icon(
    "cannon",
    "M-8.5 7.5L-7 4H7L8.5 7.5ZM-6 3A6 6 0 0 1 .5 -3L6 -8.5L8.5 -6L3.6 -1.3A6 6 0 0 1 6 3Z",
    (17, 17),
    colour=theme.UNIT,
)
DOCK = Icon(
    "dock",
    "M0 -9L2 -9L2 -6.6L5 -5L6.6 -2L9 -2L9 2L6.6 2L5 5L2 6.6L2 9L0 9L-2 9L-2 6.6L-5 5L-6.6 2L-9 2L-9 -2L-6.6 -2"
    "L-5 -5L-2 -6.6L-2 -9L0 -9ZM-4.3 0a4.3 4.3 0 1 0 8.6 0a4.3 4.3 0 1 0 -8.6 0ZM-2 0a2 2 0 1 0 4 0"
    "a2 2 0 1 0 -4 0Z",
    (18, 18),
    colour=theme.UNIT,
)
FORTRESS = Icon(
    "fortress",
    "M0 -8L2 -8L2 -5L4.5 -5L4.5 -8L8 -8L8 -2L6.5 -1L8 8L2.2 8L2.2 3L0 1L-2.2 3L-2.2 8L-8 8L-6.5 -1L-8 -2L-8 -8"
    "L-4.5 -8L-4.5 -5L-2 -5L-2 -8L0 -8Z",
    (16, 16),
    colour=theme.UNIT,
)
HIVE = Icon(
    "hive",
    "M4.24 -1.95L0 0.5L-4.24 -1.95L-4.24 -6.85L0 -9.3L4.24 -6.85ZM-0.56 6.35L-4.8 8.8L-9.04 6.35L-9.04 1.45"
    "L-4.8 -1L-0.56 1.45ZM9.04 6.35L4.8 8.8L0.56 6.35L0.56 1.45L4.8 -1L9.04 1.45Z",
    (18, 19),
    colour=theme.UNIT,
)
