"""Game content as data: a pack is a few settings and some tables."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from rulesets.kernel.text import literal


def _split(cell: Any) -> Any:
    return [part.strip() for part in cell.split(";") if part.strip()] if isinstance(cell, str) else cell


SEMICOLONS = BeforeValidator(_split)
"""Annotates a tuple that a spreadsheet cell holds as `a; b; c`."""

Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(literal)]
Prose = Annotated[str, Field(max_length=1500), AfterValidator(literal)]


class Row(BaseModel, frozen=True, extra="forbid"):
    """One line of a pack's table."""


class Rule(Row, frozen=True):
    """A topic for `/rules`: the game's own rule or a house rule in our words, or our ruling where it is silent."""

    topic: Name
    source: Literal["game", "house", "ruling"]
    section: Name
    text: Prose


class Pack(BaseModel, frozen=True, extra="forbid"):
    """`pack.toml` gives the plain fields, and each CSV file gives the table of its name."""

    format: Literal[1]
    ruleset: str
    name: Name
    rules: tuple[Rule, ...] = ()


class CardSheet(BaseModel, frozen=True):
    """A card as listed by `spacegm cards` and found by `/rules`."""

    name: str
    deck: str
    kind: str
    copies: int
    automated: bool
    stand_in: bool
    text: str
    flavour: str = ""
