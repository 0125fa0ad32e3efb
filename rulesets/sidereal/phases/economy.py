"""The economy phase: running converters."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Move,
    Option,
    Refusal,
    Seat,
    Shortcut,
    Simultaneous,
    Values,
    listed,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import colonies
from rulesets.sidereal.state import ROUNDS, Holding, Sidereal, publicly

PLAN = "economy"


def outputs_of(game: Sidereal, holding: Holding) -> Counter[str]:
    outputs = Counter(game.face(holding).outputs) + Counter(a=holding.factories)
    return goods.times(outputs, 2) if holding.harvested else outputs


def net_gain(game: Sidereal, holding: Holding) -> float:
    return goods.worth(outputs_of(game, holding)) - goods.worth(game.face(holding).inputs)


def converters(game: Sidereal, seat: Seat) -> list[Holding]:
    not_purple = [holding for holding in game.players[seat].cards if not game.card(holding).purple]
    return [holding for holding in not_purple if game.face(holding).outputs or holding.factories]


def inputs_of(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> Counter[str]:
    return _total_inputs(game, ((game.held(seat, card), count) for card, count in runs.items()))


def _total_inputs(game: Sidereal, runs: Iterable[tuple[Holding, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for holding, count in runs:
        for code, amount in game.face(holding).inputs.items():
            total[code] += amount * count
    return +total


def all_inputs(game: Sidereal, seat: Seat) -> Counter[str]:
    return _total_inputs(game, ((holding, holding.most_runs) for holding in converters(game, seat)))


def _as_far_as_possible(game: Sidereal, seat: Seat, order: Sequence[Holding]) -> dict[str, int]:
    """Outputs arrive together at the end, so they never feed another converter."""
    runs: Counter[str] = Counter()
    needed: Counter[str] = Counter()
    for holding in order:
        for _ in range(holding.most_runs):
            more = needed + Counter(game.face(holding).inputs)
            if goods.payment(game.players[seat].goods, more) is not None:
                runs[str(holding.id)] += 1
                needed = more
    return dict(runs)


def all_possible(game: Sidereal, seat: Seat) -> dict[str, int]:
    return _as_far_as_possible(game, seat, sorted(converters(game, seat), key=lambda holding: -net_gain(game, holding)))


def _can_feed_any(game: Sidereal, seat: Seat) -> bool:
    return any(goods.payment(game.players[seat].goods, game.face(holding).inputs) for holding in converters(game, seat))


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
        fed = [holding for holding in converters(game, seat) if game.face(holding).inputs]
        order = [holding for name in read.several(standing.values, "cards") for holding in fed if holding.card == name]
        return Move(action="run", values={"cards": _as_far_as_possible(game, seat, order)})

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        return [Shortcut("Run all I can", Move(action="all"))]

    def shortcuts(self, game: Sidereal, seat: Seat) -> Sequence[Shortcut]:
        if PLAN in game.standing_of(seat) or game.round == ROUNDS:
            return ()
        return [Shortcut("Run all I can, every round", Move(action="plan", values={"kind": "all"}))]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        def affordable(values: Values) -> None:
            needed = inputs_of(game, seat, read.amounts(values, "cards"))
            if goods.payment(game.players[seat].goods, needed) is None:
                short = goods.shown(goods.missing(game.players[seat].goods, needed))
                raise Refusal(
                    f"Those need {goods.shown(needed)}, so you lack {short}. This phase's outputs cannot be used."
                )

        def preview(runs: Mapping[str, int]) -> str:
            runs = self._with_free(game, seat, runs)
            made = sum(
                (goods.times(outputs_of(game, game.held(seat, card)), count) for card, count in runs.items()),
                Counter[str](),
            )
            return f"pay {goods.pictured(inputs_of(game, seat, runs))}, and make {goods.pictured(made)}"

        options = [
            Option(
                str(holding.id),
                game.label(holding),
                game.face(holding).text,
                limit=holding.most_runs,
                icon=game.face(holding).icon,
                ref=holding.ref,
            )
            for holding in converters(game, seat)
            if game.face(holding).inputs
        ]
        best = all_possible(game, seat)
        actions = [
            Action("all", "Run all I can", summary=lambda _: f"Run all you can: {preview(best)}", weight=4),
            Action(
                "run",
                "Choose converters",
                [Amounts("cards", "Run", options, optional=True)],
                check=affordable,
                summary=lambda values: f"Run those: {preview(read.amounts(values, 'cards'))}",
            ),
        ]
        actions.append(Action("none", "Pay for none", aliases=("run none",)))
        lines = [f"• {option.label}: {goods.illustrated(option.detail)}" for option in options]
        text = f"Converters with no input run by themselves. Running all you can, you would {preview(best)}."
        return Ask("\n".join((text, *lines)), actions, Move(action="all"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        for seat, move in answers.items():
            runs: dict[str, int] | None = None
            if move.action == "none":
                runs = {}
            elif move.action == "run":
                runs = read.amounts(move.values, "cards")
            # Goods may have been adjusted since the answer was given.
            if runs is None or goods.payment(game.players[seat].goods, inputs_of(game, seat, runs)) is None:
                chosen = [game.held(seat, card) for card in runs or ()]
                runs = _as_far_as_possible(game, seat, chosen) if runs else all_possible(game, seat)
            self._produce(game, seat, self._with_free(game, seat, runs))
        return None

    @staticmethod
    def _with_free(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> dict[str, int]:
        return {
            **runs,
            **{
                str(holding.id): holding.most_runs
                for holding in converters(game, seat)
                if not game.face(holding).inputs
            },
        }

    @staticmethod
    def _produce(game: Sidereal, seat: Seat, runs: Mapping[str, int]) -> None:
        paid = goods.payment(game.players[seat].goods, inputs_of(game, seat, runs)) or Counter()
        game.spend(seat, paid)
        made: Counter[str] = Counter()
        donations: Counter[str] = Counter()
        scoring = []
        for card, count in runs.items():
            holding = game.held(seat, card)
            outputs = goods.times(outputs_of(game, holding), count)
            if outputs[goods.VP]:
                scoring.append(holding.card)
            if game.card(holding).donates and game.round < ROUNDS:
                donations += outputs
            else:
                made += outputs
        text = f"{who(seat)} pays {goods.shown(paid)} and makes {publicly(made)}"
        if donations:
            text += f", and {publicly(donations)} to donate"
        game.announce(f"{text}.")
        game.gain(seat, made, source=listed(scoring))
        game.gain(seat, donations, donated=True, source=listed(scoring))
        for colony in [colony for colony in game.colonies(seat) if colony.harvested]:
            game.announce(f"{colony.card} is used up.")
            colonies.discard(game, seat, colony)


class PlayEconomy(Simultaneous[Sidereal], tag="sidereal.play_economy"):
    """With a real box, the bot only waits."""

    def title(self, game: Sidereal) -> str:
        return "run the economy at the table"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return game.seats

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        return [Shortcut("Done", Move(action="done"))]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        return Ask("Run your converters at the table, then press Done.", [Action("done", "Done")], Move(action="done"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        return None
