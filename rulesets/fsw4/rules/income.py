"""Income, pocket by pocket."""

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Power
from rulesets.fsw4.rules.position import Position, holder
from rulesets.fsw4.state import Fsw4

LEADER_BONUS = 2


def worth(game: Fsw4, system: str) -> int:
    """A marker and a leader are the same kind of bonus, so only the larger counts."""
    printed = game.chart.systems[system]
    marker = printed.bonus if game.options.production_bonuses else 0
    leader = LEADER_BONUS if (system, Power.PRODUCTION) in game.board.leaders.values() else 0
    return printed.value + max(marker, leader)


def earns(position: Position, system: str) -> bool:
    home = position.chart.systems[system].home
    if position.friendly(home):
        return home is position.faction and not position.enemies(system)
    garrison = position.mine(system)
    aliens = position.faction is Faction.ALIENS
    return any(aliens or position.unit(piece.unit).kind == "surface" for piece in garrison)


def income(position: Position) -> int:
    return sum(worth(position.game, system) for system in position.chart.systems if earns(position, system))


def pockets(position: Position) -> list[list[str]]:
    """The side's systems, grouped by the paths between them: enemy-free areas, and the side's own systems."""
    chart = position.chart
    held = [system for system in chart.systems if position.friendly(holder(position.game, position.board, system))]
    unvisited = {*held, *position.clear(chart.areas)}
    found = []
    for start in held:
        if start not in unvisited:
            continue
        unvisited.remove(start)
        reached = [start]
        for place in reached:
            links = chart.systems[place].borders if place in held else chart.adjacent[place] + chart.bordering[place]
            reached += [link for link in links if link in unvisited]
            unvisited.difference_update(links)
        found.append([place for place in reached if place in held])
    return found


def yards(position: Position) -> list[str]:
    """Systems whose Fortress or Hive can build this turn."""
    return [
        place
        for place, piece in position.board.everywhere(position.faction)
        if position.unit(piece.unit).kind == "installation" and not piece.fresh
    ]


def collect(position: Position) -> str:
    """Fill a purse for each pocket, and say what there is."""
    board, own_yards, lines = position.board, yards(position), []
    board.purses, board.purse_of = [], {}
    for pocket in pockets(position):
        earned = sum(worth(position.game, system) for system in pocket if earns(position, system))
        here = [yard for yard in own_yards if yard in pocket]
        saved = sum(board.banked.pop(yard, 0) for yard in here)
        if not earned + saved:
            continue
        board.purse_of |= dict.fromkeys(pocket, len(board.purses))
        board.purses.append(earned + saved)
        total = f"${earned} + ${saved} banked" if saved else f"${earned}"
        cut_off = ", ".join(system for system in pocket if earns(position, system))
        lines.append(f"{total} at {' and '.join(here)}" if here else f"{total} from {cut_off}, cut off from any yard")
    return "; ".join(lines) or "none"


def funds(position: Position, system: str) -> int:
    board = position.board
    return board.purses[board.purse_of[system]] if system in board.purse_of else 0


def spend(position: Position, system: str, amount: int) -> None:
    if amount:
        position.board.purses[position.board.purse_of[system]] -= amount


def close_purses(position: Position) -> None:
    """What is left is lost, or with banking kept at one of the pocket's yards."""
    board = position.board
    if position.game.options.banking:
        for yard in yards(position):
            if left := funds(position, yard):
                board.banked[yard] = left
                spend(position, yard, left)
    board.purses, board.purse_of = [], {}
