"""A player's private doctrine: the answers given for them in combat when they are not asked."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import BaseModel

from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    Command,
    Field,
    Flow,
    Move,
    Option,
    Ranking,
    Seat,
    Standing,
    Turn,
    Values,
)
from rulesets.ti3.content.units import KINDS, LABELS, SHIPS, Unit, unit_option
from rulesets.ti3.state import Ti3

_TOPIC = "doctrine"
_CHEAPEST = "cheapest"
_MODES = [
    Option("auto", "Fight by doctrine", "Casualties, retreats and PDS need no reply", aliases=("auto",)),
    Option("guard", "Ask if a big ship is at risk", "A carrier, dreadnought or War Sun", aliases=("guard",)),
    Option("ask", "Always ask me", "The doctrine is used only if time runs out", aliases=("ask",)),
]
_RETREATS = [
    Option("0", "Never", aliases=("0",)),
    *(Option(str(under), f"Under {under}%", aliases=(str(under),)) for under in (10, 25, 50, 75)),
    Option("101", "Always"),
]
_FIRING = [
    Option("defend", "Defend", "Only into systems where you have ships or a planet"),
    Option("always", "Always", "At anyone in range"),
    Option("never", "Never"),
]


class Doctrine(BaseModel):
    mode: Literal["auto", "guard", "ask"] = "ask"
    retreat: int = 25
    """Retreat when the chance of winning falls under this many percent."""
    pds: Literal["defend", "always", "never"] = "defend"
    lose: list[Unit] = []

    @classmethod
    def of(cls, game: Ti3, seat: Seat) -> Self:
        standing = game.standing_of(seat).get(_TOPIC)
        return cls.model_validate(standing.move.values) if standing else cls()

    def adopt(self, game: Ti3, seat: Seat) -> None:
        game.set_standing(seat, _TOPIC, Standing(move=Move(action=_TOPIC, values=self.model_dump(mode="json"))))

    def wording(self) -> str:
        mode = next(option.label for option in _MODES if option.value == self.mode)
        retreat = {0: "never retreat", 101: "retreat if you can"}.get(self.retreat, f"retreat under {self.retreat}%")
        firing = {"defend": "only in defence", "always": "at anyone", "never": "never"}[self.pds]
        order = ", then ".join((*(f"{LABELS[unit]}s" for unit in self.lose), "the cheapest"))
        return f"{mode}: take damage first, lose {order}, {retreat}, fire PDS {firing}"


def doctrine_in_force(game: Ti3, seat: Seat) -> dict[str, str]:
    """Revoking it leaves the plain doctrine, which always asks and so is no order."""
    doctrine = Doctrine.of(game, seat)
    return {} if doctrine == Doctrine() else {_TOPIC: doctrine.wording()}


def _hand_over(game: Ti3, seat: Seat) -> None:
    assert game.fight
    game.fight.by_doctrine.append(seat)
    # A question is answered unasked only where there is an order, and this one may have been revoked.
    Doctrine.of(game, seat).adopt(game, seat)


class ByDoctrine(Turn[Ti3]):
    """A question that the doctrine can answer with its default."""

    def choices(self, game: Ti3) -> Ask:
        raise NotImplementedError

    def weighty(self, game: Ti3, usual: Move) -> bool:
        """Whether the `guard` mode wants to be asked."""
        return False

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        ask, fight = self.choices(game), game.fight
        if fight is None or seat not in fight.sides:
            return ask

        def hand_over(_: Values) -> Flow:
            _hand_over(game, seat)
            return self

        return replace(ask, actions=[*ask.actions, Action("auto", "Finish by doctrine", do=hand_over, weight=0.5)])

    def answer(self, game: Ti3, action: Action, command: Command) -> Flow:
        # Someone who is away must not hold up every round of the same battle.
        if command.timed_out and game.fight and command.seat in game.fight.sides:
            _hand_over(game, command.seat)
        return super().answer(game, action, command)

    def topic(self, game: Ti3, seat: Seat) -> str:
        return _TOPIC

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        mode = "auto" if game.fight and seat in game.fight.by_doctrine else Doctrine.of(game, seat).mode
        usual = None if mode == "ask" else self.choices(game).default
        return None if usual and mode == "guard" and self.weighty(game, usual) else usual


def doctrine_action(game: Ti3, seat: Seat) -> Action:
    def form(_: Values) -> list[Field]:
        ships = [Option(_CHEAPEST, "Cheapest"), *(unit_option(unit, 1) for unit in KINDS if unit in SHIPS)]
        return [
            Choice("mode", "When to ask", _MODES, optional=True),
            Choice("retreat", "When to retreat", _RETREATS, word="retreat", optional=True),
            Choice("pds", "When PDS fire", _FIRING, word="pds", optional=True),
            Ranking("lose", "Lose first", ships, word="lose", optional=True),
        ]

    def changed(values: Values) -> Doctrine:
        given = {key: value for key, value in values.items() if value}
        if _CHEAPEST in values["lose"]:
            given["lose"] = values["lose"][: values["lose"].index(_CHEAPEST)]
        return Doctrine.model_validate({**Doctrine.of(game, seat).model_dump(), **given})

    return Action(
        "doctrine",
        "Set doctrine",
        form,
        do=lambda values: changed(values).adopt(game, seat),
        summary=lambda values: changed(values).wording(),
        standing=True,
        example="doctrine auto retreat 25 pds always lose destroyer",
    )
