from random import Random

from rulesets.kernel.agents.driver import Computer
from tests.support.games import ADAM, BOBBY, CHXTHOR
from tests.support.sidereal import position


def test_no_deal_declines_offers_and_stays_done_when_outbid():
    table = position().give(ADAM, "2g")
    table.do(BOBBY, "bid 1 on C1", "nodeal")
    table.do(ADAM, "offer Bobby 2g for 1 ship", "bid 3 on C1")
    assert (table.game.offers, table.waiting) == ([], [ADAM, CHXTHOR])
    assert "Bobby declines offer #1" in table.told()
    table.do(BOBBY, "revoke all", "resume")
    assert BOBBY in table.waiting


def test_each_time_that_a_seat_is_called_back_is_a_wait():
    table = position()
    for amount, seat in enumerate((ADAM, BOBBY, ADAM, BOBBY), 1):
        table.do(seat, f"bid {amount} on C1")
    table.do(ADAM, "done")
    assert table.game.main.waits == 4


def test_a_maximum_is_listed_and_can_be_revoked():
    table = position()
    table.do(ADAM, "max 5 on C1")
    assert [*table.match.ruleset.orders_in_force(table.game, ADAM).values()] == ["Bid up to 5 ships on C1 (this round)"]
    table.do(ADAM, "revoke 1")
    table.do(BOBBY, "bid 2 on C1")
    assert table.leader("C1") == (BOBBY, 2)


def test_shedding_ahead_asks_nobody():
    table = position().give(ADAM, "", "Achernar", "Acrux", "Adara", "Alioth")
    table.do(ADAM, "shed")
    assert (table.close_trade().game.round, len(table.game.colonies(ADAM))) == (2, 3)


def test_a_ranking_takes_a_card_from_each_track_of_a_sealed_auction():
    table = position(options="live_bidding=off").close_trade()
    wanted = table.lot("C2").name, table.lot("R1").name
    table.do(ADAM, "rank C3, C2, R1")
    table.do_each("2 1", "pass", "pass")
    assert (table.game.round, *table.cards(ADAM), *table.game.players[ADAM].teams) == (2, *wanted)


def test_a_computer_that_was_done_takes_a_good_open_offer_and_leaves_a_bad_one():
    table = position(ships=0).give(ADAM, "1U 1g").give(BOBBY, "3w")
    table.game.computers = [BOBBY]
    table.do(BOBBY, "done")
    table.do(ADAM, "offer 1g for 3w", "offer 1U for 1w")
    while BOBBY in table.waiting:
        table.match.apply(Computer(Random(0), basic=True).answer(table.match, BOBBY, table.prompt.id))
    assert table.has(ADAM) == {"g": 1, "w": 1}
    assert [offer.number for offer in table.game.offers if offer.maker == ADAM] == [1]
