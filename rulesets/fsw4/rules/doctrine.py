"""A faction's private doctrine: how it fights when its player is not asked."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE, LOADED
from rulesets.fsw4.content.star_map import Chart
from rulesets.fsw4.rules.dice import cheapest_first
from rulesets.fsw4.rules.engagement import Combatant, Engagement, stranded, tally
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    CombatDoctrine,
    Move,
    Pace,
    Seat,
    Values,
    listed,
)

MOST_DICE = 3
SAFEST = "safest"


def topic_of(faction: Faction) -> str:
    return f"doctrine:{faction}"


class _Reluctance(NamedTuple):
    """The reasons to keep a unit, weightiest first."""

    strands_fighters: bool
    rank: int
    price: tuple[int, int]


class Doctrine(CombatDoctrine):
    auto_detail = "Battles need no reply from you"
    guard_label = "Ask if a Fortress is at risk"
    guard_detail = "Or a Hive, or a Loaded Carrier"
    always_retreat = "retreat as soon as possible"
    retreat_under = "retreat under a {percent}% chance"

    dice: int = MOST_DICE
    lose: list[str] = []
    fallback: str = SAFEST
    """The area that a defender retreats to, or else toward."""

    @classmethod
    def of(cls, game: Fsw4, seat: Seat, faction: Faction) -> Self:
        return cls.stored(game, seat, topic_of(faction))

    def adopt(self, game: Fsw4, seat: Seat, faction: Faction) -> None:
        self.store(game, seat, topic_of(faction))

    def tactics(self) -> str:
        dice = "all the dice allowed" if self.dice == MOST_DICE else f"at most {self.dice}"
        tactics = f"roll {dice}, lose {self.casualty_wording(self.lose)} first, {self.retreat_wording()}"
        return tactics if self.fallback == SAFEST else f"{tactics}, fall back toward {self.fallback}"

    def answers(self, force: Sequence[Combatant]) -> bool:
        at_risk = any(combatant.piece.unit in (FORTRESS, HIVE, LOADED) for combatant in force)
        return self.mode == "auto" or (self.mode == "guard" and not at_risk)

    def tactic(self, fight: Engagement, attacking: bool, may_retreat: bool) -> Move:
        side = fight.side(attacking)
        if may_retreat and 100 * fight.chance(attacking) < self.retreat:
            return Move(action="retreat", values={} if attacking else {"area": self.refuges(fight)[0]})
        if self.dice >= min(side.stance.most_dice, len(side.force)):
            return Move(action="roll")
        return Move(action="dice", values={"units": tally(side.force[: self.dice])})

    def refuges(self, fight: Engagement) -> list[str]:
        """The best first: nearest the fallback, then among friends, then furthest from enemy ships."""
        own = Position(fight.position.game, fight.position.board, fight.defender.commanding)
        steps = _steps_from(own.chart, self.fallback) if self.fallback in own.chart.areas else {}

        def drawbacks(area: str) -> tuple[int, int, int]:
            friends = len(own.board.at(area))
            enemies_near = sum(len(own.enemies(near)) for near in own.chart.adjacent[area])
            return steps.get(area, len(steps)), -friends, enemies_near

        return sorted(fight.refuges(), key=drawbacks)

    def casualties(self, force: Sequence[Combatant], exposed: Sequence[Combatant], count: int) -> Move:
        left, exposed, lost = list(force), list(exposed), []

        def reluctance(candidate: Combatant) -> _Reluctance:
            without = list(left)
            without.remove(candidate)
            rank = self.lose.index(candidate.piece.unit) if candidate.piece.unit in self.lose else len(self.lose)
            strands_fighters = len(stranded(without)) > len(stranded(left))
            return _Reluctance(strands_fighters, rank, cheapest_first(candidate.unit))

        for _ in range(count):
            lost.append(min(exposed, key=reluctance))
            left.remove(lost[-1])
            exposed.remove(lost[-1])
        return Move(action="lose", values={"units": tally(lost)})


def undecided(game: Fsw4, seat: Seat) -> list[Faction]:
    """The seat's factions for which it has yet to say who should fight."""
    return [faction for faction in game.factions_of(seat) if Doctrine.is_undecided(game, seat, topic_of(faction))]


def scope_of_choice(game: Fsw4, seat: Seat, faction: Faction) -> Values:
    """One answer settles all of a player's factions, unless it would undo a choice made for one of them."""
    return {} if undecided(game, seat) == game.factions_of(seat) else {"faction": faction.value}


def _steps_from(chart: Chart, start: str) -> dict[str, int]:
    steps, edge = {start: 0}, [start]
    for area in edge:
        for near in chart.adjacent[area]:
            if near not in steps:
                steps[near] = steps[area] + 1
                edge.append(near)
    return steps


def change_pace(game: Fsw4, before: Pace) -> None:
    """No pace hands anyone's battles to the bot. An `auto` that nobody chose lasts only while play is by post."""
    if before is not Pace.POST or not game.ideology:
        return
    for seat in game.seats:
        changed = []
        for faction in game.sides[game.side_at(seat)]:
            if Doctrine.follow_pace(game, seat, topic_of(faction), before):
                changed.append(faction)
                if Doctrine.of(game, seat, faction) == Doctrine():
                    game.set_standing(seat, topic_of(faction), None)
        if mine := listed(faction.label for faction in changed if faction in game.factions_of(seat)):
            game.tell((seat,), f"With the new pace, battles of the {mine} wait for your answer. /orders changes that.")
