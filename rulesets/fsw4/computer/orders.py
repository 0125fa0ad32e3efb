"""The smart computer player's orders. Each is carried out on its own reading of the board as it is given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulesets.fsw4.computer.theatre import Theatre
from rulesets.fsw4.content.rows import CRUISER, FIGHTER
from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.ferries import Posted, counts
from rulesets.fsw4.rules.movement import FIGHTERS_PER_CARRIER
from rulesets.kernel import Move, move


class Order(NamedTuple):
    move: Move
    reason: str


def sail(theatre: Theatre, start: str, ships: list[Piece], end: str, reason: str) -> Order:
    """Carriers take their Fighters along."""
    room = FIGHTERS_PER_CARRIER * sum(ship.unit == CRUISER for ship in ships)
    fighters = [ship for ship in theatre.mine[start] if ship.unit == FIGHTER and not (ship.moved or ship.acted)]
    fleet = ships + fighters[:room]
    _send(theatre, start, fleet, end)
    return Order(move("move", start=start, units=counts(fleet), end=end), reason)


def muster(theatre: Theatre, ships: Iterable[Posted], area: str, reason: str) -> Iterator[Order]:
    """Bring to an area those of some ships that are not there yet."""
    fleets = defaultdict(list)
    for start, ship in ships:
        if start != area:
            fleets[start].append(ship)
    for start, fleet in fleets.items():
        yield sail(theatre, start, fleet, area, reason)


def convey(
    theatre: Theatre, start: str, troops: list[Piece], end: str, *, via: str, ships: list[str], reason: str
) -> Order:
    ferries = use(theatre, via, ships)
    _send(theatre, start, troops, end)
    return Order(move("convey", start=start, units=counts(troops), end=end, via=via, ships=counts(ferries)), reason)


def use(theatre: Theatre, area: str, units: Iterable[str], origin: str = "") -> list[Piece]:
    """Spend the action of one ship for each name."""
    here, used = theatre.mine[area], []
    for unit in units:
        ship = max((ship for ship in here if ship.unit == unit and not ship.acted), key=lambda ship: ship.moved)
        here.remove(ship)
        here.append(ship._replace(acted=True, origin=origin))
        used.append(ship)
    return used


def _send(theatre: Theatre, start: str, pieces: list[Piece], end: str) -> None:
    origin = start if end in theatre.enemies else ""
    for piece in pieces:
        theatre.mine[start].remove(piece)
        theatre.mine[end].append(piece._replace(moved=True, origin=origin))
    if not origin:
        theatre.wanted.pop(end, None)
