from tests.support.fourd import new_game
from tests.support.games import ADAM, BOBBY, CHXTHOR, start


def species(table):
    return [empire.species for empire in table.game.empires]


def test_adam_buys_the_fargo_whales_for_two_dollars_and_a_promise():
    table = new_game()
    table.do_each("Fargo Whales", "Ribbots", "Fargo Whales, Bassline")
    table.do(ADAM, "offer Ch'xthor $2 promise I won't attack you on my first turn")
    table.do(CHXTHOR, "accept")
    assert species(table) == ["Fargo Whales", "Ribbots", "Bassline"]
    assert table.money == [10 - 2, 10, 6 + 2]
    assert [(each.by, each.to) for each in table.game.promises] == [(ADAM, CHXTHOR)]


def test_a_dispute_without_agreement_goes_by_lot_and_the_loser_takes_their_next_free_choice():
    winners = set()
    for seed in range(12):
        table = new_game(seed=seed)
        table.do_each("Ribbots, Bassline, Hagglefolk", "Bassline", "Ribbots, Bassline, Hagglefolk")
        table.do(ADAM, "hold")
        table.do(CHXTHOR, "hold")
        assert sorted(species(table)) == ["Bassline", "Hagglefolk", "Ribbots"]
        winners.add(species(table).index("Ribbots"))
    assert winners == {ADAM, CHXTHOR}


def test_a_loser_with_no_fallback_is_asked_again_among_the_free_species():
    table = new_game()
    table.do_each("Ribbots", "Bassline", "Ribbots")
    table.do(ADAM, "withdraw")
    assert "not a choice" in table.refused(ADAM, "species Bassline")
    table.do(ADAM, "Latecomers")
    assert species(table) == ["Latecomers", "Bassline", "Ribbots"]


def test_two_disputes_are_bargained_at_the_same_time():
    table = new_game(4)
    table.do_each("Ribbots", "Bassline", "Ribbots", "Bassline")
    assert [prompt.waiting for prompt in table.match.prompts()] == [(ADAM,), (BOBBY,)]


def test_a_buyout_is_limited_to_the_species_starting_money():
    table = new_game()
    table.do_each("Ribbots", "Bassline", "Ribbots")
    assert "$0 to $10" in table.refused(ADAM, "offer Ch'xthor $11")


def test_a_counter_offer_may_turn_the_buyout_round():
    table = new_game()
    table.do_each("Ribbots, Hagglefolk", "Bassline", "Ribbots")
    table.do(ADAM, "offer Ch'xthor $1")
    table.do(CHXTHOR, "counter keeper Ch'xthor $3")
    table.do(ADAM, "accept")
    assert species(table) == ["Hagglefolk", "Bassline", "Ribbots"]
    assert table.money == [10 + 3, 6, 10 - 3]


def test_a_buyout_is_not_paid_by_a_claimant_who_ends_without_the_species():
    table = new_game()
    table.do_each("Ribbots, Hagglefolk", "Ribbots, Bassline", "Ribbots, Latecomers")
    table.do(ADAM, "offer Bobby $4")
    table.do(BOBBY, "accept")
    table.do(CHXTHOR, "offer Adam $1")
    table.do(ADAM, "accept")
    assert table.money == [10 + 1, 6, 10 - 1]


def test_silent_players_get_different_species_with_active_planets():
    table = new_game(7)
    table.time_out()
    assert len(set(species(table))) == 7
    assert all(len(table.cards(seat, active=True)) >= 2 for seat in range(7))
    assert (table.game.round, table.game.phase) == (1, "discover")


def test_the_seat_ring_is_drawn_by_lot():
    assert len({tuple(start("fourd", 4, seed=seed).game.ring) for seed in range(10)}) > 3


def test_only_the_payers_own_pledges_limit_a_buyout():
    table = new_game()
    table.do_each("Ribbots", "Ribbots", "Ribbots")
    table.do(ADAM, "offer Bobby $10")
    table.do(BOBBY, "accept")
    table.do(CHXTHOR, "offer Adam $2")
    assert "leaving $0" in table.refused(ADAM, "counter keeper Adam $1")
