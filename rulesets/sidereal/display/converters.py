"""Lists of converters, each with whether its owner can pay for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.kernel import Line, Ref, Seat, draw, icons, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import cubes, pages
from rulesets.sidereal.display.cubes import Recipe
from rulesets.sidereal.phases.economy import all_possible, converters, inputs_of, outputs_of
from rulesets.sidereal.state import Holding, Sidereal

_MOST_IN_ONE_COLUMN = 6
_NAME, _INPUTS, _ARROW, _STATUS = 108, 62, 24, 62
_OUTPUTS = draw.INNER - _NAME - _INPUTS - _ARROW - _STATUS
_GUTTER = 14
_HALF = (draw.INNER - _GUTTER) / 2


@dataclass(frozen=True)
class Entry:
    name: str
    recipe: Recipe
    status: draw.Part = field(default_factory=draw.space)
    ref: Ref | None = None


def ready(label: str = "Ready") -> draw.Part:
    return draw.text(f"{icons.TICK.inline()} {label}", 12, theme.GOOD, 700)


def need(short: cubes.Goods, most: float = _STATUS) -> draw.Part:
    label = draw.text("Need", 12, theme.TROUBLE, 700)
    return draw.flow([label, *cubes.amounts(short, 13, theme.TROUBLE)], most, (3, 0), "right")


def name_with_notes(game: Sidereal, holding: Holding) -> str:
    notes = {"+": holding.upgraded, " \N{MULTIPLICATION SIGN}2": holding.seed, " (on loan)": holding.lender is not None}
    return holding.card + "".join(note for note, applies in notes.items() if applies)


def fed(game: Sidereal, seat: Seat) -> list[Holding]:
    return [holding for holding in converters(game, seat) if game.face(holding).inputs]


def unfed(game: Sidereal, seat: Seat) -> list[Holding]:
    return [holding for holding in converters(game, seat) if not game.face(holding).inputs]


def entries(game: Sidereal, seat: Seat, runs: Mapping[str, int] | None = None) -> list[Entry]:
    """The converters that take cubes. Those left out of `runs` are judged by what the others leave.

    Without `runs`, the player is taken to run all that they can.
    """
    plan = all_possible(game, seat) if runs is None else runs
    held, spent = Counter(game.players[seat].goods), inputs_of(game, seat, plan)
    left = held - (goods.payment(held, spent) or spent)

    def status(holding: Holding) -> draw.Part:
        if count := plan.get(str(holding.id), 0):
            label = "Ready" if runs is None else "Runs"
            if holding.seed:
                label = "Twice" if count > 1 else "Once"
            return ready(label)
        short = goods.missing(left, game.face(holding).inputs)
        return need(short) if short else pages.note("Idle")

    return [entry(game, holding, status(holding)) for holding in fed(game, seat)]


def entry(game: Sidereal, holding: Holding, status: draw.Part | None = None) -> Entry:
    return Entry(name_with_notes(game, holding), Recipe.in_play(game, holding), status or draw.space(), holding.ref)


def income(game: Sidereal, seat: Seat) -> list[Entry]:
    """The converters that take nothing, added up."""
    added = []
    for donated in (False, True):
        free = [holding for holding in unfed(game, seat) if Recipe.in_play(game, holding).donated == donated]
        if free:
            made = sum((goods.times(outputs_of(game, holding), holding.most_runs) for holding in free), Counter[str]())
            name = free[0].card if len(free) == 1 else f"{len(free)} with no input"
            added.append(Entry(name, Recipe({}, made, donated=donated), pages.note("Free")))
    return added


def table(
    title: str, listed: Sequence[Entry], *, compact: bool = False, head: draw.Part | None = None
) -> list[draw.Part]:
    """A line for each of a few converters, or two columns of many. `head` is a first row, in place of a title."""
    if compact or len(listed) > _MOST_IN_ONE_COLUMN:
        halves = [_half(converter) for converter in listed]
        rows = [_side_by_side(halves[first : first + 2]) for first in range(0, len(halves), 2)]
    else:
        rows = [_line(converter) for converter in listed]
    key = donation_key() if any(converter.recipe.donated for converter in listed) else draw.space()
    if head and rows:
        rows.insert(0, draw.spread(head, key, draw.INNER))
    return pages.panels(title, rows, key)


def donation_key() -> draw.Part:
    return draw.row([cubes.donation(draw.space(10, 7)), pages.note("Donation", cubes.DONATION)], 5)


def technologies(game: Sidereal, names: Sequence[str] | None = None) -> list[Entry]:
    """Each side of each technology in play, once, with the emblems of those who hold it."""
    holders: dict[tuple[str, bool], list[Seat]] = {}
    for seat, player in enumerate(game.players):
        for holding in player.cards:
            if game.card(holding).deck == "technology" and (names is None or holding.card in names):
                holders.setdefault((holding.card, holding.upgraded), []).append(seat)
    return [
        Entry(
            f"{name}+" if upgraded else name,
            Recipe.printed(game.pack.card[name], upgraded),
            _emblems(game, sorted(set(seats))),
            Ref("card", name),
        )
        for (name, upgraded), seats in sorted(holders.items())
    ]


def _emblems(game: Sidereal, seats: Sequence[Seat]) -> draw.Part:
    if len(seats) == game.seat_count:
        return pages.note("Everyone")
    return draw.flow([draw.stamp(icons.emblem_of(seat), 12) for seat in seats], _STATUS - 8, (2, 1), "right")


def _line(converter: Entry) -> draw.Part:
    recipe = converter.recipe
    cells = [
        draw.paragraph(converter.name, _NAME, 12.5, weight=600),
        draw.slot(cubes.heap(recipe.inputs, _INPUTS, cubes.LARGE), _INPUTS, align="right"),
        draw.slot(cubes.arrow(18, purple=recipe.purple), _ARROW, 24),
        draw.slot(cubes.made(recipe, _OUTPUTS, cubes.LARGE), _OUTPUTS, align="left"),
        draw.slot(converter.status, _STATUS, align="right"),
    ]
    return draw.row(cells).standing_for(converter.ref)


def _side_by_side(halves: Sequence[draw.Part]) -> draw.Part:
    height = max(half.height for half in halves)
    gutter = draw.Part([Line([(_GUTTER / 2, 0), (_GUTTER / 2, height)], theme.LINE)], _GUTTER, height)
    return draw.row([halves[0], gutter, *halves[1:]], level="top")


def _half(converter: Entry) -> draw.Part:
    name = draw.paragraph(converter.name, _HALF - converter.status.width - 3, 11.5, weight=600)
    heading = draw.spread(name, converter.status, _HALF, "top")
    return draw.column([heading, cubes.conversion(converter.recipe, _HALF)], 1).standing_for(converter.ref)
