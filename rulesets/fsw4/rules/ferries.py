"""Finding the troops for a landing, and the ships to carry them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulesets.fsw4.pieces import Piece
from rulesets.fsw4.rules.survey import FAR, Survey
from rulesets.kernel import Move, move

ENOUGH = 0.88
"""The chance of winning at which an attack needs no more."""


class Lift(NamedTuple):
    """One unit's crossing of an area, by a ship that may first have to come from next door."""

    troop: Piece
    start: str
    area: str
    ship: Piece
    berth: str


class Posted(NamedTuple):
    place: str
    piece: Piece


def counts(pieces: Iterable[Piece]) -> dict[str, int]:
    return dict(Counter(piece.unit for piece in pieces))


def lifts(survey: Survey, target: str, farther_than: int) -> Iterator[Lift]:
    """Every unit that could reach a system this turn, best first, for as long as there are ships."""
    chart = survey.position.chart
    lanes = [area for area in chart.systems[target].borders if area not in survey.hostile]
    starts = dict.fromkeys(start for area in lanes for start in chart.bordering[area])
    troops = [
        Posted(start, troop)
        for start in starts
        if survey.to_front.get(start, FAR) > farther_than
        for troop in survey.troops.get(start, ())
    ]
    free = {area: list(ships) for area, ships in survey.ships.items()} if troops else {}
    for start, troop in sorted(troops, key=lambda posted: -survey.die(posted.piece)):
        shared = [area for area in lanes if start in chart.bordering[area]]
        berths = [(area, area) for area in shared] + [(area, near) for area in shared for near in chart.adjacent[area]]
        for area, berth in berths:
            if able := [ship for ship in free.get(berth, ()) if berth == area or not ship.moved]:
                free[berth].remove(able[-1])
                yield Lift(troop, start, area, able[-1], berth)
                break


def landing_party(survey: Survey, target: str) -> list[Lift]:
    party: list[Lift] = []
    for lift in lifts(survey, target, 0):
        party.append(lift)
        force = survey.engaged + [member.troop for member in party]
        if len(force) > len(survey.hostile.get(target, ())) and survey.chance(force, target) >= ENOUGH:
            break
    return party


def crossing(party: list[Lift], target: str) -> list[Move]:
    """Every order of a crossing: the ships that are needed, and then the troops."""
    coming: dict[tuple[str, str], list[Piece]] = {}
    carried: dict[tuple[str, str], list[Piece]] = {}
    for lift in party:
        carried.setdefault((lift.start, lift.area), []).append(lift.troop)
        if lift.berth != lift.area:
            coming.setdefault((lift.berth, lift.area), []).append(lift.ship)
    orders = [move("move", start=berth, units=counts(ships), end=area) for (berth, area), ships in coming.items()]
    for (start, area), troops in carried.items():
        orders.append(move("convey", start=start, units=counts(troops), end=target, via=area))
    return orders
