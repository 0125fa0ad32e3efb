import pytest

from rulesets.kernel.errors import Stale
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR


def lasers_for_sale():
    table = position().give(CHXTHOR, "Radical Lasers", active=False)
    table.game.first = BOBBY
    return table.begin("develop")


def strike_the_example_deal(table):
    table.do(BOBBY, "offer Ch'xthor $2 for Radical Lasers")
    table.do(CHXTHOR, "counter Radical Lasers for $3")
    table.do(BOBBY, "counter $2 for Radical Lasers promise another $1 next Develop Phase")
    assert table.verbs(CHXTHOR) == ["accept", "decline"]
    table.do(CHXTHOR, "accept")


def test_bobby_buys_radical_lasers_with_a_final_offer_and_activates_them():
    table = lasers_for_sale()
    strike_the_example_deal(table)
    assert (table.money, table.cards(BOBBY, active=False)) == ([10, 8, 12], ["Radical Lasers"])
    table.do(CHXTHOR, "pass")
    table.do(ADAM, "pass")
    table.do(BOBBY, "activate Radical Lasers")
    assert (table.money[BOBBY], table.game.military(BOBBY)) == (5, 1)
    assert table.game.phase == "delegate"


def test_bobby_breaks_his_promise_with_no_penalty_and_nothing_is_collected():
    table = lasers_for_sale()
    strike_the_example_deal(table)
    table.game.empires[BOBBY].money = 1
    table.next_round("develop").skip_to("delegate")
    table.do(CHXTHOR, "mark 1 broken")
    assert table.money == [10, 1, 12]
    assert "propose" in table.verbs(BOBBY)
    table.match.end()
    assert "#1 Bobby to Ch'xthor: “another $1 next Develop Phase” (broken)" in table.told()


def test_only_the_receiver_marks_a_promise():
    table = position().begin("develop")
    table.do(BOBBY, "promise Adam I'll pay for the pizza")
    table.refused(BOBBY, "mark 1 kept")
    table.do(ADAM, "mark 1 kept")
    assert table.game.promises[0].status == "kept"


def test_there_is_no_third_counter_offer():
    table = position().begin("develop")
    table.do(ADAM, "offer Bobby $1")
    table.do(BOBBY, "counter for $2")
    table.do(ADAM, "counter $1")
    table.refused(BOBBY, "counter for $2")


def test_an_old_accept_cannot_accept_a_newer_counter_offer():
    table = position().begin("develop")
    table.do(ADAM, "offer Bobby $5")
    old_accept = table.command(BOBBY, "accept")
    table.do(BOBBY, "counter for $6")
    table.do(ADAM, "anyway counter for $9")
    with pytest.raises(Stale):
        table.match.apply(old_accept)
    assert table.money == [10, 10, 10]


def test_a_declined_offer_uses_the_deal_and_receiving_one_does_not():
    table = position().begin("develop")
    table.do(ADAM, "offer Bobby $1")
    table.refused(ADAM, "accept")
    table.do(BOBBY, "decline")
    table.refused(ADAM, "offer Ch'xthor $1")
    assert (table.waiting, table.verbs(BOBBY)) == ([BOBBY], ["offer", "pass"])


def test_a_gift_needs_acceptance_and_silence_declines():
    table = position().begin("develop")
    table.do(ADAM, "offer Bobby $4")
    table.time_out()
    assert table.money == [10, 10, 10]


@pytest.mark.parametrize("player", [ADAM, BOBBY])
def test_both_sides_are_rechecked_on_acceptance(player):
    table = position().begin("develop")
    table.do(ADAM, "offer Bobby $8 for $7")
    table.gm("adjust", player=str(player), what="money", amount=-5)
    assert "can no longer be made" in table.refused(BOBBY, "accept")


def test_nobody_can_offer_or_ask_for_what_is_not_held():
    table = position().give(BOBBY, "Ice Planet").begin("develop")
    assert "$0 to $10" in table.refused(ADAM, "offer Bobby $11")
    assert "not a choice" in table.refused(ADAM, "offer Bobby Ice Planet")
    assert "not a choice" in table.refused(ADAM, "offer Ch'xthor $1 for Ice Planet")
    assert "needs something" in table.refused(ADAM, "offer Bobby")


def test_traded_cards_keep_their_state_and_a_last_homeworld_may_go():
    table = position().give(ADAM, "Deep Vault").give(BOBBY, "Ice Planet", active=False).begin("develop")
    table.do(ADAM, "offer Bobby Deep Vault for Ice Planet and $3")
    table.do(BOBBY, "accept")
    assert table.cards(ADAM, active=False) == ["Ice Planet"]
    assert table.cards(BOBBY, active=True) == ["Deep Vault"]
    assert table.money == [13, 7, 10]


def test_active_espionage_hurts_whoever_accepts_it():
    table = position().give(ADAM, "Sleeper Agents").begin("develop")
    table.do(ADAM, "offer Bobby Sleeper Agents, $3")
    assert table.game.card("Sleeper Agents").text in table.match.ask(BOBBY, table.prompt.id).text
    assert "-2 Military" in table.warned(BOBBY, "accept")
    assert [table.game.military(seat) for seat in (ADAM, BOBBY)] == [0, -2]


def test_a_lent_resource_lasts_through_activation_stays_with_its_lender_and_cannot_be_lent_on():
    table = position().give(ADAM, "Geode World").give(BOBBY, "Radical Lasers", active=False).begin("develop")
    table.do(ADAM, "offer Bobby Crystal")
    table.do(BOBBY, "accept")
    assert "Crystal" in table.game.resources(ADAM)
    table.refused(BOBBY, "offer Ch'xthor Crystal")
    table.do(BOBBY, "pass")
    table.do(CHXTHOR, "pass")
    table.do(BOBBY, "activate Radical Lasers")
    assert table.money[BOBBY] == 10 - (3 - 1)
    assert table.game.resources(BOBBY) == set()


def test_an_inactive_planets_resource_cannot_be_lent():
    table = position().give(ADAM, "Geode World", active=False).begin("develop")
    table.refused(ADAM, "offer Bobby Crystal")


def test_a_deal_can_make_peace_and_record_a_promise_from_each_side():
    table = position().at_war(ADAM, BOBBY).begin("develop")
    table.do(ADAM, 'offer Bobby $2 and peace promise "a quiet round" expect your vote')
    table.do(BOBBY, "accept")
    assert table.game.wars == []
    assert [(each.by, each.text) for each in table.game.promises] == [(ADAM, "a quiet round"), (BOBBY, "your vote")]


def test_passing_ahead_answers_this_rounds_turns_and_then_lapses():
    table = position().begin("develop")
    table.do(BOBBY, "ahead deal, edict")
    assert "Bobby" not in table.told()
    table.do(ADAM, "pass")
    assert table.waiting == [CHXTHOR]
    table.next_round("develop").do(ADAM, "pass")
    assert table.waiting == [BOBBY]


def test_a_counter_offer_that_drops_one_side_of_the_deal_is_shown_whole_first():
    table = lasers_for_sale()
    table.do(BOBBY, "offer Ch'xthor $2 for Radical Lasers")
    reading = table.reading(CHXTHOR, "counter $3")
    sides = [
        (order.command.values["give"], order.command.values["get"]) for order in (*reading.orders, *reading.rivals)
    ]
    assert (reading.verdict, sides) == ("confirm", [({"Radical Lasers": 1}, {"$": 3}), ({"$": 3}, {})])


def test_a_price_swallowed_by_a_promise_is_pointed_out():
    assert "get nothing" in position().begin("develop").refused(ADAM, "offer Bobby promise no attack for $2")
