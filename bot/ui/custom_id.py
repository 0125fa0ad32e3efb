"""What a control means, packed into its custom id. Controls hold no other state, so they outlive restarts."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, Field

from rulesets.kernel import Values
from rulesets.kernel.prompts.guides import Sequel

_PREFIX = "sg1"


class Op(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    PACE = "pace"
    OPTION = "option"
    SETTING = "setting"
    KICK = "kick"
    ROLE = "role"
    REMATCH = "rematch"
    PANEL = "panel"
    BEGIN = "begin"
    FORM = "form"
    VALUE = "value"
    TYPE = "type"
    STEP = "step"
    SHORTCUT = "short"
    SUBMIT = "submit"
    REVIEW = "review"
    SEND = "send"
    CONFIRM = "confirm"
    ROUTE = "route"
    BOARD = "board"
    WEB = "web"
    HAND = "hand"
    LOG = "log"
    STATUS = "status"
    GAMES = "games"
    RULES = "rules"
    CATCHUP = "catchup"
    UNDO = "undo"
    REWIND = "rewind"
    END = "end"
    REOPEN = "reopen"
    PUBLISH = "publish"
    REMOVE_PACK = "rmpack"
    CANCEL = "cancel"
    RECORD = "record"
    PRIVACY = "privacy"
    ORDERS = "orders"
    SUGGEST = "suggest"
    PRACTICE = "practice"
    ADD_BOT = "addbot"
    SETUP = "setup"
    DESK = "desk"
    BALLOT = "ballot"
    SEAT = "seat"
    KEEP = "keep"
    TAKEOVER = "takeover"
    OPEN = "open"
    LEADERS = "leaders"
    SPEED = "speed"


@dataclass(frozen=True)
class CustomId:
    """A `seat` of -1 is whoever presses. Controls with the same non-empty `once` work only one time."""

    op: Op
    game: int = 0
    seat: int = -1
    prompt: int = -1
    action: str = ""
    draft: str = ""
    field: str = ""
    once: str = ""
    value: str = ""
    era: int = 0
    """The seat's era when the control was shown. It follows the game's number after a dot, unless it is 0."""

    def but(self, op: Op | None = None, **changes: Any) -> Self:
        return type(self)(**{**vars(self), "op": op or self.op, **changes})

    def __str__(self) -> str:
        parts = {**vars(self), "game": f"{self.game}.{self.era}" if self.era else self.game}
        del parts["era"]
        return ":".join((_PREFIX, *("" if part == -1 else str(part) for part in parts.values())))

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        try:
            prefix, op, game, seat, prompt, *rest = custom_id.split(":", 9)
            game, _, era = game.partition(".")
            action, draft, field, once, value = [*rest, *[""] * (5 - len(rest))]
            place = int(game), int(seat or -1), int(prompt or -1)
            parsed = cls(Op(op), *place, action, draft, field, once, value, int(era or 0))
        except ValueError:
            return None
        return parsed if prefix == _PREFIX else None


class Draft(BaseModel, frozen=True):
    """What does not fit in a custom id. It is stored under its own hash and never changed.

    So a button always sends exactly what its message shows, whatever has been done in another panel.
    """

    values: Values = {}
    item: str = ""
    """The option of an amounts field whose number is being asked for."""
    seen: str = ""
    """The move in words, as it was shown for confirming. Its meaning can change while its values do not."""
    warning: str = ""
    order: str = ""
    prompts: list[int] = []
    moves: int = 0
    """The last move that the order's sender had seen."""
    sent_at: float = 0
    """When the order was sent, unless it has been shown for confirming since."""
    then: list[Sequel] = Field(default=[], exclude_if=lambda then: not then)
    """The moves that a shortcut plays after this one."""

    def with_values(self, values: Values, **others: Any) -> "Draft":
        """A fresh draft of the same move."""
        return Draft(values=values, then=self.then, **others)

    @property
    def token(self) -> str:
        return "" if self == Draft() else hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]
