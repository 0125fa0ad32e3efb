"""A sensible way to spend the income at each yard."""

from collections import Counter
from collections.abc import Iterator

from rulesets.fsw4.content.rows import FIGHTER, LOADED
from rulesets.fsw4.rules.income import funds, yards
from rulesets.fsw4.rules.survey import FAR, Survey
from rulesets.kernel import Move, move

_IDLE_WEIGHTS = {"ship": 1, "surface": 0.7}
"""How much an idle unit counts against buying another of its kind."""


def purchases(survey: Survey) -> Iterator[Move]:
    """Each landing takes a ship for every unit, so troops and ships are bought in step."""
    own = survey.position
    for yard in sorted(yards(own), key=lambda yard: survey.to_front.get(yard, FAR)):
        berths = own.clear(own.chart.systems[yard].borders)
        money, spare, order = funds(own, yard), own.spare(), Counter[str]()
        idle = {"surface": sum(map(len, survey.troops.values())) - 2, "ship": sum(map(len, survey.ships.values()))}
        kinds = ("surface", "ship") if berths else ("surface",)
        catalogue = [
            unit
            for unit in own.game.pack.unit.values()
            if unit.built_by(own.faction) and unit.kind in kinds and unit.name not in (FIGHTER, LOADED)
        ]
        while able := [unit for unit in catalogue if unit.cost <= money and order[unit.name] < spare[unit.name]]:
            unit = min(able, key=lambda unit: (idle[unit.kind] * _IDLE_WEIGHTS[unit.kind], -unit.die))
            order[unit.name] += 1
            idle[unit.kind] += 1
            money -= unit.cost
        area = survey.best_berth(berths)
        if order:
            yield move("build", yard=yard, units=dict(order), area=area)
