"""The standing orders that a player may give. Each question follows its own."""

from collections.abc import Iterator

from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import card_option
from rulesets.fourd.rules.passing import PASSES
from rulesets.fourd.rules.topics import BALLOT, DEFEND, RANK, SHOP, STORM
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Lasts,
    Move,
    Number,
    Option,
    Ranking,
    Seat,
    SeatChoice,
    Several,
    Standing,
    Values,
    listed,
    read,
    seat_options,
    standing_order,
    who,
)

_MOST_MONEY = 999
_TURNS = [Option(turn, turn, meaning) for turn, meaning in PASSES.items()]
_CALLS = [
    Option("alone", "Fight alone", aliases=("alone",)),
    Option("anyone", "Ask anyone for help", aliases=("anyone",)),
]


def standing_orders(game: FourD, seat: Seat) -> Iterator[Action]:
    yield _pass_ahead(game, seat)
    yield _pass_one_more(game, seat)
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


def _passed_ahead(game: FourD, seat: Seat) -> list[str]:
    return [turn for turn in PASSES if turn in game.standing_of(seat)]


def _pass_ahead(game: FourD, seat: Seat) -> Action:
    def lasting(values: Values) -> list[str]:
        """With no span given, a turn that is passed every round stays so."""
        turns = read.several(values, "turns")
        if span := read.optional_choice(values, "span"):
            return list(turns) if span == "always" else []
        orders = game.standing_of(seat)
        return [turn for turn in turns if turn in orders and orders[turn].last_round is None]

    def store(values: Values) -> None:
        always = lasting(values)
        for turn in PASSES:
            order = _pass_order(game, always=turn in always) if turn in read.several(values, "turns") else None
            game.set_standing(seat, turn, order)

    def summary(values: Values) -> str:
        always = lasting(values)
        once = [turn for turn in read.several(values, "turns") if turn not in always]
        by_span = {"This round": once, "Every round": always}
        said = [f"{when} you will pass on: {listed(turns)}" for when, turns in by_span.items() if turns]
        return ". ".join(said) or "You will be asked on every turn"

    spans = [Option("round", "This round"), Option("always", "Every round", aliases=("always",))]
    form = [
        Several("turns", "Pass on", _TURNS, optional=True),
        Choice("span", "For how long", spans, word="for", optional=True),
    ]
    return Action(
        "ahead",
        "Pass ahead",
        form,
        do=store,
        summary=summary,
        prefill={"turns": _passed_ahead(game, seat)},
        example="ahead deal, edict",
        standing=True,
    )


def _pass_one_more(game: FourD, seat: Seat) -> Action:
    """The typed `no deal`, which leaves the seat's other passes as they are."""

    def store(values: Values) -> None:
        for turn in read.several(values, "turns"):
            game.set_standing(seat, turn, game.standing_of(seat).get(turn) or _pass_order(game, always=False))

    return Action(
        "no",
        "Pass a turn ahead",
        [Several("turns", "Pass on", _TURNS)],
        do=store,
        summary=lambda values: f"This round you will pass on: {listed(read.several(values, 'turns'))}",
        unlisted=True,
        standing=True,
    )


def _pass_order(game: FourD, *, always: bool) -> Standing:
    return Standing(move=Move(action="pass"), last_round=None if always else max(game.round, 1))


def _rank(game: FourD) -> Action:
    cards = [card_option(game.pack, card) for card in game.row]
    return Action(
        RANK,
        "Rank the row",
        [Ranking("cards", "Cards, best first", cards)],
        summary=lambda values: f"Pick {', or else '.join(read.several(values, 'cards'))}",
        example=f"rank {', '.join(game.row[:2])}",
    )


def _shop(game: FourD, seat: Seat) -> Action:
    waiting = [holding.card for holding in game.held(seat, active=False)]
    cards = waiting + [card for card in game.row if game.card(card).kind is not Kind.EVENT]

    def form(values: Values) -> Iterator[Field]:
        options = [card_option(game.pack, card) for card in cards]
        yield Ranking("cards", "Activate, in this order", options, optional=True)
        yield Number("keep", "Money to keep", 0, _MOST_MONEY, "$", word="keep", optional=True)
        if any(game.card(card).kind is Kind.ESPIONAGE for card in read.several(values, "cards")):
            yield SeatChoice("victim", "Play Espionage on", game.others(seat), word="on")

    def summary(values: Values) -> str:
        chosen = read.several(values, "cards")
        if not chosen:
            return "Activate nothing"
        text = f"Activate whichever you hold and can afford of {', then '.join(chosen)}"
        if (victim := read.optional_seat(values, "victim")) is not None:
            text += f", with Espionage on {who(victim)}"
        if keep := read.optional_number(values, "keep"):
            text += f", keeping ${keep}"
        return text

    harmless = [card for card in cards if game.card(card).kind is not Kind.ESPIONAGE]
    example = f"shop {harmless[0]} keep $2" if harmless else "shop"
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
        otherwise = read.choice(values, "others")
        rest = "be asked about" if otherwise == "ask" else otherwise
        friends = read.seats(values, "friends")
        if not friends:
            return f"{rest.capitalize()} every edict but your own, which you accept"
        return f"Accept your own edicts and those of {listed(map(who, friends))}, and {rest} the rest"

    return Action(BALLOT, "Vote ahead", form, summary=summary, example=f"ballot {who(game.ring[0])} else deny")


def _battle(key: str, label: str, lead: str) -> Action:
    form = [Number("amount", "Bid at most", 0, _MOST_MONEY, "$"), Choice("call", "Help", _CALLS, optional=True)]

    def summary(values: Values) -> str:
        call = "ask anyone for help" if read.optional_choice(values, "call") == "anyone" else "fight alone"
        limit = read.number(values, "amount")
        return f"{lead} up to ${limit}, but no more than makes victory sure, and {call}"

    return Action(key, label, form, summary=summary, example=f"{key} $3 anyone")
