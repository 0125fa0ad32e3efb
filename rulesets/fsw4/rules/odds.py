"""Exact odds of a fight to the death, with the best dice rolled and the cheapest unit lost first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod

from rulesets.fsw4.content.pack import Fsw4Pack
from rulesets.fsw4.content.rows import Unit
from rulesets.fsw4.rules.dice import Die, Stance, best_first, cheapest_first
from rulesets.fsw4.rules.position import unit_option
from rulesets.fsw4.state import Fsw4Options
from rulesets.kernel import Amounts, Odds, Refusal, read_amounts

MOST_UNITS = 60
_HIGHEST = 25

Dice = tuple[Die, ...]
_Force = tuple[tuple[int, int], ...]
"""Each unit's cost and die, in the order in which they roll."""


def typed_odds(pack: Fsw4Pack, options: Fsw4Options, attack: str, defend: str) -> Odds:
    def force(label: str, text: str) -> list[Unit]:
        field = Amounts("units", label, [unit_option(unit, MOST_UNITS) for unit in pack.unit.values()])
        units = [pack.unit[name] for name, count in read_amounts(field, text).items() for _ in range(count)]
        if len(units) > MOST_UNITS:
            raise Refusal(f"Odds are worked out for at most {MOST_UNITS} units a side, not {len(units)}.")
        return units

    attackers, defenders = force("Attackers", attack), force("Defenders", defend)
    for unit in attackers:
        if unit.kind == "installation":
            raise Refusal(f"A {unit.name} can only defend.")
    stances = Stance.of(options, attacking=True), Stance.of(options, attacking=False)
    wins = attacker_wins(attackers, defenders, *stances, rolled_only=options.rolled_casualties)
    return Odds(attacker_wins=wins, defender_wins=1 - wins)


def attacker_wins(
    attackers: Sequence[Unit], defenders: Sequence[Unit], attack: Stance, defence: Stance, *, rolled_only: bool
) -> float:
    forces = (tuple(map(cheapest_first, sorted(units, key=best_first))) for units in (attackers, defenders))
    return min(1.0, max(0.0, _wins(*forces, attack, defence, rolled_only)))


def force_wins(attackers: _Force, defenders: _Force, attack: Stance, defence: Stance) -> float:
    """The same for forces in any order, when any unit may be lost."""
    forces = (tuple(sorted(force, key=lambda unit: (-unit[1], unit[0]))) for force in (attackers, defenders))
    return _wins(*forces, attack, defence, False)


@lru_cache(maxsize=50_000)
def _wins(attackers: _Force, defenders: _Force, attack: Stance, defence: Stance, rolled_only: bool) -> float:
    if not attackers or not defenders:
        return 1.0 if attackers else 0.0
    chances = round_odds(_dice(attackers, attack), _dice(defenders, defence))
    total = 0.0
    for hits, chance in enumerate(chances):
        left = _less(attackers, len(chances) - 1 - hits, attack.most_dice if rolled_only else None)
        standing = _less(defenders, hits, defence.most_dice if rolled_only else None)
        total += chance * _wins(left, standing, attack, defence, rolled_only)
    return total


def _dice(force: _Force, stance: Stance) -> Dice:
    return tuple(stance.die(sides) for _, sides in force[: stance.most_dice])


def _less(force: _Force, count: int, among: int | None) -> _Force:
    left = list(force)
    for unit in sorted(force[:among])[:count]:
        left.remove(unit)
    return tuple(left)


@cache
def round_odds(attack: Dice, defence: Dice) -> tuple[float, ...]:
    """The chances that the attacker wins none, one and (if two pairs meet) two of the pairs."""
    below = _below(defence)
    first = second = both = 0.0
    for (high, low), chance in _top_two(attack).items():
        first += chance * below[high][-1]
        second += chance * below[-1][low]
        both += chance * below[high][low]
    if min(len(attack), len(defence)) == 1:
        return 1 - first, first
    return 1 - first - second + both, first + second - 2 * both, both


@cache
def _top_two(dice: Dice) -> dict[tuple[int, int], float]:
    """The distribution of the two highest results. A lone die's second is 0."""
    found: dict[tuple[int, int], float] = defaultdict(float)
    for throw in product(*map(_faces, dice)):
        *_, low, high = sorted((0, *(face for face, _ in throw)))
        found[high, low] += prod(chance for _, chance in throw)
    return found


@cache
def _below(dice: Dice) -> list[list[float]]:
    """`[a][b]` is the chance that the highest result is under `a` and the second under `b`."""
    size, table = _HIGHEST + 2, _top_two(dice)
    rows = [list(accumulate(table.get((high - 1, low - 1), 0.0) for low in range(size))) for high in range(size)]
    return list(accumulate(rows, lambda above, row: [a + b for a, b in zip(above, row, strict=True)]))


def _faces(die: Die) -> list[tuple[int, float]]:
    return [
        (face + die.bonus, (2 * face - 1) / die.sides**2 if die.twice else 1 / die.sides)
        for face in range(1, die.sides + 1)
    ]
