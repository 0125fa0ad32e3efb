"""Imperial's primary in each of its forms, and the two piles of public objectives."""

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
from rulesets.ti3.content.terms import MECATOL, Strategy
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.pieces import Lasting
from rulesets.ti3.rules import score
from rulesets.ti3.rules.picks import imperial_points
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.secondaries import Follow

LOOK = 3
FIRST_STAGE_TWO_ROUND = 4
"""In the Age of Empire."""
_THRONE = "The Ancient Throne"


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


def lay_out_row(game: Ti3) -> None:
    """Age of Empire: the deck is dealt face up as far as Imperium Rex, and the rest leaves the game."""
    game.announce(strong("The public objectives, all face up:"))
    for name in _lift(game, len(game.stage_one.cards) + len(game.stage_two.cards)):
        game.objectives.append(name)
        game.announce(f"• {objective_line(game, name)}")
        if game.pack.objective[name].ends == "game":
            break
    game.announce(
        f"The game ends after round {len(game.objectives)}. Stage II can be claimed from round {FIRST_STAGE_TWO_ROUND}."
    )


def reveals_by_itself(game: Ti3) -> bool:
    """Whether an objective is turned up as this Status Phase begins."""
    options, holder = game.options, game.holder(Strategy.IMPERIAL)
    unheld = holder is None or (game.players[holder].eliminated and Strategy.IMPERIAL not in game.spent)
    return not options.age_of_empire and (options.imperial == "throne" or (options.house_imperial and unheld))


def _rex_is_out(game: Ti3) -> bool:
    return any(game.pack.objective[name].ends == "game" for name in game.objectives)


def is_last_round(game: Ti3) -> bool:
    if game.options.age_of_empire:
        return game.round >= len(game.objectives)
    return _rex_is_out(game) or not (game.stage_one.cards or game.stage_two.cards or any(game.looking.values()))


class Imperial(Step[Ti3], tag="ti3.imperial"):
    seat: Seat

    def run(self, game: Ti3) -> Flow:
        options = game.options
        if options.imperial == "throne":
            return Throne(seat=self.seat)
        if not (options.house_imperial or options.age_of_empire):
            reveal(game)
            if _rex_is_out(game):
                score.final_score(game)
                return None
        score.award(game, self.seat, imperial_points(game), "Imperial")
        if game.over or options.age_of_empire or not options.house_imperial:
            return None
        reveal(game)
        game.looking[self.seat] = _lift(game, LOOK)
        return StackObjectives(seat=self.seat)


class Throne(Turn[Ti3], tag="ti3.throne"):
    def title(self, game: Ti3) -> str:
        return "choose how to use the Ancient Throne"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        on_mecatol = game.worlds[MECATOL].owner == seat

        def reign(_: Values) -> None:
            game.lasting.append(Lasting(source=_THRONE, span=Span.ROUND, trait=Trait.MANY_CLAIMS, seat=seat))
            game.announce(f"{who(seat)} may claim any number of public objectives in this round's Status Phase.")
            if on_mecatol:
                score.award(game, seat, 1, f"holding {MECATOL}")

        def monopolise(_: Values) -> Flow:
            game.lasting += [
                Lasting(source=_THRONE, span=Span.ROUND, trait=Trait.NO_FOLLOW, seat=other, subject=Strategy.IMPERIAL)
                for other in game.others(seat)
            ]
            return Follow(seat=seat, card=Strategy.IMPERIAL, free=True)

        actions = [
            Action("reign", "1 point, and unlimited claims" if on_mecatol else "Unlimited claims", do=reign),
            Action("build", "Build free, and nobody else may", do=monopolise),
        ]
        text = (
            f"Either gain a point if you hold {MECATOL}, and claim any number of public objectives this round. "
            "Or use the secondary yourself with no counter, and bar it to everyone else."
        )
        return Ask(text, actions, Move(action="reign"))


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
