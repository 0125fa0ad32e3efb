import pytest

from rulesets.fourd.rules.scoring import breakdown, points
from tests.support.fourd import new_game, position
from tests.support.games import ADAM, BOBBY, CHXTHOR


def test_the_table_of_victory_points():
    table = position(money=8).give(ADAM, "Ice Planet", "Radical Lasers", "Longevity Serum", "Smear Campaign")
    table.give(ADAM, "Ancient Ruins", "Mass Drivers", "Drop Pods", "Dyson Hammock", "Forged History", active=False)
    assert breakdown(table.game, ADAM) == {
        "planets": 2 * 2,
        "active tech": 2,
        "inactive tech": 3 // 2,
        "money": 8 // 3,
        "other cards": 2 - 2,
        "edicts": 0,
        "GM": 0,
    }


def test_with_the_option_only_active_planets_score():
    table = position(money=0, options="active_planets_only").give(ADAM, "Ice Planet")
    assert points(table.give(ADAM, "Dust Ball", active=False).game, ADAM) == 2


@pytest.mark.parametrize(
    ("money", "winners", "verdict"),
    [
        ([5, 6, 0], [BOBBY], "Bobby wins!"),
        ([8, 7, 6], [ADAM], "Adam wins, with the most money among those tied!"),
        ([7, 6, 7], [ADAM, CHXTHOR], "Adam and Ch'xthor share the win"),
    ],
)
def test_points_win_then_money_then_the_win_is_shared(money, winners, verdict):
    table = position(money=money, round=8).begin("dominate")
    assert table.game.winners == winners
    assert verdict in table.told()


def test_there_is_no_income_after_the_last_round():
    table = position(round=8).give(ADAM, "Casino Nebula").begin("dominate")
    table.time_out_until(lambda: table.game.over)
    assert "Adam: 5 VP (planets 2, money 3), $10" in table.told()


@pytest.mark.parametrize(("options", "rounds"), [("", 8), ("rounds=3", 3)])
def test_a_game_lasts_eight_rounds_unless_shortened(options, rounds):
    table = new_game(options=options)
    table.time_out_until(lambda: table.game.over)
    assert table.game.round == rounds
    assert table.told().count("Dominate:") == rounds


def test_the_gm_adjusts_points_and_military_with_before_and_after():
    table = position().begin("develop")
    table.gm("adjust", player="1", what="VP", amount=-5)
    table.gm("adjust", player="1", what="Military", amount=2)
    assert (points(table.game, BOBBY), table.game.military(BOBBY)) == (-2, 2)
    assert "Bobby: VP 3 → -2." in table.told()
