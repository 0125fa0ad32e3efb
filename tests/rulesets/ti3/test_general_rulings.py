"""The FAQ's rulings on races, leaders and the general rules, one test to a ruling."""

import pytest

from rulesets.kernel import Refusal
from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.phases.action import NextTurn
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.strategy import StrategyPhase
from rulesets.ti3.rules import counters, galaxy
from rulesets.ti3.rules.tidy import Tidy
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy

# Races.


@pytest.mark.parametrize(
    "ending",
    [
        lambda t: t.play("Influence in the Merchants' Guild", "Sol Mentak", CHXTHOR),
        lambda t: t.resolve("Trade Embargo", BOBBY),
        lambda t: t.primary("Trade", CHXTHOR).go(CHXTHOR, "cancel"),
    ],
    ids=["card", "agenda", "Trade"],
)
def test_a_hacan_agreement_is_ended_by_cards_agendas_and_trade(t, ending):
    assert ending(t.race(ADAM, "Hacan").agree(ADAM, BOBBY)).game.agreements == []


@pytest.mark.parametrize(("held", "left"), [("", 1), ("Initiative", 2)])
def test_the_jol_nar_pay_to_follow_technology_need_not_buy_and_start_no_second_round(t, held, left):
    t.race(BOBBY, "Jol-Nar").cards("", held).goods(0, 8)
    t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "follow", "research Antimass", "decline")
    assert (t.pools(BOBBY)[0], t.bobby.goods, t.idle) == (left, 8, True)


def test_the_letnev_pay_once_a_round_and_afresh_in_the_next(t):
    t.race(ADAM, "Letnev").goods(6)
    t.attack("1 cruiser", "1 carrier").dice(5, 1).react(ADAM, "boost")
    assert (t.game.fight.round, t.adam.goods) == (2, 4)
    assert t.dice(6, 1).react(ADAM, "boost").fleet(BOBBY, "D3") == "nothing"


@pytest.mark.parametrize("mentak", [ADAM, BOBBY])
def test_mentak_ships_of_either_kind_fire_early_with_no_admirals_die_and_fire_again(t, mentak):
    t.race(mentak, "Mentak").leader(mentak, "admiral", "D2" if mentak == ADAM else "D3", "cruiser")
    early, theirs, ours = (1, 1), (1,), (1, 1, 9)
    fleets = ["1 cruiser, 1 destroyer", "1 carrier"]
    t.dice(*early, *((*ours, *theirs) if mentak == ADAM else (*theirs, *ours)))
    t.attack(*(fleets if mentak == ADAM else fleets[::-1]))
    assert list(t.game.systems["D3"].fleets) == [mentak]


def test_the_naalu_slip_away_after_pds_fire_and_before_any_barrage_or_broken_agreement(t):
    t.race(BOBBY, "Naalu").mark(BOBBY, "D4").agree(ADAM, BOBBY).hold(BOBBY, "Saudor", "1 pds").dice(6)
    t.attack("2 destroyer", "1 carrier, 2 fighter", "E3").go(BOBBY, "fire").react(BOBBY, "evade D4")
    assert (t.fleet(ADAM, "E3"), t.fleet(BOBBY, "D4")) == ("1 destroyer", "1 carrier and 2 fighters")
    assert t.game.agreements


def test_the_xxcha_pay_for_diplomacys_primary_and_start_no_second_round(t):
    t.race(BOBBY, "Xxcha").primary("Diplomacy").go(ADAM, "peace Bobby").go(BOBBY, "peace Ch'xthor")
    assert (t.pools(BOBBY)[0], t.idle) == (1, True)


def test_the_xxcha_penalty_is_on_rolls_against_them_even_when_they_attack(t):
    t.race(ADAM, "Xxcha").dice(7, 7).attack("1 cruiser", "1 cruiser")
    assert list(t.game.systems["D3"].fleets) == [ADAM]


def test_a_yssaril_skip_is_no_pass_and_they_escape_limits_but_not_forced_discards(t):
    t.race(ADAM, "Yssaril").game.hands[ADAM] = t.game.action_deck.draw(t.game, 9)
    assert not t.turn().go(ADAM, "skip").adam.deeds.passed
    assert t.resolve("Limits to Individual Power", "for").held()[ADAM] == 9
    assert t.resolve("Resource Management", "against").finish().held()[ADAM] == 7


# Leaders.


def test_a_leader_boards_on_the_way_but_not_where_you_have_activated(t):
    t.hold(ADAM, "Abyz", "1 gf").leader(ADAM, "general", "Abyz")
    t.ships(ADAM, "D1", "1 cruiser").mark(ADAM, "D2").turn().go(ADAM, "activate D3")
    assert t.refused(ADAM, "move D1 1 cruiser with General")
    t.game.systems["D2"].counters = []
    assert t.go(ADAM, "move D1 1 cruiser with General").adam.leaders[0].place == "D3"


def test_a_leader_is_never_left_alone_in_space_or_on_a_neutral_planet(t):
    sailor, resident = t.leader(ADAM, "admiral", "D2", "cruiser"), t.leader(ADAM, "scientist", "Lodor")
    t.ships(ADAM, "D2", "1 cruiser").run(Redeploy(seat=ADAM, gain=0)).go(ADAM, "scuttle D2 1 cruiser")
    t.hold(ADAM, "Lodor").play("Local Unrest", "Lodor", BOBBY).finish()
    assert (sailor.place, resident.place) == ("", "Jord")


def test_a_third_players_leader_that_you_find_becomes_your_captive(t):
    captive = t.leader(CHXTHOR, "general", captor=BOBBY)
    t.dice(9).invade("1 carrier, 1 gf", "")
    assert captive.captor == ADAM


def test_a_dock_that_an_agent_captures_cannot_build_this_round(t):
    t.leader(ADAM, "agent", "E3", "carrier")
    t.invade("1 carrier, 1 gf", "1 dock")
    assert (t.on("Saudor"), t.idle) == ("1 ground force and 1 space dock", True)


def test_troops_that_a_diplomat_turns_back_try_no_other_planet_but_a_war_sun_still_bombards(t):
    t.leader(BOBBY, "diplomat", "Fria")
    t.invade("1 war sun, 2 gf", "2 gf", planet="Fria").dice(3, 1, 1).go(BOBBY, "shield")
    assert (t.on("Fria"), t.owner("Abyz"), t.idle) == ("1 ground force", None, True)


def test_a_diplomat_stops_one_invasion_so_the_same_player_may_come_again(t):
    t.leader(BOBBY, "diplomat", "Saudor")
    t.invade("1 carrier, 1 gf", "").go(BOBBY, "shield").play("Unexpected Action", "E3").dice(6)
    assert t.invade("1 carrier, 1 gf", "").owner("Saudor") == ADAM


def test_a_scientist_with_a_pds_stops_a_graviton_negator_and_helps_the_shot_at_the_landing(t):
    t.tech(ADAM, "Graviton Negator").silent_guns(BOBBY).leader(BOBBY, "scientist", "Saudor")
    assert t.dice(5).invade("1 dn, 1 carrier, 1 gf", "1 gf, 1 pds").on("Saudor") == "1 ground force and 1 PDS"


# Words, stacking and supplies.


def test_a_neutral_landing_is_an_invasion_for_agendas(t):
    assert t.resolve("Official Sanction", ADAM).ships(ADAM, "E3", "1 carrier, 1 gf").turn().go(ADAM, "activate E3").idle


def test_up_to_allows_none_and_friendly_means_your_own(t):
    assert t.resolve("Mass Mobilization", "for", votes={ADAM: ("for", 5)}).go(ADAM, "place").on("Jord") == "nothing"
    assert t.refused(BOBBY, "place 1 Jord")


def test_control_of_a_system_with_no_planet_needs_a_warship_and_no_enemy(t):
    assert not galaxy.controls(t.ships(ADAM, "D3", "2 fighter").game, "D3", ADAM)
    assert galaxy.controls(t.ships(ADAM, "D3", "1 cruiser").game, "D3", ADAM)
    assert not galaxy.controls(t.ships(BOBBY, "D3", "1 fighter").game, "D3", ADAM)


def test_controlling_mecatol_rex_means_the_planet(t):
    t.hold(ADAM, "Mecatol Rex").ships(BOBBY, "D4", "1 cruiser").resolve("Holder of Mecatol Rex", "against")
    assert t.on("Mecatol Rex") == "2 ground forces"


def test_control_markers_and_counters_leave_a_system_empty(t):
    t.hold(ADAM, "Bereg").mark(ADAM, "F3").ships(BOBBY, "G3", "1 cruiser").primary("Warfare")
    assert t.go(BOBBY, "patrol cruiser to F3").fleet(BOBBY, "F3") == "1 cruiser"


def test_laws_apply_before_technologies_so_humane_labor_and_enviro_give_three(t):
    t.law("Humane Labor").tech(ADAM, "Enviro Compensator").hold(ADAM, "Jord", "1 dock").turn().go(ADAM, "activate D1")
    assert t.refused(ADAM, "build 4 gf")
    assert t.go(ADAM, "build 3 gf").on("Jord") == "3 ground forces and 1 space dock"


def test_the_speaker_keeps_the_token_until_another_picks_initiative(t):
    t.run(StrategyPhase())
    for seat, card in zip([ADAM, BOBBY, CHXTHOR] * 2, list(Strategy)[1:], strict=False):
        t.go(seat, f"pick {card}")
    assert t.game.speaker == ADAM


def test_two_cards_are_played_in_either_order_and_the_last_player_in_takes_turns_in_a_row(t):
    t.cards("Logistics Warfare", "Trade", "Political")
    t.bobby.deeds.passed = t.chxthor.deeds.passed = True
    assert t.run(NextTurn()).go(ADAM, "warfare", "logistics").game.spent == [Strategy.WARFARE, Strategy.LOGISTICS]


def test_an_elimination_leaves_the_others_one_pick_each():
    t = Galaxy(5)
    t.game.players[3].eliminated = True
    t.run(StrategyPhase()).finish()
    assert [len(player.strategies) for player in t.game.players] == [1, 1, 1, 0, 1]


def test_a_counter_gained_with_none_in_reserve_is_lost(t):
    t.adam.pools[Pool.COMMAND] = 10
    t.primary("Logistics").go(ADAM, "allot")
    assert (t.pools(ADAM)[1], counters.reserve(t.game, ADAM)) == (11, 0)


def test_diplomacy_counts_ground_forces_as_units_and_does_not_stop_pds(t):
    t.hold(BOBBY, "Saudor", "1 pds").tech(BOBBY, "Deep Space Cannon").primary("Diplomacy").go(ADAM, "peace Bobby")
    t.ships(ADAM, "D2", "1 cruiser").turn()
    assert "Diplomacy" in t.refused(ADAM, "anyway activate E3")
    assert "fire" in t.go(ADAM, "activate D3", "move all", "done").verbs(BOBBY)


def test_when_trade_goods_are_short_players_collect_clockwise(t):
    t.agree(BOBBY, CHXTHOR, (1, 1)).goods(36)
    t.primary("Trade").go(ADAM, "collect").time_out_until(lambda: "follow" in t.prompt.title)
    assert t.go(BOBBY, "collect").finish().goods() == [39, 1, 0]


def test_a_technology_cannot_be_given_and_a_planet_cannot_be_given_up(t):
    t.tech(ADAM, "Sarween Tools").hold(ADAM, "Abyz", "1 gf").goods(1)
    assert t.refused(ADAM, "give Bobby Sarween Tools")
    assert t.run(Redeploy(seat=ADAM, gain=0)).go(ADAM, "scuttle Abyz 1 gf", "deploy").owner("Abyz") == ADAM


def test_the_imperial_secondary_follows_the_ordinary_dock_rules(t):
    t.hold(BOBBY, "Moll Primus", "1 dock").ships(ADAM, "G4", "1 cruiser").primary("Imperial").go(
        ADAM, "anyway top " + t.game.looking[ADAM][0]
    )
    assert "enemy ships" in t.calm().refused(BOBBY, "build 1 cruiser")


# Movement and combat.


def test_docks_and_troops_never_block_and_fleet_supply_is_not_checked_on_the_way(t):
    t.hold(BOBBY, "Abyz", "3 gf, 1 dock").ships(ADAM, "D1", "3 cruiser").turn().go(
        ADAM, "activate D3", "move all", "done"
    )
    t.ships(ADAM, "D2", "3 cruiser").turn().go(ADAM, "activate D4", "move D2 3 cruiser", "done")
    assert t.fleet(ADAM, "D3") == t.fleet(ADAM, "D4") == "3 cruisers"


def test_wormholes_give_no_adjacency_but_for_movement_even_once_reconstructed(t):
    t.law("Wormhole Reconstruction").hold(ADAM, "Lodor").deal(ADAM, "Voluntary Annexation").turn()
    assert t.refused(ADAM, "play Voluntary Annexation Quann")
    assert "G3" in galaxy.linked(t.game, ADAM, "C1")


def test_a_wormhole_without_a_partner_does_nothing(t):
    t.game.systems["F5"].tile = "Empty space"
    assert galaxy.linked(t.game, ADAM, "C1") == galaxy.beside(t.game, "C1")


def test_in_a_transfer_cargo_needs_a_ship_and_only_one_system_builds_units_or_a_dock(t):
    t.hold(ADAM, "Jord", "1 dock, 2 gf").hold(ADAM, "Abyz", "1 gf").ships(ADAM, "D1", "1 cruiser").goods(9)
    t.turn().go(ADAM, "transfer D1 and D2")
    assert "no room" in t.refused(ADAM, "move D1 1 cruiser with 1 gf")
    assert t.go(ADAM, "done", "build at D2 1 dock").idle


def test_a_system_may_be_activated_just_to_fire_at_it(t):
    t.tech(ADAM, "Deep Space Cannon").hold(ADAM, "Abyz", "1 pds").ships(BOBBY, "D3", "1 cruiser").dice(6).turn()
    t.do(ADAM, "activate D3", "fire")
    assert t.fleet(BOBBY, "D3") == "nothing"


def test_in_anothers_activation_pds_shoot_only_the_active_player(t):
    t.tech(CHXTHOR, "Deep Space Cannon").hold(CHXTHOR, "Saudor", "1 pds").attack("1 cruiser", "1 carrier")
    t.dice(6).go(CHXTHOR, "fire")
    assert list(t.game.systems["D3"].fleets) == [BOBBY]


def test_ships_over_fleet_supply_go_before_the_battle(t):
    t.ships(ADAM, "D2", "4 cruiser").ships(BOBBY, "D3", "1 carrier").dice(7, 1, 1, 1).turn()
    assert t.go(ADAM, "activate D3", "anyway move all", "done").fleet(ADAM, "D3") == "3 cruisers"


def test_both_sides_fire_a_barrage_and_its_victims_do_not_shoot_back(t):
    t.hold(BOBBY, "Saudor", "1 dock").dice(9, 1, 9, 1, 9, 1, 1)
    t.attack("1 destroyer, 1 carrier, 1 fighter", "1 destroyer, 1 fighter", "E3", "D3")
    assert t.fleet(ADAM, "E3") == "1 carrier and 1 destroyer"


def test_a_retreat_follows_a_round_takes_the_whole_fleet_and_picks_nothing_up(t):
    t.hold(BOBBY, "Saudor", "2 gf").hold(ADAM, "Mecatol Rex", "1 gf").mark(BOBBY, "D4").dice(1, 1, 1)
    t.attack("1 cruiser", "1 carrier, 1 cruiser", "E3", "D3").go(BOBBY, "retreat D4")
    assert (t.fleet(BOBBY, "D4"), t.on("Saudor")) == ("1 carrier and 1 cruiser", "2 ground forces")


@pytest.mark.parametrize(("waiting", "left"), [("1 carrier", "1 carrier, 1 cruiser and 2 fighters"), ("", "1 cruiser")])
def test_room_for_retreating_fighters_is_checked_on_arrival(t, waiting, left):
    t.hold(BOBBY, "Saudor", "1 dock").ships(BOBBY, "D4", waiting).mark(BOBBY, "D4").dice(1, 1, 1, 1)
    t.attack("1 cruiser", "1 cruiser, 2 fighter", "E3", "D3").go(BOBBY, "retreat D4")
    assert t.fleet(BOBBY, "D4") == left


def test_fleet_supply_is_checked_where_a_retreat_arrives(t):
    t.ships(BOBBY, "D4", "3 cruiser").mark(BOBBY, "D4").dice(1, 1).attack("1 cruiser", "1 cruiser")
    assert t.go(BOBBY, "retreat D4").fleet(BOBBY, "D4") == "3 cruisers"


def test_each_ship_bombards_once_where_its_owner_says_and_never_at_their_own_planet(t):
    t.hold(BOBBY, "Abyz", "1 gf").dice(5, 5)
    orders = ("land Fria 1 gf", "land Abyz 1 gf", "bombard Abyz with 1 dn", "done")
    t.invade("2 dn, 1 carrier, 2 gf", "1 gf", *orders, planet="Fria")
    assert (t.owner("Fria"), t.owner("Abyz")) == (ADAM, ADAM)
    t.hold(ADAM, "Saudor", "1 gf").ships(ADAM, "E3", "1 war sun, 1 gf").turn().go(ADAM, "activate E3")
    assert "bombard" not in t.verbs(ADAM)


def test_a_planet_that_bombardment_empties_keeps_its_owner_and_its_pds(t):
    t.silent_guns(BOBBY).dice(3, 3, 3).invade("1 war sun", "1 gf, 1 pds", "bombard Saudor with 1 war sun", "done")
    assert (t.owner("Saudor"), t.on("Saudor")) == (BOBBY, "1 PDS")


def test_pds_that_land_with_invaders_neither_fire_nor_take_hits_and_die_with_the_last_of_them(t):
    t.dice(1, 8).invade("1 carrier, 1 gf, 2 pds", "1 gf")
    assert (t.fleet(ADAM, "E3"), t.owner("Saudor")) == ("1 carrier", BOBBY)


def test_taking_a_partners_ungarrisoned_planet_ends_the_agreement(t):
    assert t.agree(ADAM, BOBBY).invade("1 carrier, 1 gf", "", "anyway land Saudor all", "done").game.agreements == []


def test_an_order_is_paid_once_and_its_ground_units_appear_on_the_docks_planet(t):
    t.hold(ADAM, "Fria", "1 dock").hold(ADAM, "Abyz").turn().go(ADAM, "activate D2", "build 2 gf, 1 pds paying Abyz")
    assert (t.on("Fria"), t.exhausted()) == ("2 ground forces, 1 PDS and 1 space dock", {"Abyz"})


def test_a_dock_that_an_agenda_gives_is_idle_this_round(t):
    t.resolve("Subsidized Industry", ADAM).go(ADAM, "choose Jord")
    assert t.turn().go(ADAM, "activate D1").idle


# Action cards.


def test_a_hand_is_discarded_to_the_limit_at_once(t):
    t.game.hands[ADAM] = t.game.action_deck.draw(t.game, 9)
    assert t.run(Tidy()).finish().held()[ADAM] == 7


def test_a_card_that_could_do_nothing_is_no_action(t):
    assert "play" not in t.deal(ADAM, "Plague").turn().verbs(ADAM)


def test_sabotage_follows_the_choices_and_the_cancelled_card_was_never_played(t):
    t.hold(BOBBY, "Quann", "2 gf").deal(ADAM, "Local Unrest", "Local Unrest").deal(BOBBY, "Sabotage").turn()
    t.go(ADAM, "play Local Unrest Quann")
    assert "Quann" in t.asked(BOBBY)
    t.react(BOBBY, "play Sabotage").react(ADAM, "play Local Unrest Quann")
    assert (t.on("Quann"), t.game.action_deck.discards.count("Sabotage")) == ("1 ground force", 1)


def test_you_cannot_sabotage_your_own_card(t):
    t.hold(ADAM, "Abyz").deal(ADAM, "Good Year", "Sabotage").deal(BOBBY, "Veto").turn().go(ADAM, "play Good Year")
    with pytest.raises(Refusal):
        t.do(ADAM, "play Sabotage")
