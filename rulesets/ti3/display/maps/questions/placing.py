"""Building the galaxy: the tiles in hand, the gaps that they may fill, and then the tile in its place."""

from rulesets.kernel import Move, Polygon, Ref, Scene, counted, draw, hexes, listed, read, theme
from rulesets.ti3.content.hexes import distance
from rulesets.ti3.display.maps import art, close_view, key
from rulesets.ti3.display.maps.chart import chart_of, loose_sector
from rulesets.ti3.display.maps.scenes import choice_scene
from rulesets.ti3.phases.building import PlaceTile
from rulesets.ti3.state import Ti3

_ACROSS = 4
_GAP = 4
_CARD = (draw.FULL - _GAP * (_ACROSS - 1)) / _ACROSS


def placing_scene(game: Ti3, question: PlaceTile, draft: Move | None) -> Scene:
    seat, chart = question.seat, chart_of(game)
    places, home = question.places(game), game.players[seat].home
    values = draft.values if draft else {}
    tile, gap = read.optional_choice(values, "tile"), read.optional_choice(values, "at")
    if tile and gap:
        chart.sectors[gap] = loose_sector(game, tile, gap)
        chart.outlined[gap] = theme.colour_of(seat)
        away = f"It would be {counted(distance(gap, home), 'step')} from your home, {home}."
        view = close_view.neighbourhood(chart, gap)
        return draw.page(f"Place {tile} at {gap}?", away, [view], f"{tile} at {gap}. {away}", corner=draw.draft_chip())
    chart.lit = set(places[tile]) if tile else {gap for gaps in places.values() for gap in gaps}
    chart.outlined[home] = theme.colour_of(seat)
    hand = game.tile_hands[seat]
    cards = [_card(game, name, playable=name in places, chosen=name == tile) for name in dict.fromkeys(hand)]
    tiles = draw.slot(draw.flow(cards, draw.FULL, (_GAP, _GAP)), draw.FULL, align="left")
    marks = [key.outline(theme.AVAILABLE, "Open to you"), key.outline(theme.colour_of(seat), "Your home")]
    alt = f"The galaxy so far, and your {counted(len(hand), 'tile')}. You can fill {listed(sorted(chart.lit), 'or')}."
    return choice_scene(chart, seat, "Place a tile", f"You hold {counted(len(hand), 'tile')}", marks, alt, tiles)


def _card(game: Ti3, tile: str, *, playable: bool, chosen: bool) -> draw.Part:
    sector = loose_sector(game, tile)
    radius = 11 if len(sector.globes) > 2 else 14
    bodies = [art.large_globe(globe, radius) for globe in sector.globes]
    if sector.tile.wormhole:
        bodies.append(art.wormhole(sector.tile.wormhole, radius * (0.7 if len(bodies) > 2 else 1)))
    if not (bodies or sector.tile.special):
        bodies.append(draw.Part([Polygon(hexes.corners((16, 14), 16), art.SPACE, art.NEUTRAL, 1)], 32, 28))
    room = _CARD - 4
    backdrop = draw.Part([draw.Part(art.anomaly(sector.tile.kind, 24), 0, 0).at(room / 2, 14)], room, 34)
    picture = draw.layered(backdrop, draw.row(bodies, 7 if len(bodies) < 3 else 3))
    name = draw.text(art.shortened(tile, room, 10), 10, theme.TEXT if playable else theme.QUIET, 600)
    lines = [picture, name] if playable else [picture, name, draw.text("not now", 10, theme.TROUBLE, 600)]
    outline = theme.AVAILABLE if chosen else None
    card = draw.framed(draw.column(lines, 1, "centre"), theme.PANEL, outline, padding=(2, 5), radius=7, stroke=1.8)
    return card.standing_for(Ref("tile", tile))
