from random import Random

import pytest
from hypothesis import given, settings, strategies

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.phases.rounds import EndRound
from rulesets.fsw4.rules.scoring import holdings
from rulesets.kernel.agents.selfplay import random_commands
from tests.support.fsw4 import GOTHS, IMPERIALS, SOVIETS, new_game, position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE, start


def occupy(table, faction, count, values=(2, 3, 4)):
    free = [each for each in table.game.chart.homes(None) if not table.at(each.name) and each.value in values]
    for system in free[:count]:
        table.put(faction, system.name, Reaper=1)
    return table


def test_rule_10_systems_count_once_for_whoever_holds_them():
    table = position().put(GOTHS, "Sol", Reaper=1).put(SOVIETS, "Rex", Reaper=1).put(GOTHS, "Vega", Fortress=1)
    assert [holdings(table.put(GOTHS, "D5", Cruiser=1).game, side)[0] for side in (0, 1)] == [12 + 2, 18 - 1]


@pytest.mark.parametrize(
    ("count", "values", "winners"), [(7, (2, 3), [ADAM]), (5, (3, 4), [BOBBY]), (6, (2, 3), [BOBBY])]
)
def test_more_systems_win_and_then_their_value(count, values, winners):
    table = occupy(position(round=8), GOTHS, count, values)
    table.jump(EndRound())
    assert table.game.winners == winners


def test_equal_systems_of_equal_value_are_a_draw():
    table = position(round=8).put(GOTHS, "Sol", Reaper=1).put(GOTHS, "Rex", Reaper=1)
    occupy(occupy(table, GOTHS, 1, (4,)), GOTHS, 1, (3,))
    assert [holdings(table.game, side) for side in (0, 1)] == [(16, 43 + 9 + 7), (16, 68 - 9)]
    table.jump(EndRound())
    assert (table.game.winners, "It is a draw" in table.told()) == ([], True)


@pytest.mark.parametrize(("count", "over"), [(13, False), (14, True)])
def test_two_thirds_of_the_systems_win_at_the_end_of_a_round(count, over):
    table = occupy(position(4), IMPERIALS, count).put(GOTHS, "A1", Frigate=1).turn(GOTHS)
    assert not table.game.over
    assert table.order("end").game.winners == ([BOBBY, DEE] if over else None)


@pytest.mark.parametrize(("options", "rounds"), [("", 8), ("rounds=5 map=small", 5)])
def test_the_game_lasts_eight_rounds_or_as_set(options, rounds):
    table = new_game(options=options)
    table.time_out_until(lambda: table.game.over)
    assert (table.game.round, table.told().count("end their turn")) == (rounds, 6 * rounds)


def test_a_team_mate_takes_over_and_a_side_loses_when_all_of_it_concedes():
    table = position(4).put(IMPERIALS, "D6", Frigate=1).turn(IMPERIALS)
    table.warned(BOBBY, "concede")
    assert table.waiting == [DEE]
    table.warned(DEE, "concede")
    assert table.game.winners == [ADAM, CHXTHOR]


@settings(max_examples=4)
@given(strategies.integers(0, 10**6), strategies.sampled_from(["", "leaders banking unlimited_mutation"]))
def test_pieces_keep_to_their_limits_and_their_element_and_enemies_never_share_a_place(seed, options):
    match = start("fsw4", 2, seed=seed, options=f"map=small rounds=5 {options}")
    game = match.game
    for command in random_commands(match, Random(seed)):
        match.apply(command)
        for faction in Faction:
            assert all(count <= game.chart.limits.get(unit, 99) for unit, count in game.board.in_play(faction).items())
        for place, pieces in game.board.forces.items():
            kinds = [game.pack.unit[piece.unit].kind for piece in pieces]
            assert {kind == "ship" for kind in kinds} == {place in game.chart.areas}
            assert len({game.side_of(piece.faction) for piece in pieces if not piece.origin}) <= 1
            assert place in game.chart.areas or len({piece.faction for piece in pieces if not piece.origin}) <= 1
            assert not game.round or kinds.count("installation") <= 1
        assert all(game.board.at(leader.place, faction) for faction, leader in game.board.leaders.items())
        assert min(game.board.purses, default=0) >= 0


def test_a_team_mate_inherits_a_deployment_and_a_draft():
    table = new_game(6)
    table.time_out_until(lambda: table.prompt.title == "deploy the Aliens")
    table.warned(ADAM, "concede")
    assert (table.prompt.title, table.waiting) == ("deploy the Aliens", [CHXTHOR])
    table = position(4).put(IMPERIALS, "D6", Frigate=1).turn(IMPERIALS).order("move D6 all to D5")
    table.warned(BOBBY, "concede")
    assert table.order("end").at("D5") == {"Frigate": 1}
