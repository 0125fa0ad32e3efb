"""What a page may send."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from rulesets.kernel import Move, Refusal
from rulesets.kernel.display.markup import clipped, literal

Name = Annotated[str, Field(max_length=200)]
Line = Annotated[str, Field(max_length=4000)]
Count = Annotated[int, Field(ge=-(10**9), le=10**9)]
Value = Line | Count | list[Name] | dict[Name, Count] | None
Key = Annotated[str, Field(pattern=r"^[0-9a-f]{16,32}$")]
"""Names one attempt at a move, so that it is made only once however often it is sent."""


class Malformed(Refusal):
    """No page of ours would send this."""


class Input(BaseModel, frozen=True, strict=True):
    pass


class Link(Input, frozen=True):
    secret: Name


class Later(Input, frozen=True):
    """A move that is played after another, if its kind of question is then open."""

    tag: Name
    action: Name
    values: dict[Name, Value] = {}

    @property
    def move(self) -> Move:
        return Move(action=self.action, values=self.values)


class Place(Input, frozen=True):
    seat: Count
    prompt: Count


class Drafted(Place, frozen=True):
    action: Name
    values: dict[Name, Value] = {}
    later: list[Later] = Field(default=[], max_length=60)


class Filling(Drafted, frozen=True):
    guess: bool = False
    """Fill the rest in with the game's likeliest values."""


class Sending(Drafted, frozen=True):
    """With what the page showed of the move, so that it is not made if it has come to mean something else."""

    key: Key
    era: Count
    wording: Line
    warning: Line = ""
    finish: bool = False


class Pressing(Place, frozen=True):
    token: Name
    key: Key
    era: Count
    review: bool = False


class Typing(Input, frozen=True):
    text: Line
    key: Key
    prompts: list[Count] = []
    """Those that the page showed."""


class Undoing(Input, frozen=True):
    key: Key
    era: Count


class Looking(Input, frozen=True):
    at: Literal["board", "close", "hand", "region", "prompt", "news"]
    region: Name = ""
    place: Place | None = None
    draft: Drafted | None = None


class Paging(Input, frozen=True):
    pages: int = Field(default=1, ge=1, le=50)


class Searching(Input, frozen=True):
    query: Name = ""


class Stepping(Input, frozen=True):
    step: int = Field(ge=0)


T = TypeVar("T", bound=Input)


def read(kind: type[T], body: bytes) -> T:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        problem = error.errors()[0]
        where = clipped(literal(".".join(map(str, problem["loc"]))), 80) or "its body"
        raise Malformed(f"That request cannot be read, at {where}: {literal(problem['msg'])}.") from None
