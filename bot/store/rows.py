"""What the store holds, as values."""

from dataclasses import dataclass
from enum import StrEnum

from rulesets.kernel import Pace, Seat

NOBODY = -1
"""The user id of an empty seat, or of the GM of a game that has none. Computer players count down from -2."""
NO_SERVER = 0
"""In place of the id of a Discord server, for a game of `spacegm web`."""


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


class Pause(StrEnum):
    """Why a game is paused."""

    GM = "gm"
    VOTE = "vote"
    DESERTED = "deserted"
    NOBODY_PLAYING = "nobody playing"
    PLAYERS_ABSENT = "players absent"
    ERROR = "error"
    POSTS_REFUSED = "posts refused"


class Obstacle(StrEnum):
    """What keeps the bot from posting in a game's channel."""

    UNSEEN = "unseen"
    MUTED = "muted"
    ARCHIVED = "archived"
    LOCKED = "locked"
    REFUSED = "refused"
    DELETED = "deleted"
    REMOVED = "removed"


@dataclass(frozen=True)
class Player:
    """`missed` counts deadlines since their last move. Quiet hours begin `quiet_from` seconds after midnight UTC."""

    user_id: int
    name: str
    dms_closed: bool = False
    missed: int = 0
    away_until: float = 0
    quiet_from: int = 0
    quiet_for: int = 0
    role: str = ""
    """What they asked in the lobby to play."""
    bank_used: float = 0
    vacant: bool = False
    """Anyone may take the seat. Until someone does, its player can come back to it."""
    offered_to: int = NOBODY
    """The user who has been asked to take the seat, and has not yet agreed."""
    waits: int = 0
    log_waited: float = 0
    """The sum of the logarithms of the seconds that the table has waited, so that one long night counts for little."""
    answered_at: float = 0
    """When they last ended such a wait."""
    level: str = ""
    """A computer player's. One that has none is basic."""

    @property
    def person(self) -> bool:
        return self.user_id > NOBODY

    @property
    def computer(self) -> bool:
        return self.user_id < NOBODY


@dataclass(frozen=True)
class Deadline:
    prompt: int
    due: float
    warn_at: float | None
    reminded: tuple[Seat, ...] = ()
    firm: bool = False
    """Late orders no longer extend it."""
    banked: float = 0
    """The seconds of it that each of the `borrowers` has drawn from their time bank."""
    borrowers: tuple[Seat, ...] = ()

    @property
    def wake(self) -> float:
        return self.warn_at or self.due


class Proposal(StrEnum):
    """What players can vote to do."""

    EXTEND = "extend"
    PAUSE = "pause"
    RESUME = "resume"
    REPLACE = "replace"
    REWIND = "rewind"
    END = "end"
    CLAIM = "claim"


class Outcome(StrEnum):
    OPEN = "open"
    CARRIED = "carried"
    """It has won, and has yet to be carried out."""
    DONE = "done"
    LOST = "lost"
    LAPSED = "lapsed"
    """It could no longer be carried out."""


@dataclass(frozen=True)
class Motion:
    """A vote among the players. `target` is the seconds to add, the seat to replace or the move to go back to."""

    mark: str
    """Tells its buttons from an earlier vote's."""
    proposal: Proposal
    mover: Seat
    closes_at: float
    target: int = 0
    target_name: str = ""
    ayes: tuple[Seat, ...] = ()
    noes: tuple[Seat, ...] = ()
    outcome: Outcome = Outcome.OPEN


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
    pause: Pause | None = None
    pause_note: str = ""
    obstacle: Obstacle | None = None
    arrived_at: float = 0
    """When the game was opened in its channel, or moved there."""
    round: int = 0
    phase: str = "lobby"
    waiting: tuple[Seat, ...] = ()
    players: tuple[Player, ...] = ()
    deadlines: tuple[Deadline, ...] = ()
    co_gms: tuple[int, ...] = ()
    unattended: int = 0
    """Deadlines that have passed in a row with no sign of anyone."""
    move_seconds: int = 0
    """The time for a move, if it is not the pace's own."""
    bank_seconds: int = 0
    starts_with: int = 0
    """How many players make the lobby start by itself."""
    told_with: int = 0
    """How many it had when its GM was last told that it could start."""
    self_run: bool = False
    """Whoever opened the lobby steps down at the start, and the players vote instead."""
    rematch: bool = False
    parent_id: int = 0
    """If the bot made a thread for the game, the channel that it is in."""
    waiting_since: tuple[float, ...] = ()
    """For each of `waiting`. It is empty until a game from an earlier release has moved."""
    motion: Motion | None = None
    active_at: float = 0
    """The last sign of life. It is 0 until a game from an earlier release has been looked at."""
    nudged_at: float = 0
    put_away: bool = False
    """It was ended for being idle."""
    upkeep_at: float | None = None
    """When a nudge, a closing or the end of a vote is next due. It follows from the rest."""

    @property
    def gms(self) -> list[int]:
        return [user_id for user_id in (self.gm_id, *self.co_gms) if user_id != NOBODY]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def people(self) -> list[Seat]:
        """One seat for each person at the table."""
        return list({player.user_id: seat for seat, player in enumerate(self.players) if player.person}.values())

    def seats_of(self, user_id: int) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.user_id == user_id]


@dataclass(frozen=True)
class Ending:
    """A game as it stood when a GM ended it. `state` is None for a lobby, or a game that would not load."""

    game: int
    at: float
    move: int
    state: str | None
    deadlines: tuple[Deadline, ...]
    paused_at: float | None
    pause: Pause | None
    pause_note: str


@dataclass(frozen=True)
class LibraryEntry:
    """A pack that a server has uploaded. `key` is its name as it is compared, and `pack` its hash."""

    guild_id: int
    ruleset: str
    key: str
    name: str
    pack: str
    user_id: int
    at: float


@dataclass(frozen=True)
class ServerRules:
    """What a server's managers have chosen. With no role, or no channels, there is no such limit."""

    guild_id: int
    creator_role: int = 0
    channels: tuple[int, ...] = ()
    threads: bool = False


@dataclass(frozen=True)
class Dispute:
    move: int
    seat: Seat
    text: str


class Mark(StrEnum):
    """Why a finished game is not rated."""

    PUT_AWAY = "put away"
    COMPUTERS = "computers"
    IMPORTED = "imported"
    ENDED_EARLY = "ended early"
    CHANGED = "changed"
    SUBSTITUTE = "substitute"
    NO_CONTEST = "no contest"


@dataclass(frozen=True)
class Place:
    """How one seat finished. The best `rank` is 0, and seats that played as one side have the same `team`."""

    won: bool
    rank: int
    team: int
    faction: str


@dataclass(frozen=True)
class Result:
    """`places` and `players` are indexed by seat."""

    game: int
    ruleset: str
    at: float
    mark: Mark | None
    places: tuple[Place, ...]
    players: tuple[Player, ...]


@dataclass(frozen=True)
class LogRow:
    move: int
    at: float
    journal: str
    key: str | None = None


@dataclass(frozen=True)
class ReadMessage:
    """A DM that has been read. `moves` is how many its game had then, and `game` is 0 if it was about none."""

    id: int
    at: float
    digest: str
    game: int
    moves: int


@dataclass(frozen=True)
class WebKey:
    """A link or a cookie of the browser board, by the hash of its secret. The spectators' is held by `NOBODY`."""

    hash: str
    kind: str
    game: int
    user_id: int
    expires: float


@dataclass(frozen=True)
class OutboxRow:
    id: int
    game: int
    at: float
    body: str


@dataclass(frozen=True)
class Anchor:
    slot: str
    message_id: int
    body: str


@dataclass(frozen=True)
class Stage:
    round: int
    phase: str
