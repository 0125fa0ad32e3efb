"""Orders in a player's own words, through the real bot."""

import pytest

from tests.support.gm import game_of
from tests.support.messages import everything_in, labels, text_of
from tests.support.server import Person


async def bid_of(server, seat):
    match = (await server.table()).match
    given = match.given(seat, match.prompts()[0].id)
    return given and given.values["amount"]


async def test_a_plain_bid_in_a_sentence_is_taken_at_once(server):
    await server.start_bidding()
    reply = await server.people[0].dm("ok I'll bid ||three|| bucks please")
    assert (await bid_of(server, 0), "Send" in labels(reply)) == (3, False)


async def test_a_probable_reading_changes_nothing_until_it_is_sent_and_only_its_typist_sees_it(server):
    await server.start_bidding()
    ann, before, shown = server.people[0], await server.state(), server.shown()
    asked = await ann.dm("all in")
    assert "$9" in text_of(asked)
    assert (await server.state(), server.shown()) == (before, shown)
    await ann.click(asked, "Send")
    assert await bid_of(server, 0) == 9


@pytest.mark.parametrize(("answer", "bid"), [("yes", 9), ("ok", 9), ("👍", 9), ("send", 9), ("no", None), ("2", 2)])
async def test_a_confirmation_can_be_answered_by_typing_even_after_a_restart(server, answer, bid):
    await server.start_bidding()
    ann = server.people[0]
    await ann.dm("all in")
    await server.restart()
    await ann.dm(answer)
    assert await bid_of(server, 0) == bid


async def test_yes_sends_nothing_once_its_reading_has_been_cancelled_or_replaced(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    await ann.click(await ann.dm("all in"), "Cancel")
    await bo.dm("all in")
    await bo.dm("bid 1")
    for person in (ann, bo):
        await person.dm("yes")
    assert [await bid_of(server, seat) for seat in (0, 1)] == [None, 1]


async def test_a_substitute_cannot_confirm_what_they_were_never_shown(server):
    await server.start_bidding()
    await server.people[0].dm("all in")
    dee = Person(server, "dee")
    await server.gm.slash("gm substitute", player="ann", user=dee.member)
    await dee.slash("game join")
    await dee.dm("yes")
    assert await bid_of(server, 0) is None


async def test_change_opens_the_form_with_the_reading_in_it(server):
    await server.start_bidding()
    maker = await server.advance_to("offer a deal")
    partner = server.others(maker)[0]
    before = await server.state()
    form = await maker.click(await maker.do(f"I'll give {partner.name} two dollars"), "Change")
    assert partner.name in everything_in(form)
    assert "$2" in everything_in(form)
    assert await server.state() == before


async def test_yes_confirms_a_warning(server):
    await server.start_bidding()
    ann = server.people[0]
    await ann.dm("concede")
    assert (await game_of(server)).conceded == []
    await ann.dm("yes")
    assert (await game_of(server)).conceded == [0]


async def test_a_partial_line_opens_the_form_and_a_typed_value_goes_on_with_it(server):
    await server.start_bidding()
    proposer = await server.advance_to("propose")
    target = server.others(proposer)[0]
    assert target.name in everything_in(await proposer.do("declare war"))
    reply = await proposer.do(target.name)
    if "Send" in labels(reply):
        await proposer.do("yes")
    (war,) = (await game_of(server)).wars
    assert (await server.table()).names[war.target] == target.name


@pytest.mark.parametrize("text", ["is 3 enough?", "I don't want to bid 3", "maybe 3 later", "good luck everyone"])
async def test_a_question_a_negation_or_chatter_changes_nothing(server, text):
    await server.start_bidding()
    before = await server.state()
    reply = await server.people[0].dm(text)
    assert "Send" not in labels(reply)
    assert await server.state() == before


async def test_a_gm_must_give_another_players_order_exactly(server):
    await server.start_bidding()
    reply = await server.gm.slash("gm act-as", player="ann", order="all in")
    assert text_of(reply).startswith("❌")
    assert await bid_of(server, 0) is None
