"""Which converters the smart computer player runs."""

from collections import Counter

from rulesets.sidereal.computer.smart.position import Position
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules.converters import Run

_FOR_SAVINGS = 0.35


def best_batch(position: Position) -> list[Run]:
    """The best of several greedy choices, each of which puts a different converter first."""
    outlook, works = position.outlook, position.outlook.works
    held = Counter(works.player.goods)

    def points(batch: list[Run]) -> float:
        saved = (held - (works.payment(batch) or Counter())) & Counter(position.savings)
        return sum(outlook.gain_now(run.way) for run in batch) + _FOR_SAVINGS * outlook.idle * goods.worth(saved)

    def rate(run: Run) -> float:
        return outlook.gain_now(run.way) / max(0.5, goods.worth(run.way.inputs), 2 * run.way.fleet)

    nothing = points([])
    paying = [run for run in works.optional if not works.objection([run]) and points([run]) > nothing]
    paying.sort(key=rate, reverse=True)
    greedy = works.as_far_as_possible(paying)
    others = [[first, *(run for run in paying if run is not first)] for first in paying if first not in greedy]
    return max([greedy, *map(works.as_far_as_possible, others)], key=points)
