"""What the reader makes of some text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rulesets.kernel.engine.journal import Command, Move
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.guides import Sequel


class Verdict(StrEnum):
    DO = "do"
    CONFIRM = "confirm"
    FORM = "form"
    NOTHING = "nothing"


class NoOrder(Refusal):
    """The text was a question or a remark, and not a mistake."""


class Unsure(Refusal):
    """The text probably means a move, which the player must confirm."""


@dataclass(frozen=True)
class Order:
    command: Command
    tag: str = ""
    """Of its question, or empty for a side action."""
    wording: str = ""

    @property
    def sequel(self) -> Sequel:
        return self.tag, Move(action=self.command.action, values=self.command.values)


@dataclass(frozen=True)
class Reading:
    verdict: Verdict
    orders: Sequence[Order] = ()
    """To be played in turn."""
    rivals: Sequence[Order] = ()
    """What else the first order may mean."""
    sure: bool = True
    """The words leave no doubt, so the first order can be tried. The game may yet refuse it, warn or ask for more."""
    refusal: Refusal | None = None
    passed_over: str = ""
    """Words that were not understood, and are no part of the orders."""
    then: Sequence[Sequel] = ()
    """The later moves of a shortcut that was typed."""

    @classmethod
    def refused(cls, refusal: Refusal) -> "Reading":
        return cls(Verdict.NOTHING, refusal=refusal)

    @property
    def commands(self) -> list[Command]:
        return [] if self.verdict is Verdict.NOTHING else [order.command for order in self.orders]

    @property
    def sequels(self) -> list[Sequel]:
        return [*(order.sequel for order in self.orders[1:]), *self.then]

    @property
    def is_whole(self) -> bool:
        return self.verdict in (Verdict.DO, Verdict.CONFIRM)
