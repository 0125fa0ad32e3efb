from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import new_game, position


def sealed(*factions, **settings):
    return position(*factions, options="live_bidding=off advanced_colonies=off", **settings)


def test_the_tracks_are_full_size_and_bids_come_after_the_economy_in_secret():
    table = sealed("Directorate")
    assert (table.minimums("colony"), table.minimums("research")) == ([1, 1, 2, 3], [1, 2, 3])
    assert "bid" not in table.verbs(ADAM)
    assert table.close_trade().prompt.secret
    assert "0 to 4" in table.refused(BOBBY, "bid 6 5")
    table.do(BOBBY, "6 4")
    assert table.ships == [10, 10, 10]


def test_from_the_highest_down_each_takes_a_card_for_the_whole_bid_or_passes_for_nothing():
    table = sealed().close_trade()
    table.do_each("2 0", "5 1", "4 0")
    table.do(BOBBY, "take C1")
    table.do(CHXTHOR, "pass")
    table.refused(ADAM, "take C3")
    table.do(ADAM, "take C2")
    table.do(BOBBY, "take R1")
    assert (table.ships, table.game.round) == ([8, 4, 10], 2)


def test_ties_go_to_fewer_cards_of_that_kind_and_then_to_the_tie_breaker():
    table = sealed().give(CHXTHOR, "", "Vega").close_trade()
    table.do_each("3 3", "3 3", "3 3")
    assert "Colony bids: Adam 3, Bobby 3, Ch'xthor 3.\nResearch bids: Ch'xthor 3, Adam 3, Bobby 3." in table.told()


def test_the_directorate_splits_in_near_halves_and_regret_and_caylion_still_count():
    table = sealed("Directorate", "Plutocracy")
    table.game.players[CHXTHOR].regret = 1
    table.close_trade().do_each("5 0 split", "5 0", "9 0")
    assert "Colony bids: Adam 3, Bobby 5, Adam 2, Ch'xthor 9." in table.told()


def test_without_advanced_colonies_unsold_colonies_slide_and_all_are_originals():
    table = sealed(round=4)
    last = table.lot("C3").name
    assert table.next_round().lot("C2").name == last
    assert {table.game.pack.card[lot.name].deck for lot in table.game.track("colony")} == {"original"}


def test_in_the_base_game_falling_light_starts_with_a_jungle_an_ocean_and_a_desert():
    game = new_game("Falling Light", options="live_bidding=off advanced_colonies=off").game
    assert [game.face(colony).terrain for colony in game.colonies(ADAM)] == [("jungle",), ("ocean",), ("desert",)]
