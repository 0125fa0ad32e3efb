"""Planets. The first resource gives the colour and the surface, and the name and the numbers give the rest."""

from collections.abc import Callable
from dataclasses import dataclass

from rulesets.fourd.content.pack import Card
from rulesets.fourd.display.art.pen import FIRE, STEEL, WHITE, Pen, darker, faint, lighter
from rulesets.kernel import silhouettes, theme

Surface = Callable[[Pen, str], None]

_STRONG_DEFENSE = 4
_MOON = "#A9B2C6"


def _bands(pen: Pen, colour: str) -> None:
    pen.fill(
        "M-18.7 -20.9Q0 -14.7 18.7 -20.9Q22 -18 24.3 -13.9Q0 -7.8 -24.3 -13.9Q-22 -18 -18.7 -20.9Z",
        darker(colour, 0.17),
    )
    pen.fill("M-26.5 -9Q0 -2.9 26.5 -9L27.7 -4.3Q0 1.9 -27.7 -4.3Z", lighter(colour, 0.18))
    pen.fill("M-27.9 2.2Q0 8.3 27.9 2.2L26.9 7.9Q0 14 -26.9 7.9Z", darker(colour, 0.17))
    pen.fill("M-23.8 14.7Q0 20.8 23.8 14.7Q21 19 17.8 21.6Q0 26 -17.8 21.6Q-21 19 -23.8 14.7Z", lighter(colour, 0.18))


def _craters(pen: Pen, colour: str) -> None:
    for x, y, radius in ((-10, -11, 7), (11, 5, 5.5), (-9, 13, 4), (10, -16, 3), (-21, 3, 2.5), (4, 20, 2.5)):
        pen.disc(x, y + 1, radius, lighter(colour))
        pen.disc(x, y, radius, darker(colour, 0.25))


def _continents(pen: Pen, colour: str) -> None:
    pen.disc(0, 0, 28, theme.tint("#2F78B8", 0.75, colour))
    pen.fill("M-22 -14Q-14 -26 0 -24Q6 -18 -2 -13Q2 -4 -7 -2Q-7 8 -14 7Q-16 -2 -24 -4Z", colour)
    pen.fill("M8 -8Q16 -17 23 -9Q28 2 21 13Q12 26 4 21Q8 13 2 8Q1 1 9 0Z", colour)
    pen.fill("M-17 14Q-9 11 -6 19Q-11 24 -17 14Z", colour)
    pen.line("M-20 -8L-8 -8M-2 -17L13 -17M-6 12L10 12", faint(WHITE, 0.6), 2)


def _ice_caps(pen: Pen, colour: str) -> None:
    pen.fill("M-23.5 -15Q-15 -28 0 -28Q15 -28 23.5 -15L15 -11L9 -16L1 -9L-6 -15L-14 -10Z", WHITE)
    pen.fill("M-19 20.5Q-11 28 0 28Q11 28 19 20.5L10 17L3 21L-6 16Z", WHITE)
    pen.line("M-24 2L-13 -1L-5 6L7 1L14 7L24 4M-5 6L-8 12M7 1L9 -5", lighter(colour, 0.5), 1.2)


def _lava(pen: Pen, colour: str) -> None:
    cracks = "M-25 -9L-13 -6L-5 -14L3 -9L16 -20M-13 -6L-10 7L-20 17M-10 7L4 10L9 25M4 10L11 -1L26 3M3 -9L11 -1"
    pen.disc(0, 0, 28, darker(colour, 0.4))
    pen.line(cracks, colour, 4)
    pen.line(cracks, "#FFD98A", 1.3)


def _facets(pen: Pen, colour: str) -> None:
    pen.fill("M-12 -12L8 -15L16 3L1 16L-15 7Z", lighter(colour, 0.3))
    pen.fill("M-12 -12L-20 -19.5Q-6 -32 12 -25L8 -15Z", lighter(colour, 0.55))
    pen.fill("M16 3L27 7Q21 26 2 28L1 16Z", darker(colour, 0.2))
    pen.fill("M-15 7L-25 12.5Q-32 -6 -20 -19.5L-12 -12Z", lighter(colour, 0.12))
    pen.at(-11, -12).burst(4, 1.5, 8, WHITE)


@dataclass(frozen=True)
class _Climate:
    colours: tuple[str, ...]
    surfaces: tuple[Surface, ...]


_CLIMATES = {
    "ore": _Climate(("#C4714A", "#B58A5E", "#C9935A"), (_bands, _craters)),
    "ice": _Climate(("#7DBBE0", "#6FA2DE", "#79C9CF"), (_ice_caps, _ice_caps, _bands)),
    "plasma": _Climate(("#F0743E", "#E8566A", "#F09A3E"), (_lava, _lava, _bands)),
    "biomass": _Climate(("#7DAE62", "#5DBB7C", "#A3BD58"), (_continents, _continents, _bands)),
    "crystal": _Climate(("#9C7FE0", "#C377D0", "#7F8BEA"), (_facets,)),
}
_BARREN = _Climate(("#D6B36A", "#C98AA0", "#5FB0A8", "#8C9BD8"), (_bands, _craters))


def world(pen: Pen, card: Card, seed: int) -> None:
    name = card.name.casefold()
    colour, surface = _ground(card, seed)
    if "wormhole" in name or "nebula" in name:
        _vortex(pen, colour)
    elif any(word in name for word in ("belt", "cluster", "comet", "asteroid")):
        _rocks(pen, colour)
    elif any(word in name for word in ("sun", "star")):
        _suns(pen, twin="twin" in name)
    else:
        ringed = "ring" in name or (seed % 4 == 0 and card.defense < _STRONG_DEFENSE)
        _system(pen, card, colour, _craters if "moon" in name else surface, seed, ringed=ringed)


def globe(pen: Pen, card: Card, seed: int) -> None:
    """The planet alone, 28 in radius."""
    colour, surface = _ground(card, seed)
    _ball(pen, colour, _craters if "moon" in card.name.casefold() else surface, seed)


def _ground(card: Card, seed: int) -> tuple[str, Surface]:
    climate = _BARREN
    if card.resources:
        resource = card.resources[0].casefold()
        climate = _CLIMATES.get(resource) or list(_CLIMATES.values())[sum(map(ord, resource)) % len(_CLIMATES)]
    return climate.colours[seed // 7 % len(climate.colours)], climate.surfaces[seed // 31 % len(climate.surfaces)]


def _ball(pen: Pen, colour: str, surface: Surface, seed: int) -> None:
    pen.disc(0, 0, 28, colour)
    surface(pen.at(0, 0, 1, seed % 50 - 30), colour)
    pen.fill(
        "M19.8 -19.8C30.7 -8.9 30.7 8.9 19.8 19.8C8.9 30.7 -8.9 30.7 -19.8 19.8C2 22 22 2 19.8 -19.8Z", "#0B101C55"
    )


def _system(pen: Pen, card: Card, colour: str, surface: Surface, seed: int, *, ringed: bool) -> None:
    size = 1.0 if card.deck == "homeworld" else min(1.0, 0.76 + 0.06 * max(card.cost, card.defense))
    planet = pen.at(0, 0, size)
    ring = planet.at(0, 0, 1, -16 if seed % 8 < 4 else 14)
    planet.disc(0, 0, 32, faint(colour, 0.14))
    if ringed:
        ring.arc(46, -10, lighter(colour, 0.4), 2.6)
    _ball(planet, colour, surface, seed)
    if ringed:
        ring.arc(46, 10, lighter(colour, 0.5), 2.6)
        return
    if card.defense >= _STRONG_DEFENSE:
        shield = theme.GOLD if card.deck == "homeworld" else "#9CC8FF"
        for side in planet.both_sides():
            side.line("M30 -20Q42 0 30 20", shield, 2)
            side.line("M38 -13Q45 0 38 13", faint(shield, 0.5), 1.5)
    elif card.military or card.lasting:
        pen.icon(silhouettes.DOCK, 41, 14, 14, STEEL)
    for x, y, scale in ((-45, 20, 0.2), (-44, -12, 0.12))[: seed // 3 % 3]:
        _ball(pen.at(x, y, scale), _MOON, _craters, seed)


def _vortex(pen: Pen, colour: str) -> None:
    tilted = pen.at(0, 2, 1, -14)
    for step in range(5):
        tilted.at(step, 0).oval(50 - 9 * step, 26 - 4.5 * step, faint(lighter(colour, step * 0.15), 0.2 + 0.13 * step))
    tilted.at(5, 0).oval(8, 4.5, theme.GROUND)
    tilted.arc(44, 22, faint(WHITE, 0.5), 1)


def _rocks(pen: Pen, colour: str) -> None:
    for x, y, scale in ((-43, 19, 0.5), (-23, -14, 0.6), (0, 7, 1.5), (30, -12, 0.75), (39, 20, 0.45), (-26, 26, 0.3)):
        rock = pen.at(x, y, scale, x * 5)
        rock.fill("M-13 -4L-6 -12L6 -11L13 -2L10 9L-1 13L-11 8Z", colour)
        rock.fill("M13 -2L10 9L-1 13L-11 8L3 5Z", darker(colour))
        rock.disc(-3, -4, 2.6, darker(colour, 0.2))


def _suns(pen: Pen, *, twin: bool) -> None:
    sun = pen.at(-14 if twin else -6, 1)
    sun.burst(14, 23, 32, faint(FIRE, 0.45))
    sun.disc(0, 0, 22, FIRE)
    sun.disc(-2, -2, 17, "#FFD98A")
    if twin:
        pen.at(31, 12).burst(10, 13, 19, faint("#7DBBE0", 0.45))
        pen.disc(31, 12, 12, "#BFE3FA")
    else:
        pen.icon(silhouettes.DOCK, 39, 15, 20, WHITE)
