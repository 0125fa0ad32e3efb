"""The shape of a Sidereal Confluence pack."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rulesets.kernel import (
    ALTERNATIVES,
    SEMICOLONS,
    CardSheet,
    Fault,
    Name,
    Pack,
    Prose,
    Refers,
    Row,
    lookalikes,
    repeats,
    strays,
)
from rulesets.sidereal.content.cards import Card, Few, Terrains
from rulesets.sidereal.content.effects import Power, Trait
from rulesets.sidereal.content.goods import Goods, shown

Costs = Annotated[tuple[Goods, ...], SEMICOLONS, ALTERNATIVES]


class Team(Row, frozen=True):
    name: Name
    era: Annotated[int, Field(ge=1, le=4)]
    costs: Annotated[Costs, Field(min_length=1)]
    vp: Few
    technology: Annotated[str, Refers("cards")] = ""

    @cached_property
    def brief_text(self) -> str:
        return f"{' or '.join(map(shown, self.costs))} → {self.vp} VP"

    @cached_property
    def text(self) -> str:
        return f"{self.brief_text}, {self.technology}" if self.technology else self.brief_text


class Faction(Row, frozen=True):
    """`team` is an era to draw from or a team's name. `manual` is what its player records with /adjust."""

    name: Name
    species: Name
    tie_breaker: Annotated[float, Field(ge=-999, le=999)]
    support: Few
    goods: Goods
    colonies: Few = 0
    terrains: Terrains = ()
    team: Annotated[str, Refers("teams")] = ""
    traits: Annotated[tuple[Trait, ...], SEMICOLONS] = ()
    manual: Prose = ""
    idea: Annotated[Prose, Field(max_length=80)] = ""
    difficulty: Annotated[int, Field(ge=0, le=7)] = 0

    @property
    def pitch(self) -> str:
        """What a newcomer chooses by. A pack that gives no idea has the faction's numbers instead."""
        if not self.idea:
            return self.text
        return f"{self.idea}. Difficulty {self.difficulty} of 7" if self.difficulty else self.idea

    @property
    def text(self) -> str:
        return ", ".join((*self.traits, self.numbers))

    @property
    def numbers(self) -> str:
        tie = "wins all ties" if self.tie_breaker >= 99 else f"tie-breaker {self.tie_breaker:.3g}"
        support = "no colony limit" if self.support >= 99 else f"support {self.support}"
        return ", ".join((tie, support, f"starts with {shown(self.goods)}"))


class SiderealPack(Pack, frozen=True):
    factions: tuple[Faction, ...]
    cards: tuple[Card, ...]
    teams: tuple[Team, ...]

    @cached_property
    def card(self) -> dict[str, Card]:
        """By name. Of a technology's versions, this has the first."""
        first: dict[str, Card] = {}
        for card in self.cards:
            first.setdefault(card.name, card)
        return first

    @cached_property
    def titled(self) -> dict[str, Card]:
        """Every row, by its title."""
        return {card.title: card for card in self.cards}

    def version(self, name: str, species: str) -> Card:
        """A species that has no version of its own plays the one for no species, or else the first."""
        return self.titled.get(f"{name} ({species})") or self.titled.get(name) or self.card[name]

    @cached_property
    def team(self) -> dict[str, Team]:
        """Those of the research deck, and those that a faction recruits."""
        private = [
            Team(name=card.name, era=1, costs=(card.invent_cost,), vp=card.invent_vp, technology=card.name)
            for card in self.cards
            if card.deck == "private technology"
        ]
        return {team.name: team for team in (*self.teams, *private)}

    @cached_property
    def second_half(self) -> dict[str, str]:
        """By the name of the first."""
        return {card.half_of: card.name for card in self.cards if card.half_of}

    @cached_property
    def with_lasting_powers(self) -> set[str]:
        return {card.name for card in self.cards if card.lasting or card.back_lasting}

    @cached_property
    def constraints(self) -> set[str]:
        return {card.name for card in self.cards if card.forbids}

    @cached_property
    def era_of(self) -> dict[str, int]:
        """By technology."""
        return {team.technology: team.era for team in self.teams}

    @cached_property
    def cards_of(self) -> dict[str, list[Card]]:
        """By faction."""
        return {
            faction.name: [card for card in self.cards if card.faction == faction.name] for faction in self.factions
        }

    @cached_property
    def faction(self) -> dict[str, Faction]:
        return {faction.name: faction for faction in self.factions}

    def deck(self, deck: str) -> list[str]:
        return [card.name for card in self.card.values() if card.deck == deck]

    def faults(self) -> Iterator[Fault]:
        technologies = self.deck("technology")
        yield from repeats({"factions": self.factions, "cards": self._one_version_each(), "teams": self.teams})
        yield from strays("teams", self.teams, "technology", technologies, "a technology")
        yield from strays("cards", self.cards, "upgrade_techs", technologies, "a technology")
        yield from strays("cards", self.cards, "build_techs", technologies, "a technology")
        yield from self._broken_links()
        yield from strays("cards", self.cards, "faction", self.faction, "a faction")
        eras_and_teams = ("1", "2", "3", "4", *(team.name for team in self.teams))
        yield from strays("factions", self.factions, "team", eras_and_teams, "an era or a team")
        for card in self.cards:
            yield from (Fault(text, "cards", card, column) for column, text in card.idle_columns())
        spellings: dict[str, str] = {}
        for faction in self.factions:
            letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", faction.species).casefold()))
            first = spellings.setdefault(letters, faction.species)
            if first != faction.species:
                text = f"{faction.species} is spelled {first} in an earlier row. Spell one species one way"
                yield Fault(text, "factions", faction, "species")
        if len(spellings) < 9:
            yield Fault("nine players need nine species", "factions")
        dealt = sum(sorted(faction.colonies for faction in self.factions)[-9:])
        if len(self.deck("original")) < dealt:
            yield Fault(f"the original deck needs {dealt} colonies, since nine factions may start with them", "cards")
        if len(self.deck("B")) < 3 and any(Trait.PICKS_B_COLONY in faction.traits for faction in self.factions):
            yield Fault("the B deck needs 3 colonies, since a faction picks among them", "cards")

    def _one_version_each(self) -> list[Card]:
        """The rows, less each that only gives another species' version of an earlier technology."""
        rows, titles = [], set()
        for card in self.cards:
            first = self.card[card.name]
            is_version = card is not first and card.title not in titles and card.deck == first.deck == "technology"
            titles.add(card.title)
            if not is_version:
                rows.append(card)
        return rows

    def _broken_links(self) -> Iterator[Fault]:
        whole = [card.name for card in self.cards if not card.half_of]
        projects = [card.name for card in self.cards if Power.PROJECT in card.run_powers]
        yield from strays("cards", self.cards, "half_of", whole, "a card that can have a second half")
        yield from strays("cards", self.cards, "project", projects, "a card that starts a project")
        yield from strays("cards", self.cards, "reverse_of", self.card, "a card")
        # A species that many cards name is no slip, even if the pack has since renamed it.
        named = Counter(card.species for card in self.cards)
        lone = [card for card in self.cards if named[card.species] == 1]
        yield from strays("cards", lone, "species", [faction.species for faction in self.factions], "a species")

    def clashes(self) -> Iterator[Fault]:
        tables: dict[str, Iterable[Row]] = {
            "factions": self.factions,
            "cards": self._one_version_each(),
            "teams": self.teams,
        }
        yield from lookalikes(tables, "name")

    def sheets(self) -> list[CardSheet]:
        def sheet(name: str, deck: str, kind: str, text: str, stand_in: bool, automated: bool = True) -> CardSheet:
            return CardSheet(
                name=name, deck=deck, kind=kind, copies=1, automated=automated, stand_in=stand_in, text=text
            )

        sheets = []
        for faction in self.factions:
            text = f"{faction.pitch}. Its numbers: {faction.numbers}" if faction.idea else faction.text
            if faction.manual:
                text += f". By /adjust: {faction.manual}"
            sheets.append(sheet(faction.name, "factions", "faction", text, False, automated=not faction.manual))
        for card in self.cards:
            text = card.text()
            if card.deck == "private technology":
                text = f"Recruit for {card.build_price}, invent for {self.team[card.name].brief_text}: {text}"
            elif card.build_price:
                text = f"Build for {card.build_price}: {text}"
            if card.project:
                text = f"Of {card.project}: {text}"
            if card.faction and card.deck != "undesirable":
                text = f"{card.faction}. {text}"
            sheets.append(sheet(card.title, card.deck, "colony" if card.terrain else "card", text, card.stand_in))
        return sheets + [sheet(team.name, "research", f"era {team.era} team", team.text, False) for team in self.teams]
