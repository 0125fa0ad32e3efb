import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR


def test_both_sides_roll_before_any_casualty_so_both_can_die(t):
    t.dice(7, 9).attack("1 cruiser", "1 carrier")
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("nothing", "nothing")


def test_a_roll_below_the_combat_value_misses_and_a_war_sun_rolls_three(t):
    t.dice(2, 3, 3, 8, 8).attack("1 war sun", "2 destroyer")
    assert "War Sun (3+) 2 3 3. 2 hits." in t.told()
    assert t.fleet(ADAM, "D3") == "1 War Sun"


def test_owners_assign_hits_attacker_first_and_big_ships_survive_one(t):
    t.dice(5, 7, 7, 1, 1).attack("1 dn, 1 cruiser", "2 cruiser, 1 destroyer")
    assert "takes two hits" in t.refused(ADAM, "lose 1 dreadnought")
    t.go(ADAM, "lose 1 damage")
    assert "exactly 2" in t.refused(BOBBY, "lose 1 cruiser")
    t.dice(5, 1, 1).go(BOBBY, "lose 2 cruisers")
    assert t.fleet(ADAM, "D3") == "1 damaged dreadnought and 1 cruiser"


def test_the_barrage_comes_once_and_kills_only_fighters(t):
    t.dice(9, 10, 1, 1, 9, 1).attack("1 destroyer", "1 carrier, 1 fighter")
    assert t.told().count("Barrage") == 1
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("1 destroyer", "nothing")


def test_the_defender_orders_the_shots_before_a_battle(t):
    t.tech(BOBBY, "Assault Cannon").attack("1 destroyer", "1 dn, 1 carrier, 1 fighter")
    t.dice(5).go(BOBBY, "order Assault Cannon")
    assert (t.fleet(ADAM, "D3"), "Barrage" in t.told()) == ("nothing", False)


def test_cargo_dies_with_its_ship_but_fighters_fight_on_until_the_battle_ends(t):
    t.dice(1, 1, 7).attack("1 carrier, 1 fighter, 2 gf", "1 cruiser")
    t.dice(9, 1).go(ADAM, "lose 1 carrier")
    assert "Adam holds it with 1 fighter" in t.told()
    assert t.game.systems["D3"].fleets == {}


def test_a_retreat_needs_an_activated_neighbour_and_happens_after_the_round(t):
    t.mark(BOBBY, "D4", "C3").ships(CHXTHOR, "C3", "1 destroyer").attack("2 cruiser", "2 carrier, 2 gf")
    assert "not a choice" in t.refused(BOBBY, "retreat to C3")
    t.dice(7, 1, 1, 1).go(BOBBY, "retreat")
    assert (t.fleet(BOBBY, "D4"), t.fleet(ADAM, "D3")) == ("1 carrier and 2 ground forces", "2 cruisers")


def test_if_the_attacker_withdraws_the_defender_is_not_asked_and_a_wipeout_voids_it(t):
    t.mark(ADAM, "C3").mark(BOBBY, "D4").attack("1 cruiser", "1 carrier").dice(7, 1).go(ADAM, "withdraw")
    assert (t.fleet(ADAM, "D3"), t.idle) == ("1 cruiser", True)


@pytest.mark.parametrize(
    ("techs", "ship", "need"),
    [
        (["Hylar V Assault Laser"], "cruiser", 6),
        (["Hylar V Assault Laser"], "destroyer", 8),
        (["Hylar V Assault Laser"], "carrier", 9),
        (["Cybernetics", "Advanced Fighters"], "fighter", 7),
    ],
)
def test_technologies_lower_the_number_needed(t, techs, ship, need):
    t.tech(ADAM, *techs).dice(need, 1).attack(f"1 {ship}", "1 carrier")
    assert f"{ship} ({need}+) {need}. 1 hit." in t.told()


def test_a_nebula_gives_its_defender_plus_one(t):
    t.dice(6, 6).attack("1 cruiser", "1 cruiser", system="E2")
    assert (t.fleet(ADAM, "E2"), t.fleet(BOBBY, "E2")) == ("nothing", "1 cruiser")


def test_a_battle_ends_a_trade_agreement_and_pds_fire_does_not(t):
    t.agree(ADAM, BOBBY).hold(BOBBY, "Saudor", "1 pds").ships(ADAM, "D3", "1 cruiser").turn()
    t.go(ADAM, "activate E3", "move all", "done").dice(6).go(BOBBY, "fire")
    assert (t.fleet(ADAM, "E3"), len(t.game.agreements)) == ("nothing", 1)
    assert t.attack("1 cruiser", "1 carrier").game.agreements == []


def test_deep_space_cannon_reaches_next_door_but_not_through_a_wormhole(t):
    t.tech(BOBBY, "Deep Space Cannon").hold(BOBBY, "Lodor", "2 pds").ships(ADAM, "D2", "2 cruiser").ships(
        ADAM, "F5", "1 cruiser"
    )
    assert t.turn().go(ADAM, "activate F5", "done").idle
    t.turn().go(ADAM, "activate D2").dice(5, 6).go(BOBBY, "fire")
    assert t.fleet(ADAM, "D2") == "1 cruiser"


def test_the_active_players_pds_fire_last_with_magen_defense_grid_and_graviton_laser_system(t):
    t.tech(ADAM, "Deep Space Cannon", "Magen Defense Grid", "Graviton Laser System")
    t.hold(ADAM, "Jord", "2 pds").ships(BOBBY, "D2", "3 cruiser").turn().go(ADAM, "activate D2")
    t.dice(4, 4, 5, 4).go(ADAM, "fire")
    assert t.fleet(BOBBY, "D2") == "2 cruisers"


def test_a_doctrine_fights_a_whole_battle_unasked_in_the_order_that_it_names(t):
    t.do(BOBBY, "doctrine auto retreat 0 lose cruiser")
    t.mark(BOBBY, "D4").dice(7, 1, 1, 1, 9).attack("1 cruiser", "1 cruiser, 1 destroyer")
    assert (t.fleet(BOBBY, "D3"), t.idle) == ("1 destroyer", True)


def test_a_doctrine_retreats_from_bad_odds_and_guard_asks_only_about_big_ships(t):
    t.do(BOBBY, "doctrine guard")
    t.mark(BOBBY, "D4").dice(5, 5, 1, 1, 1, 1).attack("3 dn", "1 carrier, 1 destroyer, 1 cruiser")
    assert t.fleet(BOBBY, "D4") == "1 carrier"
    t.game.systems["D3"].counters.clear()
    t.game.systems["D4"].counters.clear()
    t.ships(ADAM, "D3", "").dice(7, 1, 1).attack("1 cruiser", "1 carrier, 1 dn")
    assert t.waiting == [BOBBY]


def test_one_timeout_hands_the_rest_of_the_battle_to_the_doctrine(t):
    t.dice(7, 1, 1, 1).attack("1 cruiser", "1 carrier, 1 destroyer, 1 cruiser")
    t.dice(7, 1, 1, 7, 1).time_out()
    assert (t.fleet(BOBBY, "D3"), t.idle) == ("nothing", True)


def test_cargo_whose_ship_has_died_does_not_retreat_to_another(t):
    t.mark(ADAM, "D4").ships(ADAM, "D4", "1 carrier").attack("1 carrier, 1 cruiser, 6 gf", "1 cruiser")
    t.dice(1, 1, 7).go(ADAM, "retreat D4", "lose 1 carrier")
    assert t.fleet(ADAM, "D4") == "1 carrier and 1 cruiser"
