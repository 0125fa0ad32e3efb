"""A player's private doctrine: the answers given for them in combat when they are not asked."""

from dataclasses import replace
from typing import Literal, Self

from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    CombatDoctrine,
    Command,
    Field,
    Flow,
    Move,
    Option,
    Seat,
    Turn,
    Values,
)
from rulesets.ti3.content.units import KINDS, LABELS, SHIPS, Unit, unit_option
from rulesets.ti3.state import Ti3

TOPIC = "doctrine"
_FIRING = [
    Option("defend", "Defend", "Only into systems where you have ships or a planet"),
    Option("always", "Always", "At anyone in range"),
    Option("never", "Never"),
]


class Doctrine(CombatDoctrine):
    auto_detail = "Casualties, retreats and PDS need no reply"
    guard_label = "Ask if a big ship is at risk"
    guard_detail = "A carrier, dreadnought or War Sun"

    pds: Literal["defend", "always", "never"] = "defend"
    lose: list[Unit] = []

    @classmethod
    def of(cls, game: Ti3, seat: Seat) -> Self:
        return cls.stored(game, seat, TOPIC)

    def adopt(self, game: Ti3, seat: Seat) -> None:
        self.store(game, seat, TOPIC)

    def tactics(self) -> str:
        firing = {"defend": "only in defence", "always": "at anyone", "never": "never"}[self.pds]
        casualties = self.casualty_wording(f"{LABELS[unit]}s" for unit in self.lose)
        return f"take damage first, lose {casualties}, {self.retreat_wording()}, fire PDS {firing}"


def doctrine_in_force(game: Ti3, seat: Seat) -> dict[str, str]:
    """Revoking it leaves the plain doctrine, which always asks and so is no order."""
    doctrine = Doctrine.of(game, seat)
    return {} if doctrine == Doctrine() else {TOPIC: doctrine.wording()}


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
        return TOPIC

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        mode = "auto" if game.fight and seat in game.fight.by_doctrine else Doctrine.of(game, seat).mode
        usual = None if mode == "ask" else self.choices(game).default
        return None if usual and mode == "guard" and self.weighty(game, usual) else usual


def doctrine_action(game: Ti3, seat: Seat) -> Action:
    def form(_: Values) -> list[Field]:
        return [
            Doctrine.mode_field(),
            Doctrine.retreat_field(),
            Choice("pds", "When PDS fire", _FIRING, word="pds", optional=True),
            Doctrine.casualty_field(unit_option(unit, 1) for unit in KINDS if unit in SHIPS),
        ]

    def changed(values: Values) -> Doctrine:
        return Doctrine.of(game, seat).changed(values)

    return Action(
        "doctrine",
        "Set doctrine",
        form,
        do=lambda values: Doctrine.amend(game, seat, TOPIC, values),
        summary=lambda values: changed(values).wording(),
        standing=True,
        example="doctrine auto retreat 25 pds always lose destroyer",
    )
