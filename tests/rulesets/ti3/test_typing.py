"""Orders as people word them."""

import pytest

from rulesets.ti3.content.rows import Power
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.rules.counters import Allot
from tests.support.games import ADAM, BOBBY


@pytest.mark.parametrize(
    "line",
    [
        "move carrier from D2 to D3 with 1 gf from Fria",
        "move the carrier carrying one ground force from Fria",
        "move my carrier and 1 gf from Fria",
        "move D2 1 ca with 1 Fria gf",
    ],
)
def test_moving_takes_cargo_from_the_planet_named(t, line):
    t.ships(ADAM, "D2", "1 carrier").hold(ADAM, "Abyz", "3 gf").hold(ADAM, "Fria", "1 gf").turn().go(
        ADAM, "activate system D3"
    )
    assert t.do(ADAM, line) == "Move 1 carrier from D2 Abyz-Fria to D3, carrying 1 ground force from Fria"


def test_cargo_is_never_taken_from_another_planet_than_the_one_named(t):
    t.ships(ADAM, "D2", "1 carrier").hold(ADAM, "Abyz", "3 gf").hold(ADAM, "Fria", "1 gf").turn().go(
        ADAM, "activate D3"
    )
    assert "too high" in t.refused(ADAM, "move carrier with 3 gf from Fria")
    assert t.go(ADAM, "move all with all").fleet(ADAM, "D3") == "1 carrier and 4 ground forces"


@pytest.mark.parametrize(
    "line", ["land 2 on Fria", "land on Fria with 2 gf", "invade Fria 2 gf", "land two troops on Fria"]
)
def test_landing(t, line):
    t.ships(ADAM, "D2", "1 carrier, 3 gf").turn().go(ADAM, "activate D2")
    assert t.do(ADAM, line) == "Land 2 ground forces on Fria"


@pytest.mark.parametrize("line", ["build 2 gf on Jord pay with Abyz", "build two ground forces paying with Abyz"])
def test_building(t, line):
    t.hold(ADAM, "Jord", "1 dock").hold(ADAM, "Abyz").turn().go(ADAM, "activate home")
    assert t.do(ADAM, line) == "Build 2 ground forces on Jord for 1, paying Abyz (3)"


@pytest.mark.parametrize(
    "line",
    [
        "strategy +1 fleet +1",
        "3 strategy 3 command 4 fleet",
        "3/3/4",
        "fleet supply 4 and strategy 3",
        "+1 fleet, +1 strategy",
    ],
)
def test_deploying(t, line):
    assert t.run(Redeploy(seat=ADAM, gain=2)).go(ADAM, f"deploy {line}").pools(ADAM) == (3, 3, 4)


def test_lowering_fleet_supply_must_be_confirmed(t):
    assert "from 3 to 1" in t.run(Redeploy(seat=ADAM, gain=2)).warned(ADAM, "deploy strategy 1 fleet 1")


@pytest.mark.parametrize("line", ["add 1 to fleet", "allot fleet 1", "allot 1 fleet supply"])
def test_allotting(t, line):
    assert t.run(Allot(seat=ADAM, number=2)).go(ADAM, line).pools(ADAM) == (2, 4, 4)


def test_the_council(t):
    t.hold(BOBBY, "Mecatol Rex").council("Minister of War", "Free Trade", "Trade War").calm()
    t.do_each("commit all", "commit 3 votes", "abstain")
    t.go(BOBBY, "vote for Adam").go(ADAM, "elect Adam")
    assert "Result: Adam 5." in t.calm().told()


def test_a_strategy_card_is_played_as_its_button_says_and_matching_offers_make_an_agreement(t):
    t.cards("Trade").turn().go(ADAM, "play trade", "offer Bobby").go(BOBBY, "offer Adam")
    assert len(t.game.agreements) == 1
    assert t.go(ADAM, "give Bobby 2 trade goods").goods() == [1, 2, 0]


def test_a_packs_power_cannot_take_the_name_of_an_order():
    with pytest.raises(ValueError, match="is an order already"):
        Power(name="Pass", label="Pass by", when="action")
