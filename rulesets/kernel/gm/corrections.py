"""The actions that the kernel adds to every ruleset's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesets.kernel.display.markup import Seat, who
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.gm.targets import Count, Flag, Place, Stock
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Number, Option, seat_options
from rulesets.kernel.ruleset import Ruleset


def adjustment(ruleset: Ruleset[Any], game: Game[Any]) -> Action:
    """The GM adds to or takes from any count that the ruleset names."""

    def form(values: Values) -> Iterator[Field]:
        yield Choice("player", "Player", seat_options(game.seats))
        counts = ruleset.counts(game, int(values["player"]))
        if not counts:
            raise Refusal(f"{who(int(values['player']))} has nothing to adjust now.")
        yield Choice("what", "What", [Option(each.name, each.name, aliases=each.aliases) for each in counts])
        count = chosen(values)
        low, high = (-99, 99) if count.secret else (count.low - count.value, count.high - count.value)
        yield Number("amount", f"Change to {count.name}", low, high)

    def chosen(values: Values) -> Count:
        return next(each for each in ruleset.counts(game, int(values["player"])) if each.name == values["what"])

    def check(values: Values) -> None:
        if not values["amount"]:
            raise Refusal("A change of 0 changes nothing.")

    def adjust(values: Values) -> None:
        count = chosen(values)
        after = count.value + values["amount"]
        change = "is changed, in secret" if count.secret else f"{count.value} → {after}"
        game.announce(f"{who(int(values['player']))}: {count.name} {change}.")
        count.set(after)

    return Action("adjust", "Adjust", form, do=adjust, check=check)


def relocation(game: Game[Any], stocks: Sequence[Stock]) -> Action:
    """The GM moves cards or pieces. A search of a secret place is announced even if it finds nothing."""
    stock_of = {thing: stock for stock in stocks for thing in stock.things}

    def place(values: Values, key: str) -> Place:
        return next(each for each in stock_of[values["what"]].places if each.name == values[key])

    def form(values: Values) -> Iterator[Field]:
        yield Choice("what", "What", [Option(thing, thing, stock.kind) for thing, stock in stock_of.items()])
        thing = values["what"]
        places = stock_of[thing].places

        def option(each: Place, barred: str) -> Option:
            return Option(each.name, each.name, aliases=each.aliases, barred=barred)

        def lacks(each: Place) -> str:
            return "" if each.secret or each.count(thing) else f"There is no {thing} in {each.name}."

        _require_movable(thing, places)
        yield Choice("from", "From", [option(each, lacks(each)) for each in places], word="from")
        yield Choice("to", "To", [option(each, each.refuses(thing, 1)) for each in places], word="to")
        source = place(values, "from")
        yield Number("count", "How many", 1, 99 if source.secret else min(99, source.count(thing)))

    def check(values: Values) -> None:
        target = place(values, "to")
        if values["from"] == values["to"] and not target.secret:
            raise Refusal("It is there already.")
        if reason := target.refuses(values["what"], values["count"]):
            raise Refusal(reason)

    def move(values: Values) -> None:
        thing, source, target = values["what"], place(values, "from"), place(values, "to")
        count, before = min(values["count"], source.count(thing)), (source.count(thing), target.count(thing))
        for _ in range(count):
            source.remove(thing)
            target.add(thing)
        if source.secret:
            game.bar_undo()
        hidden = source.secret and (target.secret or not count)
        named = f"{count} {thing}" if not hidden else f"{count} of the {stock_of[thing].kind}, named by the GM"
        sides = [
            each.name + ("" if each.secret else f" ({was} → {each.count(thing)})")
            for each, was in zip((source, target), before, strict=True)
        ]
        game.announce(f"Moved: {named}, from {sides[0]} to {sides[1]}.")
        if hidden and (owners := tuple({each.owner for each in (source, target) if each.owner is not None})):
            game.tell(owners, f"What the GM named was {thing}.")

    return Action("move", "Move", form, do=move, check=check)


def _require_movable(thing: str, places: Sequence[Place]) -> None:
    if all(place.refuses(thing, 1) for place in places):
        raise Refusal(places[0].refuses(thing, 1))


def setting(game: Game[Any], flags: Sequence[Flag]) -> Action:
    by_name = {flag.name: flag for flag in flags}

    def form(values: Values) -> Iterator[Field]:
        yield Choice("what", "What", [Option(name, name) for name in by_name])
        yield Choice("value", "Set it to", by_name[values["what"]].options)

    def check(values: Values) -> None:
        flag = by_name[values["what"]]
        if flag.value == values["value"] and not flag.secret:
            raise Refusal("It is so already.")

    def change(values: Values) -> None:
        flag = by_name[values["what"]]
        labels = {option.value: option.label for option in flag.options}
        shown = f"{labels.get(flag.value, flag.value)} → {labels[values['value']]}"
        game.announce(f"{flag.name}: {'is set, in secret' if flag.secret else shown}.")
        flag.set(values["value"])

    return Action("set", "Set", form, do=change, check=check)


def concession(ruleset: Ruleset[Any], game: Game[Any], seat: Seat) -> Action:
    def concede(_: Values) -> None:
        game.conceded.append(seat)
        game.announce(f"{who(seat)} concedes. {ruleset.after_conceding}")
        if not ruleset.contested(game):
            ruleset.score(game)

    warning = "Conceding is final: you cannot win, and you give no more orders."
    return Action("concede", "Concede", do=concede, warn=lambda _: warning, aliases=("resign",))
