"""The tracks, and who holds which cubes, as a picture."""

from collections.abc import Iterator

from rulesets.kernel import Box, Label, Lot, Scene, Shape, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.rules.exchange import stock
from rulesets.sidereal.state import COLONY, RESEARCH, ROUNDS, Sidereal

_WIDTH, _MARGIN, _LOT_HEIGHT, _ROW, _CELL = 1000, 16, 104, 66, 68
_SPACE, _PANEL, _INK, _FAINT, _DARK, _GOLD = "#0d1120", "#1b2238", "#f4f6fb", "#b4bdd3", "#10131c", "#ffd866"
_CUBES = {
    "g": ("#58c472", _DARK), "w": ("#f4f6fb", _DARK), "b": ("#8a5a34", _INK), "a": ("#9aa1b0", _DARK),
    "Y": ("#ffd84d", _DARK), "B": ("#000000", _INK), "T": ("#2f74d8", _INK), "A": ("#9aa1b0", _DARK),
    "U": ("#e8c9ff", _DARK), goods.SHIP: ("#c4394f", _INK),
}  # fmt: skip


def picture(game: Sidereal) -> Scene | None:
    if not game.round:
        return None
    heading = f"Round {game.round} of {ROUNDS} · {game.phase.capitalize()}"
    shapes: list[Shape] = [Label((_MARGIN, 40), heading, 36, _INK, _WIDTH, bold=True)]
    for column, track in enumerate((COLONY, RESEARCH)):
        for row, lot in enumerate(game.track(track)):
            shapes += _lot(game, lot, _MARGIN + column * (_WIDTH - _MARGIN) / 2, 76 + row * (_LOT_HEIGHT + 8))
    top = 90 + max(len(game.track(track)) for track in (COLONY, RESEARCH)) * (_LOT_HEIGHT + 8)
    shapes += _stocks(game, top)
    alt = f"{heading}. The bid tracks, and each player's goods. The text lists the same."
    return Scene(_WIDTH, top + _ROW * (game.seat_count + 1) + _MARGIN, _SPACE, shapes, alt)


def _lot(game: Sidereal, lot: Lot, x: float, y: float) -> Iterator[Shape]:
    width = (_WIDTH - 3 * _MARGIN) / 2
    standing = f"{lot.bid.amount} from {who(lot.bid.seat)}" if lot.bid else f"minimum {lot.minimum}"
    yield Box((x, y), (width, _LOT_HEIGHT), _PANEL, _GOLD if lot.bid else None)
    yield Label((x + 12, y + 22), f"{lot.code} {lot.name}", 27, _INK, width - 24, bold=True)
    yield Label((x + 12, y + 53), tracks.lot_text(game, lot, brief=True), 25, _FAINT, width - 24)
    standing += " · cross colonized" * (lot.code in game.marks)
    yield Label((x + 12, y + 84), standing, 26, _GOLD if lot.bid else _FAINT, width - 24, bold=bool(lot.bid))


def _stocks(game: Sidereal, top: float) -> Iterator[Shape]:
    codes = list(_CUBES) if game.full else [goods.SHIP]
    columns = {code: _WIDTH - _MARGIN - _CELL * (len(codes) - index - 0.5) for index, code in enumerate(codes)}
    for code, x in columns.items():
        (fill, ink), half = _CUBES[code], 21 if code in goods.SMALL else 30
        yield Box((x - half, top + 31 - half), (2 * half, 2 * half), fill, _FAINT, radius=6)
        yield Label((x, top + 31), code, 28, ink, 56, "centre", bold=True)
    for seat in game.seats:
        y, held = top + _ROW * (seat + 1), stock(game, seat)
        yield Box((_MARGIN, y), (_WIDTH - 2 * _MARGIN, _ROW - 4), _PANEL)
        yield Label((_MARGIN + 10, y + 20), who(seat), 28, _INK, 270, bold=True)
        yield Label((_MARGIN + 10, y + 47), game.players[seat].faction, 20, _FAINT, 270)
        yield from (Label((x, y + 31), str(held[code] or "·"), 32, _INK, 62, "centre") for code, x in columns.items())
