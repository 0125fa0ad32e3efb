"""The rows of a TI3 pack's tables."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rulesets.kernel import SEMICOLONS, Name, Prose, Row
from rulesets.ti3.content.terms import Colour, Rank, Timing
from rulesets.ti3.content.units import KINDS, Force, Unit
from rulesets.ti3.content.vocabulary import check_effects, known, read_modifier, read_need, read_target

_PICKED_ALREADY = {
    Timing.PICK: {"strategy"},
    Timing.PRIMARY: {"strategy"},
    Timing.BOMBARDMENT: {"system", "planet"},
    Timing.INVASION: {"system", "planet"},
    Timing.LANDING: {"system"},
}


def _each(read: Callable[[str], Any]) -> AfterValidator:
    def check(cells: tuple[str, ...]) -> tuple[str, ...]:
        for cell in cells:
            read(cell)
        return cells

    return AfterValidator(check)


def _fixed_modifier(text: str) -> None:
    modifier = read_modifier(text)
    if modifier.subject.startswith("@"):
        raise ValueError(f"“{text}” names a pick, but nothing is picked here")


def _read_units(text: str) -> tuple[Unit, int]:
    number, _, name = text.partition(" ")
    if not (number.isascii() and number.isdigit() and 0 < int(number) <= 20):
        raise ValueError(f"“{text}” should be a number from 1 to 20 and a unit, as in 2 carrier")
    return Unit(known(name, KINDS, "a unit")), int(number)


Small = Annotated[int, Field(ge=0, le=20)]
Copies = Annotated[int, Field(ge=1, le=20)]
Names = Annotated[tuple[Name, ...], SEMICOLONS]
Modifiers = Annotated[tuple[str, ...], SEMICOLONS, _each(_fixed_modifier)]
Needs = Annotated[tuple[str, ...], SEMICOLONS, _each(read_need)]
Targets = Annotated[tuple[str, ...], SEMICOLONS, _each(read_target), Field(max_length=4)]
Effects = Annotated[tuple[str, ...], SEMICOLONS]


class UnitRow(Row, frozen=True):
    """`batch` is how many the cost buys. A `limit` of 0 is none. A `locked` unit needs a technology."""

    name: Unit
    code: Annotated[Name, Field(max_length=2)]
    cost: Annotated[int, Field(ge=1, le=40)]
    batch: Annotated[int, Field(ge=1, le=5)] = 1
    combat: Annotated[int, Field(ge=1, le=10)] = 10
    dice: Annotated[int, Field(ge=0, le=5)] = 0
    move: Annotated[int, Field(ge=0, le=4)] = 0
    capacity: Small = 0
    limit: Small = 0
    locked: bool = False


class Tile(Row, frozen=True):
    name: Name
    kind: Literal["plain", "home", "centre", "asteroids", "nebula", "supernova"] = "plain"
    wormhole: Literal["", "alpha", "beta"] = ""
    copies: Copies = 1

    @property
    def special(self) -> bool:
        return self.kind in ("asteroids", "nebula", "supernova")


class Planet(Row, frozen=True):
    name: Name
    tile: Name
    resources: Small
    influence: Small
    specialty: Colour | None = None


class Race(Row, frozen=True):
    """Every race also starts with a space dock."""

    name: Name
    title: Name
    code: Annotated[Name, Field(max_length=3)]
    home: Name
    units: Annotated[tuple[str, ...], SEMICOLONS, _each(_read_units)]
    techs: Names = ()
    contracts: Annotated[tuple[Small, Small], SEMICOLONS]
    leaders: Annotated[tuple[Rank, ...], SEMICOLONS, Field(max_length=5)] = ()
    strategy: Annotated[int, Field(ge=0, le=5)] = 2
    command: Annotated[int, Field(ge=0, le=5)] = 3
    fleet: Annotated[int, Field(ge=0, le=6)] = 3

    @property
    def force(self) -> Force:
        return dict(map(_read_units, self.units))


class Ability(Row, frozen=True):
    name: Name
    race: Name
    modifiers: Modifiers
    text: Prose


class Tech(Row, frozen=True):
    name: Name
    colour: Colour
    needs_all: Names = ()
    needs_one: Names = ()
    modifiers: Modifiers
    text: Prose


class Objective(Row, frozen=True):
    """It `ends` with a `win` for whoever claims it, or ends the `game` by being revealed."""

    name: Name
    stage: Literal["I", "II", "secret"]
    points: Annotated[int, Field(ge=0, le=10)]
    needs: Needs = ()
    currency: Literal["resources", "influence", "goods"] = "resources"
    price: Annotated[int, Field(ge=0, le=40)] = 0
    ends: Literal["", "win", "game"] = ""
    text: Prose


class Usable(Row, frozen=True):
    """Something that a player chooses to use at a set time."""

    name: Name
    when: Annotated[tuple[Timing, ...], SEMICOLONS, Field(min_length=1)]
    needs: Needs = ()
    targets: Targets = ()
    effects: Effects = ()

    @model_validator(mode="after")
    def _acts_on_what_it_picks(self) -> Self:
        given = set.intersection(*(_PICKED_ALREADY.get(timing, set()) for timing in self.when))
        nouns = [read_target(each).noun for each in self.targets]
        if len(set(nouns)) < len(nouns):
            raise ValueError("each of its targets must be a different noun")
        check_effects(self.effects, given.union(nouns))
        return self


class ActionCard(Usable, frozen=True):
    """With no effects it is not automated: it is shown when played, and entered with /adjust."""

    copies: Copies = 1
    text: Prose


class Power(Usable, frozen=True):
    """Its name is its typed order. A modifier grants it, unless it is `common` to everyone."""

    name: Annotated[str, Field(pattern=r"^[a-z]{2,12}$")]
    label: Annotated[Prose, Field(min_length=1, max_length=80)]
    once: bool = False
    common: bool = False


class Agenda(Row, frozen=True):
    """With `elects` it is an election, and otherwise a vote for or against."""

    name: Name
    law: bool = False
    elects: str = ""
    effects: Effects = ()
    against: Effects = ()
    text: Prose

    @model_validator(mode="after")
    def _acts_on_what_it_elects(self) -> Self:
        check_effects(self.effects, [read_target(self.elects).noun] if self.elects else [])
        check_effects(self.against, [])
        return self
