"""A combat doctrine: the standing order that says how a seat fights when its player is not asked."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel

from rulesets.kernel.display.markup import Seat, strong
from rulesets.kernel.engine.game import Game, Pace, Standing
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Option, Ranking
from rulesets.kernel.prompts.guides import Guide, Shortcut

_QUESTION = "Should the bot fight your battles for you?"
_NEXT_BATTLE = "next battle"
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
    finish_label: ClassVar[str] = "Let the bot finish this battle"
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
        """For a game whose battles must never wait by post, even for a player who has not chosen."""
        return "auto" if pace is Pace.POST else "ask"

    @classmethod
    def is_undecided(cls, game: Game[Any], seat: Seat, topic: str) -> bool:
        """Whether the player is asked in battle only because they have yet to say who should fight."""
        return not game.has_chosen(seat, topic) and cls.stored(game, seat, topic).mode == "ask"

    def first_question(self) -> str:
        """For the end of an undecided player's prompt in battle. `first_answers` go with it."""
        return f"{strong(_QUESTION)} It would {self.tactics()}. Until you choose, you are asked each time."

    @classmethod
    def first_answers(cls, scope: Values | None = None) -> list[Shortcut]:
        """`scope` holds any other values of the game's `doctrine` action."""
        answers = [
            ("auto", "Yes, fight for me", "Nobody waits for you, and you get a report when attacked"),
            ("guard", f"Yes, but {cls.guard_label[:1].lower()}{cls.guard_label[1:]}", cls.guard_detail),
            ("ask", "No, always ask me", "You can still leave any one battle to the bot"),
        ]
        return [
            Shortcut(label, _setting(mode, scope), menu=_QUESTION, detail=detail) for mode, label, detail in answers
        ]

    @staticmethod
    def invitation(scope: Values | None = None) -> Shortcut:
        """Lets an undecided player choose before any battle has to wait for them."""
        return Shortcut("Let the bot fight my battles", _setting("auto", scope))

    @staticmethod
    def next_battle_action(game: Game[Any], seat: Seat) -> Action:
        """The side action by which a player whose doctrine fights takes one battle back."""
        label, order = "Ask me in my next battle", Move(action="inperson")
        return Action(
            order.action,
            label,
            do=lambda _: game.set_standing(seat, _NEXT_BATTLE, Standing(move=order, text=label)),
            summary=lambda _: "You will be asked in your next battle. After that, the bot fights for you again",
            aliases=("in person", "next battle"),
            standing=True,
            guide=Guide(invitations=[] if _NEXT_BATTLE in game.standing_of(seat) else [Shortcut(label, order)]),
        )

    @staticmethod
    def wants_next_battle(game: Game[Any], seat: Seat) -> bool:
        return _NEXT_BATTLE in game.standing_of(seat)

    @staticmethod
    def had_next_battle(game: Game[Any], seat: Seat) -> None:
        """Call it at the end of a battle in which the seat was asked something."""
        game.set_standing(seat, _NEXT_BATTLE, None)

    def why_not_asked(self) -> str:
        """For the report of a battle in which the player answered nothing."""
        if self.mode == "ask":
            return "There was nothing for you to choose."
        return f"The bot fought for you. Its orders are to {self.tactics()}."

    @staticmethod
    def retreats(refuges: Sequence[Option], field: str, *, advised: bool) -> list[Shortcut]:
        """Each way to `retreat`, best first, in one press. The best has a button if the doctrine would take it."""
        shortcuts: list[Shortcut] = []
        for refuge in refuges:
            retreat = Move(action="retreat", values={field: refuge.value})
            menu = "Retreat elsewhere…" if advised else "Retreat…"
            if advised and not shortcuts:
                menu = ""
            shortcuts.append(Shortcut(f"Retreat to {refuge.label}", retreat, menu=menu, detail=refuge.detail))
        return shortcuts

    @classmethod
    def mode_field(cls) -> Choice:
        modes = [
            Option("auto", "The bot fights for me", cls.auto_detail, aliases=("auto", "fight by doctrine")),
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


def _setting(mode: str, scope: Values | None) -> Move:
    return Move(action="doctrine", values={**(scope or {}), "mode": mode})
