"""The exact chances in a fight to the death, given what each side fires and the order in which it takes losses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulesets.kernel import Odds
from rulesets.ti3.combat.volleys import Volley
from rulesets.ti3.content.units import Unit

# Dropping outcomes this unlikely moves a result by less than 0.001.
_NEGLIGIBLE = 1e-8


class Standing(NamedTuple):
    """What is left of a side."""

    units: tuple[Unit, ...]
    """In the order in which they are lost."""
    armour: int = 0
    """Hits that it can take as damage, which it does before it loses anything."""
    breach: int = 0
    """Hits that one dreadnought must take first."""

    def hit(self, only: Unit | None = None) -> "Standing":
        if only:
            return self._without(only)
        if self.breach > 1 and self.armour and Unit.DREADNOUGHT in self.units:
            return Standing(self.units, self.armour - 1, 1)
        if self.breach and Unit.DREADNOUGHT in self.units:
            return self._without(Unit.DREADNOUGHT)._replace(breach=0)
        return Standing(self.units, self.armour - 1) if self.armour else Standing(self.units[1:])

    def _without(self, unit: Unit) -> "Standing":
        if unit not in self.units:
            return self
        place = self.units.index(unit)
        return self._replace(units=self.units[:place] + self.units[place + 1 :])


@dataclass(frozen=True)
class Side:
    start: Standing
    rebirth: float = 0
    """The chance that a unit which dies is back in the fight at once."""
    wins_with: Unit | None = None
    """It has won only if one of these is left."""

    def has_won(self, left: Standing) -> bool:
        return self.wins_with in left.units if self.wins_with else bool(left.units)


class Exchange(NamedTuple):
    """Both sides fire at once. With `only`, the hits can take nothing but that kind of unit."""

    attack: Volley
    defence: Volley
    only: Unit | None = None


_Pairs = dict[tuple[Standing, Standing], float]


@lru_cache(maxsize=2000)
def chances(attack: Side, defence: Side, exchanges: tuple[Exchange, ...]) -> Odds:
    """The last exchange repeats. Both sides can die at once, so the two chances may add up to less than 1."""
    pairs: _Pairs = {(attack.start, defence.start): 1.0}
    for exchange in exchanges[:-1]:
        pairs = _once(attack, defence, exchange, pairs)
    ends = _to_the_death(attack, defence, exchanges[-1], pairs)
    return Odds(
        attacker_wins=sum(chance for (one, other), chance in ends.items() if attack.has_won(one) and not other.units),
        defender_wins=sum(chance for (one, other), chance in ends.items() if other.units and not attack.has_won(one)),
    )


def _once(attack: Side, defence: Side, exchange: Exchange, pairs: _Pairs) -> _Pairs:
    after: _Pairs = defaultdict(float)
    for (one, other), weight in pairs.items():
        theirs = _outcomes(defence, other, _hits(exchange.attack, one.units), exchange.only)
        for mine, first in _outcomes(attack, one, _hits(exchange.defence, other.units), exchange.only).items():
            for left, second in theirs.items():
                after[mine, left] += weight * first * second
    return {pair: weight for pair, weight in after.items() if weight > _NEGLIGIBLE}


def _to_the_death(attack: Side, defence: Side, exchange: Exchange, pairs: _Pairs) -> _Pairs:
    attackers, defenders = (_numbered(pair[side] for pair in pairs) for side in (0, 1))
    reached = [[0.0] * len(defenders) for _ in attackers]
    for (one, other), weight in pairs.items():
        reached[attackers[one]][defenders[other]] = weight
    returned = [_hits(exchange.defence, other.units) for other in defenders]
    defence_paths = [_path(other, defenders) for other in defenders]
    ends: _Pairs = {}
    for row, one in enumerate(attackers):
        fired, path = _hits(exchange.attack, one.units), _path(one, attackers)
        for column, other in enumerate(defenders):
            weight = reached[row][column]
            if weight <= _NEGLIGIBLE:
                continue
            if not (one.units and other.units):
                ends[one, other] = weight
                continue
            mine = _deaths(returned[column], len(path) - 1, attack.rebirth)
            theirs = _deaths(fired, len(defence_paths[column]) - 1, defence.rebirth)
            # A round that changes nothing is simply fought again.
            onward = weight / (1 - mine[0] * theirs[0])
            columns = [pair for pair in zip(defence_paths[column], theirs, strict=False) if pair[1] > _NEGLIGIBLE]
            for next_row, first in zip(path, mine, strict=False):
                if first > _NEGLIGIBLE:
                    weights, share = reached[next_row], onward * first
                    for next_column, second in columns:
                        weights[next_column] += share * second
    return ends


def _numbered(starts: Iterable[Standing]) -> dict[Standing, int]:
    """Every standing that hits can lead to from these, numbered so that a hit always leads to a later one."""
    found: set[Standing] = set()
    for standing in starts:
        while standing not in found:
            found.add(standing)
            standing = standing.hit()
    ordered = sorted(found, key=lambda standing: (len(standing.units) + standing.armour, standing), reverse=True)
    return {standing: number for number, standing in enumerate(ordered)}


def _path(standing: Standing, numbers: Mapping[Standing, int]) -> list[int]:
    """Where each number of hits leads, until nothing is left."""
    path = [numbers[standing]]
    while standing.units:
        standing = standing.hit()
        path.append(numbers[standing])
    return path


def _outcomes(side: Side, standing: Standing, hits: tuple[float, ...], only: Unit | None) -> dict[Standing, float]:
    found: dict[Standing, float] = defaultdict(float)
    for chance in _deaths(hits, len(standing.units) + standing.armour, side.rebirth):
        if chance > _NEGLIGIBLE:
            found[standing] += chance
        standing = standing.hit(only)
    return found


def _deaths(hits: tuple[float, ...], most: int, rebirth: float) -> tuple[float, ...]:
    """The chance of each number of hits that take effect, where only so many can."""
    if len(hits) > most + 1:
        hits = (*hits[:most], sum(hits[most:]))
    if not rebirth:
        return hits
    lasting = [0.0] * len(hits)
    of_these = [1.0]
    for chance in hits:
        for dead, share in enumerate(of_these):
            lasting[dead] += chance * share
        of_these = _with_die(of_these, 1 - rebirth)
    return tuple(lasting)


def _with_die(chances: list[float], hit: float) -> list[float]:
    return [miss * (1 - hit) + fewer * hit for miss, fewer in zip([*chances, 0], [0, *chances], strict=True)]


@lru_cache(maxsize=2000)
def _hits(volley: Volley, units: tuple[Unit, ...]) -> tuple[float, ...]:
    """The chance of each number of hits, when these units fire."""
    dice = sorted((gun.chance for gun in volley.shots(Counter(units))), reverse=True)
    if volley.rerolls:
        chances = _with_rerolls(dice, volley.rerolls, same_die=volley.same_die)
    else:
        chances = [1.0]
        for hit in dice:
            chances = _with_die(chances, hit)
    return (*[0.0] * (volley.sure_hits if units else 0), *chances)


def _with_rerolls(dice: list[float], rerolls: int, *, same_die: bool) -> list[float]:
    """Re-rolls go to the misses that are likeliest to hit, which come first in `dice`."""
    ways = {(0, rerolls): 1.0}
    for hit in dice:
        further: dict[tuple[int, int], float] = defaultdict(float)
        for (hits, left), missing in ways.items():
            most = left if same_die else min(left, 1)
            for used in range(most + 1):
                further[hits + 1, left - used] += missing * hit
                missing *= 1 - hit
            further[hits, left - most] += missing
        ways = further
    return [sum(chance for (hits, _), chance in ways.items() if hits == number) for number in range(len(dice) + 1)]
