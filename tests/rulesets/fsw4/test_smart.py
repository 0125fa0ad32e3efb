"""The smart computer player, its advice, and the guided game."""

from collections import Counter
from random import Random

import pytest

from rulesets.fsw4 import RULESET
from rulesets.fsw4.computer.agent import Admiral
from rulesets.fsw4.computer.alliances import best_ideologies
from rulesets.fsw4.computer.estimates import estimator
from rulesets.fsw4.content.factions import IDEOLOGIES
from rulesets.fsw4.rules.dice import Stance, cheapest_first
from rulesets.fsw4.rules.odds import attacker_wins
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.testing import ScriptedGame
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, SOVIETS, new_game, position
from tests.support.fsw4_selfplay import deployed, play_quickly, share_against
from tests.support.games import ADAM, BOBBY


def advice(table):
    return Computer(Random(0)).advise(table.match, table.waiting[0], table.prompt.id)


def take_advice(table):
    """Follow it to the end of the turn, which would raise if a move were illegal or drew a warning."""
    given, moment = [], (table.game.round, table.game.phase)
    while not table.game.over and (table.game.round, table.game.phase) == moment:
        given.append(advice(table))
        table.match.apply(given[-1].command)
        assert given[-1].reason
        assert len(given) < 60
    return [one.command.action for one in given]


def pieces(game):
    return {place: sorted(force) for place, force in game.board.forces.items()}


@pytest.mark.parametrize(
    "options", ["map=small rounds=4", pytest.param("", marks=pytest.mark.thorough)], ids=["small", "standard"]
)
def test_a_quick_game_is_the_game_that_a_table_would_play(options):
    slow, quick = (deployed("Mystical", options=options, seed=3) for _ in range(2))
    while not slow.game.over:
        slow.match.apply(Computer(Random(0)).answer(slow.match, slow.waiting[0], slow.prompt.id))
    while not quick.game.over:
        play_quickly(quick.game, Counter())
    assert pieces(slow.game) == pieces(quick.game)
    assert slow.game.chance.counters == quick.game.chance.counters
    assert "Mutate" in slow.told()


def test_smart_beats_basic_from_both_sides():
    tables = [(number % 2, ideology) for number, ideology in enumerate(IDEOLOGIES)]
    assert sum(share_against(Admiral, *table, options="map=small rounds=5") for table in tables) >= 3


@pytest.mark.parametrize("options", ["", "leaders banking tactical=both rolled_casualties unlimited_transport"])
def test_advice_has_a_reason_and_is_legal_through_a_whole_game(options):
    table = new_game(options=f"map=small rounds=3 {options}")
    while not table.game.over:
        given = advice(table)
        assert given.reason
        table.match.apply(given.command)
    assert "Bombard" in table.told()


@pytest.mark.parametrize(
    ("attack", "defend"),
    [
        ({"Cruiser": 1}, {"Frigate": 1}),
        ({"Battleship": 2, "Frigate": 1}, {"Garganaught": 2, "Reaper": 2}),
        ({"Cruiser": 2, "Destroyer": 2, "Frigate": 2}, {"Cruiser": 2, "Destroyer": 2, "Frigate": 2}),
        ({"Reaper": 10}, {"Fortress": 1, "Reaper": 5}),
        ({"Serpent": 8}, {"Fortress": 1, "Reaper": 5}),
    ],
)
def test_an_estimate_is_near_the_exact_odds(attack, defend):
    units = [[new_game().game.pack.unit[name] for name in Counter(force).elements()] for force in (attack, defend)]
    forces = [tuple(sorted(map(cheapest_first, force))) for force in units]
    exact = attacker_wins(*units, Stance(3), Stance(2), rolled_only=False)
    assert estimator(Stance(3), Stance(2)).chance(*forces) == pytest.approx(exact, abs=0.12)


def test_it_shells_a_garrison_and_keeps_a_ship_to_land_on_it():
    table = position().put(IMPERIALS, "D6", Battleship=2, Frigate=1).put(IMPERIALS, "Sol", Reaper=1)
    table.put(IMPERIALS, "Dux", Reaper=1).put(SOVIETS, "Wezen", Reaper=1).put(SOVIETS, "Nunki", Reaper=1)
    table.put(GOTHS, "Kelp", Devastator=2).turn(IMPERIALS).dice(12, 12, 1, 1)
    assert take_advice(table)[:5] == ["move", "bombard", "fight", "move", "convey"]
    assert table.at("Kelp") == {"Reaper": 1}


def test_it_replaces_a_lost_fortress_and_lands_it():
    table = position().put(IMPERIALS, "Sol", Fortress=1).turn(IMPERIALS)
    take_advice(table)
    assert table.game.board.in_play(IMPERIALS)["Fortress"] == 2
    table = position().put(IMPERIALS, "D7", Loaded_Carrier=1).turn(IMPERIALS)
    assert "land" in take_advice(table)


def test_with_no_hive_it_grows_one_and_a_serpent_settles_an_empty_system():
    table = position().put(ALIENS, "Naos", Scorpion=1).put(ALIENS, "D4", Serpent=1).turn(ALIENS)
    take_advice(table)
    assert table.at("Naos") == {"Hive": 1}
    assert table.game.board.in_play(ALIENS) == {"Hive": 1, "Scorpion": 1}


def test_a_person_is_advised_to_take_back_a_hopeless_attack():
    table = position().put(IMPERIALS, "D6", Frigate=1).put(GOTHS, "D5", Battleship=3).turn(IMPERIALS)
    assert advice(table.order("move D6 all to D5")).command.action == "undo"


def test_a_person_is_advised_to_spend_the_last_dollar_rather_than_be_warned():
    table = position().put(IMPERIALS, "Sol", Fortress=1, Reaper=30).put(IMPERIALS, "D6", Frigate=1).turn(IMPERIALS)
    table.order("build at Sol 3 battleships, 1 battlecruiser in D6")
    assert advice(table).command.values["units"] == {"Fighter": 1}


def test_it_backs_the_allies_that_its_team_mate_asked_for_and_shuns_poor_ones():
    assert best_ideologies(new_game().game) == list(IDEOLOGIES)
    assert best_ideologies(new_game(3, roles=("", "", "alien/goths")).game) == ["Individualist", "Mystical"]
    content = new_game().game.pack.model_dump()
    for row in content["systems"]:
        if row["map"] == "small" and row["home"] == "soviets" and row["value"] < 5:
            row["value"] = 2
        elif row["map"] == "small" and row["home"] in ("goths", "capitalists") and row["value"] < 5:
            row["value"] = 4
    table = new_game(options="map=small", pack=RULESET.pack.model_validate(content))
    assert "Collectivist" not in best_ideologies(table.game)


@pytest.mark.parametrize("seed", range(4))
def test_the_guided_game_teaches_each_order_and_ends_in_a_win(seed):
    table = ScriptedGame.start_lesson(RULESET, seed=seed)
    assert {"convey", "land", "move", "build", "fight", "bombard"} <= {move.action for move in table.follow_lesson()}
    assert table.game.winners == [ADAM]
    assert table.game.commander(ALIENS) == BOBBY


def test_a_learner_who_wastes_a_turn_can_still_win_by_the_suggestions():
    table = ScriptedGame.start_lesson(RULESET)
    table.warned(ADAM, "end")
    for _ in range(80):
        if not table.game.over:
            seat = table.waiting[0]
            computer, asked = Computer(Random(0)), (table.match, seat, table.prompt.id)
            table.match.apply(computer.advise(*asked).command if seat == ADAM else computer.answer(*asked))
    assert table.game.winners == [ADAM]
