"""The tracks, and who holds which cubes, as a picture."""

from collections.abc import Iterator

from rulesets.kernel import Box, Label, Lot, Scene, Shape, theme, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.state import COLONY, RESEARCH, ROUNDS, Sidereal

_WIDTH, _MARGIN, _LOT_HEIGHT, _ROW, _CELL = 1000, 16, 104, 66, 68
_CUBES = {
    "g": ("#58c472", theme.GROUND),
    "w": ("#f4f6fb", theme.GROUND),
    "b": ("#8a5a34", theme.TEXT),
    "a": ("#9aa1b0", theme.GROUND),
    "Y": ("#ffd84d", theme.GROUND),
    "B": ("#000000", theme.TEXT),
    "T": ("#2f74d8", theme.TEXT),
    "A": ("#9aa1b0", theme.GROUND),
    "U": ("#e8c9ff", theme.GROUND),
    goods.SHIP: ("#c4394f", theme.TEXT),
}


def picture(game: Sidereal) -> Scene | None:
    if not game.round:
        return None
    heading = f"Round {game.round} of {ROUNDS} · {game.phase.capitalize()}"
    shapes: list[Shape] = [Label((_MARGIN, 40), heading, 36, theme.TEXT, _WIDTH, bold=True)]
    for column, track in enumerate((COLONY, RESEARCH)):
        for row, lot in enumerate(game.track(track)):
            shapes += _lot(game, lot, _MARGIN + column * (_WIDTH - _MARGIN) / 2, 76 + row * (_LOT_HEIGHT + 8))
    top = 90 + max(len(game.track(track)) for track in (COLONY, RESEARCH)) * (_LOT_HEIGHT + 8)
    shapes += _stocks(game, top)
    alt = f"{heading}. The bid tracks, and each player's goods. The text lists the same."
    return Scene(_WIDTH, top + _ROW * (game.seat_count + 1) + _MARGIN, theme.GROUND, shapes, alt)


def _lot(game: Sidereal, lot: Lot, x: float, y: float) -> Iterator[Shape]:
    width = (_WIDTH - 3 * _MARGIN) / 2
    standing = f"{lot.bid.amount} from {who(lot.bid.seat)}" if lot.bid else f"minimum {lot.minimum}"
    yield Box((x, y), (width, _LOT_HEIGHT), theme.PANEL, theme.colour_of(lot.bid.seat) if lot.bid else None)
    yield Label((x + 12, y + 22), f"{lot.code} {lot.name}", 27, theme.TEXT, width - 24, bold=True)
    yield Label((x + 12, y + 53), tracks.lot_text(game, lot, brief=True), 25, theme.QUIET, width - 24)
    if lot.code in game.marks:
        standing += " · cross colonized"
    yield Label(
        (x + 12, y + 84),
        standing,
        26,
        theme.colour_of(lot.bid.seat) if lot.bid else theme.QUIET,
        width - 24,
        bold=bool(lot.bid),
    )


def _stocks(game: Sidereal, top: float) -> Iterator[Shape]:
    codes = list(_CUBES) if game.full else [goods.SHIP]
    columns = {code: _WIDTH - _MARGIN - _CELL * (len(codes) - index - 0.5) for index, code in enumerate(codes)}
    for code, x in columns.items():
        (fill, ink), half = _CUBES[code], 21 if code in goods.SMALL else 30
        yield Box((x - half, top + 31 - half), (2 * half, 2 * half), fill, theme.QUIET, radius=6)
        yield Label((x, top + 31), code, 28, ink, 56, "centre", bold=True)
    for seat in game.seats:
        y, held = top + _ROW * (seat + 1), stock(game, seat)
        yield Box((_MARGIN, y), (_WIDTH - 2 * _MARGIN, _ROW - 4), theme.PANEL)
        yield Label((_MARGIN + 10, y + 20), who(seat), 28, theme.colour_of(seat), 270, bold=True)
        yield Label((_MARGIN + 10, y + 47), game.players[seat].faction, 20, theme.QUIET, 270)
        yield from (
            Label((x, y + 31), str(held[code] or "·"), 32, theme.TEXT, 62, "centre") for code, x in columns.items()
        )
