"""Places and factions in words, for the view and for the text of a region."""

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.display.overlay import blockaded
from rulesets.fsw4.pieces import roster
from rulesets.fsw4.rules.income import income, worth
from rulesets.fsw4.rules.position import Position, holder, occupants
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import counted, listed, strong


def faction_lines(game: Fsw4, faction: Faction) -> list[str]:
    """Its income, and then each place that it holds."""
    board, chart = game.board, game.chart
    places = [area for area in chart.areas if board.at(area, faction)]
    places += [
        system for system in chart.systems if holder(game, board, system) is faction or board.at(system, faction)
    ]
    lines = [f"Income ${income(Position(game, board, faction))}"]
    for place in places:
        value = f" ({chart.systems[place].value})" if place in chart.systems else ""
        extras = [f"${board.banked[place]} banked"] if place in board.banked else []
        if (leader := board.leaders.get(faction)) and leader.place == place:
            extras.append(f"leader ({leader.power})")
        units = roster(piece.unit for piece in board.at(place, faction))
        lines.append(f"{place}{value}: {', '.join((units, *extras))}")
    return lines


def place_lines(game: Fsw4, place: str) -> list[str]:
    """What is there, and every place that an order from there could name."""
    chart = game.chart
    if place in chart.areas:
        return [
            f"{strong(place)} · {_contents(game, place)}",
            *_neighbours(game, "Ships can move to", chart.adjacent[place]),
            *_neighbours(game, "It borders", chart.bordering[place]),
        ]
    system = chart.systems[place]
    facts = [f"{strong(place)} · {_contents(game, place)}"]
    if system.home:
        facts.append(f"It is a home system of the {system.home.label}.")
    if place in game.board.banked:
        facts.append(f"${game.board.banked[place]} is banked there.")
    if place in blockaded(game, game.board):
        facts.append("Enemy ships blockade it.")
    across = dict.fromkeys(other for area in system.borders for other in chart.bordering[area] if other != place)
    facts += _neighbours(game, "It borders", list(system.borders))
    return facts + _neighbours(game, "Ships there can convey troops to", list(across))


def front_lines(game: Fsw4) -> list[str]:
    """Each fleet of the Alien alliance that is next to an enemy's, which names every such meeting once."""
    board, lines = game.board, []
    aliens = Position(game, board, Faction.ALIENS)
    for area in game.chart.areas:
        facing = [near for near in game.chart.adjacent[area] if aliens.enemies(near)]
        if facing and board.at(area) and not aliens.enemies(area):
            lines.append(f"{_fleet(game, area)} faces {listed(_fleet(game, near) for near in facing)}.")
    if cut_off := blockaded(game, board):
        lines.append(f"Blockaded: {listed(cut_off)}.")
    return lines


def _fleet(game: Fsw4, area: str) -> str:
    ships = game.board.at(area)
    owners = listed(dict.fromkeys(ship.faction.label for ship in ships))
    return f"{area} ({owners}, {counted(len(ships), 'ship')})"


def _neighbours(game: Fsw4, heading: str, places: list[str]) -> list[str]:
    return [f"{heading}:", *(f"• {place} · {_contents(game, place)}" for place in places)] if places else []


def _contents(game: Fsw4, place: str) -> str:
    there = occupants(game.board, place)
    leaders = [faction.label for faction, leader in game.board.leaders.items() if leader.place == place]
    if leaders:
        there += f", with the leader of the {listed(leaders)}"
    if place in game.chart.areas:
        return there or "no ships"
    faction = holder(game, game.board, place)
    empty = f"{faction.label}, with no garrison" if faction else "neutral"
    return f"${worth(game, place)} · {there or empty}"
