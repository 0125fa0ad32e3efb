"""Standing orders, and the brisk variant."""

from random import Random

import pytest

from rulesets.kernel import Command
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.testing import ScriptedGame
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, start

ROW = ("Ice Planet", "Dust Ball", "Drop Pods", "Mutiny")


def in_force(table, seat):
    return list(table.match.ruleset.orders_in_force(table.game, seat).values())


def test_a_ranking_takes_the_best_card_left_and_saves_the_wait():
    table = position().stack(*ROW).begin("discover")
    for seat in (ADAM, BOBBY, CHXTHOR):
        table.do(seat, "rank Drop Pods, Dust Ball, Ice Planet")
    table.do_each("1", "0", "0")
    assert [table.cards(seat) for seat in table.game.seats] == [["Drop Pods"], ["Dust Ball"], ["Ice Planet"]]
    assert (table.game.main.waits, in_force(table, ADAM)) == (1, [])


def test_a_ranking_whose_cards_have_gone_is_dropped_in_private():
    table = position().stack(*ROW).begin("discover")
    table.do(BOBBY, "rank Drop Pods")
    table.do_each("1", "0", "0")
    table.do(ADAM, "Drop Pods")
    assert table.waiting == [BOBBY]
    assert "Every card that you ranked has gone" in table.told(BOBBY)
    assert "ranked" not in table.told(ADAM, CHXTHOR)


def test_an_order_given_with_its_question_open_still_counts_as_a_wait():
    table = position().stack(*ROW).begin("discover")
    table.do_each("1", "0", "0")
    table.do(ADAM, "rank Dust Ball")
    assert (table.cards(ADAM), table.game.main.waits) == (["Dust Ball"], 2)


def test_a_shopping_list_skips_what_would_eat_the_reserve():
    table = position(money=6).give(ADAM, "Fusion Grid", "Ice Planet", "Radical Lasers", active=False).begin("develop")
    table.do(ADAM, "shop Fusion Grid, Ice Planet, Radical Lasers keep $2")
    table.do_each("pass", "pass", "pass")
    assert (table.cards(ADAM, active=True), table.money[ADAM], table.game.phase) == (["Ice Planet"], 4, "delegate")


def test_a_shopping_list_with_an_illegal_victim_is_dropped():
    table = position().give(ADAM, "Mutiny", active=False).at_war(ADAM, CHXTHOR).begin("develop")
    table.do(ADAM, "shop Mutiny on Bobby")
    table.do_each("pass", "pass", "pass")
    assert (table.prompt.title, table.cards(BOBBY), in_force(table, ADAM)) == ("activate cards", [], [])
    assert "you are being asked. Mutiny cannot be played on Bobby." in table.told(ADAM)


def test_passing_ahead_lapses_with_the_round_unless_it_is_for_always():
    table = position().begin("develop")
    table.do(BOBBY, "ahead deal")
    table.do(CHXTHOR, "ahead deal always")
    table.next_round("develop").do(ADAM, "pass")
    assert table.waiting == [BOBBY]
    table.do(BOBBY, "pass")
    assert table.game.phase == "delegate"


def test_declining_offers_ahead_spares_a_counter_to_ones_own():
    table = position().begin("develop")
    table.do(BOBBY, "ahead offers")
    table.do(ADAM, "offer Bobby $1")
    assert "Bobby declines" in table.told()
    table.do(BOBBY, "offer Adam $1")
    table.do(ADAM, "anyway counter for $2")
    assert table.waiting == [BOBBY]


def test_a_vote_ahead_turns_on_the_proposer():
    table = position().begin("delegate")
    table.do(CHXTHOR, "ballot Adam else deny")
    table.do(BOBBY, "ballot else deny")
    table.do(ADAM, "propose truce", "vote accept")
    assert "Accept: Adam and Ch'xthor. Deny: Bobby." in table.told()
    table.do(BOBBY, "propose share")
    table.do(ADAM, "vote accept")
    assert "Accept: Adam and Bobby. Deny: Ch'xthor." in table.told()


def test_a_standing_defense_bids_no_more_than_makes_it_sure():
    table = position(money=[4, 10, 10]).give(BOBBY, "Ice Planet").at_war(ADAM, BOBBY).begin("dominate")
    table.do(BOBBY, "defend $9")
    table.do(ADAM, "storm $4", "invade Ice Planet")
    assert (table.money[:2], table.cards(BOBBY)) == ([0, 10 - 2], ["Ice Planet"])
    assert "Defender Bobby: 2 bid" in table.told()


def test_orders_are_revoked_by_number_or_all_at_once():
    table = position().begin("develop")
    table.do(BOBBY, "defend 3", "ahead deal, edict", "revoke 2")
    assert [text.split()[0] for text in in_force(table, BOBBY)] == ["When", "Propose"]
    table.do(BOBBY, "revoke all")
    assert in_force(table, BOBBY) == []


def test_brisk_deals_are_revealed_together_and_a_card_is_sold_only_once():
    table = position(options="brisk").give(CHXTHOR, "Ice Planet").begin("develop")
    table.do_each("offer Ch'xthor $2 for Ice Planet", "offer Ch'xthor $3 for Ice Planet")
    assert "Ice Planet" not in table.told(CHXTHOR)
    table.do(CHXTHOR, "pass")
    table.match.apply(Command(seat=CHXTHOR, prompt=table.match.prompts()[1].id, action="accept"))
    assert "can no longer be made" in table.refused(CHXTHOR, "accept")
    assert (table.cards(BOBBY), table.money) == (["Ice Planet"], [10, 7, 13])


def test_brisk_edicts_share_one_ballot_and_take_effect_in_turn_order():
    table = position(options="brisk").begin("delegate")
    table.do_each("propose pay Ch'xthor $9 to Adam", "propose pay Ch'xthor $9 to Bobby", "propose truce")
    table.do_each("accept 1, 2", "2, 1", "accept 3")
    assert (table.money, table.game.edicts, table.game.main.waits) == ([19, 11, 0], [], 2)


def test_two_brisk_declarations_on_each_other_make_one_war():
    table = position(options="brisk").begin("delegate")
    table.do_each("war on Bobby", "war on Adam", "pass")
    assert (len(table.game.wars), table.waiting) == (1, [CHXTHOR])


def test_a_brisk_invader_whose_target_has_changed_hands_is_asked_again():
    table = position(options="brisk").give(CHXTHOR, "Dust Ball").at_war(ADAM, CHXTHOR).at_war(BOBBY, CHXTHOR)
    table.begin("dominate").do(CHXTHOR, "defend 0")
    table.do(ADAM, "storm 1", "invade Dust Ball")
    table.do(BOBBY, "invade Dust Ball")
    assert (table.cards(ADAM), table.waiting, table.prompt.title) == (["Dust Ball"], [BOBBY], "invade or pass")
    assert not table.game.war(ADAM, BOBBY)


def test_a_brisk_invasion_never_becomes_an_illegal_war_unasked():
    table = position(options="brisk").give(CHXTHOR, "Dust Ball").at_war(ADAM, CHXTHOR).begin("dominate")
    table.do(ADAM, "invade Dust Ball", "peace with Ch'xthor")
    table.do(CHXTHOR, "agree")
    table.do(BOBBY, "pass")
    assert (table.game.wars, table.waiting) == ([], [ADAM])
    assert "Illegal War" in table.told(ADAM)


@pytest.mark.parametrize("options", ["", "brisk"])
def test_a_ballot_never_votes_down_its_givers_own_edict(options):
    table = position(options=options).begin("delegate")
    table.do(ADAM, "ballot else deny")
    table.do(BOBBY, "ballot Adam else deny", "no edict")
    table.do(CHXTHOR, "ballot else deny", "no edict")
    table.do(ADAM, "propose truce")
    assert "Accept: Adam and Bobby. Deny: Ch'xthor. The edict passes" in table.told()


def invaded(defence, *arms):
    table = position(money=[30, 9, 10]).give(ADAM, *arms).give(BOBBY, "Plain Home").at_war(ADAM, BOBBY)
    table.begin("dominate").do(BOBBY, defence)
    table.do(ADAM, "invade Plain Home", "alone")
    return table


def test_a_new_order_replaces_the_sealed_bid_that_an_older_one_made():
    table = invaded("defend $0")
    table.do(BOBBY, "defend $8")
    table.do(ADAM, "bid 3")
    assert "Bobby: 8 bid" in table.told()


def test_a_new_order_leaves_a_bid_made_in_person_and_says_so():
    table = invaded("defend $0")
    table.do(BOBBY, "bid 5")
    assert "already given stands" in table.do(BOBBY, "defend $8")
    table.do(ADAM, "bid 3")
    assert "Bobby: 5 bid" in table.told()


@pytest.mark.parametrize(("limit", "bid"), [(1, 0), (2, 2)])
def test_a_standing_defence_spends_nothing_if_it_would_lose_to_a_bid_of_nothing(limit, bid):
    """The invader has Military 2, and a tie holds."""
    table = invaded(f"defend ${limit}", "Plasma Lances")
    table.do(ADAM, "bid 0")
    assert f"Bobby: {bid} bid" in table.told()


def test_a_pass_for_every_round_outlasts_one_that_is_added_for_this_round():
    table = position().begin("discover")
    table.do(ADAM, "ahead wars always", "ahead wars, deal", "no invasion", "no wars")
    assert sorted(in_force(table, ADAM)) == [
        "Invade nobody (this round)",
        "Join no war (until revoked)",
        "Offer no deal (this round)",
    ]


def test_no_deal_declines_an_open_offer_and_gives_no_order():
    table = position().give(BOBBY, "Plain Home").begin("develop")
    table.do(ADAM, "offer Bobby $1 for Plain Home")
    table.do(BOBBY, "no deal")
    assert ("Bobby declines the offer" in table.told(), in_force(table, BOBBY)) == (True, [])


def test_brisk_invasions_are_all_revealed_before_the_first_is_fought():
    table = position(options="brisk").give(ADAM, "Ice Planet").give(BOBBY, "Dust Ball")
    table.at_war(ADAM, BOBBY).at_war(CHXTHOR, ADAM).begin("dominate")
    table.do_each("invade Dust Ball", "pass", "invade Ice Planet")
    assert ("Ch'xthor means to invade Adam's Ice Planet" in table.told(), "Result" in table.told()) == (True, False)


def test_a_caretaker_starts_no_war_where_a_computer_player_would():
    def wars(caretaken):
        table, rng = ScriptedGame(start("fourd", 4, seed=0)), Random(0)
        table.match.set_caretaker(ADAM, caretaken)
        for command in commands(table.match, [Computer(rng, orders=False, basic=True)] * 4, rng):
            table.match.apply(command)
        return table.told().count("Adam declares war") + table.told().count("Adam is Penalized")

    assert (wars(caretaken=False) > 0, wars(caretaken=True)) == (True, 0)
