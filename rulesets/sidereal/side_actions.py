"""What a player records by hand: a house rule, or what they hold in a real box."""

from collections.abc import Iterator

from rulesets.kernel import (
    Action,
    Amounts,
    Choice,
    Number,
    Option,
    Refusal,
    Seat,
    Text,
    Values,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal, any_public, publicly


def adjust_action(game: Sidereal, seat: Seat) -> Action:
    def check(values: Values) -> None:
        if not (read.amounts(values, "gain") or read.amounts(values, "lose")):
            raise Refusal("Say what you gain or lose, as in: adjust gain 1g because of a house rule")

    def adjust(values: Values) -> None:
        gained = read.amounts(values, "gain")
        lost = read.amounts(values, "lose")
        changes = []
        if any_public(gained):
            changes.append(f"gains {publicly(gained)}")
        if any_public(lost):
            changes.append(f"loses {publicly(lost)}")
        if goods.VP in gained or goods.VP in lost:
            changes.append("changes their secret VP")
        text = f"{who(seat)} adjusts by hand: {' and '.join(changes)}."
        if reason := read.text(values, "reason"):
            text += f" Reason: “{reason}”"
        game.announce(text)
        game.spend(seat, lost)
        game.score(seat, -lost.get(goods.VP, 0), "from your own adjustment")
        game.gain(seat, gained, source="your own adjustment")

    points = Option(goods.VP, goods.VP, "Kept secret", ("points",), limit=exchange.MOST)
    form = [
        Amounts("gain", "Gain", [*exchange.any_goods(), points], word="gain", optional=True),
        Amounts("lose", "Lose", [*goods.options(game.players[seat].goods), points], word="lose", optional=True),
        Text("reason", "Why", word="because", optional=True),
    ]
    return Action(
        "adjust", "Adjust by hand", form, do=adjust, check=check, example="adjust gain 1g because of a house rule"
    )


def declaring_actions(game: Sidereal, seat: Seat) -> Iterator[Action]:
    """With a real box, players tell the bot what it cannot see."""
    player = game.players[seat]

    def declare(values: Values) -> None:
        player.goods = {goods.SHIP: read.number(values, "ships")}
        if (regret := read.optional_number(values, "regret")) is not None:
            player.regret = regret
        for track in (COLONY, RESEARCH):
            if (held := read.optional_number(values, track)) is not None:
                player.declared[track] = held
        text = f"{who(seat)} declares {goods.shown(player.goods)} free"
        if player.regret:
            text += f" and {player.regret} regret"
        game.announce(f"{text}.")

    def extend(values: Values) -> None:
        card = read.choice(values, "card")
        game.deal(seat, card)
        game.announce(f"{who(seat)} has {card}, which lengthens a track from next round.")

    form = [
        Number("ships", "Ships not on a bid", 0, exchange.MOST, unit=goods.SHIP),
        Number("regret", "Regret", 0, exchange.MOST, word="regret", optional=True),
    ]
    if not game.options.live_bidding:
        form.append(Number(COLONY, "Colonies held", 0, exchange.MOST, word="colonies", optional=True))
        form.append(Number(RESEARCH, "Teams held", 0, exchange.MOST, word="teams", optional=True))
    yield Action("declare", "Declare ships and regret", form, do=declare, aliases=("ships",), example="declare 4")
    extensions = [
        Option(card.name, card.name, card.text())
        for card in game.own_cards(seat)
        if {*card.lasting} & {*tracks.EXTENSIONS.values()}
        if all(holding.card != card.name for holding in player.cards)
    ]
    if extensions:
        yield Action("extend", "Lengthen a track", [Choice("card", "With", extensions)], do=extend)
