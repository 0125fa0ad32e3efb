"""A strategic action: the primary, and then everyone else's chance at the secondary."""

from rulesets.kernel import Action, Flow, Seat, Step, Together, Values, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.content.terms import Strategy, Timing
from rulesets.ti3.rules import hands
from rulesets.ti3.rules.counters import Allot
from rulesets.ti3.rules.tidy import Tidy
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.council import Convene
from rulesets.ti3.strategy.diplomacy import Diplomacy
from rulesets.ti3.strategy.imperial import Imperial
from rulesets.ti3.strategy.secondaries import Follow, Followed
from rulesets.ti3.strategy.technology import Research
from rulesets.ti3.strategy.trade import Trade
from rulesets.ti3.strategy.warfare import Recall


def unplayed(game: Ti3, seat: Seat) -> list[Strategy]:
    return [card for card in game.players[seat].strategies if card not in (*game.spent, Strategy.INITIATIVE)]


def _primary(game: Ti3, seat: Seat, card: Strategy) -> list[Step[Ti3]]:
    if card is Strategy.POLITICAL:
        return [*hands.draw(game, seat, 3), Tidy(), Allot(seat=seat, number=1), Convene(seat=seat)]
    steps: dict[Strategy, Step[Ti3]] = {
        Strategy.DIPLOMACY: Diplomacy(seat=seat),
        Strategy.LOGISTICS: Allot(seat=seat, number=4),
        Strategy.TRADE: Trade(seat=seat),
        Strategy.WARFARE: Recall(seat=seat),
        Strategy.TECHNOLOGY: Research(seat=seat, free=True),
        Strategy.IMPERIAL: Imperial(seat=seat),
    }
    return [steps[card]]


def strategic_action(game: Ti3, seat: Seat, card: Strategy) -> Action:
    def play(_: Values) -> Flow:
        game.spent.append(card)
        game.announce(strong(f"{who(seat)} plays {card}."))
        moment = Occasion(timings=[Timing.PRIMARY], key=card.value, picks={"strategy": [card.value]})
        follows = [Follow(seat=other, card=card) for other in game.others(seat)]
        return [
            *_primary(game, seat, card),
            Offer.of(moment, game.seats, f"{who(seat)} has finished the primary of {card}."),
            *([Together.of(follows)] if game.options.together else follows),
            Followed(card=card),
            Tidy(),
        ]

    aliases = ("strategy", "primary", f"play {card.lower()}")
    return Action(card.lower(), f"Play {card}", do=play, aliases=aliases, weight=2)
