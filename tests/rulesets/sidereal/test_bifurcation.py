"""The abilities of Bifurcation's factions, with the numbers of their printed cards."""

import pytest

from rulesets.sidereal.rules.factions import unity
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, new_game, table_of


def collaborative(*projects):
    table = table_of("Collaborative").give(ADAM, "", *projects)
    return table.trade(BOBBY, ADAM, "2 votes").trade(CHXTHOR, ADAM, "2 votes")


def test_votes_start_a_project_whose_cards_can_be_lent_and_go_with_the_round():
    table = collaborative("Low Caylius Orbital Factories", "Shipborne Groves").give(ADAM, "2b").give(BOBBY, "2g")
    table.do(ADAM, "use Low Caylius Orbital Factories")
    assert "other side" in table.give(ADAM, "5vote").refused(ADAM, "use Shipborne Groves")
    table.trade(ADAM, BOBBY, "Low Caylius III").next_round()
    assert (table.has(ADAM), table.has(BOBBY)) == (goods("1Y 1U 1vote"), goods("1T 1U 2vote"))
    assert (len(table.cards(ADAM)), table.cards(BOBBY)) == (2, [])


def test_a_project_needs_its_votes():
    assert "6 votes" in collaborative("Oceanic Settlement", "Floating Parliament").refused(
        ADAM, "use Oceanic Settlement"
    )


def test_a_purple_project_card_runs_once_in_trade():
    table = collaborative("Gamified Research").give(ADAM, "2B")
    table.do(ADAM, "use Gamified Research", "use Gamified Study V")
    table.refused(ADAM, "use Gamified Study V")
    assert table.has(ADAM) == goods("1B 1U")


def test_a_parliament_seat_makes_the_colour_that_its_holder_chooses():
    table = table_of().give(ADAM, "1Y 1B 1T", "Parliament Seat IV").close_trade()
    table.do(ADAM, "run Parliament Seat IV (5 black)")
    assert table.has(ADAM) == goods("5B")


def test_automation_doubles_four_colonies_and_discards_them():
    table = collaborative("Automation Services").give(ADAM, "", "Vega")
    table.do(ADAM, "use Automation Services", "use Harvest on Vega")
    assert table.has(ADAM) == goods("2vote 3harvest")
    assert (table.next_round().has(ADAM), table.game.colonies(ADAM)) == (goods("2b 1vote"), [])


def test_a_service_token_halves_an_input_rounded_up_and_stays_once_that_has_run():
    table = (
        table_of("Engineers").give(ADAM, "2service").give(BOBBY, "6w", "Choral Song").trade(ADAM, BOBBY, "2 service")
    )
    table.do(BOBBY, "use Service Token on Choral Song")
    table.refused(BOBBY, "use Service Token on Choral Song")
    assert table.next_round().next_round().has(BOBBY) == goods("2g 2B 2U 4ship 1service")


def test_a_service_token_comes_back_from_a_converter_that_did_not_run():
    table = table_of("Engineers").give(ADAM, "1service", "Choral Song")
    table.do(ADAM, "use Service Token on Choral Song")
    assert (table.next_round().has(ADAM), table.holding(ADAM, "Choral Song").serviced) == (goods("1service"), {})


def test_there_are_seventeen_service_tokens_and_the_engineers_start_with_two():
    assert new_game("Engineers").has(ADAM)["service"] == 2
    table = table_of("Engineers").give(ADAM, "1U 1T", "Alien Efficiency Studies", "Hydrothermal Smelting")
    assert table.give(BOBBY, "16service").next_round().has(ADAM)["service"] == 1


def test_a_card_with_two_upgrade_prices_pays_the_reward_of_the_one_chosen():
    table = table_of("Engineers").give(ADAM, "2w 1U", "Ship Fabricator", "Hadar", "Rigel")
    table.do(ADAM, "upgrade Ship Fabricator paying 1U consuming Rigel")
    assert (table.has(ADAM), table.game.vp[ADAM]) == (goods("2w"), 2)


def test_a_factory_adds_a_cube_of_the_colour_chosen_for_good_and_each_colour_has_three():
    table = (
        table_of("Grand Fleet").give(ADAM, "4B", "Grand Squadron II", "Orbital Construction").give(BOBBY, "", "Vega")
    )
    table.next_round().next_round().trade(ADAM, BOBBY, "4 small factory")
    table.do(BOBBY, *["use Small Factory on Vega making green"] * 3)
    table.refused(BOBBY, "use Small Factory on Vega making green")
    table.refused(BOBBY, "use Small Factory on Vega making yellow")
    assert table.next_round().has(BOBBY) == goods("3b 3g 1smallfactory")


def test_the_grand_fleet_has_five_support():
    assert "Fleet support: 5" in new_game("Grand Fleet").shown()


def test_the_nations_upgrade_only_with_another_players_technology_which_does_not_go_home():
    table = (
        table_of("Nations").give(ADAM, "", "Oskir Nation", "Quantum Computers").give(BOBBY, "", "Genetic Engineering")
    )
    table.refused(ADAM, "upgrade Oskir using Quantum")
    table.trade(BOBBY, ADAM, "Genetic Engineering").do(ADAM, "upgrade Oskir using Genetic")
    table.next_round()
    assert (table.cards(BOBBY), table.has(ADAM)) == ([], goods("2ship"))
    assert table.game.players[ADAM].donations == goods("1w 1b 1Y")


def test_a_bracketed_input_takes_only_donations_from_others():
    table = table_of("Nations").give(ADAM, "2g", "Arjsend Commonwealth").next_round()
    assert table.has(ADAM) == goods("2g")
    table.game.gain(BOBBY, goods("1w 1b"), donated=True)
    table.do(BOBBY, "donate 1w 1b to Adam")
    assert (table.next_round().has(ADAM), table.game.players[ADAM].donations) == (goods("2g"), goods("1Y 1B 1T"))


def technophiles(cubes, *cards):
    return table_of("Technophiles").give(ADAM, cubes, *cards)


def test_a_private_team_costs_its_owners_an_ultratech_more_and_upgrades_a_half_card():
    table = technophiles("3g 3T", "Vast Distance", "Bending Engines")
    table.do(ADAM, "recruit Biohacking")
    table.refused(ADAM, "invent Biohacking")
    table.give(ADAM, "1U").do(ADAM, "invent Biohacking", "upgrade Bending Engines")
    assert (table.next_round().has(ADAM), table.game.vp[ADAM]) == (goods("1g 1Y 1U"), 3 + 6)


def test_a_private_team_is_traded_and_its_sharing_still_gives_an_insight():
    table = technophiles("2g").give(BOBBY, "1U")
    table.do(ADAM, "recruit Coordinated Anarchy")
    table.trade(ADAM, BOBBY, "Coordinated Anarchy").do(BOBBY, "invent Coordinated Anarchy")
    table.next_round()
    assert (table.has(ADAM), table.has(BOBBY), table.game.support(CHXTHOR)) == (goods("1insight"), {}, 3 + 1)


def test_an_era_upgrade_stands_in_for_a_technology_of_that_era_alone():
    table = technophiles("", "Biohacking", "Nanotechnology", "Antimatter Power")
    table.refused(ADAM, "upgrade Antimatter using Biohacking")
    table.do(ADAM, "upgrade Nanotechnology using Biohacking")
    assert table.cards(ADAM) == ["Nanotechnology", "Antimatter Power"]


def test_a_colony_upgrade_is_free_and_used_up():
    table = technophiles("", "Planetary Rotogyro", "Vega")
    table.do(ADAM, "use Rotogyro on Vega")
    assert (table.cards(ADAM), table.holding(ADAM, "Vega").upgraded) == (["Vega"], True)


def test_retrocontinuity_runs_one_white_converter_in_trade_and_not_again_that_round():
    table = technophiles("6b", "Retrocontinuity", "Nanotechnology", "Vega")
    table.do(ADAM, "use Retrocontinuity on Nanotechnology")
    table.refused(ADAM, "use Retrocontinuity on Vega")
    assert table.has(ADAM) == goods("3b 1w 1U")
    assert table.next_round().has(ADAM) == goods("4b 1w 1U")


def deep_unity(dice, monkeypatch):
    table = table_of("Deep Unity").give(ADAM, "", "Reality Maintenance Division")
    rolls = iter(dice)
    with monkeypatch.context() as rigged:
        rigged.setattr(type(table.game.chance), "roll", lambda *_: next(rolls))
        unity.roll(table.game, ADAM)
    return table


def sides(table):
    return {
        holding.card: holding.upgraded
        for holding in table.game.players[ADAM].cards
        if not table.game.card(holding).purple
    }


@pytest.mark.parametrize(
    ("dice", "cards"),
    [
        (
            (3, 4, 6),
            {"Reality Maintenance Division": False, "Purple lines": False, "Circles": False, "Dragon Curve": False},
        ),
        ((4, 6, 4), {"Reality Maintenance Division": False, "Circles": True, "Dragon Curve": False}),
        ((4, 4, 4), {"Reality Maintenance Division": True, "Circles": True}),
    ],
)
def test_the_dice_always_give_four_converters(dice, cards, monkeypatch):
    table = deep_unity(dice, monkeypatch)
    assert sides(table) == cards
    assert sum(len(table.game.face(holding).converters) for holding in table.game.players[ADAM].cards) == 4


def test_the_dice_are_rolled_at_setup_and_in_each_confluence():
    table = new_game("Deep Unity")
    assert table.next_round().next_round().told().count("🎲") == 3


def test_a_die_is_shifted_once_a_round_or_twice_when_upgraded_and_can_reach_seven(monkeypatch):
    table = deep_unity((3, 4, 6), monkeypatch).give(ADAM, "", "Nanotechnology", "Antimatter Power")
    table.do(ADAM, "build Field Theory using Nanotechnology", "use Field Theory on 6")
    table.refused(ADAM, "use Field Theory on 3")
    table.do(ADAM, "upgrade Field Theory using Antimatter", "use Field Theory on 3")
    assert sides(table) == {"Reality Maintenance Division": False, "Circles": True, "Dirac Equation": False}


def test_a_die_whose_card_is_on_loan_stays(monkeypatch):
    table = (
        deep_unity((1, 4, 6), monkeypatch).give(ADAM, "", "Organic Neurology Modeling").trade(ADAM, BOBBY, "Circles")
    )
    assert "on loan" in table.refused(ADAM, "use Neurology on 4")


def test_the_jii_sell_two_constraints_a_round_for_the_yengii_bonus_and_nobody_holds_two_of_a_colour():
    table = table_of("Jii").trade(ADAM, BOBBY, "Green Constraint I")
    assert "two green" in table.refused(ADAM, "offer Bobby Green Constraint II")
    table.refused(BOBBY, "offer Ch'xthor Green Constraint I")
    table.trade(ADAM, CHXTHOR, "Green Constraint II")
    assert "only 2" in table.refused(ADAM, "offer Bobby White Constraint I")
    assert (table.game.vp[ADAM], table.next_round().has(BOBBY)) == (3 + 3, goods("2g"))
    assert table.trade(ADAM, BOBBY, "White Constraint I").game.vp[ADAM] == 3 + 3 + 2


def test_a_constrained_colour_pays_for_no_converter_or_invention_even_by_wilds_or_on_a_lent_card():
    table = table_of("Jii").give(BOBBY, "6a", "Green Constraint I", "Non-Indigenous Fauna", "Genetic Engineering")
    assert "constraint" in table.give(BOBBY, "", "Linguistic Analysts").refused(BOBBY, "invent Linguistic")
    table.give(CHXTHOR, "3g").trade(BOBBY, CHXTHOR, "Non-Indigenous Fauna").next_round()
    assert (table.has(BOBBY), table.has(CHXTHOR)) == (goods("6a 2g"), goods("3g"))


def test_a_constraint_keeps_its_colour_out_of_any_small_and_leaves_projects_alone():
    table = table_of("Jii").give(BOBBY, "3g", "Green Constraint I", "Explorer Collection", "Low Caylius III")
    assert table.next_round().has(BOBBY) == goods("3g 1T 1U")


def test_a_large_constraint_takes_either_of_its_inputs_once():
    table = table_of("Jii").give(BOBBY, "1w 1b", "Black Constraint I").give(CHXTHOR, "1ship", "Black Constraint II")
    table.next_round()
    assert (table.has(BOBBY), table.has(CHXTHOR)) == (goods("1b 2B"), goods("2B"))


def test_each_other_player_holds_their_species_undesirable():
    table = new_game("Syndicate", "Conclave", "Unity")
    held = [[name for name in table.cards(seat) if name in table.game.pack.deck("undesirable")] for seat in range(3)]
    assert held == [[], ["Zealots"], ["Free Slices"]]


def test_only_its_holder_upgrades_an_undesirable_and_only_the_syndicate_runs_it():
    table = table_of("Syndicate", "Conclave").give(ADAM, "3b 2w", "Liaisons", "Spica")
    table.give(BOBBY, "3b", "Zealots").next_round()
    assert table.has(BOBBY) == goods("3b")
    table.give(BOBBY, "2w", "Deneb").do(BOBBY, "upgrade Zealots consuming Deneb")
    assert table.trade(BOBBY, ADAM, "Zealots").game.tie_breaker(ADAM) == 9
    assert table.next_round().has(ADAM) == goods("2g 4w 1T 1U")


@pytest.mark.parametrize(("upgraded", "ultratech_left"), [(False, 1), (True, 0)])
def test_the_syndicate_runs_three_undesirables_a_round_or_five(upgraded, ultratech_left):
    table = table_of("Syndicate").give(ADAM, "4U", "Liaisons", *["Loafers"] * 4)
    table.holding(ADAM, "Liaisons").upgraded = upgraded
    assert table.next_round().has(ADAM).get("U", 0) == ultratech_left
