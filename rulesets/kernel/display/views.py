"""What one viewer is shown. A view is built up from what they may know, never cut down from the state."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulesets.kernel.display.blocks import Block


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]
    subject: str = field(default="", repr=False)
    """What it is about, if the title also gives facts that can change. A rewind's preview names its lines by this."""


@dataclass(frozen=True)
class View:
    """`status` is one line about the viewer, `hand` is all that is theirs, and `board` is the table."""

    board: Sequence[Section]
    hand: Sequence[Section] = ()
    status: str = ""
    blocks: Sequence[Block] = ()
    """More of the table. They are drawn for `/board`, and follow `board` in words."""
    for_gm: Sequence[str] = ()
    """What is in force that the rules leave to a person. `/desk` lists those of a spectator's view."""
