"""Goods as cubes, and a converter as cubes in and cubes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.kernel import Disc, Line, draw, icons, theme
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.pack import Card, colonies_wanted
from rulesets.sidereal.phases.economy import outputs_of
from rulesets.sidereal.state import ROUNDS, Holding, Sidereal

Goods = Mapping[str, int]

DONATION = "#FF9ED2"
LARGE, SMALL = 16.0, 14.0
"""The sizes at which cubes are drawn: on a line of their own, and on a card."""

_MOST_REPEATED = 3
_GAP = 3
_LETTERED = 1.2


@dataclass(frozen=True)
class Recipe:
    """What one side of a card does. `consumes` and `powers` are the words on each side of its arrow."""

    inputs: Goods
    outputs: Goods
    once: Goods = field(default_factory=dict)
    consumes: Sequence[str] = ()
    powers: Sequence[str] = ()
    donated: bool = False
    purple: bool = False

    @classmethod
    def printed(cls, card: Card, upgraded: bool = False) -> "Recipe":
        face = card.face(upgraded)
        powers = [*card.run_powers, *face.lasting, *(() if upgraded else card.when_gained)]
        consumes = colonies_wanted(card.run_consumes)
        return cls(face.inputs, face.outputs, face.bonus, consumes, powers, card.donates, card.purple)

    @classmethod
    def in_play(cls, game: Sidereal, holding: Holding) -> "Recipe":
        """With its factories and harvest, and without the bonus, which has been paid."""
        card, face = game.card(holding), game.face(holding)
        donated = card.donates and game.round < ROUNDS
        consumes, powers = colonies_wanted(card.run_consumes), [*card.run_powers, *face.lasting]
        return cls(face.inputs, outputs_of(game, holding), {}, consumes, powers, donated, card.purple)


def piece(code: str, size: float) -> draw.Part:
    """A cube is drawn larger than other icons, so that its letter can be read."""
    icon = art.GOODS[code]
    return draw.stamp(icon, size * _LETTERED if icon.letter else size)


def counted(code: str, count: int, size: float = SMALL, colour: str = theme.TEXT) -> draw.Part:
    if code in goods.TOKENS:
        name = draw.text(goods.shown({code: count}), max(theme.SMALLEST_TEXT, size - 4), colour, 600)
        return draw.row([draw.stamp(art.GOODS[code], size * 0.7), name], 2)
    return draw.row([draw.text(str(count), size - 1, colour, 700), piece(code, size)], 1.5)


def amounts(held: Goods, size: float = SMALL, colour: str = theme.TEXT) -> list[draw.Part]:
    """Each kind as a number and one cube."""
    return [counted(code, held[code], size, colour) for code in goods.in_order(held)]


def purse(held: Goods, most: float, size: float = LARGE) -> draw.Part:
    """A stock, in which every kind has its number."""
    return draw.flow(amounts(held, size), most, (7, 2)) if any(held.values()) else words("nothing", most)


def heap(held: Goods, most: float, size: float = SMALL) -> draw.Part:
    """Cube by cube where there is room, and otherwise by number."""
    loose = draw.row(_kinds(held, size, _MOST_REPEATED), _GAP)
    return loose if loose.width <= most else draw.flow(_kinds(held, size, 1), most, (_GAP, 1))


def donation(part: draw.Part) -> draw.Part:
    return draw.framed(part, theme.tint(DONATION, 0.1), DONATION, padding=(3, 2), dashed=True)


def gained_once(part: draw.Part) -> draw.Part:
    return draw.framed(part, theme.tint(theme.QUIET, 0.34), padding=(3, 2))


def once_key() -> draw.Part:
    return draw.row([gained_once(draw.space(10, 7)), draw.text("Gained once", 11, theme.QUIET, 600)], 5)


def arrow(size: float = SMALL, *, purple: bool = False) -> draw.Part:
    return draw.stamp(icons.ARROW, size * 0.8, art.PURPLE if purple else theme.TEXT)


def words(markup: str, most: float, colour: str = theme.QUIET, size: float = 11, weight: int = 600) -> draw.Part:
    """Text that takes no more room than it needs, and wraps if it must."""
    if not markup:
        return draw.space()
    if draw.text_width(markup, size, weight) <= most:
        return draw.text(markup, size, colour, weight)
    return draw.paragraph(markup, most, size, colour, weight)


def made(recipe: Recipe, most: float, size: float = SMALL) -> draw.Part:
    if recipe.donated and recipe.outputs:
        return donation(heap(recipe.outputs, most - 6, size))
    return heap(recipe.outputs, most, size)


def conversion(recipe: Recipe, most: float, size: float = SMALL) -> draw.Part:
    """On one line if it can be, with its words beneath."""
    sign = draw.space()
    if recipe.inputs or recipe.outputs:
        sign = arrow(size, purple=recipe.purple)
    once = gained_once(heap(recipe.once, most - 6, size)) if recipe.once else draw.space()
    cubes = _on_one_line(recipe, sign, most, size)
    if cubes.width > most:
        given = draw.row([heap(recipe.inputs, most - sign.width - _GAP, size), sign], _GAP)
        cubes = draw.flow([given, made(recipe, most, size)], most, (_GAP, 1))
    consumes = [words(f"Uses up {wanted}", most) for wanted in recipe.consumes]
    powers = [words(power[0].upper() + power[1:], most, art.PURPLE) for power in recipe.powers]
    return draw.column([draw.flow([cubes, once], most, (4, 2)), *consumes, *powers], 1)


def planet(terrains: Sequence[str], radius: float, *, ringed: bool = False) -> draw.Part:
    """A world of two terrains has a moon in the second's colour."""
    globe = draw.planet(radius, art.TERRAIN_COLOURS[terrains[0]])
    shapes = list(globe.shapes)
    if ringed:
        ends = [(-1.5, radius * 1.45), (2 * radius + 1.5, radius * 0.55)]
        shapes += [Line(ends, theme.GROUND, 3.6), Line(ends, theme.GOLD, 1.8)]
    for terrain in terrains[1:2]:
        shapes.append(Disc((radius * 1.6, radius * 1.6), radius * 0.48, art.TERRAIN_COLOURS[terrain], theme.PANEL, 1.2))
    return draw.Part(shapes, globe.width, globe.height)


def _on_one_line(recipe: Recipe, sign: draw.Part, most: float, size: float) -> draw.Part:
    for repeated in (_MOST_REPEATED, 1):
        outputs = draw.row(_kinds(recipe.outputs, size, repeated), _GAP)
        if recipe.donated and recipe.outputs:
            outputs = donation(outputs)
        line = draw.row([*_kinds(recipe.inputs, size, repeated), sign, outputs], _GAP)
        if line.width <= most:
            break
    return line


def _kinds(held: Goods, size: float, most_repeated: int) -> list[draw.Part]:
    parts = []
    for code in goods.in_order(held):
        if code in (goods.VP, *goods.TOKENS) or held[code] > most_repeated:
            parts.append(counted(code, held[code], size))
        else:
            parts.append(draw.row([piece(code, size)] * held[code], 1))
    return parts
