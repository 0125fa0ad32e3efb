"""Corrections by hand: a player's own, and the GM's."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from rulesets.kernel import Action, Amounts, Choice, Count, Field, Number, Option, Refusal, Seat, Text, Values, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.pack import COLONY_DECKS
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import exchange, tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal, publicly


def adjust_action(game: Sidereal, seat: Seat) -> Action:
    def check(values: Values) -> None:
        if not (values["gain"] or values["lose"]):
            raise Refusal("Say what you gain or lose, as in: adjust gain 2g lose 1Y because Zeth theft")

    def adjust(values: Values) -> None:
        changes = [
            f"{verb}s {publicly(values[verb])}" for verb in ("gain", "lose") if publicly(values[verb]) != "nothing"
        ]
        changes += ["changes their secret VP"] * (goods.VP in {*values["gain"], *values["lose"]})
        reason = f" Reason: “{values['reason']}”" * bool(values["reason"])
        game.announce(f"{who(seat)} adjusts by hand: {' and '.join(changes)}.{reason}")
        game.spend(seat, values["lose"])
        game.score(seat, -values["lose"].get(goods.VP, 0))
        game.gain(seat, values["gain"])

    points = Option(goods.VP, goods.VP, "Kept secret", ("points",), limit=exchange.MOST)
    form = [
        Amounts("gain", "Gain", [*exchange.any_goods(), points], word="gain", optional=True),
        Amounts("lose", "Lose", [*goods.options(game.players[seat].goods), points], word="lose", optional=True),
        Text("reason", "Why", word="because", optional=True),
    ]
    return Action(
        "adjust", "Record an ability", form, do=adjust, check=check, example="adjust gain 2g lose 1Y because Zeth theft"
    )


def declaring(game: Sidereal, seat: Seat) -> Iterator[Action]:
    """With a real box, players tell the bot what it cannot see."""
    player = game.players[seat]

    def declare(values: Values) -> None:
        player.goods = {goods.SHIP: values["ships"]}
        player.regret = player.regret if values["regret"] is None else values["regret"]
        player.declared |= {track: values[track] for track in (COLONY, RESEARCH) if values.get(track) is not None}
        game.announce(
            f"{who(seat)} declares {goods.shown(player.goods)} free"
            + f" and {player.regret} regret" * bool(player.regret)
            + "."
        )

    def extend(values: Values) -> None:
        game.deal(seat, values["card"])
        game.announce(f"{who(seat)} has {values['card']}, which lengthens a track from next round.")

    form = [
        Number("ships", "Ships not on a bid", 0, exchange.MOST, unit=goods.SHIP),
        Number("regret", "Regret", 0, exchange.MOST, word="regret", optional=True),
    ]
    if not game.options.live_bidding:
        form.append(Number(COLONY, "Colonies held", 0, exchange.MOST, word="colonies", optional=True))
        form.append(Number(RESEARCH, "Teams held", 0, exchange.MOST, word="teams", optional=True))
    yield Action(
        "declare", "Declare ships and regret", form, do=declare, aliases=("ships",), example="declare 4 regret 1"
    )
    extensions = [
        Option(card.name, card.name, card.text())
        for card in game.pack.cards
        if card.faction == player.faction and {*card.lasting} & {*tracks.EXTENSIONS.values()}
        if all(each.card != card.name for each in player.cards)
    ]
    if extensions:
        yield Action("extend", "Lengthen a track", [Choice("card", "With", extensions)], do=extend)


def counts(game: Sidereal, seat: Seat) -> list[Count]:
    player = game.players[seat]

    def set_goods(code: str, count: int) -> None:
        player.goods = {each: held for each, held in {**player.goods, code: count}.items() if held}

    codes = goods.NAMES if game.full else [goods.SHIP]
    found = [
        Count(goods.NAMES[code][0], player.goods.get(code, 0), partial(set_goods, code), aliases=(code,))
        for code in codes
    ]
    found.append(Count("regret", player.regret, partial(setattr, player, "regret")))
    return (
        found
        + [Count(goods.VP, game.vp[seat], lambda vp: game.score(seat, vp - game.vp[seat]), secret=True)] * game.full
    )


def naming(game: Sidereal) -> list[Action]:
    """Put a real card on a track in place of the one dealt."""
    lots = {lot.code: lot for lot in game.lots}

    def form(values: Values) -> Iterator[Field]:
        yield Choice("lot", "Space", [tracks.lot_option(game, lot) for lot in lots.values()])
        yield Text("card", "The card's name", most=40)

    def known(values: Values) -> str:
        colony = lots[values["lot"]].track == COLONY
        names = [name for deck in COLONY_DECKS for name in game.pack.deck(deck)] if colony else game.pack.team
        return next((name for name in names if name.casefold() == values["card"].casefold()), values["card"])

    def check(values: Values) -> None:
        if game.full:
            raise Refusal("Cards can be named only in auctioneer mode.")

    def name(values: Values) -> None:
        lot, card = lots[values["lot"]], known(values)
        game.announce(f"{lot.code} is {card}, in place of {lot.name}.")
        twin = next(
            (other for other in lots.values() if other.name == card and other.track == lot.track and other is not lot),
            None,
        )
        if twin:
            game.announce(f"{twin.code} is now {lot.name}, in exchange.")
            twin.name = lot.name
        else:
            tracks.put_back(game, lot)
        lot.name = card
        for renamed, trade in product(filter(None, (lot, twin)), game.pending(Trade)):
            if renamed.bid:
                game.announce(f"{who(renamed.bid.seat)}'s bid stays on {renamed.code}.")
                trade.rouse(game, renamed.bid.seat)
        for deck in game.decks.values():
            deck.cards = [each for each in deck.cards if each != card]

    return [Action("name", "Name a card", form, do=name, check=check)]
