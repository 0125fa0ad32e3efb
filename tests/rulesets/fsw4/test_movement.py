import pytest

from tests.support.fsw4 import ALIENS, GOTHS, IMPERIALS, SOVIETS, position
from tests.support.games import ADAM, BOBBY


def fleet(**ships):
    return position().put(IMPERIALS, "D6", **ships)


def test_rule_4a_a_ship_moves_to_an_adjacent_area_once():
    table = fleet(Cruiser=1).turn(IMPERIALS)
    assert "C5, C6, D5, D7, E5 or E6" in table.no("move D6 cruiser to D4")
    table.order("move D6 cruiser to D5").no("move D5 cruiser to D4")
    assert table.order("end").turn(IMPERIALS).order("move D5 cruiser to D4", "end").at("D4") == {"Cruiser": 1}


def test_stacks_that_merge_do_not_move_twice():
    table = fleet(Frigate=2).put(IMPERIALS, "D5", Frigate=1).turn(IMPERIALS).order("move D6 all to D5")
    assert "0 to 1" in table.no("move D5 2 frigates to D4")
    assert table.order("move D5 all to D4", "end").at("D4") == {"Frigate": 1}


def test_allied_ships_share_an_area_but_each_faction_moves_its_own():
    table = fleet(Frigate=1).put(SOVIETS, "D5", Cruiser=1).turn(IMPERIALS)
    table.no("move D5 cruiser to D4")
    assert table.order("move D6 all to D5", "end").at("D5") == {"Frigate": 1, "Cruiser": 1}


def test_fighters_move_only_in_carriers_two_to_each():
    table = fleet(Fighter=3, Cruiser=1, Loaded_Carrier=1, Battleship=1).turn(IMPERIALS)
    for force in ("1 fighter", "3 fighters, 1 cruiser", "1 fighter, 1 battleship, 1 loaded carrier"):
        assert "only in Carriers" in table.no(f"move D6 {force} to D5")
    assert table.order("move D6 2 fighters, 1 carrier to D5", "end").at("D5") == {"Fighter": 2, "Cruiser": 1}


def test_rule_4c_each_ship_conveys_one_unit_across_its_own_area():
    table = fleet(Frigate=2, Fighter=2).put(IMPERIALS, "Sol", Reaper=5, Fortress=1).turn(IMPERIALS)
    assert "has 2, not 3" in table.no("convey Sol 3 reapers to Rex")
    table.no("convey Sol 1 reaper to Pax")
    table.no("convey Sol fortress to Rex")
    assert table.order("convey Sol 2 reapers to Dux", "end").at("Dux") == {"Reaper": 2}


def test_with_unlimited_transport_one_frigate_lifts_an_army():
    table = position(options="unlimited_transport").put(IMPERIALS, "D6", Frigate=1).put(IMPERIALS, "Sol", Reaper=9)
    assert table.turn(IMPERIALS).order("convey Sol all to Rex", "end").at("Rex") == {"Reaper": 9}


def test_a_unit_is_conveyed_once_a_turn_and_only_by_its_own_faction():
    table = (
        fleet(Frigate=1).put(IMPERIALS, "C5", Frigate=1).put(IMPERIALS, "Sol", Reaper=2).put(SOVIETS, "D7", Cruiser=1)
    )
    table.turn(IMPERIALS).no("convey Sol 1 reaper to Arx")
    table.order("convey Sol 1 reaper to Dux").no("convey Dux 1 reaper to Wezen")


def test_a_ship_may_move_and_then_act_but_acts_once_and_then_stays():
    table = position().put(IMPERIALS, "D5", Frigate=1).put(IMPERIALS, "D6", Cruiser=1).put(IMPERIALS, "Sol", Reaper=3)
    table.turn(IMPERIALS).order("move D5 frigate to D6", "convey Sol 1 reaper to Rex")
    assert "move" in table.verbs(BOBBY)
    table.order("convey Sol 1 reaper to Rex")
    assert table.verbs(BOBBY) == ["undo", "end"]


def test_allied_surface_forces_cannot_share_a_system():
    table = fleet(Frigate=1, Loaded_Carrier=1).put(IMPERIALS, "Sol", Reaper=1)
    table.put(SOVIETS, "Rex", Reaper=1).put(SOVIETS, "Dux", Fortress=1).turn(IMPERIALS)
    for order in ("convey Sol reaper to Rex", "convey Sol reaper to Dux"):
        assert "Allies cannot share" in table.no(order)
    assert "Another faction holds Rex" in table.no("land on Rex")


def test_serpents_convey_scorpions_and_a_hive_never_moves():
    table = position().put(ALIENS, "Naos", Scorpion=1, Hive=1).put(ALIENS, "D2", Serpent=2).turn(ALIENS)
    table.no("convey Naos hive to Keid")
    assert table.order("convey Naos all to Keid", "end").at("Keid") == {"Scorpion": 1}


def test_rule_4d_a_fortress_lands_frees_its_carriers_piece_and_builds_next_turn():
    table = fleet(Loaded_Carrier=1, Cruiser=4).put(GOTHS, "Nunki", Reaper=1).turn(IMPERIALS)
    table.order("move D6 loaded carrier to D5").no("land on Nunki")
    table.order("land on Wezen", "end")
    assert (table.at("D5"), table.at("Wezen")) == ({}, {"Fortress": 1})
    assert table.turn(IMPERIALS).order("build at Wezen 1 cruiser in D5", "end").at("D5") == {"Cruiser": 1}


def test_a_system_holds_one_fortress():
    assert "Rex" in fleet(Loaded_Carrier=1).put(IMPERIALS, "Sol", Fortress=1).turn(IMPERIALS).no("land from D6 on Sol")


def test_a_draft_is_private_and_can_be_taken_back_until_dice_roll():
    table = fleet(Cruiser=2).put(GOTHS, "D5", Frigate=1).turn(IMPERIALS)
    seen = table.told(), table.match.view(ADAM), table.match.pictures.board(ADAM)
    table.order("move D6 1 cruiser to D7", "move D6 1 cruiser to D5")
    assert (table.told(), table.match.view(ADAM), table.match.pictures.board(ADAM)) == seen
    assert "2. Move 1 Cruiser from D6 to attack D5" in table.asked(BOBBY)
    table.order("undo", "undo", "move D6 all to D5").dice(8, 8, 1).order("fight")
    table.no("undo")
    assert table.at("D5") == {"Cruiser": 2}


def test_each_battle_ends_before_the_next_attack_is_gathered():
    table = fleet(Cruiser=3).put(GOTHS, "D5", Frigate=1).put(GOTHS, "C5", Frigate=1).put(GOTHS, "Lux", Reaper=1)
    table.turn(IMPERIALS).order("move D6 1 cruiser to D5")
    assert "Fight at D5 before" in table.no("move D6 1 cruiser to C5")
    table.no("bombard all at Lux")
    table.no("end")
    table.dice(8, 1).order("fight", "move D6 1 cruiser to C5")


def test_when_time_runs_out_the_draft_is_sent_without_its_attack():
    table = fleet(Cruiser=3).put(GOTHS, "D5", Frigate=1).turn(IMPERIALS)
    table.order("move D6 1 cruiser to D7", "move D6 1 cruiser to D5", "move D6 1 cruiser to C6").time_out()
    assert [table.at(area) for area in ("D7", "D6", "C6", "D5")] == [{"Cruiser": 1}] * 3 + [{"Frigate": 1}]


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("move 2 frigates from D6 to D7", "move D6 2 frigates to D7"),
        ("move to D7 from D6 all frigates", "move D6 3 frigates to D7"),
        ("convey 2 reapers from Sol to Rex", "convey Sol 2 reapers to Rex"),
        ("build 3 reapers at Sol", "build at Sol 3 reapers"),
        ("doctrine auto dice 2 retreat 25", "doctrine auto retreat 25 dice 2"),
        ("end turn", "end"),
    ],
)
def test_clauses_may_come_in_any_order(typed, same_as):
    table = fleet(Frigate=3).put(IMPERIALS, "Sol", Reaper=5, Fortress=1).turn(IMPERIALS)
    assert table.command(BOBBY, typed) == table.command(BOBBY, same_as)


def test_a_plural_with_no_number_is_all_of_that_kind():
    table = fleet(Frigate=3, Destroyer=1).turn(IMPERIALS)
    assert table.command(BOBBY, "move D6 frigates to D7").values["units"] == {"Frigate": 3}


def test_a_loaded_carrier_is_the_last_to_convey_and_the_player_may_name_the_ships():
    table = fleet(Frigate=1, Battleship=1).put(IMPERIALS, "D7", Loaded_Carrier=1).put(IMPERIALS, "Sol", Reaper=2)
    table.turn(IMPERIALS).order("move D7 loaded to D6")
    assert "by 1 Battleship in D6" in table.do(BOBBY, "convey Sol 1 reaper to Dux by battleship")
    assert table.order("convey Sol 1 reaper to Dux", "land on Dux", "end").at("Dux") == {"Reaper": 2, "Fortress": 1}


def test_ending_a_turn_with_no_orders_is_queried_by_the_factions_name():
    assert "turn of the Imperials" in fleet(Frigate=1).turn(IMPERIALS).refused(BOBBY, "end")


def test_a_closed_order_gives_the_rule():
    table = position(round=1).put(IMPERIALS, "D6", Frigate=1).put(GOTHS, "D5", Frigate=1).turn(IMPERIALS)
    assert "first move" in table.no("build 1 reaper")
    assert "attack on D5 is gathered" in table.order("move D6 all to D5").no("end")
