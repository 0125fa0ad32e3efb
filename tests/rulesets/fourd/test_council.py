from rulesets.kernel import Pace
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE


def council(players=3, **settings):
    return position(players, **settings).begin("delegate")


def test_bobbys_edict_against_wars_passes_two_to_one():
    table = position()
    table.game.first = BOBBY
    table.begin("delegate").do(BOBBY, "propose truce this turn")
    table.do_each("deny", "accept", "accept")
    assert [edict.wording(1) for edict in table.game.edicts] == ["Nobody may declare war in round 1."]
    assert "Accept: Bobby and Ch'xthor. Deny: Adam. The edict passes, 2 to 1." in table.told()


def test_a_vote_of_two_to_two_fails():
    table = council(4)
    table.do(ADAM, "propose truce")
    table.do_each("accept", "accept", "deny", "deny")
    assert table.game.edicts == []


def test_silence_is_a_vote_to_deny():
    table = council()
    table.do(ADAM, "propose truce", "accept")
    table.time_out()
    assert "fails, 1 to 2" in table.told()


def test_a_live_table_argues_for_two_minutes_unless_the_proposer_calls_the_vote():
    table = council(pace=Pace.LIVE)
    table.do(ADAM, "propose truce")
    assert (table.prompt.seconds, table.waiting) == (120, [ADAM])
    table.refused(BOBBY, "vote accept")
    table.refused(BOBBY, "offer Adam $1")
    table.do(BOBBY, "promise Adam my vote")
    table.do(ADAM, "call")
    assert table.waiting == [ADAM, BOBBY, CHXTHOR]


def test_an_amendment_clears_the_votes_and_only_the_proposer_may_make_two():
    table = council()
    table.do(ADAM, "propose pay Bobby $5 to Adam")
    table.do(CHXTHOR, "accept")
    table.refused(BOBBY, "amend truce")
    table.do(ADAM, "amend pay Bobby $4 to Adam")
    assert table.waiting == [ADAM, BOBBY, CHXTHOR]
    table.do(ADAM, "amend pay Bobby $3 to Adam")
    assert table.verbs(ADAM) == ["vote"]


def test_a_breach_costs_the_edict_and_the_vote_in_the_next_round_only():
    table = position(4).enact("truce")
    assert "breaks Edict 1" in table.warned(BOBBY, "war on Dee")
    table.time_out()
    table.do(CHXTHOR, "propose share")
    assert BOBBY in table.waiting
    table.next_round("delegate").do(ADAM, "propose share")
    assert table.waiting == [ADAM, CHXTHOR, DEE]
    table.time_out()
    assert table.verbs(BOBBY) == ["war", "pass"]
    table.next_round("delegate").do(ADAM, "propose share")
    assert BOBBY in table.waiting


def test_the_majority_is_of_those_who_may_vote():
    table = position(4)
    table.game.empires[DEE].penalized_rounds = [1]
    table.begin("delegate").do(ADAM, "propose truce")
    table.do_each("accept", "accept", "deny")
    assert len(table.game.edicts) == 1


def test_a_lone_voter_decides_and_with_none_nothing_can_be_proposed():
    table = position().at_war(BOBBY, ADAM, illegal=True).at_war(CHXTHOR, ADAM, illegal=True).begin("delegate")
    table.do(ADAM, "propose pay Bobby $3 to Adam", "accept")
    assert table.money == [13, 7, 10]
    table.game.empires[ADAM].penalized_rounds = [1]
    table.begin("delegate")
    assert (table.waiting, table.verbs(BOBBY)) == ([BOBBY], ["war", "pass"])


def test_a_second_breach_refreshes_a_penalty_without_lengthening_it():
    table = council()
    table.gm("penalize", player="1")
    table.gm("penalize", player="1")
    table.next_round("delegate").gm("penalize", player="1")
    assert [table.game.penalized(BOBBY), *(table.next_round("delegate").game.penalized(BOBBY) for _ in "34")] == [
        True,
        True,
        False,
    ]


def test_a_breach_in_the_last_round_costs_nothing_and_the_warning_says_so():
    table = position(round=8).enact("truce")
    assert "costs nothing in the last round" in table.warned(BOBBY, "war Adam")


def test_two_illegal_wars_and_a_breach_must_each_end():
    table = position().at_war(ADAM, BOBBY, illegal=True).at_war(ADAM, CHXTHOR, illegal=True).begin("delegate")
    table.gm("penalize", player="0")
    table.do(ADAM, "peace Bobby")
    table.do(BOBBY, "agree")
    assert table.game.penalized(ADAM)
    table.next_round("delegate").do(ADAM, "peace Ch'xthor")
    table.do(CHXTHOR, "agree")
    assert table.game.penalized(ADAM)
    assert not table.next_round("delegate").game.penalized(ADAM)


def test_ending_all_wars_restores_a_vote_for_the_next_edict():
    table = position().at_war(CHXTHOR, ADAM, illegal=True).begin("delegate")
    table.do(ADAM, "propose end all wars")
    assert table.waiting == [ADAM, BOBBY]
    table.do_each("accept", "accept")
    table.do(BOBBY, "propose truce")
    assert table.waiting == [ADAM, BOBBY, CHXTHOR]


def test_a_pardon_lifts_every_cause_and_counts_in_an_open_vote():
    table = position().at_war(CHXTHOR, ADAM, illegal=True).begin("delegate")
    table.gm("penalize", player="2")
    table.do(ADAM, "propose truce")
    table.gm("pardon", player="2")
    assert table.waiting == [ADAM, BOBBY, CHXTHOR]
    assert table.game.war(ADAM, CHXTHOR)
    assert not table.next_round("delegate").game.penalized(CHXTHOR)


def test_a_caretaker_bids_nothing_does_not_vote_and_cannot_win():
    table = position(4, money=[1, 2, 3, 99]).begin("discover")
    assert "final" in table.warned(DEE, "concede")
    table.do_each("1", "1", "1")
    assert table.game.first == DEE
    table.enact("truce")
    assert "passes, 3 to 0" in table.told()
    table.match.end()
    assert DEE not in table.game.winners


def test_the_game_ends_when_all_but_one_have_conceded():
    table = council()
    table.warned(ADAM, "concede")
    table.warned(CHXTHOR, "concede")
    assert table.game.winners == [BOBBY]
