"""Lists of converters, each with whether its owner can pay for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rulesets.kernel import Line, Ref, Seat, draw, icons, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.display import cubes, pages
from rulesets.sidereal.display.cubes import Recipe
from rulesets.sidereal.rules.converters import Run
from rulesets.sidereal.rules.production import Batch, Works, total
from rulesets.sidereal.state import ROUNDS, Holding, Sidereal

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
    return holding.card + _marks(holding, serviced=bool(holding.serviced))


def _marks(holding: Holding, *, serviced: bool) -> str:
    marks = {"+": holding.upgraded, " \N{MULTIPLICATION SIGN}2": holding.seed, " (on loan)": holding.lender is not None}
    marks[" (serviced)"] = serviced
    return "".join(mark for mark, applies in marks.items() if applies)


def entries(game: Sidereal, seat: Seat, batch: Batch | None = None) -> list[Entry]:
    """The converters that take something. Those left out of `batch` are judged by what the others leave.

    Without `batch`, the player is taken to run all that they can.
    """
    works = Works(game, seat)
    plan = works.all_possible() if batch is None else batch
    left = Counter(works.player.goods) - (works.payment(plan) or total(run.way.inputs for run in plan))

    def status(run: Run) -> draw.Part:
        if count := plan.count(run):
            label = "Ready" if batch is None else "Runs"
            if run.holding.seed:
                label = "Twice" if count > 1 else "Once"
            return ready(label)
        if run.barred:
            return pages.note("Lend it" if run.is_interest or run.is_undesirable else "Forbidden", theme.GOLD)
        if run.most < 1:
            return pages.note("Has run")
        if short := goods.missing(left, run.way.inputs):
            return need(short)
        if works.fleet_needed([*plan, run]) > works.fleet:
            return pages.note("No fleet", theme.TROUBLE)
        return pages.note("Idle")

    return [entry(game, run, status(run)) for run in one_way_each(works, plan)]


def one_way_each(works: Works, plan: Batch = ()) -> list[Run]:
    """Of each converter that takes something: the way in the plan, or else the one that is nearest to being paid."""

    def merit(run: Run) -> tuple[bool, bool, float]:
        return run not in plan, bool(run.barred), works.lack(run)

    ways = groupby((run for run in works.all if not run.is_free), key=lambda run: run.converter)
    return [min(runs, key=merit) for _, runs in ways]


def entry(game: Sidereal, run: Run, status: draw.Part | None = None) -> Entry:
    way = run.way
    if run.is_interest and run.barred:
        way = game.face(run.holding).slots[way.slot][0]
    if game.round == ROUNDS and way.donations:
        way = replace(way, outputs=Counter(way.outputs) + Counter(way.donations), donations={})
    name = run.name + _marks(run.holding, serviced=way.slot in run.holding.serviced)
    return Entry(name, Recipe(way), status or draw.space(), run.holding.ref)


def income(game: Sidereal, seat: Seat) -> list[Entry]:
    """The converters that take nothing, added up."""
    works = Works(game, seat)
    if not works.free:
        return []
    outcome = works.in_the_economy([])
    names = list(dict.fromkeys(run.name for run in works.free))
    name = names[0] if len(names) == 1 else f"{len(names)} with no input"
    return [Entry(name, Recipe(Converter({}, outcome.made, outcome.all_donations)), pages.note("Free"))]


def table(
    title: str, listed: Sequence[Entry], *, compact: bool = False, head: draw.Part | None = None
) -> list[draw.Part]:
    """A line for each of a few converters, or two columns of many. `head` is a first row, in place of a title."""
    if compact or len(listed) > _MOST_IN_ONE_COLUMN:
        halves = [_half(converter) for converter in listed]
        rows = [_side_by_side(halves[first : first + 2]) for first in range(0, len(halves), 2)]
    else:
        rows = [_line(converter) for converter in listed]
    key = donation_key() if any(converter.recipe.way.donations for converter in listed) else draw.space()
    if head and rows:
        rows.insert(0, draw.spread(head, key, draw.INNER))
    return pages.panels(title, rows, key)


def donation_key() -> draw.Part:
    return draw.row([cubes.donation(draw.space(10, 7)), pages.note("Donation", cubes.DONATION)], 5)


def technologies(game: Sidereal, viewer: Seat | None, names: Sequence[str] | None = None) -> list[Entry]:
    """Each side of each technology in play, once, with the emblems of those who hold it.

    It is the viewer's species' version, or else the first holder's.
    """
    holders: dict[tuple[str, bool], list[Seat]] = {}
    for seat, player in enumerate(game.players):
        for holding in player.cards:
            if game.card(holding).deck == "technology" and (names is None or holding.card in names):
                holders.setdefault((holding.card, holding.upgraded), []).append(seat)
    return [
        Entry(
            f"{name}+" if upgraded else name,
            Recipe.printed(game.version_for(seats[0] if viewer is None else viewer, name), upgraded)[0],
            _emblems(game, sorted(set(seats))),
            Ref("card", name),
        )
        for (name, upgraded), seats in sorted(holders.items())
    ]


def technologies_title(game: Sidereal, viewer: Seat | None, title: str) -> str:
    if not any(card.species and card.deck == "technology" for card in game.pack.cards):
        return title
    return f"{title} · outputs vary by species" if viewer is None else f"{title} · your versions"


def _emblems(game: Sidereal, seats: Sequence[Seat]) -> draw.Part:
    if len(seats) == game.seat_count:
        return pages.note("Everyone")
    return draw.flow([draw.stamp(icons.emblem_of(seat), 12) for seat in seats], _STATUS - 8, (2, 1), "right")


def _line(converter: Entry) -> draw.Part:
    recipe = converter.recipe
    cells = [
        draw.paragraph(converter.name, _NAME, 12.5, weight=600),
        draw.slot(cubes.taken(recipe.way, _INPUTS, cubes.LARGE), _INPUTS, align="right"),
        draw.slot(cubes.arrow(18), _ARROW, 24),
        draw.slot(cubes.made(recipe.way, _OUTPUTS, cubes.LARGE), _OUTPUTS, align="left"),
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
