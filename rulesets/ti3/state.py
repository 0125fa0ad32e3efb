"""The stored state of a game of Twilight Imperium, and which modifiers apply in it."""

from collections.abc import Iterator
from typing import Annotated

from rulesets.kernel import SEALED, Deck, Game, Seat, starting_from
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.terms import NUMBER, Strategy
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.options import Ti3Options
from rulesets.ti3.pieces import Activation, Agreement, Council, Die, Fight, Lasting, Law, Player, System, World


class Ti3(Game[Ti3Pack]):
    options: Ti3Options
    players: list[Player] = []
    ring: list[Seat] = []
    """The seats clockwise, by where their homes are."""
    speaker: Seat = 0
    ahead_in_tie: Seat | None = None
    """Whom the Speaker has put first, of those who act before Initiative this round."""

    systems: dict[str, System] = {}
    worlds: dict[str, World] = {}
    tile_box: Deck = Deck(name="tiles")
    tile_hands: Annotated[dict[Seat, list[str]], SEALED] = {}
    laid_blank: list[Seat] = []
    face_down: str = ""
    """Where the top tile of the box will go, with five players."""

    action_deck: Deck = Deck(name="action")
    political_deck: Deck = Deck(name="political")
    stage_one: Deck = Deck(name="stage I")
    stage_two: Deck = Deck(name="stage II")
    hands: Annotated[dict[Seat, list[str]], SEALED] = {}
    looking: Annotated[dict[Seat, list[str]], SEALED] = {}
    """Cards lifted from a deck for one seat to put in order."""
    seen: Annotated[dict[Seat, list[str]], SEALED] = {}
    """A copy of the hand that a seat is choosing from."""
    spread: list[str] = []
    secrets: Annotated[dict[Seat, str], SEALED] = {}
    open_secrets: list[str] = []
    """Those that a player might have."""
    objectives: list[str] = []
    domain_deck: Deck = Deck(name="domain")
    """A planet's counter is drawn when someone first looks at it."""
    probes: Annotated[dict[Seat, dict[str, str]], SEALED] = {}
    """The face-down counters that each seat has seen, by planet."""

    bonus: dict[Strategy, int] = {}
    spent: list[Strategy] = []
    agreements: list[Agreement] = []
    laws: list[Law] = []
    lasting: list[Lasting] = []
    plays: list[str] = []
    """What has been played this round, on what, so that no second copy can be."""
    by_hand: int = 0
    """The last round in which a card that is not automated was played."""
    serial: int = 0

    activation: Activation | None = None
    fight: Fight | None = None
    dice: dict[Seat, list[Die]] = {}
    council: Council | None = None

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def clockwise(self, first: Seat) -> list[Seat]:
        return [seat for seat in starting_from(first, self.ring) if not self.players[seat].eliminated]

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.clockwise(seat) if other != seat]

    def left_of(self, seat: Seat) -> Seat:
        return next(iter(self.others(seat)), seat)

    def neighbours(self, seat: Seat) -> list[Seat]:
        others = self.others(seat)
        return list(dict.fromkeys(others[:1] + others[-1:]))

    def initiative(self, seat: Seat) -> int:
        if self.has(seat, Trait.FIRST_TO_ACT):
            return 0
        return min((NUMBER[card] for card in self.players[seat].strategies), default=len(NUMBER) + 1)

    def order(self) -> list[Seat]:
        """The order of play. Until every card is picked, it is clockwise from the Speaker."""
        seats = self.clockwise(self.speaker)
        if not all(self.players[seat].strategies for seat in seats):
            return seats
        return sorted(seats, key=lambda seat: (self.initiative(seat), seat != self.ahead_in_tie))

    def holder(self, card: Strategy) -> Seat | None:
        return next((seat for seat in self.seats if card in self.players[seat].strategies), None)

    def modifiers(self, seat: Seat, trait: Trait, subject: str = "") -> Iterator[tuple[str, int]]:
        """The source and amount of each that applies. One with no subject applies to every subject."""
        player = self.players[seat]
        for source, about, amount in self.pack.grants[trait]:
            if about in ("", subject) and (source in player.techs or source in player.abilities):
                yield source, amount
        for effect in self.lasting:
            applies = effect.trait is trait and effect.seat in (None, seat) and effect.subject in ("", subject)
            if applies and effect.span is not Span.NEXT_ROUND:
                yield effect.source, effect.amount

    def plus(self, seat: Seat, trait: Trait, subject: str = "") -> int:
        return sum([amount for _, amount in self.modifiers(seat, trait, subject)])

    def cause(self, seat: Seat, trait: Trait, subject: str = "") -> str:
        """The name of something that gives the trait, if anything does."""
        for source, _ in self.modifiers(seat, trait, subject):
            return source
        return ""

    def has(self, seat: Seat, trait: Trait, subject: str = "") -> bool:
        return bool(self.cause(seat, trait, subject))

    def conclude(self, news: str) -> None:
        """Announce something that also belongs in the report of the fight."""
        self.announce(news)
        if self.fight:
            self.fight.ending.append(news)

    def invest(self, seat: Seat) -> None:
        """Note that a card or an ability has been spent on this round of the fight, if there is one."""
        if self.fight and seat in self.fight.sides:
            self.fight.invested[seat] = self.fight.round

    def lapse(self, span: Span, seat: Seat | None = None) -> None:
        self.lasting = [effect for effect in self.lasting if effect.span is not span or seat not in (None, effect.seat)]
