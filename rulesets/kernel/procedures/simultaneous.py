"""Seats answering at once: sealed choices, sealed bids and votes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.game import SEALED
from rulesets.kernel.engine.journal import Command, Move, Origin
from rulesets.kernel.engine.steps import WAIT, Flow, G, Question
from rulesets.kernel.prompts import read
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Choice, Number, Option
from rulesets.kernel.prompts.guides import Shortcut


class Simultaneous(Question[G]):
    """Collect an answer from every seat asked. Each may be changed until the last comes in.

    An action that has its own `do` is not an answer: it runs at once, in this step's place.
    """

    answers: Annotated[dict[Seat, Move], SEALED] = {}
    ordered: Annotated[dict[Seat, bool], SEALED] = {}
    """Whether each answer came from a standing order."""
    absent: list[Seat] = []

    def run(self, game: G) -> Flow:
        seats = self.asked(game)
        if any(seat not in self.answers for seat in seats):
            return WAIT
        # Even where answers are not sealed, the last to answer has not seen the others.
        if self.secret or len(seats) > 1:
            game.bar_undo()
        return self.close(game, {seat: self.answers[seat] for seat in seats})

    def given(self, seat: Seat) -> Move | None:
        return self.answers.get(seat)

    def given_by_order(self, seat: Seat) -> bool:
        return self.ordered.get(seat, False)

    def forget(self, seat: Seat) -> None:
        self.answers.pop(seat, None)
        self.ordered.pop(seat, None)
        self.absent = [other for other in self.absent if other != seat]

    def answer(self, game: G, action: Action, command: Command) -> Flow:
        if action.do:
            return action.do(command.values)
        self.answers[command.seat] = Move(action=command.action, values=command.values)
        self.ordered[command.seat] = command.origin is Origin.STANDING
        if command.timed_out:
            self.absent.append(command.seat)
        return WAIT

    def close(self, game: G, answers: dict[Seat, Move]) -> Flow:
        raise NotImplementedError


class Sealed(Simultaneous[G]):
    """Asked in private. Until it closes, others learn only who has answered."""

    secret: ClassVar[bool] = True


class SealedBid(Sealed[G]):
    """Nothing is set aside while bids are sealed, since a public purse would give them away."""

    sign: ClassVar[str] = ""

    def purse(self, game: G, seat: Seat) -> int:
        raise NotImplementedError

    def stakes(self, game: G, seat: Seat) -> str:
        """Tell a bidder what the bid is for and who will pay."""
        raise NotImplementedError

    def reveal(self, game: G, bids: dict[Seat, int]) -> Flow:
        raise NotImplementedError

    def ask(self, game: G, seat: Seat) -> Ask:
        amount = Number("amount", "Your bid", 0, self.purse(game, seat), self.sign)
        bid = Action("bid", "Bid", [amount], bare=True, example=f"bid {min(2, amount.high)}")
        return Ask(self.stakes(game, seat), [bid], Move(action="bid", values={"amount": 0}))

    def close(self, game: G, answers: dict[Seat, Move]) -> Flow:
        # A GM may have shrunk a purse. Asking again would show that the bid was above the new sum.
        bids = {seat: min(read.number(move.values, "amount"), self.purse(game, seat)) for seat, move in answers.items()}
        return self.reveal(game, bids)


@dataclass(frozen=True)
class Tally:
    voters: dict[str, list[Seat]]
    weights: dict[str, int]

    def has_majority(self, choice: str) -> bool:
        """More than half of all the votes that could be cast."""
        return 2 * self.weights[choice] > sum(self.weights.values())


class Vote(Sealed[G]):
    """A ballot. Silence counts for the last choice."""

    def choices(self, game: G) -> Sequence[Option]:
        raise NotImplementedError

    def motion(self, game: G, seat: Seat) -> str:
        raise NotImplementedError

    def weight(self, game: G, seat: Seat) -> int:
        return 1

    def counted(self, game: G, tally: Tally) -> Flow:
        raise NotImplementedError

    def public_shortcuts(self, game: G) -> Sequence[Shortcut]:
        """A press is answered in private, so the vote stays sealed."""
        choices = self.choices(game)
        return [Shortcut(choice.label, Move(action="vote", values={"choice": choice.value})) for choice in choices]

    def ask(self, game: G, seat: Seat) -> Ask:
        choices = self.choices(game)
        form = [Choice("choice", "Your vote", choices)]
        vote = Action("vote", "Vote", form, bare=True, example=f"vote {choices[0].label.lower()}")
        return Ask(self.motion(game, seat), [vote], Move(action="vote", values={"choice": choices[-1].value}))

    def close(self, game: G, answers: dict[Seat, Move]) -> Flow:
        voters = {
            choice.value: [seat for seat, move in answers.items() if read.choice(move.values, "choice") == choice.value]
            for choice in self.choices(game)
        }
        weights = {choice: sum(self.weight(game, seat) for seat in seats) for choice, seats in voters.items()}
        return self.counted(game, Tally(voters, weights))
