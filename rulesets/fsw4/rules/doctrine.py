"""A faction's private doctrine: how it fights when its player is not asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from rulesets.fsw4.content.factions import OTHER_NAMES, Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE, LOADED
from rulesets.fsw4.rules.dice import cheapest_first
from rulesets.fsw4.rules.engagement import Combatant, Engagement, stranded
from rulesets.fsw4.rules.position import Position, unit_option
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import (
    Action,
    Choice,
    CombatDoctrine,
    Field,
    Move,
    Number,
    Option,
    Pace,
    Seat,
    Values,
    listed,
    read,
)

MOST_DICE = 3


def topic_of(faction: Faction) -> str:
    return f"doctrine:{faction}"


def faction_option(faction: Faction) -> Option:
    return Option(faction, faction.label, aliases=(OTHER_NAMES.get(faction, faction),))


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
        return Move(
            action="dice", values={"units": dict(Counter(combatant.key for combatant in side.force[: self.dice]))}
        )

    def casualties(self, force: Sequence[Combatant], exposed: Sequence[Combatant], count: int) -> Move:
        left, exposed, lost = list(force), list(exposed), []

        def reluctance(candidate: Combatant) -> tuple[bool, int, tuple[int, int]]:
            without = list(left)
            without.remove(candidate)
            rank = self.lose.index(candidate.piece.unit) if candidate.piece.unit in self.lose else len(self.lose)
            return len(stranded(without)) > len(stranded(left)), rank, cheapest_first(candidate.unit)

        for _ in range(count):
            lost.append(min(exposed, key=reluctance))
            left.remove(lost[-1])
            exposed.remove(lost[-1])
        return Move(action="lose", values={"units": dict(Counter(combatant.key for combatant in lost))})


def _safest(fight: Engagement) -> str:
    """Among friends if possible, and else as far from enemy ships as can be."""
    own = Position(fight.position.game, fight.position.board, fight.defender.commanding)
    return min(
        fight.refuges(),
        key=lambda area: (-len(own.board.at(area)), sum(len(own.enemies(near)) for near in own.chart.adjacent[area])),
    )


def issue_default_doctrines(game: Fsw4) -> None:
    """By post a battle must not wait. Every seat gets its whole side's, in case it inherits a faction."""
    if game.pace is Pace.POST:
        for seat in game.seats:
            for faction in game.sides[seat % 2]:
                Doctrine(mode="auto").adopt(game, seat, faction)


def doctrine_action(game: Fsw4, seat: Seat) -> Action:
    mine = game.factions_of(seat)

    def form(_: Values) -> Iterator[Field]:
        units = [unit_option(unit, 1, f"${unit.cost}, d{unit.die}") for unit in game.pack.unit.values()]
        yield Choice("faction", "Only for", [faction_option(faction) for faction in mine], optional=True)
        yield Doctrine.mode_field()
        yield Doctrine.retreat_field()
        yield Number("dice", "Most dice", 1, MOST_DICE, word="dice", optional=True)
        yield Doctrine.casualty_field(units, cheapest_aliases=("none",))

    def changed(values: Values) -> dict[Faction, Doctrine]:
        only = read.optional_choice(values, "faction")
        factions = [Faction(only)] if only else mine
        return {faction: Doctrine.of(game, seat, faction).changed(values) for faction in factions}

    def adopt(values: Values) -> None:
        for faction, doctrine in changed(values).items():
            doctrine.adopt(game, seat, faction)

    def summary(values: Values) -> str:
        by_wording: dict[str, list[str]] = {}
        for faction, doctrine in changed(values).items():
            by_wording.setdefault(doctrine.wording(), []).append(faction.label)
        return "\n".join(f"{listed(factions)}. {wording}" for wording, factions in by_wording.items())

    example = "doctrine auto retreat 25 lose Frigate, Destroyer"
    return Action("doctrine", "Set doctrine", form, do=adopt, summary=summary, example=example, standing=True)


def doctrines_in_force(game: Fsw4, seat: Seat) -> dict[str, str]:
    return {
        topic_of(faction): f"{faction.label}. {Doctrine.of(game, seat, faction).wording()}"
        for faction in game.factions_of(seat)
        if topic_of(faction) in game.standing_of(seat)
    }
