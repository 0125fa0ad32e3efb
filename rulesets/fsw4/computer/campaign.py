"""The computer player's next order for its ships and troops. Each uses up a move or an action, so a turn ends."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulesets.fsw4.computer.survey import FAR, Survey
from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.pieces import Attack, Piece
from rulesets.fsw4.rules.position import holder
from rulesets.kernel import Move, move

_ENOUGH = 0.88
_WORTH_A_LANDING, _WORTH_A_BATTLE = 0.55, 0.75
_ANY_SYSTEM, _TAKEN_FROM_THE_ENEMY = 6, 4
"""What a landing is worth, beyond the system's printed value."""


class Lift(NamedTuple):
    """One unit's crossing of an area, by a ship that may first have to come from next door."""

    troop: Piece
    start: str
    area: str
    ship: Piece
    berth: str


class _Landing(NamedTuple):
    promise: float
    target: str
    party: list[Lift]


class _Posted(NamedTuple):
    place: str
    piece: Piece


def _units(pieces: Iterable[Piece]) -> dict[str, int]:
    return dict(Counter(piece.unit for piece in pieces))


def next_orders(survey: Survey) -> Iterator[Move]:
    """Best first: plant a Fortress, take systems, clear the lanes, bring up troops, and then bring up ships."""
    for kind in (_plantings, _landings, _battles, _reinforcements, _bombardments, _advances):
        yield from kind(survey)


def reinforcing(survey: Survey, attack: Attack) -> Iterator[Move]:
    """More for an attack that is being gathered, unless it is strong enough."""
    if survey.chance(survey.engaged, attack.target) >= _ENOUGH:
        return
    if attack.kind == "landing":
        yield from _crossing(_landing_party(survey, attack.target), attack.target)
    elif attack.kind == "battle":
        yield from _sorties(_squadron(survey, attack.target), attack.target)


def _lifts(survey: Survey, target: str, farther_than: int) -> Iterator[Lift]:
    """Every unit that could reach a system this turn, best first, for as long as there are ships."""
    chart = survey.position.chart
    lanes = [area for area in chart.systems[target].borders if area not in survey.hostile]
    starts = dict.fromkeys(start for area in lanes for start in chart.bordering[area])
    troops = [
        _Posted(start, troop)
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


def _landing_party(survey: Survey, target: str) -> list[Lift]:
    party: list[Lift] = []
    for lift in _lifts(survey, target, 0):
        party.append(lift)
        force = survey.engaged + [member.troop for member in party]
        if len(force) > len(survey.hostile.get(target, ())) and survey.chance(force, target) >= _ENOUGH:
            break
    return party


def _crossing(party: list[Lift], target: str) -> Iterator[Move]:
    """The first step toward a crossing: ships that are needed come first."""
    coming = [lift for lift in party if lift.berth != lift.area]
    if coming:
        first = coming[0]
        ships = (lift.ship for lift in coming if (lift.berth, lift.area) == (first.berth, first.area))
        yield move("move", start=first.berth, units=_units(ships), end=first.area)
    ready = [lift for lift in party if lift.berth == lift.area]
    if ready:
        first = ready[0]
        troops = (lift.troop for lift in ready if (lift.start, lift.area) == (first.start, first.area))
        yield move("convey", start=first.start, units=_units(troops), end=target, via=first.area)


def _landings(survey: Survey) -> Iterator[Move]:
    own, plans = survey.position, []
    for target in survey.wanted:
        if target in survey.spoken_for:
            continue
        party = _landing_party(survey, target)
        chance = survey.chance([lift.troop for lift in party], target)
        if chance >= _WORTH_A_LANDING:
            prize = _ANY_SYSTEM + own.chart.systems[target].value
            if holder(own.game, own.board, target):
                prize += _TAKEN_FROM_THE_ENEMY
            plans.append(_Landing(chance * prize / (1 + len(party)), target, party))
    for plan in sorted(plans, key=lambda plan: -plan.promise):
        yield from _crossing(plan.party, plan.target)


def _reinforcements(survey: Survey) -> Iterator[Move]:
    behind = [system for system, distance in survey.to_front.items() if distance]
    for system in sorted(behind, key=lambda system: (survey.to_front[system], -len(survey.mine.get(system, ())))):
        yield from _crossing(list(_lifts(survey, system, survey.to_front[system])), system)


def _squadron(survey: Survey, target: str) -> list[_Posted]:
    near = survey.position.chart.adjacent[target]
    able = [_Posted(area, ship) for area in near for ship in survey.ships.get(area, ()) if not ship.moved]
    able.sort(key=lambda posted: -survey.die(posted.piece))
    for count in range(len(survey.hostile[target]), len(able)):
        if survey.chance(survey.engaged + [ship for _, ship in able[:count]], target) >= _ENOUGH:
            return able[:count]
    return able


def _sorties(squadron: list[_Posted], target: str) -> Iterator[Move]:
    if squadron:
        start = squadron[0].place
        yield move("move", start=start, units=_units(ship for area, ship in squadron if area == start), end=target)


def _battles(survey: Survey) -> Iterator[Move]:
    fleets = [area for area in survey.hostile if area in survey.position.chart.areas and area not in survey.spoken_for]
    for target in sorted(fleets, key=lambda area: (survey.to_work.get(area, FAR), area)):
        squadron = _squadron(survey, target)
        if survey.chance([ship for _, ship in squadron], target) >= _WORTH_A_BATTLE:
            yield from _sorties(squadron, target)


def _bombardments(survey: Survey) -> Iterator[Move]:
    for area, ships in survey.ships.items():
        for target in survey.position.chart.bordering[area]:
            if target in survey.hostile and target not in survey.spoken_for and survey.chance(ships, target) >= _ENOUGH:
                yield move("bombard", start=area, units=_units(ships), end=target)


def _plantings(survey: Survey) -> Iterator[Move]:
    for area, pieces in survey.mine.items():
        if any(piece.unit == LOADED and not piece.acted for piece in pieces):
            for system in survey.position.chart.bordering[area]:
                if system in survey.mine and survey.to_front.get(system) == 1:
                    yield move("land", start=area, end=system)


def _advances(survey: Survey) -> Iterator[Move]:
    chart = survey.position.chart
    for area in survey.ships:
        fleet = [ship for ship in survey.mine[area] if not (ship.moved or ship.acted or ship.unit == FIGHTER)]
        here = survey.to_work.get(area, FAR)
        ahead = [near for near in survey.position.clear(chart.adjacent[area]) if survey.to_work.get(near, FAR) < here]
        if fleet and ahead:
            end = max(ahead, key=lambda near: len(survey.position.board.at(near)))
            yield move("move", start=area, units=_units(fleet), end=end)
