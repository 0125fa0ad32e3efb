"""What a faction has left to use this turn, in words: its yards and its idle ships."""

from collections.abc import Callable

from rulesets.fsw4.content.rows import LOADED
from rulesets.fsw4.pieces import Piece, roster
from rulesets.fsw4.rules import income
from rulesets.fsw4.rules.position import Position
from rulesets.kernel import listed


def yard_lines(position: Position) -> list[str]:
    """The yards of one pocket share a purse, and so a line."""
    board = position.board
    pockets: dict[int | str, list[str]] = {}
    for yard in dict.fromkeys(income.yards(position)):
        pockets.setdefault(board.purse_of.get(yard, yard), []).append(yard)
    lines = []
    for yards in pockets.values():
        shared = " between them" if len(yards) > 1 else ""
        line = f"• {listed(yards)}: ${income.funds(position, yards[0])}{shared}"
        if shut := [yard for yard in yards if not position.clear(position.chart.systems[yard].borders)]:
            line += f". Only troops can be built at {listed(shut)}, for enemy ships are all round"
        lines.append(line)
    return ["Yards:", *lines] if lines else ["You have no yard, which is a landed Fortress or a Hive."]


def ship_lines(position: Position) -> list[str]:
    def fleets(heading: str, counts: Callable[[Piece], bool]) -> list[str]:
        found = {area: [ship.unit for ship in position.mine(area) if counts(ship)] for area in position.chart.areas}
        lines = [f"• {area}: {roster(units)}" for area, units in found.items() if units]
        return [heading, *lines] if lines else []

    idle = fleets("Idle ships:", lambda ship: not (ship.moved or ship.acted))
    moved = fleets("Moved, and still free to act:", lambda ship: ship.moved and not (ship.acted or ship.origin))
    return idle + moved


def closed_movements(position: Position) -> dict[str, str]:
    """Why each kind of movement would be closed."""
    label = position.faction.label
    ships = [piece for place, piece in position.board.everywhere(position.faction) if place in position.chart.areas]
    if not ships:
        return dict.fromkeys(("move", "convey", "bombard", "land"), f"That needs a ship, and the {label} have none.")
    reasons = {
        "move": "No ship is free to move. Each moves once a turn, and not after it has acted.",
        "convey": "No ship that has yet to act lies between troops that can go and a system that is open to them.",
        "bombard": "No ship that has yet to act borders an enemy's garrison that it could attack now.",
        "land": "No Loaded Carrier that has yet to act borders a system that is free for a Fortress.",
    }
    if position.game.round == 1:
        reasons["bombard"] += " No home system can be bombarded before its owner's first turn."
    if all(ship.unit != LOADED for ship in ships):
        reasons["land"] = f"The {label} have no Fortress aboard a Carrier. To put troops on a system, convey them."
    return reasons
