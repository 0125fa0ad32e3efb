"""The actions that the kernel adds to every ruleset's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesets.kernel.display.markup import Seat, who
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.gm.side_effects import count_name, telling_side_effects
from rulesets.kernel.gm.targets import Count, Flag, Place, Stock
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Number, Option, SeatChoice
from rulesets.kernel.ruleset import Ruleset


def adjustment(ruleset: Ruleset[Any], game: Game[Any]) -> Action:
    """The GM adds to or takes from any count that the ruleset names."""

    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("player", "Player", game.seats)
        seat = read.seat(values, "player")
        counts = ruleset.counts(game, seat)
        if not counts:
            raise Refusal(f"{who(seat)} has nothing to adjust now.")
        yield Choice("what", "What", [Option(count.name, count.name, aliases=count.aliases) for count in counts])
        count = chosen(values)
        low, high = (-99, 99) if count.secret else (count.low - count.value, count.high - count.value)
        yield Number("amount", f"Change to {count.name}", low, high)

    def chosen(values: Values) -> Count:
        counts = ruleset.counts(game, read.seat(values, "player"))
        return next(count for count in counts if count.name == read.choice(values, "what"))

    def check(values: Values) -> None:
        if not read.number(values, "amount"):
            raise Refusal("A change of 0 changes nothing.")

    def adjust(values: Values) -> None:
        count = chosen(values)
        after = count.value + read.number(values, "amount")
        change = "is changed, in secret" if count.secret else f"{count.value} → {after}"
        game.announce(f"{who(read.seat(values, 'player'))}: {count.name} {change}.")
        with telling_side_effects(ruleset, game, count_name(read.seat(values, "player"), count)):
            count.set(after)

    return Action("adjust", "Adjust", form, do=adjust, check=check)


def relocation(ruleset: Ruleset[Any], game: Game[Any], stocks: Sequence[Stock]) -> Action:
    """The GM moves cards or pieces. A search of a secret place is announced even if it finds nothing."""
    stock_of = {thing: stock for stock in stocks for thing in stock.things}

    def chosen(values: Values, key: str) -> Place:
        places = stock_of[read.choice(values, "what")].places
        return next(place for place in places if place.name == read.choice(values, key))

    def form(values: Values) -> Iterator[Field]:
        yield Choice("what", "What", [Option(thing, thing, stock.kind) for thing, stock in stock_of.items()])
        thing = read.choice(values, "what")
        places = stock_of[thing].places

        def lacks(place: Place) -> str:
            return "" if place.secret or place.count(thing) else f"There is no {thing} in {place.name}."

        _require_movable(thing, places)
        yield Choice("from", "From", [place.option(lacks(place)) for place in places], word="from")
        yield Choice("to", "To", [place.option(place.refuses(thing, 1)) for place in places], word="to")
        source = chosen(values, "from")
        yield Number("count", "How many", 1, 99 if source.secret else min(99, source.count(thing)))

    def check(values: Values) -> None:
        target = chosen(values, "to")
        if read.choice(values, "from") == read.choice(values, "to") and not target.secret:
            raise Refusal("It is there already.")
        if reason := target.refuses(read.choice(values, "what"), read.number(values, "count")):
            raise Refusal(reason)

    def move(values: Values) -> None:
        thing = read.choice(values, "what")
        source, target = chosen(values, "from"), chosen(values, "to")
        source_had, target_had = source.count(thing), target.count(thing)
        count = min(read.number(values, "count"), source_had)
        for _ in range(count):
            source.remove(thing)
            target.add(thing)
        if source.secret:
            game.bar_undo()
        hidden = source.secret and (target.secret or not count)
        named = f"{count} of the {stock_of[thing].kind}, named by the GM" if hidden else f"{count} {thing}"
        origin, destination = _with_change(source, thing, source_had), _with_change(target, thing, target_had)
        game.announce(f"Moved: {named}, from {origin} to {destination}.")
        owners = tuple({place.owner for place in (source, target) if place.owner is not None})
        if hidden and owners:
            game.tell(owners, f"What the GM named was {thing}.")

    def move_and_tell(values: Values) -> None:
        with telling_side_effects(ruleset, game):
            move(values)

    return Action("move", "Move", form, do=move_and_tell, check=check)


def _with_change(place: Place, thing: str, had: int) -> str:
    return place.name if place.secret else f"{place.name} ({had} → {place.count(thing)})"


def _require_movable(thing: str, places: Sequence[Place]) -> None:
    if all(place.refuses(thing, 1) for place in places):
        raise Refusal(places[0].refuses(thing, 1))


def setting(ruleset: Ruleset[Any], game: Game[Any], flags: Sequence[Flag]) -> Action:
    by_name = {flag.name: flag for flag in flags}

    def form(values: Values) -> Iterator[Field]:
        yield Choice("what", "What", [Option(name, name) for name in by_name])
        yield Choice("value", "Set it to", by_name[read.choice(values, "what")].options)

    def check(values: Values) -> None:
        flag = by_name[read.choice(values, "what")]
        if flag.value == read.choice(values, "value") and not flag.secret:
            raise Refusal("It is so already.")

    def change(values: Values) -> None:
        flag = by_name[read.choice(values, "what")]
        labels = {option.value: option.label for option in flag.options}
        shown = f"{labels.get(flag.value, flag.value)} → {labels[read.choice(values, 'value')]}"
        game.announce(f"{flag.name}: {'is set, in secret' if flag.secret else shown}.")
        with telling_side_effects(ruleset, game, flag.name):
            flag.set(read.choice(values, "value"))

    return Action("set", "Set", form, do=change, check=check)


def concession(ruleset: Ruleset[Any], game: Game[Any], seat: Seat) -> Action:
    def concede(_: Values) -> None:
        game.conceded.append(seat)
        game.announce(f"{who(seat)} concedes. {ruleset.after_conceding}")
        if not ruleset.contested(game):
            ruleset.score(game)

    warning = "Conceding is final: you cannot win, and you give no more orders."
    return Action("concede", "Concede", do=concede, warn=lambda _: warning, aliases=("resign",))
