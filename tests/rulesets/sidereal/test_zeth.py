"""The Anocracy's theft and envoys."""

import pytest

from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import goods, position


def zeth(cubes, *cards, **settings):
    table = position("Anocracy", ships=0, **settings).give(ADAM, cubes, *cards)
    return table.give(BOBBY, "2g 1w 1Y 1T 1U 1a").give(CHXTHOR, "2T 1b")


def thieving(table):
    table.time_out_until(lambda: table.prompt.title.startswith("steal"))
    return table


def test_each_card_robs_one_player_and_each_player_is_robbed_once():
    table = thieving(zeth("1B 2w", "Black Market", "Systemic Bribery"))
    table.do(ADAM, "steal from Bobby with Black Market taking blue")
    assert "once" in table.refused(ADAM, "steal from Bobby with Systemic Bribery")
    table.refused(ADAM, "steal from Ch'xthor with Black Market")
    assert "stole 1T" in table.told(BOBBY)
    table.do(ADAM, "steal from Ch'xthor with Systemic Bribery")
    assert (table.has(ADAM), table.has(CHXTHOR), table.game.round) == (goods("1T 1b"), goods("2T"), 2)


def test_wild_cubes_and_donations_are_never_stolen():
    table = zeth("2w", "Systemic Bribery").close_trade()
    table.game.players[BOBBY].goods, table.game.players[BOBBY].donations = goods("3a"), goods("2g")
    assert "anything" in thieving(table).refused(ADAM, "steal from Bobby with Systemic Bribery")


def test_a_trade_protects_for_its_round_and_a_promise_for_the_round_in_which_it_is_due():
    table = zeth("4B", "Black Market").trade(ADAM, BOBBY, "1B for 1g").trade(ADAM, CHXTHOR, "owed 1b due 2")
    assert "safe" in thieving(table).refused(ADAM, "steal from Bobby with Black Market")
    table.do(ADAM, "pass")
    assert "safe" in thieving(table).refused(ADAM, "steal from Ch'xthor with Black Market")
    table.do(ADAM, "steal from Bobby with Black Market")


def test_nobody_is_asked_when_everyone_is_safe():
    table = zeth("4B", "Black Market").trade(ADAM, BOBBY, "1B for 1g").trade(CHXTHOR, ADAM, "1b for 1B")
    assert table.close_trade().game.round == 2


def test_there_is_theft_in_the_last_round_too():
    table = thieving(zeth("1w 2Y", "Smuggling Network", round=6))
    table.do(ADAM, "steal from Bobby with Smuggling")
    assert (table.game.over, table.has(ADAM)) == (True, goods("1U"))


@pytest.mark.parametrize(("envoys", "left"), [(1, "1Y"), (2, "1B 1Y")])
def test_envoys_on_the_victim_cheapen_a_theft_and_are_not_spent(envoys, left):
    table = thieving(zeth("1B", "Black Market").give(BOBBY, f"{envoys}envoy"))
    table.do(ADAM, "steal from Bobby with Black Market taking yellow")
    assert (table.has(ADAM), table.has(BOBBY)["envoy"]) == (goods(left), envoys)


def test_the_envoys_output_goes_whole_to_one_player_as_no_trade_and_the_envoy_stays_there():
    table = zeth("3w", "Envoys").next_round().give(ADAM, "1B", "Black Market")
    table.refused(ADAM, "offer Bobby 1U")
    table.trade(ADAM, CHXTHOR, "parcel")
    assert table.has(CHXTHOR) == goods("3T 2b 1Y 1U 1envoy")
    table.refused(CHXTHOR, "offer Bobby 1 envoy")
    thieving(table).do(ADAM, "steal from Ch'xthor with Black Market")


def test_envoys_still_runs_when_all_seven_are_out():
    table = zeth("3w", "Envoys").give(BOBBY, "7envoy").next_round()
    assert table.game.players[ADAM].parcels == [goods("1b 1Y 1T 1U")]


@pytest.mark.parametrize("card", ["Envoys", "Black Market"])
def test_envoys_and_the_theft_cards_cannot_be_lent(card):
    zeth("", card).refused(ADAM, f"offer Bobby {card} for 1g")


def test_a_player_is_warned_until_they_have_traded():
    table = zeth("1B", "Black Market")
    assert "can rob you" in table.asked(BOBBY)
    assert "can rob you" not in table.trade(ADAM, BOBBY, "1B for 1g").asked(BOBBY)


def test_a_standing_order_makes_every_theft_that_takes_as_much_as_it_costs():
    table = zeth("1B 2w 2Y", "Black Market", "Systemic Bribery", "Smuggling Network")
    table.game.players[CHXTHOR].goods = goods("2b")
    table.do(ADAM, "autosteal")
    assert (table.close_trade().game.round, table.has(CHXTHOR), table.has(BOBBY)["U"]) == (2, {}, 1)
    assert table.has(BOBBY).keys() & {"Y", "T"} == {"T"}
