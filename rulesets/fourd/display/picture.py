"""The table as a picture: one panel for each empire, sized to be read on a phone."""

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.display.view import relations
from rulesets.fourd.rules.scoring import points
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import Box, Label, Scene, Seat, Shape, theme, who

_WIDTH, _MARGIN, _COLUMNS, _TILE_HEIGHT, _GAP = 900, 16, 3, 70, 8
_INNER = _WIDTH - 4 * _MARGIN
_TILE_WIDTH = (_INNER - (_COLUMNS - 1) * _GAP) / _COLUMNS
_COLOURS = {Kind.PLANET: "#1f7a5a", Kind.TECHNOLOGY: "#2d5fb3", Kind.ESPIONAGE: "#a53a4f"}


def picture(game: FourD) -> Scene:
    heading = f"Round {game.round} of {game.options.rounds} · {game.phase.capitalize()}" if game.round else "Setup"
    shapes: list[Shape] = [Label((2 * _MARGIN, 42), heading, 34, theme.TEXT, _INNER, bold=True)]
    top: float = 80
    for seat in game.order:
        top = _panel(game, seat, top, shapes) + _MARGIN
    scores = ", ".join(f"{who(seat)} {points(game, seat)} VP and ${game.empires[seat].money}" for seat in game.order)
    return Scene(_WIDTH, int(top), theme.GROUND, shapes, f"The empires in turn order. {heading}. {scores}.")


def _panel(game: FourD, seat: Seat, top: float, shapes: list[Shape]) -> float:
    empire, left, right = game.empires[seat], 2 * _MARGIN, _WIDTH - 2 * _MARGIN
    figures = f"${empire.money} (+{game.income(seat)})   Military {game.military(seat)}"
    inside: list[Shape] = [
        Label((left, top + 32), who(seat), 34, theme.colour_of(seat), _INNER - 200, bold=True),
        Label((right, top + 32), f"{points(game, seat)} VP", 34, theme.TEXT, 190, "right", bold=True),
        Label((left, top + 72), empire.species or "Choosing a species", 26, theme.QUIET, _INNER / 2),
        Label((right, top + 72), figures, 28, theme.TEXT, _INNER / 2, "right"),
    ]
    y = top + 98
    for line in relations(game, seat):
        inside.append(Label((left, y + 12), line, 26, theme.TROUBLE, _INNER))
        y += 36
    holdings = [holding for kind in _COLOURS for holding in game.held(seat, kind)]
    for index, holding in enumerate(holdings):
        row, column = divmod(index, _COLUMNS)
        inside += _tile(game, seat, holding, left + column * (_TILE_WIDTH + _GAP), y + row * (_TILE_HEIGHT + _GAP))
    bottom = y + -(-len(holdings) // _COLUMNS) * (_TILE_HEIGHT + _GAP) + _GAP
    shapes += [Box((_MARGIN, top), (_WIDTH - 2 * _MARGIN, bottom - top), theme.PANEL, radius=16), *inside]
    return bottom


def _tile(game: FourD, seat: Seat, holding: Holding, x: float, y: float) -> list[Shape]:
    card = game.card(holding.card)
    facts = [f"D{game.defense(seat, holding.card)}"] if card.kind is Kind.PLANET else [card.kind.capitalize()]
    if not holding.active:
        facts.append("inactive")
    elif card.kind is Kind.PLANET:
        facts += [f"${card.income}", *card.resources]
    colour = _COLOURS[card.kind]
    return [
        Box((x, y), (_TILE_WIDTH, _TILE_HEIGHT), colour if holding.active else None, colour, stroke=3),
        Label((x + 12, y + 22), holding.card, 24, theme.TEXT, _TILE_WIDTH - 24, bold=True),
        Label((x + 12, y + 51), " · ".join(facts), 22, theme.TEXT if holding.active else theme.QUIET, _TILE_WIDTH - 24),
    ]
