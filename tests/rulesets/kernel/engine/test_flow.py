"""Parallel stacks, interruptions and standing answers, on the tiny ruleset."""

import json

import bazaar
import pytest

from rulesets.kernel import Move, Refusal, Standing, Step
from rulesets.kernel.errors import Stale
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import read_order
from rulesets.kernel.testing import NAMES, ScriptedGame
from tests.support.games import ADAM, BOBBY, CHXTHOR, start


@pytest.fixture
def table():
    return ScriptedGame(start("bazaar", 3))


def sell_to_bobby(table):
    table.do(CHXTHOR, "pass")
    table.do(BOBBY, "offer Adam 2")
    table.do(ADAM, "accept")


def test_two_negotiations_run_at_once_and_join_when_both_end(table):
    table.do(BOBBY, "offer Adam 2")
    table.do(CHXTHOR, "offer Adam 3")
    to_bobby, to_chxthor = read_order("decline", ADAM, table.match.asks(ADAM), NAMES)
    table.match.apply(to_chxthor)
    assert [prompt.id for prompt in table.match.prompts()] == [to_bobby.prompt]
    table.match.apply(to_bobby)
    assert table.prompt.title == "bid for the last gem"


def test_an_interruption_alters_the_step_beneath(table):
    sell_to_bobby(table)
    table.do(CHXTHOR, "tax")
    assert (table.game.coins, table.game.gems) == ([7, 2, 5], [0, 1, 0])


@pytest.mark.parametrize(
    ("votes", "gems"), [(("release", "release", "uphold"), 1), (("uphold", "release", "release"), 0)]
)
def test_a_nested_interruption_may_cancel_the_one_that_would_cancel_a_delivery(table, votes, gems):
    sell_to_bobby(table)
    table.do(CHXTHOR, "seize")
    table.do(BOBBY, "appeal")
    table.do_each(*votes)
    assert table.game.gems[BOBBY] == gems


def test_a_second_answer_to_a_closed_prompt_is_stale(table):
    command = table.command(BOBBY, "pass")
    table.match.apply(command)
    with pytest.raises(Stale):
        table.match.apply(command)


def test_the_log_gives_each_moves_origin_and_how_many_waits_deep_it_was(table):
    table.game.set_standing(CHXTHOR, "haggle", Standing(move=Move(action="pass")))
    table.do(BOBBY, "offer Adam 2")
    table.time_out()
    table.do(ADAM, "bid 1")
    played = [(each.seat, each.origin, each.depth) for each in table.match.take_journal().played]
    assert played == [(BOBBY, "person", 1), (CHXTHOR, "standing", 0), (ADAM, "timeout", 2), (ADAM, "person", 3)]


def test_a_standing_answer_that_is_no_longer_legal_is_dropped_and_the_seat_told_in_private(table):
    too_dear = Move(action="offer", values={"partner": "0", "price": 99})
    table.game.set_standing(CHXTHOR, "haggle", Standing(move=too_dear))
    table.do(BOBBY, "pass")
    assert (table.waiting, table.game.standing_of(CHXTHOR)) == ([CHXTHOR], {})
    assert "standing answer was dropped" in table.told(CHXTHOR)
    assert "standing" not in table.told(ADAM, BOBBY)


def test_a_reveal_bars_undo_and_a_sealed_answer_does_not(table):
    table.time_out()
    table.match.take_journal()
    table.do_each("1", "2")
    assert not table.match.take_journal().barrier
    table.do(CHXTHOR, "3")
    assert table.match.take_journal().barrier


def test_the_seed_is_published_only_at_the_end(table):
    table.time_out()
    assert table.game.chance.commitment in table.told()
    assert table.game.chance.seed not in table.told(ADAM, BOBBY, CHXTHOR)
    table.time_out_until(lambda: table.game.over)
    assert table.game.chance.seed in table.told()


def test_an_older_state_is_migrated_and_a_newer_one_refused(table):
    class Later(bazaar.BazaarRules):
        version = 2

        def migrate(self, stored):
            return {**stored, "coins": [coins * 10 for coins in stored["coins"]]}

    later = Match.load(Later(), table.game.pack, table.match.dump())
    assert (later.game.coins, json.loads(later.dump())["version"]) == ([50, 50, 50], 2)
    with pytest.raises(Refusal, match="newer"):
        Match.load(bazaar.RULESET, table.game.pack, later.dump())


def test_two_steps_cannot_share_a_tag():
    with pytest.raises(TypeError, match="two steps"):

        class Impostor(Step, tag="bazaar.market"):
            pass
