"""The two forces of an attack, read off the board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import CRUISER, FIGHTER, Unit
from rulesets.fsw4.pieces import Attack, Piece, roster
from rulesets.fsw4.rules.dice import Die, Stance, best_first, losses
from rulesets.fsw4.rules.movement import FIGHTERS_PER_CARRIER
from rulesets.fsw4.rules.odds import attacker_wins
from rulesets.fsw4.rules.position import Position
from rulesets.kernel import listed


class Combatant(NamedTuple):
    place: str
    piece: Piece
    unit: Unit

    @property
    def key(self) -> str:
        return f"{self.piece.faction}/{self.piece.unit}"


def tally(force: Sequence[Combatant]) -> dict[str, int]:
    """A force as the value of a form's field."""
    return dict(Counter(combatant.key for combatant in force))


def stranded(force: Sequence[Combatant]) -> list[Combatant]:
    """The Fighters that would have no Carrier in a retreat."""
    # A Carrier takes only its own faction's Fighters, and only those that came from where it did.
    groups: dict[tuple[Faction, str], list[Combatant]] = {}
    for combatant in force:
        groups.setdefault((combatant.piece.faction, combatant.piece.origin), []).append(combatant)
    left = []
    for group in groups.values():
        carriers = [ship for ship in group if ship.piece.unit == CRUISER]
        fighters = [ship for ship in group if ship.piece.unit == FIGHTER]
        left += fighters[FIGHTERS_PER_CARRIER * len(carriers) :]
    return left


@dataclass(frozen=True)
class Side:
    attacking: bool
    force: list[Combatant]
    """Best die first."""
    stance: Stance

    @property
    def commanding(self) -> Faction:
        """The largest contingent decides for all."""
        return Counter(combatant.piece.faction for combatant in self.force).most_common(1)[0][0]

    @property
    def factions(self) -> list[Faction]:
        return list(dict.fromkeys(combatant.piece.faction for combatant in self.force))

    @property
    def name(self) -> str:
        return listed(faction.label for faction in self.factions)

    def roster(self) -> str:
        return roster(combatant.piece.unit for combatant in self.force)

    def best_dice(self) -> list[Die]:
        return [self.stance.die(combatant.unit.die) for combatant in self.force[: self.stance.most_dice]]

    def described(self) -> str:
        facts = [self.roster()]
        if self.stance.tactical:
            facts.append("tactical")
        if self.stance.psychic:
            facts.append("psychic")
        return f"{self.name} ({'; '.join(facts)})"


class Engagement:
    """`position` is the attacker's. `sides` are the attacker and the defender, if they have been read already."""

    def __init__(self, position: Position, attack: Attack, sides: tuple[Side, Side] | None = None) -> None:
        self.position, self.attack = position, attack
        self.attacker, self.defender = sides or self._read_sides()

    def side(self, attacking: bool) -> Side:
        return self.attacker if attacking else self.defender

    def chance(self, attacking: bool = True) -> float:
        wins = attacker_wins(
            [combatant.unit for combatant in self.attacker.force],
            [combatant.unit for combatant in self.defender.force],
            self.attacker.stance,
            self.defender.stance,
            rolled_only=self.position.game.options.rolled_casualties,
        )
        return wins if attacking else 1 - wins

    def out_of_reach(self) -> list[Combatant]:
        """The defenders whose worst roll holds against the attacker's best."""
        best = self.attacker.stance.die(self.attacker.force[0].unit.die)
        floor = best.sides + best.bonus
        return [
            combatant
            for combatant in self.defender.force
            if 1 + self.defender.stance.die(combatant.unit.die).bonus >= floor
        ]

    def hopeless(self) -> bool:
        """Whether the best dice of both sides leave the attacker no pair that could be won."""
        highest = [die.sides + die.bonus for die in self.attacker.best_dice()]
        lowest = [1 + die.bonus for die in self.defender.best_dice()]
        _, defender_loses = losses(highest, lowest)
        return defender_loses == 0

    def refuges(self) -> list[str]:
        """Where the defender may retreat."""
        if self.attack.kind != "battle" or stranded(self.defender.force) == self.defender.force:
            return []
        game, target = self.position.game, self.attack.target
        areas = game.chart.areas if game.options.retreat_anywhere else game.chart.adjacent[target]
        return Position(game, self.position.board, self.defender.commanding).clear(areas)

    def can_withdraw(self) -> bool:
        return self.attack.kind != "battle" or len(stranded(self.attacker.force)) < len(self.attacker.force)

    def heading(self) -> str:
        return f"{self.attack.kind.capitalize()} at {self.attack.target}"

    def forecast(self) -> str:
        return (
            f"{self.heading()}: {self.attacker.described()} against {self.defender.described()}. "
            f"Fought to the death, the attacker wins {self.chance():.1%}."
        )

    def _read_sides(self) -> tuple[Side, Side]:
        position, target = self.position, self.attack.target
        engaged = [(place, piece) for place, piece in position.board.everywhere(position.faction) if piece.origin]
        besieged = [(target, piece) for piece in position.enemies(target)]
        return self._side(engaged, attacking=True), self._side(besieged, attacking=False)

    def _side(self, pieces: Sequence[tuple[str, Piece]], *, attacking: bool) -> Side:
        position, places = self.position, {place for place, _ in pieces}
        force = sorted(
            (Combatant(place, piece, position.unit(piece.unit)) for place, piece in pieces),
            key=lambda combatant: best_first(combatant.unit),
        )
        powers = [
            leader.power
            for faction, leader in position.board.leaders.items()
            if leader.place in places and position.friendly(faction) == attacking
        ]
        return Side(attacking, force, Stance.of(position.game.options, attacking=attacking, powers=powers))
