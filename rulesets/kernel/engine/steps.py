"""Flow as stacks of small stored steps."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final, Generic, Self, TypeAlias, TypeVar

from pydantic import BaseModel, PlainSerializer, PlainValidator

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.journal import Command, Move
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.guides import Shortcut

if TYPE_CHECKING:
    from rulesets.kernel.engine.game import Game

G = TypeVar("G", bound="Game[Any]")
_BY_TAG: "dict[str, type[Step[Any]]]" = {}


class Wait(Enum):
    WAIT = "wait"


WAIT: Final = Wait.WAIT
Flow: TypeAlias = "Step[Any] | Sequence[Step[Any]] | Wait | None"
"""What takes a step's place: steps to run in order, nothing, or WAIT to keep a question open."""


class Step(BaseModel, Generic[G]):
    """One move of the rules. Its tag and fields are stored, so neither may change without a migration."""

    tag: ClassVar[str] = ""

    def __init_subclass__(cls, tag: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.tag = tag
        if tag and _BY_TAG.setdefault(tag, cls) is not cls:
            raise TypeError(f"two steps are tagged {tag!r}")

    def run(self, game: G) -> Flow:
        raise NotImplementedError

    def coming(self, game: G, seat: Seat) -> "Question[G] | None":
        """A question that this step will put to the seat later, if its player may draft an answer to it now."""
        return None


class Question(Step[G]):
    """A step that waits for seats.

    `run` is called again after every command, so a question that has become moot can return
    something other than WAIT. Returning the question itself asks it afresh, under a new prompt id.
    """

    secret: ClassVar[bool] = False
    anonymous: ClassVar[bool] = False
    """Nobody may learn who has answered it and who has not."""
    seconds: ClassVar[int | None] = None
    patience: ClassVar[int] = 1
    """How many times the table's usual allowance it gets, if it has no `seconds` of its own."""

    builds_plan: ClassVar[bool] = False
    """It is only ever `coming`, and its actions are done at once: each adds to a private plan of the game's own."""

    prompt_id: int = 0
    depth: int = 0

    def run(self, game: G) -> Flow:
        return WAIT

    def title(self, game: G) -> str:
        raise NotImplementedError

    def asked(self, game: G) -> Sequence[Seat]:
        raise NotImplementedError

    def ask(self, game: G, seat: Seat) -> Ask:
        raise NotImplementedError

    def actions_for(self, game: G, seat: Seat, key: str) -> Iterable[Action]:
        """For playing a move without building a slow `ask`: some of its actions, among which this key is likely.

        If it is not among them, the whole `ask` is built after all.
        """
        return ()

    def shortcuts(self, game: G, seat: Seat) -> Sequence[Shortcut]:
        """The likeliest moves, ready-filled, for the seat's own panel. Every reply works them out, so keep it quick."""
        return ()

    def public_shortcuts(self, game: G) -> Sequence[Shortcut]:
        """The common answers, for the channel's post. Everyone sees them, so they must follow from public facts."""
        return ()

    def uses_up_plan(self, planned: Move, action: Action) -> bool:
        """Whether answering with this action drops the move that the seat had drafted ahead."""
        return True

    def given(self, seat: Seat) -> Move | None:
        """The seat's answer so far, which it may still change."""
        return None

    def given_by_order(self, seat: Seat) -> bool:
        """Whether that answer came from a standing order, so that a new order should replace it."""
        return False

    def answer(self, game: G, action: Action, command: Command) -> Flow:
        """Take an answer that has already been checked."""
        return action.do(command.values) if action.do else None

    def topic(self, game: G, seat: Seat) -> str:
        """The name under which a standing answer to this question is kept, if it can have one."""
        return ""

    def follow(self, game: G, seat: Seat, standing: Move) -> Move | None:
        """Turn a standing answer into this question's answer, or None to ask after all.

        Raise `Refusal` to drop the order as well, and tell the seat why.
        """
        return standing

    def depth_for(self, seat: Seat) -> int:
        """How many waits deep this seat's answer is."""
        return self.depth

    def delays(self, game: G) -> bool:
        """Whether standing answers are held back until the clock lets them in."""
        return False

    def time_up(self) -> None:
        """Called when its clock runs out, before the defaults are given."""

    def forget(self, seat: Seat) -> None:
        """Drop the answer that `given` returns, so that the seat is awaited again."""


def _dump(step: Step[Any]) -> dict[str, Any]:
    if not step.tag:
        raise TypeError(f"{type(step).__name__} has no tag, so it cannot be stored")
    return {"tag": step.tag, **step.model_dump(mode="json")}


def _load(stored: Any) -> Step[Any]:
    if isinstance(stored, Step):
        return stored
    if stored["tag"] not in _BY_TAG:
        raise ValueError(f"no step is tagged {stored['tag']!r}")
    fields = dict(stored)
    return load_whole(_BY_TAG[fields.pop("tag")], fields)


AnyStep = Annotated[Step[Any], PlainValidator(_load), PlainSerializer(_dump)]
"""The type for a field that holds a step. A plain `Step` field would be stored empty."""


class Stack(BaseModel):
    """Steps still to run, top last. `waits` is the chain of answers by people that led here."""

    steps: list[AnyStep] = []
    waits: int = 0

    @classmethod
    def of(cls, flow: Flow) -> Self:
        stack = cls()
        stack.push(flow)
        return stack

    def push(self, flow: Flow) -> None:
        if flow is None or flow is WAIT:
            return
        for step in [flow] if isinstance(flow, Step) else reversed(flow):
            if isinstance(step, Question):
                step.prompt_id = 0
            self.steps.append(step)

    def remove(self, step: Step[Any]) -> None:
        self.steps = [other for other in self.steps if other is not step]

    def with_branches(self) -> Iterator["Stack"]:
        yield self
        if self.steps and isinstance(top := self.steps[-1], Together):
            for branch in top.branches:
                yield from branch.with_branches()


class Together(Step[Any], tag="kernel.together"):
    """Run several flows side by side, and go on when all have ended."""

    branches: list[Stack]

    @classmethod
    def of(cls, flows: Sequence[Flow]) -> Self:
        return cls(branches=[Stack.of(flow) for flow in flows])

    def run(self, game: Any) -> Flow:
        return WAIT if any(branch.steps for branch in self.branches) else None
