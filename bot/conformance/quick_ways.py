"""The check that each quick way to make a move gives what the plain way does."""

from collections.abc import Collection
from typing import Any

from bot.conformance.case import Case, Exercised, moves
from bot.conformance.failure import require, require_same
from rulesets.kernel import Action, Command, Values
from rulesets.kernel.engine import runner
from rulesets.kernel.match import Match


def the_quick_ways_agree(case: Case) -> Exercised:
    match, exercised = case.start_varied(), Exercised()
    verbs: dict[str, set[str]] = {}
    for command in moves(match, case.seed):
        if command.prompt > 0:
            known = verbs.setdefault(match.kind(command.prompt), set())
            known.update(action.key for action in match.ask(command.seat, command.prompt).actions)
            exercised["actions"] += require_quick_ways_agree(match, command, known)
    return exercised


def require_quick_ways_agree(match: Match[Any], command: Command, verbs: Collection[str]) -> int:
    """`verbs` are those that this kind of question has been seen to have. Return how many were found the quick way."""
    game, seat = match.game, command.seat
    question = next(question for _, question in runner.open_questions(game) if question.prompt_id == command.prompt)
    ask = match.ask(seat, command.prompt)
    quick = {action.key for verb in verbs for action in question.actions_for(game, seat, verb) if action.key == verb}
    extra = quick - {action.key for action in ask.actions}
    require(not extra, f"actions_for() of {question.tag} gives {sorted(extra)}, which its ask() does not have.")

    found, plain = match.action(seat, command.prompt, command.action), ask.action(command.action)
    differ = f"actions_for() and ask() of {question.tag} differ over {command.action!r}."
    require_same(_effect(plain, command.values), _effect(found, command.values), differ)

    listed = [action for action in ask.actions if not action.unlisted]
    if len(listed) == 1 and listed[0].guide.when_alone:
        hidden = f"may_finish_alone() is False, though {listed[0].key!r} is all that is left of {question.tag}."
        require(match.ruleset.may_finish_alone(game, question), hidden)

    before, twin = match.dump(), match.copy()
    require_same(before, twin.dump(), "A copy of the state differs from it.")
    twin.apply(command)
    shared = f"Playing {command.action!r} on a copy changed the original. Does a field hold what its type does not say?"
    require_same(before, match.dump(), shared)
    return len(quick)


def _effect(action: Action, given: Values) -> tuple[object, ...]:
    values = action.clean(given)
    return values, action.describe(values), action.warn(values) if action.warn else "", action.extends, action.standing
