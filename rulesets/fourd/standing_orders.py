"""The standing orders that a player may give. Each question follows its own."""

from collections.abc import Iterator

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.rules.passing import BALLOT, DEFEND, PASSES, RANK, SHOP, STORM, pass_ahead, pass_one_more
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Lasts,
    Number,
    Option,
    Ranking,
    Seat,
    Several,
    Values,
    listed,
    seat_options,
    standing_order,
    who,
)

_MOST_MONEY = 999
_CALLS = [
    Option("alone", "Fight alone", aliases=("alone",)),
    Option("anyone", "Ask anyone for help", aliases=("anyone",)),
]


def standing_orders(game: FourD, seat: Seat) -> Iterator[Action]:
    yield pass_ahead(game, seat)
    yield pass_one_more(game, seat)
    if game.row:
        yield standing_order(game, seat, _rank(game), Lasts.ONCE_THIS_ROUND)
    if game.phase in ("discover", "develop"):
        yield standing_order(game, seat, _shop(game, seat), Lasts.ROUND)
    if game.round:
        yield standing_order(game, seat, _ballot(game), Lasts.ROUND)
        yield standing_order(game, seat, _battle(STORM, "Invasion bid", "When you invade, bid"), Lasts.ROUND)
        yield standing_order(game, seat, _battle(DEFEND, "Standing defense", "When invaded, bid"), Lasts.GAME)


def in_force(game: FourD, seat: Seat) -> dict[str, str]:
    return {
        topic: order.text or f"{PASSES[topic]} ({(Lasts.ROUND if order.last_round else Lasts.GAME).value})"
        for topic, order in game.standing_of(seat).items()
    }


def _rank(game: FourD) -> Action:
    cards = [Option(card, card, game.card(card).text) for card in game.row]
    return Action(
        RANK,
        "Rank the row",
        [Ranking("cards", "Cards, best first", cards)],
        summary=lambda values: f"Pick {', or else '.join(values['cards'])}",
        example=f"rank {', '.join(game.row[:2])}",
    )


def _shop(game: FourD, seat: Seat) -> Action:
    waiting = [holding.card for holding in game.held(seat, active=False)]
    cards = waiting + [card for card in game.row if game.card(card).kind is not Kind.EVENT]

    def form(values: Values) -> Iterator[Field]:
        options = [Option(card, card, game.card(card).text) for card in cards]
        yield Ranking("cards", "Activate, in this order", options, optional=True)
        yield Number("keep", "Money to keep", 0, _MOST_MONEY, "$", word="keep", optional=True)
        if any(game.card(card).kind is Kind.ESPIONAGE for card in values["cards"]):
            yield Choice("victim", "Play Espionage on", seat_options(game.others(seat)), word="on")

    def summary(values: Values) -> str:
        if not values["cards"]:
            return "Activate nothing"
        victim = f", with Espionage on {who(int(values['victim']))}" if "victim" in values else ""
        keep = f", keeping ${values['keep']}" * bool(values["keep"])
        return f"Activate whichever you hold and can afford of {', then '.join(values['cards'])}{victim}{keep}"

    example = f"shop {cards[0]} keep $2" if cards else "shop"
    return Action(SHOP, "Shopping list", form, summary=summary, example=example, review=True)


def _ballot(game: FourD) -> Action:
    others = [
        Option("deny", "Deny"),
        Option("accept", "Accept"),
        Option("ask", "Ask me", aliases=("ask",)),
    ]
    form = [
        Several("friends", "Accept edicts proposed by", seat_options(game.order), optional=True),
        Choice("others", "On other edicts", others, word="else"),
    ]

    def summary(values: Values) -> str:
        rest = "be asked about" if values["others"] == "ask" else values["others"]
        if not values["friends"]:
            return f"{rest.capitalize()} every edict but your own, which you accept"
        friends = listed(who(int(each)) for each in values["friends"])
        return f"Accept your own edicts and those of {friends}, and {rest} the rest"

    return Action(BALLOT, "Vote ahead", form, summary=summary, example=f"ballot {who(game.ring[0])} else deny")


def _battle(key: str, label: str, lead: str) -> Action:
    form = [Number("amount", "Bid at most", 0, _MOST_MONEY, "$"), Choice("call", "Help", _CALLS, optional=True)]

    def summary(values: Values) -> str:
        call = "ask anyone for help" if values["call"] == "anyone" else "fight alone"
        return f"{lead} up to ${values['amount']}, but no more than makes victory sure, and {call}"

    return Action(key, label, form, summary=summary, example=f"{key} $3 anyone")
