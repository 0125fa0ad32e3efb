"""What the outbox holds. A message names seats, and is rendered and addressed only on delivery."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from bot.store.rows import Motion, Status
from bot.tables.core.table import Table
from rulesets.kernel import Seat, Values
from rulesets.kernel.prompts.actions import Prompt

LIVE_POST, BULLETIN = "latest", "bulletin"
"""The slots of their anchors."""


class Awaited(BaseModel):
    prompt: Prompt
    due: float | None


class Situation(BaseModel):
    """Who is next, and by when."""

    status: Status
    awaited: list[Awaited]
    on_bulletin: bool = False
    """A bulletin stands. It shows this and has the answers' buttons, so the live post only tells the story."""

    @classmethod
    def at(cls, table: Table) -> "Situation":
        prompts = table.started.prompts() if table.started else []
        return cls(
            status=table.status,
            awaited=[Awaited(prompt=prompt, due=table.due(prompt.id)) for prompt in prompts],
            on_bulletin=bool(table.started and table.started.bulletin()),
        )


class PrivatePrompt(BaseModel):
    """A prompt sent by DM with its own controls, because it is secret or because no post pings for it."""

    kind: Literal["request"] = "request"
    seat: Seat
    prompt: int
    events: list[str] = []
    """What has happened that the seat is alerted to."""
    pinged: bool = False
    """It was held up, and a ping in the channel has been sent in its place."""


class Post(BaseModel):
    kind: Literal["post"] = "post"
    events: list[str]
    situation: Situation
    ping: list[Seat]
    ping_gm: bool = False
    pictured_move: int | None = None
    """If the post is to get a picture, the move after which it shows the game."""
    continues: bool = False
    """It is added to the live post, unless that is full or buried."""
    ending: int = 0
    """How many of its events finish the turn or the phase that the live post tells, and so are added to that."""
    pictures_ending: bool = False
    """Its picture is of the turn that has ended, and goes under that."""
    calls: list[PrivatePrompt] = []
    """An edit notifies nobody, so if it is added, these are sent in place of its pings."""
    replacement: bool = False
    """It stands in for a post that was rejected, so nothing stands in for it."""


class Refresh(BaseModel):
    """Bring the foot and the buttons of the live post up to date."""

    kind: Literal["refresh"] = "refresh"
    situation: Situation


class Bulletin(BaseModel):
    """A standing message, such as an auction's tracks. There is one for each title, kept near the channel's end."""

    kind: Literal["bulletin"] = "bulletin"
    title: str
    lines: list[str]
    closed: bool = False
    """Its time is over, so it stays where it is and loses its buttons."""

    @classmethod
    def at(cls, table: Table | None) -> "Bulletin | None":
        section = table.started.bulletin() if table and table.started else None
        return cls(title=section.title, lines=list(section.lines)) if section else None


class LobbyCard(BaseModel):
    kind: Literal["lobby"] = "lobby"


class Farewell(BaseModel):
    """Tell the channel that a game has left where it has gone."""

    kind: Literal["farewell"] = "farewell"
    channel_id: int


class Whisper(BaseModel):
    kind: Literal["whisper"] = "whisper"
    seat: Seat
    events: list[str]
    report: Values | None = None
    """The facts of an attack on the seat, which are drawn under it."""


class Offer(StrEnum):
    """The buttons under a notice."""

    START = "start"
    KEEP = "keep"
    REOPEN = "reopen"
    VACANT_SEAT = "vacant seat"
    OFFERED_SEAT = "offered seat"
    GMS_ROLE = "role"
    DESK = "desk"


class Notice(BaseModel):
    """A word to the channel about the table itself. It is no part of the game, and leaves the live post alone."""

    kind: Literal["notice"] = "notice"
    text: str
    offer: Offer | None = None
    seat: Seat = -1
    """The one that is on offer, if that is a particular one."""
    users: list[int] = []
    """Those to ping. A lobby's seats shift and a guest has none, so these are user ids."""


class VoteCard(BaseModel):
    """A vote among the players as it stands. Each has one message, which is edited."""

    kind: Literal["vote"] = "vote"
    motion: Motion


class SideThread(BaseModel):
    """See that a side has a private thread with its players in it, and without the `users` who have left it."""

    kind: Literal["side"] = "side"
    side: str
    users: list[int] = []


class GmNotice(BaseModel):
    kind: Literal["gm"] = "gm"
    text: str
    co_gms_too: bool = False
    or_post: bool = True
    """If the GM takes no DMs, it is posted. That is not wanted if the table has been told the same."""
    offer: Offer | None = None


OutboxMessage = Annotated[
    Post
    | Refresh
    | Bulletin
    | LobbyCard
    | Farewell
    | Whisper
    | PrivatePrompt
    | GmNotice
    | Notice
    | VoteCard
    | SideThread,
    Field(discriminator="kind"),
]
MESSAGES: TypeAdapter[OutboxMessage] = TypeAdapter(OutboxMessage)


def lane_of(table: Table, message: OutboxMessage) -> str:
    """Messages in one lane arrive in order, and no lane waits for another."""
    if isinstance(message, Whisper | PrivatePrompt):
        return seat_lane(table, message.seat)
    if isinstance(message, Farewell | SideThread):
        return f"{message.kind}:{table.id}"
    return f"gm:{table.id}" if isinstance(message, GmNotice) else channel_lane(table.channel_id)


def seat_lane(table: Table, seat: Seat) -> str:
    return f"seat:{table.id}:{seat}"


def channel_lane(channel_id: int) -> str:
    return f"channel:{channel_id}"


def slot_of(message: OutboxMessage) -> str | None:
    """Only the newest unsent message of a slot is worth sending."""
    if isinstance(message, Bulletin) and message.closed:
        return None
    return message.kind if isinstance(message, Refresh | Bulletin | LobbyCard) else None
