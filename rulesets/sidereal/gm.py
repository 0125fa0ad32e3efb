"""The cards that the GM can move in Proliferation, and the marks that they can set."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulesets.kernel import Flag, Lot, Place, Seat, Stock, nth_name, who
from rulesets.sidereal.content.pack import COLONY_DECKS
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.state import COLONY, RESEARCH, Sidereal

_IN_THE_BOX = 9
"""The box never runs out: it always has this many of each card."""
_FIRST_ADDED_LOT = 20


def stocks(game: Sidereal) -> list[Stock]:
    seats = game.seats if game.full else ()
    hands = [_cards_of(game, seat) for seat in seats]
    dealt = [card.name for card in game.pack.cards if card.deck in COLONY_DECKS]
    others = [card.name for card in game.pack.cards if card.deck not in COLONY_DECKS and game.full]
    teams = [Place.of(who(seat), game.players[seat].teams) for seat in seats]
    box = Place("the box", lambda _: _IN_THE_BOX, lambda _: None, lambda _: None)
    found = [
        ("colonies", dealt, [*hands, _track(game, COLONY), *(_deck(game, name) for name in COLONY_DECKS)]),
        ("research teams", list(game.pack.team), [*teams, _track(game, RESEARCH), _deck(game, RESEARCH)]),
        ("cards", others, [*hands, box, _deck(game, "relic")]),
    ]
    return [Stock(kind, things, [_when_calm(game, place) for place in places]) for kind, things, places in found]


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
        return f"{card} does not belong in that deck." * (home != name)

    return replace(Place.of(f"the {name} deck", game.decks[name].cards, secret=True), refuses=refuses)


def _cards_of(game: Sidereal, seat: Seat) -> Place:
    cards = game.players[seat].cards

    def add(card: str) -> None:
        game.deal(seat, card)

    def remove(card: str) -> None:
        cards.remove(next(holding for holding in cards if holding.card == card))

    return Place(who(seat), lambda card: sum(holding.card == card for holding in cards), add, remove)


def _track(game: Sidereal, track: str) -> Place:
    def add(card: str) -> None:
        # Private maximums are kept by code, so a new card must not take the code of one that has left.
        code = f"{track[0].upper()}{_FIRST_ADDED_LOT + game.next_number('lot')}"
        game.lots.append(Lot(code=code, track=track, name=card, minimum=1))

    def remove(card: str) -> None:
        lot = next(lot for lot in game.track(track) if lot.name == card)
        game.lots.remove(lot)
        game.marks.pop(lot.code, None)

    def refuses(card: str, _: int) -> str:
        return "There is no auction this round." * (not game.lots)

    return Place(
        "the track", lambda card: sum(lot.name == card for lot in game.track(track)), add, remove, refuses=refuses
    )


def flags(game: Sidereal) -> list[Flag]:
    found = []
    for trade in game.pending(Trade) if game.phase == "trade" else ():
        for seat in game.seats:
            found.append(Flag.switch(f"{who(seat)} is done", seat in trade.done, _finishing(trade, seat)))
            copies: Counter[str] = Counter()
            for holding in game.players[seat].cards:
                card, name = game.card(holding), f"{who(seat)}'s {nth_name(holding.card, copies[holding.card])}"
                copies[holding.card] += 1
                marks = {"upgraded": card.upgradable or holding.upgraded, "used": card.purple, "seed": card.terrain}
                found += [
                    Flag.switch(f"{name}: {mark}", getattr(holding, mark), partial(setattr, holding, mark))
                    for mark, applies in marks.items()
                    if applies
                ]
    return found


def _finishing(trade: Trade, seat: Seat) -> Callable[[bool], None]:
    def turn(done: bool) -> None:
        trade.done = sorted({*trade.done, seat} if done else {*trade.done} - {seat})

    return turn
