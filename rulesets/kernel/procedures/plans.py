"""A move that is drafted before its question is asked. It plays nothing: it is offered back when the question comes."""

from collections.abc import Sequence
from typing import Any

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.game import Game, Plan
from rulesets.kernel.engine.journal import AHEAD, Command, Move
from rulesets.kernel.engine.loading import load_whole
from rulesets.kernel.engine.steps import Question
from rulesets.kernel.errors import Stale
from rulesets.kernel.prompts.guides import Sequel, Shortcut


def planning(seat: Seat, move: Move, then: Sequence[Sequel] = ()) -> Command:
    plan = Plan(move=move, then=list(then))
    return Command(seat=seat, prompt=AHEAD, action="plan", values=plan.model_dump(mode="json"))


def coming(game: Game[Any], seat: Seat) -> Question[Any] | None:
    """The next question for which the seat may draft an answer, unless it is being asked one of that kind now."""
    if game.over or seat in game.conceded:
        return None
    open_now = [question for _, question in runner.open_questions(game)]
    asked = {question.tag for question in open_now if seat in question.asked(game)}
    for stack in game.stacks():
        for step in reversed(stack.steps):
            if question := step.coming(game, seat):
                return None if question.tag in asked else question
    return None


def require_coming(game: Game[Any], seat: Seat) -> Question[Any]:
    question = coming(game, seat)
    if question is None:
        raise Stale("The game has moved on, so there is nothing to plan for now.")
    return question


def keep(game: Game[Any], command: Command) -> str:
    """Replace the seat's plan or add to it, and return that in words."""
    question = require_coming(game, command.seat)
    if question.builds_plan:
        return _add(game, question, command)
    plan = load_whole(Plan, command.values)
    action = question.ask(game, command.seat).action(plan.move.action)
    wording = action.describe(action.clean(plan.move.values))
    runner.record(game, command, private=True)
    game.planned_moves[command.seat] = plan.model_copy(update={"question": question.tag})
    return f"Planned: {wording}. Nothing is played until you send it on your turn"


def _add(game: Game[Any], question: Question[Any], command: Command) -> str:
    action, command = runner.vet(question.ask(game, command.seat), command)
    wording = action.describe(command.values)
    runner.record(game, command, private=True)
    question.answer(game, action, command)
    return wording


def offered_back(game: Game[Any], question: Question[Any], seat: Seat) -> list[Shortcut]:
    """It opens for review, since the table may have changed."""
    plan = game.planned_moves.get(seat)
    if plan is None or plan.question != question.tag:
        return []
    actions = [action for action in question.ask(game, seat).actions if action.key == plan.move.action]
    return [Shortcut(f"Your plan: {action.label}", plan.move, then=plan.then, review=True) for action in actions]
