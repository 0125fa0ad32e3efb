"""The Hacan's trade in action cards. Only the two players learn which cards are meant."""

from collections.abc import Iterator

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Number,
    Refusal,
    Seat,
    SeatChoice,
    Step,
    Turn,
    Values,
    counted,
    read,
    strong,
    who,
)
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules import hands, money
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.state import Ti3

MOST_OFFERS = 6


def swap_action(game: Ti3, seat: Seat, made: int, then: Step[Ti3]) -> list[Action]:
    """One of the two must have the Hacan's ability. Naming a price makes it a sale, or at 0 a gift."""
    partners = [
        other for other in game.others(seat) if game.has(seat, Trait.SWAP_CARDS) or game.has(other, Trait.SWAP_CARDS)
    ]
    if not (game.hands[seat] and partners and made < MOST_OFFERS):
        return []

    def form(values: Values) -> Iterator[Field]:
        yield Choice("card", "Your card", hands.card_options(game, game.hands[seat]))
        yield SeatChoice("partner", "With", [seat_option(game, other) for other in partners], word="with")
        partner = read.seat(values, "partner")
        label = "Price in trade goods, with 0 for a gift. Leave it out to ask for a card"
        goods, unit = game.players[partner].goods, "tg|trade good|good"
        yield Number("price", label, 0, goods, unit=unit, word="for", optional=bool(game.hands[partner]))

    def offer(values: Values) -> Flow:
        game.bar_undo()
        partner, card = read.seat(values, "partner"), read.choice(values, "card")
        price = read.optional_number(values, "price")
        game.announce(f"{who(seat)} offers {who(partner)} an action card, in private.")
        return [Swap(seat=partner, other=seat, offered=card, price=price), then]

    def summary(values: Values) -> str:
        price = read.optional_number(values, "price")
        terms = "for a card" if price is None else _terms(price)
        return f"Offer {read.choice(values, 'card')} to {who(read.seat(values, 'partner'))} {terms}"

    return [Action("swap", "Swap, sell or give a card", form, do=offer, summary=summary, weight=0.5)]


def _terms(price: int) -> str:
    return f"for {counted(price, 'trade good')}" if price else "as a gift"


class Swap(Turn[Ti3], tag="ti3.swap"):
    """`other` has `offered` a card. The seat names one back, which `other` then accepts in place of `wanted`."""

    other: Seat
    offered: str
    wanted: str = ""
    price: int | None = None
    """If set, the card is for sale, and none comes back."""

    def run(self, game: Ti3) -> Flow:
        # Hands are looked into only on acceptance, or the way in which this closed would show what they hold.
        can_answer = self.price is not None or game.hands[self.seat]
        return WAIT if can_answer and game.hands[self.other] else None

    def title(self, game: Ti3) -> str:
        return f"answer {who(self.other)}'s offer of a card"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def name(values: Values) -> Flow:
            game.bar_undo()
            return Swap(seat=self.other, other=seat, offered=read.choice(values, "card"), wanted=self.offered)

        def accept(_: Values) -> None:
            if self.wanted not in game.hands[seat] or self.offered not in game.hands[self.other]:
                game.announce(f"{who(seat)} and {who(self.other)} make no swap.")
                return
            game.announce(f"{who(seat)} and {who(self.other)} swap an action card.")
            for giver, taker, card in ((seat, self.other, self.wanted), (self.other, seat, self.offered)):
                game.hands[giver].remove(card)
                hands.take(game, taker, [card])

        def decline(_: Values) -> None:
            game.announce(f"{who(seat)} and {who(self.other)} make no swap.")

        form = [Choice("card", "Your card", hands.card_options(game, game.hands[seat]))]
        if self.price is not None:
            answer = Action("accept", "Accept", do=lambda _: self._buy(game), check=lambda _: self._require_price(game))
            text = f"{who(self.other)} offers {strong(self.offered)} {_terms(self.price)}. "
        elif self.wanted:
            answer = Action("accept", "Accept", do=accept)
            text = f"{who(self.other)} offers {strong(self.offered)} for your {self.wanted}. "
        else:
            answer = Action("counter", "Offer one back", form, do=name)
            text = f"{who(self.other)} offers {strong(self.offered)}. "
        actions = [answer, Action("decline", "Decline", do=decline, aliases=("no",))]
        return Ask(text + game.pack.action[self.offered].text, actions, Move(action="decline"))

    def _require_price(self, game: Ti3) -> None:
        if (goods := game.players[self.seat].goods) < (self.price or 0):
            raise Refusal(f"You have only {counted(goods, 'trade good')}.")

    def _buy(self, game: Ti3) -> Flow:
        if self.offered not in game.hands[self.other]:
            game.announce(f"{who(self.seat)} and {who(self.other)} make no trade.")
            return None
        game.announce(f"{who(self.seat)} takes an action card from {who(self.other)} {_terms(self.price or 0)}.")
        money.move_goods(game, self.seat, self.other, self.price or 0)
        game.hands[self.other].remove(self.offered)
        hands.take(game, self.seat, [self.offered])
        return hands.Discard(seat=self.seat)
