"""The abilities of the nine base factions, with the numbers of their printed cards."""

import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, table_of


def test_an_upgrade_by_cubes_and_a_colony_pays_its_reward_and_one_by_a_technology_does_not():
    cards = ("Lunar Mining Consortium", "Oceanic Processing", "Antimatter Power", "Rigel")
    table = table_of("Plutocracy").give(ADAM, "2B", *cards)
    table.do(ADAM, "upgrade Oceanic using Antimatter")
    assert (table.has(ADAM), table.game.vp[ADAM]) == (goods("2B"), 0)
    table.do(ADAM, "upgrade Lunar consuming Rigel")
    assert (table.has(ADAM), table.game.vp[ADAM], table.cards(ADAM)) == (goods("1Y"), 1, list(cards[:2]))


def test_part_of_an_output_is_a_donation_and_a_donated_point_scores_for_whoever_gets_it():
    """The Eni Et's Cross Species Ethical Equality is 4w → 1 VP [1b 1 VP]."""
    table = table_of("Ascendancy").give(ADAM, "4w", "Cross Species Ethical Equality").give(BOBBY, "1U").next_round()
    assert (table.game.vp[ADAM], table.game.players[ADAM].donations) == (1, goods("1b 1VP"))
    table.refused(ADAM, "offer Bobby 2 VP for 1U")
    table.trade(ADAM, BOBBY, "1 VP for 1U")
    assert (table.game.vp[ADAM], table.game.vp[BOBBY]) == (1, 1)


def test_donations_made_in_the_last_round_are_kept():
    table = table_of("Ascendancy", round=6).give(ADAM, "4w", "Cross Species Ethical Equality").next_round()
    assert (table.game.vp[ADAM], table.has(ADAM)) == (2, goods("1b"))


def test_the_eni_et_cannot_run_their_own_interest():
    table = table_of("Ascendancy").give(ADAM, "2g", "Mutual Understanding").next_round()
    assert table.has(ADAM) == goods("2g")


@pytest.mark.parametrize(
    ("card", "upgraded", "before", "after", "points"),
    [
        ("Mutual Understanding", False, "2w", "4w", 0),
        ("Mutual Understanding", False, "1w 1g", "1w 1g", 0),
        ("Mutual Understanding", False, "2w 2g", "2w 4g", 0),
        ("Cultural Charity", False, "6b 2a", "11b 2a", 0),
        ("Cultural Charity", True, "8g", "7g", 3),
        ("Cultural Charity", True, "8a", "7a", 3),
        ("Elder's Wisdom", False, "6T", "10T", 0),
        ("Xenotech Pool", False, "3U", "5U", 0),
    ],
)
def test_interest_is_paid_once_in_one_colour_and_wilds_come_back_as_wilds(card, upgraded, before, after, points):
    table = table_of("Ascendancy").give(ADAM, "", card).give(BOBBY, before)
    table.holding(ADAM, card).upgraded = upgraded
    table.trade(ADAM, BOBBY, card).next_round()
    assert (table.has(BOBBY), table.game.vp[BOBBY], table.cards(ADAM)) == (goods(after), points, [card])


def test_a_borrower_chooses_the_colour_of_the_interest():
    table = table_of("Ascendancy").give(ADAM, "", "Mutual Understanding").give(BOBBY, "2w 2g")
    table.trade(ADAM, BOBBY, "Mutual Understanding").close_trade()
    assert "only once" in table.refused(BOBBY, "run Mutual Understanding (2 white), Mutual Understanding (2 green)")
    table.do(BOBBY, "run Mutual Understanding (2 white)")
    assert table.has(BOBBY) == goods("4w 2g")


def test_each_invention_returns_one_acknowledgement_for_a_point_and_none_can_be_passed_on():
    table = table_of("Conclave").give(BOBBY, "12w 1U", "Sociologists", "Computational Theoreticians")
    table.trade(ADAM, BOBBY, "3 acknowledgements for 1U")
    table.refused(BOBBY, "offer Ch'xthor 1 acknowledgement")
    table.do(BOBBY, "invent Sociologists", "invent Computational")
    assert (table.game.vp[ADAM], table.has(BOBBY)) == (2, goods("1acknowledgement"))


def test_the_nomads_run_only_what_their_fleets_support():
    table = table_of("Nomads").give(ADAM, "2B 4b", "Nomad Home Fleet", "Galactic Exploration", "Microgravity Assembly")
    table.close_trade()
    assert "4 fleet support, and you have 2" in table.refused(ADAM, "run Galactic, Microgravity")
    table.do(ADAM, "all")
    assert table.has(ADAM) == goods("2B 2Y 1B 1T 4ship")


def test_a_built_fleet_scores_a_point_and_its_support_is_pooled_and_never_spent():
    table = table_of("Nomads").give(ADAM, "2U 1B 6b", "Nomad Home Fleet", "Asteroid Mining", "Nanotechnology")
    table.do(ADAM, "build Nomad Fleet I")
    assert table.game.vp[ADAM] == 1
    assert table.next_round().next_round().has(ADAM) == goods("4b 2ship 2g 2U")


def test_both_converters_of_upgraded_asteroid_mining_share_one_support():
    table = table_of("Nomads").give(ADAM, "1Y", "Nomad Fleet IV", "Asteroid Mining").flip(ADAM, "Asteroid Mining")
    assert table.next_round().has(ADAM) == goods("2b 1ship 1g 1T")


@pytest.mark.parametrize(("lent", "made"), [("Asteroid Mining", ""), ("Asteroid Mining, Nomad Home Fleet", "2b 1ship")])
def test_a_lent_imdril_card_needs_a_fleet_lent_with_it(lent, made):
    table = table_of("Nomads").give(ADAM, "", "Nomad Home Fleet", "Asteroid Mining")
    assert table.trade(ADAM, BOBBY, lent).next_round().has(BOBBY) == goods(made)


def test_another_factions_card_needs_no_fleet():
    table = table_of("Nomads").give(BOBBY, "", "Deep Hunting")
    assert table.trade(BOBBY, ADAM, "Deep Hunting").next_round().has(ADAM) == goods("1T 1ship")


def test_a_territory_is_played_and_upgraded_with_colonies_and_its_converters_run_separately():
    """Vega and Acrux are desert, Rigel jungle, Hadar ocean and Deneb ice."""
    table = table_of("Directorate").give(ADAM, "8Y", "Vega", "Rigel", "Hadar", "Acrux", "Deneb")
    table.do(ADAM, "build Hadsja consuming Vega, Rigel", "upgrade Hadsja consuming Hadar, Acrux, Deneb")
    assert (table.game.vp[ADAM], table.cards(ADAM)) == (2 + 3, ["Hadsja Vassal Territory"])
    assert table.next_round().has(ADAM) == goods("2g 2w 1b 1T 2ship")


def test_half_cards_are_upgraded_apart_but_run_and_lent_as_one():
    table = table_of("Adhocracy").give(
        ADAM, "", "Anarchic Sacrificial", "High-Risk Laboratories", "Clinical Immortality"
    )
    assert table.next_round().has(ADAM) == {}
    table.do(ADAM, "upgrade Anarchic using Clinical")
    table.refused(ADAM, "offer Bobby Anarchic Sacrificial, High-Risk Laboratories, High-Risk Laboratories")
    table.give(BOBBY, "1U").trade(ADAM, BOBBY, "Anarchic")
    assert table.cards(ADAM) == []
    assert (table.next_round().has(BOBBY), len(table.cards(ADAM))) == (goods("1B 1g 1w 2b"), 2)


def test_a_private_colony_is_traded_for_good_and_leaves_the_game_when_consumed():
    table = table_of("Adhocracy", "Plutocracy").give(ADAM, "2Y").give(BOBBY, "2B", "Oceanic Processing")
    table.do(ADAM, "build Gz'Zd")
    assert table.trade(ADAM, BOBBY, "Gz'Zd").next_round().has(BOBBY) == goods("2B 1w")
    table.do(BOBBY, "upgrade Oceanic consuming Gz'Zd")
    assert not any("Gz'Zd" in deck.cards for deck in table.game.decks.values())


def test_a_computer_world_takes_any_colony_and_mixed_colours():
    table = table_of("Unity").give(ADAM, "1Y 1B 1A 1U", "Vega")
    table.do(ADAM, "build Limit consuming Vega")
    assert (table.game.vp[ADAM], table.next_round().has(ADAM)) == (1, goods("3a 1A"))


def test_a_licensee_plays_their_own_species_version_at_once():
    table = table_of("Yengii Society", "Adhocracy").give(ADAM, "4Y", "Mechanical Engineers").give(BOBBY, "3b")
    table.do(ADAM, "invent Mechanical")
    assert table.trade(ADAM, BOBBY, "licence").next_round().has(BOBBY) == goods("1w 1U")
    assert table.cards(CHXTHOR) == []


def test_an_article_is_not_taken_for_a_card_that_cannot_be_paid_for():
    table = table_of("Nomads").give(ADAM, "1T", "Asteroid Mining", "Vega")
    table.do(ADAM, "upgrade a card: Vega")
    assert table.holding(ADAM, "Vega").upgraded
