"""What a check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A problem stops the bot or a game. A warning does not, yet."""

    check: Literal["settings", "database", "packs", "token", "permissions", "web"]
    status: Literal["ok", "warning", "problem", "skipped"]
    text: str
    mend: str = ""
