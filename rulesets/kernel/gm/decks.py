"""The GM draws from, stacks or shuffles any deck in the state."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from rulesets.kernel.display.markup import counted, listed
from rulesets.kernel.engine.deck import Deck
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.gm.targets import Place, Stock
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Number, Option, Text

MOST_DRAWN = 20
_FACE_UP = "face up"


def decks_of(game: Game[Any]) -> dict[str, Deck]:
    return {deck.name: deck for deck in _decks_in(game)}


def _decks_in(value: Any) -> Iterator[Deck]:
    if isinstance(value, Deck):
        yield value
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if not field.exclude:
                yield from _decks_in(getattr(value, name))
    elif isinstance(value, dict):
        yield from _decks_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _decks_in(item)


def deck_actions(game: Game[Any], stocks: Callable[[], Sequence[Stock]]) -> list[Action]:
    decks = decks_of(game)
    dealer = _Dealer(game, decks, stocks)
    return [dealer.drawing(), dealer.stacking(), dealer.shuffling()] if decks else []


class _Dealer:
    def __init__(self, game: Game[Any], decks: dict[str, Deck], stocks: Callable[[], Sequence[Stock]]) -> None:
        self._game = game
        self._decks = decks
        self._stocks = stocks
        self._which = Choice("deck", "Deck", [Option(name, name, aliases=(f"{name} deck",)) for name in decks])

    def drawing(self) -> Action:
        def form(values: Values) -> Iterator[Field]:
            yield self._which
            places = [place.option() for place in self._targets(values).values()]
            yield Choice("to", "To", [Option(_FACE_UP, _FACE_UP), *places], word="to", optional=True)
            yield Number("count", "How many", 1, MOST_DRAWN)

        def check(values: Values) -> None:
            deck = self._deck(values)
            if (left := len(deck.cards) + len(deck.discards)) < read.number(values, "count"):
                raise Refusal(f"The {deck.name} deck has only {counted(left, 'card')}, with its discards.")

        return Action("draw", "Draw", form, do=self._draw, check=check)

    def stacking(self) -> Action:
        def form(values: Values) -> Iterator[Field]:
            yield self._which
            # The choices are all the cards there are, since those in the deck are secret.
            names = [Option(thing, thing) for stock in self._stocks_of(values) for thing in stock.things]
            yield Choice("card", "Card", names) if names else Text("card", "Card", 100)
            yield Choice("end", "Where", [Option("top", "top"), Option("bottom", "bottom")])

        return Action("stack", "Stack", form, do=self._stack)

    def shuffling(self) -> Action:
        def shuffle(values: Values) -> None:
            deck = self._deck(values)
            before = len(deck.cards)
            how = "shuffled"
            if read.choice(values, "discards") == "yes":
                deck.cards = deck.cards + deck.discards
                deck.discards = []
                how = "shuffled with its discards"
            deck.shuffle(self._game)
            self._game.announce(f"The {deck.name} deck is {how} ({before} → {counted(len(deck.cards), 'card')}).")

        form = [self._which, Choice("discards", "With the discards", [Option("yes", "yes"), Option("no", "no")])]
        return Action("shuffle", "Shuffle", form, do=shuffle)

    def _deck(self, values: Values) -> Deck:
        return self._decks[read.choice(values, "deck")]

    def _stocks_of(self, values: Values) -> list[Stock]:
        deck = self._deck(values)
        return [stock for stock in self._stocks() if not {*deck.cards, *deck.discards}.isdisjoint(stock.things)]

    def _targets(self, values: Values) -> dict[str, Place]:
        places = (place for stock in self._stocks_of(values)[:1] for place in stock.places)
        return {place.name: place for place in places if not place.secret or place.owner is not None}

    def _draw(self, values: Values) -> None:
        game = self._game
        deck = self._deck(values)
        name = read.optional_choice(values, "to")
        kinds = [stock.kind for stock in self._stocks_of(values)[:1]]
        before = len(deck.cards)
        cards = deck.draw(game, read.number(values, "count"))
        game.announce(f"{counted(len(cards), 'card')} drawn from the {deck.name} deck ({before} → {len(deck.cards)}).")
        # A draw may replace the lists that the earlier places were made from.
        stocks = [stock for stock in self._stocks() if stock.kind in kinds]
        place = next((place for stock in stocks for place in stock.places if place.name == name), None)
        placed, left = [], []
        for card in cards:
            # Refusing would show the GM the top card in private, so one that cannot go there is shown to all.
            if place and card in stocks[0].things and not place.refuses(card, 1):
                place.add(card)
                placed.append(card)
            else:
                left.append(card)
        if place and placed:
            dealt = f"{len(placed)}, face down" if place.secret else listed(placed)
            game.announce(f"To {name}: {dealt}.")
            if place.secret and place.owner is not None:
                game.tell((place.owner,), f"The GM deals you {listed(placed)}.")
        if left:
            deck.discards += left
            fate = f"Unable to go to {name}" if place else "Face up"
            game.announce(f"{fate}, and discarded: {listed(left)}.")

    def _stack(self, values: Values) -> None:
        deck = self._deck(values)
        wanted = read.text(values, "card").casefold()
        end = read.choice(values, "end")
        self._game.bar_undo()
        for pile in (deck.cards, deck.discards):
            if card := next((card for card in pile if card.casefold() == wanted), None):
                pile.remove(card)
                deck.cards.insert(0 if end == "top" else len(deck.cards), card)
                named = "a card of their choice" if pile is deck.cards else f"{card}, from the discards,"
                self._game.announce(f"The GM puts {named} at the {end} of the {deck.name} deck.")
                return
        self._game.announce(f"The GM searched the {deck.name} deck for a card, and now knows that it is not there.")
