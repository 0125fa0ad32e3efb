"""What a player is told at a decision, promises that fall due, and edicts that act at once or need a judge."""

import pytest

from tests.support.fourd import position
from tests.support.games import ADAM, BOBBY, CHXTHOR


def asked(table, seat):
    return table.match.ask(seat, table.prompt.id).text


def due(table):
    return [promise.due for promise in table.game.promises]


def test_a_card_is_handed_over_as_it_is():
    table = position().give(BOBBY, "Ice Planet", active=False).enact("handover Ice Planet to Adam")
    assert (table.cards(ADAM, active=False), table.cards(BOBBY)) == (["Ice Planet"], [])
    assert table.game.edicts == []


def test_a_card_that_has_gone_by_the_vote_is_not_handed_over():
    table = position().give(BOBBY, "Ice Planet").begin("delegate")
    table.do(ADAM, "propose hand over Ice Planet to Adam")
    table.game.hand_over("Ice Planet", BOBBY, CHXTHOR)
    for seat in table.waiting:
        table.do(seat, "accept")
    assert table.cards(CHXTHOR) == ["Ice Planet"]


@pytest.mark.parametrize(
    ("edict", "purses"),
    [("fine $3", [7, 0, 7]), ("fine Adam $3", [7, 1, 10]), ("grant $2", [12, 3, 12]), ("grant Bobby $2", [10, 3, 10])],
)
def test_a_fine_takes_what_there_is_and_a_grant_is_paid_at_once(edict, purses):
    assert position(money=[10, 1, 10]).enact(edict).money == purses


def test_a_prompt_shows_the_edicts_and_own_promises_that_bear_on_it():
    table = position().give(BOBBY, "Ice Planet").enact("reward Adam 3").enact("ban planets")
    table.do(ADAM, "promise Bobby no raids")
    table.do(BOBBY, "promise Adam my vote")
    invading = asked(table.begin("dominate"), ADAM)
    assert [shown in invading for shown in ("Edict 1", "Edict 2", "no raids", "my vote")] == [True, False, True, False]
    dealing = asked(table.next_round("develop"), ADAM)
    assert [shown in dealing for shown in ("Edict 1", "Edict 2", "no raids")] == [False, True, False]


def test_a_promise_falls_due_when_its_words_say_and_its_receiver_is_asked_once():
    table = position()
    for words in ("no raids", "$2 next round", "my vote in round 3", "I will never invade"):
        table.do(ADAM, f"promise Bobby {words}")
    for passed in (1, 2, 3):
        table.next_round("develop")
        assert due(table) == [number < passed for number in range(4)]
    events = table.match.take_journal().events
    reminders = [event for event in events if "no raids" in event.text and event.audience == (BOBBY,)]
    assert len(reminders) == 1


def test_a_promise_falls_due_when_its_maker_attacks_its_receiver():
    table = position().begin("delegate")
    table.do(ADAM, "promise Bobby I will never invade")
    table.do(ADAM, "promise Ch'xthor I will never invade")
    table.do(ADAM, "war on Bobby")
    assert due(table) == [True, False]


@pytest.mark.parametrize(("vote", "penalized"), [("breach", [2]), ("none", [])])
def test_most_of_the_other_players_can_find_a_breach_of_a_custom_edict(vote, penalized):
    table = position().enact("custom no singing")
    table.do(ADAM, "accuse Bobby 1")
    table.do(ADAM, "vote a breach")
    table.do(CHXTHOR, "vote a breach" if vote == "breach" else "vote no breach")
    assert table.game.empires[BOBBY].penalized_rounds == penalized
    assert "already" in table.refused(ADAM, "accuse Ch'xthor 1")
