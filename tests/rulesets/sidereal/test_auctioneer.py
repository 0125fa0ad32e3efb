import pytest

from rulesets.kernel import Refusal
from tests.support.games import ADAM, BOBBY
from tests.support.sidereal import new_game


def box(*factions, options=""):
    return new_game(*factions, options=f"mode=auctioneer {options}")


def test_the_bot_keeps_only_declared_ships_and_regret():
    table = box()
    assert (table.has(ADAM), table.cards(ADAM), table.verbs(ADAM)) == ({"ship": 1}, [], ["bid", "max", "done"])
    table.do(ADAM, "declare 9 regret 1", "bid 8 on C1")
    table.do(BOBBY, "bid 1 on C1")
    assert (table.leader("C1"), table.ships[ADAM]) == ((BOBBY, 1), 9)
    assert "Bobby wins" not in table.close_trade().told()
    assert "Bobby wins" in table.next_round().told()


def test_the_gm_names_the_real_cards_and_the_dealt_ones_go_back():
    table = box()
    dealt, other = table.lot("C1").name, table.lot("R2").name
    table.do(ADAM, "bid 1 on C1")
    table.gm("name", lot="C1", card="A Real World")
    table.gm("name", lot="R1", card=other.upper())
    assert (table.lot("R1").name, table.game.decks["original"].cards[-1]) == (other, dealt)
    assert len({lot.name for lot in table.game.lots}) == 4
    assert "Adam wins A Real World" in table.next_round().told()


def test_cards_cannot_be_named_in_a_full_game():
    with pytest.raises(Refusal, match="only in auctioneer mode"):
        new_game().gm("name", lot="C1", card="Vega")


def test_the_technophiles_declare_a_longer_track():
    table = box("Technophiles")
    table.do(ADAM, "extend Idea Spindles")
    assert table.next_round().minimums("research") == [1, 1, 2]


def test_sealed_ties_use_the_declared_cards():
    table = box(options="live_bidding=off")
    table.do_each("declare 3", "declare 3", "declare 3 colonies 2")
    table.time_out_until(lambda: table.prompt.secret)
    table.do_each("2 0", "2 0", "2 0")
    assert "Colony bids: Adam 2, Bobby 2, Ch'xthor 2." in table.told()


def test_naming_a_card_that_is_on_another_space_announces_the_swap_and_calls_its_bidder_back():
    table = box()
    table.do(ADAM, "bid 1 on C1", "done")
    table.gm("name", lot="C2", card=table.lot("C1").name)
    assert "C1 is now" in table.told()
    assert ADAM in table.waiting


def test_a_player_with_no_ships_is_told_to_declare_them():
    table = box()
    table.do(ADAM, "declare 0 ships")
    assert "declare 4" in table.refused(ADAM, "bid 2 on C1")
