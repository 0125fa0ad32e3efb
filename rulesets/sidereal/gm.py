"""What the GM can change in Proliferation: counts, cards, marks, and the names of the cards on the tracks."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from rulesets.kernel import (
    Action,
    Choice,
    Count,
    Field,
    Flag,
    Lot,
    Place,
    Refusal,
    Seat,
    Stock,
    Text,
    Values,
    counted,
    listed,
    nth_name,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import COLONY_DECKS
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import tracks
from rulesets.sidereal.state import COLONY, RESEARCH, Holding, Sidereal

_IN_THE_BOX = 9
"""The box never runs out: it always has this many of each card."""
_FIRST_ADDED_LOT = 20


def stocks(game: Sidereal) -> list[Stock]:
    seats = game.seats if game.full else ()
    hands = [_cards_of(game, seat) for seat in seats]
    dealt = [card.name for card in game.pack.cards if card.deck in COLONY_DECKS]
    others = [card.name for card in game.pack.card.values() if card.deck not in COLONY_DECKS and game.full]
    teams = [Place.of(who(seat), game.players[seat].teams) for seat in seats]
    box = Place("the box", lambda _: _IN_THE_BOX, lambda _: None, lambda _: None)

    def stock(kind: str, things: list[str], places: list[Place]) -> Stock:
        return Stock(kind, things, [_when_calm(game, place) for place in places])

    return [
        stock("colonies", dealt, [*hands, _track(game, COLONY), *(_deck(game, name) for name in COLONY_DECKS)]),
        stock(
            "research teams",
            [team.name for team in game.pack.teams],
            [*teams, _track(game, RESEARCH), _deck(game, RESEARCH)],
        ),
        stock("cards", others, [*hands, box, _deck(game, "relic")]),
    ]


def _when_calm(game: Sidereal, place: Place) -> Place:
    def refuses(card: str, number: int) -> str:
        # Answers that are already in, and bids that are being settled, name cards.
        if game.phase != "trade":
            return "Cards can be moved only in the trade phase. /gm rewind goes back to it."
        if any(lot.bid and lot.name == card for lot in game.lots):
            return f"There is a bid on {card}. Use /gm void first."
        return place.refuses(card, number)

    return replace(place, refuses=refuses)


def _deck(game: Sidereal, name: str) -> Place:
    def refuses(card: str, _: int) -> str:
        home = RESEARCH if card in game.pack.team else game.pack.card[card].deck
        return f"{card} does not belong in that deck." if home != name else ""

    return replace(Place.of(f"the {name} deck", game.decks[name].cards, secret=True), refuses=refuses)


def _cards_of(game: Sidereal, seat: Seat) -> Place:
    cards = game.players[seat].cards

    def add(card: str) -> None:
        game.deal(seat, card)

    def remove(card: str) -> None:
        holding = next(holding for holding in cards if holding.card == card)
        cards.remove(holding)
        if lost := _marks_on(holding):
            game.announce(f"By being moved, {card} loses {listed(lost)}.")

    return Place(who(seat), lambda card: sum(holding.card == card for holding in cards), add, remove)


def _marks_on(holding: Holding) -> list[str]:
    marks = {
        "its upgrade": holding.upgraded,
        "its used mark": holding.used,
        "its seed": holding.seed,
        "its cross colonization token": holding.marked,
        "its harvested mark": holding.harvested,
        counted(holding.extra_outputs.total(), "factory", "factories"): holding.extra_outputs,
        counted(len(holding.serviced), "service token"): holding.serviced,
    }
    lost = [mark for mark, present in marks.items() if present]
    if holding.lender is not None:
        lost.append(f"its loan, so it does not go back to {who(holding.lender)}")
    return lost


def _track(game: Sidereal, track: str) -> Place:
    def add(card: str) -> None:
        # Private maximums are kept by code, so a new card must not take the code of one that has left.
        code = f"{track[0].upper()}{_FIRST_ADDED_LOT + game.next_number('lot')}"
        game.lots.append(Lot(code=code, track=track, name=card, minimum=1))
        game.announce(f"{card} takes a new space, {code}, with a minimum bid of 1.")

    def remove(card: str) -> None:
        lot = next(lot for lot in game.track(track) if lot.name == card)
        game.lots.remove(lot)
        game.marks.pop(lot.code, None)

    def refuses(card: str, _: int) -> str:
        return "" if game.lots else "There is no auction this round."

    return Place(
        "the track", lambda card: sum(lot.name == card for lot in game.track(track)), add, remove, refuses=refuses
    )


def flags(game: Sidereal) -> list[Flag]:
    if game.phase != "trade":
        return []
    found = []
    for trade in game.pending(Trade):
        for seat in game.seats:
            found.append(Flag.switch(f"{who(seat)} is done", seat in trade.done, _finishing(trade, seat)))
            found += _card_marks(game, seat)
    return found


def _card_marks(game: Sidereal, seat: Seat) -> Iterator[Flag]:
    copies: Counter[str] = Counter()
    for holding in game.players[seat].cards:
        card = game.card(holding)
        name = f"{who(seat)}'s {nth_name(holding.card, copies[holding.card])}"
        copies[holding.card] += 1
        if card.purple:
            yield Flag.switch(f"{name}: used", holding.used, partial(_set_used, holding))
        marks = {"upgraded": card.flipped_by or holding.upgraded, "seed": card.terrain}
        for mark, applies in marks.items():
            if applies:
                yield Flag.switch(f"{name}: {mark}", getattr(holding, mark), partial(setattr, holding, mark))


def _set_used(holding: Holding, used: bool) -> None:
    holding.used, holding.ran = used, []


def _finishing(trade: Trade, seat: Seat) -> Callable[[bool], None]:
    def turn(done: bool) -> None:
        trade.done = sorted({*trade.done, seat} if done else {*trade.done} - {seat})

    return turn


def counts(game: Sidereal, seat: Seat) -> list[Count]:
    player = game.players[seat]

    def set_goods(code: str, count: int) -> None:
        player.goods = {good: held for good, held in {**player.goods, code: count}.items() if held}
        player.received = dict(Counter(player.received) & Counter(player.goods))

    codes = goods.NAMES if game.full else [goods.SHIP]
    found = [
        Count(goods.NAMES[code][0], player.goods.get(code, 0), partial(set_goods, code), aliases=(code,))
        for code in codes
    ]
    found.append(Count("regret", player.regret, partial(setattr, player, "regret")))
    if game.full:
        found.append(
            Count(goods.VP, game.vp[seat], lambda vp: game.score(seat, vp - game.vp[seat], "from the GM"), secret=True)
        )
    return found


def overrides(game: Sidereal) -> list[Action]:
    """Put a real card on a track in place of the one dealt."""
    lots = {lot.code: lot for lot in game.lots}

    def form(values: Values) -> Iterator[Field]:
        yield Choice("lot", "Space", [tracks.lot_option(game, None, lot) for lot in lots.values()])
        yield Text("card", "The card's name", most=40)

    def known(values: Values) -> str:
        colony = lots[read.choice(values, "lot")].track == COLONY
        names = [name for deck in COLONY_DECKS for name in game.pack.deck(deck)] if colony else game.pack.team
        typed = read.text(values, "card")
        return next((name for name in names if name.casefold() == typed.casefold()), typed)

    def check(values: Values) -> None:
        if game.full:
            raise Refusal("Cards can be named only in auctioneer mode.")

    def name(values: Values) -> None:
        lot = lots[read.choice(values, "lot")]
        card = known(values)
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
            deck.cards = [other for other in deck.cards if other != card]

    return [Action("name", "Name a card", form, do=name, check=check)]
