"""The basic computer player's next order. Each uses up a move or an action, so a turn ends."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.pieces import Attack
from rulesets.fsw4.rules.ferries import ENOUGH, Lift, Posted, counts, crossing, landing_party, lifts
from rulesets.fsw4.rules.position import holder
from rulesets.fsw4.rules.survey import FAR, Survey
from rulesets.kernel import Move, move

_WORTH_A_LANDING, _WORTH_A_BATTLE = 0.55, 0.75
_ANY_SYSTEM, _TAKEN_FROM_THE_ENEMY = 6, 4
"""What a landing is worth, beyond the system's printed value."""


class _Landing(NamedTuple):
    promise: float
    target: str
    party: list[Lift]


def next_orders(survey: Survey) -> Iterator[Move]:
    """Best first: plant a Fortress, take systems, clear the lanes, bring up troops, and then bring up ships."""
    for kind in (_plantings, _landings, _battles, _reinforcements, _bombardments, _advances):
        yield from kind(survey)


def reinforcing(survey: Survey, attack: Attack) -> Iterator[Move]:
    """More for an attack that is being gathered, unless it is strong enough."""
    if survey.chance(survey.engaged, attack.target) >= ENOUGH:
        return
    if attack.kind == "landing":
        yield from crossing(landing_party(survey, attack.target), attack.target)
    elif attack.kind == "battle":
        yield from _sorties(_squadron(survey, attack.target), attack.target)


def _landings(survey: Survey) -> Iterator[Move]:
    own, plans = survey.position, []
    for target in survey.wanted:
        if target in survey.spoken_for:
            continue
        party = landing_party(survey, target)
        chance = survey.chance([lift.troop for lift in party], target)
        if chance >= _WORTH_A_LANDING:
            prize = _ANY_SYSTEM + own.chart.systems[target].value
            if holder(own.game, own.board, target):
                prize += _TAKEN_FROM_THE_ENEMY
            plans.append(_Landing(chance * prize / (1 + len(party)), target, party))
    for plan in sorted(plans, key=lambda plan: -plan.promise):
        yield from crossing(plan.party, plan.target)


def _reinforcements(survey: Survey) -> Iterator[Move]:
    behind = [system for system, distance in survey.to_front.items() if distance]
    for system in sorted(behind, key=lambda system: (survey.to_front[system], -len(survey.mine.get(system, ())))):
        yield from crossing(list(lifts(survey, system, survey.to_front[system])), system)


def _squadron(survey: Survey, target: str) -> list[Posted]:
    near = survey.position.chart.adjacent[target]
    able = [Posted(area, ship) for area in near for ship in survey.ships.get(area, ()) if not ship.moved]
    able.sort(key=lambda posted: -survey.die(posted.piece))
    for count in range(len(survey.hostile[target]), len(able)):
        if survey.chance(survey.engaged + [ship for _, ship in able[:count]], target) >= ENOUGH:
            return able[:count]
    return able


def _sorties(squadron: list[Posted], target: str) -> Iterator[Move]:
    if squadron:
        start = squadron[0].place
        yield move("move", start=start, units=counts(ship for area, ship in squadron if area == start), end=target)


def _battles(survey: Survey) -> Iterator[Move]:
    fleets = [area for area in survey.hostile if area in survey.position.chart.areas and area not in survey.spoken_for]
    for target in sorted(fleets, key=lambda area: (survey.to_work.get(area, FAR), area)):
        squadron = _squadron(survey, target)
        if survey.chance([ship for _, ship in squadron], target) >= _WORTH_A_BATTLE:
            yield from _sorties(squadron, target)


def _bombardments(survey: Survey) -> Iterator[Move]:
    for area, ships in survey.ships.items():
        for target in survey.position.chart.bordering[area]:
            if target in survey.hostile and target not in survey.spoken_for and survey.chance(ships, target) >= ENOUGH:
                yield move("bombard", start=area, units=counts(ships), end=target)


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
            yield move("move", start=area, units=counts(fleet), end=end)
