import pytest

from rulesets.ti3.content.terms import Pool
from tests.support.games import ADAM, BOBBY, CHXTHOR


def reaches(t, system, origin="D1"):
    """Whether any ship in the origin is offered the move. The activation is then taken back."""
    t.adam.pools[Pool.COMMAND] = 3
    t.turn().go(ADAM, f"activate {system}")
    able = "move" in t.prompt.title and "move" in t.verbs(ADAM)
    able = able and any(
        origin == each.value for each in next(t.match.ask(ADAM, t.prompt.id).actions[0].fields({})).options
    )
    t.game.systems[system].counters, t.game.activation = [], None
    t.run()
    return able


def test_activating_costs_a_command_counter_and_happens_once_a_round(t):
    t.turn().go(ADAM, "activate D2").turn()
    assert t.pools(ADAM) == (2, 2, 3)
    assert "already activated" in t.refused(ADAM, "activate Abyz")
    assert "never be activated" in t.refused(ADAM, "activate C2")
    assert "never be activated" in t.refused(ADAM, "activate Supernova")
    t.adam.pools[Pool.COMMAND] = 0
    assert "too few counters" in t.refused(ADAM, "activate D3")


@pytest.mark.parametrize(
    ("ship", "techs", "furthest"),
    [
        ("carrier", [], "D2"),
        ("dreadnought", [], "D2"),
        ("destroyer", [], "D3"),
        ("cruiser", [], "D3"),
        ("war sun", [], "D3"),
        ("carrier", ["XRD Transporters"], "D3"),
        ("dreadnought", ["Type IV Drive"], "D3"),
        ("cruiser", ["Type IV Drive"], "D4"),
        ("fighter", ["Advanced Fighters"], "D3"),
    ],
)
def test_each_ship_moves_as_far_as_its_value(t, ship, techs, furthest):
    t.tech(ADAM, *techs).ships(ADAM, "D1", f"1 {ship}")
    assert reaches(t, furthest)
    assert not reaches(t, f"D{int(furthest[1]) + 1}")


def test_ships_under_your_counter_stay_but_others_may_pass_through(t):
    t.ships(ADAM, "D1", "1 cruiser").ships(ADAM, "D2", "1 cruiser").mark(ADAM, "D2")
    assert reaches(t, "D3")
    assert not reaches(t, "D3", origin="D2")


def test_enemy_ships_block_but_fighters_do_not_unless_advanced_and_light_wave_deflector_passes(t):
    t.ships(ADAM, "D1", "1 cruiser").ships(BOBBY, "D2", "1 fighter").hold(BOBBY, "Abyz", "1 dock")
    assert reaches(t, "D3")
    assert not reaches(t.tech(BOBBY, "Advanced Fighters"), "D3")
    assert not reaches(t.ships(BOBBY, "D2", "1 destroyer"), "D3")
    assert reaches(t.tech(ADAM, "Light/Wave Deflector"), "D3")


def test_asteroids_need_antimass_deflectors_and_a_nebula_is_entered_but_not_crossed(t):
    assert not reaches(t.ships(ADAM, "C1", "1 cruiser"), "C3", origin="C1")
    assert reaches(t.tech(ADAM, "Antimass Deflectors"), "C3", origin="C1")
    assert reaches(t.ships(ADAM, "E1", "1 cruiser"), "E2", origin="E1")
    assert not reaches(t, "E3", origin="E1")
    assert reaches(t.ships(ADAM, "E2", "1 cruiser"), "E3", origin="E2")
    assert not reaches(t, "D4", origin="E2")


def test_wormholes_of_one_letter_are_adjacent_until_a_law_says_otherwise(t):
    t.ships(ADAM, "C1", "1 carrier")
    assert reaches(t, "F5", origin="C1")
    assert not reaches(t, "C4", origin="C1")
    assert reaches(t.law("Wormhole Reconstruction"), "C4", origin="C1")
    assert not reaches(t.law("Closing the Wormholes"), "F5", origin="C1")


def test_a_carrier_holds_six_and_a_planet_stays_yours_with_no_garrison(t):
    t.ships(ADAM, "D1", "1 carrier, 2 fighter").hold(ADAM, "Jord", "5 gf, 1 pds, 1 dock").turn().go(ADAM, "activate D2")
    assert "No ground force is aboard" in t.refused(ADAM, "move all")
    assert "no room aboard for 2" in t.refused(ADAM, "move 1 carrier with 5 gf, 1 pds, 2 fighters")
    t.go(ADAM, "move 1 carrier with 5 gf, 1 pds", "done", "land Abyz 3 gf, 1 pds", "land Fria all", "done")
    assert (t.on("Abyz"), t.on("Fria"), t.on("Jord")) == (
        "3 ground forces and 1 PDS",
        "2 ground forces",
        "1 space dock",
    )
    assert (t.owner("Jord"), t.exhausted(), t.fleet(ADAM, "D1")) == (ADAM, {"Abyz", "Fria"}, "2 fighters")


def test_stasis_capsules_give_cruisers_and_dreadnoughts_one_ground_force_each(t):
    t.tech(ADAM, "Stasis Capsules").ships(ADAM, "D1", "1 cruiser, 1 dn, 1 destroyer").hold(ADAM, "Jord", "3 gf, 1 pds")
    t.turn().go(ADAM, "activate D2")
    assert "no room" in t.refused(ADAM, "move all with 3 gf")
    assert "no room" in t.refused(ADAM, "move all with 1 pds")
    t.go(ADAM, "move all with 2 gf")


def test_cargo_is_picked_up_on_the_way_but_not_where_you_have_activated(t):
    t.tech(ADAM, "XRD Transporters").ships(ADAM, "D1", "2 carrier").hold(ADAM, "Abyz", "3 gf")
    t.turn().go(ADAM, "activate D3", "move 1 carrier with 2 Abyz gf")
    assert (t.fleet(ADAM, "D3"), t.on("Abyz")) == ("1 carrier and 2 ground forces", "1 ground force")
    assert t.mark(ADAM, "D2").refused(ADAM, "move 1 carrier with 1 Abyz gf")


def test_ground_forces_change_planets_within_a_system_by_ship(t):
    t.ships(ADAM, "D2", "1 carrier").hold(ADAM, "Abyz", "2 gf").turn()
    t.go(ADAM, "activate D2", "load 1 gf", "done", "land Fria 1 gf", "done")
    assert (t.on("Abyz"), t.owner("Fria")) == ("1 ground force", ADAM)


def test_cargo_that_would_be_stranded_goes_along_unasked(t):
    t.ships(ADAM, "D3", "1 carrier, 2 gf, 1 fighter").turn().go(ADAM, "activate D4", "move 1 carrier")
    assert (t.fleet(ADAM, "D3"), t.fleet(ADAM, "D4")) == ("nothing", "1 carrier, 1 fighter and 2 ground forces")


def test_ships_over_fleet_supply_draw_a_warning_and_are_removed_before_anything_else(t):
    t.ships(ADAM, "D2", "2 cruiser").ships(ADAM, "D1", "2 destroyer").turn().go(ADAM, "activate D3", "move D2 all")
    assert "allows 3" in t.warned(ADAM, "move D1 all")
    t.go(ADAM, "done", "lose 1 cruiser")
    assert t.fleet(ADAM, "D3") == "1 cruiser and 2 destroyers"


def test_advanced_fighters_without_room_count_against_fleet_supply(t):
    t.tech(ADAM, "Advanced Fighters").ships(ADAM, "D2", "4 fighter").turn().go(ADAM, "activate D3")
    assert "scrap 1" in t.warned(ADAM, "move all")
    assert t.go(ADAM, "done").fleet(ADAM, "D3") == "3 fighters"


def test_a_pds_cannot_land_alone_on_a_planet_that_is_not_yours(t):
    t.ships(ADAM, "E3", "1 carrier, 1 gf, 3 pds").turn().go(ADAM, "activate E3")
    assert "needs a ground force" in t.refused(ADAM, "land 1 pds")
    assert "too high" in t.refused(ADAM, "land 1 gf, 3 pds")


def test_a_transfer_moves_both_ways_lands_only_at_home_and_builds_in_one_system(t):
    t.hold(ADAM, "Jord", "2 gf, 1 dock").hold(ADAM, "Abyz", "1 dock").ships(ADAM, "D1", "1 carrier").ships(
        ADAM, "D2", "1 dn"
    )
    t.turn().go(ADAM, "transfer D1 and D2", "move D1 1 carrier with 2 gf", "move D2 1 dn", "done")
    assert "only on your own" in t.refused(ADAM, "land Fria 1 gf")
    t.go(ADAM, "land Abyz all", "done", "build at D2 1 cruiser")
    assert (t.fleet(ADAM, "D1"), t.fleet(ADAM, "D2"), t.idle) == ("1 dreadnought", "1 carrier and 1 cruiser", True)
    assert (t.pools(ADAM), t.game.systems["D1"].counters, t.game.systems["D2"].counters) == ((2, 2, 3), [ADAM], [ADAM])


def test_a_transfer_needs_two_systems_with_nobody_elses_units(t):
    t.hold(ADAM, "Jord, Abyz", "1 gf").hold(BOBBY, "Fria", "1 gf").turn()
    assert "A transfer needs" in t.refused(ADAM, "transfer D1 and D2")


def test_in_a_transfer_each_pds_fires_at_one_system_only(t):
    t.tech(CHXTHOR, "Deep Space Cannon").hold(CHXTHOR, "Lodor", "1 pds")
    t.ships(ADAM, "D1", "1 cruiser").ships(ADAM, "D2", "1 cruiser").turn().go(ADAM, "transfer D1 and D2", "done")
    t.dice(6).go(CHXTHOR, "fire").go(ADAM, "skip")
    assert (t.fleet(ADAM, "D1"), t.fleet(ADAM, "D2"), t.idle) == ("nothing", "1 cruiser", True)


def test_fleet_logistics_gives_two_tactical_actions_and_no_third(t):
    t.tech(ADAM, "Fleet Logistics").turn().go(ADAM, "activate D3", "activate D4")
    assert (t.idle, t.pools(ADAM)[1]) == (True, 1)


def test_transit_diodes_shift_four_ground_forces_as_an_action(t):
    t.tech(ADAM, "Transit Diodes").hold(ADAM, "Jord", "6 gf").hold(ADAM, "Thibah").turn()
    assert "not a choice" in t.refused(ADAM, "diodes Jord to Thibah 5")
    t.go(ADAM, "diodes Jord to Thibah 4")
    assert (t.on("Thibah"), t.pools(ADAM)[0], t.idle) == ("4 ground forces", 1, True)


def test_in_a_transfer_each_ship_moves_once_and_loads_in_no_third_system(t):
    t.tech(ADAM, "XRD Transporters").ships(ADAM, "D1", "1 carrier").hold(ADAM, "Abyz, Lodor", "4 gf").turn()
    assert t.go(ADAM, "transfer D1 and D2").refused(ADAM, "move D1 1 carrier with 1 Lodor gf")
    assert "move" not in t.go(ADAM, "move D1 1 carrier").verbs(ADAM)


def test_activating_a_system_that_nothing_can_reach_is_warned_of(t):
    assert "no ship can reach" in t.turn().warned(ADAM, "activate D6")


def test_finishing_with_nobody_landed_is_warned_of(t):
    t.ships(ADAM, "E3", "1 carrier, 1 gf").turn().go(ADAM, "activate E3")
    assert "landed on no new planet" in t.warned(ADAM, "done")
