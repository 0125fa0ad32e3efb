from collections import Counter

import pytest

from bot.tables.core import catalog
from rulesets.sidereal import RULESET
from tests.support.games import ADAM, BOBBY, CHXTHOR, start
from tests.support.sidereal import ScriptedSidereal, goods, position

PACK = catalog.default_pack(RULESET)


def workshop(cubes, *cards, faction="Ascendancy", **settings):
    return position(faction, ships=0, **settings).give(ADAM, cubes, *cards)


def upgraded(table, *cards):
    for card in cards:
        table.holding(ADAM, card).upgraded = True
    return table


def test_the_pack_has_the_published_numbers():
    assert (len(PACK.factions), len(PACK.deck("original")), len(PACK.teams)) == (18, 40, 41)
    assert Counter(PACK.card[name].terrain[0] for name in PACK.deck("original")) == dict.fromkeys(
        ("desert", "ice", "jungle", "ocean"), 10
    )
    assert Counter(team.era for team in PACK.teams) == {1: 7, 2: 7, 3: 7, 4: 20}
    assert len({faction.tie_breaker for faction in PACK.factions}) == 18
    assert PACK.card["Acrux"].text() == "desert, makes 1b. For 2w: ice, makes 1w 1b"
    assert PACK.team["Metaethicists"].text == "7Y or 7B → 4 VP, Cross Species Ethical Equality"
    assert PACK.faction["Grand Fleet"].goods == goods("5g 4w 3b 2Y 2B 3T 2U 3ship")


def test_converters_run_together_so_outputs_feed_nothing():
    table = upgraded(workshop("", "Adara", "Alnitak"), "Alnitak")
    assert table.next_round().has(ADAM) == goods("1g")
    assert table.next_round().has(ADAM) == goods("1g 1U")


def test_converters_are_optional_and_cannot_be_run_on_credit():
    table = upgraded(workshop("1g", "Alnitak", "Antares", "Vega"), "Alnitak", "Antares").close_trade()
    assert "Those need 2g" in table.refused(ADAM, "run Alnitak, Antares")
    table.do(ADAM, "run none")
    assert table.has(ADAM) == goods("1g 1b")


def test_running_all_spends_wild_cubes_last_and_only_for_their_size():
    table = upgraded(workshop("1g 2a 1A", "Alnitak", "Canopus", "Quantum Computers"), "Alnitak", "Canopus")
    assert table.next_round().has(ADAM) == goods("1a 1A 2U")


def test_a_saved_plan_answers_every_round_in_its_own_order():
    table = upgraded(workshop("3g", "Genetic Engineering", "Alnitak"), "Alnitak")
    table.do(ADAM, "plan only Alnitak, Genetic")
    assert "Alnitak, then" not in repr(table.match.view(BOBBY))
    assert (table.close_trade().game.round, table.has(ADAM)) == (2, goods("2g 1U"))
    table.do(ADAM, "plan off")
    assert table.close_trade().prompt.title == "run converters"


def test_an_upgrade_is_paid_in_cubes_or_by_using_up_a_named_technology():
    table = workshop("1T", "Vega", "Nanotechnology", "Genetic Engineering", "Quantum Computers")
    table.do(ADAM, "upgrade Vega")
    table.refused(ADAM, "upgrade Nanotechnology using Quantum")
    table.do(ADAM, "upgrade Nanotechnology using Genetic")
    assert [each.card for each in table.game.players[ADAM].cards if each.upgraded] == ["Vega", "Nanotechnology"]
    assert (table.has(ADAM), len(table.cards(ADAM))) == ({}, 3)


@pytest.mark.parametrize(
    ("players", "round", "bonus"), [(3, 1, 6), (4, 4, 4), (5, 2, 6), (6, 5, 2), (9, 1, 7), (7, 6, 0), (3, 6, 2)]
)
def test_an_invention_scores_at_once_and_is_shared_for_a_bonus_in_the_confluence(players, round, bonus):
    table = workshop("6w 4B", "Sociologists", players=players, round=round)
    table.do(ADAM, "invent Sociologists with 6w")
    assert (table.has(ADAM), table.game.vp[ADAM], table.cards(BOBBY)) == (goods("4B"), 1, [])
    assert table.next_round().game.vp[ADAM] == 1 + bonus
    assert table.cards(ADAM) == table.cards(BOBBY) == ["Ubiquitous Cultural Repository"]


def test_the_yengii_keep_an_invention_for_a_smaller_bonus_and_license_it():
    table = workshop("6w", "Sociologists", faction="Yengii Society")
    table.do(ADAM, "invent Sociologists", "offer Bobby licence")
    table.do(BOBBY, "accept 1")
    table.refused(ADAM, "offer Bobby licence")
    assert (table.next_round().game.vp[ADAM], len(table.cards(BOBBY)), table.cards(CHXTHOR)) == (1 + 3, 1, [])


def test_falling_light_invents_at_half_and_sells_the_invention_with_a_regret_for_the_bonus():
    table = workshop("5b", "Comparative Physiologists", faction="Falling Light").give(BOBBY, "6w", "Sociologists")
    table.do(ADAM, "invent Comparative")
    table.do(BOBBY, "invent Sociologists")
    table.next_round()
    assert (table.game.vp[ADAM], table.cards(ADAM)) == (3 // 2, ["Interspecies Medical Exchange"])
    table.do(ADAM, "offer Ch'xthor Comparative Physiologists")
    table.do(CHXTHOR, "accept 1")
    assert (table.game.vp[ADAM], table.game.players[CHXTHOR].regret) == (1 + 5, 1)
    assert "Interspecies Medical Exchange" in table.cards(CHXTHOR)
    table.refused(CHXTHOR, "offer Bobby Comparative Physiologists")


def test_the_nomads_may_hold_colonies_but_shed_them_before_the_economy():
    assert workshop("", "Vega", faction="Nomads").next_round().game.players[ADAM].cards == []


def test_the_adhocracy_has_thirteen_private_colonies_and_no_limit():
    table = workshop("20Y", faction="Adhocracy")
    for name in PACK.deck("private colony"):
        table.do(ADAM, f"build {name}")
    assert len(table.next_round().game.colonies(ADAM)) == 13


def test_the_consortium_turns_four_votes_into_four_colonies_for_a_ship_each_with_support_for_the_round():
    table = position("Collaborative", "Nomads", round=2).give(ADAM, "", "Hyperspace Consortium")
    assert [table.has(seat)["vote"] for seat in range(3)] == [1, 2, 2]
    table.do(ADAM, "deal Bobby 2 votes to Adam then Ch'xthor 1 vote to Adam")
    table.do(BOBBY, "accept 1")
    table.do(CHXTHOR, "accept 1")
    table.do(ADAM, "use Hyperspace Consortium", "offer Bobby 1 charter")
    table.do(BOBBY, "accept 2", "use Charter")
    assert (table.game.pack.card[table.cards(BOBBY)[0]].deck, table.game.support(BOBBY)) == ("B", 1)
    table.next_round()
    assert (len(table.cards(BOBBY)), table.game.support(BOBBY), "charter" in table.has(ADAM)) == (1, 0, False)


def test_the_faderan_draw_a_relic_once_a_round_for_four_white_and_an_ice_colony():
    table = workshop("8w", "Relic Search", "Deneb", "Spica", "Vega", faction="Conclave")
    table.game.decks["relic"].cards.insert(0, "Automated Transport Network")
    table.refused(ADAM, "use Relic Search consuming Vega")
    table.do(ADAM, "use Relic Search consuming Deneb")
    assert (len(table.game.colonies(ADAM)), table.game.support(ADAM)) == (2 + 2, 4 + 2)
    table.refused(ADAM, "use Relic Search consuming Spica")
    table.give(ADAM, "", "Paradise Converter").do(ADAM, "use Paradise consuming Vega")
    assert table.game.vp[ADAM] == 1 + 2


def test_an_adjustment_is_public_except_for_its_points():
    table = workshop("1Y")
    table.refused(ADAM, "adjust lose 2Y")
    table.do(ADAM, "adjust gain 2g 37 VP lose 1Y because Zeth theft")
    table.gm("adjust", player="0", what="VP", amount=-41)
    assert (table.has(ADAM), table.game.vp[ADAM]) == (goods("2g"), -4)
    assert table.told(BOBBY) == (
        "Adam adjusts by hand: gains 2g and loses 1Y and changes their secret VP. Reason: “Zeth theft”\n"
        "Adam: VP is changed, in secret."
    )


def test_points_are_never_spoken_of_in_public_until_the_final_score():
    table = workshop("18w 4g", "Cultural Polymorphologists", "Interspecies Medical Exchange", round=5)
    table.do(ADAM, "invent Cultural")
    assert table.next_round().game.vp[ADAM] == 8 + 3 + 1
    assert "VP" not in table.told(BOBBY)


def test_the_final_score_pools_leftovers_by_size_and_subtracts_regret():
    table = (
        position(ships=0, round=6).give(ADAM, "3VP 1U 1Y 1B 1A 2g 1a 2ship").give(BOBBY, "5VP 1U").give(CHXTHOR, "4VP")
    )
    table.game.players[BOBBY].regret = 1
    assert table.next_round().game.winners == [ADAM, BOBBY]
    assert "Adam: 4.5 (3 VP + 1.5 for goods - 0 regret)" in table.told()


def test_only_one_faction_of_a_species_plays():
    table = ScriptedSidereal(start("sidereal", 3))
    table.do_each("Zeth Anocracy, Grand Fleet", "Charity Syndicate, Grand Fleet", "any")
    assert "Grand Fleet" in [player.faction for player in table.game.players[:2]]
    assert len({table.game.faction(seat).species for seat in range(3)}) == 3


def test_the_trade_prompt_says_what_a_players_converters_lack():
    table = workshop("1g 3b", "Genetic Engineering", "Nanotechnology")
    assert "Your converters take 3g 3b, so you lack 2g." in table.asked(ADAM)


def test_a_game_ended_early_pays_the_sharing_bonus_and_gives_back_ships_on_bids():
    table = workshop("6w 3ship", "Sociologists")
    table.do(ADAM, "invent Sociologists with 6 white", "bid 3 on C1")
    table.match.end()
    assert "Adam: 7.5 (7 VP + 0.5 for goods" in table.told()
