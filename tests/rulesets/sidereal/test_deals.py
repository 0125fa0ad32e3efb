"""Deals as the table makes them: loose terms, later rounds, middlemen, and leftover donations."""

import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, position


def market(**settings):
    return position(ships=0, **settings).give(ADAM, "3g 2w 1Y").give(BOBBY, "1B 1T 1U").give(CHXTHOR, "1U")


def test_any_colour_is_what_the_givers_converters_can_spare():
    table = market().give(ADAM, "", "Genetic Engineering").trade(ADAM, CHXTHOR, "2s for 1U")
    assert table.has(CHXTHOR) == goods("2w")


def test_whoever_accepts_may_name_the_colour_that_they_give():
    table = market()
    table.do(ADAM, "2g for 1L")
    table.refused(CHXTHOR, "accept 1")
    table.do(BOBBY, "accept 1 with blue")
    assert table.has(ADAM) == goods("1g 2w 1Y 1T")


def test_any_colour_is_not_counted_twice_with_a_named_one():
    assert "short of 1s" in market().refused(ADAM, "offer Bobby 3g 3s for 1U")


@pytest.mark.parametrize(("way", "after"), [("first", "1g 2w 1Y 1B"), ("fourth", "3g 2w 1T")])
def test_whoever_accepts_an_either_or_chooses_each_side(way, after):
    table = market()
    table.do(ADAM, "offer Bobby 2g or 1Y for 1B or 1T")
    table.refused(BOBBY, "accept 1")
    table.refused(BOBBY, "accept 2")
    table.do(BOBBY, f"accept 1 {way} way")
    assert table.has(ADAM) == goods(after)


def test_an_either_or_stands_while_one_way_can_be_met():
    table = market()
    table.do(ADAM, "2g for 1B or 1U")
    assert "short of 1B" in table.refused(CHXTHOR, "accept 1 first way")
    table.do(CHXTHOR, "accept 1 second way")
    assert table.has(CHXTHOR) == goods("2g")


@pytest.mark.parametrize(("until", "rounds"), [("", [3, 4, 5, 6]), ("due 4", [3, 4])])
def test_a_payment_every_round_is_a_debt_in_each(until, rounds):
    table = market(round=2).trade(ADAM, CHXTHOR, f"for 1U owing 1g every round {until}")
    assert [debt.due for debt in table.game.debts] == rounds
    assert table.next_round().next_round().next_round().has(CHXTHOR) == goods("2g")


def test_a_card_promised_for_a_later_round_runs_for_the_borrower_then_and_goes_home():
    table = market().give(ADAM, "", "Deep Hunting").trade(ADAM, CHXTHOR, "for 1U owing Deep Hunting due 2")
    table.refused(ADAM, "repay 1")
    assert table.next_round().has(CHXTHOR) == {}
    assert (table.next_round().has(CHXTHOR), table.cards(ADAM)) == (goods("1T 1ship"), ["Deep Hunting"])


def test_a_promised_card_that_is_gone_costs_two_points():
    table = market().give(ADAM, "", "Vega").trade(ADAM, CHXTHOR, "for 1U owing Vega").trade(ADAM, BOBBY, "Vega")
    assert table.next_round().next_round().game.vp[ADAM] == -2


def test_tokens_can_be_owed():
    table = position("Engineers", ships=0).give(ADAM, "1T", "Hydrothermal Smelting").give(BOBBY, "1U")
    table.trade(ADAM, BOBBY, "for 1U owing 1 service").close_trade().do(ADAM, "run Hydrothermal Smelting I")
    assert table.next_round().has(BOBBY) == goods("1service")


def agreed(table, deal):
    table.do(ADAM, deal)
    table.do(BOBBY, "accept 1")
    table.do(CHXTHOR, "accept 1")
    return [table.has(seat) for seat in range(3)]


def test_a_middleman_passes_on_what_they_are_handed():
    after = agreed(market(), "deal Bobby 1B to Adam then Adam 1B to Ch'xthor then Ch'xthor 1U to Bobby")
    assert after == [goods("3g 2w 1Y"), goods("1T 2U"), goods("1B")]


def test_a_card_passed_on_by_a_middleman_goes_home_to_its_owner():
    table = market().give(BOBBY, "", "Deep Hunting")
    agreed(table, "deal Bobby Deep Hunting to Adam then Adam Deep Hunting to Ch'xthor")
    assert (table.next_round().has(CHXTHOR), table.cards(BOBBY)) == (goods("1U 1T 1ship"), ["Deep Hunting"])


def test_a_deal_whose_first_giver_has_since_run_short_moves_nothing():
    table = market()
    table.do(ADAM, "deal Bobby 1B to Adam then Adam 1B to Ch'xthor then Ch'xthor 1U to Bobby")
    table.do(BOBBY, "accept 1")
    table.trade(BOBBY, CHXTHOR, "1B")
    assert "Bobby is short of 1B" in table.refused(CHXTHOR, "accept 1")
    assert table.has(CHXTHOR) == goods("1U 1B")


def test_a_deal_among_three_can_hold_a_debt():
    table = market()
    agreed(table, "deal Adam 2g to Bobby then Bobby owes 2Y to Ch'xthor due 3 then Ch'xthor 1U to Adam")
    assert [(debt.debtor, debt.creditor, debt.goods, debt.due) for debt in table.game.debts] == [
        (BOBBY, CHXTHOR, goods("2Y"), 3)
    ]


def test_one_invention_is_licensed_to_two_players_in_one_deal():
    table = position("Yengii Society", ships=0).give(ADAM, "6w", "Sociologists")
    table.do(ADAM, "invent Sociologists")
    table.refused(ADAM, "deal Adam licence to Bobby then Adam licence to Bobby")
    agreed(table, "deal Adam licence to Bobby then Adam licence to Ch'xthor")
    assert table.cards(BOBBY) == table.cards(CHXTHOR) == ["Ubiquitous Cultural Repository"]


@pytest.mark.parametrize("heir", [BOBBY, CHXTHOR])
def test_the_owner_chooses_who_gets_the_donations_that_are_left(heir):
    table = position(ships=0)
    table.game.gain(ADAM, goods("2g 1VP"), donated=True)
    table.do(ADAM, f"leftovers to {table.names[heir]}")
    assert ADAM not in table.waiting
    table.close_trade()
    assert (table.has(heir), table.game.vp[heir], table.game.players[ADAM].heir) == (goods("2g"), 1, None)


def test_exact_scoring_counts_leftovers_in_twelfths():
    table = position(ships=0, round=6, options="exact_scoring").give(ADAM, "1U 1Y 1g").give(BOBBY, "1U 2ship")
    assert table.next_round().game.winners == [ADAM]
    assert "Adam: 11/12" in table.told()
