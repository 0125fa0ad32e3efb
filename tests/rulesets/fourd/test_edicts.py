from rulesets.fourd.rules.scoring import breakdown
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE


def test_chxthor_must_give_three_dollars_to_adam():
    assert position().enact("pay Ch'xthor $3 to Adam").money == [13, 10, 7]


def test_a_payment_is_made_up_to_the_cash_held():
    assert position(money=[0, 1, 5]).enact("pay everyone $3 to Adam").money == [4, 0, 2]


def test_bobby_cannot_trade_next_turn_but_may_break_the_edict_and_alone_is_penalized():
    table = position().enact("embargo Bobby next turn").next_round("develop")
    table.do(ADAM, "offer Bobby $1")
    assert "Bobby may not trade in round 2" in table.warned(BOBBY, "accept")
    assert table.money == [9, 11, 10]
    table.next_round("develop")
    assert [table.game.penalized(seat) for seat in range(3)] == [False, True, False]
    assert table.game.edicts == []


def test_a_forbidden_offer_that_is_declined_is_no_breach():
    table = position().enact("embargo Adam").next_round("develop")
    table.warned(ADAM, "offer Bobby $1")
    table.do(BOBBY, "decline")
    assert table.game.empires[ADAM].penalized_rounds == []


def test_peace_and_promises_alone_are_not_a_trade():
    table = position().at_war(ADAM, BOBBY).enact("embargo").next_round("develop")
    table.do(ADAM, "offer Bobby peace promise friendship")
    table.do(BOBBY, "accept")
    assert table.game.wars == []


def test_all_players_have_access_to_all_other_players_resources():
    table = position().give(BOBBY, "Mining Moon").give(CHXTHOR, "Flare Star Station")
    table.give(CHXTHOR, "Ice Planet", active=False).give(ADAM, "Dreadnought Yards", active=False)
    table.enact("share").next_round("develop").activating().do(ADAM, "activate Dreadnought Yards")
    assert table.money[ADAM] == 10 - (6 - 2)


def test_adam_gains_three_points_if_he_attacks_nobody_though_he_may_declare_war_and_help():
    table = position().give(CHXTHOR, "Ice Planet").at_war(BOBBY, CHXTHOR).enact("reward Adam 3")
    table.begin("delegate").do(ADAM, "war Ch'xthor")
    table.begin("dominate").do(ADAM, "pass")
    table.do(BOBBY, "invade Ice Planet", "anyone")
    table.do(CHXTHOR, "alone")
    table.do(ADAM, "help Bobby 1")
    table.time_out_until(lambda: table.game.over)
    assert breakdown(table.game, ADAM)["edicts"] == 3


def test_declaring_an_invasion_forfeits_the_reward_for_that_player_only():
    table = position().give(BOBBY, "Ice Planet").at_war(ADAM, BOBBY).enact("reward everyone 2").begin("dominate")
    assert "forfeit the 2 VP" in table.warned(ADAM, "invade Ice Planet")
    assert [breakdown(table.game, seat)["edicts"] for seat in range(3)] == [0, 2, 2]
    assert table.game.empires[ADAM].penalized_rounds == []


def test_a_reward_whose_term_is_served_survives_a_repeal():
    table = position().enact("reward Adam 2 this round").next_round("delegate").enact("repeal all")
    assert breakdown(table.game, ADAM)["edicts"] == 2


def test_end_all_current_wars():
    table = position(4).at_war(ADAM, BOBBY).at_war(CHXTHOR, DEE)
    assert table.enact("armistice Dee").game.enemies(ADAM) == [BOBBY]
    assert len(table.game.wars) == 1
    assert table.enact("end all wars").game.wars == []


def test_no_player_may_have_more_than_ten_dollars_at_passage_or_after_any_gain():
    table = position(money=[14, 9, 3]).give(BOBBY, "Casino Nebula").enact("cap $10")
    assert table.money == [10, 9, 3]
    table.next_round("develop")
    assert table.money == [10, 10, 3]
    table.do(ADAM, "offer Bobby $5 for $4")
    table.do(BOBBY, "accept")
    assert table.money == [9, 10, 3]
    assert not any(empire.penalized_rounds for empire in table.game.empires)


def test_a_cap_for_next_round_waits_for_it_and_then_lapses():
    table = position().enact("cap Bobby $4 next round")
    assert table.money == [10, 10, 10]
    assert table.next_round("develop").money == [10, 4, 10]
    assert table.next_round("develop").game.edicts == []


def test_players_may_not_trade_planets_and_both_parties_are_in_breach():
    table = position().give(ADAM, "Ice Planet").give(BOBBY, "Radical Lasers").enact("ban planets")
    table.next_round("develop").warned(ADAM, "offer Bobby Ice Planet")
    table.warned(BOBBY, "accept")
    table.do(BOBBY, "offer Ch'xthor Radical Lasers")
    table.do(CHXTHOR, "accept")
    assert table.cards(BOBBY) == ["Ice Planet"]
    assert [empire.penalized_rounds for empire in table.game.empires] == [[3], [3], []]


def test_all_players_not_at_war_gain_a_dollar_at_the_start_of_each_round():
    table = position().at_war(ADAM, BOBBY).enact("dividend $1")
    assert table.next_round("discover").next_round("discover").money == [10, 10, 12]


def test_remove_all_current_edicts_undoes_no_payment_or_penalty():
    table = position().enact("pay Bobby $3 to Adam").enact("reward Adam 3").enact("truce always")
    table.warned(BOBBY, "war Adam")
    table.enact("repeal all")
    assert (table.game.edicts, breakdown(table.game, ADAM)["edicts"]) == ([], 0)
    assert (table.money, table.game.empires[BOBBY].penalized_rounds) == ([13, 7, 10], [2])


def test_duplicates_do_not_stack_and_the_newer_edict_wins():
    table = position().enact("dividend $1").enact("dividend $1").enact("dividend Bobby $2")
    assert table.next_round("discover").money == [11, 12, 11]
    table.enact("reward everyone 3").enact("reward Adam 1")
    assert [breakdown(table.game, seat)["edicts"] for seat in range(3)] == [1, 3, 3]
    table.enact("cap $11").enact("cap $20")
    assert table.next_round("discover").money == [12, 13, 12]


def test_a_truce_lapses_at_the_end_of_its_round():
    table = position().enact("no wars this round").next_round("delegate")
    table.do(ADAM, "war Bobby")
    assert table.game.empires[ADAM].penalized_rounds == []


def test_a_free_text_edict_is_recorded_for_the_gm_to_judge():
    table = position().enact("custom Bobby must speak in rhyme this round")
    (edict,) = table.game.edicts
    assert (edict.text, edict.subject, edict.last_round) == ("Bobby must speak in rhyme this round", None, None)
    table.gm("penalize", player="1")
    table.gm("repeal", edict="1")
    assert table.game.edicts == []
    assert table.next_round("delegate").game.penalized(BOBBY)


def test_edicts_are_uncapped_unless_the_table_caps_them():
    assert breakdown(position().enact("reward Adam 50").game, ADAM)["edicts"] == 50
    table = position(options="edict_cap").begin("delegate")
    assert "1 to 3" in table.refused(ADAM, "propose reward Adam 4")
    assert "$1 to $5" in table.refused(ADAM, "propose pay Bobby $6 to Adam")
    assert "$1 to $5" in table.refused(ADAM, "propose dividend $6")


def test_voters_are_told_when_a_reward_would_replace_another():
    table = position().enact("reward Adam 3").begin("delegate")
    table.do(ADAM, "propose reward 1 for 2 rounds")
    assert "It replaces the 3 VP of Edict 1 for Adam." in table.asked(ADAM)


def test_an_edict_cannot_begin_after_the_last_round():
    assert "this is the last" in position(round=8).begin("delegate").refused(ADAM, "propose embargo Bobby")
