import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, new_game, position


@pytest.mark.parametrize(
    ("players", "minimums"),
    [
        (3, [1, 2]),
        (4, [1, 2, 3]),
        (5, [1, 1, 2, 3]),
        (6, [1, 1, 2, 3, 3]),
        (7, [1, 1, 1, 2, 3, 3]),
        (8, [1, 1, 1, 2, 2, 3, 4]),
        (9, [1, 1, 1, 1, 2, 2, 3, 4]),
    ],
)
def test_the_tracks_are_those_for_one_player_fewer(players, minimums):
    table = position(players=players)
    assert table.minimums("colony") == table.minimums("research") == minimums


@pytest.mark.parametrize(
    ("factions", "players", "colonies", "research"),
    [
        (["Directorate"], 3, [1, 2, 3], [1, 2]),
        (["Syndicate"], 4, [1, 2], [1, 2, 3]),
        (["Syndicate"], 3, [1], [1, 2]),
        (["Syndicate", "Directorate"], 3, [1, 2], [1, 2]),
        (["Falling Light"], 3, [1, 2], [1, 2]),
    ],
)
def test_the_directorate_is_two_colonizers_and_the_syndicate_none(factions, players, colonies, research):
    table = position(*factions, players=players)
    assert (table.minimums("colony"), table.minimums("research")) == (colonies, research)


def test_the_technophiles_start_with_two_greens():
    assert new_game("Technophiles").has(ADAM)["g"] == 2


def test_the_starting_cards_are_said_to_be_stand_ins():
    assert "standing in for Proliferation's replacement cards" in new_game().told()


def test_a_bid_is_at_least_the_minimum_and_its_ships_go_into_escrow():
    table = position()
    assert "The minimum" in table.refused(ADAM, "bid 1 on C2")
    assert "1 to 10" in table.refused(ADAM, "bid 11 on C2")
    table.do(ADAM, "bid 2 on C2", "bid 7 on R1")
    assert (table.ships[ADAM], table.leader("C2")) == (1, (ADAM, 2))
    assert "0 to 1" in table.refused(ADAM, "offer Bobby 2 ships")


def test_outbidding_takes_more_ships_or_as_many_and_a_higher_tie_breaker():
    table = position()
    table.do(ADAM, "bid 3 on C1")
    assert "does not beat" in table.refused(BOBBY, "bid 3 on C1")
    table.refused(CHXTHOR, "bid 2 on C1")
    table.do(CHXTHOR, "bid 3 on C1")
    table.do(BOBBY, "bid 4 on C1")
    assert (table.leader("C1"), table.ships) == ((BOBBY, 4), [10, 6, 10])


def test_an_outbid_player_gets_card_and_ships_back_at_once_is_pinged_and_is_no_longer_done():
    table = position()
    table.do(ADAM, "bid 9 on C1", "done")
    table.match.take_journal()
    table.do(BOBBY, "bid 10 on C1")
    assert (table.match.take_journal().alerts, ADAM in table.waiting) == ([ADAM], True)
    table.do(ADAM, "bid 10 on C2")


def test_what_a_player_already_owns_has_no_effect_on_bids():
    table = position().give(CHXTHOR, "", "Vega", "Rigel", "Sociologists")
    table.do(ADAM, "bid 1 on C1", "bid 1 on R1")
    table.do(CHXTHOR, "bid 1 on C1", "bid 1 on R1")
    assert table.leader("C1") == table.leader("R1") == (CHXTHOR, 1)


def test_a_bid_cannot_be_moved_or_lowered_and_raising_charges_the_difference():
    table = position()
    table.do(ADAM, "bid 6 on C1")
    assert "cannot be moved" in table.refused(ADAM, "bid 2 on C2")
    assert "only raise" in table.refused(ADAM, "bid 5 on C1")
    table.do(ADAM, "bid 10 on C1")
    assert table.ships[ADAM] == 0


def test_bids_are_settled_after_the_economy_so_a_new_colony_does_not_run_and_the_cards_come_back():
    table = position().on_track("C1", "Vega").on_track("R1", "Sociologists").give(ADAM, "1g", "Alnitak")
    table.holding(ADAM, "Alnitak").upgraded = True
    table.do(ADAM, "bid 2 on C1", "bid 3 on R1")
    table.close_trade()
    assert (table.game.phase, table.cards(ADAM)) == ("economy", ["Alnitak"])
    table.refused(ADAM, "bid 3 on C1")
    table.do(ADAM, "all")
    assert (table.cards(ADAM), table.game.players[ADAM].teams) == (["Alnitak", "Vega"], ["Sociologists"])
    assert table.has(ADAM) == goods("5ship 1U")
    table.do(ADAM, "bid 1 on C1", "bid 1 on R1")


@pytest.mark.parametrize(("faction", "two", "one"), [("Directorate", "C", "R"), ("Falling Light", "R", "C")])
def test_a_second_bid_card_takes_any_split_but_another_lot(faction, two, one):
    table = position(faction, players=4)
    table.do(ADAM, f"bid 1 on {two}1", f"bid 5 on {two}2", f"bid 1 on {one}1")
    table.refused(ADAM, f"bid 3 on {two}3")
    table.refused(ADAM, f"bid 2 on {one}2")
    table.do(ADAM, f"bid 2 on {two}1")
    assert table.ships[ADAM] == 10 - 2 - 5 - 1


def test_one_ship_with_less_regret_evicts_nine_if_it_meets_the_minimum():
    table = position()
    table.game.players[CHXTHOR].regret = 1
    table.do(CHXTHOR, "bid 9 on C1", "bid 1 on R1")
    table.do(BOBBY, "bid 1 on C1")
    table.refused(CHXTHOR, "bid 9 on C1")
    table.do(CHXTHOR, "bid 9 on C2")
    assert "The minimum" in table.refused(ADAM, "bid 1 on C2")


def test_gaining_regret_evicts_nobody_but_counts_at_the_next_challenge():
    table = position()
    table.do(CHXTHOR, "bid 5 on C1")
    table.gm("adjust", player="2", what="regret", amount=1)
    assert table.leader("C1") == (CHXTHOR, 5)
    table.do(BOBBY, "bid 1 on C1")


def test_five_caylion_ships_are_two_and_a_half_for_a_colony_and_all_are_paid():
    table = position("Plutocracy", "Jii")
    assert "counts as 0.5" in table.refused(ADAM, "bid 1 on C1")
    table.do(BOBBY, "bid 2 on C1")
    table.refused(ADAM, "bid 4 on C1")
    table.do(ADAM, "bid 5 on C1", "bid 1 on R1")
    table.refused(BOBBY, "bid 2 on C1")
    assert table.next_round().ships[ADAM] == 4


def test_caylion_halving_can_be_turned_off():
    table = position("Plutocracy", options="caylion_halving=off")
    table.do(ADAM, "bid 1 on C1")
    assert table.leader("C1") == (ADAM, 1)


def test_the_adhocracy_wins_every_tie():
    table = position("Adhocracy", "Nomads")
    table.do(BOBBY, "bid 2 on C1")
    table.do(ADAM, "bid 2 on C1")
    assert table.leader("C1") == (ADAM, 2)


def test_the_syndicate_cannot_bid_on_colonies_and_its_research_card_has_two_sides():
    table = position("Syndicate")
    assert "no colony bid" in table.refused(ADAM, "bid 1 on C1")
    table.do(ADAM, "side back", "bid 1 on R1")
    assert "Research bid card: back" in repr(table.match.view(None))


def test_cross_colonizing_upgrades_a_card_when_the_colony_is_won_and_scores_when_it_goes():
    table = position("Syndicate", "Nomads").give(ADAM, "", "Hill Zeth", "Liaisons")
    table.do(ADAM, "cross C1 upgrading Liaisons")
    table.refused(ADAM, "cross C1")
    table.do(BOBBY, "bid 1 on C1")
    table.next_round()
    assert [each.upgraded for each in table.game.players[ADAM].cards] == [False, True]
    assert table.game.vp[ADAM] == 0
    assert table.next_round().game.vp[ADAM] == 1


def test_the_syndicate_has_three_tokens():
    table = position("Syndicate", "Adhocracy")
    for _ in range(3):
        table.do(ADAM, "cross C1")
        table.do(BOBBY, "bid 1 on C1")
        table.next_round()
    assert "cross" not in table.verbs(ADAM)


def test_a_private_maximum_bids_the_least_that_leads_and_reserves_nothing():
    table = position()
    table.do(ADAM, "max 7 on C1")
    assert (table.leader("C1"), table.ships[ADAM]) == ((ADAM, 1), 9)
    table.do(BOBBY, "bid 4 on C1")
    assert table.leader("C1") == (ADAM, 4)
    assert "7" not in table.told(BOBBY) + repr(table.match.view(BOBBY).hand)
    table.do(ADAM, "offer Bobby 5 ships")
    table.do(BOBBY, "accept 1", "bid 6 on C1")
    assert (table.leader("C1"), table.ships[ADAM]) == ((BOBBY, 6), 5)


def test_two_maximums_meet_in_one_step_and_the_loser_falls_back_to_the_next():
    table = position()
    table.do(BOBBY, "max 5 on C1", "max 3 on C2")
    table.told()
    table.events.clear()
    table.do(ADAM, "max 9 on C1")
    assert (table.leader("C1"), table.leader("C2")) == ((ADAM, 5), (BOBBY, 2))
    assert table.told().count(" bids ") == 2
    assert table.next_round().leader("C1") is None


def test_there_is_no_auction_in_the_sixth_round():
    table = position(round=6)
    assert (table.game.lots, "bid" in table.verbs(ADAM)) == ([], False)


def test_unsold_research_on_a_minimum_of_one_goes_under_and_the_rest_slide_left():
    table = position(players=5)
    first, second, third, fourth = (lot.name for lot in table.game.track("research"))
    table.do(ADAM, "bid 2 on R3")
    table.next_round()
    assert (table.lot("R1").name, table.game.players[ADAM].teams) == (fourth, [third])
    assert table.game.decks["research"].cards[-2:] == [first, second]


def test_the_technophiles_lengthen_a_track_by_a_space_of_minimum_one():
    table = position("Technophiles").give(ADAM, "4g 1U")
    table.do(ADAM, "recruit Hybrid FTL", "invent Hybrid FTL")
    assert (table.next_round().minimums("colony"), table.minimums("research")) == ([1, 1, 2], [1, 2])


def test_a_player_whose_maximum_keeps_the_lead_is_left_in_peace():
    table = position()
    table.do(ADAM, "max 6 ships on C1", "done")
    table.match.take_journal()
    table.do(BOBBY, "bid 2 ships on C1")
    assert (table.match.take_journal().alerts, ADAM in table.waiting) == ([BOBBY], False)
    assert "It cannot lead now. The minimum" in table.do(CHXTHOR, "max 1 on R2")
