"""A faction's private doctrine: how it fights when its player is not asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import BaseModel

from rulesets.fsw4.content.factions import OTHER_NAMES, Faction
from rulesets.fsw4.content.rows import FORTRESS, HIVE, LOADED
from rulesets.fsw4.rules.dice import cheapest_first
from rulesets.fsw4.rules.engagement import Combatant, Engagement, stranded
from rulesets.fsw4.rules.position import Position, unit_option
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Action, Choice, Field, Move, Number, Option, Pace, Ranking, Seat, Standing, Values, listed

_CHEAPEST = "cheapest"
_MODES = [
    Option("auto", "Fight by doctrine", "Battles need no reply from you", aliases=("auto",)),
    Option("guard", "Ask if a Fortress is at risk", "Or a Hive, or a Loaded Carrier", aliases=("guard",)),
    Option("ask", "Always ask me", "The doctrine is used only if time runs out", aliases=("ask",)),
]
_RETREATS = [
    Option("0", "Never", aliases=("0",)),
    *(Option(str(under), f"Under {under}%", aliases=(str(under),)) for under in (10, 25, 50, 75)),
    Option("101", "Always"),
]


def topic_of(faction: Faction) -> str:
    return f"doctrine:{faction}"


def faction_option(faction: Faction) -> Option:
    return Option(faction, faction.label, aliases=(OTHER_NAMES.get(faction, faction),))


class Doctrine(BaseModel):
    mode: Literal["auto", "guard", "ask"] = "ask"
    retreat: int = 25
    """Retreat when the chance of winning falls under this many percent."""
    dice: int = 3
    lose: list[str] = []

    @classmethod
    def of(cls, game: Fsw4, seat: Seat, faction: Faction) -> Self:
        standing = game.standing_of(seat).get(topic_of(faction))
        return cls.model_validate(standing.move.values) if standing else cls()

    def adopt(self, game: Fsw4, seat: Seat, faction: Faction) -> None:
        game.set_standing(seat, topic_of(faction), Standing(move=Move(action="doctrine", values=self.model_dump())))

    def wording(self) -> str:
        mode = next(option.label for option in _MODES if option.value == self.mode)
        retreat = {0: "never retreat", 101: "retreat as soon as possible"}.get(
            self.retreat, f"retreat under a {self.retreat}% chance"
        )
        dice = "all the dice allowed" if self.dice == 3 else f"at most {self.dice}"
        return f"{mode}: roll {dice}, lose {', then '.join((*self.lose, 'the cheapest'))} first, {retreat}"

    def answers(self, force: Sequence[Combatant]) -> bool:
        at_risk = any(each.piece.unit in (FORTRESS, HIVE, LOADED) for each in force)
        return self.mode == "auto" or (self.mode == "guard" and not at_risk)

    def tactic(self, fight: Engagement, attacking: bool, may_retreat: bool) -> Move:
        side = fight.side(attacking)
        if may_retreat and 100 * fight.chance(attacking) < self.retreat:
            return Move(action="retreat", values={} if attacking else {"area": _safest(fight)})
        if self.dice >= min(side.stance.most_dice, len(side.force)):
            return Move(action="roll")
        return Move(action="dice", values={"units": dict(Counter(each.key for each in side.force[: self.dice]))})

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
        return Move(action="lose", values={"units": dict(Counter(each.key for each in lost))})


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
        yield Choice("faction", "Only for", [faction_option(each) for each in mine], optional=True)
        yield Choice("mode", "When to ask", _MODES, optional=True)
        yield Choice("retreat", "When to retreat", _RETREATS, word="retreat", optional=True)
        yield Number("dice", "Most dice", 1, 3, word="dice", optional=True)
        yield Ranking(
            "lose", "Lose first", [Option(_CHEAPEST, "Cheapest", aliases=("none",)), *units], word="lose", optional=True
        )

    def changed(values: Values) -> dict[Faction, Doctrine]:
        given = {key: value for key, value in values.items() if key != "faction" and value}
        if _CHEAPEST in values["lose"]:
            given["lose"] = values["lose"][: values["lose"].index(_CHEAPEST)]
        factions = [Faction(values["faction"])] if values["faction"] else mine
        return {
            each: Doctrine.model_validate({**Doctrine.of(game, seat, each).model_dump(), **given}) for each in factions
        }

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
