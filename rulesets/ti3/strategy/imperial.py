"""Imperial's primary under house rule 2, and the two piles of public objectives."""

from collections.abc import Iterator

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Deck,
    Field,
    Flow,
    Move,
    Option,
    Ranking,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    one_press,
    read,
    strong,
    who,
)
from rulesets.ti3.rules import score
from rulesets.ti3.state import Ti3

LOOK = 3


def objective_line(game: Ti3, name: str) -> str:
    row = game.pack.objective[name]
    points = f" ({row.points} VP)" if row.points else ""
    return f"{strong(name)}{points}: {row.text}"


def _lift(game: Ti3, number: int) -> list[str]:
    """Stage I comes first, and the draw runs on into Stage II."""
    cards: list[str] = []
    for deck in (game.stage_one, game.stage_two):
        share = number - len(cards)
        cards += deck.cards[:share]
        deck.cards = deck.cards[share:]
    game.bar_undo()
    return cards


def _pile(game: Ti3, name: str) -> Deck:
    return game.stage_one if game.pack.objective[name].stage == "I" else game.stage_two


def reveal(game: Ti3) -> None:
    for name in _lift(game, 1):
        game.objectives.append(name)
        game.announce(f"A public objective is revealed. {objective_line(game, name)}")


def is_last_round(game: Ti3) -> bool:
    exhausted = not (game.stage_one.cards or game.stage_two.cards or any(game.looking.values()))
    return exhausted or any(game.pack.objective[name].ends == "game" for name in game.objectives)


class Imperial(Step[Ti3], tag="ti3.imperial"):
    seat: Seat

    def run(self, game: Ti3) -> Flow:
        score.award(game, self.seat, 1, "Imperial")
        if game.over:
            return None
        reveal(game)
        game.looking[self.seat] = _lift(game, LOOK)
        return StackObjectives(seat=self.seat)


class StackObjectives(Turn[Ti3], tag="ti3.stack_objectives"):
    def run(self, game: Ti3) -> Flow:
        cards = game.looking[self.seat]
        return WAIT if len(cards) > 1 else self._stack(game, cards)

    def title(self, game: Ti3) -> str:
        return "choose the next objective, in private"

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """The rest go underneath as they were drawn."""
        choices = one_press(self.ask(game, seat).actions)
        return [Shortcut(f"Put {choice.label} on top", choice.move) for choice in choices]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        cards = game.looking[seat]
        early = [name for name in cards if game.pack.objective[name].stage == "I"]

        def option(name: str, barred: str = "") -> Option:
            return Option(name, name, game.pack.objective[name].text, barred=barred)

        def why_not_on_top(name: str) -> str:
            if early and name not in early:
                return "While you hold a Stage I objective, one of those must go on top."
            return ""

        def form(values: Values) -> Iterator[Field]:
            yield Choice("top", "On top", [option(name, why_not_on_top(name)) for name in cards])
            rest = [option(name) for name in cards if name != read.choice(values, "top")]
            if len(rest) > 1:
                yield Ranking("rest", "Underneath, higher first", rest, word="then", optional=True)

        def stack(values: Values) -> Flow:
            order = [read.choice(values, "top")]
            if "rest" in values:
                order += read.several(values, "rest")
            return self._stack(game, list(dict.fromkeys(order + cards)))

        lines = ["Put one on top of the deck, to come up next. The others go to the bottom of their piles."]
        lines += [f"Stage {game.pack.objective[name].stage}, {objective_line(game, name)}" for name in cards]
        action = Action("top", "Put on top", form, do=stack, bare=True, aliases=("choose", "keep"))
        return Ask("\n".join(lines), [action], Move(action="top", values={"top": (early or cards)[0]}))

    def _stack(self, game: Ti3, order: list[str]) -> Flow:
        for index, name in enumerate(order):
            pile = _pile(game, name).cards
            pile.insert(len(pile) if index else 0, name)
        del game.looking[self.seat]
        if order:
            game.announce(f"{who(self.seat)} has arranged the objective deck.")
            game.tell((self.seat,), f"The next objective will be {order[0]}.")
        return None
