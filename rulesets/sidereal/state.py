"""The state of a game of Sidereal Confluence, and what can be read off it."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from rulesets.kernel import KEPT, SEALED, Deck, Game, Lot, Options, Ref, Seat, who
from rulesets.sidereal.content.cards import Card, Face
from rulesets.sidereal.content.effects import Power, Trait
from rulesets.sidereal.content.goods import SHIP, VP, shown
from rulesets.sidereal.content.pack import Faction, SiderealPack

ROUNDS = 6
COLONY = "colony"
RESEARCH = "research"


class SiderealOptions(Options, frozen=True):
    mode: Literal["full", "auctioneer"] = Field(
        default="full", title="Mode", description="Auctioneer runs only the tracks, bids and clock, for a real box"
    )
    live_bidding: bool = Field(default=True, title="Live bidding", description="Off is the base game's sealed auction")
    advanced_colonies: bool = Field(
        default=True, title="Advanced colonies", description="B and C colonies from the second round on"
    )
    caylion_halving: bool = Field(
        default=True, title="Caylion halving", description="The Plutocracy's colony bids count half"
    )
    exact_scoring: bool = Field(
        default=False, title="Exact scoring", description="Leftover goods score in twelfths, with no rounding"
    )


class Holding(BaseModel):
    """A card in play. `lender` is the seat that it goes home to at the end of the round."""

    id: int
    card: str
    upgraded: bool = False
    lender: Seat | None = None
    used: bool = False
    seed: bool = False
    marked: bool = False
    harvested: bool = False
    factories: int = 0
    """How many wild cubes it makes more."""
    added: dict[str, int] = {}
    """Its orbital factories, by colour."""
    species: str = ""
    """Whose version of a technology it is."""
    ran: list[int] = []
    """The slots of its converters that have run in this trade phase, once for each time."""
    serviced: dict[int, Seat | None] = {}
    """The slots with a service token. Until its converter has run, each has the seat that it would go back to."""

    @property
    def extra_outputs(self) -> Counter[str]:
        return Counter(self.added) + Counter(a=self.factories)

    @property
    def most_runs(self) -> int:
        return 2 if self.seed else 1

    @property
    def ref(self) -> Ref:
        return Ref("holding", str(self.id))

    def notes(self) -> str:
        """What sets it apart from a fresh card, in brackets."""
        notes = {"upgraded": self.upgraded, "seed": self.seed, "cross colonized": self.marked, "used": self.used}
        notes |= {"harvested": self.harvested, "serviced": bool(self.serviced)}
        notes[f"+{shown(self.extra_outputs)}"] = bool(self.factories or self.added)
        applying = ", ".join(note for note, applies in notes.items() if applies)
        return f" ({applying})" if applying else ""


class Player(BaseModel):
    faction: str = ""
    goods: dict[str, int] = {}
    donations: dict[str, int] = {}
    """Held apart: they can be traded or given, but not spent."""
    parcels: list[dict[str, int]] = []
    """Donations that must each go whole to one player."""
    heir: Seat | None = None
    """Who gets the donations that are left when this trade phase closes."""
    received: dict[str, int] = {}
    """The part of `goods` that came as other players' donations. It is spent last."""
    cards: list[Holding] = []
    unbuilt: list[str] = []
    teams: list[str] = []
    invented: list[str] = []
    """This round's inventions, until they are shared; for the Society of Falling Light, until traded."""
    licences: list[str] = []
    approached: list[Seat] = []
    """Who has had an offer from this player this round, so that a computer player need not ask twice."""
    offers_to: dict[Seat, int] = {}
    """How many offers each has had from this player this round."""
    refused_by: dict[Seat, list[list[str]]] = {}
    """The items in the last few of them that each has declined or countered."""
    reluctance: dict[Seat, int] = {}
    """It rises when that player turns down an offer of this one's, and falls a little when they accept one."""
    defaulted: bool = False
    open_points: int = 0
    """The part of its score that anyone could have counted from what was announced."""
    regret: int = 0
    round_support: int = 0
    constraints_sold: int = 0
    """In this round."""
    dice: list[int] = []
    research_side: str = ""
    declared: dict[str, int] = {}
    """With a real box: how many cards of each track the player holds, which breaks sealed ties."""


class Leg(BaseModel):
    """What one party hands another. None is whoever accepts an open offer; `due` makes it a promise."""

    giver: Seat | None
    taker: Seat | None
    items: dict[str, int]
    due: int | None = None
    every: bool = False
    """It is paid in each round from the next until `due`."""
    instead: dict[str, int] = {}
    """What the player who accepts may choose in place of `items`."""


class Offer(BaseModel):
    """Never edited: new terms get a new number."""

    number: int
    maker: Seat
    legs: list[Leg]
    note: str = ""
    accepted: list[Seat] = []


class Debt(BaseModel):
    number: int
    debtor: Seat
    creditor: Seat
    goods: dict[str, int]
    due: int


class Sidereal(Game[SiderealPack]):
    options: SiderealOptions
    players: list[Player] = []
    vp: Annotated[dict[Seat, int], SEALED] = {}
    decks: dict[str, Deck] = {}
    lots: list[Lot] = []
    marks: dict[str, str] = {}
    """The lots that are cross colonized, each with the Syndicate's card that it would upgrade."""
    marked_in_round: int = 0
    offers: list[Offer] = []
    debts: list[Debt] = []
    notes: list[str] = []
    protected: dict[int, list[Seat]] = {}
    """By round, those who are safe from theft since they have traded with the thief."""
    numbers_used: Annotated[Counter[str], KEPT] = Counter()
    """An offer's number must never come to mean other terms, even after an undo."""

    @cached_property
    def last_needs(self) -> dict[Seat, tuple[object, object]]:
        """Not stored. For each seat, what it was last found to need, after the facts from which that followed."""
        return {}

    def inherit(self, original: Self) -> None:
        self.last_needs.update(original.last_needs)

    @property
    def full(self) -> bool:
        return self.options.mode == "full"

    def next_number(self, series: str) -> int:
        self.numbers_used[series] += 1
        return self.numbers_used[series]

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other != seat and other not in self.conceded]

    def faction(self, seat: Seat) -> Faction:
        return self.pack.faction[self.players[seat].faction]

    def has(self, seat: Seat, trait: Trait) -> bool:
        return trait in self.faction(seat).traits

    def seats_with(self, trait: Trait) -> list[Seat]:
        return [seat for seat in self.seats if self.has(seat, trait)]

    def card(self, holding: Holding) -> Card:
        return self.pack.version(holding.card, holding.species) if holding.species else self.pack.card[holding.card]

    def version_for(self, seat: Seat | None, name: str) -> Card:
        """A card as that seat would hold it."""
        return self.pack.version(name, "" if seat is None else self.faction(seat).species)

    def own_cards(self, seat: Seat) -> list[Card]:
        """All that the pack gives the seat's faction, in play or not."""
        return self.pack.cards_of.get(self.players[seat].faction, [])

    def face(self, holding: Holding) -> Face:
        return self.card(holding).face(holding.upgraded)

    def label(self, holding: Holding) -> str:
        return holding.card if holding.lender is None else f"{who(holding.lender)}'s {holding.card}"

    def held(self, seat: Seat, number: str) -> Holding:
        return next(holding for holding in self.players[seat].cards if str(holding.id) == number)

    def cards_in_play(self) -> list[Holding]:
        return [holding for player in self.players for holding in player.cards]

    def second_half(self, holding: Holding) -> Holding | None:
        """If it is in the same hands as its first."""
        name = self.pack.second_half.get(holding.card)
        if name is None:
            return None
        hands = (player.cards for player in self.players if any(other.id == holding.id for other in player.cards))
        return next((other for cards in hands for other in cards if other.card == name), None)

    def colonies(self, seat: Seat) -> list[Holding]:
        return [holding for holding in self.players[seat].cards if self.card(holding).terrain]

    def powers(self, seat: Seat) -> list[Power]:
        powered = [holding for holding in self.players[seat].cards if holding.card in self.pack.with_lasting_powers]
        return [power for holding in powered for power in self.face(holding).lasting]

    def support(self, seat: Seat) -> int:
        return self.faction(seat).support + self.powers(seat).count(Power.SUPPORT) + self.players[seat].round_support

    def support_used(self, seat: Seat) -> int:
        return sum(self.card(colony).support_needed for colony in self.colonies(seat))

    def tie_breaker(self, seat: Seat) -> float:
        raised = self.has(seat, Trait.CROSS_COLONIZES) and Power.TIE_NINE in self.powers(seat)
        return 9 if raised else self.faction(seat).tie_breaker

    def ships(self, seat: Seat) -> int:
        return self.players[seat].goods.get(SHIP, 0)

    def lot(self, code: str) -> Lot:
        return next(lot for lot in self.lots if lot.code == code)

    def track(self, track: str) -> list[Lot]:
        return [lot for lot in self.lots if lot.track == track]

    def gain(self, seat: Seat, goods: Mapping[str, int], *, donated: bool = False, source: str = "your cards") -> None:
        """Points that are not donations go to the secret score, and only their owner is told of them."""
        player = self.players[seat]
        cubes = Counter(goods)
        if donated:
            player.donations = dict(Counter(player.donations) + cubes)
        else:
            self.score(seat, cubes.pop(VP, 0), f"from {source}")
            player.goods = dict(Counter(player.goods) + cubes)

    def spend(self, seat: Seat, goods: Mapping[str, int]) -> None:
        player = self.players[seat]
        player.goods = dict(Counter(player.goods) - Counter(goods))
        if player.received:
            player.received = dict(Counter(player.received) & Counter(player.goods))

    def score(self, seat: Seat, points: int, reason: str) -> None:
        """`reason` follows the points, as in "+2 VP for inventing Nanotechnology"."""
        if points:
            self.vp[seat] += points
            self.tell((seat,), f"{points:+} VP {reason}, making {self.vp[seat]}.")

    def score_openly(self, seat: Seat, points: int, reason: str) -> None:
        """For printed points, when the table is told of the deed that earns them."""
        self.players[seat].open_points += points
        self.score(seat, points, reason)

    def deal(self, seat: Seat, card: str) -> Holding:
        holding = Holding(id=self.next_number("card"), card=card)
        if self.pack.card[card].deck == "technology":
            holding.species = self.faction(seat).species
        self.players[seat].cards.append(holding)
        return holding


def any_public(goods: Mapping[str, int]) -> bool:
    """Whether the table would hear of any of these goods."""
    return any(count for code, count in goods.items() if code != VP)


def publicly(goods: Mapping[str, int]) -> str:
    """Goods as the table hears of them, which is without points."""
    return shown({code: count for code, count in goods.items() if code != VP})
