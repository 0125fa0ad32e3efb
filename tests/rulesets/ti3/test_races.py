"""Abilities of the ten races. The Xxcha's veto is with the council's tests."""

from rulesets.ti3.phases.action import ActionPhase
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.status import StatusPhase
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.rules.tidy import Tidy
from tests.support.games import ADAM, BOBBY, CHXTHOR


def test_letnev_fleets_hold_one_more_ship(t):
    t.race(ADAM, "Letnev").ships(ADAM, "D3", "5 cruiser").run(Tidy())
    assert t.fleet(ADAM, "D3") == "4 cruisers"


def test_letnev_munitions_buy_ships_plus_one_for_one_round(t):
    t.race(ADAM, "Letnev").goods(5)
    t.attack("1 cruiser", "1 carrier").dice(5, 1).react(ADAM, "boost")
    t.dice(6, 1, 7, 1).calm()
    assert ("round 1: cruiser (6+)" in t.told(), "round 2: cruiser (7+)" in t.told(), t.adam.goods) == (True, True, 3)


def test_letnev_munitions_buy_ground_forces_plus_two(t):
    t.race(BOBBY, "Letnev").goods(0, 2)
    t.invade("1 carrier, 1 gf", "1 gf").dice(1, 6).react(BOBBY, "boost")
    assert t.fleet(ADAM, "E3") == "1 carrier"


def test_clarification_5_hacan_agreements_need_the_partner_but_not_the_active_player(t):
    t.race(ADAM, "Hacan").primary("Trade", CHXTHOR).go(ADAM, "offer Bobby")
    assert not t.game.agreements
    t.go(BOBBY, "decline").go(ADAM, "offer Bobby").go(BOBBY, "accept")
    assert len(t.game.agreements) == 1


def test_hacan_caravans_follow_trade_free_and_hacan_profits_add_one_an_agreement(t):
    t.race(ADAM, "Hacan").agree(ADAM, BOBBY).agree(ADAM, CHXTHOR).primary("Trade", CHXTHOR).go(
        CHXTHOR, "collect"
    ).time_out()
    t.go(ADAM, "follow")
    assert (t.adam.goods, t.pools(ADAM)[0]) == (4, 2)


def test_a_hacan_agreement_can_be_ended_at_will_by_neither_side(t):
    t.race(ADAM, "Hacan").agree(ADAM, BOBBY).run(Redeploy(seat=BOBBY, gain=0), Redeploy(seat=ADAM, gain=0))
    assert "cannot be ended" in t.refused(BOBBY, "break Adam")
    assert "cannot be ended" in t.go(BOBBY, "deploy").refused(ADAM, "break Bobby")


def test_hacan_markets_swap_cards_that_only_the_two_players_see(t):
    t.race(ADAM, "Hacan").deal(ADAM, "Veto").deal(BOBBY, "Thugs").run(Redeploy(seat=ADAM, gain=0))
    t.go(ADAM, "swap Veto with Bobby").go(BOBBY, "counter Thugs").go(ADAM, "accept")
    assert (t.game.hands[ADAM], t.game.hands[BOBBY]) == (["Thugs"], ["Veto"])
    assert not any(card in t.told(CHXTHOR) for card in ("Veto", "Thugs"))


def test_sol_levies_raise_two_ground_forces_as_an_action(t):
    t.race(ADAM, "Sol").turn().go(ADAM, "levy Jord")
    assert (t.on("Jord"), t.pools(ADAM)[0], t.idle) == ("2 ground forces", 1, True)


def test_sol_command_gives_a_third_counter_and_yssaril_scheming_a_second_card_with_no_limit(t):
    t.race(ADAM, "Sol").race(BOBBY, "Yssaril").game.hands[BOBBY] = t.game.action_deck.draw(t.game, 7)
    t.run(StatusPhase()).do_each("deploy", "deploy")
    assert (t.pools(ADAM), t.pools(BOBBY), t.held()) == ((2, 6, 3), (2, 5, 3), [1, 9, 1])


def test_l1z1x_dreadnoughts_cost_four_and_get_plus_one_in_battle_but_not_in_bombardment(t):
    t.race(ADAM, "L1Z1X").hold(ADAM, "Jord", "1 dock").turn().go(ADAM, "activate D1", "build 1 dn")
    t.dice(4, 1).attack("1 dn", "1 carrier").dice(5).invade("1 dn, 1 carrier, 1 gf", "1 gf")
    assert all(text in t.told() for text in ("for 4,", "round 1: dreadnought (4+)", "Saudor: dreadnought (5+)"))


def test_l1z1x_invaders_get_plus_one_only_when_invading(t):
    t.race(ADAM, "L1Z1X").race(BOBBY, "L1Z1X").dice(7, 7).invade("1 carrier, 1 gf", "1 gf")
    assert t.owner("Saudor") == ADAM


def test_mentak_ambush_fires_two_ships_before_the_battle(t):
    t.race(ADAM, "Mentak").dice(7, 7).attack("2 cruiser, 1 destroyer", "2 carrier")
    assert ("round 1" in t.told(), t.fleet(BOBBY, "D3")) == (False, "nothing")


def test_mentak_piracy_takes_one_good_from_each_who_has_three_once_a_round(t):
    t.race(ADAM, "Mentak").goods(0, 4, 2)
    t.run(StrategyPhase())
    assert "not a choice" in t.refused(ADAM, "pilfer Ch'xthor")
    t.react(ADAM, "pilfer Bobby")
    assert (t.goods(), t.window) == ([1, 3, 2], None)


def test_naalu_initiative_comes_before_the_initiative_card(t):
    assert t.cards("Initiative", "Trade", "Imperial").race(CHXTHOR, "Naalu").game.order() == [CHXTHOR, ADAM, BOBBY]


def test_naalu_foresight_retreats_before_a_shot_even_from_an_admiral(t):
    t.leader(ADAM, "admiral", "D2", "destroyer")
    t.race(BOBBY, "Naalu").mark(BOBBY, "D4").attack("1 destroyer", "1 carrier, 1 fighter").react(BOBBY, "evade D4")
    assert (t.fleet(BOBBY, "D4"), "Barrage" in t.told()) == ("1 carrier and 1 fighter", False)


def test_naalu_fighters_get_plus_one(t):
    t.race(BOBBY, "Naalu").dice(1, 8, 8).attack("1 cruiser", "1 carrier, 1 fighter")
    assert "carrier (9+) 8; fighter (8+) 8. 1 hit." in t.told()


def test_norr_ferocity_and_jol_nar_frailty_change_every_combat_roll(t):
    t.race(ADAM, "N'orr").race(BOBBY, "Jol-Nar").dice(6, 7).attack("1 cruiser", "1 cruiser").calm()
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("1 cruiser", "nothing")
    t.ships(ADAM, "D3", "").hold(ADAM, "Jord", "1 pds").ships(BOBBY, "D1", "1 cruiser").turn().go(ADAM, "activate D1")
    assert t.dice(5).go(ADAM, "fire").fleet(BOBBY, "D1") == "nothing"


def test_jol_nar_research_takes_a_free_technology_and_may_buy_another(t):
    t.race(BOBBY, "Jol-Nar").goods(0, 4)
    t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "follow", "Antimass", "XRD")
    assert (t.bobby.techs, t.bobby.goods, t.pools(BOBBY)[0]) == (["Antimass Deflectors", "XRD Transporters"], 0, 1)


def test_clarification_8_jol_nar_analysis_re_rolls_after_the_whole_side_has_rolled(t):
    t.race(ADAM, "Jol-Nar").dice(1, 2).attack("2 cruiser", "1 carrier")
    assert ("cruiser (8+) 1 2" in t.asked(ADAM), "Bobby rolls" in t.told()) == (True, False)
    t.dice(8, 1).react(ADAM, "reroll miss").calm()
    assert (t.fleet(BOBBY, "D3"), t.pools(ADAM)[0]) == ("nothing", 1)


def test_xxcha_diplomacy_follows_with_the_primary_and_may_annex(t):
    t.race(BOBBY, "Xxcha").primary("Diplomacy").go(ADAM, "annex Abyz").go(BOBBY, "annex Quann")
    assert (t.owner("Quann"), t.pools(BOBBY)[0]) == (BOBBY, 1)


def test_xxcha_defences_cost_enemies_one_in_the_first_round(t):
    t.race(BOBBY, "Xxcha").dice(7, 1, 7, 1).attack("1 cruiser", "1 carrier").dice(8, 1, 8, 1).invade(
        "1 carrier, 1 gf", "1 gf"
    )
    assert all(text in t.told() for text in ("1: cruiser (8+)", "2: cruiser (7+)", "1: ground force (9+)"))


def test_yssaril_stalling_skips_a_turn_but_never_two_running(t):
    t.cards("Initiative").race(ADAM, "Yssaril").bobby.deeds.passed = t.chxthor.deeds.passed = True
    assert "skip" not in t.run(ActionPhase()).go(ADAM, "skip").verbs(ADAM)
    assert "skip" in t.go(ADAM, "activate D3").verbs(ADAM)


def test_yssaril_spies_see_one_hand_in_the_strategy_phase(t):
    t.race(ADAM, "Yssaril").deal(BOBBY, "Veto").run(StrategyPhase()).react(ADAM, "peek Bobby")
    assert ("Bobby holds Veto" in t.told(ADAM), "Veto" in t.told(CHXTHOR)) == (True, False)
