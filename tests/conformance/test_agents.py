"""What every installed ruleset's computer player must do."""

from random import Random

import pytest

from bot.tables.core import catalog
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.engine import steps
from rulesets.kernel.engine.journal import ASIDE
from tests.support import leaks
from tests.support.games import start

pytestmark = pytest.mark.parametrize("key", catalog.installed())


def seated(key, seed, *, orders=True):
    """One seat plays at random, so that the agents meet positions that they would not make."""
    match, rng = start(key, catalog.find(key).players[0], seed=seed), Random(seed)
    players = [Computer(rng, smart=seat != seed, orders=orders) for seat in match.game.seats]
    return match, commands(match, players, rng)


def test_agents_finish_a_game_without_orders(key):
    match, moves = seated(key, 0, orders=False)
    for command in moves:
        assert command.seat == 0 or not match.ask(command.seat, command.prompt).action(command.action).standing
        match.apply(command)
    assert match.game.over


def test_an_agent_knows_no_other_seats_secrets_and_changes_nothing_by_thinking(key):
    (match, moves), rng, kinds = seated(key, 1), Random(1), set()
    for command in moves:
        if command.prompt != ASIDE and (match.kind(command.prompt) not in kinds or rng.random() < 0.02):
            kinds.add(match.kind(command.prompt))
            before, holder = match.dump(), rng.choice([seat for seat in match.game.seats if seat != command.seat])
            leaks.assert_agent_is_blind(match, command.seat, command.prompt, holder)
            assert match.dump() == before
        elif command.prompt == ASIDE and command.action not in kinds:
            kinds.add(command.action)
            if match.ask(command.seat, ASIDE).action(command.action).standing:
                leaks.assert_order_does_not_show(match, command)
        match.apply(command)
    assert match.game.over
    assert kinds


def test_every_hint_is_for_a_question_and_a_game_with_hints_has_one_for_each(key):
    hints = catalog.find(key).hints
    questions = {tag for tag, step in steps._BY_TAG.items() if issubclass(step, steps.Question)}
    assert set(hints) <= questions
    assert {tag for tag in questions if hints and tag.startswith(f"{key}.")} <= set(hints)
