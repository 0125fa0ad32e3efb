"""The faces of colonies, research teams and other cards, at whatever width a grid gives them."""

from collections.abc import Sequence

from rulesets.kernel import Ref, Seat, draw, strong, theme
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.cards import Card
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.content.formulas import Price, colonies_wanted
from rulesets.sidereal.content.pack import Team
from rulesets.sidereal.display import converters, cubes, pages
from rulesets.sidereal.display.cubes import Recipe
from rulesets.sidereal.display.pages import Tile
from rulesets.sidereal.rules import research, tracks
from rulesets.sidereal.state import Holding, Sidereal

_NARROW, _WIDE = 100, 150
_MOST_ABILITIES = 9
_OVERHANG = 3
"""How far a long word may run into a tile's margin."""


def title(name: str, width: float) -> draw.Part:
    """A name is made smaller before any word of it is broken."""
    longest = max(draw.text_width(word, 1, 700) for word in name.split() or [name])
    size = min(12.5, (width - 0.1) / max(longest, 1))
    if size < theme.SMALLEST_TEXT:
        return draw.paragraph(name, width + _OVERHANG, theme.SMALLEST_TEXT, weight=600)
    return draw.paragraph(name, width, size, weight=700)


def heading(card: Card, width: float, *, upgraded: bool = False, name: str = "", code: str = "") -> draw.Part:
    """`code` is what players type for its space on a track."""
    terrain = card.face(upgraded).terrain
    if not terrain:
        return title(f"{code} {name or card.name}".strip(), width)
    globe = cubes.planet(terrain, 9 if width < _NARROW else 11, ringed=card.ring)
    room = width - globe.width - 4
    kind = ", ".join((*terrain, *(["ringed"] if card.ring else []))).capitalize()
    under = cubes.words(f"{strong(code)} {kind}" if code else kind, room, size=10.5, weight=400)
    return draw.row([globe, draw.column([title(name or card.name, room), under])], 4)


def team_heading(team: Team, width: float, code: str = "") -> draw.Part:
    era = f"Era {team.era}"
    under = draw.text(f"{strong(code)} {era}" if code else era, 10.5, theme.QUIET)
    if width < _WIDE:
        return draw.column([draw.row([draw.stamp(art.FLASK, 11), under], 3), title(team.name, width)])
    return draw.row([draw.stamp(art.FLASK, 21), draw.column([title(team.name, width - 23), under])], 4)


def price(label: str, way: Price, width: float) -> draw.Part:
    wanted = [cubes.words(colony, width, theme.TEXT) for colony in colonies_wanted(way.colonies)]
    reward = [cubes.gained_once(cubes.heap(way.reward, width - 6, 13))] if way.reward else []
    return draw.flow([pages.note(label), *cubes.amounts(way.cost, 13), *wanted, *reward], width, (4, 1))


def ways_to_pay(label: str, prices: Sequence[Price], techs: Sequence[str], width: float) -> draw.Part:
    ways = [price("or" if place else label, way, width) for place, way in enumerate(prices)]
    if techs:
        ways.append(cubes.words(f"{'or use up' if ways else 'Use up'} {' or '.join(techs)}", width))
    return draw.column(ways, 2)


def upgrade(card: Card, width: float) -> draw.Part:
    """What turning a card over costs, and what it does then."""
    if not card.flipped_by:
        return draw.space()
    ways = ways_to_pay("Upgrade", card.upgrade_prices, card.upgrade_techs, width)
    if not card.upgrade_prices:
        ways = cubes.words(f"Upgraded by {card.flipped_by}", width)
    back = card.face(True)
    globe = cubes.planet(back.terrain, 6.5) if back.terrain else draw.space()
    result = cubes.conversions(Recipe.printed(card, True), width - globe.width - 4)
    return draw.column([ways, draw.row([globe, result], 4)], 2)


def printed(card: Card, width: float, *, detailed: bool = True, code: str = "") -> draw.Part:
    """A card that nobody holds yet."""
    front = draw.column([heading(card, width, code=code), cubes.conversions(Recipe.printed(card), width)], 4)
    return ruled([front, upgrade(card, width) if detailed else draw.space()], width)


def held(game: Sidereal, holding: Holding, width: float, *, detailed: bool = False) -> draw.Part:
    card = game.card(holding)
    name = converters.name_with_notes(game, holding)
    # A half-card is upgraded by itself.
    alone = game.second_half(holding) is not None
    notes = {"Cross colonized": holding.marked, "Harvested": holding.harvested, "Used this round": holding.used}
    front = [
        heading(card, width, upgraded=holding.upgraded, name=name),
        cubes.conversions(Recipe.printed(card, holding.upgraded) if alone else Recipe.in_play(game, holding), width),
        cubes.words(", ".join(note for note, applies in notes.items() if applies), width, theme.GOLD),
    ]
    back = upgrade(card, width) if detailed and not holding.upgraded else draw.space()
    return ruled([draw.column(front, 3), back], width)


def ability_tiles(game: Sidereal, seat: Seat) -> list[draw.Part]:
    """The cards that a player should keep cubes for, besides their white converters."""
    waiting = [holding for holding in game.players[seat].cards if not (game.card(holding).is_white or holding.used)]
    faces = [Tile(held(game, holding, pages.inside(3)), holding.ref) for holding in waiting[:_MOST_ABILITIES]]
    more = len(waiting) - len(faces)
    return pages.grid("Your other cards", faces, 3, pages.note(f"{more} more under My cards") if more else None)


def ruled(parts: Sequence[draw.Part], width: float) -> draw.Part:
    return draw.ruled([part for part in parts if part.height], width, 3)


def costs(ways: Sequence[cubes.Goods], width: float) -> draw.Part:
    """Any one of these pays."""
    parts = [draw.flow(cubes.amounts(way, 13), width - 12, (3, 1)) for way in ways]
    joined = [draw.row([draw.text("or", 10, theme.QUIET), part], 2) for part in parts[1:]]
    return draw.flow([*parts[:1], *joined], width, (2, 1))


def invention(game: Sidereal, viewer: Seat | None, team: Team, width: float, points: int, *, named: bool) -> draw.Part:
    """What inventing gives: points, and a technology."""
    prize = [cubes.arrow(purple=True), cubes.counted(goods.VP, points, 13)]
    if not team.technology:
        return draw.row(prize, 3)
    inset = [cubes.words(team.technology, width - 4, theme.TEXT, 10.5)] if named else []
    if technology := tracks.known_card(game, team.technology, viewer):
        inset.append(cubes.conversions(Recipe.printed(technology), width - 4, 13))
    gain = draw.row([*prize, draw.text("+ tech", 11, weight=600)], 3)
    if not inset:
        return gain
    card = draw.framed(draw.slot(draw.column(inset, 1), width - 4, align="left"), theme.GROUND, padding=(4, 3))
    return draw.column([gain, draw.slot(card, width)], 3)


def team_status(game: Sidereal, seat: Seat, team: Team, width: float) -> draw.Part:
    """Whether a player can invent, or else the least that they lack."""
    if research.must_trade_away(game, seat, team.name):
        return pages.note("Give it away", cubes.DONATION)
    lacks = [goods.missing(game.players[seat].goods, cost) for cost in research.costs_for(game, seat, team)]
    return converters.need(min(lacks, key=goods.worth), width) if all(lacks) else converters.ready()


def team_lines(game: Sidereal, seat: Seat, caption: str) -> list[draw.Part]:
    """A player's teams, a line each."""
    rows = []
    for team in map(game.pack.team.__getitem__, game.players[seat].teams):
        cells = [
            draw.paragraph(team.name, 136, 11.5, weight=600),
            draw.slot(costs(research.costs_for(game, seat, team), 122), 124, align="right"),
            draw.slot(cubes.arrow(purple=True), 20),
            draw.slot(cubes.counted(goods.VP, research.points_for(game, seat, team), 13), 30, align="left"),
            draw.slot(team_status(game, seat, team, 64), 64, align="right"),
        ]
        rows.append(draw.row(cells).standing_for(Ref("team", team.name)))
    return pages.panels(caption, rows)


def team_tiles(game: Sidereal, seat: Seat, chosen: str | None = None) -> list[draw.Part]:
    """A player's teams, with the technology that each would give."""
    width = pages.inside(2)
    faces = []
    for team in map(game.pack.team.__getitem__, game.players[seat].teams):
        name = team_heading(team, width)
        cost = costs(research.costs_for(game, seat, team), width)
        prize = invention(game, seat, team, width, research.points_for(game, seat, team), named=True)
        foot = draw.slot(team_status(game, seat, team, width), width, align="right")
        outline = theme.AVAILABLE if team.name == chosen else None
        faces.append(Tile(draw.column([name, cost, prize], 4), Ref("team", team.name), foot=foot, outline=outline))
    when = "traded" if game.has(seat, Trait.REGRET) else "shared"
    bonus = pages.note(f"{research.sharing_bonus(game, seat)} more {art.GOODS[goods.VP].inline()} when {when}")
    return pages.grid("Research teams", faces, 2, bonus)
