"""The guided first game."""

from random import Random

import pytest

from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.testing import ScriptedGame
from rulesets.sidereal import RULESET

LEARNER = 0


def let_the_partners_move(table):
    while partners := [seat for seat in table.waiting if seat != LEARNER]:
        table.match.apply(Computer(Random(0)).answer(table.match, partners[0], table.prompt.id))


@pytest.mark.parametrize("seed", range(3))
def test_following_the_lesson_wins_in_the_second_round(seed):
    table = ScriptedGame.start_lesson(RULESET, seed=seed)
    moves = [command.action for command in table.follow_lesson()]
    assert (table.game.round, table.game.winners, moves.count("invent")) == (2, [LEARNER], 2)
    assert {"accept", "offer", "bid", "all", "upgrade"} <= {*moves}
    assert len(moves) < 20


def test_a_partner_takes_an_even_swap_and_declines_a_greedy_one():
    table = ScriptedGame.start_lesson(RULESET)
    table.do(LEARNER, "offer Bobby 1g for 3b", "offer Bobby 3g for 2B")
    let_the_partners_move(table)
    assert table.game.players[LEARNER].goods == {"g": 1, "w": 4, "Y": 2, "B": 3, "ship": 3}


def test_a_learner_who_wastes_the_first_round_is_taught_nothing_illegal_and_can_still_win():
    table, adviser = ScriptedGame.start_lesson(RULESET), Computer(Random(0), orders=False)
    let_the_partners_move(table)
    table.do(LEARNER, "done")
    while not table.game.over:
        let_the_partners_move(table)
        if not table.game.over:
            taught = table.match.taught(LEARNER, table.prompt.id)
            assert not (taught and taught.obstacle)
            table.match.apply(adviser.advise(table.match, LEARNER, table.prompt.id).command)
    assert table.game.winners == [LEARNER]
    assert table.game.round < 6
