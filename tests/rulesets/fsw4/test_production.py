import pytest

from rulesets.fsw4.phases.turn import GiveOrders
from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, SOVIETS, position
from tests.support.games import ADAM, BOBBY


def yard(**settings):
    return position(**settings).put(IMPERIALS, "Sol", Fortress=1)


def nest(**settings):
    """$12 of income."""
    table = position(**settings).put(ALIENS, "Naos", Hive=1, Scorpion=1)
    return table.put(ALIENS, "Izar", Scorpion=1).put(ALIENS, "Sadr", Scorpion=1).put(ALIENS, "D2", Serpent=1)


def test_rule_3_troops_appear_on_the_system_and_ships_in_uncontested_space_and_may_move_at_once():
    table = yard().put(GOTHS, "E6", Frigate=1).turn(IMPERIALS)
    assert "D6 or D7" in table.no("build 1 battleship in E6")
    table.no("build at Rex 1 reaper")
    table.order("build 1 battleship, 2 reapers in D6", "move D6 battleship to D5", "end")
    assert (table.at("Sol"), table.at("D5")) == ({"Fortress": 1, "Reaper": 2}, {"Battleship": 1})


def test_rule_1_production_ends_when_movement_begins_after_a_warning():
    table = yard().put(IMPERIALS, "D6", Frigate=1).turn(IMPERIALS)
    assert "$24 at Sol is unspent" in table.warned(BOBBY, "move D6 frigate to D5")
    table.no("build 1 reaper")
    assert table.order("undo", "build 1 reaper", "end").at("Sol")["Reaper"] == 1


def test_rule_6_piece_limits_and_a_lost_piece_returns_to_the_supply():
    table = yard().put(IMPERIALS, "D6", Battleship=8).put(GOTHS, "D5", Frigate=1).turn(IMPERIALS)
    assert "no piece left" in table.no("build 1 battleship in D7")
    table.dice(1, 4).order("move D6 1 battleship to D5", "fight", "end").turn(IMPERIALS)
    assert "0 to 1" in table.no("build 2 battleships in D7")


def test_who_may_build_what():
    table = yard().put(SOVIETS, "Mir", Fortress=1).put(ALIENS, "Naos", Hive=1)
    table.turn(IMPERIALS).order("build 2 fighters in D6").no("build 1 scorpion")
    table.turn(SOVIETS).no("build 1 fighter in B2")
    table.no("build at Sol 1 reaper")
    assert "Serpent or Scorpion" in table.turn(ALIENS).no("build 1 reaper")


def test_rule_8_a_new_fortress_goes_aboard_a_new_or_an_empty_carrier():
    table = yard().turn(IMPERIALS)
    assert "needs an empty Cruiser" in table.no("build 1 fortress")
    assert "for $10" in table.do(BOBBY, "build 1 fortress, 1 cruiser in D7")
    table.order("build 1 loaded carrier in D6", "end")
    assert (table.at("D7"), table.at("D6")) == ({"Loaded_Carrier": 1}, {"Loaded_Carrier": 1})
    table.put(IMPERIALS, "E6", Cruiser=1).turn(IMPERIALS)
    assert "for $6, ships in E6" in table.do(BOBBY, "build 1 fortress")
    assert "no piece left" in table.no("build 1 loaded carrier in D6")


def test_a_faction_with_no_fortress_plays_on_and_one_with_nothing_is_passed_over():
    table = position().put(IMPERIALS, "D6", Frigate=1).turn(IMPERIALS)
    assert table.verbs(BOBBY) == ["move", "end"]
    table.turn(ALIENS)
    assert "Aliens (Adam)" not in table.told()


def test_alien_rule_3_a_hive_builds_with_connected_income():
    table = nest().turn(ALIENS).order("build 1 serpent, 3 scorpions in D1", "end")
    assert (table.at("D1"), table.at("Naos")["Scorpion"]) == ({"Serpent": 1}, 4)


def test_a_hive_is_bought_on_a_connected_system_without_one_and_builds_next_turn():
    table = nest().turn(ALIENS)
    table.no("hive at Naos")
    table.no("hive at Keid")
    assert "$4" in table.do(ADAM, "hive at Izar")
    table.no("build at Izar 1 scorpion")
    table.order("end").turn(ALIENS).order("build at Izar 1 scorpion")


@pytest.mark.parametrize(
    ("order", "cost", "place", "result"),
    [
        ("Izar scorpion to hive", 2, "Izar", {"Hive": 1}),
        ("Izar scorpion to serpent in D1", 1, "D1", {"Serpent": 1}),
        ("hive to scorpion", 0, "Naos", {"Scorpion": 2}),
        ("hive to serpent in C1", 0, "C1", {"Serpent": 1}),
        ("serpent to scorpion in Keid", 0, "Keid", {"Scorpion": 1}),
    ],
)
def test_each_mutation_and_its_cost(order, cost, place, result):
    table = nest().turn(ALIENS).order(f"mutate {order}")
    assert table.game.pending(GiveOrders)[0].sketch(table.game).board.purses == [12 - cost]
    assert table.order("end").at(place) == result
    assert table.game.board.in_play(ALIENS).total() == 5


def test_a_serpent_cannot_become_a_hive_nor_a_system_hold_two():
    table = nest().turn(ALIENS)
    assert "cannot become a Hive" in table.no("mutate D2 serpent to hive")
    assert "no room" in table.no("mutate Naos scorpion to hive")


@pytest.mark.parametrize(("options", "allowed"), [("", False), ("unlimited_mutation", True)])
def test_a_piece_mutates_once_a_turn_and_not_when_new_unless_the_option_is_on(options, allowed):
    table = position(options=options).put(ALIENS, "Naos", Hive=1).put(ALIENS, "D2", Serpent=1).turn(ALIENS)
    table.order("build 1 scorpion", "mutate serpent to scorpion in Keid")
    (table.order if allowed else table.no)("mutate Naos scorpion to serpent in D1")
    assert bool(table.order("end").at("D1")) == allowed


def test_mutation_is_no_way_to_invade_and_respects_piece_limits():
    table = nest().put(IMPERIALS, "Keid", Reaper=1).put(IMPERIALS, "D1", Frigate=1).turn(ALIENS)
    table.no("mutate serpent to scorpion in Keid")
    table.no("mutate Izar scorpion to serpent in D1")
    table.put(ALIENS, "D3", Serpent=29)
    assert "no piece left" in table.no("mutate Izar scorpion to serpent in D2")


def test_a_paid_mutation_needs_connected_income_but_no_hive():
    table = position().put(ALIENS, "Maia", Scorpion=2).turn(ALIENS).order("mutate scorpion to hive")
    assert "mutate" not in table.verbs(ADAM)
    assert table.order("end").at("Maia") == {"Scorpion": 1, "Hive": 1}


def test_the_last_hive_mutates_only_after_a_warning():
    assert "last Hive" in nest().turn(ALIENS).warned(ADAM, "mutate hive to scorpion")
