"""A guided first game: a prepared position, a goal, and ideas that are introduced one at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from rulesets.kernel.agents.base import Agent
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.journal import ASIDE, Command, Move
from rulesets.kernel.engine.steps import Flow, G, Question
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.actions import Ask

LEARNER = 0


@dataclass(frozen=True)
class Idea(Generic[G]):
    text: str
    _: KW_ONLY
    at: type[Question[Any]] | tuple[type[Question[Any]], ...] = Question
    """It is shown only at this kind of question."""
    when: Callable[[G], object] | None = None
    """It is shown only while this holds."""
    done: Callable[[G], object] | None = None
    """It stays until this holds. Without one, it stays until the learner has answered once."""
    move: Move | Callable[[G], Move] | None = None
    """What it teaches: an answer to the question, or a side action."""
    label: str = ""
    """For the move's button. By default, the move in words."""


@dataclass(frozen=True)
class Taught:
    """An idea as the learner meets it. If its move cannot be offered, `obstacle` says why."""

    index: int
    idea: Idea[Any]
    command: Command | None = None
    label: str = ""
    obstacle: str = ""


@dataclass(frozen=True, kw_only=True)
class Lesson(Generic[G]):
    """The learner has seat 0, and computer players have the rest."""

    players: int
    goal: str
    """One short sentence, which is shown with every question."""
    prepare: Callable[[G], Flow]
    """Takes the place of `Ruleset.begin`."""
    won: Callable[[G], object]
    """Whether the goal is met."""
    ideas: Sequence[Idea[G]]
    options: str = ""
    roles: Sequence[str] = ()
    opponent: type[Agent[G]] | None = None
    """Plays the other seats, in place of the basic computer player."""

    def taught(self, game: G, question: Question[G], asks: Callable[[int], Ask]) -> Taught | None:
        """The first idea that is not yet learnt and suits the question. `asks` gives the learner's prompts by id."""
        for index, idea in enumerate(self.ideas):
            if index in game.ideas_learnt or not isinstance(question, idea.at) or (idea.when and not idea.when(game)):
                continue
            if idea.move is None or (idea.done and idea.done(game)):
                return Taught(index, idea)
            move = idea.move if isinstance(idea.move, Move) else idea.move(game)
            if taught := _offered(index, idea, move, {prompt: asks(prompt) for prompt in (question.prompt_id, ASIDE)}):
                return taught
        return None


def _offered(index: int, idea: Idea[Any], move: Move, asks: Mapping[int, Ask]) -> Taught | None:
    for prompt, ask in asks.items():
        if any(action.key == move.action for action in ask.actions):
            try:
                wanted = Command(seat=LEARNER, prompt=prompt, action=move.action, values=move.values)
                action, command = runner.vet(ask, wanted)
            except Refusal as refusal:
                return Taught(index, idea, obstacle=str(refusal))
            return Taught(index, idea, command, idea.label or action.describe(command.values))
    return None
