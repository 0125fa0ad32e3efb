"""Sealed answers: how they are given, and what others see."""

import pytest

from tests.support.messages import everything_in, labels, text_of
from tests.support.server import Person

pytestmark = pytest.mark.pictures


async def test_a_bid_can_be_given_five_ways_and_changed(server):
    await server.start_bidding()
    ann = server.people[0]
    assert "Bid: $1" in text_of(await ann.click(ann.dms[-1], "$1"))
    assert "Bid: $2" in text_of(await ann.dm("$2"))
    assert "Bid: $3" in text_of(await ann.slash_in_dm("bid", amount=3))
    assert "Bid: $4" in text_of(await ann.slash("bid", amount=4))
    assert "Bid: $5" in text_of(await ann.click(await ann.slash("play"), "$5"))
    await server.gm.slash("gm advance")
    assert "ann pays $5" in server.said()


async def test_the_channel_shows_who_has_answered_and_never_what_or_how_often(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    count, board = len(server.posts()), everything_in(await bo.slash("board"))
    await ann.dm("7")
    once = server.posts()[-1]
    assert "Answered: ann." in text_of(once)
    assert f"<@{ann.id}>" not in everything_in(once)
    edits = len(server.env.http_requests)
    await ann.dm("6")
    assert not [call for call in server.env.http_requests[edits:] if str(server.channel.id) in call.path]
    assert len(server.posts()) == count
    assert everything_in(await bo.slash("board")) == board
    assert "Bid: $6" not in everything_in(await bo.slash("log")) + everything_in(await server.gm.slash("log"))


async def test_only_those_who_must_act_are_pinged(server):
    await server.start_bidding()
    assert server.pinged() == server.people
    posts = len(server.sent())
    for person, bid in zip(server.people, "100", strict=True):
        await person.dm(bid)
    called = [person for person in server.people if "pick a card" in text_of(person.dms[-1]).partition("\n")[0]]
    assert (called, len(server.sent())) == (server.people[:1], posts)


@pytest.mark.parametrize(("bid", "reason"), [("-1", "too low"), ("lots", "not a whole number"), ("10", "too high")])
async def test_a_bad_bid_gets_a_private_answer_and_changes_nothing(server, bid, reason):
    await server.start_bidding()
    ann = server.people[0]
    await ann.dm("2")
    before, said = await server.state(), server.said()
    replies = [await ann.dm(bid), await ann.do(f"bid {bid}")]
    replies += [await ann.slash("bid", amount=int(bid))] if bid != "lots" else []
    for reply in replies:
        assert reason in text_of(reply)
        assert "$0 to $9" in text_of(reply)
    assert (await server.state(), server.said()) == (before, said)


async def test_a_large_bid_is_typed_into_a_pop_up_that_survives_a_restart(server):
    await server.start_bidding()
    ann = server.people[0]
    await server.gm.slash("gm adjust", player="ann", what="money", amount=30)
    refusal = await ann.type_in(await ann.slash("play"), "Other…", "lots")
    assert "not a whole number" in text_of(refusal)
    box = await ann.member.click(refusal, label="Other…")
    await server.restart()
    assert "Bid: $25" in text_of((await ann.member.submit_modal(box, {"text": "$25"})).response)


async def test_last_rounds_button_cannot_bid_in_this_round(server):
    await server.start_bidding()
    ann = server.people[0]
    old = ann.dms[-1]
    await server.advance_to("pick")
    await server.advance_to("bid for first")
    before = await server.state()
    reply = await ann.click(old, "$3")
    assert "has closed, so nothing changed" in text_of(reply)
    assert "round 2" in text_of(reply)
    assert await server.state() == before


async def test_with_dms_closed_the_panel_says_so_and_does_the_same(server):
    cy = server.people[2]
    cy.close_dms()
    await server.start_bidding()
    panel = await cy.click(server.posts()[-1], "Your move")
    assert "Your DMs were closed" in text_of(panel)
    assert "Bid: $2" in text_of(await cy.click(panel, "$2"))
    assert server.said().count("I cannot DM cy") == 1


async def test_a_player_in_two_games_is_asked_which_and_a_late_answer_is_not_misplaced(server):
    second, ann = server.guild.create_text_channel("second"), server.people[0]
    await server.start_bidding()
    await server.start_bidding(second)
    first_before = await server.state()
    await ann.click(await ann.slash_in_dm("bid", amount=3), "2. 4D Space")
    assert await server.state() == first_before
    assert "Answered: ann" in text_of(server.posts(second)[-1])

    which = await ann.dm("4")
    await server.advance_to("pick")
    await server.advance_to("bid for first")
    assert "moved on since you typed this" in text_of(await ann.click(which, "1. 4D Space"))
    assert labels(await ann.slash_in_dm("hand")) == ["1. 4D Space", "2. 4D Space"]
    assert text_of(await ann.slash("game list")).count("waiting for you") == 1


async def test_votes_by_command_by_text_and_by_button(server):
    await server.start_bidding(pace="post")
    await (await server.advance_to("propose")).do("propose dividend $1")
    ann, bo, cy = server.people
    assert [each["name"] for each in await ann.member.autocomplete(server.channel, "vote", "choice", "")] == [
        "accept",
        "deny",
    ]
    await ann.slash("vote", choice="accept")
    await bo.dm("no")
    await cy.click(await cy.slash("vote"), "Accept")
    assert "Deny: bo. The edict **passes**, 2 to 1." in server.said()


async def test_private_news_is_in_its_own_players_log_alone(server):
    await server.start("bazaar")
    logs = [everything_in(await person.slash("log")) for person in (*server.people, server.gm)]
    assert [log.count("lucky charm") for log in logs] == [1, 1, 1, 0]


async def test_someone_in_no_game_is_told_how_to_begin(server):
    dee = Person(server, "dee")
    assert "/game create" in text_of(await dee.dm("hello"))
    assert "Your move" in text_of(await dee.dm("help"))
    assert "no game in this channel" in text_of(await dee.slash("bid", amount=1))


async def test_an_answer_by_dm_that_opens_the_next_secret_prompt_does_not_show_it_twice(server):
    await server.start()
    for person, species in zip(server.people, ("Ribbots", "Bassline", "Latecomers"), strict=True):
        await person.dm(species)
    assert sum("highest bid that" in text_of(message) for message in server.people[2].dms) == 1


async def test_a_paused_game_is_among_those_a_dm_may_be_for(server):
    await server.start_bidding()
    await server.start_bidding(server.guild.create_text_channel("second"))
    await server.gm.slash("gm pause")
    assert "Which game" in text_of(await server.people[0].dm("7"))
