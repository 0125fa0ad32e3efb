"""Choices that the rules give to a player, and that the bot must not make for them."""

import pytest

from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.strategy import StrategyPhase
from tests.support.games import ADAM, BOBBY, CHXTHOR


def market(t):
    t.race(ADAM, "Hacan").deal(ADAM, "Veto").goods(0, 3)
    return t.run(Redeploy(seat=ADAM, gain=0))


@pytest.mark.parametrize("price", [0, 2])
def test_the_hacan_sell_or_give_an_action_card_which_only_the_two_see(t, price):
    market(t).go(ADAM, f"swap Veto with Bobby for {price}").go(BOBBY, "accept")
    assert (t.game.hands[BOBBY], t.goods()) == (["Veto"], [price, 3 - price, 0])
    assert "Veto" not in t.told(CHXTHOR)


def test_a_card_can_be_sold_to_the_hacan_but_not_between_others(t):
    t.race(ADAM, "Hacan").deal(BOBBY, "Veto").goods(1)
    t.run(Redeploy(seat=BOBBY, gain=0))
    assert t.refused(BOBBY, "swap Veto with Ch'xthor for 0")
    assert t.go(BOBBY, "swap Veto with Adam for 1").go(ADAM, "accept").game.hands[ADAM] == ["Veto"]


def test_the_limit_of_seven_holds_in_the_middle_of_a_card_trade(t):
    market(t).game.hands[BOBBY] = t.game.action_deck.draw(t.game, 7)
    t.go(ADAM, "swap Veto with Bobby for 0").go(BOBBY, "accept")
    assert (t.waiting, t.verbs(BOBBY)) == ([BOBBY], ["discard"])


def test_the_jol_nar_re_roll_a_leaders_fate_one_die_for_each_counter(t):
    leader = t.race(BOBBY, "Jol-Nar").leader(BOBBY, "scientist", "Saudor")
    t.dice(1, 10, 6).invade("1 carrier, 1 gf", "").calm()
    t.go(BOBBY, "reroll", "reroll")
    assert (leader.place, t.pools(BOBBY)[0]) == ("Moll Primus", 0)


def test_the_jol_nar_may_keep_a_roll_and_are_not_asked_about_a_success(t):
    leader = t.race(BOBBY, "Jol-Nar").leader(BOBBY, "scientist", "Saudor")
    t.dice(1).invade("1 carrier, 1 gf", "").go(BOBBY, "keep")
    assert (leader.captor, t.pools(BOBBY)[0]) == (ADAM, 2)
    assert t.race(ADAM, "Jol-Nar").hold(BOBBY, "Quann", "1 gf").dice(2).play("Plague", "Quann").idle


def test_the_jol_nar_re_roll_a_cards_die_and_gen_synthesis(t):
    t.race(ADAM, "Jol-Nar").race(BOBBY, "Jol-Nar").tech(BOBBY, "Gen Synthesis").hold(BOBBY, "Quann", "1 gf")
    t.dice(1, 2, 4, 5).play("Plague", "Quann").go(ADAM, "reroll").go(BOBBY, "reroll")
    assert (t.on("Quann"), t.on("Moll Primus")) == ("nothing", "1 ground force")


def test_the_jol_nar_re_roll_a_pds(t):
    t.race(BOBBY, "Jol-Nar").hold(BOBBY, "Saudor", "1 pds").ships(ADAM, "D3", "1 cruiser").turn()
    t.dice(6, 7).go(ADAM, "activate E3", "move all", "done").go(BOBBY, "fire").react(BOBBY, "reroll miss")
    assert t.finish().fleet(ADAM, "E3") == "nothing"


def test_emergency_repairs_between_two_hits_lets_a_dreadnought_take_both(t):
    t.deal(ADAM, "Emergency Repairs").attack("1 dn", "2 cruiser").dice(1, 7, 7)
    t.time_out_until(lambda: "two hits" in t.prompt.title)
    t.react(ADAM, "play Emergency Repairs D3")
    assert t.fleet(ADAM, "D3") == "1 damaged dreadnought"


@pytest.mark.parametrize(("order", "left"), [("sacrifice D2", "Jord"), ("sacrifice Jord", "D2"), ("sacrifice", "D2")])
def test_its_owner_chooses_which_agent_is_sacrificed(t, order, left):
    t.ships(ADAM, "D2", "1 cruiser").deal(BOBBY, "Good Year").hold(BOBBY, "Quann")
    agents = [t.leader(ADAM, "agent", "D2", "cruiser"), t.leader(ADAM, "agent", "Jord")]
    t.turn(BOBBY).go(BOBBY, "play Good Year").react(ADAM, order)
    assert [agent.place for agent in agents if agent.place] == [left]


def test_the_payer_of_traffic_tariffs_picks_a_trade_good_or_a_planet(t):
    t.law("Traffic Tariffs").hold(BOBBY, "Abyz").goods(1)
    t.turn().go(ADAM, "activate D2 paying Jord")
    assert (t.exhausted(), t.adam.goods) == ({"Jord"}, 1)


def test_starting_units_are_divided_among_home_planets_as_their_owner_likes(t):
    t.adam.home = "D2"
    t.game.round = 0
    t.hold(ADAM, "Abyz", "3 gf, 1 pds, 1 dock").hold(ADAM, "Fria").run(StrategyPhase())
    t.do(ADAM, "rearrange from Abyz to Fria 1 dock, 1 pds, 2 gf")
    assert (t.on("Abyz"), t.on("Fria")) == ("1 ground force", "2 ground forces, 1 PDS and 1 space dock")
    t.time_out_until(lambda: t.idle)
    t.game.phase = "action"
    assert t.refused(ADAM, "rearrange from Fria to Abyz 1 dock")


@pytest.mark.parametrize(("extra", "fleet"), [("ambush", "1 cruiser"), ("assault", "1 dn")])
def test_the_shots_before_a_battle_are_optional(t, extra, fleet):
    t.race(ADAM, "Mentak").tech(ADAM, "Assault Cannon").do(ADAM, f"forgo {extra}")
    t.dice(10, 1).attack(fleet, "1 carrier").finish()
    assert "rolls round 1" in t.told()


def test_the_conscript_and_the_card_of_regressive_rhetoric_are_optional(t):
    t.law("Planetary Conscription").law("Regressive Rhetoric").do(BOBBY, "forgo card, conscript")
    t.primary("Technology").finish()
    assert t.held() == [0, 0, 1]
    assert t.primary("Diplomacy", BOBBY).go(BOBBY, "annex Quann").on("Quann") == "nothing"


def test_the_speaker_orders_those_who_share_the_naalus_initiative(t):
    t.bobby.race = "Naalu"
    t.race(BOBBY, "Naalu").deal(CHXTHOR, "Multiculturalism").run(StrategyPhase())
    t.react(CHXTHOR, "play Multiculturalism Naalu initiative").time_out_until(lambda: "first" in t.verbs(t.waiting[0]))
    assert t.go(ADAM, "first Ch'xthor").game.order() == [CHXTHOR, BOBBY, ADAM]


def test_the_jol_nar_may_buy_the_technology_that_unlocks_their_free_one(t):
    t.race(BOBBY, "Jol-Nar").goods(0, 8)
    t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "purchase", "research Antimass", "research XRD")
    assert (t.bobby.techs, t.pools(BOBBY)[0]) == (["Antimass Deflectors", "XRD Transporters"], 1)
