"""The shape of a 4D Space pack."""

from collections import Counter
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulesets.fourd.effects import Effect, Instant, Lasting
from rulesets.kernel import SEMICOLONS, CardSheet, Name, Pack, Prose, Row, counted, listed, nth_name

Small = Annotated[int, Field(ge=0, le=50)]
Signed = Annotated[int, Field(ge=-20, le=20)]

TARGETS = {
    "any": "",
    "enemy": "only on a player at war with you",
    "richer": "only on a player with more money",
    "bigger": "only on a player with more planets",
}


class Kind(StrEnum):
    PLANET = "planet"
    TECHNOLOGY = "technology"
    EVENT = "event"
    ESPIONAGE = "espionage"


class Source(Row, frozen=True):
    """What a species and a card have in common: both give their holder lasting effects."""

    name: Name
    military: Signed = 0
    vp: Signed = 0
    lasting: Annotated[tuple[Effect[Lasting], ...], SEMICOLONS] = ()
    flavour: Prose = ""
    stand_in: bool = False

    def benefits(self) -> list[str]:
        numbers = [f"{self.military:+} Military"] * bool(self.military) + [f"{self.vp:+} VP"] * bool(self.vp)
        return numbers + [effect.wording() for effect in self.lasting]


class Card(Source, frozen=True):
    """A planet provides its `resources`; a technology is cheaper for each of its own."""

    kind: Kind
    deck: Literal["discovery", "homeworld", "colony"] = "discovery"
    copies: Annotated[int, Field(ge=1, le=9)] = 1
    cost: Small = 0
    defense: Small = 0
    income: Small = 0
    resources: Annotated[tuple[Name, ...], SEMICOLONS] = ()
    instant: Annotated[tuple[Effect[Instant], ...], SEMICOLONS] = ()
    target: Literal["any", "enemy", "richer", "bigger"] = "any"
    rounds: Small = 0
    """How many rounds an Espionage lasts, counting the one it is played in. 0 is for good."""

    @cached_property
    def text(self) -> str:
        price = f" ${self.cost}" if self.kind is not Kind.EVENT and self.deck == "discovery" else ""
        return f"{self.kind.capitalize()}{price}: {'; '.join(self._terms()) or 'no effect'}"

    def _terms(self) -> list[str]:
        once = [effect.wording("the victim" if self.kind is Kind.ESPIONAGE else "a rival") for effect in self.instant]
        if self.kind is Kind.EVENT:
            return once
        if self.kind is Kind.ESPIONAGE:
            span = f" for {counted(self.rounds, 'round')}" if self.rounds else ""
            harm = [f"victim{span}: {', '.join(self.benefits())}"] if self.benefits() else []
            return [term for term in (*once, *harm, TARGETS[self.target]) if term]
        terms = self.benefits() + [f"when activated, {term}" for term in once]
        if self.kind is Kind.PLANET:
            return [", ".join((f"D{self.defense}", f"${self.income} income", *self.resources)), *terms]
        return terms + [f"$1 off{' each' * (len(self.resources) > 1)} for {listed(self.resources)}"] * bool(
            self.resources
        )


class Species(Source, frozen=True):
    money: Small
    planets: Annotated[tuple[Name, ...], SEMICOLONS, Field(min_length=1)]

    @property
    def text(self) -> str:
        return "; ".join((f"${self.money}, {counted(len(self.planets), 'planet')}", *self.benefits()))


class FourDPack(Pack, frozen=True):
    resources: tuple[Name, ...]
    species: Annotated[tuple[Species, ...], Field(min_length=8)]
    cards: tuple[Card, ...]

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """A card's id is its name, numbered from the second copy on."""
        return {nth_name(card.name, copy): card for card in self.cards for copy in range(card.copies)}

    @cached_property
    def species_by_name(self) -> dict[str, Species]:
        return {species.name: species for species in self.species}

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        names = Counter(source.name for source in (*self.cards, *self.species))
        problems = [f"{name} is listed twice" for name, count in names.items() if count > 1]
        for card in self.cards:
            unknown = [name for name in card.resources if name not in self.resources]
            problems += [f"{card.name} names an unknown resource, {name}" for name in unknown]
        starts = Counter(planet for species in self.species for planet in species.planets)
        for planet, owners in starts.items():
            start = self.by_id.get(planet)
            if owners > 1 or start is None or start.deck == "discovery" or start.kind is not Kind.PLANET:
                problems.append(f"{planet} must be a homeworld or colony planet of one species")
        if problems:
            raise ValueError("; ".join(problems))
        return self

    def sheets(self) -> list[CardSheet]:
        rows: list[tuple[Card | Species, str, str, int]] = [(each, "species", "species", 1) for each in self.species]
        rows += [(card, card.deck, card.kind, card.copies) for card in self.cards]
        return [
            CardSheet(
                name=row.name,
                deck=deck,
                kind=kind,
                copies=copies,
                automated=True,
                stand_in=row.stand_in,
                text=row.text,
                flavour=row.flavour,
            )
            for row, deck, kind, copies in rows
        ]
