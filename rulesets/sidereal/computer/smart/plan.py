"""The best way to spend a stock of goods in one round, counting on trade for what is missing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rulesets.kernel import Move
from rulesets.sidereal.content import goods

_BEST_HOPE, _HOPE_LOST = 0.8, 0.4
"""The share of its gain that a use counts for when it lacks next to nothing, and how much less when it lacks all."""
_FOR_SCARCITY = 0.4
_MARKUP = 0.15
_FOR_A_DONATION = 0.3
"""It is lost unless it is sold."""
_FOR_A_WILD = 0.2
_FOR_SAVINGS = 0.35
_PRICES = {code: goods.worth({code: 1}) for code in (*goods.NAMES, *goods.ANY, goods.VP)} | {"vote": 0.4}
_SIZE_OF = {cube: size for size, cubes in goods.ANY.items() for cube in cubes}


def price(cubes: Mapping[str, int]) -> float:
    """In small cubes. Unlike the trade value, it counts votes."""
    return sum(_PRICES.get(item, 0) * count for item, count in cubes.items())


@dataclass(frozen=True)
class Way:
    """`gain` is in points, over what the cost would be worth if it lay idle. A converter's way has no `move`."""

    cost: Mapping[str, int]
    gain: float
    move: Move | None = None
    reason: str = ""
    run: str = ""
    fleet: int = 0

    @cached_property
    def size(self) -> float:
        return goods.worth(self.cost)


@dataclass(frozen=True)
class Use:
    """Something to spend goods on, in at most one of its ways. `item` is the card or team that it needs."""

    name: str
    ways: Sequence[Way]
    item: str = ""

    @cached_property
    def rate(self) -> float:
        return max(way.gain / max(0.5, way.size, 2 * way.fleet) for way in self.ways)


class Pick(NamedTuple):
    use: Use
    way: Way
    missing: dict[str, int]


class Plan(NamedTuple):
    points: float
    picks: list[Pick]
    spare: dict[str, int]


def best_first(uses: Iterable[Use]) -> list[Use]:
    """Those with a way that gains anything."""
    return sorted((use for use in uses if use.ways and use.rate > 0), key=lambda use: -use.rate)


@dataclass(frozen=True)
class Planner:
    """`idle` is the points that an unused small cube is worth, and `market` what could be bought."""

    idle: float
    fleet: int
    ships_wanted: int
    surplus_ship: float
    market: Mapping[str, int] = field(default_factory=dict)
    savings: Mapping[str, int] = field(default_factory=dict)
    """The cubes that next round's invention will want."""

    def plan(self, uses: Sequence[Use], held: Mapping[str, int], donations: Mapping[str, int]) -> Plan:
        left, market, fleet = _with_sizes(held), _with_sizes(self.market), self.fleet
        wealth, to_sell = goods.worth(held), goods.worth(donations)
        budget = wealth + (to_sell if self.market else 0)
        points = self.idle * (wealth + _FOR_A_DONATION * to_sell + _FOR_A_WILD * (left["a"] + left["A"]))
        picks = []
        for use in uses:
            best, most, outlay = None, 0.0, 0.0
            for way in use.ways:
                if way.size > budget or way.fleet > fleet:
                    continue
                missing, gain, markup = _missing(left, way.cost), way.gain, 0.0
                if missing:
                    lacking = price(missing)
                    markup = _MARKUP * lacking
                    if way.size + markup > budget + 1 or _missing(market, missing):
                        continue
                    scarcity = max(count / max(count, market.get(code, 0)) for code, count in missing.items())
                    hope = _BEST_HOPE - _HOPE_LOST * lacking / max(lacking, way.size, 1)
                    gain = gain * hope * (1 - _FOR_SCARCITY * scarcity) - markup * self.idle
                if gain > most:
                    best, most, outlay = Pick(use, way, missing), gain, way.size + markup
            if best:
                picks.append(best)
                points, budget, fleet = points + most, budget - outlay, fleet - best.way.fleet
                _take(left, best.way.cost)
                _take(market, best.missing)
        spare = _spare(left)
        points -= (self.idle - self.surplus_ship) * max(0, spare.get(goods.SHIP, 0) - self.ships_wanted)
        for code, count in self.savings.items():
            points += self.idle * _FOR_SAVINGS * _PRICES[code] * min(count, spare.get(code, 0))
        return Plan(points, picks, spare)


def _with_sizes(stock: Mapping[str, int]) -> dict[str, int]:
    """With a count of the cubes of each size, from which costs of any colour are paid."""
    counts = {"a": 0, "A": 0, "s": 0, "L": 0, **stock}
    for code, count in stock.items():
        if code in _SIZE_OF:
            counts[_SIZE_OF[code]] += count
    return counts


def _missing(left: Mapping[str, int], cost: Mapping[str, int]) -> dict[str, int]:
    missing = {}
    for code, count in cost.items():
        have = left.get(code, 0)
        if code in _SIZE_OF:
            # Two colours of one cost may both count on a wild cube. The rules refuse that move, and no harm is done.
            have = min(have + left[goods.WILD_FOR[code]], left[_SIZE_OF[code]])
        if have < count:
            missing[code] = count - have
    return missing


def _take(left: dict[str, int], cost: Mapping[str, int]) -> None:
    for code, count in cost.items():
        own = min(count, left.get(code, 0))
        left[code] = left.get(code, 0) - own
        if code in _SIZE_OF:
            wild, size = goods.WILD_FOR[code], _SIZE_OF[code]
            wilds = min(count - own, left[wild])
            left[wild] -= wilds
            left[size] = max(0, left[size] - own - wilds)


def _spare(left: Mapping[str, int]) -> dict[str, int]:
    """Costs of any colour take the most plentiful."""
    spare = Counter({code: count for code, count in left.items() if count and code not in goods.ANY})
    for size, cubes in goods.ANY.items():
        for _ in range(sum(spare[cube] for cube in cubes) - left[size]):
            spare[max(cubes, key=spare.__getitem__)] -= 1
    return {code: count for code, count in spare.items() if count}
