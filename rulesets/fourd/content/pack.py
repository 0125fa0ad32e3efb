"""The shape of a 4D Space pack."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rulesets.fourd.content.effects import Effect, Instant, Lasting
from rulesets.kernel import (
    SEMICOLONS,
    CardSheet,
    Fault,
    Name,
    Pack,
    Prose,
    Refers,
    Row,
    counted,
    did_you_mean,
    listed,
    lookalikes,
    nth_name,
    repeats,
)

Small = Annotated[int, Field(ge=0, le=50)]
Signed = Annotated[int, Field(ge=-20, le=20)]

FEWEST_SPECIES = 8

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


_IDLE_COLUMNS = {
    Kind.PLANET: ("target", "rounds"),
    Kind.TECHNOLOGY: ("defense", "income", "target", "rounds"),
    Kind.EVENT: ("cost", "defense", "income", "military", "vp", "resources", "lasting", "target", "rounds"),
    Kind.ESPIONAGE: ("defense", "income"),
}
_INSTEAD = {
    "income": ". Use the effect income, in lasting, or gain, in instant",
    "defense": ". Use the effect fortify, in lasting",
    "vp": ". Use the effect fame, in instant",
}


class Source(Row, frozen=True):
    """What a species and a card have in common: both give their holder lasting effects."""

    name: Name
    military: Signed = 0
    vp: Signed = 0
    lasting: Annotated[tuple[Effect[Lasting], ...], SEMICOLONS] = ()
    flavour: Prose = ""
    stand_in: bool = False

    def benefits(self) -> list[str]:
        numbers = []
        if self.military:
            numbers.append(f"{self.military:+} Military")
        if self.vp:
            numbers.append(f"{self.vp:+} VP")
        return numbers + [effect.wording() for effect in self.lasting]


class Card(Source, frozen=True):
    """A planet provides its `resources`; a technology is cheaper for each of its own."""

    kind: Kind
    deck: Literal["discovery", "homeworld", "colony"] = "discovery"
    copies: Annotated[int, Field(ge=1, le=9)] = 1
    cost: Small = 0
    defense: Small = 0
    income: Small = 0
    resources: Annotated[tuple[Name, ...], SEMICOLONS, Refers("resources")] = ()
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
        if self.resources:
            discount = "$1 off each" if len(self.resources) > 1 else "$1 off"
            terms.append(f"{discount} for {listed(self.resources)}")
        return terms


class Species(Source, frozen=True):
    money: Small
    planets: Annotated[tuple[Name, ...], SEMICOLONS, Refers("cards"), Field(min_length=1)]

    @property
    def text(self) -> str:
        return "; ".join((f"${self.money}, {counted(len(self.planets), 'planet')}", *self.benefits()))


class FourDPack(Pack, frozen=True):
    resources: tuple[Name, ...]
    species: tuple[Species, ...]
    cards: tuple[Card, ...]

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """A card's id is its name, numbered from the second copy on."""
        return {nth_name(card.name, copy): card for card in self.cards for copy in range(card.copies)}

    @cached_property
    def species_by_name(self) -> dict[str, Species]:
        return {species.name: species for species in self.species}

    def faults(self) -> Iterator[Fault]:
        yield from repeats({"cards": self.cards, "species": self.species})
        if len(self.species) < FEWEST_SPECIES:
            yield Fault(f"there must be at least {FEWEST_SPECIES} species, one for each seat", "species")
        if not any(card.deck == "discovery" for card in self.cards):
            yield Fault("the discovery deck has no cards", "cards")
        copies = {nth_name(card.name, copy): card.name for card in self.cards for copy in range(1, card.copies)}
        for card in self.cards:
            if card.name in copies:
                yield Fault(f"{card.name} is what a copy of {copies[card.name]} is called", "cards", card, "name")
            for name in card.resources:
                if name not in self.resources:
                    hint = did_you_mean(name, self.resources) or ". The pack's resources setting lists them"
                    yield Fault(f"{card.name} names an unknown resource, {name}{hint}", "cards", card, "resources")
            for column in _IDLE_COLUMNS[card.kind]:
                if getattr(card, column) != Card.model_fields[column].default:
                    text = f"{column} does nothing on a card of the kind {card.kind}{_INSTEAD.get(column, '')}"
                    yield Fault(text, "cards", card, column)
        yield from self._faults_of_starts()

    def clashes(self) -> Iterator[Fault]:
        yield from lookalikes({"cards": self.cards, "species": self.species}, "name")

    def _faults_of_starts(self) -> Iterator[Fault]:
        owners: dict[str, str] = {}
        for species in self.species:
            for planet in species.planets:
                start = self.by_id.get(planet)
                text = ""
                if start is None:
                    text = f"{planet} is not in the cards table{did_you_mean(planet, self.by_id)}"
                elif start.deck == "discovery" or start.kind is not Kind.PLANET:
                    text = f"{planet} must be a planet whose deck is homeworld or colony"
                elif planet in owners:
                    text = f"{planet} already belongs to {owners[planet]}"
                if text:
                    yield Fault(text, "species", species, "planets", planet)
                owners[planet] = species.name

    def sheets(self) -> list[CardSheet]:
        sheets = [_sheet(species, "species", "species", 1) for species in self.species]
        return sheets + [_sheet(card, card.deck, card.kind, card.copies) for card in self.cards]


def _sheet(row: Card | Species, deck: str, kind: str, copies: int) -> CardSheet:
    return CardSheet(
        name=row.name,
        deck=deck,
        kind=kind,
        copies=copies,
        automated=True,
        stand_in=row.stand_in,
        text=row.text,
        flavour=row.flavour,
    )
