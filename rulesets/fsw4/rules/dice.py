"""One side's dice in a round of combat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rulesets.fsw4.content.rows import Unit
from rulesets.fsw4.pieces import Power
from rulesets.fsw4.state import Fsw4Options

_TACTICAL = {4: 1, 6: 2, 8: 3, 10: 3, 12: 4, 20: 5}


class Die(NamedTuple):
    sides: int
    bonus: int
    twice: bool


@dataclass(frozen=True)
class Stance:
    """How a side fights: its number of dice, and its bonuses."""

    most_dice: int
    tactical: bool = False
    psychic: bool = False

    @classmethod
    def of(cls, options: Fsw4Options, *, attacking: bool, powers: Sequence[Power] = ()) -> Self:
        role = "attack" if attacking else "defence"
        return cls(
            3 if attacking else 2,
            tactical=options.tactical in (role, "both") or f"tactical {role}" in powers,
            psychic=options.psychic in (role, "both") or f"psychic {role}" in powers,
        )

    def die(self, sides: int) -> Die:
        bonus = _TACTICAL.get(sides, 0) if self.tactical else 0
        return Die(sides, bonus, self.psychic)


def best_first(unit: Unit) -> tuple[int, int]:
    """The order in which units roll by default. Of equal dice, the cheaper unit takes the risk."""
    return -unit.die, unit.cost


def cheapest_first(unit: Unit) -> tuple[int, int]:
    return unit.cost, unit.die


def losses(attack: Sequence[int], defence: Sequence[int]) -> tuple[int, int]:
    """How many units the attacker and the defender lose: highest against highest, ties to the defender."""
    pairs = list(zip(sorted(attack, reverse=True), sorted(defence, reverse=True), strict=False))
    won = sum(mine > theirs for mine, theirs in pairs)
    return len(pairs) - won, won


class Throw(NamedTuple):
    die: Die
    faces: list[int]

    @property
    def total(self) -> int:
        return max(self.faces) + self.die.bonus

    def shown(self) -> str:
        """The result with its working, as in "9 (d8: 6/2 psychic +3 tactical)"."""
        working = f"d{self.die.sides}"
        if self.die.twice or self.die.bonus:
            working += ": " + "/".join(map(str, self.faces))
        if self.die.twice:
            working += " psychic"
        if self.die.bonus:
            working += f" +{self.die.bonus} tactical"
        return f"{self.total} ({working})"


def exchange_wording(attack: Sequence[Throw], defence: Sequence[Throw]) -> str:
    """Each side's throws are given highest first."""
    text = " against ".join(", ".join(throw.shown() for throw in throws) for throws in (attack, defence))
    if any(mine.total == theirs.total for mine, theirs in zip(attack, defence, strict=False)):
        text += ". A tie goes to the defender."
    return f"🎲 {text}"
