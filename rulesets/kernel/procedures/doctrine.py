"""A combat doctrine: the standing order that says how a seat fights when its player is not asked."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.game import Game, Pace, Standing
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.fields import Choice, Option, Ranking

_CHEAPEST = "cheapest"
_NEVER, _ALWAYS = 0, 101
_RETREATS = [
    Option(str(_NEVER), "Never", aliases=(str(_NEVER),)),
    *(Option(str(under), f"Under {under}%", aliases=(str(under),)) for under in (10, 25, 50, 75)),
    Option(str(_ALWAYS), "Always"),
]


class CombatDoctrine(BaseModel):
    """When to ask, when to retreat and what to lose first.

    A game's subclass sets the class variables, writes `tactics`, and adds its own settings. One of those is `lose`,
    a list of its kinds of unit. Each setting is named for the key of the form field that changes it.
    """

    auto_detail: ClassVar[str]
    """What needs no reply in the `auto` mode."""
    guard_label: ClassVar[str]
    """When the `guard` mode asks."""
    guard_detail: ClassVar[str]
    always_retreat: ClassVar[str] = "retreat if you can"
    retreat_under: ClassVar[str] = "retreat under {percent}%"

    mode: Literal["auto", "guard", "ask"] = "ask"
    retreat: int = 25
    """Retreat when the chance of winning falls under this many percent."""

    @classmethod
    def stored(cls, game: Game[Any], seat: Seat, topic: str) -> Self:
        """The seat's doctrine on a topic, or the plain one if it has none."""
        standing = game.standing_of(seat).get(topic)
        return load_whole(cls, standing.move.values) if standing else cls()

    def store(self, game: Game[Any], seat: Seat, topic: str) -> None:
        order = Move(action="doctrine", values=self.model_dump(mode="json"))
        game.set_standing(seat, topic, Standing(move=order))

    @classmethod
    def amend(cls, game: Game[Any], seat: Seat, topic: str, values: Values) -> None:
        """Store a player's own changes. Once they have named a mode, it no longer follows the pace."""
        cls.stored(game, seat, topic).changed(values).store(game, seat, topic)
        if read.optional_choice(values, "mode"):
            game.note_choice(seat, topic)

    @classmethod
    def follow_pace(cls, game: Game[Any], seat: Seat, topic: str, before: Pace) -> bool:
        """Give the mode that suits the new pace, unless the player has chosen one. Return whether it changed."""
        doctrine = cls.stored(game, seat, topic)
        old, new = cls.mode_at(before), cls.mode_at(game.pace)
        if old == new or doctrine.mode != old or game.has_chosen(seat, topic):
            return False
        doctrine.model_copy(update={"mode": new}).store(game, seat, topic)
        return True

    @staticmethod
    def mode_at(pace: Pace) -> Literal["auto", "ask"]:
        """By post a battle must not wait."""
        return "auto" if pace is Pace.POST else "ask"

    @classmethod
    def mode_field(cls) -> Choice:
        modes = [
            Option("auto", "Fight by doctrine", cls.auto_detail, aliases=("auto",)),
            Option("guard", cls.guard_label, cls.guard_detail, aliases=("guard",)),
            Option("ask", "Always ask me", "The doctrine is used only if time runs out", aliases=("ask",)),
        ]
        return Choice("mode", "When to ask", modes, optional=True)

    @staticmethod
    def retreat_field() -> Choice:
        return Choice("retreat", "When to retreat", _RETREATS, word="retreat", optional=True)

    @staticmethod
    def casualty_field(units: Iterable[Option], cheapest_aliases: tuple[str, ...] = ()) -> Ranking:
        cheapest = Option(_CHEAPEST, "Cheapest", aliases=cheapest_aliases)
        return Ranking("lose", "Lose first", [cheapest, *units], word="lose", optional=True)

    def changed(self, values: Values) -> Self:
        """This doctrine with a form's values. A field that was left out keeps its setting."""
        settings = self.model_dump()
        given = {key: values[key] for key in settings if values.get(key)}
        casualties = read.several(values, "lose")
        if _CHEAPEST in casualties:
            given["lose"] = casualties[: casualties.index(_CHEAPEST)]
        return self.model_validate(settings | given)

    def wording(self) -> str:
        mode = next(option.label for option in self.mode_field().options if option.value == self.mode)
        return f"{mode}: {self.tactics()}"

    def tactics(self) -> str:
        """Every setting but the mode, in words."""
        raise NotImplementedError

    def retreat_wording(self) -> str:
        if self.retreat == _NEVER:
            return "never retreat"
        if self.retreat == _ALWAYS:
            return self.always_retreat
        return self.retreat_under.format(percent=self.retreat)

    @staticmethod
    def casualty_wording(units: Iterable[str]) -> str:
        return ", then ".join((*units, "the cheapest"))
