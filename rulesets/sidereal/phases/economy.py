"""The economy phase: running converters."""

from collections.abc import Sequence

from rulesets.kernel import (
    Action,
    Amounts,
    Ask,
    Flow,
    Guide,
    Move,
    Refusal,
    Seat,
    Shortcut,
    Simultaneous,
    Values,
    read,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import colonies
from rulesets.sidereal.rules.production import Batch, Works, counted
from rulesets.sidereal.state import ROUNDS, Sidereal

PLAN = "economy"


class RunConverters(Simultaneous[Sidereal], tag="sidereal.run_converters"):
    def run(self, game: Sidereal) -> Flow:
        for seat in game.seats:
            if seat not in self.answers and not _has_a_choice(Works(game, seat)):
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
        works = Works(game, seat)
        order = [
            run for name in read.several(standing.values, "cards") for run in works.optional if run.holding.card == name
        ]
        return Move(action="run", values={"cards": counted(works.as_far_as_possible(order))})

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        return [Shortcut("Run all I can", Move(action="all"))]

    def shortcuts(self, game: Sidereal, seat: Seat) -> Sequence[Shortcut]:
        if PLAN in game.standing_of(seat) or game.round == ROUNDS:
            return ()
        return [Shortcut("Run all I can, every round", Move(action="plan", values={"kind": "all"}))]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        works = Works(game, seat)
        best = works.all_possible()

        def chosen(values: Values) -> Batch:
            return works.chosen(read.optional_amounts(values, "cards"))

        def check(values: Values) -> None:
            if objection := works.objection(chosen(values)):
                raise Refusal(objection)

        def total(values: Values) -> str:
            return f"Fleet support: {works.fleet_needed(chosen(values))} of {works.fleet}" if works.fleet else ""

        options = [run.option for run in works.all if not run.is_free]
        actions = [
            Action("all", "Run all I can", summary=lambda _: f"Run all you can: {_preview(works, best)}", weight=4),
            Action(
                "run",
                "Choose converters",
                [Amounts("cards", "Run", options, optional=True)],
                check=check,
                summary=lambda values: f"Run those: {_preview(works, chosen(values))}",
                guide=Guide(total=total),
            ),
            Action("none", "Pay for none", aliases=("run none",)),
        ]
        lines = [f"Converters with no input run by themselves. Running all you can, you would {_preview(works, best)}."]
        if works.fleet:
            lines.append(f"That takes {works.fleet_needed(best)} of your {works.fleet} fleet support.")
        for run in works.optional:
            mark = "✓" if run in best else "•"
            lines.append(f"{mark} {run.label}: {goods.illustrated(run.way.text)}")
        return Ask("\n".join(lines), actions, Move(action="all"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        for seat, move in answers.items():
            works = Works(game, seat)
            batch = batch_for(works, move)
            # Goods may have been adjusted since the answer was given.
            if works.objection(batch):
                batch = works.as_far_as_possible({run.key: run for run in batch}.values())
            game.announce(f"{who(seat)} {works.produce([*batch, *works.free], works.in_the_economy(batch))}.")
            for colony in [colony for colony in game.colonies(seat) if colony.harvested]:
                game.announce(f"{colony.card} is used up.")
                colonies.discard(game, seat, colony)
        return None


def batch_for(works: Works, move: Move | None) -> Batch:
    """What an answer would run. With none, that is all that can be."""
    if move is None or move.action == "all":
        return works.all_possible()
    return works.chosen(read.optional_amounts(move.values, "cards"))


def _has_a_choice(works: Works) -> bool:
    """There is nothing to decide if all that can run takes only support, and there is enough of that."""
    possible = [run for run in works.optional if not works.objection([run])]
    return any(run.way.inputs or run.way.received or run.way.points for run in possible) or bool(
        works.objection(possible)
    )


def _preview(works: Works, batch: Batch) -> str:
    outcome = works.in_the_economy(batch)
    text = f"pay {goods.pictured(outcome.all_paid)}, and make {goods.pictured(outcome.made)}"
    return f"{text}, and {goods.pictured(outcome.all_donations)} to donate" if outcome.all_donations else text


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
