"""What a command did: who is told what, which answers were given and which dice fell."""

from enum import StrEnum
from typing import Any, Final, Literal

from pydantic import BaseModel, Field

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.chance import Draw

PUBLIC: Final = "public"
Audience = Literal["public"] | tuple[Seat, ...]
Values = dict[str, Any]

AHEAD = -2
"""In place of a prompt's id: the question that a seat will be asked next, for which it can plan a move."""

ASIDE = 0
"""The prompt id of side actions, which are open beside whatever is being asked."""


GM_DEED: Final = "gm"
"""The kind of the event that says which GM did what. The events after it give the details."""
RULING: Final = "ruling"
"""The kind of the event that holds a GM's ruling."""
FOR_GM: Final = "for_gm"
"""The kind of an event that the GM must act on, and is pinged for."""
SUBSTITUTION: Final = "substitution"
"""The kind of the event that tells of a seat passing to another person."""

LOOSE_ROLL: Final = "roll"
"""The kind of the event that tells of dice that someone rolled for reasons of their own."""


class Event(BaseModel, frozen=True):
    audience: Audience
    text: str
    quiet: bool = False
    """For the log alone: the table can already see it on the bulletin."""
    kind: str = Field(default="", exclude_if=lambda kind: not kind)
    """What sort of event it is, for code that must tell without reading its text. Most have none."""

    def seen_by(self, *seats: Seat) -> bool:
        """With no seats, whether a spectator sees it."""
        return self.audience == PUBLIC or any(seat in self.audience for seat in seats)


class Origin(StrEnum):
    PERSON = "person"
    STANDING = "standing"
    TIMEOUT = "timeout"
    CARETAKER = "caretaker"
    COMPUTER = "computer"
    GM = "gm"


class Move(BaseModel, frozen=True):
    """An action with its fields filled in."""

    action: str
    values: Values = {}


class Command(BaseModel, frozen=True):
    """One seat's answer to one prompt."""

    seat: Seat
    prompt: int
    action: str
    values: Values = {}
    confirmed: bool | str = False
    """The warning that the player has accepted, or True for any."""
    origin: Origin = Origin.PERSON

    @property
    def timed_out(self) -> bool:
        return self.origin is Origin.TIMEOUT

    @property
    def by_order(self) -> bool:
        """Whether a standing order gave it."""
        return self.origin is Origin.STANDING


class Played(BaseModel):
    """A move as logged. `seat` is None for a GM's override; `depth` counts waits into the round."""

    seat: Seat | None
    prompt: int
    move: Move
    origin: Origin
    depth: int = 0
    extends: bool = False
    private: bool = False
    """It changed only the seat's own standing orders."""


class Report(BaseModel):
    """A seat must hear of what it has just been told. `Pictures.report` draws the `facts`."""

    seat: Seat
    facts: Values


class Journal(BaseModel):
    events: list[Event] = Field(default_factory=list)
    played: list[Played] = Field(default_factory=list)
    draws: list[Draw] = Field(default_factory=list)
    alerts: list[Seat] = Field(default_factory=list)
    reports: list[Report] = Field(default_factory=list, exclude=True)
    """Only their text is logged, among the events."""
    first_said: dict[tuple[int, str], int] = Field(default_factory=dict, exclude=True)
    """By round and phase, the place in `events` of its first announcement, which is where its post begins."""
    barrier: bool = False
    """Something hidden came out, so taking this back would let a player choose again knowing more."""
    rewound_to: int | None = None
    """The game was first put back as it stood after this move."""
    seed: int = 0
    """After a rewind, which of the game's seeds is in force."""
