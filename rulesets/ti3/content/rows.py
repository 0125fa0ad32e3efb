"""The rows of a TI3 pack's tables."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rulesets.kernel import ALTERNATIVES, SEMICOLONS, Name, Prose, Refers, Row
from rulesets.ti3.content.terms import Colour, Rank, Strategy, Timing
from rulesets.ti3.content.traits import Span
from rulesets.ti3.content.units import KINDS, Force, Unit
from rulesets.ti3.content.vocabulary import (
    NOUNS,
    check_effects,
    check_target,
    checked_modifier,
    checked_sentence,
    known,
    read_modifier,
    read_need,
    read_target,
)

_PICKED_ALREADY = {
    Timing.PICK: {"strategy"},
    Timing.PRIMARY: {"strategy"},
    Timing.BOMBARDMENT: {"system", "planet"},
    Timing.INVASION: {"system", "planet"},
    Timing.LANDING: {"system"},
}
_ORDERS = frozenset(
    {
        *("abstain", "activate", "adjust", "bacteria", "bombard", "break", "claims", "concede", "deals", "decline"),
        *("deploy", "doctrine", "done", "execute", "give", "hold", "land", "load", "move", "pass", "passage", "play"),
        *("pledge", "pools", "rank", "release", "research", "rest", "revoke", "scuttle", "secondary", "skip", "stay"),
        *("swap", "transfer", "undo", "vote", "waive", "windup", "wishlist"),
        *(card.lower() for card in Strategy),
    }
)
"""Those that can be open beside a power."""
_UNIT_NAMES = {
    name + plural: unit.value for unit in KINDS for name in (unit, unit.replace("_", " ")) for plural in ("", "s")
}


def _given(timings: tuple[Timing, ...]) -> set[str]:
    return set.intersection(*(_PICKED_ALREADY.get(timing, set()) for timing in timings))


def _readable(read: Callable[[str], Any]) -> AfterValidator:
    def check(text: str) -> str:
        if text:
            read(text.lower())
        return text.lower()

    return AfterValidator(check)


def _fixed_modifier(text: str) -> str:
    checked = checked_modifier(text)
    if read_modifier(checked).subject.startswith("@"):
        raise ValueError(f"“{text}” names a pick, but nothing is picked here")
    return checked


def _order_word(name: str) -> str:
    if not re.fullmatch("[A-Za-z]{2,12}", name):
        raise ValueError(f"“{name}” is typed as an order, so it must be one word of 2 to 12 letters")
    if name.lower() in _ORDERS:
        raise ValueError(f"“{name}” is an order already, so a power needs another name")
    return name.lower()


def _read_units(text: str) -> tuple[Unit, int]:
    number, _, name = text.partition(" ")
    if not (number.isascii() and number.isdigit() and 0 < int(number) <= 20):
        raise ValueError(f"“{text}” should be a number from 1 to 20 and a unit, as in 2 carrier")
    return Unit(known(_UNIT_NAMES.get(name, name), KINDS, "a unit")), int(number)


Small = Annotated[int, Field(ge=0, le=20)]
Copies = Annotated[int, Field(ge=1, le=20)]
Phrase = Annotated[str, Field(min_length=1, max_length=300)]
Techs = Annotated[tuple[Name, ...], SEMICOLONS, Refers("techs")]
TileName = Annotated[Name, Refers("tiles")]
Modifiers = Annotated[tuple[Annotated[Phrase, AfterValidator(_fixed_modifier)], ...], SEMICOLONS, Field(max_length=20)]
Needs = Annotated[tuple[Annotated[Phrase, _readable(read_need)], ...], SEMICOLONS, Field(max_length=20)]
Targets = Annotated[tuple[Annotated[Phrase, _readable(read_target)], ...], SEMICOLONS, Field(max_length=4)]
Effects = Annotated[tuple[Annotated[Phrase, AfterValidator(checked_sentence)], ...], SEMICOLONS, Field(max_length=20)]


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
    tile: TileName
    resources: Small
    influence: Small
    specialty: Colour | None = None


class Race(Row, frozen=True):
    """Every race also starts with a space dock."""

    name: Name
    title: Name
    code: Annotated[Name, Field(max_length=3)]
    home: TileName
    units: Annotated[tuple[Annotated[Phrase, _readable(_read_units)], ...], SEMICOLONS]
    techs: Techs = ()
    contracts: Annotated[tuple[Small, Small], SEMICOLONS]
    leaders: Annotated[tuple[Rank, ...], SEMICOLONS, Field(max_length=5)] = ()
    strategy: Annotated[int, Field(ge=0, le=5)] = 2
    command: Annotated[int, Field(ge=0, le=5)] = 3
    fleet: Annotated[int, Field(ge=0, le=6)] = 3

    @property
    def force(self) -> Force:
        return dict(map(_read_units, self.units))

    @field_validator("units")
    @classmethod
    def _lists_each_once(cls, units: tuple[str, ...]) -> tuple[str, ...]:
        if len(dict(map(_read_units, units))) < len(units):
            raise ValueError("a unit is listed twice")
        return units


class Ability(Row, frozen=True):
    name: Name
    race: Annotated[Name, Refers("races")]
    modifiers: Modifiers
    text: Prose


class Tech(Row, frozen=True):
    name: Name
    colour: Colour
    needs_all: Techs = ()
    needs_one: Annotated[Techs, ALTERNATIVES] = ()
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
    when: Annotated[tuple[Timing, ...], SEMICOLONS, ALTERNATIVES, Field(min_length=1)]
    needs: Needs = ()
    targets: Targets = ()
    effects: Effects = ()

    @field_validator("targets")
    @classmethod
    def _picks_different_things(cls, targets: tuple[str, ...], row: ValidationInfo) -> tuple[str, ...]:
        nouns = [read_target(target).noun for target in targets]
        if "when" in row.data:
            for index, target in enumerate(targets):
                check_target(read_target(target), _given(row.data["when"]).union(nouns[:index]))
        if len(set(nouns)) < len(nouns):
            raise ValueError("each of its targets must be a different noun")
        # Every combination is tried, which for more would hold up the game.
        if sum(NOUNS[noun] in ("planet", "system", "ship") for noun in nouns) > 2:
            raise ValueError("at most 2 of its targets can be planets, systems or ships. Use choose for more")
        return targets

    @field_validator("effects")
    @classmethod
    def _acts_on_what_it_picks(cls, effects: tuple[str, ...], row: ValidationInfo) -> tuple[str, ...]:
        if "when" in row.data and "targets" in row.data:
            given = _given(row.data["when"])
            check_effects(
                effects, given.union(read_target(target).noun for target in row.data["targets"]), row.data["when"]
            )
        return effects


class ActionCard(Usable, frozen=True):
    """With no effects it is not automated: it is shown when played, and entered with /adjust."""

    copies: Copies = 1
    text: Prose


class Power(Usable, frozen=True):
    """Its name is its typed order. A modifier grants it, unless it is `common` to everyone."""

    name: Annotated[str, AfterValidator(_order_word)]
    label: Annotated[Prose, Field(min_length=1, max_length=80)]
    once: bool = False
    common: bool = False


class Agenda(Row, frozen=True):
    """With `elects` it is an election, and otherwise a vote for or against."""

    name: Name
    law: bool = False
    elects: Annotated[str, Field(max_length=300), _readable(read_target)] = ""
    effects: Effects = ()
    against: Effects = ()
    text: Prose

    @field_validator("effects", "against")
    @classmethod
    def _acts_on_what_it_elects(cls, effects: tuple[str, ...], row: ValidationInfo) -> tuple[str, ...]:
        if "elects" in row.data:
            elected = row.data["elects"] if row.field_name == "effects" else ""
            check_effects(effects, [read_target(elected).noun] if elected else [], ["result"])
        lawless = row.field_name == "against" or not row.data.get("law", True)
        clauses = (clause for sentence in effects for clause in sentence.split(","))
        if lawless and any(clause.split()[0] == Span.LAW for clause in clauses):
            raise ValueError("only a law that passes can use the span law, since nothing else can be repealed")
        return effects
