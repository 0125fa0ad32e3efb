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
    Guide,
    Move,
    Option,
    Seat,
    Shortcut,
    Turn,
    Values,
)
from rulesets.ti3.content.units import KINDS, LABELS, SHIPS, Unit, unit_option
from rulesets.ti3.pieces import Fight
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

TOPIC = "doctrine"
_HOME = "home"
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
    fallback: str = _HOME
    """The system that a fleet retreats to, or else toward."""

    @classmethod
    def of(cls, game: Ti3, seat: Seat) -> Self:
        return cls.stored(game, seat, TOPIC)

    def adopt(self, game: Ti3, seat: Seat) -> None:
        self.store(game, seat, TOPIC)

    def haven(self, game: Ti3, seat: Seat) -> str:
        return self.fallback if self.fallback in game.systems else game.players[seat].home

    def tactics(self) -> str:
        firing = {"defend": "only in defence", "always": "at anyone", "never": "never"}[self.pds]
        casualties = self.casualty_wording(f"{LABELS[unit]}s" for unit in self.lose)
        tactics = f"take damage first, lose {casualties}, spare loaded carriers, {self.retreat_wording()}"
        if self.fallback != _HOME:
            tactics += f", fall back toward {self.fallback}"
        return f"{tactics}, fire PDS {firing}"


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

    def ready_moves(self, game: Ti3) -> list[Shortcut]:
        """For the answers that would otherwise need a form."""
        return []

    def weighty(self, game: Ti3, usual: Move) -> bool:
        """Whether the `guard` mode wants to be asked."""
        return False

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        ask = self.choices(game)
        if self._fight(game) is None:
            return ask

        def hand_over(_: Values) -> Flow:
            _hand_over(game, seat)
            return self

        doctrine = Doctrine.of(game, seat)
        finish = Action(
            "auto",
            Doctrine.finish_label,
            do=hand_over,
            summary=lambda _: f"The bot finishes this battle ({doctrine.tactics()})",
            aliases=("finish by doctrine",),
            weight=0.5,
        )
        text = f"{ask.text}\n{doctrine.first_question()}" if Doctrine.is_undecided(game, seat, TOPIC) else ask.text
        return replace(ask, text=text, actions=[*ask.actions, finish])

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        if self._fight(game) and Doctrine.is_undecided(game, seat, TOPIC):
            return [*self.ready_moves(game), *Doctrine.first_answers()]
        return self.ready_moves(game)

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [Shortcut(Doctrine.finish_label, Move(action="auto"))] if self._fight(game) else []

    def answer(self, game: Ti3, action: Action, command: Command) -> Flow:
        if fight := self._fight(game):
            answered = fight.by_order if command.by_order else fight.in_person
            if self.seat not in answered:
                answered.append(self.seat)
            # Someone who is away must not hold up every round of the same battle.
            if command.timed_out:
                _hand_over(game, self.seat)
        return super().answer(game, action, command)

    def topic(self, game: Ti3, seat: Seat) -> str:
        return TOPIC

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        mode = self._mode(game)
        usual = None if mode == "ask" else self.choices(game).default
        return None if usual and mode == "guard" and self.weighty(game, usual) else usual

    def _mode(self, game: Ti3) -> str:
        if game.fight and self.seat in game.fight.by_doctrine:
            return "auto"
        if self._fight(game) and Doctrine.wants_next_battle(game, self.seat):
            return "ask"
        return Doctrine.of(game, self.seat).mode

    def _fight(self, game: Ti3) -> Fight | None:
        return game.fight if game.fight and self.seat in game.fight.sides else None


def doctrine_actions(game: Ti3, seat: Seat) -> list[Action]:
    def form(_: Values) -> list[Field]:
        systems = [galaxy.system_option(game, system) for system in sorted(game.systems)]
        return [
            Doctrine.mode_field(),
            Doctrine.retreat_field(),
            Choice("pds", "When PDS fire", _FIRING, word="pds", optional=True),
            Doctrine.casualty_field(unit_option(unit, 1) for unit in KINDS if unit in SHIPS),
            Choice("fallback", "Fall back toward", [Option(_HOME, "Home"), *systems], word="fallback", optional=True),
        ]

    doctrine = Doctrine.of(game, seat)
    undecided = game.round and Doctrine.is_undecided(game, seat, TOPIC)
    amend = Action(
        "doctrine",
        "Set doctrine",
        form,
        do=lambda values: Doctrine.amend(game, seat, TOPIC, values),
        summary=lambda values: doctrine.changed(values).wording(),
        standing=True,
        example="doctrine auto retreat 25 pds always lose destroyer",
        guide=Guide(invitations=[Doctrine.invitation()] if undecided else []),
    )
    return [amend] if doctrine.mode == "ask" else [amend, Doctrine.next_battle_action(game, seat)]
