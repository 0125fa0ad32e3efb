"""What `/board` can show closely: each player, faction, area and system. A seat's own supply is here too."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display import panels, standings, tokens, words
from rulesets.fsw4.display.close_view import framing
from rulesets.fsw4.display.overlay import Overlay, Route, merged
from rulesets.fsw4.display.whole_map import whole_map, whole_map_key
from rulesets.fsw4.rules.income import income
from rulesets.fsw4.rules.position import Position, faction_option, holder
from rulesets.fsw4.rules.scoring import SIDE_NAMES
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Option, Ref, Scene, Seat, counted, draw, listed, strong, theme, who

_ALWAYS_SHOWN = 3
"""A place with more kinds of unit than this may be drawn in brief, so they are listed as well."""


def regions(game: Fsw4, viewer: Seat | None) -> list[Option]:
    """The factions with the viewer's first, the players, the areas, and the systems by name."""
    mine = [] if viewer is None else game.factions_of(viewer)
    factions = sorted(Faction if game.ideology else (), key=lambda faction: faction not in mine)
    options = [replace(faction_option(game, faction), detail=SIDE_NAMES[game.side_of(faction)]) for faction in factions]
    for seat in game.seats:
        led = game.factions_of(seat)
        icon = game.emblem(led[0]) if len(led) == 1 else None
        detail = listed(faction.label for faction in led) or SIDE_NAMES[game.side_at(seat)]
        options.append(Option(f"player-{seat}", who(seat), detail, icon=icon, ref=Ref("seat", str(seat))))
    places = [_place_option(game, number, place) for number, place in enumerate(game.chart.refs)]
    areas = len(game.chart.areas)
    return [*options, *places[:areas], *sorted(places[areas:], key=lambda option: option.label)]


def region(game: Fsw4, viewer: Seat | None, value: str) -> Scene:
    kind, _, number = value.partition("-")
    if kind == "place":
        return _place(game, viewer, list(game.chart.refs)[int(number)])
    if kind == "player":
        seat = int(number)
        return _factions(game, game.factions_of(seat), SIDE_NAMES[game.side_at(seat)], seat)
    faction = Faction(value)
    return _factions(game, [faction], SIDE_NAMES[game.side_of(faction)], game.commander(faction))


def supply_picture(game: Fsw4, factions: Sequence[Faction]) -> Scene:
    parts = []
    for faction in factions:
        position = Position(game, game.board, faction)
        name = draw.text(game.marked(faction), 15, game.colour(faction), 700)
        heading = draw.spread(name, draw.text(f"Income ${income(position)}", 13, theme.GOLD, 700), draw.INNER)
        parts.append(draw.panel("", draw.column([heading, panels.price_list(position)], 4)))
    alt = f"The price, die and pieces left of each unit of the {listed(faction.label for faction in factions)}."
    return draw.page("Your supply", standings.stage(game), parts, alt)


def _place_option(game: Fsw4, number: int, place: str) -> Option:
    """A place goes by its number, since its name may be too long for a value."""
    owners = list(dict.fromkeys(piece.faction for piece in game.board.at(place)))
    if place in game.chart.systems and (faction := holder(game, game.board, place)):
        owners = [faction]
    ref = game.chart.refs[place]
    detail = " · ".join(filter(None, [ref.kind.capitalize(), listed(owner.label for owner in owners)]))
    return Option(f"place-{number}", place, detail, icon=game.emblem(owners[0]) if owners else None, ref=ref)


def _place(game: Fsw4, viewer: Seat | None, place: str) -> Scene:
    chart, board = game.chart, game.board
    if place in chart.areas:
        around = [*chart.adjacent[place], *chart.bordering[place]]
    else:
        around = list(chart.systems[place].borders)
    routes = [Route(*trail) for trail in board.trails if place in (trail.start, trail.end)]
    overlay = Overlay(game, board, routes=routes, subjects={place: theme.TEXT}, losses=board.losses)
    shown = framing(overlay, [[place, *around]], 380)
    forces = merged(overlay.forces.get(place, ()))
    crowded = sum(len(force.units) for force in forces) > _ALWAYS_SHOWN
    here = panels.forces_list(game, "Everything here", [(place, force) for force in forces if crowded])
    losses = [loss for loss in board.losses if loss.target == place]
    lost = draw.panel("Lost here in the last round", panels.lost_units(game, losses, draw.INNER))
    parts = [standings.who_is_who(game, viewer), shown.picture, here, lost if losses else draw.space(), shown.key]
    alt = f"A close view of {place}, which borders {listed(around)}."
    subtitle = f"{chart.refs[place].kind.capitalize()} · {standings.stage(game)}"
    return draw.page(place, subtitle, parts, alt, words=words.place_lines(game, place))


def _factions(game: Fsw4, factions: Sequence[Faction], side: str, seat: Seat) -> Scene:
    """The whole map with some factions picked out. A player who has conceded has none, nor has anyone at first."""
    overlay = Overlay(game, game.board, only=factions or frozenset(Faction))
    title = listed(faction.label for faction in factions) or side
    lines = [f"{who(seat)} · {side}"]
    for faction in factions:
        lines += [strong(game.marked(faction)), *words.faction_lines(game, faction)]
    parts = [*(_sheet(game, faction) for faction in factions), whole_map(overlay), whole_map_key(overlay)]
    held = sum(len(standings.systems_of(game, faction)) for faction in factions)
    alt = f"The map, picking out the {counted(held, 'system')} and the fleets of {who(seat)}: {title}."
    return draw.page(title, f"{side} · {standings.stage(game)}", parts, alt, words=lines)


def _sheet(game: Fsw4, faction: Faction) -> draw.Part:
    colour = game.colour(faction)
    player = draw.text(standings.player_of(game, faction), 14, weight=700, width=130)
    figures = [(str(len(standings.systems_of(game, faction))), "systems")]
    figures.append((f"${income(Position(game, game.board, faction))}", "income"))
    if banked := sum(money for yard, money in game.board.banked.items() if game.board.at(yard, faction)):
        figures.append((f"${banked}", "banked"))
    numbers = [
        draw.row([draw.text(number, 17, colour, 900), draw.text(label, 11, theme.QUIET, 600)], 3)
        for number, label in figures
    ]
    rows = [draw.spread(player, draw.row(numbers, 9), draw.INNER)]
    units = Counter(piece.unit for _, piece in game.board.everywhere(faction))
    rows.append(tokens.unit_row(game, units, colour, draw.INNER))
    if leader := game.board.leaders.get(faction):
        rows.append(draw.paragraph(f"Leader at {leader.place}: {leader.power}", draw.INNER, 11, theme.QUIET, 600))
    return draw.panel("", draw.column(rows, 3)).standing_for(Ref("faction", faction))
