"""Everyone's points, cash, income and Military, in one table."""

from collections.abc import Collection, Mapping

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import KIND_COLOURS
from rulesets.fourd.display.wording import number, shortened, signed
from rulesets.fourd.rules.scoring import breakdown, points
from rulesets.fourd.state import FourD
from rulesets.kernel import Box, Ref, Seat, draw, icons, theme, who

_SOURCES = {
    "Planets": KIND_COLOURS[Kind.PLANET],
    "Tech": KIND_COLOURS[Kind.TECHNOLOGY],
    "Cash": theme.GOLD,
    "Other": "#C3C9DB",
}
_NAME, _POINTS, _CHANGE, _BAR = 98, 32, 26, 100
_COLUMNS = {"Cash": 36, "Income": 40, "Military": 42}


def seat_ref(seat: Seat) -> Ref:
    return Ref("seat", str(seat))


def ranked(game: FourD) -> list[Seat]:
    """Cash breaks a tie, and whoever has conceded cannot win."""
    return sorted(game.order, key=lambda seat: (seat in game.conceded, -points(game, seat), -game.empires[seat].money))


def standings(
    game: FourD, earlier: FourD | None = None, *, lit: Collection[Seat] = (), notes: Mapping[Seat, str] | None = None
) -> draw.Part:
    """Points are compared with those of an `earlier` state. A seat's note takes the place of its species."""
    shares = {seat: _shares(game, seat) for seat in ranked(game)}
    whole = max(sum(amounts) for amounts in shares.values())
    lines = []
    for seat, amounts in shares.items():
        change = points(game, seat) - points(earlier, seat) if earlier else 0
        bar = draw.bar(zip(amounts, _SOURCES.values(), strict=True), whole, _BAR, 14)
        line = draw.row(
            [_player(game, seat, (notes or {}).get(seat, "")), _points(game, seat, change), bar, _means(game, seat)]
        )
        lines.append((_lit(line) if seat in lit else line).standing_for(seat_ref(seat)))
    headings = draw.row(
        draw.text(name, 11, theme.QUIET, 600, width=width, align="centre") for name, width in _COLUMNS.items()
    )
    swatches = [(draw.bar([(1, colour)], 1, 10, 9), source) for source, colour in _SOURCES.items()]
    key = draw.row(
        [draw.space(_NAME + _POINTS + _CHANGE), draw.legend(swatches, draw.INNER - _NAME - _POINTS - _CHANGE)]
    )
    title = "Final points" if game.over else "Points if it ended now"
    return draw.panel(title, draw.column([draw.ruled(lines, gap=2), key], 5), note=headings)


def standings_in_words(game: FourD) -> str:
    return ", ".join(f"{who(seat)} {points(game, seat)} VP and ${game.empires[seat].money}" for seat in ranked(game))


def _shares(game: FourD, seat: Seat) -> list[int]:
    sources = breakdown(game, seat)
    named = [sources["planets"], sources["active tech"] + sources["inactive tech"], sources["money"]]
    other = sum(sources.values()) - sum(named)
    # Lost points come off the bar's end, so that its length is always the score.
    amounts, left = [], max(0, sum(sources.values()))
    for amount in (*named, max(0, other)):
        amounts.append(min(amount, left))
        left -= amounts[-1]
    return amounts


def _player(game: FourD, seat: Seat, note: str) -> draw.Part:
    if note:
        second = draw.paragraph(note, _NAME, 11, theme.AVAILABLE, 700)
    elif seat in game.conceded:
        second = draw.text("Conceded", 10.5, theme.TROUBLE, 600)
    else:
        second = draw.paragraph(shortened(game.empires[seat].species, 18), _NAME, 10.5, theme.QUIET)
    return draw.column([draw.text(icons.named(seat), 13, weight=700, width=_NAME), second])


def _points(game: FourD, seat: Seat, change: int) -> draw.Part:
    score = number(points(game, seat))
    total = draw.text(score, 19 if len(score) < 4 else 12, weight=900, width=_POINTS, align="right")
    colour = theme.TROUBLE if change < 0 else theme.QUIET
    moved = (
        draw.text(signed(change), 11, colour, 700, width=_CHANGE - 2) if change and abs(change) < 1000 else draw.space()
    )
    return draw.row([total, draw.space(2), draw.slot(moved, _CHANGE - 2)])


def _means(game: FourD, seat: Seat) -> draw.Part:
    values = (f"${game.empires[seat].money}", signed(game.income(seat)), number(game.military(seat)))
    cells = zip(values, _COLUMNS.values(), strict=True)
    return draw.row(
        draw.text(value, 13 if len(value) < 6 else 10, weight=700, width=width, align="centre")
        for value, width in cells
    )


def _lit(line: draw.Part) -> draw.Part:
    backing = Box((-5, -1), (line.width + 10, line.height + 2), theme.tint(theme.AVAILABLE, 0.1), theme.AVAILABLE, 6, 1)
    return draw.Part([backing, *line.shapes], line.width, line.height)
