"""What a ruleset's own computer player is written on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.journal import Move
from rulesets.kernel.engine.steps import G, Question
from rulesets.kernel.prompts.actions import Ask


class Level(StrEnum):
    BASIC = "basic"
    SMART = "smart"


def move(action: str, /, **values: Any) -> Move:
    return Move(action=action, values=values)


@dataclass
class Agent(Generic[G]):
    """Made afresh for each decision, so it remembers nothing and outlives any restart.

    `game` holds only what the seat may know. It must not be changed: to try something out, copy the part in question.
    """

    basic: ClassVar["type[Agent[Any]] | None"] = None
    """The easy opponent, which must be quick. Without one, this class plays at both levels."""

    game: G
    seat: Seat
    rng: Random
    advising: bool = field(default=False, kw_only=True)
    """Its move is a suggestion for a person."""

    def answers(self, question: Question[G], ask: Ask) -> Iterable[Move]:
        """Moves for a prompt, best first. The first legal one is played, or failing that the default."""
        return ()

    def asides(self, question: Question[G]) -> Iterable[Move]:
        """Standing orders and other side actions to give just before answering. Each legal one is played."""
        return ()

    def dares(self, move: Move, warning: str) -> bool:
        """Whether to confirm a move that draws a warning."""
        return False

    def why(self, question: Question[G], move: Move) -> str:
        """One sentence of reason for the move that `answers` has just given, or for the default."""
        return ""
