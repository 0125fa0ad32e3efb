"""Playing a seat by its ruleset's agent, which is shown nothing that the seat may not know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulesets.kernel.agents.base import Agent
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.redaction import seen_by
from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.journal import ASIDE, Command, Move
from rulesets.kernel.engine.steps import Question
from rulesets.kernel.errors import Refusal
from rulesets.kernel.lesson import LEARNER
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.actions import Ask


@dataclass(frozen=True)
class Advice:
    command: Command
    reason: str


@dataclass
class Computer:
    """Without `smart`, or in a game that has no agent, it plays at random. Without `orders`, it gives none.

    With `basic`, it plays by the agent's easy level.
    """

    rng: Random
    smart: bool = True
    orders: bool = True
    asides: bool = True
    basic: bool = False

    def turn(self, match: Match[Any], seat: Seat, prompt: int) -> Iterator[Command]:
        """Side actions, and then an answer if one is still awaited. The caller applies each before taking the next."""
        if self.smart and self.asides and match.ruleset.agent:
            agent, question = self._agent(match, seat, prompt)
            for aside in list(agent.asides(question)):
                if match.game.over:
                    return
                if command := self._aside(match, agent, aside):
                    yield command
        if match.awaits(seat, prompt):
            yield self.answer(match, seat, prompt)

    def answer(self, match: Match[Any], seat: Seat, prompt: int) -> Command:
        if not (self.smart and match.ruleset.agent):
            return RandomAgent(self.rng).answer(seat, prompt, match.ask(seat, prompt))
        _, command = self._choice(match, *self._agent(match, seat, prompt))
        return command

    def advise(self, match: Match[Any], seat: Seat, prompt: int) -> Advice:
        """A move for a person's seat. It never draws a warning."""
        ask = match.ask(seat, prompt)
        if (taught := match.taught(seat, prompt)) and taught.command:
            return Advice(taught.command, "It is the next step of the guided game.")
        if match.ruleset.agent is None:
            return Advice(_default(seat, prompt, ask), "")
        agent, question = self._agent(match, seat, prompt, advising=True)
        chosen, command = self._choice(match, agent, question)
        return Advice(command, agent.why(question, chosen))

    def _choice(self, match: Match[Any], agent: Agent[Any], question: Question[Any]) -> tuple[Move, Command]:
        """The agent's first legal move, as it gave it and as it is played."""
        seat, prompt = agent.seat, question.prompt_id
        ask = match.ask(seat, prompt)
        inert = replace(ask, actions=[replace(action, do=None) for action in ask.actions])
        for candidate in agent.answers(question, inert):
            if command := self._legal(agent, prompt, ask, candidate):
                return candidate, command
        assert ask.default
        return ask.default, _default(seat, prompt, ask)

    def _agent(
        self, match: Match[Any], seat: Seat, prompt: int, *, advising: bool = False
    ) -> tuple[Agent[Any], Question[Any]]:
        seen = seen_by(match.ruleset, match.game, seat)
        question = next(question for _, question in runner.open_questions(seen) if question.prompt_id == prompt)
        agent = self._kind(match, seat)(seen, seat, self.rng)
        agent.advising = advising
        return agent, question

    def _kind(self, match: Match[Any], seat: Seat) -> type[Agent[Any]]:
        strongest, lesson = match.ruleset.agent, match.lesson
        assert strongest
        if lesson and lesson.opponent and seat != LEARNER:
            return lesson.opponent
        return strongest.basic if self.basic and strongest.basic else strongest

    def _aside(self, match: Match[Any], agent: Agent[Any], aside: Move) -> Command | None:
        def in_force(values: Any) -> bool:
            given = Move(action=aside.action, values=values)
            return any(order.move == given for order in match.game.standing_of(agent.seat).values())

        if in_force(aside.values):
            return None
        command = self._legal(agent, ASIDE, match.ask(agent.seat, ASIDE), aside)
        return None if command is None or in_force(command.values) else command

    def _legal(self, agent: Agent[Any], prompt: int, ask: Ask, candidate: Move) -> Command | None:
        try:
            action = ask.action(candidate.action)
            values = action.clean(candidate.values)
        except Refusal:
            return None
        warning = action.warn(values) if action.warn else ""
        if action.standing and not self.orders:
            return None
        if warning and (agent.advising or not agent.dares(candidate, warning)):
            return None
        return Command(seat=agent.seat, prompt=prompt, action=action.key, values=values, confirmed=warning or False)


def _default(seat: Seat, prompt: int, ask: Ask) -> Command:
    assert ask.default
    return Command(seat=seat, prompt=prompt, action=ask.default.action, values=ask.default.values)
