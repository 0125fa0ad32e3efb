"""The stored state that every ruleset extends."""

from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum
from typing import Annotated, Any, Final, Generic, Self, TypeVar

from pydantic import BaseModel, Field, SkipValidation

from rulesets.kernel.display.markup import Seat, without_icons
from rulesets.kernel.engine.chance import Chance
from rulesets.kernel.engine.journal import FOR_GM, PUBLIC, Audience, Event, Journal, Move, Report, Values
from rulesets.kernel.engine.options import Options
from rulesets.kernel.engine.packs import Pack
from rulesets.kernel.engine.steps import Flow, Stack, Step

P = TypeVar("P", bound=Pack)
S = TypeVar("S", bound=Step[Any])


class Secrecy(Enum):
    SEALED = "sealed"


SEALED: Final = Secrecy.SEALED
"""Annotates a dict by seat whose values only that seat may know. The conformance suite varies them."""


class Keeping(Enum):
    KEPT = "kept"


KEPT: Final = Keeping.KEPT
"""Annotates a field of the state that an undo or a rewind leaves as it is, such as a number that must not repeat."""


class Pace(StrEnum):
    LIVE = "live"
    POST = "post"
    NONE = "none"


class Standing(BaseModel):
    """An answer given ahead of time. It lapses after `last_round`, if that is set, and with `once` when followed."""

    move: Move
    last_round: int | None = None
    once: bool = False
    text: str = ""
    """The order in words, for `/orders`."""


class Plan(BaseModel):
    """A move that was drafted ahead for a kind of question, with those that a shortcut would play after it."""

    question: str = ""
    move: Move
    then: list[tuple[str, Move]] = []


class Game(BaseModel, Generic[P]):
    version: int
    seat_count: int
    pace: Annotated[Pace, KEPT]
    options: Options
    chance: Chance
    timed: Annotated[bool, KEPT] = False
    """A clock is running for this game, so a window can count on being closed by it."""
    lobby_roles: list[str] = []
    """What each seat asked in the lobby to play, or "" for nothing. It may be empty if nobody asked."""
    round: int = 0
    phase: str = "setup"
    main: Stack = Stack()
    asides: list[Stack] = []
    prompts_opened: Annotated[int, KEPT] = 0
    waits_before_round: int = 0
    standing: Annotated[dict[Seat, dict[str, Standing]], SEALED] = {}
    chosen: Annotated[dict[Seat, list[str]], SEALED] = {}
    """The topics on which each seat has made its own choice, which a change of pace leaves alone."""
    planned_moves: Annotated[dict[Seat, Plan], SEALED] = {}
    conceded: list[Seat] = []
    caretaken: Annotated[list[Seat], KEPT] = []
    """Seats that are still in the game, but give their standing answer or the default without being asked."""
    smart_caretakers: Annotated[bool, KEPT] = False
    """Those seats are asked after all, for the caller to answer by the ruleset's agent."""
    computers: Annotated[list[Seat], KEPT] = []
    """The seats of computer players. The caller answers for them."""
    smart_computers: Annotated[list[Seat], KEPT] = []
    """Those of them that play at the smart level."""
    guided: bool = False
    """It is the ruleset's lesson."""
    ideas_learnt: list[int] = []
    """The places in the lesson of the ideas that are done."""
    learners: Annotated[list[Seat], KEPT] = []
    """The seats that get hints."""
    first_asked: dict[str, int] = {}
    """By tag, the prompt in which a learner first met each kind of question."""
    disputes: Annotated[list[Seat], KEPT] = []
    """Who has raised one this round."""
    eras: Annotated[dict[Seat, int], KEPT] = {}
    """How often each seat has seen the game go back. What it was shown in an earlier era may no longer hold."""
    winners: list[Seat] | None = None
    stopped: bool = False
    """It was ended early, and can be reopened until its seeds are published."""

    pack: SkipValidation[P] = Field(exclude=True, repr=False)
    journal: Journal = Field(default_factory=Journal, exclude=True, repr=False)

    @property
    def seats(self) -> range:
        return range(self.seat_count)

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def published(self) -> bool:
        """Whether its seeds, and so every card that was dealt, are public."""
        return self.over and not self.chance.withheld

    def inherit(self, original: Self) -> None:
        """Take over the caches of the state that this is a copy of, which are not stored."""

    def tell(self, audience: Audience, text: str) -> None:
        self.journal.events.append(Event(audience=audience, text=without_icons(text)))

    def announce(self, text: str, *, kind: str = "") -> None:
        self.journal.first_said.setdefault((self.round, self.phase), len(self.journal.events))
        self.journal.events.append(Event(audience=PUBLIC, text=without_icons(text), kind=kind))

    def refer_to_gm(self, text: str) -> None:
        """Announce something that the rules leave to a person, with a ping for the GM."""
        self.announce(text, kind=FOR_GM)

    def note(self, text: str) -> None:
        """Log something public without posting it."""
        self.journal.events.append(Event(audience=PUBLIC, text=without_icons(text), quiet=True))

    def alert(self, seat: Seat) -> None:
        """Ping an awaited seat with what has just been announced."""
        self.journal.alerts.append(seat)

    def report(self, seat: Seat, text: str, facts: Values) -> None:
        """Tell a seat of harm that it has come to, with a picture of `facts`. If no DM can reach it, it is pinged."""
        self.tell((seat,), text)
        self.journal.reports.append(Report(seat=seat, facts=facts))

    def bar_undo(self) -> None:
        """Note that something hidden has come out. Rolls and shuffles do this by themselves."""
        self.journal.barrier = True

    def begin_round(self) -> None:
        self.round += 1
        self.disputes = []
        self.waits_before_round = self.main.waits
        self.planned_moves = {}
        for answers in self.standing.values():
            for topic, standing in list(answers.items()):
                if standing.last_round is not None and standing.last_round < self.round:
                    del answers[topic]

    def begin_era(self, seats: Iterable[Seat]) -> None:
        self.eras = self.eras | {seat: self.eras.get(seat, 0) + 1 for seat in seats}

    def finish(self, winners: Iterable[Seat]) -> None:
        self.winners = sorted(winners)
        self.phase = "finished"

    def standing_of(self, seat: Seat) -> dict[str, Standing]:
        return self.standing.get(seat, {})

    def set_standing(self, seat: Seat, topic: str, standing: Standing | None) -> None:
        if standing is None:
            self.standing_of(seat).pop(topic, None)
        else:
            self.standing.setdefault(seat, {})[topic] = standing

    def note_choice(self, seat: Seat, topic: str) -> None:
        if not self.has_chosen(seat, topic):
            self.chosen.setdefault(seat, []).append(topic)

    def has_chosen(self, seat: Seat, topic: str) -> bool:
        return topic in self.chosen.get(seat, ())

    def run_aside(self, flow: Flow) -> None:
        """Run steps on a stack of their own, beside whatever is being asked."""
        self.asides.append(Stack.of(flow))

    def interrupt(self, flow: Flow) -> None:
        """Run steps before anything else. What is being asked waits, with its answers so far, and is then asked on."""
        self.main.push(flow)

    def stacks(self) -> Iterator[Stack]:
        for stack in (self.main, *self.asides):
            yield from stack.with_branches()

    def pending(self, kind: type[S]) -> list[S]:
        """Every unfinished step of a kind."""
        return [step for stack in self.stacks() for step in stack.steps if isinstance(step, kind)]

    def beneath(self, step: Step[Any]) -> Step[Any]:
        """The step that this one interrupted, for it to alter or cancel."""
        for stack in self.stacks():
            for lower, upper in zip(stack.steps, stack.steps[1:], strict=False):
                if upper is step:
                    return lower
        raise LookupError(f"nothing lies beneath {step.tag}")

    def cancel(self, step: Step[Any]) -> None:
        for stack in list(self.stacks()):
            stack.remove(step)
