"""A game in progress: the one door through which it is read and changed."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Generic, Self

from rulesets.kernel import runner
from rulesets.kernel.chance import Chance
from rulesets.kernel.errors import Refusal, Stale
from rulesets.kernel.game import Pace
from rulesets.kernel.journal import ASIDE, Command, Journal, Move, Origin, Played
from rulesets.kernel.options import Options
from rulesets.kernel.overrides import adjustment, concession
from rulesets.kernel.packs import Pack
from rulesets.kernel.prompts import Action, Ask, Prompt
from rulesets.kernel.ruleset import Ruleset
from rulesets.kernel.steps import G, Question, Stack
from rulesets.kernel.text import Seat, listed, who
from rulesets.kernel.views import View


@dataclass(frozen=True)
class Match(Generic[G]):
    """Changes are checked first and then made in place, so a `Refusal` means that nothing changed."""

    ruleset: Ruleset[G]
    game: G

    @classmethod
    def start(cls, ruleset: Ruleset[G], pack: Pack, options: Options, seats: int, seed: str, pace: Pace) -> Self:
        """`seed` is hexadecimal, and secret until the game ends."""
        game = ruleset.state(
            version=ruleset.version, seat_count=seats, pace=pace, options=options, chance=Chance(seed=seed), pack=pack
        )
        game.announce(f"The dice seed is sealed. Its SHA-256 is {game.chance.commitment}")
        game.main.push(ruleset.begin(game))
        runner.settle(game)
        return cls(ruleset, game)

    @classmethod
    def load(cls, ruleset: Ruleset[G], pack: Pack, stored: str) -> Self:
        state = json.loads(stored)
        if state["version"] > ruleset.version:
            raise Refusal(f"This game was saved by a newer {ruleset.title}. The host must upgrade the bot.")
        for version in range(state["version"], ruleset.version):
            state = {**ruleset.migrate(state), "version": version + 1}
        return cls(ruleset, ruleset.state.model_validate({**state, "pack": pack}))

    def dump(self) -> str:
        return self.game.model_dump_json()

    def take_journal(self) -> Journal:
        """All that has happened since this was last called."""
        journal, self.game.journal = self.game.journal, Journal()
        journal.draws, self.game.chance.unlogged = self.game.chance.unlogged, []
        journal.barrier = journal.barrier or bool(journal.draws)
        return journal

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(
                id=question.prompt_id,
                title=question.title(self.game),
                waiting=tuple(runner.waiting(self.game, question)),
                answered=tuple(seat for seat in question.asked(self.game) if question.given(seat)),
                secret=question.secret,
                seconds=question.seconds,
                patience=question.patience,
            )
            for _, question in runner.open_questions(self.game)
        ]

    def ask(self, seat: Seat, prompt: int) -> Ask:
        if self.game.over:
            raise Stale("This game is over.")
        if seat in self.game.conceded:
            raise Refusal("You have conceded this game.")
        if prompt == ASIDE:
            actions = [*self.ruleset.side_actions(self.game, seat), concession(self.ruleset, self.game, seat)]
            return Ask("You can do these at any time.", actions, None)
        question = self._find(prompt)[1]
        if seat not in (asked := question.asked(self.game)):
            raise Refusal(f"That is for {listed(map(who, asked))} to answer, not you.")
        return question.ask(self.game, seat)

    def asks(self, seat: Seat) -> dict[int, Ask]:
        """Everything a seat may answer now, by prompt id, with its side actions last."""
        mine = [q.prompt_id for _, q in runner.open_questions(self.game) if seat in q.asked(self.game)]
        return {prompt: self.ask(seat, prompt) for prompt in (*mine, ASIDE)}

    def given(self, seat: Seat, prompt: int) -> Move | None:
        """A seat's answer to a prompt that is still open. For that seat's eyes only."""
        return None if prompt == ASIDE else self._find(prompt)[1].given(seat)

    def view(self, viewer: Seat | None) -> View:
        return self.ruleset.view(self.game, viewer)

    def apply(self, command: Command) -> str:
        """Play a seat's move, and return it in words for that seat."""
        action, command = runner.vet(self.ask(command.seat, command.prompt), command)
        receipt = action.describe(command.values)
        if command.origin is Origin.GM:
            self.game.announce(f"The GM acts for {who(command.seat)}.")
        if command.prompt == ASIDE:
            runner.record(self.game, command)
            self._run_aside(action, command.values)
        else:
            runner.answer(self.game, *self._find(command.prompt), action, command)
        runner.settle(self.game)
        return receipt

    def expire(self, prompts: Collection[int], reason: str = "Time is up") -> None:
        """Give the default for every seat still awaited in those of the prompts that are open."""
        for prompt in prompts:
            if prompt not in {question.prompt_id for _, question in runner.open_questions(self.game)}:
                continue
            stack, question = self._find(prompt)
            silent = runner.waiting(self.game, question)
            self.game.announce(f"{reason} for {listed(map(who, silent))} to {question.title(self.game)}.")
            for seat in silent:
                if stack.steps and stack.steps[-1] is question:
                    runner.answer_by_default(self.game, stack, question, seat, Origin.TIMEOUT)
            runner.settle(self.game)

    def overrides(self) -> Ask:
        actions = [adjustment(self.ruleset, self.game)] if self.ruleset.counts(self.game, 0) else []
        actions += self.ruleset.overrides(self.game)
        return Ask("The GM's powers.", [] if self.game.over else actions, None)

    def override(self, move: Move) -> None:
        action = self.overrides().action(move.action)
        values = action.clean(move.values)
        self._log_gm(Move(action=move.action, values=values))
        self._run_aside(action, values)
        runner.settle(self.game)

    def end(self) -> None:
        """Stop now and score the game as it stands."""
        if self.game.over:
            raise Stale("This game is over.")
        self._log_gm(Move(action="end"))
        self.ruleset.score(self.game)
        runner.settle(self.game)

    def _log_gm(self, move: Move) -> None:
        self.game.journal.played.append(Played(seat=None, prompt=ASIDE, move=move, origin=Origin.GM))

    def _run_aside(self, action: Action, values: dict[str, Any]) -> None:
        self.game.asides.append(Stack.of(action.do(values) if action.do else None))

    def _find(self, prompt: int) -> tuple[Stack, Question[Any]]:
        for stack, question in runner.open_questions(self.game):
            if question.prompt_id == prompt:
                return stack, question
        raise Stale("That question has closed, so nothing changed.")
