"""The shape of a Sidereal Confluence pack."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rulesets.kernel import (
    ALTERNATIVES,
    SEMICOLONS,
    CardSheet,
    Fault,
    Icon,
    Name,
    Pack,
    Prose,
    Refers,
    Row,
    counted,
    listed,
    lookalikes,
    repeats,
    strays,
)
from rulesets.sidereal.content import art
from rulesets.sidereal.content.goods import ANY, Goods, shown

Terrain = Literal["desert", "ice", "jungle", "ocean", "barren"]
Terrains = Annotated[tuple[Terrain, ...], SEMICOLONS]
Wanted = Annotated[tuple[Terrain | Literal["any", "even barren"], ...], SEMICOLONS, Field(max_length=4)]
Costs = Annotated[tuple[Goods, ...], SEMICOLONS, ALTERNATIVES]
Few = Annotated[int, Field(ge=0, le=99)]

COLONY_DECKS = ("original", "B", "C")


class Trait(StrEnum):
    """The faction abilities that the bot applies outside cards."""

    HALF_BIDS = "colony bids count half"
    SEEDS = "colonies it wins get a seed"
    TWO_COLONY_BIDS = "two colony bids"
    TWO_RESEARCH_BIDS = "two research bids"
    CROSS_COLONIZES = "cross colonizes"
    REGRET = "regret"
    KEEPS_INVENTIONS = "does not share inventions"
    PICKS_B_COLONY = "picks a B colony"
    VOTES = "projects by vote"
    DONATES = "starts with donations"
    TWO_GREENS = "2 green under live bidding"


class Power(StrEnum):
    """What a card does besides converting."""

    SUPPORT = "+1 colony support"
    COLONY_SPACE = "+1 colony space"
    RESEARCH_SPACE = "+1 research space"
    TIE_NINE = "tie-breaker 9"
    COLONY = "take a colony from the deck"
    ROUND_SUPPORT = "+1 support this round"
    RELIC = "draw a relic world"
    FREE_UPGRADE = "upgrade a colony for free"
    IMPROVE = "a colony makes 1a more"
    HARVEST = "double a colony then lose it"


_LASTING = (Power.SUPPORT, Power.COLONY_SPACE, Power.RESEARCH_SPACE, Power.TIE_NINE)
_ON_A_COLONY = (Power.FREE_UPGRADE, Power.IMPROVE, Power.HARVEST)


def _without(*misplaced: Power) -> AfterValidator:
    def check(power: Power) -> Power:
        if power in misplaced:
            raise ValueError(f"“{power}” belongs in {'lasting' if power in _LASTING else 'run_powers'}, not here")
        return power

    return AfterValidator(check)


Lasting = Annotated[tuple[Annotated[Power, _without(*(set(Power) - set(_LASTING)))], ...], SEMICOLONS]
WhenRun = Annotated[tuple[Annotated[Power, _without(*_LASTING)], ...], SEMICOLONS]
WhenGained = Annotated[tuple[Annotated[Power, _without(*_LASTING, *_ON_A_COLONY)], ...], SEMICOLONS]


@dataclass(frozen=True)
class Face:
    """One side of a card."""

    inputs: Mapping[str, int]
    outputs: Mapping[str, int]
    terrain: tuple[Terrain, ...]
    bonus: Mapping[str, int]
    lasting: tuple[Power, ...]

    @property
    def icon(self) -> Icon | None:
        """A colony's planet, or else the first thing that the card takes."""
        if self.terrain:
            return art.PLANETS[self.terrain[0]]
        return next((art.GOODS[code] for code in self.inputs), None)

    @cached_property
    def text(self) -> str:
        parts = []
        if self.terrain:
            parts.append("/".join(self.terrain))
        if self.outputs:
            lead = f"{shown(self.inputs)} →" if self.inputs else "makes"
            parts.append(f"{lead} {shown(self.outputs)}")
        if self.bonus:
            parts.append(f"{shown(self.bonus)} once")
        return ", ".join((*parts, *self.lasting))


def _goods_and(goods: Mapping[str, int], others: Sequence[str]) -> str:
    """As in "2g and 1 ice colony". With nothing to list, it is empty."""
    return listed([shown(goods), *others] if goods else others)


def colonies_wanted(wanted: tuple[str, ...]) -> list[str]:
    kinds = {"any": "", "even barren": "barren or other "}
    return [
        counted(count, f"{kinds.get(kind, kind + ' ')}colony", f"{kinds.get(kind, kind + ' ')}colonies")
        for kind, count in Counter(wanted).items()
    ]


class Card(Row, frozen=True):
    """A colony, a technology or a faction's card. One with a `cost` or `consumes` must be built before use."""

    name: Name
    deck: Literal["original", "B", "C", "private colony", "relic", "technology", "faction", "token"]
    faction: Annotated[str, Refers("factions")] = ""
    cost: Goods = {}
    consumes: Wanted = ()
    when_gained: WhenGained = ()
    purple: bool = False
    """It runs in the trade phase, once a round, and may use up `run_consumes` and have `run_powers`."""
    run_consumes: Wanted = ()
    run_powers: WhenRun = ()
    donates: bool = False
    ring: bool = False
    inputs: Goods = {}
    outputs: Goods = {}
    terrain: Terrains = ()
    bonus: Goods = {}
    lasting: Lasting = ()
    upgrade: Goods = {}
    upgrade_consumes: Wanted = ()
    upgrade_techs: Annotated[tuple[Name, ...], SEMICOLONS, ALTERNATIVES, Refers("cards")] = ()
    back_inputs: Goods = {}
    back_outputs: Goods = {}
    back_terrain: Terrains = ()
    back_bonus: Goods = {}
    back_lasting: Lasting = ()
    stand_in: bool = False

    @cached_property
    def faces(self) -> tuple[Face, Face]:
        return (
            Face(self.inputs, self.outputs, self.terrain, self.bonus, self.lasting),
            Face(self.back_inputs, self.back_outputs, self.back_terrain, self.back_bonus, self.back_lasting),
        )

    @property
    def upgrade_colonies(self) -> tuple[str, ...]:
        return ("any",) if self.ring else self.upgrade_consumes

    @property
    def support_needed(self) -> int:
        return 2 if self.ring else 1

    def face(self, upgraded: bool) -> Face:
        front, back = self.faces
        return back if upgraded else front

    @property
    def upgradable(self) -> bool:
        return bool(self.upgrade or self.upgrade_colonies or self.upgrade_techs)

    @cached_property
    def build_price(self) -> str:
        return _goods_and(self.cost, colonies_wanted(self.consumes))

    @cached_property
    def upgrade_price(self) -> str:
        ways = list(self.upgrade_techs)
        if paid := _goods_and(self.upgrade, colonies_wanted(self.upgrade_colonies)):
            ways.insert(0, paid)
        return listed(ways, "or")

    def run_price(self, upgraded: bool) -> str:
        return _goods_and(self.face(upgraded).inputs, colonies_wanted(self.run_consumes))

    def side_text(self, upgraded: bool) -> str:
        face = self.face(upgraded)
        if self.purple:
            return f"in trade, {self.run_price(upgraded)} → {_goods_and(face.outputs, self.run_powers)}"
        notes = []
        if self.ring:
            notes.append("ringed")
        if face.text:
            notes.append(face.text)
        if self.donates:
            notes.append("as donations")
        return ", ".join((*notes, *self.when_gained))

    def text(self, upgraded: bool = False) -> str:
        text = self.side_text(upgraded)
        if self.upgradable and not upgraded:
            text += f". For {self.upgrade_price}: {self.faces[1].text}"
        return text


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

    @property
    def text(self) -> str:
        tie = "wins all ties" if self.tie_breaker >= 99 else f"tie-breaker {self.tie_breaker:.3g}"
        support = "no colony limit" if self.support >= 99 else f"support {self.support}"
        return ", ".join((*self.traits, tie, support, f"starts with {shown(self.goods)}"))


def _idle_columns(card: Card) -> Iterator[tuple[str, str]]:
    """Cells that the game would pass over, or misplay."""
    for column in ("outputs", "bonus", "back_outputs", "back_bonus"):
        if vague := ANY.keys() & getattr(card, column).keys():
            yield column, f"{min(vague)} means a cube of any colour to pay. For one to gain, use a wild cube"
    for column in ("run_powers", "run_consumes"):
        if getattr(card, column) and not card.purple:
            yield column, f"{column} does nothing unless the card is purple"
    for column in ("bonus", "when_gained", "cost", "consumes"):
        if getattr(card, column) and card.deck == "technology":
            yield column, f"{column} does nothing on a technology, which is invented or shared"
    if card.bonus and card.deck == "faction" and not card.build_price:
        yield "bonus", "bonus does nothing on a card that a faction starts with. Add it to the faction's goods"
    if card.upgradable and not card.faces[1].text:
        yield "upgrade", "this card can be upgraded, but has no back side"


class SiderealPack(Pack, frozen=True):
    factions: tuple[Faction, ...]
    cards: tuple[Card, ...]
    teams: tuple[Team, ...]

    @cached_property
    def card(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def team(self) -> dict[str, Team]:
        return {team.name: team for team in self.teams}

    @cached_property
    def faction(self) -> dict[str, Faction]:
        return {faction.name: faction for faction in self.factions}

    def deck(self, deck: str) -> list[str]:
        return [card.name for card in self.cards if card.deck == deck]

    def faults(self) -> Iterator[Fault]:
        technologies = self.deck("technology")
        yield from repeats({"factions": self.factions, "cards": self.cards, "teams": self.teams})
        yield from strays("teams", self.teams, "technology", technologies, "a technology")
        yield from strays("cards", self.cards, "upgrade_techs", technologies, "a technology")
        yield from strays("cards", self.cards, "faction", self.faction, "a faction")
        yield from strays("factions", self.factions, "team", ("1", "2", "3", "4", *self.team), "an era or a team")
        for card in self.cards:
            yield from (Fault(text, "cards", card, column) for column, text in _idle_columns(card))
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

    def clashes(self) -> Iterator[Fault]:
        yield from lookalikes({"factions": self.factions, "cards": self.cards, "teams": self.teams}, "name")

    def sheets(self) -> list[CardSheet]:
        def sheet(name: str, deck: str, kind: str, text: str, stand_in: bool, automated: bool = True) -> CardSheet:
            return CardSheet(
                name=name, deck=deck, kind=kind, copies=1, automated=automated, stand_in=stand_in, text=text
            )

        sheets = []
        for faction in self.factions:
            text = faction.text
            if faction.manual:
                text += f". By /adjust: {faction.manual}"
            sheets.append(sheet(faction.name, "factions", "faction", text, False, automated=not faction.manual))
        for card in self.cards:
            text = card.text()
            if card.build_price:
                text = f"Build for {card.build_price}: {text}"
            if card.faction:
                text = f"{card.faction}. {text}"
            sheets.append(sheet(card.name, card.deck, "colony" if card.terrain else "card", text, card.stand_in))
        return sheets + [sheet(team.name, "research", f"era {team.era} team", team.text, False) for team in self.teams]
