import pytest

from rulesets.ti3.content.terms import Pool, Strategy
from rulesets.ti3.phases.action import ActionPhase
from rulesets.ti3.phases.strategy import StrategyPhase
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.ti3 import Galaxy


def test_three_players_pick_twice_and_play_by_their_lower_number(t):
    t.run(StrategyPhase())
    t.do_each("imperial", "trade", "logistics")
    assert "has been taken" in t.refused(ADAM, "trade")
    t.do_each("diplomacy", "warfare", "technology")
    assert t.game.order() == [ADAM, CHXTHOR, BOBBY]
    assert t.game.bonus == {Strategy.INITIATIVE: 1, Strategy.POLITICAL: 1}


def test_bonus_counters_pile_up_and_become_goods_or_counters():
    t = Galaxy(5)
    t.game.bonus = {Strategy.TRADE: 3, Strategy.IMPERIAL: 1}
    t.run(StrategyPhase()).do_each("trade", "2", "3", "4", "6")
    t.go(ADAM, "cash 1", "allot 1 fleet")
    assert (t.adam.goods, t.pools(ADAM)) == (2, (2, 3, 4))
    assert t.game.bonus == {Strategy.IMPERIAL: 2, Strategy.INITIATIVE: 1, Strategy.TECHNOLOGY: 1}


def test_initiative_makes_the_speaker_and_cannot_be_taken_twice_running():
    t = Galaxy(5)
    t.adam.had_initiative = True
    t.run(StrategyPhase())
    assert "two rounds running" in t.refused(ADAM, "initiative")
    t.do_each("2", "initiative", "3", "4", "5")
    assert t.game.speaker == BOBBY


def test_with_four_players_initiative_can_be_forced_twice_running():
    t = Galaxy(4)
    t.game.players[3].had_initiative = True
    t.run(StrategyPhase()).do_each("2", "3", "4", "5")
    t.do_each("6", "7", "8")
    assert t.game.players[3].strategies == [Strategy.TRADE, Strategy.INITIATIVE]


def test_initiative_has_no_action_and_follows_free(t):
    t.cards("Political", "Initiative").turn(BOBBY)
    assert "pass" in t.verbs(BOBBY)
    t.council("Code of Honor", "Free Trade", "Trade War").time_out_until(lambda: "follow" in t.prompt.title)
    t.go(BOBBY, "follow").go(CHXTHOR, "follow")
    assert (t.pools(BOBBY)[0], t.pools(CHXTHOR)[0], t.held()) == (2, 1, [3, 1, 1])


def test_you_must_play_your_card_before_passing_and_passing_is_final_but_you_may_follow(t):
    t.cards("Initiative", "Logistics", "Warfare").hold(ADAM, "Mecatol Rex").run(ActionPhase())
    t.go(ADAM, "pass")
    assert "must play Logistics" in t.refused(BOBBY, "pass")
    t.go(BOBBY, "logistics", "allot").go(ADAM, "buy 2", "allot").go(CHXTHOR, "warfare")
    assert t.waiting == [BOBBY]
    t.go(BOBBY, "pass").go(CHXTHOR, "pass")
    assert t.idle
    assert t.pools(ADAM) == (2, 5, 3)


def test_secondaries_go_clockwise_unless_the_table_takes_them_together():
    for options, first in (("", [[CHXTHOR]]), ("together", [[CHXTHOR], [ADAM]])):
        t = Galaxy(3, options).hold(ADAM, "Meer").hold(CHXTHOR, "Mecatol Rex")
        t.primary("Logistics", BOBBY).go(BOBBY, "allot")
        assert [list(prompt.waiting) for prompt in t.match.prompts()] == first


def test_house_rule_3a_diplomacy_keeps_two_players_out_of_each_others_systems(t):
    t.ships(BOBBY, "D3", "1 destroyer").hold(BOBBY, "Saudor").hold(ADAM, "Abyz", "1 gf")
    t.primary("Diplomacy").go(ADAM, "peace Bobby").turn()
    assert "Diplomacy bars you" in t.refused(ADAM, "activate D3")
    t.go(ADAM, "activate E3").turn(BOBBY)
    assert "Diplomacy bars you" in t.refused(BOBBY, "activate D2")
    t.turn(CHXTHOR).go(CHXTHOR, "activate D3")


def test_house_rule_3b_annexes_a_neutral_planet_next_door_exhausted_and_empty(t):
    t.hold(BOBBY, "Fria").ships(BOBBY, "D2", "1 cruiser").primary("Diplomacy")
    assert "not neutral" in t.refused(ADAM, "annex Fria")
    assert "not next to" in t.refused(ADAM, "annex Saudor")
    t.go(ADAM, "annex Abyz")
    assert (t.owner("Abyz"), t.on("Abyz"), t.exhausted()) == (ADAM, "nothing", {"Abyz"})


def test_annexation_needs_a_different_system_and_ignores_wormholes(t):
    t.hold(ADAM, "Arnor, Quann").hold(CHXTHOR, "Arinam, Meer, Mellon, Zohbat").primary("Diplomacy")
    assert "not next to" in t.refused(ADAM, "annex Lor")
    assert "not next to" in t.refused(ADAM, "annex Wellon")


@pytest.mark.parametrize(("options", "owner"), [("", ADAM), ("spare_mecatol", None)])
def test_mecatol_may_be_annexed_unless_the_table_bans_it(options, owner):
    t = Galaxy(3, options).hold(ADAM, "Saudor").primary("Diplomacy")
    if owner is None:
        assert "cannot be annexed" in t.refused(ADAM, "annex Mecatol")
    else:
        t.go(ADAM, "annex Mecatol")
    assert t.owner("Mecatol Rex") == owner


def test_the_diplomacy_secondary_refreshes_two_planets_away_from_home(t):
    t.hold(BOBBY, "Moll Primus, Quann, Saudor, Thibah", exhausted=True).primary("Diplomacy").go(ADAM, "peace Bobby")
    assert "not a choice" in t.refused(BOBBY, "refresh Moll Primus")
    assert "Choose 1 to 2" in t.refused(BOBBY, "refresh Quann, Saudor, Thibah")
    t.go(BOBBY, "refresh Quann, Saudor")
    assert (t.exhausted(), t.pools(BOBBY)[0]) == ({"Moll Primus", "Thibah"}, 1)


def test_logistics_gives_four_counters_and_sells_more_at_three_influence_with_no_fee(t):
    t.hold(BOBBY, "Mecatol Rex").bobby.pools[Pool.STRATEGY] = 0
    t.primary("Logistics").go(ADAM, "allot 1 strategy, 1 fleet")
    assert "too high" in t.refused(BOBBY, "buy 3")
    t.go(BOBBY, "buy 2", "allot 2 strategy")
    assert (t.pools(ADAM), t.pools(BOBBY), t.exhausted()) == ((3, 5, 4), (2, 3, 3), {"Mecatol Rex"})


def test_no_race_has_more_than_sixteen_counters(t):
    t.adam.pools[Pool.COMMAND] = 9
    t.mark(ADAM, "D2").primary("Logistics").go(ADAM, "allot")
    assert t.pools(ADAM) == (2, 10, 3)


def test_an_agreement_needs_the_partner_and_the_active_player_and_pays_from_the_next_trade(t):
    t.primary("Trade", CHXTHOR).go(ADAM, "offer Bobby").go(BOBBY, "accept").go(CHXTHOR, "approve").finish()
    assert t.goods() == [0, 0, 3]
    t.game.spent.clear()
    t.primary("Trade", CHXTHOR).go(CHXTHOR, "collect").time_out()
    t.go(ADAM, "follow").go(BOBBY, "follow")
    assert t.goods() == [1, 2, 6]


def test_the_active_player_may_refuse_an_agreement_or_end_them_all(t):
    t.primary("Trade", CHXTHOR).go(ADAM, "offer Bobby").go(BOBBY, "accept").go(CHXTHOR, "refuse")
    assert not t.game.agreements
    t.game.spent.clear()
    t.agree(ADAM, BOBBY).race(ADAM, "Hacan").primary("Trade", CHXTHOR).go(CHXTHOR, "cancel")
    assert (t.game.agreements, t.idle, t.goods()) == ([], True, [0, 0, 3])


def test_a_pair_has_one_agreement_and_the_supply_of_goods_is_forty(t):
    t.goods(0, 38)
    t.agree(ADAM, BOBBY).primary("Trade").go(ADAM, "collect")
    assert "not a choice" in t.refused(ADAM, "offer Bobby")
    assert t.goods() == [2, 38, 0]


def test_trade_goods_may_be_given_at_any_time(t):
    t.goods(3)
    t.do(ADAM, "give Bobby 2")
    assert t.goods() == [1, 2, 0]
    assert "too high" in t.refused(ADAM, "give Bobby 2")


def test_warfare_takes_a_counter_back_and_its_secondary_sends_two_light_ships_to_empty_systems(t):
    t.mark(ADAM, "D2", "D3").mark(BOBBY, "F4").ships(BOBBY, "F4", "2 cruiser, 1 destroyer, 1 carrier")
    t.hold(CHXTHOR, "Thibah", "1 gf").primary("Warfare").go(ADAM, "recall D3")
    assert (t.pools(ADAM)[1], t.game.systems["D3"].counters) == (4, [])
    for place in ("E5", "G4", "D4"):
        assert "not a choice" in t.refused(BOBBY, f"patrol cruiser to {place}")
    t.go(BOBBY, "patrol cruiser to E4", "patrol destroyer to E4")
    assert (t.fleet(BOBBY, "E4"), t.game.systems["E4"].counters) == ("1 cruiser and 1 destroyer", [BOBBY])
    assert (t.pools(BOBBY), t.idle) == ((1, 3, 3), True)


def test_technology_is_free_to_its_player_and_costs_eight_to_follow(t):
    t.hold(BOBBY, "Abyz, Saudor").primary("Technology")
    assert "needs Antimass Deflectors" in t.refused(ADAM, "XRD")
    t.go(ADAM, "Antimass").go(BOBBY, "research Enviro")
    assert (t.adam.techs, t.bobby.techs) == (["Antimass Deflectors"], ["Enviro Compensator"])
    assert t.exhausted() == {"Moll Primus", "Abyz", "Saudor"}
    assert t.idle


def test_prerequisites_joined_by_and_need_both_and_by_or_need_one(t):
    t.tech(ADAM, "Deep Space Cannon", "Antimass Deflectors").primary("Technology")
    assert "needs Sarween Tools" in t.refused(ADAM, "War Sun")
    t.go(ADAM, "Cybernetics")
    assert "Cybernetics" in t.adam.techs


def test_clarification_7_a_specialty_discounts_the_purchase_that_exhausts_it(t):
    t.hold(BOBBY, "Bereg").hold(BOBBY, "Vefut II", exhausted=True).primary("Technology").go(ADAM, "Antimass")
    assert "costs 8, and you have 7" in t.refused(BOBBY, "research Enviro")
    assert t.do(BOBBY, "research Hylar") == "Gain Hylar V Assault Laser for 7, paying Bereg (3) and Moll Primus (4)"


def test_clarification_10_the_imperial_secondary_builds_in_an_activated_system_but_no_dock(t):
    t.hold(BOBBY, "Bereg", "1 dock").hold(BOBBY, "Lirta IV").mark(BOBBY, "F3").primary("Imperial").time_out()
    assert "secondary builds none" in t.refused(BOBBY, "build 1 space dock")
    t.go(BOBBY, "build 1 cruiser, 2 gf")
    assert (t.fleet(BOBBY, "F3"), t.on("Bereg")) == ("1 cruiser", "2 ground forces and 1 space dock")
    assert t.pools(BOBBY) == (1, 3, 3)


def piles(t, one, two):
    t.game.stage_one.cards, t.game.stage_two.cards = one, two
    return t.primary("Imperial")


def test_house_rule_2_one_point_a_reveal_and_a_private_look_at_three(t):
    piles(t, ["Five Planets", "One Colour", "Three Docks", "Four Colours", "Ten Influence"], ["Imperium Rex"])
    assert (t.adam.points, t.game.objectives) == (1, ["Five Planets"])
    t.go(ADAM, "top Three Docks then Four Colours")
    assert t.game.stage_one.cards == ["Three Docks", "Ten Influence", "Four Colours", "One Colour"]
    assert not any(name in t.told(BOBBY) for name in t.game.stage_one.cards)


def test_house_rule_2_stage_one_must_go_on_top_and_the_rest_return_to_their_own_piles(t):
    piles(t, ["Five Planets", "One Colour"], ["Imperium Rex", "Ten Planets", "Supremacy"])
    assert "Stage I objective" in t.refused(ADAM, "top Ten Planets")
    t.go(ADAM, "top One Colour")
    assert t.game.stage_one.cards == ["One Colour"]
    assert t.game.stage_two.cards == ["Supremacy", "Imperium Rex", "Ten Planets"]


def test_house_rule_2_imperium_rex_in_the_look_may_be_buried_and_ends_nothing(t):
    piles(t, ["Five Planets"], ["Imperium Rex", "Ten Planets"]).go(ADAM, "top Ten Planets")
    assert (t.game.stage_two.cards, t.game.over) == (["Ten Planets", "Imperium Rex"], False)


def test_homeworlds_blocks_imperials_point_but_not_its_reveal(t):
    t.hold(ADAM, "Abyz").hold(BOBBY, "Jord").primary("Imperial")
    assert (t.adam.points, len(t.game.objectives)) == (0, 1)


def test_the_tenth_point_wins_at_once(t):
    t.adam.points = 9
    t.primary("Imperial")
    assert t.game.winners == [ADAM]


def test_nobody_is_asked_to_follow_trade_when_the_supply_is_empty(t):
    t.goods(0, 37)
    t.agree(ADAM, BOBBY).primary("Trade", CHXTHOR).go(CHXTHOR, "collect").time_out()
    assert (t.idle, t.goods(), t.pools(ADAM)) == (True, [0, 37, 3], (2, 3, 3))
    assert "supply" in t.told()
