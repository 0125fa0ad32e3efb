"""The state of a game of 4D Space, and what can be read off it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.content.effects import Lasting
from rulesets.fourd.content.pack import Card, FourDPack, Kind, Source
from rulesets.kernel import Deck, Game, Options, Seat, starting_from, who


class FourDOptions(Options, frozen=True):
    rounds: Literal[1, 2, 3, 4, 5, 6, 7, 8] = Field(
        default=8, title="Rounds", description="8 is the full game; 4 makes a short evening"
    )
    all_pay: bool = Field(
        default=False, title="All bidders pay", description="Every bid for first pick is paid, not only the winner's"
    )
    edict_cap: bool = Field(
        default=False, title="Capped edicts", description="One edict may grant at most 3 VP or move at most $5"
    )
    active_planets_only: bool = Field(
        default=False, title="Only active planets score", description="A planet scores its 2 VP once colonized"
    )
    brisk: bool = Field(
        default=False,
        title="Brisk (a variant)",
        description="Deals, edicts and invasions are each submitted together, not in turn",
    )


class Holding(BaseModel):
    card: str
    active: bool = False
    last_round: int | None = None


class Award(BaseModel):
    """Victory points that no card in play accounts for."""

    source: Literal["edict", "event", "gm"]
    vp: int


class Empire(BaseModel):
    species: str = ""
    money: int = 0
    holdings: list[Holding] = []
    borrowed: list[str] = []
    awards: list[Award] = []
    military_adjustment: int = 0
    penalized_rounds: list[int] = []
    last_deal_round: int = 0
    peace_offered_to: list[Seat] = []
    peace_made_with: list[Seat] = []
    """In this round."""
    last_accusation_round: int = 0
    assaults: list[int] = []
    """For each of its invasions, the bid that the defender needed in order to hold."""
    defenses: list[int] = []
    """What it bid each time that it was invaded and could have held."""


class War(BaseModel):
    declarer: Seat
    target: Seat
    illegal: bool = False

    @property
    def sides(self) -> set[Seat]:
        return {self.declarer, self.target}


class Promise(BaseModel):
    by: Seat
    to: Seat
    text: str
    round: int
    status: Literal["open", "kept", "broken"] = "open"
    due: bool = False
    """Whoever received it has been asked whether it was kept."""
    attacked: bool = False
    """Its maker attacked its receiver while it ran, and had not been attacked first."""


class Buyout(BaseModel):
    """Starting money owed to a rival for giving up a species, due if the payer gets it."""

    species: str
    payer: Seat
    payee: Seat
    amount: int


class FourD(Game[FourDPack]):
    options: FourDOptions
    ring: list[Seat] = []
    first: Seat | None = None
    empires: list[Empire] = []
    claims: dict[str, list[Seat]] = {}
    buyouts: list[Buyout] = []
    deck: Deck = Deck(name="discovery")
    row: list[str] = []
    wars: list[War] = []
    edicts: list[Edict] = []
    edicts_passed: int = 0
    edicts_failed: int = 0
    promises: list[Promise] = []

    @property
    def order(self) -> list[Seat]:
        return self.ring if self.first is None else starting_from(self.first, self.ring)

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.order if other != seat]

    def playing_others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.others(seat) if other not in self.conceded]

    def card(self, card: str) -> Card:
        return self.pack.by_id[card]

    def held(self, seat: Seat, kind: Kind | None = None, *, active: bool | None = None) -> list[Holding]:
        return [
            holding
            for holding in self.empires[seat].holdings
            if active in (None, holding.active) and kind in (None, self.card(holding.card).kind)
        ]

    def holding(self, seat: Seat, card: str) -> Holding:
        return next(holding for holding in self.empires[seat].holdings if holding.card == card)

    def hand_over(self, card: str, giver: Seat, taker: Seat) -> None:
        holding = self.holding(giver, card)
        self.empires[giver].holdings.remove(holding)
        self.empires[taker].holdings.append(holding)

    def discard(self, seat: Seat, card: str) -> None:
        self.empires[seat].holdings.remove(self.holding(seat, card))
        self.deck.discards.append(card)

    def sources(self, seat: Seat) -> Iterator[Source]:
        """The species and active cards that affect a seat."""
        if species := self.empires[seat].species:
            yield self.pack.species_by_name[species]
        yield from (self.card(holding.card) for holding in self.held(seat, active=True))

    def bonus(self, seat: Seat, kind: Lasting) -> int:
        return sum(effect.amount for source in self.sources(seat) for effect in source.lasting if effect.kind is kind)

    def military(self, seat: Seat) -> int:
        return self.empires[seat].military_adjustment + sum(source.military for source in self.sources(seat))

    def defense(self, seat: Seat, planet: str) -> int:
        return max(0, self.card(planet).defense + self.bonus(seat, Lasting.FORTIFY))

    def income(self, seat: Seat) -> int:
        planets = sum(self.card(holding.card).income for holding in self.held(seat, Kind.PLANET, active=True))
        climate = Lasting.WAR_INCOME if self.enemies(seat) else Lasting.PEACE_INCOME
        return max(0, planets + self.bonus(seat, Lasting.INCOME) + self.bonus(seat, climate))

    def own_resources(self, seat: Seat) -> list[str]:
        planets = self.held(seat, Kind.PLANET, active=True)
        found = {resource for holding in planets for resource in self.card(holding.card).resources}
        return [resource for resource in self.pack.resources if resource in found]

    def resources(self, seat: Seat) -> set[str]:
        """Own, borrowed, and shared by edict."""
        owners = self.seats if self.binding(Template.SHARE, seat) else [seat]
        return {resource for owner in owners for resource in self.own_resources(owner)} | {*self.empires[seat].borrowed}

    def war(self, one: Seat, other: Seat) -> War | None:
        return next((war for war in self.wars if war.sides == {one, other}), None)

    def enemies(self, seat: Seat) -> list[Seat]:
        return [other for war in self.wars if seat in war.sides for other in war.sides - {seat}]

    def illegal_wars(self, seat: Seat) -> list[War]:
        return [war for war in self.wars if war.illegal and war.declarer == seat]

    def penalized(self, seat: Seat) -> bool:
        return self.round in self.empires[seat].penalized_rounds or bool(self.illegal_wars(seat))

    def binding(self, template: Template, seat: Seat) -> list[Edict]:
        """The edicts of a kind that apply to a seat now, newest first."""
        return [
            edict
            for edict in reversed(self.edicts)
            if edict.template is template and edict.first_round <= self.round and edict.covers(seat)
        ]

    def gain(self, seat: Seat, amount: int) -> None:
        """Add to a purse, or take from it. Money over an edict's cap goes to the bank."""
        empire = self.empires[seat]
        empire.money += amount
        for cap in self.binding(Template.CAP, seat)[:1]:
            if empire.money > cap.amount:
                self.announce(f"{who(seat)} gives ${empire.money - cap.amount} to the bank under {cap.label}.")
                empire.money = cap.amount

    def lose(self, seat: Seat, amount: int) -> int:
        """Take as much of an amount as the seat has, and return what was taken."""
        taken = min(amount, self.empires[seat].money)
        self.empires[seat].money -= taken
        return taken

    def earn(self, seat: Seat, ability: Lasting, occasion: str) -> None:
        if amount := self.bonus(seat, ability):
            self.announce(f"{who(seat)} gains ${amount} for {occasion}.")
            self.gain(seat, amount)
