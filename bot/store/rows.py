"""What the store holds, as values."""

from dataclasses import dataclass
from enum import StrEnum

from rulesets.kernel import Pace, Seat


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


@dataclass(frozen=True)
class Player:
    user_id: int
    name: str
    dms_closed: bool = False


@dataclass(frozen=True)
class Deadline:
    prompt: int
    due: float
    warn_at: float | None

    @property
    def wake(self) -> float:
        return self.warn_at or self.due


@dataclass(frozen=True, kw_only=True)
class GameRow:
    """`players` is indexed by seat, and `options` is JSON."""

    id: int
    ruleset: str
    pack: str
    guild_id: int
    channel_id: int
    gm_id: int
    pace: Pace
    options: str
    status: Status = Status.LOBBY
    moves: int = 0
    paused_at: float | None = None
    round: int = 0
    phase: str = "lobby"
    waiting: tuple[Seat, ...] = ()
    players: tuple[Player, ...] = ()
    deadlines: tuple[Deadline, ...] = ()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def seats_of(self, user_id: int) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.user_id == user_id]


@dataclass(frozen=True)
class OutboxRow:
    id: int
    game: int
    at: float
    letter: str


@dataclass(frozen=True)
class Anchor:
    slot: str
    message_id: int
    body: str
