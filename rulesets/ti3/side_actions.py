"""What a player may do at any time."""

from collections.abc import Iterator

from rulesets.kernel import (
    Action,
    Choice,
    Count,
    Field,
    Number,
    Option,
    Refusal,
    Seat,
    SeatChoice,
    Text,
    Values,
    counted,
    read,
    who,
    window_settings,
)
from rulesets.ti3.cards.playing import Resolve, any_time
from rulesets.ti3.cards.readiness import readiness_actions
from rulesets.ti3.phases.garrisons import garrison_actions
from rulesets.ti3.rules import money
from rulesets.ti3.rules.adjustments import counts
from rulesets.ti3.rules.doctrine import doctrine_actions
from rulesets.ti3.rules.extras import forgo_actions
from rulesets.ti3.rules.galaxy import seat_option
from rulesets.ti3.standing_orders import standing_orders
from rulesets.ti3.state import Ti3

_WINDOWS = [
    Option("cards", "Cards", "When another player plays an action card"),
    Option("strategy", "Strategy", "The start and the end of the Strategy Phase"),
    Option("picks", "Picks", "After each strategy card is picked"),
    Option("primaries", "Primaries", "After each primary, and after Trade's income"),
    Option("agendas", "Agendas", "Before the council, and as each agenda is put up"),
    Option("votes", "Votes", "After each vote on an agenda"),
    Option("battles", "Battles", "When ships arrive, and before a battle, bombardment or invasion"),
    Option("dice", "Dice", "After each roll, and between rounds of combat"),
]


def side_actions(game: Ti3, seat: Seat) -> list[Action]:
    actions = []
    if game.round and not game.players[seat].eliminated:
        actions += [*any_time(game, seat), *readiness_actions(game, seat), *garrison_actions(game, seat)]
        if game.players[seat].goods:
            actions.append(_gift(game, seat))
        if game.by_hand == game.round:
            actions.append(_adjustment(game, seat))
    return [
        *actions,
        *standing_orders(game, seat),
        *doctrine_actions(game, seat),
        *forgo_actions(game, seat),
        *window_settings(game, seat, _WINDOWS),
    ]


def _gift(game: Ti3, seat: Seat) -> Action:
    def give(values: Values) -> None:
        taker = read.seat(values, "player")
        given = money.move_goods(game, seat, taker, read.number(values, "goods"))
        game.announce(f"{who(seat)} gives {who(taker)} {counted(given, 'trade good')}.")

    def check(_: Values) -> None:
        for play in game.pending(Resolve):
            if str(seat) in play.scope.all("player") and not play.cancelled:
                raise Refusal(f"{play.scope.source} has been played on you. Wait until it has taken effect.")

    form = [
        SeatChoice("player", "To", [seat_option(game, other) for other in game.others(seat)], word="to"),
        Number("goods", "Trade goods", 1, game.players[seat].goods, unit="tg|trade good|good"),
    ]
    return Action(
        "give",
        "Give trade goods",
        form,
        do=give,
        check=check,
        aliases=("gift", "pay"),
        example=f"give {who(game.left_of(seat))} 1",
    )


def _adjustment(game: Ti3, seat: Seat) -> Action:
    """Open for the rest of a round in which a card that is not automated has been played."""

    def chosen(values: Values) -> Count:
        named = counts(game, read.seat(values, "player"))
        return next(count for count in named if count.name == read.choice(values, "what"))

    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("player", "Whose", [seat_option(game, player) for player in game.clockwise(seat)])
        named = counts(game, read.seat(values, "player"))
        yield Choice("what", "What", [Option(count.name, count.name, aliases=count.aliases) for count in named])
        count = chosen(values)
        yield Number("amount", "Change", count.low - count.value, count.high - count.value)
        yield Text("reason", "Why", word="because", optional=True)

    def check(values: Values) -> None:
        amount = read.number(values, "amount")
        if not amount:
            raise Refusal("A change of 0 changes nothing.")
        if read.choice(values, "what") == "VP" and chosen(values).value + amount >= game.options.points:
            raise Refusal("That would end the game, so only the GM can enter it.")

    def adjust(values: Values) -> None:
        count = chosen(values)
        after = count.value + read.number(values, "amount")
        whose = who(read.seat(values, "player"))
        text = f"{who(seat)} adjusts by hand. {whose}: {count.name} {count.value} → {after}."
        if reason := read.text(values, "reason"):
            text += f" Reason: “{reason}”"
        game.announce(text)
        count.set(after)

    return Action(
        "adjust", "Enter a card's effect", form, do=adjust, check=check, example=f"adjust {who(seat)} trade goods 2"
    )
