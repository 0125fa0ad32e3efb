import pytest

from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.parsing.line import read_order
from rulesets.kernel.testing import NAMES
from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR, DEE, EVE


def pairs(table):
    return [(war.declarer, war.target) for war in table.game.wars]


def test_war_is_declared_instead_of_an_edict_and_others_may_react_against_either_side():
    table = position(5).begin("delegate")
    table.do(ADAM, "declare war on Bobby")
    assert table.waiting == [CHXTHOR, DEE, EVE]
    table.refused(CHXTHOR, "war on Dee")
    table.do(CHXTHOR, "war on Adam")
    table.do(DEE, "war on Bobby")
    table.do(EVE, "pass")
    assert pairs(table) == [(ADAM, BOBBY), (CHXTHOR, ADAM), (DEE, BOBBY)]
    assert (table.waiting, table.verbs(BOBBY)) == ([BOBBY], ["propose", "war", "pass"])


def test_a_war_cannot_be_declared_twice():
    table = position().at_war(BOBBY, ADAM).begin("delegate")
    assert "Ch'xthor" in table.refused(ADAM, "war on Bobby")


def test_the_penalized_may_declare_war_and_react():
    table = position()
    for empire in table.game.empires:
        empire.penalized_rounds = [1]
    table.begin("delegate").do(ADAM, "war Bobby")
    table.do(CHXTHOR, "war Adam")
    assert pairs(table) == [(ADAM, BOBBY), (CHXTHOR, ADAM)]


def test_a_reaction_breaks_a_truce_but_silence_never_does():
    table = position(4).enact("truce")
    table.warned(BOBBY, "war Adam")
    table.warned(CHXTHOR, "war Adam")
    table.time_out()
    assert [empire.penalized_rounds for empire in table.game.empires] == [[], [2], [2], []]


def test_peace_needs_both_and_does_not_use_the_deal():
    table = position().at_war(ADAM, BOBBY).begin("develop")
    turn = table.prompt.id
    table.do(ADAM, "peace with Bobby")
    table.do(BOBBY, "refuse")
    assert pairs(table) == [(ADAM, BOBBY)]
    table.refused(ADAM, "peace with Bobby")
    table.do(BOBBY, "peace with Adam")
    table.do(ADAM, "agree")
    assert (pairs(table), table.prompt.id) == ([], turn)


def test_peace_cannot_be_made_while_an_invasion_is_pending():
    table = position().at_war(ADAM, BOBBY).give(BOBBY, "Ice Planet").begin("dominate")
    table.do(BOBBY, "peace Adam")
    table.do(ADAM, "invade Ice Planet")
    assert "invasion is under way" in table.refused(ADAM, "agree")
    assert "invasion is under way" in table.refused(ADAM, "peace Bobby")


def test_an_offer_of_peace_lapses_when_the_war_ends_another_way():
    table = position().at_war(ADAM, BOBBY).begin("delegate")
    table.do(ADAM, "peace Bobby")
    table.enact("armistice")
    assert len(table.match.prompts()) == 1


def test_an_illegal_war_opens_reactions_before_help_and_penalizes_until_peace_even_if_it_fails():
    table = position().give(BOBBY, "Ice Planet").begin("dominate")
    assert "Illegal War" in table.warned(ADAM, "invade Ice Planet")
    assert (table.prompt.title, table.waiting) == ("join the war or stay out", [CHXTHOR])
    table.skip_to("discover")
    assert table.cards(BOBBY) == ["Ice Planet"]
    assert table.next_round("delegate").next_round("delegate").verbs(ADAM) == ["war", "pass"]
    table.do(ADAM, "peace Bobby")
    table.do(BOBBY, "agree")
    assert "propose" in table.verbs(ADAM)


def test_the_victim_of_an_illegal_war_invades_back_lawfully():
    table = position().at_war(BOBBY, ADAM, illegal=True).give(BOBBY, "Ice Planet").begin("dominate")
    table.do(ADAM, "invade Ice Planet")
    assert not table.game.penalized(ADAM)


def test_helping_in_an_illegal_war_is_no_war_and_no_penalty():
    table = position().give(BOBBY, "Ice Planet").begin("dominate")
    table.warned(ADAM, "invade Ice Planet")
    table.do(CHXTHOR, "pass")
    table.do_each("anyone", "alone", "help Adam 3")
    table.time_out()
    assert table.cards(ADAM) == ["Ice Planet"]
    assert (table.game.enemies(CHXTHOR), table.game.penalized(CHXTHOR)) == ([], False)


def test_under_a_truce_a_new_invasion_is_an_illegal_war_and_a_breach_but_old_wars_go_on():
    table = position().at_war(BOBBY, CHXTHOR).give(CHXTHOR, "Ice Planet", "Dust Ball").enact("truce")
    warning = table.begin("dominate").warned(ADAM, "invade Ice Planet")
    assert "Illegal War" in warning
    assert "breaks Edict 1" in warning
    table.time_out_until(lambda: table.prompt.title == "invade or pass")
    table.do(BOBBY, "invade Dust Ball")
    assert [empire.penalized_rounds for empire in table.game.empires] == [[2], [], []]
    assert len(table.game.illegal_wars(ADAM)) == 1


def test_confirming_one_warning_does_not_start_a_surprise_illegal_war():
    table = position().at_war(ADAM, BOBBY).give(BOBBY, "Ice Planet").enact("reward Adam 3").begin("dominate")
    invasion = table.command(ADAM, "invade Ice Planet")
    confirmed = invasion.model_copy(update={"confirmed": table.refused(ADAM, "invade Ice Planet")})
    table.do(ADAM, "peace Bobby")
    table.do(BOBBY, "yes")
    with pytest.raises(Unconfirmed, match="Illegal War"):
        table.match.apply(confirmed)


def test_an_offer_of_peace_does_not_time_out_during_an_invasion():
    table = position().at_war(ADAM, BOBBY).at_war(CHXTHOR, BOBBY).give(BOBBY, "Ice Planet").begin("dominate")
    table.do(CHXTHOR, "peace Bobby")
    table.do(ADAM, "invade Ice Planet")
    table.time_out()
    table.do_each("bid 0", "bid 0")
    table.do(BOBBY, "agree")
    assert pairs(table) == [(ADAM, BOBBY)]


def test_accept_is_ambiguous_between_a_vote_and_an_offer_of_peace():
    table = position().at_war(ADAM, BOBBY).begin("delegate")
    table.do(ADAM, "peace Bobby", "propose truce")
    assert {each.action for each in read_order("accept", BOBBY, table.match.asks(BOBBY), NAMES)} == {"vote", "agree"}
