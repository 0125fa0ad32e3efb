"""A faction's private doctrine: how it fights when its player is not asked."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE, LOADED
from rulesets.fsw4.rules.dice import cheapest_first
from rulesets.fsw4.rules.engagement import Combatant, Engagement, stranded, tally
from rulesets.fsw4.rules.position import Position
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    CombatDoctrine,
    Move,
    Pace,
    Seat,
    listed,
)

MOST_DICE = 3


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

    @classmethod
    def of(cls, game: Fsw4, seat: Seat, faction: Faction) -> Self:
        return cls.stored(game, seat, topic_of(faction))

    def adopt(self, game: Fsw4, seat: Seat, faction: Faction) -> None:
        self.store(game, seat, topic_of(faction))

    def tactics(self) -> str:
        dice = "all the dice allowed" if self.dice == MOST_DICE else f"at most {self.dice}"
        return f"roll {dice}, lose {self.casualty_wording(self.lose)} first, {self.retreat_wording()}"

    def answers(self, force: Sequence[Combatant]) -> bool:
        at_risk = any(combatant.piece.unit in (FORTRESS, HIVE, LOADED) for combatant in force)
        return self.mode == "auto" or (self.mode == "guard" and not at_risk)

    def tactic(self, fight: Engagement, attacking: bool, may_retreat: bool) -> Move:
        side = fight.side(attacking)
        if may_retreat and 100 * fight.chance(attacking) < self.retreat:
            return Move(action="retreat", values={} if attacking else {"area": _safest(fight)})
        if self.dice >= min(side.stance.most_dice, len(side.force)):
            return Move(action="roll")
        return Move(action="dice", values={"units": tally(side.force[: self.dice])})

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


def _safest(fight: Engagement) -> str:
    """Among friends if possible, and else as far from enemy ships as can be."""
    own = Position(fight.position.game, fight.position.board, fight.defender.commanding)

    def danger(area: str) -> tuple[int, int]:
        friends = len(own.board.at(area))
        enemies_near = sum(len(own.enemies(near)) for near in own.chart.adjacent[area])
        return -friends, enemies_near

    return min(fight.refuges(), key=danger)


def issue_default_doctrines(game: Fsw4) -> None:
    """By post a battle must not wait. Every seat gets its whole side's, in case it inherits a faction."""
    if game.pace is Pace.POST:
        for seat in game.seats:
            for faction in game.sides[game.side_at(seat)]:
                Doctrine(mode="auto").adopt(game, seat, faction)


def change_pace(game: Fsw4, before: Pace) -> None:
    """Doctrines follow the pace. Until the Aliens have backed an ideology there are none."""
    if not game.ideology:
        return
    for seat in game.seats:
        changed = []
        for faction in game.sides[game.side_at(seat)]:
            if Doctrine.follow_pace(game, seat, topic_of(faction), before):
                changed.append(faction)
                if Doctrine.of(game, seat, faction) == Doctrine():
                    game.set_standing(seat, topic_of(faction), None)
        if mine := listed(faction.label for faction in changed if faction in game.factions_of(seat)):
            how = "follow your doctrine" if game.pace is Pace.POST else "wait for your answer"
            game.tell((seat,), f"With the new pace, battles of the {mine} {how}. Change that with /orders.")
