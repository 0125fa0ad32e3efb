"""Quick estimates of a battle. Exact odds would take too long for the hundreds that a turn weighs.

Each unit is given a stamina, from the dice that its side rolls while it is the next to be lost. The side whose stamina
runs out first loses, so a force can be summed up once and then compared with any other.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from rulesets.fsw4.rules.dice import Die, Stance
from rulesets.fsw4.rules.odds import Dice, force_wins, round_odds

Force = tuple[tuple[int, int], ...]
"""Each unit's cost and die, in the order in which they would be lost."""

_YARDSTICK = Die(8, 0, False)
_STEEPNESS = 1.6
"""Makes a logistic curve follow the normal distribution."""
_LEAST_SHARE = 0.001
_MOST_EXACT_PAIRS = 6
"""Stamina misjudges the smallest fights, whose exact odds are quick to work out."""


class Estimate(NamedTuple):
    """The attacker's chance in a fight to the death, and the dollars that each side can expect to lose."""

    chance: float
    spent: float
    destroyed: float


class _Stamina(NamedTuple):
    """That of a force's units up to and including one, which costs `cost`."""

    log_total: float
    spread: float
    cost: int


class Estimator:
    def __init__(self, attack: Stance, defence: Stance) -> None:
        self._stances = {True: attack, False: defence}
        self._staminas = lru_cache(maxsize=5_000)(self._work_out_staminas)
        self.battle = lru_cache(maxsize=20_000)(self._battle)

    def chance(self, attackers: Force, defenders: Force) -> float:
        if not attackers or not defenders:
            return 1 if attackers else 0
        if len(attackers) * len(defenders) <= _MOST_EXACT_PAIRS:
            return self.battle(attackers, defenders).chance
        return _likelihood(_lead(self._staminas(attackers, True)[-1], self._staminas(defenders, False)[-1]))

    def _battle(self, attackers: Force, defenders: Force) -> Estimate:
        if not attackers or not defenders:
            return Estimate(1 if attackers else 0, 0, 0)
        attack, defence = self._staminas(attackers, True), self._staminas(defenders, False)
        lead, error = _lead(attack[-1], defence[-1]), 0.0
        if len(attackers) * len(defenders) <= _MOST_EXACT_PAIRS:
            exact = force_wins(attackers, defenders, self._stances[True], self._stances[False])
            error = math.log(max(exact, _LEAST_SHARE) / max(1 - exact, _LEAST_SHARE)) - lead
        spent = sum(unit.cost * _likelihood(_lead(defence[-1], unit) - error) for unit in attack)
        destroyed = sum(unit.cost * _likelihood(_lead(attack[-1], unit) + error) for unit in defence)
        return Estimate(_likelihood(lead + error), spent, destroyed)

    def _work_out_staminas(self, force: Force, attacking: bool) -> list[_Stamina]:
        stance, best, own = self._stances[attacking], list[int](), []
        for _, sides in reversed(force):
            best = sorted((*best, sides), reverse=True)[: stance.most_dice]
            own.append(_stamina(tuple(best), stance, attacking))
        staminas, total, squares = [], 0.0, 0.0
        for (cost, _), stamina in zip(force, reversed(own), strict=True):
            total += stamina
            squares += stamina**2
            staminas.append(_Stamina(math.log(total), squares / total**2, cost))
        return staminas


@cache
def estimator(attack: Stance, defence: Stance) -> Estimator:
    return Estimator(attack, defence)


def _lead(one: _Stamina, other: _Stamina) -> float:
    """The logarithm of the odds that one outlasts the other."""
    return _STEEPNESS * (one.log_total - other.log_total) / math.sqrt(one.spread + other.spread)


def _likelihood(lead: float) -> float:
    return (1 + math.tanh(lead / 2)) / 2


@cache
def _stamina(sides: tuple[int, ...], stance: Stance, attacking: bool) -> float:
    dice, attack, defence = tuple(map(stance.die, sides)), (_YARDSTICK,) * 3, (_YARDSTICK,) * 2
    return _exchange(dice, defence) if attacking else _exchange(attack, defence) / _exchange(attack, dice)


def _exchange(attack: Dice, defence: Dice) -> float:
    """How many defenders fall for each attacker."""
    chances = round_odds(attack, defence)
    share = sum(hits * chance for hits, chance in enumerate(chances)) / (len(chances) - 1)
    return max(share, _LEAST_SHARE) / max(1 - share, _LEAST_SHARE)
