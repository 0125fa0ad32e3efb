"""The Hacan's trade in action cards. Only the two players learn which cards are meant."""

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Seat,
    SeatChoice,
    Step,
    Turn,
    Values,
    read,
    strong,
    who,
)
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules import hands
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.state import Ti3

MOST_OFFERS = 6


def swap_action(game: Ti3, seat: Seat, made: int, then: Step[Ti3]) -> list[Action]:
    partners = [seat_option(game, other) for other in game.others(seat) if game.hands[other]]
    if not (game.has(seat, Trait.SWAP_CARDS) and game.hands[seat] and partners and made < MOST_OFFERS):
        return []

    def offer(values: Values) -> Flow:
        game.bar_undo()
        partner = read.seat(values, "partner")
        game.announce(f"{who(seat)} offers {who(partner)} an action card, in private.")
        return [Swap(seat=partner, other=seat, offered=read.choice(values, "card")), then]

    form = [
        Choice("card", "Your card", hands.card_options(game, game.hands[seat])),
        SeatChoice("partner", "With", partners, word="with"),
    ]
    return [Action("swap", "Offer to swap a card", form, do=offer, weight=0.5)]


class Swap(Turn[Ti3], tag="ti3.swap"):
    """`other` has `offered` a card. The seat names one back, which `other` then accepts in place of `wanted`."""

    other: Seat
    offered: str
    wanted: str = ""

    def run(self, game: Ti3) -> Flow:
        # Hands are looked into only on acceptance, or the way in which this closed would show what they hold.
        return WAIT if game.hands[self.seat] and game.hands[self.other] else None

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
        if self.wanted:
            answer = Action("accept", "Accept", do=accept)
            text = f"{who(self.other)} offers {strong(self.offered)} for your {self.wanted}. "
        else:
            answer = Action("counter", "Offer one back", form, do=name)
            text = f"{who(self.other)} offers {strong(self.offered)}. "
        actions = [answer, Action("decline", "Decline", do=decline, aliases=("no",))]
        return Ask(text + game.pack.action[self.offered].text, actions, Move(action="decline"))
