"""Game content as data: a pack is a few settings and some tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from rulesets.kernel.display.markup import literal
from rulesets.kernel.parsing.matching import closest

MOST_ROWS = 2000


def _split(cell: Any) -> Any:
    return [part.strip() for part in cell.split(";") if part.strip()] if isinstance(cell, str) else cell


SEMICOLONS = BeforeValidator(_split)
"""Annotates a tuple that a spreadsheet cell holds as `a; b; c`."""

ALTERNATIVES = object()
"""Annotates a list of which any one item will do, so that its cell may say `a or b`, and not `a and b`."""


def _visible(text: str) -> str:
    if not (kept := literal(text)):
        raise ValueError("a name cannot be blank")
    return kept


Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_visible)]
Prose = Annotated[str, Field(max_length=1500), AfterValidator(literal)]


@dataclass(frozen=True)
class Refers:
    """Annotates a column that names rows of a table, or items of a setting, so that any letter case finds them."""

    table: str


@dataclass(frozen=True)
class Written:
    """Annotates a type whose cell is not `str(value)`."""

    write: Callable[[Any], str]


class Row(BaseModel, frozen=True, extra="forbid"):
    """One line of a pack's table."""


class Rule(Row, frozen=True):
    """A topic for `/rules`: the game's own rule or a house rule in our words, or our ruling where it is silent."""

    topic: Name
    source: Literal["game", "house", "ruling"]
    section: Name
    text: Prose


@dataclass(frozen=True)
class Fault:
    """Something that is wrong between rows. `sought` is the name that was looked for in vain, if any."""

    text: str
    table: str
    row: Row | None = None
    column: str = ""
    sought: str = ""


def did_you_mean(word: str, among: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no name is close."""
    known = {name.casefold(): name for name in among}
    near = closest(word.casefold(), known, likeness=60)
    return f". Did you mean {known[near[0]]}?" if near else ""


def repeats(tables: Mapping[str, Iterable[Any]]) -> Iterator[Fault]:
    """Rows whose `name` an earlier row of any of these tables has."""
    seen: dict[str, str] = {}
    for table, rows in tables.items():
        for row in rows:
            if first := seen.get(row.name):
                where = "" if first == table else f", once in {first}"
                yield Fault(f"{row.name} is listed twice{where}", table, row, "name")
            seen.setdefault(row.name, table)


def lookalikes(tables: Mapping[str, Iterable[Row]], *columns: str) -> Iterator[Fault]:
    """Rows that have in one of these columns what an earlier row has in one, whatever its letter case and spacing."""
    seen: dict[str, tuple[Row, str]] = {}
    for table, rows in tables.items():
        for row, column in product(rows, columns):
            cell = str(getattr(row, column))
            first, its_column = seen.setdefault("".join(cell.casefold().split()), (row, column))
            if first is not row:
                owner = getattr(first, "name", "an earlier row")
                yield Fault(f"{cell} is already the {its_column} of {owner}. Give each its own", table, row, column)


def strays(table: str, rows: Iterable[Row], column: str, among: Iterable[str], what: str) -> Iterator[Fault]:
    """Names in a column that are not among those known. `what` completes "X is not"."""
    known = dict.fromkeys(among)
    for row in rows:
        cell = getattr(row, column)
        for name in cell if isinstance(cell, tuple) else (cell,):
            if name and name not in known:
                yield Fault(f"{name} is not {what}{did_you_mean(name, known)}", table, row, column, name)


class Pack(BaseModel, frozen=True, extra="forbid"):
    """`pack.toml` gives the plain fields, and each CSV file gives the table of its name."""

    format: Literal[1]
    ruleset: str
    name: Name
    rules: tuple[Rule, ...] = ()

    def faults(self) -> Iterator[Fault]:
        """All that is wrong between rows. It is also asked of packs whose faulty rows were left out."""
        return iter(())

    def clashes(self) -> Iterator[Fault]:
        """What players could not tell apart. It stops an upload, but not a pack that is already stored."""
        return iter(())

    @model_validator(mode="after")
    def _has_no_faults(self) -> Self:
        for table, rows in self:
            if table in type(self).model_fields and isinstance(rows, tuple) and len(rows) > MOST_ROWS:
                raise ValueError(f"{table} has {len(rows)} rows, and the most is {MOST_ROWS}")
        if found := [fault.text for fault in islice(self.faults(), 20)]:
            raise ValueError("; ".join(found))
        return self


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
