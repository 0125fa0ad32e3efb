"""The chances in a space battle fought to the death: damage is taken first, and then the cheapest ship is lost."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rulesets.kernel import Amounts, Odds, Refusal, read_amounts
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.units import HURT, KIND, SHIPS, Force, Unit, as_force, total, unit_option

MOST_SHIPS = 60
BARRAGE_DICE = 2
# Dropping outcomes this unlikely moves a result by less than 0.001.
_NEGLIGIBLE = 1e-8

_State = tuple[int, int]
"""Damage that can still be absorbed, and ships lost."""


@dataclass(frozen=True)
class Side:
    """`ships` is each ship's chance to hit and its dice, in the order in which they are lost."""

    ships: tuple[tuple[float, int], ...]
    armour: int
    fighters: int
    barrage: tuple[float, ...]

    @classmethod
    def of(cls, pack: Ti3Pack, force: Mapping[Unit, int], need: Callable[[Unit], int], *, barrage: bool) -> "Side":
        def chance(unit: Unit) -> float:
            return min(1.0, max(0.1, (11 - need(KIND[unit])) / 10))

        ships = tuple((chance(unit), pack.unit[unit].dice) for unit in SHIPS for _ in range(force.get(unit, 0)))
        barrage_dice = BARRAGE_DICE * force.get(Unit.DESTROYER, 0) if barrage else 0
        shots = (chance(Unit.DESTROYER),) * barrage_dice
        return cls(ships, total(force, HURT), force.get(Unit.FIGHTER, 0), shots)

    def after(self, state: _State, hits: int) -> _State:
        armour, lost = state
        return max(0, armour - hits), min(len(self.ships), lost + max(0, hits - armour))

    def numbered_states(self) -> dict[_State, int]:
        """Every state, numbered so that a hit always leads to a later one."""
        states = product(range(self.armour, -1, -1), range(len(self.ships) + 1))
        # Only a barrage, which hits only fighters, can sink a ship while damage can still be absorbed.
        possible = [(armour, lost) for armour, lost in states if not armour or lost <= self.fighters]
        return {state: number for number, state in enumerate(possible)}

    def volleys(self) -> list[list[float]]:
        """By the number of ships lost: the chance of each number of hits."""
        found = [[1.0]]
        for chance, dice in reversed(self.ships):
            found.append(_with_dice(found[-1], (chance,) * dice))
        return found[::-1]


def _with_dice(chances: list[float], dice: tuple[float, ...]) -> list[float]:
    for hit in dice:
        chances = [miss * (1 - hit) + fewer * hit for miss, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


def _outcomes(side: Side, state: _State, chances: list[float], numbers: Mapping[_State, int]) -> dict[int, float]:
    found: dict[int, float] = defaultdict(float)
    for hits, chance in enumerate(chances):
        if chance > _NEGLIGIBLE:
            found[numbers[side.after(state, hits)]] += chance
    return found


def _after_barrage(side: Side, foe: Side) -> dict[_State, float]:
    found: dict[_State, float] = defaultdict(float)
    for hits, chance in enumerate(_with_dice([1.0], foe.barrage)):
        found[side.armour, min(hits, side.fighters)] += chance
    return found


@lru_cache(maxsize=2000)
def chances(attack: Side, defence: Side) -> Odds:
    """Both sides can die at once, so the two chances may add up to less than 1."""
    attack_volleys, defence_volleys = attack.volleys(), defence.volleys()
    attack_states, defence_states = attack.numbered_states(), defence.numbered_states()
    reached = [[0.0] * len(defence_states) for _ in attack_states]
    for one, first in _after_barrage(attack, defence).items():
        for other, second in _after_barrage(defence, attack).items():
            reached[attack_states[one]][defence_states[other]] = first * second
    attacker_wins = defender_wins = 0.0
    for one, weights in zip(attack_states, reached, strict=True):
        for other, weight in zip(defence_states, weights, strict=True):
            attack_lost, defence_lost = one[1], other[1]
            attack_alive = attack_lost < len(attack.ships)
            defence_alive = defence_lost < len(defence.ships)
            if attack_alive and not defence_alive:
                attacker_wins += weight
            elif defence_alive and not attack_alive:
                defender_wins += weight
            elif attack_alive and defence_alive and weight > _NEGLIGIBLE:
                fired, returned = attack_volleys[attack_lost], defence_volleys[defence_lost]
                # A round in which nobody hits is simply fought again.
                onward = weight / (1 - fired[0] * returned[0])
                defence_outcomes = _outcomes(defence, other, fired, defence_states).items()
                for mine, first in _outcomes(attack, one, returned, attack_states).items():
                    row, share = reached[mine], onward * first
                    for theirs, second in defence_outcomes:
                        row[theirs] += share * second
    return Odds(attacker_wins=attacker_wins, defender_wins=defender_wins)


def typed_odds(pack: Ti3Pack, attack: str, defend: str) -> Odds:
    def side(label: str, text: str) -> Side:
        field = Amounts("ships", label, [unit_option(unit, MOST_SHIPS) for unit in SHIPS])
        force: Force = as_force(read_amounts(field, text))
        if sum(force.values()) > MOST_SHIPS:
            raise Refusal(f"Odds are worked out for at most {MOST_SHIPS} ships a side, not {sum(force.values())}.")
        return Side.of(pack, force, lambda unit: pack.unit[unit].combat, barrage=True)

    return chances(side("Attacking ships", attack), side("Defending ships", defend))
