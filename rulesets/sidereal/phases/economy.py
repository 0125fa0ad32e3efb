"""The economy phase: running converters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Ranking,
    Refusal,
    Seat,
    Simultaneous,
    Standing,
    Values,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import colonies
from rulesets.sidereal.state import ROUNDS, Holding, Sidereal, publicly

PLAN = "economy"


def most_runs(holding: Holding) -> int:
    return 1 + holding.seed


def _outputs(game: Sidereal, holding: Holding) -> Counter[str]:
    return goods.times(Counter(game.face(holding).outputs) + Counter(a=holding.factories), 1 + holding.harvested)


def net_gain(game: Sidereal, holding: Holding) -> float:
    return goods.worth(_outputs(game, holding)) - goods.worth(game.face(holding).inputs)


def converters(game: Sidereal, seat: Seat) -> list[Holding]:
    cards = game.players[seat].cards
    return [each for each in cards if (game.face(each).outputs or each.factories) and not game.card(each).purple]


def _inputs(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> Counter[str]:
    return _total_inputs(game, ((game.held(seat, card), count) for card, count in runs.items()))


def _total_inputs(game: Sidereal, runs: Iterable[tuple[Holding, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for holding, count in runs:
        for code, amount in game.face(holding).inputs.items():
            total[code] += amount * count
    return +total


def all_inputs(game: Sidereal, seat: Seat) -> Counter[str]:
    return _total_inputs(game, ((each, most_runs(each)) for each in converters(game, seat)))


def _as_far_as_possible(game: Sidereal, seat: Seat, order: Sequence[Holding]) -> dict[str, int]:
    """Outputs arrive together at the end, so they never feed another converter."""
    runs: Counter[str] = Counter()
    needed: Counter[str] = Counter()
    for holding in order:
        for _ in range(most_runs(holding)):
            more = needed + Counter(game.face(holding).inputs)
            if goods.payment(game.players[seat].goods, more) is not None:
                runs[str(holding.id)] += 1
                needed = more
    return dict(runs)


def _all_possible(game: Sidereal, seat: Seat) -> dict[str, int]:
    return _as_far_as_possible(game, seat, sorted(converters(game, seat), key=lambda each: -net_gain(game, each)))


def _can_feed_any(game: Sidereal, seat: Seat) -> bool:
    return any(goods.payment(game.players[seat].goods, game.face(each).inputs) for each in converters(game, seat))


class RunConverters(Simultaneous[Sidereal], tag="sidereal.run_converters"):
    def run(self, game: Sidereal) -> Flow:
        for seat in game.seats:
            # With nothing to pay there is nothing to decide.
            if seat not in self.answers and not _can_feed_any(game, seat):
                self.answers[seat] = Move(action="all")
        return super().run(game)

    def title(self, game: Sidereal) -> str:
        return "run converters"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return game.seats

    def topic(self, game: Sidereal, seat: Seat) -> str:
        return PLAN

    def follow(self, game: Sidereal, seat: Seat, standing: Move) -> Move | None:
        if standing.action == "all":
            return standing
        fed = [each for each in converters(game, seat) if game.face(each).inputs]
        order = [each for name in standing.values["cards"] for each in fed if each.card == name]
        return Move(action="run", values={"cards": _as_far_as_possible(game, seat, order)})

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        def affordable(values: Values) -> None:
            needed = _inputs(game, seat, values["cards"])
            if goods.payment(game.players[seat].goods, needed) is None:
                raise Refusal(f"Those need {goods.shown(needed)}, and this phase's outputs cannot be used.")

        def preview(runs: Mapping[str, int]) -> str:
            runs = self._with_free(game, seat, runs)
            made = sum(
                (goods.times(_outputs(game, game.held(seat, card)), count) for card, count in runs.items()),
                Counter[str](),
            )
            return f"pay {goods.shown(_inputs(game, seat, runs))}, and make {goods.shown(made)}"

        options = [
            Option(str(each.id), game.label(each), game.face(each).text, limit=most_runs(each))
            for each in converters(game, seat)
            if game.face(each).inputs
        ]
        best = _all_possible(game, seat)
        actions = [
            Action("all", "Run all I can", summary=lambda _: f"Run all you can: {preview(best)}", weight=4),
            Action(
                "run",
                "Choose converters",
                [Amounts("cards", "Run", options, optional=True)],
                check=affordable,
                summary=lambda values: f"Run those: {preview(values['cards'])}",
            ),
        ]
        actions.append(Action("none", "Pay for none", aliases=("run none",)))
        lines = [f"• {option.label}: {option.detail}" for option in options]
        text = f"Converters with no input run by themselves. Running all you can, you would {preview(best)}."
        return Ask("\n".join((text, *lines)), actions, Move(action="all"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        for seat, move in answers.items():
            runs = {} if move.action == "none" else move.values.get("cards")
            # Goods may have been adjusted since the answer was given.
            if runs is None or goods.payment(game.players[seat].goods, _inputs(game, seat, runs)) is None:
                chosen = [game.held(seat, card) for card in runs or ()]
                runs = _as_far_as_possible(game, seat, chosen) if runs else _all_possible(game, seat)
            self._produce(game, seat, self._with_free(game, seat, runs))
        return None

    @staticmethod
    def _with_free(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> dict[str, int]:
        return {
            **runs,
            **{str(each.id): most_runs(each) for each in converters(game, seat) if not game.face(each).inputs},
        }

    @staticmethod
    def _produce(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> None:
        paid = goods.payment(game.players[seat].goods, _inputs(game, seat, runs)) or Counter()
        game.spend(seat, paid)
        made: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
        for card, count in runs.items():
            holding = game.held(seat, card)
            made[game.card(holding).donates and game.round < ROUNDS] += goods.times(_outputs(game, holding), count)
        donated = f", and {publicly(made[True])} to donate" * bool(made[True])
        game.announce(f"{who(seat)} pays {goods.shown(paid)} and makes {publicly(made[False])}{donated}.")
        for donation, cubes in made.items():
            game.gain(seat, cubes, donated=donation)
        for colony in [each for each in game.colonies(seat) if each.harvested]:
            game.announce(f"{colony.card} is used up.")
            colonies.discard(game, seat, colony)


class PlayEconomy(Simultaneous[Sidereal], tag="sidereal.play_economy"):
    """With a real box, the bot only waits."""

    def title(self, game: Sidereal) -> str:
        return "run the economy at the table"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return game.seats

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        return Ask("Run your converters at the table, then press Done.", [Action("done", "Done")], Move(action="done"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        return None


def saved_plan(game: Sidereal, seat: Seat) -> str:
    standing = game.standing_of(seat).get(PLAN)
    return _plan_text(standing.move if standing else None)


def _plan_text(plan: Move | None) -> str:
    if plan is None:
        return "ask each round"
    return (
        "run all you can" if plan.action == "all" else f"run {', then '.join(plan.values['cards'])}, as far as you can"
    )


def plan_action(game: Sidereal, seat: Seat) -> Action:
    names = {each.card: game.face(each).text for each in converters(game, seat) if game.face(each).inputs}
    kinds = [Option("all", "All I can", aliases=("all",)), Option("ask", "Ask me", aliases=("off",))]
    kinds += [Option("only", "Only these", aliases=("only",))] * bool(names)

    def form(values: Values) -> Iterator[Field]:
        yield Choice("kind", "Each economy phase", kinds)
        if values["kind"] == "only":
            yield Ranking("cards", "Run, in order", [Option(name, name, text) for name, text in names.items()])

    def plan(values: Values) -> Move | None:
        if values["kind"] == "ask":
            return None
        return Move(action="all") if values["kind"] == "all" else Move(action="run", values={"cards": values["cards"]})

    def save(values: Values) -> None:
        move = plan(values)
        game.set_standing(seat, PLAN, Standing(move=move) if move else None)

    return Action(
        "plan",
        "Converter plan",
        form,
        do=save,
        summary=lambda values: f"Plan: {_plan_text(plan(values))}",
        example="plan all",
        standing=True,
    )
