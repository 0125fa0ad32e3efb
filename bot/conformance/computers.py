"""Checks of a ruleset's computer player, and of its hints for newcomers."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from bot.conformance.case import Case, Exercised
from bot.conformance.failure import require, require_same
from bot.conformance.leaks import require_agent_blind, require_order_hidden
from bot.conformance.play import require_over
from rulesets.kernel import Command, Question
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.engine.runner import vet
from rulesets.kernel.match import Match
from rulesets.kernel.testing import ScriptedGame


def _agents_moves(case: Case, match: Match[Any], *, orders: bool) -> Iterator[Command]:
    """The seat whose number is the seed plays at random, so that the agents meet positions they would not make."""
    rng = Random(case.seed)
    players = [Computer(rng, smart=_is_agent(case, seat), orders=orders, basic=True) for seat in match.game.seats]
    return commands(match, players, rng)


def _is_agent(case: Case, seat: int) -> bool:
    return seat != case.seed or case.players == 1


def _is_order(match: Match[Any], command: Command) -> bool:
    return match.ask(command.seat, command.prompt).action(command.action).standing


def agents_finish_without_orders(case: Case) -> Exercised:
    match, exercised = case.start(), Exercised()
    for command in _agents_moves(case, match, orders=False):
        if _is_agent(case, command.seat) and _is_order(match, command):
            # A game with no agent is played at random, and a random player may take any action.
            require(case.rules.agent is None, f"Without orders, the agent gave the order {command.action!r}.")
            exercised["orders"] += 1
        match.apply(command)
        exercised["moves"] += 1
    require_over(match)
    return exercised


def agents_know_no_secrets(case: Case) -> Exercised:
    match, rng, exercised = case.start(), Random(case.seed), Exercised()
    met: set[str] = set()
    for command in _agents_moves(case, match, orders=True):
        if command.prompt == ASIDE:
            if command.action not in met and _is_order(match, command):
                require_order_hidden(match, command)
                exercised["standing orders"] += 1
            met.add(command.action)
        elif match.kind(command.prompt) not in met or rng.random() < 0.02:
            met.add(match.kind(command.prompt))
            _require_blind_and_harmless(match, command, rng, basic=True)
            exercised["decisions"] += 1
        match.apply(command)
    require_over(match)
    return exercised


def _require_blind_and_harmless(match: Match[Any], command: Command, rng: Random, *, basic: bool) -> None:
    before = match.dump()
    # A lone seat has no neighbour, but the seed and the decks are still hidden from it.
    holder = rng.choice([seat for seat in match.game.seats if seat != command.seat] or [match.game.seat_count])
    require_agent_blind(match, command.seat, command.prompt, holder, basic=basic)
    require_same(before, match.dump(), "The agent changed the game by thinking.")


def smart_moves_are_blind_and_advice_is_safe(case: Case) -> Exercised:
    """The smart level is asked each kind of question once, in a game that the basic level plays."""
    match, rng, exercised = case.start(), Random(case.seed), Exercised()
    met: set[str] = set()
    for command in islice(_agents_moves(case, match, orders=False), 40 if case.brief else None):
        if command.prompt != ASIDE and (kind := match.kind(command.prompt)) not in met:
            met.add(kind)
            if case.rules.agent and case.rules.agent.basic:
                _require_blind_and_harmless(match, command, rng, basic=False)
            advice = Computer(rng, orders=False).advise(match, command.seat, command.prompt)
            vet(match.ask(command.seat, command.prompt), advice.command.model_copy(update={"confirmed": False}))
            exercised["suggestions"] += 1
            exercised["suggestions with no reason"] += not advice.reason
        match.apply(command)
    return exercised


def the_lesson_leads_to_a_win(case: Case) -> Exercised:
    if case.rules.lesson is None:
        return Exercised()
    moves = ScriptedGame.start_lesson(case.rules, seed=case.seed).follow_lesson()
    return Exercised({"ideas": len(case.rules.lesson.ideas), "moves": len(moves)})


def hints_are_for_questions(case: Case) -> Exercised:
    hints, questions = case.rules.hints, set(_tags(Question))
    strays = sorted(set(hints) - questions)
    require(not strays, f"These keys of hints are not the tag of any question: {', '.join(strays)}")
    if not hints:
        return Exercised()
    unhinted = [tag for tag in questions if tag.startswith(f"{case.rules.key}.") and tag not in hints]
    return Exercised({"hints": len(hints), "questions with no hint": len(unhinted)})


def _tags(kind: type[Question[Any]]) -> Iterator[str]:
    if kind.tag:
        yield kind.tag
    for subclass in kind.__subclasses__():
        yield from _tags(subclass)
