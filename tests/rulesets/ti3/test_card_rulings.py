"""The FAQ's rulings on cards and technologies, and the conditions that are easy to miss on them."""

import pytest

from rulesets.kernel import Refusal
from rulesets.ti3.cards import measures
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.combat import forecast
from rulesets.ti3.content.terms import Strategy
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.phases.status import EndRound
from rulesets.ti3.phases.strategy import StrategyPhase
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy, force

X_89 = "X-89 Bacterial Weapon"
INFECT = ("land all", "anyway bacteria Saudor", "done")


def test_x_89_is_used_by_a_dreadnought_despite_pds_and_with_an_empty_hand(t):
    t.silent_guns(BOBBY).tech(ADAM, X_89).dice(1).invade("1 dn, 1 carrier, 1 gf", "9 gf, 1 pds", *INFECT)
    assert (t.owner("Saudor"), t.on("Saudor")) == (ADAM, "1 ground force")


def test_x_89_is_stopped_by_no_scientist_law_or_dug_in(t):
    t.silent_guns(BOBBY).law("Conventions of War").tech(ADAM, X_89).deal(BOBBY, "Dug In")
    t.leader(BOBBY, "scientist", "Saudor")
    t.invade("1 dn", "9 gf, 1 pds, 1 dock", "anyway bacteria Saudor", "done")
    assert (t.owner("Saudor"), t.on("Saudor")) == (BOBBY, "1 PDS and 1 space dock")
    assert (t.idle, t.held()[BOBBY]) == (True, 1)


def test_x_89_leaves_the_other_ships_to_bombard_the_next_planet(t):
    t.tech(ADAM, X_89).hold(BOBBY, "Abyz", "1 gf").dice(5)
    orders = ("land Fria 1 gf", "land Abyz 1 gf", "anyway bacteria Fria", "done")
    t.invade("2 dn, 1 carrier, 2 gf", "4 gf", *orders, planet="Fria")
    assert (t.owner("Fria"), t.owner("Abyz")) == (ADAM, ADAM)


def test_gen_synthesis_rolls_for_each_that_x_89_kills(t):
    t.tech(ADAM, X_89).tech(BOBBY, "Gen Synthesis").dice(5, 4, 10)
    t.invade("1 dn", "3 gf", "anyway bacteria Saudor", "done")
    assert (t.on("Saudor"), t.on("Moll Primus")) == ("nothing", "2 ground forces")


def test_a_ground_force_saved_on_the_attacked_home_planet_fights_on(t):
    hit_miss_saved, miss_hit = (10, 1, 5), (1, 7)
    t.tech(BOBBY, "Gen Synthesis").dice(*hit_miss_saved, *miss_hit)
    t.invade("1 carrier, 1 gf", "1 gf", planet="Moll Primus")
    assert (t.owner("Moll Primus"), t.on("Moll Primus")) == (BOBBY, "1 ground force")


def test_gen_synthesis_saves_nothing_with_no_home_planet(t):
    t.tech(BOBBY, "Gen Synthesis").hold(CHXTHOR, "Moll Primus").hold(BOBBY, "Quann").dice(10, 1)
    t.invade("1 carrier, 1 gf", "1 gf")
    assert (t.owner("Saudor"), t.on("Moll Primus"), t.on("Quann")) == (ADAM, "nothing", "nothing")


def test_the_odds_of_invading_a_home_planet_count_gen_synthesis(t):
    t.tech(BOBBY, "Gen Synthesis").hold(BOBBY, "Moll Primus", "1 gf")
    kills, is_killed = 0.3 * 0.4, 0.4
    wins = kills * (1 - is_killed) / (1 - (1 - kills) * (1 - is_killed))
    odds = forecast.invasion_odds(t.game, ADAM, "Moll Primus", forecast.Invaders(force("1 gf")))
    assert odds.attacker_wins == pytest.approx(wins)


def test_dacxive_rolls_for_the_dead_of_bombardment_and_pds(t):
    shell, flak, raised = 3, 6, 6
    t.silent_guns(BOBBY).tech(ADAM, "Dacxive Animators").dice(shell, 1, 1, flak, raised, raised)
    t.invade("1 war sun, 2 gf", "1 gf, 1 pds")
    assert t.on("Saudor") == "3 ground forces"


def test_dacxive_rolls_for_the_dead_of_x_89_but_not_for_those_that_gen_synthesis_saved(t):
    t.tech(ADAM, X_89, "Dacxive Animators").tech(BOBBY, "Gen Synthesis").dice(5, 4, 4, 6, 6)
    t.invade("1 dn, 1 carrier, 1 gf", "3 gf", *INFECT)
    assert (t.on("Saudor"), t.on("Moll Primus")) == ("3 ground forces", "1 ground force")


def test_dacxive_serves_a_defender_who_wins(t):
    t.tech(BOBBY, "Dacxive Animators").dice(1, 8, 6).invade("1 carrier, 1 gf", "1 gf")
    assert t.on("Saudor") == "2 ground forces"


def test_annexing_brings_a_conscript_and_no_rare_mineral(t):
    t.law("Planetary Conscription").deal(ADAM, "Rare Mineral").primary("Diplomacy").go(ADAM, "annex Abyz").finish()
    assert t.on("Abyz") == "1 ground force"
    assert t.refused(ADAM, "play Rare Mineral Abyz")


def test_voluntary_annexation_brings_a_conscript_and_the_planet_is_exhausted(t):
    t.law("Planetary Conscription").play("Voluntary Annexation", "Abyz")
    assert (t.on("Abyz"), t.exhausted()) == ("4 ground forces", {"Abyz"})


def focused(t, *owned):
    t.goods(0, 20)
    t.tech(BOBBY, *owned).deal(BOBBY, "Focused Research")
    return t.primary("Technology").go(ADAM, "Antimass").go(BOBBY, "follow").react(BOBBY, "play Focused Research")


def test_focused_research_skips_one_step_and_not_a_branch(t):
    focused(t)
    assert "Type IV Drive" in t.refused(BOBBY, "research Advanced Fighters")
    assert "Stasis Capsules" in t.refused(BOBBY, "research Neural Motivator")
    assert t.go(BOBBY, "research Cybernetics").bobby.techs == ["Cybernetics"]


def test_later_purchases_check_only_their_own_prerequisites(t):
    assert "Advanced Fighters" in t.tech(ADAM, "Type IV Drive").primary("Technology").go(ADAM, "Advanced").adam.techs


def test_buy_back_takes_one_technology_in_each_status_phase(t):
    t.law("Technology Buy-back").tech(ADAM, "Antimass Deflectors", "Enviro Compensator")
    t.run(Redeploy(seat=ADAM, gain=0)).go(ADAM, "sell Enviro")
    assert "sell" not in t.verbs(ADAM)
    t.run(EndRound()).run(Redeploy(seat=ADAM, gain=0)).go(ADAM, "sell Antimass")
    assert (t.adam.techs, t.adam.goods) == ([], 12)


def test_humane_labor_voted_down_still_lets_a_dock_be_built(t):
    t.goods(4)
    t.hold(ADAM, "Lodor").resolve("Humane Labor", "against").turn().go(ADAM, "activate C1", "build 1 dock")
    assert t.on("Lodor") == "1 space dock"


def test_conventions_of_war_takes_a_dock_in_another_home_system(t):
    t.hold(BOBBY, "Jord, Moll Primus", "1 dock").hold(ADAM, "Abyz")
    t.resolve("Conventions of War", "against", votes={BOBBY: ("against", 1)})
    assert (t.on("Jord"), t.on("Moll Primus")) == ("nothing", "1 space dock")


def test_code_of_honor_does_not_bind_the_naalu(t):
    t.law("Code of Honor").race(BOBBY, "Naalu").mark(BOBBY, "D4").attack("1 cruiser", "1 carrier")
    assert t.react(BOBBY, "evade D4").fleet(BOBBY, "D4") == "1 carrier"


def test_code_of_honor_does_not_bind_skilled_retreat(t):
    t.law("Code of Honor").deal(BOBBY, "Skilled Retreat").attack("1 cruiser", "1 carrier")
    assert t.react(BOBBY, "play Skilled Retreat D4").fleet(BOBBY, "D4") == "1 carrier"


def test_multiculturalism_cannot_copy_from_a_player_in_cultural_crisis(t):
    t.race(BOBBY, "Mentak").race(CHXTHOR, "L1Z1X").deal(ADAM, "Cultural Crisis", "Multiculturalism")
    t.run(StrategyPhase()).react(ADAM, "play Cultural Crisis Bobby")
    assert "play" in t.verbs(ADAM)
    assert t.refused(ADAM, "play Multiculturalism Mentak ambush")


def test_the_victims_of_minelayers_fire_once(t):
    t.deal(BOBBY, "Minelayers").attack("2 destroyer", "2 cruiser").dice(9, 1, 1, 1)
    t.react(BOBBY, "play Minelayers").finish()
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("nothing", "1 cruiser")


def test_minelayers_strike_in_the_first_round_only(t):
    t.deal(BOBBY, "Minelayers").attack("2 destroyer", "1 cruiser").dice(1, 1, 1, 9, 1)
    t.react(BOBBY, "play Minelayers").finish()
    assert (t.fleet(ADAM, "D3"), t.fleet(BOBBY, "D3")) == ("1 destroyer", "nothing")


def test_minelayers_do_nothing_without_a_battle(t):
    t.race(BOBBY, "Naalu").mark(BOBBY, "D4").deal(BOBBY, "Minelayers").attack("2 destroyer", "2 cruiser")
    t.react(BOBBY, "play Minelayers").react(BOBBY, "evade D4").finish()
    assert t.fleet(ADAM, "D3") == "2 destroyers"


def test_direct_hit_works_on_damage_before_the_battle(t):
    t.race(ADAM, "Mentak").deal(ADAM, "Direct Hit").dice(7).attack("1 cruiser", "1 dn")
    assert t.react(ADAM, "play Direct Hit dreadnought").fleet(BOBBY, "D3") == "nothing"
    assert "round 1" not in t.told()


def test_shields_holding_is_no_use_against_hits_before_the_battle(t):
    t.race(ADAM, "Mentak").deal(BOBBY, "Shields Holding").dice(7).attack("1 cruiser", "1 carrier")
    with pytest.raises(Refusal):
        t.react(BOBBY, "play Shields Holding")
    assert t.fleet(BOBBY, "D3") == "nothing"


def test_the_patrol_card_may_enter_an_empty_home_system(t):
    t.ships(ADAM, "D2", "1 cruiser").mark(ADAM, "D2").play("Patrol", "D2").go(ADAM, "patrol cruiser to D1")
    assert t.fleet(ADAM, "D1") == "1 cruiser"


def test_tech_bubble_costs_its_counter_even_with_initiative(t):
    t.goods(8)
    t.adam.strategies = [Strategy.INITIATIVE, Strategy.TECHNOLOGY]
    t.deal(ADAM, "Tech Bubble").turn().go(ADAM, "Technology", "Antimass").react(ADAM, "play Tech Bubble")
    assert t.go(ADAM, "research XRD").pools(ADAM)[0] == 1


def test_the_speaker_decides_for_a_council_elder_whom_thugs_have_silenced(t):
    t.law("Council Elder", CHXTHOR).deal(BOBBY, "Thugs").council("Minister of War", "Free Trade", "Trade War")
    t.react(BOBBY, "play Thugs Ch'xthor").react(CHXTHOR, "preside").calm().go(ADAM, "vote Bobby")
    assert [(law.name, law.elected) for law in t.game.laws] == [("Minister of War", [str(BOBBY)])]


def test_open_the_trade_routes_voted_down_diverts_gifts_and_thefts_too(t):
    t.resolve("Open the Trade Routes", "against").goods(3, 0, 4)
    t.do(ADAM, "give Bobby 3")
    assert t.goods() == [0, 0, 7]
    assert t.play("Privateers", "Ch'xthor").goods() == [0, 3, 0]


def test_subsidized_industry_may_be_declined(t):
    assert t.hold(BOBBY, "Quann").resolve("Subsidized Industry", BOBBY).go(BOBBY, "decline").on("Quann") == "nothing"


def test_an_eliminated_neighbour_counts_as_no_influence():
    t = Galaxy(5).hold(ADAM, "Mecatol Rex")
    _, left, beyond, _, right = t.game.clockwise(ADAM)
    for world in t.game.worlds.values():
        if world.owner in (left, right):
            world.owner = beyond
    t.game.players[left].eliminated = True
    jord, mecatol = 2, 6
    assert measures.influence_lead(t.game, Scope.of(ADAM)) == jord + mecatol
