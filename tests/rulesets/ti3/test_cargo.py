"""Ground forces and PDS stay aboard the ship that loaded them, and ships may leave the active system to fetch them."""

from tests.support.games import ADAM, BOBBY


def two_carriers(t, first=3, second=3):
    """They meet in D2, having loaded in different systems."""
    t.hold(ADAM, "Jord, Lodor", "6 gf").ships(ADAM, "D1", "1 carrier").ships(ADAM, "C1", "1 carrier").turn()
    loads = [f" with {number} gf" if number else "" for number in (first, second)]
    t.go(ADAM, "activate D2", f"move D1 1 carrier{loads[0]}", f"anyway move C1 1 carrier{loads[1]}", "done").finish()
    t.game.systems["D2"].counters = []
    return t


def lose_a_carrier(t):
    t.ships(BOBBY, "D3", "1 cruiser").dice(9, 1, 7).turn()
    return t.go(ADAM, "activate D3", "move D2 2 carrier", "done").finish()


def test_of_two_carriers_with_three_ground_forces_each_the_one_that_dies_takes_its_three(t):
    assert lose_a_carrier(two_carriers(t)).fleet(ADAM, "D3") == "1 carrier and 3 ground forces"


def test_the_owner_gives_up_the_emptier_carrier(t):
    assert lose_a_carrier(two_carriers(t, 1, 4)).fleet(ADAM, "D3") == "1 carrier and 4 ground forces"


def test_what_is_loaded_in_one_order_is_stowed_to_its_owners_advantage(t):
    assert lose_a_carrier(t.ships(ADAM, "D2", "2 carrier, 8 gf")).fleet(ADAM, "D3") == "1 carrier and 6 ground forces"


def test_ground_forces_cannot_change_carriers_in_space(t):
    two_carriers(t).turn().go(ADAM, "activate D3")
    assert "cannot change ships" in t.refused(ADAM, "move D2 1 carrier with 6 gf")
    t.go(ADAM, "move D2 1 carrier", "done")
    assert t.fleet(ADAM, "D2") == t.fleet(ADAM, "D3") == "1 carrier and 3 ground forces"


def test_the_cargo_that_is_named_decides_which_carrier_goes(t):
    two_carriers(t, 1, 4).turn().go(ADAM, "activate D3", "move D2 1 carrier with 4 gf", "done")
    assert t.fleet(ADAM, "D2") == "1 carrier and 1 ground force"


def test_a_laden_carrier_tops_up_from_a_planet(t):
    two_carriers(t).hold(ADAM, "Abyz", "2 gf").turn().go(ADAM, "activate D3", "move D2 1 carrier with 5 gf", "done")
    assert (t.fleet(ADAM, "D2"), t.on("Abyz")) == ("1 carrier and 3 ground forces", "nothing")


def test_a_suggested_fleet_leaves_room_for_what_is_aboard_already(t):
    t.ships(ADAM, "D2", "1 carrier, 2 pds, 5 fighter")
    t.hold(ADAM, "Abyz", "1 space dock").turn().go(ADAM, "activate D3")
    *_, whole_fleet = t.match.shortcuts(ADAM, t.prompt.id)
    assert whole_fleet.move.values["cargo"] == {"any//fighter": 4}
    assert "2 PDS aboard" in t.refused(ADAM, "move D2 1 carrier with 5 fighter")
    t.go(ADAM, "move D2 1 carrier with 4 fighter")
    assert t.fleet(ADAM, "D3") == "1 carrier, 4 fighters and 2 PDS"


def test_fighters_may_change_carriers(t):
    t.ships(ADAM, "D1", "1 carrier, 3 fighter").ships(ADAM, "C1", "1 carrier, 3 fighter").turn()
    t.go(ADAM, "activate D2", "move D1 all", "move C1 all", "done").finish()
    t.game.systems["D2"].counters = []
    t.turn().go(ADAM, "activate D3", "move D2 1 carrier with 6 fighter")
    assert t.fleet(ADAM, "D3") == "1 carrier and 6 fighters"


def test_carried_units_take_no_part_in_a_battle_and_die_at_once_with_their_ship(t):
    t.mark(ADAM, "D4").attack("1 carrier, 1 cruiser, 2 gf, 1 pds", "2 cruiser").dice(1, 1, 7, 1)
    t.go(ADAM, "fight", "lose 1 carrier")
    assert t.game.fight.round == 2
    assert t.fleet(ADAM, "D3") == "1 cruiser"


def test_gen_synthesis_also_saves_ground_forces_that_die_in_space(t):
    t.tech(ADAM, "Gen Synthesis").dice(1, 7, 5, 4).attack("1 carrier, 2 gf", "1 cruiser").finish()
    assert t.on("Jord") == "1 ground force"


def test_a_ship_in_the_active_system_may_go_out_to_fetch_troops_and_come_back(t):
    t.tech(ADAM, "XRD Transporters").ships(ADAM, "D2", "1 carrier").hold(ADAM, "Jord", "3 gf").turn()
    t.do(ADAM, "activate D2", "move D2 1 carrier with 2 gf from Jord")
    assert "move" not in t.verbs(ADAM)
    t.go(ADAM, "done", "land Abyz 1 gf", "land Fria 1 gf", "done")
    assert (t.owner("Abyz"), t.owner("Fria"), t.on("Jord")) == (ADAM, ADAM, "1 ground force")
    assert (t.fleet(ADAM, "D2"), t.fleet(ADAM, "D1")) == ("1 carrier", "nothing")


def test_going_out_and_back_takes_two_moves_and_a_system_that_you_have_not_activated(t):
    t.ships(ADAM, "D2", "1 carrier").hold(ADAM, "Jord", "3 gf").turn().go(ADAM, "activate D2")
    assert t.idle
    t.game.systems["D2"].counters = []
    assert t.tech(ADAM, "XRD Transporters").mark(ADAM, "D1").turn().go(ADAM, "activate D2").idle


def test_stasis_capsules_neither_load_nor_land_on_a_patrol_but_keep_what_they_hold(t):
    t.tech(BOBBY, "Stasis Capsules").ships(BOBBY, "G3", "1 cruiser, 1 gf").hold(BOBBY, "Quann", "1 gf")
    t.primary("Warfare").go(BOBBY, "patrol cruiser to F3").finish()
    assert (t.fleet(BOBBY, "F3"), t.on("Quann"), t.owner("Bereg")) == (
        "1 cruiser and 1 ground force",
        "1 ground force",
        None,
    )
