"""The actions that the kernel adds to every ruleset's own."""

from collections.abc import Iterator
from typing import Any

from rulesets.kernel.errors import Refusal
from rulesets.kernel.fields import Choice, Field, Number, Option, seat_options
from rulesets.kernel.game import Game
from rulesets.kernel.journal import Values
from rulesets.kernel.prompts import Action
from rulesets.kernel.ruleset import Count, Ruleset
from rulesets.kernel.text import Seat, who


def adjustment(ruleset: Ruleset[Any], game: Game[Any]) -> Action:
    """The GM adds to or takes from any count that the ruleset names."""

    def form(values: Values) -> Iterator[Field]:
        yield Choice("player", "Player", seat_options(game.seats))
        counts = ruleset.counts(game, int(values["player"]))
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


def concession(ruleset: Ruleset[Any], game: Game[Any], seat: Seat) -> Action:
    def concede(_: Values) -> None:
        game.conceded.append(seat)
        game.announce(f"{who(seat)} concedes. {ruleset.after_conceding}")
        if not ruleset.contested(game):
            ruleset.score(game)

    warning = "Conceding is final: you cannot win, and you give no more orders."
    return Action("concede", "Concede", do=concede, warn=lambda _: warning, aliases=("resign",))
