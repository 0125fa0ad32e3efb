"""Subjects for technologies, Events and Espionage. Each is drawn round the pen's origin in an accent colour."""

from collections.abc import Callable

from rulesets.fourd.display.art.pen import FIRE, STEEL, WHITE, Pen, darker, faint, lighter
from rulesets.kernel import icons, silhouettes, theme

Motif = Callable[[Pen, str], None]


def _horizon(pen: Pen, colour: str) -> None:
    pen.fill("M-58 36Q0 12 58 36Z", darker(colour, 0.58))


def lances(pen: Pen, colour: str) -> None:
    for x, y in ((-17, -16), (-10, 0), (-3, 16)):
        gun = pen.at(x, y, 0.9, -18)
        gun.fill("M46 0L-14 4.5L-18 0L-14 -4.5Z", faint(colour, 0.55))
        gun.fill("M44 0L-16 1.6L-16 -1.6Z", WHITE)
        gun.fill("M-12 2.5L-20 5.5L-34 5.5L-37 0L-34 -5.5L-20 -5.5L-12 -2.5Z", STEEL)


def cannon(pen: Pen, colour: str) -> None:
    _horizon(pen, colour)
    gun = pen.at(-20, 14, 1, -32)
    gun.fill("M30 -4L70 -1L70 1L30 4Z", faint(colour, 0.6))
    gun.box(-8, -6, 40, 12, STEEL)
    for x in (10, 18, 26):
        gun.box(x, -8, 3.5, 16, lighter(colour))
    gun.at(62, 0).burst(7, 4, 10, WHITE)
    pen.fill("M-38 31Q-38 6 -20 6Q-2 6 -2 27Z", darker(STEEL))
    pen.disc(-20, 17, 4, colour)


def fleet(pen: Pen, colour: str) -> None:
    pen.line("M-52 -20L-36 -20M-50 2L-26 2M-50 26L-38 26", faint(colour, 0.5), 2)
    pen.icon(silhouettes.CRUISER, -20, -20, 16, STEEL)
    pen.icon(silhouettes.DESTROYER, -26, 26, 16, STEEL)
    pen.icon(silhouettes.DREADNOUGHT, 10, 4, 34, lighter(colour, 0.4))


def pods(pen: Pen, colour: str) -> None:
    _horizon(pen, colour)
    for x, y, scale in ((-36, 0, 0.7), (-4, 9, 1.1), (28, 10, 0.55)):
        pod = pen.at(x, y, scale, 20)
        pod.fill("M-11 6L-8 -26L-4 -14L0 -34L4 -14L8 -26L11 6Q10 16 0 16Q-10 16 -11 6Z", faint(FIRE, 0.6))
        pod.fill("M4 -10L8 4L7 9L0 12L-7 9L-8 4L-4 -10Z", WHITE)
        pod.disc(0, 0, 2.6, darker(FIRE))


def _skyline(pen: Pen, colour: str) -> None:
    for x, height in ((-24, 14), (-14, 26), (-4, 36), (6, 22), (16, 16)):
        pen.box(x, 32 - height, 8.5, height, STEEL)
        pen.box(x + 3, 35 - height, 2.5, 2.5, lighter(colour, 0.6))


def dome(pen: Pen, colour: str) -> None:
    pen.fill("M-43 32C-43 -38 43 -38 43 32Z", faint(colour, 0.25))
    pen.line("M-43 32C-43 -38 43 -38 43 32", lighter(colour), 2)
    _skyline(pen, colour)
    _horizon(pen, colour)
    pen.line("M-48 -28L-29 -11", FIRE, 2)
    pen.at(-28, -10).burst(7, 3, 8, WHITE)


def mines(pen: Pen, colour: str) -> None:
    for x, y, scale in ((-35, -6, 0.65), (0, 4, 1.3), (36, 16, 0.7), (-28, 24, 0.35)):
        mine = pen.at(x, y, scale, x)
        mine.burst(8, 9, 20, lighter(STEEL))
        mine.disc(0, 0, 13, darker(STEEL, 0.2))
        mine.disc(0, 0, 7, faint(colour, 0.6))
        mine.disc(0, 0, 3.5, theme.TROUBLE)


def coins(pen: Pen, colour: str) -> None:
    pen.at(0, 2).burst(14, 23, 34, faint(colour, 0.2))
    for x, count in ((-35, 2), (-11, 4), (13, 7)):
        for coin in range(count):
            face = darker(theme.GOLD, 0.18) if coin % 2 else theme.GOLD
            pen.at(x, 22 - 6.4 * coin).fill("M2 0L20 0Q24 2.7 20 5.4L2 5.4Q-2 2.7 2 0Z", face)


def chest(pen: Pen, colour: str) -> None:
    pen.at(0, 0).burst(12, 20, 34, faint(colour, 0.25))
    pen.fill("M-24 2L-28 -18Q0 -27 28 -18L24 2Z", "#6B4430")
    for x, y in ((-16, 1), (-6, -4), (5, -2), (15, 0), (-37, 24), (36, 25)):
        pen.disc(x, y, 6.5, darker(theme.GOLD, 0.2))
        pen.disc(x, y, 4.8, theme.GOLD)
    pen.box(-25, 3, 50, 26, "#A0683F")
    pen.line("M-25 4L25 4M-16 4L-16 29M16 4L16 29", theme.GOLD, 2.5)
    pen.icon(icons.LOCK, 0, 15, 13, theme.GOLD)


def factory(pen: Pen, colour: str) -> None:
    for x, y, radius in ((24, -20, 5), (14, -25, 7), (0, -26, 5)):
        pen.disc(x, y, radius, faint(colour, 0.35))
    pen.box(22, -14, 9, 40, darker(STEEL, 0.2))
    pen.fill("M-38 34L-38 -2L-20 8L-20 -2L-2 8L-2 -2L16 8L38 8L38 34Z", STEEL)
    for x in (-32, -18, -4, 10, 24):
        pen.box(x, 14, 8, 6, theme.GOLD)
    _horizon(pen, colour)


def crystals(pen: Pen, colour: str) -> None:
    for x, scale, degrees in ((-12, 0.7, -36), (12, 0.78, 32), (0, 1.1, 0)):
        shard = pen.at(x, 31, scale, degrees)
        shard.fill("M-7 0L-11 -40L0 -55L11 -40L7 0Z", colour)
        shard.fill("M0 0L-7 0L-11 -40L0 -55Z", lighter(colour, 0.5))
    _horizon(pen, colour)
    pen.at(-28, -18).burst(4, 1.5, 7, WHITE)


def sprout(pen: Pen, colour: str) -> None:
    pen.disc(0, 2, 30, faint(colour, 0.18))
    pen.line("M0 28Q-3 10 1 -6", theme.GOOD, 3)
    pen.fill("M1 -3Q-1 -27 27 -26Q27 -2 1 -3Z", theme.GOOD)
    pen.fill("M-1 10Q-2 -10 -26 -9Q-25 12 -1 10Z", lighter(theme.GOOD))
    _horizon(pen, colour)


def rocket(pen: Pen, colour: str) -> None:
    pen.disc(36, 16, 13, darker(colour, 0.25))
    pen.at(36, 16, 1, -20).arc(19, 4, lighter(colour))
    ship = pen.at(-8, -2, 1, 58)
    ship.fill("M-6 16L0 48L6 16Z", faint(FIRE, 0.75))
    ship.fill("M-8 2L-17 21L0 14L17 21L8 2Z", colour)
    ship.fill("M0 -32Q15 -12 7 17L-7 17Q-15 -12 0 -32Z", WHITE)
    ship.disc(0, -9, 4.5, darker(colour))


def radar(pen: Pen, colour: str) -> None:
    pen.disc(0, 1, 30, faint(colour, 0.16))
    pen.fill("M0 1L8 -28Q24 -23 29 -7Z", faint(colour, 0.6))
    for radius in (10, 20, 30):
        pen.at(0, 1).hoop(radius, radius, colour, 1)
    pen.line("M-36 1L36 1M0 -31L0 33", faint(colour, 0.6), 1)
    pen.disc(15, -13, 3.5, theme.TROUBLE)
    pen.disc(-14, 13, 2, WHITE)


def megaphone(pen: Pen, colour: str) -> None:
    horn = pen.at(-8, 4, 1, -12)
    horn.fill("M-20 6L-16 26L-7 26L-10 8Z", darker(STEEL))
    horn.fill("M-32 -7L-16 -8L14 -22L14 22L-16 8L-32 7Z", WHITE)
    horn.box(-32, -8, 15, 16, colour)
    horn.at(14, 0).oval(5, 22, colour)
    horn.line("M27 -10Q33 0 27 10M35 -17Q45 0 35 17M43 -23Q57 0 43 23", faint(colour, 0.7), 2.2)


def bubbles(pen: Pen, colour: str) -> None:
    bubble = "M-16 -14L16 -14Q24 -14 24 -6L24 6Q24 14 16 14L-6 14L-17 23L-15 14Q-24 14 -24 6L-24 -6Q-24 -14 -16 -14Z"
    pen.at(-18, -10).fill(bubble, colour)
    pen.at(20, 8).both_sides()[1].fill(bubble, WHITE)
    pen.icon(icons.GEM, -21, -10, 16, theme.GROUND)
    pen.icon(icons.COIN, 20, 8, 19, darker(theme.GOLD))


def monument(pen: Pen, colour: str) -> None:
    pen.disc(0, 2, 31, faint(colour, 0.2))
    pen.fill("M-33 -8L0 -26L33 -8Z", WHITE)
    pen.disc(0, -15, 3.5, colour)
    for x in (-27, -15, -3, 9, 21):
        pen.box(x, -6, 6, 29, lighter(STEEL, 0.4))
    pen.box(-33, 24, 66, 5, WHITE)
    pen.box(-40, 30, 80, 6, STEEL)


def harnessed_star(pen: Pen, colour: str) -> None:
    for degrees in (-24, 24):
        pen.at(0, 1, 1, degrees).arc(44, -13, darker(colour), 3.5)
    pen.at(0, 1).burst(16, 21, 29, faint(FIRE, 0.5))
    pen.disc(0, 1, 19, "#FFD98A")
    for degrees in (-24, 24):
        pen.at(0, 1, 1, degrees).arc(44, 13, colour, 3.5)


def atom(pen: Pen, colour: str) -> None:
    for degrees in (0, 60, 120):
        orbit = pen.at(0, 1, 1, degrees)
        orbit.hoop(33, 11, colour, 1.8)
        orbit.disc(-33 if degrees == 60 else 33, 0, 3.2, WHITE)
    pen.disc(0, 1, 9, faint(FIRE, 0.4))
    pen.disc(0, 1, 5.5, theme.GOLD)


def star_chart(pen: Pen, colour: str) -> None:
    pen.line("M-44 16L-24 -14L0 4L22 -16L42 12L14 25L0 4M-44 16L14 25", faint(colour, 0.7), 1.3)
    for x, y, radius in ((-44, 16, 4), (-24, -14, 6), (0, 4, 9), (22, -16, 4), (42, 12, 6), (14, 25, 3.5)):
        pen.disc(x, y, radius + 3, faint(colour, 0.25))
        pen.disc(x, y, radius, lighter(colour, 0.9 - radius / 10))


def hourglass(pen: Pen, colour: str) -> None:
    glass = pen.at(0, 1, 1, 10)
    glass.fill("M-17 -25L17 -25Q17 -8 3 0Q17 8 17 25L-17 25Q-17 8 -3 0Q-17 -8 -17 -25Z", faint(colour, 0.4))
    glass.fill("M-11 -12L11 -12L1 -1L1 13L15 25L-15 25L-1 13L-1 -1Z", theme.GOLD)
    glass.line("M-22 -26L22 -26M-22 26L22 26", WHITE, 4)


def gavel(pen: Pen, colour: str) -> None:
    pen.at(-20, 20).burst(9, 9, 18, faint(colour, 0.35))
    hammer = pen.at(-10, -2, 1, 20)
    hammer.box(0, -3, 54, 6, "#A0683F")
    hammer.box(-10, -18, 20, 36, colour)
    hammer.line("M-12 -17L12 -17M-12 17L12 17", WHITE, 5)
    pen.box(-42, 28, 44, 8, STEEL)


def flask(pen: Pen, colour: str) -> None:
    pen.fill("M-7 -22L7 -22L7 -6L25 25Q27 31 20 31L-20 31Q-27 31 -25 25L-7 -6Z", faint(WHITE, 0.3))
    pen.fill("M-14 8L14 8L23 25Q24 29 19 29L-19 29Q-24 29 -23 25Z", colour)
    pen.line("M-10 -22L10 -22", WHITE, 3)
    for x, y, radius in ((-5, 20, 3), (7, 15, 2), (0, -1, 2.5), (3, -29, 2.5), (18, -20, 3.5)):
        pen.disc(x, y, radius, lighter(colour, 0.6))


def bulb(pen: Pen, colour: str) -> None:
    pen.at(0, -3).burst(10, 20, 32, faint(colour, 0.3))
    pen.fill("M-8 18C-8 8 -18 6 -18 -6C-18 -29 18 -29 18 -6C18 6 8 8 8 18Z", "#FFE9A8")
    pen.line("M-3 18L-7 -3L0 2L7 -3L3 18", FIRE)
    pen.line("M-8 22L8 22M-6 28L6 28", STEEL, 4.5)


def fireworks(pen: Pen, colour: str) -> None:
    for x, y, scale, spark in ((-33, 4, 0.7, "#E58AD0"), (34, 10, 0.6, theme.AVAILABLE), (2, -8, 1, colour)):
        pen.line(f"M{x // 2} 36Q{x // 2} 20 {x} {y}", faint(spark, 0.4), 1.2)
        for degrees in range(0, 360, 30):
            pen.at(x, y, scale, degrees).fill("M5 0L20 -2L24 0L20 2Z", spark)
        pen.disc(x, y, 2.5, WHITE)


def rings(pen: Pen, colour: str) -> None:
    pen.at(0, 2).burst(14, 25, 34, faint(colour, 0.18))
    pen.at(-12, 7).hoop(17, 17, theme.GOLD, 4.5)
    pen.at(12, 7).hoop(17, 17, WHITE, 4.5)
    pen.at(-12, 7, 1, 200).line("M-17 0Q-17 11 -8 15", theme.GOLD, 4.5)
    pen.icon(icons.GEM, 12, -18, 16, theme.AVAILABLE)


def dove(pen: Pen, colour: str) -> None:
    pen.disc(0, 2, 30, faint(colour, 0.2))
    pen.fill("M4 2Q14 -12 4 -28Q-8 -16 -6 2Z", lighter(STEEL))
    pen.fill("M-38 12L-16 8Q-30 -6 -26 -24Q-4 -18 8 -2Q14 -14 24 -7L32 -4L25 0Q18 26 -12 19L-30 27Z", WHITE)
    pen.disc(20, -4, 1.3, theme.GROUND)
    pen.icon(icons.LEAF, 37, 2, 14, theme.GOOD)


def hoods(pen: Pen, colour: str) -> None:
    for x, scale, cloak in (
        (-32, 0.72, darker(colour, 0.68)),
        (32, 0.72, darker(colour, 0.68)),
        (0, 1, darker(colour)),
    ):
        spy = pen.at(x, 36, scale)
        spy.fill("M-28 0Q-27 -18 -12 -22C-22 -38 -12 -54 0 -63C12 -54 22 -38 12 -22Q27 -18 28 0Z", cloak)
        spy.fill("M0 -50Q18 -35 0 -22Q-18 -35 0 -50Z", theme.GROUND)
        spy.line("M-6.5 -37Q-4 -34 -1.5 -36M6.5 -37Q4 -34 1.5 -36", WHITE, 1.4)


def mask(pen: Pen, colour: str) -> None:
    for x, degrees, paint in ((17, 14, darker(colour, 0.3)), (-15, -12, WHITE)):
        for half in pen.at(x, 2, 1, degrees).both_sides():
            half.fill("M-0.3 -21Q12 -21 21 -26Q26 18 -0.3 29Z", paint)
            half.fill("M4 -5Q10 -13 17 -8Q12 -1 4 -5ZM-0.3 12Q6 12 11 8Q8 19 -0.3 19Z", theme.GROUND)


def vault(pen: Pen, colour: str) -> None:
    pen.box(-34, -25, 54, 56, darker(STEEL, 0.25))
    pen.disc(-7, 3, 22, darker(colour, 0.1))
    pen.disc(-7, 3, 17, darker(STEEL, 0.55))
    for degrees in (15, 75, 135):
        pen.at(-7, 3, 1, degrees).line("M-13 0L13 0", WHITE, 2.5)
    pen.disc(-7, 3, 5, colour)
    for x, y in ((28, 25), (42, 26), (35, 13)):
        pen.icon(icons.COIN, x, y, 14, theme.GOLD)


def crash(pen: Pen, colour: str) -> None:
    for x, height in ((-42, 44), (-24, 28), (-6, 32), (12, 14), (30, 6)):
        pen.box(x, 36 - height, 13, height, faint(colour, 0.4))
    pen.line("M-42 -22L-18 -2L-2 -12L30 15", theme.TROUBLE, 3.5)
    pen.at(30, 15, 1, 40).fill("M-3 -8L12 0L-3 8Z", theme.TROUBLE)


def broken_gear(pen: Pen, colour: str) -> None:
    pen.icon(icons.GEAR, 29, 17, 30, darker(STEEL))
    pen.icon(icons.GEAR, -10, 2, 56, darker(colour, 0.25))
    pen.icon(icons.BOLT, -9, 0, 54, "#FFE9A8")


def broken_shield(pen: Pen, colour: str) -> None:
    pen.at(-4, 2, 1, -9).fill("M0 -28L-24 -20L-24 0Q-24 19 0 29L-5 12L4 2L-6 -10Z", lighter(colour, 0.3))
    pen.at(5, 3, 1, 11).fill("M0 -28L24 -20L24 0Q24 19 0 29L-5 12L4 2L-6 -10Z", darker(colour))


def uprising(pen: Pen, colour: str) -> None:
    pen.icon(icons.FLAME, 32, 12, 40, faint(FIRE, 0.6))
    for x, scale, degrees in ((-32, 0.7, -14), (-6, 1, 4)):
        flag = pen.at(x, 34, scale, degrees)
        flag.fill("M0 -60Q9 -65 17 -58Q25 -52 34 -57L34 -36Q25 -31 17 -37Q9 -44 0 -39Z", colour)
        flag.line("M0 0L0 -62", WHITE, 2)
    for x in range(-44, 45, 15):
        pen.disc(x, 24 + x % 4, 4.5, darker(colour, 0.55))
        pen.at(x, 36).fill("M-8 0Q0 -16 8 0Z", darker(colour, 0.55))


def _sheets(pen: Pen) -> None:
    for x, degrees, paper in ((-20, -16, darker(STEEL)), (20, 14, STEEL), (0, -2, WHITE)):
        sheet = pen.at(x, 2, 1, degrees)
        sheet.box(-19, -26, 38, 52, paper)
        sheet.line("M-12 -17L12 -17M-12 -10L12 -10M-12 -3L5 -3", darker(STEEL, 0.45), 2.2)


def deeds(pen: Pen, colour: str) -> None:
    _sheets(pen)
    pen.at(6, 13).fill("M-6 0L-8 19L0 14L8 19L6 0Z", theme.TROUBLE)
    pen.at(6, 12).burst(12, 8, 10, darker(colour, 0.15))


def papers(pen: Pen, colour: str) -> None:
    _sheets(pen)
    pen.at(5, 12).hoop(10, 10, darker(colour, 0.2), 2.2)
    pen.icon(icons.CROSS, 5, 12, 13, darker(colour, 0.2))
