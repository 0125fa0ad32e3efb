"""What the outbox holds. A letter names seats, and is rendered and addressed only on delivery."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from bot.store.rows import Status
from bot.tables.table import Table
from rulesets.kernel import Seat
from rulesets.kernel.prompts import Prompt


class Awaited(BaseModel):
    prompt: Prompt
    due: float | None


class Situation(BaseModel):
    """Who is next, and by when."""

    status: Status
    awaited: list[Awaited]

    @classmethod
    def at(cls, table: Table) -> "Situation":
        prompts = table.started.prompts() if table.started else []
        return cls(status=table.status, awaited=[Awaited(prompt=each, due=table.due(each.id)) for each in prompts])


class Post(BaseModel):
    kind: Literal["post"] = "post"
    events: list[str]
    situation: Situation
    ping: list[Seat]
    ping_gm: bool = False


class Refresh(BaseModel):
    """Bring the foot of the latest post up to date."""

    kind: Literal["refresh"] = "refresh"
    situation: Situation


class Bulletin(BaseModel):
    """A standing message, such as an auction's tracks. It is edited for as long as its title stays the same."""

    kind: Literal["bulletin"] = "bulletin"
    title: str
    lines: list[str]


class LobbyCard(BaseModel):
    kind: Literal["lobby"] = "lobby"


class Whisper(BaseModel):
    kind: Literal["whisper"] = "whisper"
    seat: Seat
    events: list[str]


class Request(BaseModel):
    """A secret prompt, sent with its own controls."""

    kind: Literal["request"] = "request"
    seat: Seat
    prompt: int


class GmNotice(BaseModel):
    kind: Literal["gm"] = "gm"
    text: str


Letter = Annotated[Post | Refresh | Bulletin | LobbyCard | Whisper | Request | GmNotice, Field(discriminator="kind")]
LETTERS: TypeAdapter[Letter] = TypeAdapter(Letter)


def lane_of(table: Table, letter: Letter) -> str:
    """Letters in one lane arrive in order, and no lane waits for another."""
    if isinstance(letter, Whisper | Request):
        return f"seat:{table.id}:{letter.seat}"
    return f"gm:{table.id}" if isinstance(letter, GmNotice) else channel_lane(table)


def channel_lane(table: Table) -> str:
    return f"channel:{table.channel_id}"


def slot_of(letter: Letter) -> str | None:
    """Only the newest unsent letter of a slot is worth sending."""
    return letter.kind if isinstance(letter, Refresh | Bulletin | LobbyCard) else None
