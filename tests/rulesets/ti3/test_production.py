import pytest

from rulesets.ti3.rules.money import Purse
from tests.support.games import ADAM, BOBBY


@pytest.fixture
def t(t):
    t.goods(20)
    return t.hold(ADAM, "Jord", "1 dock")


def at_home(t):
    return t.turn().go(ADAM, "activate D1")


def cost(t, order):
    return int(at_home(t).do(ADAM, f"build {order}").partition(" for ")[2].partition(",")[0])


@pytest.mark.parametrize(
    ("order", "price"),
    [
        ("1 gf", 1),
        ("2 gf", 1),
        ("3 gf", 2),
        ("1 gf, 1 fighter", 2),
        ("1 dn, 1 carrier, 1 destroyer", 9),
        ("1 cr, 2 pds", 6),
    ],
)
def test_prices_with_pairs_that_cannot_be_mixed(t, order, price):
    assert cost(t, order) == price


def test_a_dock_builds_its_planets_resources_plus_two(t):
    assert "can build 6" in at_home(t).refused(ADAM, "build 4 gf, 3 fighters")
    t.tech(ADAM, "Enviro Compensator").do(ADAM, "build 4 gf, 3 fighters")
    assert (t.on("Jord"), t.fleet(ADAM, "D1")) == ("4 ground forces and 1 space dock", "3 fighters")


def test_two_docks_pool_ships_but_each_builds_its_own_ground_forces(t):
    t.hold(ADAM, "Abyz, Fria", "1 dock").tech(ADAM, "Sarween Tools").turn().go(ADAM, "activate D2")
    assert "Fria builds only 4" in t.refused(ADAM, "build 5 Fria gf")
    assert " for 3," in t.do(ADAM, "build 4 Fria gf, 5 fighters")


def test_pieces_planet_room_and_the_war_sun_technology_limit_what_is_offered(t):
    at_home(t.ships(ADAM, "D3", "3 carrier").hold(ADAM, "Jord", "1 dock, 1 pds"))
    assert "too high" in t.refused(ADAM, "build 2 carriers")
    assert "too high" in t.refused(ADAM, "build 2 pds")
    assert "needs its technology" in t.refused(ADAM, "build 1 war sun")
    assert " for 12," in t.tech(ADAM, "War Sun").do(ADAM, "build 1 war sun")


def test_a_blockade_stops_ships_but_not_ground_forces(t):
    at_home(t.ships(BOBBY, "D1", "1 destroyer"))
    assert "enemy ships are here" in t.refused(ADAM, "build 1 fighter")
    t.do(ADAM, "build 2 gf, 1 pds")


def test_a_new_dock_needs_a_planet_held_all_round_and_is_idle_until_the_next(t):
    t.hold(ADAM, "Abyz, Fria").game.worlds["Fria"].taken = 1
    t.turn().go(ADAM, "activate D2")
    t.refused(ADAM, "build 1 Fria dock")
    t.go(ADAM, "build 1 dock").game.systems["D2"].counters.clear()
    assert t.turn().go(ADAM, "activate D2").idle
    assert t.on("Abyz") == "1 space dock"


def test_fighters_beyond_the_docks_three_are_warned_of_and_lost(t):
    assert "no room for 1" in at_home(t).warned(ADAM, "build 4 fighters")
    assert t.fleet(ADAM, "D1") == "3 fighters"


def test_integrated_economy_places_units_in_an_activated_system_next_door(t):
    at_home(t.tech(ADAM, "Integrated Economy").mark(ADAM, "D2").hold(ADAM, "Abyz"))
    assert t.refused(ADAM, "build 1 E1 cruiser")
    t.do(ADAM, "build 1 D2 cruiser, 2 Abyz gf")
    assert (t.fleet(ADAM, "D2"), t.on("Abyz")) == ("1 cruiser", "2 ground forces")


@pytest.mark.parametrize(
    ("goods", "price", "payment"),
    [
        (0, 3, {"Abyz": 1}),
        (0, 2, {"Fria": 1}),
        (0, 5, {"Abyz": 1, "Fria": 1}),
        (5, 7, {"Abyz": 1, "Jord": 1}),
        (5, 1, {"Fria": 1}),
        (5, 13, {"Abyz": 1, "Fria": 1, "Jord": 1, "Saudor": 1, "trade good": 2}),
    ],
)
def test_the_best_payment_wastes_least_and_spares_influence_and_goods(t, goods, price, payment):
    t.hold(ADAM, "Abyz, Fria, Saudor").goods(goods)
    assert Purse(t.game, ADAM).payment(price) == payment


def test_a_player_may_pay_another_way_and_gets_no_change(t):
    at_home(t.hold(ADAM, "Abyz"))
    assert "pays 3 of the 5" in t.refused(ADAM, "build 1 dn paying Abyz")
    t.do(ADAM, "build 1 dn paying Abyz, 9 tg")
    assert (t.exhausted(), t.adam.goods) == ({"Abyz"}, 18)


def test_sarween_tools_counts_only_docks_that_build(t):
    t.hold(ADAM, "Abyz, Fria", "1 dock").tech(ADAM, "Sarween Tools").turn().go(ADAM, "activate D2")
    assert " for 1," in t.do(ADAM, "build 4 gf on Abyz")
