import pytest

from tests.support.fourd import new_game, position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE


@pytest.mark.parametrize("players", range(3, 8))
def test_the_row_has_one_card_more_than_there_are_players(players):
    assert len(position(players).begin("discover").game.row) == players + 1


def test_zero_wins_when_it_is_the_only_unique_bid():
    table = position().begin("discover")
    table.do_each("$2", "$0", "$2")
    assert table.game.order == [BOBBY, CHXTHOR, ADAM]
    assert table.money == [10, 10, 10]


def test_only_the_winner_pays_and_order_goes_by_seat_not_by_bid():
    table = position(4).begin("discover")
    table.do_each("4", "1", "5", "2")
    assert table.game.order == [CHXTHOR, DEE, ADAM, BOBBY]
    assert table.money == [10, 10, 5, 10]


def test_with_all_pay_every_bid_is_paid():
    table = position(options="all_pay").begin("discover")
    table.do_each("2", "1", "2")
    assert (table.game.first, table.money) == (BOBBY, [8, 9, 8])


def test_three_bids_of_zero_and_a_promise_declined_go_to_the_lot():
    firsts = set()
    for seed in range(15):
        table = position(seed=seed).begin("discover")
        table.do_each("0", "0", "0")
        table.do(BOBBY, "promise Adam I won't attack you if I go first", "nominate Bobby")
        table.do(ADAM, "decline")
        firsts.add(table.game.first)
    assert firsts == {ADAM, BOBBY, CHXTHOR}


def test_only_the_highest_tied_bidders_negotiate_and_their_choice_pays():
    table = position(4).begin("discover")
    table.do_each("5", "3", "5", "3")
    assert table.waiting == [ADAM, CHXTHOR]
    table.refused(ADAM, "nominate Bobby")
    table.refused(BOBBY, "nominate Adam")
    table.do(ADAM, "nominate Ch'xthor")
    table.do(CHXTHOR, "nominate Ch'xthor")
    assert (table.game.first, table.money) == (CHXTHOR, [10, 10, 5, 10])


def test_a_split_nomination_goes_to_the_lot_among_the_tied():
    table = position(4).begin("discover")
    table.do_each("5", "3", "5", "3")
    table.do(ADAM, "nominate Adam")
    table.do(CHXTHOR, "nominate Ch'xthor")
    assert table.game.first in (ADAM, CHXTHOR)
    assert "the lot falls" in table.told()


@pytest.mark.parametrize(("bid", "reason"), [("-1", "too low"), ("11", "too high"), ("lots", "not a whole number")])
def test_a_bid_is_from_zero_to_the_cash_held(bid, reason):
    refusal = position().begin("discover").refused(ADAM, f"bid {bid}")
    assert reason in refusal
    assert "$0 to $10" in refusal


def test_a_bid_may_be_changed_until_the_reveal_and_moves_no_money():
    table = position().begin("discover")
    table.do(ADAM, "9", "3")
    assert table.money == [10, 10, 10]
    table.do(BOBBY, "1")
    table.do(CHXTHOR, "2")
    assert table.money == [7, 10, 10]


def test_a_bid_shrinks_to_the_purse_if_the_gm_takes_money_away():
    table = position().begin("discover")
    table.do(ADAM, "9")
    table.gm("adjust", player="0", what="money", amount=-6)
    assert table.waiting == [BOBBY, CHXTHOR]
    table.time_out()
    assert table.money == [0, 10, 10]


def test_an_absentee_who_wins_with_a_default_of_zero_is_given_a_card_at_once():
    table = position().stack("Ice Planet").begin("discover")
    table.do(ADAM, "2")
    table.do(CHXTHOR, "2")
    table.time_out()
    assert table.cards(BOBBY) == ["Ice Planet"]
    assert table.waiting == [CHXTHOR]


def test_bobby_scouts_a_planet_chxthor_a_technology_and_adam_takes_war_bonds():
    table = position().stack("Ice Planet", "Radical Lasers", "War Bonds Advertisement", "Dust Ball").begin("discover")
    table.do_each("2", "0", "2")
    table.do(BOBBY, "pick Ice Planet")
    table.do(CHXTHOR, "pick Radical Lasers")
    table.do(ADAM, "pick War Bonds Advertisement")
    assert table.cards(BOBBY, active=False) == ["Ice Planet"]
    assert table.cards(CHXTHOR, active=False) == ["Radical Lasers"]
    assert (table.game.income(BOBBY), table.game.military(CHXTHOR)) == (0, 0)
    assert (table.cards(ADAM), table.money[ADAM]) == ([], 12)
    assert table.game.deck.discards == ["War Bonds Advertisement", "Dust Ball"]


def test_war_bonds_pay_nothing_to_a_player_at_war():
    table = position().at_war(BOBBY, ADAM).stack("War Bonds Advertisement").begin("discover")
    table.do_each("1", "0", "0")
    table.do(ADAM, "pick War Bonds")
    assert table.money[ADAM] == 9


def test_a_card_cannot_be_declined_or_taken_out_of_turn():
    table = position().stack("Ice Planet").begin("discover")
    table.do_each("1", "0", "0")
    table.refused(ADAM, "pass")
    table.refused(BOBBY, "pick Ice Planet")


def test_an_events_choice_is_made_before_the_next_pick():
    table = position().stack("Privateer Licence").begin("discover")
    table.do_each("1", "0", "0")
    table.do(ADAM, "pick Privateer")
    assert table.waiting == [ADAM]
    table.do(ADAM, "choose Ch'xthor")
    assert (table.money, table.waiting) == ([13, 10, 6], [BOBBY])


def test_a_free_espionage_is_not_an_event():
    table = position().stack("Counterfeit Flood").begin("discover")
    table.do_each("1", "0", "0")
    table.do(ADAM, "pick Counterfeit")
    assert (table.cards(ADAM, active=False), table.money) == (["Counterfeit Flood"], [9, 10, 10])


def test_discards_are_reshuffled_when_the_deck_is_short():
    table = position()
    deck = table.game.deck
    deck.cards, deck.discards = ["Ice Planet"], ["Dust Ball", "Mutiny", "Red Tape"]
    table.begin("discover")
    assert table.game.row[0] == "Ice Planet"
    assert sorted(table.game.row[1:]) == ["Dust Ball", "Mutiny", "Red Tape"]


def test_income_comes_from_active_planets_from_round_two():
    table = new_game()
    table.do_each("Fargo Whales", "Ribbots", "Hagglefolk")
    assert table.money == [10, 10, 10]
    table.give(ADAM, "Ice Planet", active=False).give(BOBBY, "Toll Wormhole").next_round("discover")
    assert table.money == [10 + 2 + 1, 10 + 2 + 1 + 0 + 2, 10 + 2 + 1]
