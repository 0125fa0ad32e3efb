"""Goods as cubes, and a converter as cubes in and cubes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulesets.kernel import Disc, Line, draw, icons, theme
from rulesets.sidereal.content import art, effects, goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Power, Quirk
from rulesets.sidereal.content.formulas import Converter, colonies_wanted
from rulesets.sidereal.rules.converters import ways_of
from rulesets.sidereal.state import Holding, Sidereal

Goods = Mapping[str, int]

DONATION = "#FF9ED2"
LARGE, SMALL = 16.0, 14.0
"""The sizes at which cubes are drawn: on a line of their own, and on a card."""

_FLEET = "#8FD0FF"
_MOST_REPEATED = 3
_GAP = 3
_LETTERED = 1.2


@dataclass(frozen=True)
class Recipe:
    """What one converter does. `consumes` and `powers` are the words on each side of its arrow."""

    way: Converter
    once: Goods = field(default_factory=dict)
    consumes: Sequence[str] = ()
    powers: Sequence[str] = ()
    arrow: str = theme.TEXT
    """Its colour."""
    is_alternative: bool = False
    """It is another way to run the converter before it."""

    @classmethod
    def printed(cls, card: Card, upgraded: bool = False) -> list["Recipe"]:
        face = card.face(upgraded)
        *first, last = cls._of(card, face.converters, face.lasting)
        gained = effects.in_words(() if upgraded else card.when_gained)
        return [*first, replace(last, once=face.bonus, powers=[*last.powers, *gained])]

    @classmethod
    def in_play(cls, game: Sidereal, holding: Holding) -> list["Recipe"]:
        """With its tokens, and without the bonus, which has been paid."""
        return cls._of(game.card(holding), ways_of(game, holding), game.face(holding).lasting)

    @classmethod
    def _of(cls, card: Card, ways: Sequence[Converter], lasting: Sequence[Power]) -> list["Recipe"]:
        colour = art.PURPLE if card.purple else theme.TEXT
        if Quirk.THEFT in card.quirks:
            colour = theme.TROUBLE
        ways = ways or [Converter()]
        recipes = [
            cls(way, arrow=colour, is_alternative=bool(place) and way.slot == ways[place - 1].slot)
            for place, way in enumerate(ways)
        ]
        powers = effects.in_words([*card.run_powers, *lasting])
        if card.forbids:
            powers.append(f"cannot spend {goods.name_of(card.forbids)}")
        if Quirk.GIFT in card.quirks:
            powers.append("pays when traded away")
        recipes[-1] = replace(recipes[-1], consumes=colonies_wanted(card.run_consumes), powers=powers)
        return recipes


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


def taken(way: Converter, most: float, size: float = SMALL) -> draw.Part:
    """A converter's inputs."""
    return _side(_inputs(way, most, size), most)


def made(way: Converter, most: float, size: float = SMALL) -> draw.Part:
    return _side(_outputs(way, most, size), most)


def conversions(recipes: Sequence[Recipe], most: float, size: float = SMALL) -> draw.Part:
    return draw.column([conversion(recipe, most, size) for recipe in recipes], 2)


def conversion(recipe: Recipe, most: float, size: float = SMALL) -> draw.Part:
    """On one line if it can be, with its words beneath."""
    way, sign = recipe.way, draw.space()
    if way.takes_anything or way.outputs or way.donations:
        sign = draw.stamp(icons.ARROW, size * 0.8, recipe.arrow)
    lead = draw.text("or", 10, theme.QUIET) if recipe.is_alternative else draw.space()
    once = gained_once(heap(recipe.once, most - 6, size)) if recipe.once else draw.space()
    for repeated in (_MOST_REPEATED, 1):
        cubes = draw.row([lead, *_inputs(way, most, size, repeated), sign, *_outputs(way, most, size, repeated)], _GAP)
        if cubes.width <= most:
            break
    else:
        room = most - sign.width - lead.width - 2 * _GAP
        cubes = draw.flow(
            [draw.row([lead, taken(way, room, size), sign], _GAP), made(way, most, size)], most, (_GAP, 1)
        )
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


def _side(parts: Sequence[draw.Part], most: float) -> draw.Part:
    return draw.flow(parts, most, (_GAP, 1))


def _inputs(way: Converter, most: float, size: float, repeated: int | None = None) -> list[draw.Part]:
    paid = {**way.inputs, goods.VP: way.points, goods.ENVOY: way.envoys}
    fleet = [draw.text(f"{way.fleet} fleet", theme.SMALLEST_TEXT, _FLEET, 700)] if way.fleet else []
    return [*_plain_and_boxed(paid, way.received, most, size, repeated), *fleet]


def _outputs(way: Converter, most: float, size: float, repeated: int | None = None) -> list[draw.Part]:
    return _plain_and_boxed(way.outputs, way.donations, most, size, repeated)


def _plain_and_boxed(plain: Goods, boxed: Goods, most: float, size: float, repeated: int | None) -> list[draw.Part]:
    """Without `repeated`, cubes are drawn one by one if they would then fit one line."""
    for tried in (_MOST_REPEATED, 1) if repeated is None else (repeated,):
        parts = _kinds(plain, size, tried)
        if boxed:
            parts.append(donation(draw.flow(_kinds(boxed, size, tried), most - 6, (_GAP, 1))))
        if draw.row(parts, _GAP).width <= most:
            break
    return parts


def _kinds(held: Goods, size: float, most_repeated: int) -> list[draw.Part]:
    parts = []
    for code in goods.in_order(held):
        if code in (goods.VP, *goods.TOKENS) or held[code] > most_repeated:
            parts.append(counted(code, held[code], size))
        else:
            parts.append(draw.row([piece(code, size)] * held[code], 1))
    return parts
