"""A game as a JSON file. The format is public: a record from any release opens in every later one."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from bot.store.rows import Player
from bot.tables.core.old_events import with_kinds
from rulesets.kernel import Refusal
from rulesets.kernel.display.markup import clipped, literal
from rulesets.kernel.engine.chance import Draw, commitment_to
from rulesets.kernel.engine.journal import PUBLIC, Event, Journal, Played
from rulesets.kernel.match import Match

FORMAT: Final = "spacegm-record"
VERSION = 1
LARGEST = 10 * 2**20
"""Bytes, which is also the most that Discord takes by default."""


class Logged(NamedTuple):
    number: int
    at: float
    journal: Journal


class Seated(BaseModel):
    name: str
    user_id: str | None = Field(default=None, pattern=r"^[0-9]{1,18}$|^[1-8][0-9]{18}$")


class Seed(BaseModel):
    commitment: str
    seed: str | None


class RecordedDraw(Draw):
    move: int


class RecordedMove(BaseModel):
    number: int
    at: float
    events: list[Event]
    played: list[Played] = []
    draws: int = 0
    rewound_to: int | None = None
    seed: int = 0


class Record(BaseModel):
    """`seed` is null until it has been published. Only a `full` record has secrets, and what `/gm import` needs."""

    format: str = FORMAT
    version: int = VERSION
    ruleset: str
    options: dict[str, Any]
    players: list[Seated]
    round: int
    phase: str
    winners: list[int] | None
    full: bool
    imported: bool
    commitment: str
    seed: str | None
    later_seeds: list[Seed]
    draws: list[RecordedDraw]
    moves: list[RecordedMove]
    state: dict[str, Any] | None = None
    pack: dict[str, Any] | None = None
    withheld: bool = False
    """The game is over, but its seed has not been published."""
    signed_here: bool = Field(default=False, exclude=True)

    def dump(self, signing_key: bytes = b"") -> bytes:
        content = self.model_dump(mode="json")
        if signing_key:
            content["signature"] = _signature(content, signing_key)
        sealed = {**content, "checksum": _checksum(content)}
        return json.dumps(sealed, ensure_ascii=False, separators=(",", ":")).encode()


def record_of(match: Match[Any], players: Sequence[Player], log: Iterable[Logged], *, full: bool) -> Record:
    game = match.game
    log = list(log)
    first, *later = (
        Seed(commitment=commitment_to(seed), seed=seed if game.published else None) for seed in game.chance.every_seed
    )
    # A shuffle gives away a deck, so chance is secret for as long as the seed is.
    chance_shown = full or game.published
    draws = [
        RecordedDraw(move=move, **dict(draw)) for move, _, journal in log if chance_shown for draw in journal.draws
    ]
    return Record(
        ruleset=match.ruleset.key,
        options=game.options.model_dump(mode="json"),
        players=[
            Seated(name=player.name, user_id=str(player.user_id) if full and player.person else None)
            for player in players
        ],
        round=game.round,
        phase=game.phase,
        winners=game.winners,
        withheld=game.over and not game.published,
        full=full,
        imported=log[0][0] == 0,
        commitment=first.commitment,
        seed=first.seed,
        later_seeds=later,
        draws=draws,
        moves=[_move(*logged, full=full) for logged in log] if chance_shown else _as_the_table_saw(log),
        state=game.model_dump(mode="json", exclude={"chance"}) if full else None,
        pack=game.pack.model_dump(mode="json") if full else None,
    )


def _move(number: int, at: float, journal: Journal, *, full: bool) -> RecordedMove:
    return RecordedMove(
        number=number,
        at=at,
        events=[event for event in journal.events if full or event.audience == PUBLIC],
        played=journal.played if full else [],
        draws=len(journal.draws),
        rewound_to=journal.rewound_to,
        seed=journal.seed,
    )


def _as_the_table_saw(log: Iterable[Logged]) -> list[RecordedMove]:
    """Numbered afresh, since gaps would count the secret moves."""
    seen = [(at, [event for event in journal.events if event.audience == PUBLIC]) for _, at, journal in log]
    kept = [(at, events) for at, events in seen if events]
    return [RecordedMove(number=number, at=at, events=events) for number, (at, events) in enumerate(kept, 1)]


def check_size(size: int, most: int = LARGEST) -> None:
    if size > most:
        raise Refusal(f"That file is too large: it is {size / 2**20:.1f} MiB, and the most is {most // 2**20} MiB.")


def read_record(data: bytes, *, intact: bool, signing_key: bytes = b"") -> Record:
    """With `intact`, refuse a file that has changed since it was written."""
    try:
        content = from_json(data.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"That file is damaged, or is not JSON: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Refusal("That file is not a spacegm record. /gm export writes one, as a .json file.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise Refusal(
            f"That record is from a newer spacegm: this one reads up to version {VERSION}. Upgrade to open it."
        )
    if content.pop("checksum", None) != _checksum(content) and intact:
        raise Refusal("That record is damaged: it has changed since it was exported, so its checksum is wrong.")
    signature = str(content.pop("signature", "")).encode()
    signed_here = bool(signing_key) and hmac.compare_digest(signature, _signature(content, signing_key).encode())
    try:
        record = Record.model_validate({**content, "signed_here": signed_here})
    except ValidationError as error:
        raise damaged(error) from None
    for move in record.moves:
        move.events = with_kinds(move.events)
    return record


def damaged(error: ValidationError) -> Refusal:
    problem = error.errors()[0]
    where = ".".join(map(str, problem["loc"]))
    return Refusal(
        f"That record is damaged, at {clipped(literal(where), 80)}: {clipped(literal(problem['msg']), 120)}."
    )


def _checksum(content: dict[str, Any]) -> str:
    """It catches accidents, not forgery, and survives a change of layout."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _signature(content: dict[str, Any], key: bytes) -> str:
    return hmac.digest(key, json.dumps(content, sort_keys=True).encode(), "sha256").hex()
