import pytest

from rulesets.fsw4.pieces import Leader, Power
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, SOVIETS, position


def empire(**settings):
    return position(**settings).put(IMPERIALS, "Sol", Fortress=1)


def purses(table, faction=IMPERIALS):
    return sorted(table.turn(faction).game.board.purses)


def blockade(table, *areas):
    for area in areas:
        table.put(GOTHS, area, Frigate=1)
    return table


def test_rule_2_an_empty_home_pays_unless_an_enemy_occupies_it():
    assert purses(empire()) == [24]
    assert purses(empire().put(GOTHS, "Rex", Reaper=1).put(GOTHS, "Arx", Fortress=1)) == [24 - 4 - 3]


def test_rule_2_a_conquest_pays_only_with_surface_units_and_a_homeworld_pays_five():
    assert purses(empire().put(IMPERIALS, "Wezen", Reaper=1).put(IMPERIALS, "Crypt", Reaper=1)) == [24 + 2 + 5]
    assert purses(empire().put(IMPERIALS, "Wezen", Fortress=1).put(IMPERIALS, "D5", Cruiser=1)) == [24]


def test_an_ally_on_a_home_system_leaves_the_pay_to_its_owner():
    table = empire().put(SOVIETS, "Rex", Reaper=1).put(SOVIETS, "Mir", Fortress=1)
    assert (purses(table), purses(table, SOVIETS)) == ([24], [22])


def test_enemy_ships_next_door_do_not_stop_income_that_has_another_path():
    assert purses(blockade(empire(), "D6")) == [24]


def test_rule_3_one_frigate_can_split_an_empire():
    table = blockade(empire(), "C6")
    assert purses(table) == [24]
    assert purses(blockade(table, "D7")) == [3, 21]
    assert "$21 at Sol; $3 from Arx, cut off from any yard" in table.told()
    assert "costs $23" in table.no("build 3 battleship, 1 battlecruiser in D6")


def test_each_pocket_spends_at_its_own_fortresses():
    table = blockade(empire().put(IMPERIALS, "Arx", Fortress=1), "C6", "D7").turn(IMPERIALS)
    assert "0 to 3" in table.no("build at Arx 4 reapers")
    table.order("build at Arx 3 reapers", "build at Sol 21 reapers", "end")
    assert (table.at("Arx")["Reaper"], table.at("Sol")["Reaper"]) == (3, 21)


def test_fortresses_in_one_pocket_share_its_income():
    table = empire().put(IMPERIALS, "Arx", Fortress=1).turn(IMPERIALS).order("build at Sol 20 reapers")
    assert "0 to 4" in table.no("build at Arx 5 reapers")


def test_income_crosses_empty_and_allied_space_but_not_a_line_of_enemy_ships():
    table = empire().put(IMPERIALS, "Vega", Reaper=1).put(SOVIETS, "D5", Cruiser=1)
    assert purses(blockade(table, "C5", "E5", "B5", "F5")) == [24 + 4]
    assert purses(blockade(table, "D6")) == [4, 24]


def test_a_wholly_blockaded_fortress_spends_its_own_income_on_surface_units():
    table = blockade(empire(), "D6", "D7", "E6").turn(IMPERIALS)
    assert "blockaded" in table.no("build 1 frigate")
    assert "0 to 5" in table.no("build 6 reapers")
    assert table.order("build 1 garganaught, 1 devastator", "end").at("Sol") == {
        "Fortress": 1,
        "Garganaught": 1,
        "Devastator": 1,
    }


@pytest.mark.parametrize(("options", "next_turn"), [("", [24]), ("banking", [24 + 20])])
def test_unspent_income_is_lost_unless_it_may_be_banked(options, next_turn):
    table = empire(options=options).turn(IMPERIALS).order("build 4 reapers", "end")
    assert (table.game.round, table.game.board.purses) == (3, next_turn)


def test_banked_income_is_lost_with_its_fortress():
    table = empire(options="banking").put(ALIENS, "D6", Serpent=1).turn(IMPERIALS).order("end")
    assert table.game.board.banked == {"Sol": 24}
    table.turn(ALIENS).dice(12, 1).order("bombard all at Sol", "fight")
    assert table.game.board.banked == {}


def test_alien_rule_2_income_is_from_systems_with_a_hive_or_scorpion():
    table = position().put(ALIENS, "Naos", Hive=1).put(ALIENS, "Izar", Scorpion=2).put(ALIENS, "D2", Serpent=1)
    assert purses(table.put(ALIENS, "Crypt", Scorpion=1), ALIENS) == [4 + 4]


def test_production_bonuses_and_a_leaders_do_not_stack():
    def earned(options, leader_at=None):
        table = empire(options=options).put(IMPERIALS, "Vega", Reaper=1).put(IMPERIALS, "Rigel", Reaper=1)
        if leader_at:
            table.game.board.leaders[IMPERIALS] = Leader(leader_at, Power.PRODUCTION)
        return purses(table)[0] - (24 + 4 + 3)

    assert [earned(""), earned("production_bonuses"), earned("leaders", "Sol")] == [0, 1 + 2, 2]
    assert earned("production_bonuses leaders", "Vega") == 2 + 2
