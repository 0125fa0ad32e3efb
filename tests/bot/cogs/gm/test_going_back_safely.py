"""An undo wins no time and shows no secret, and no control outlives what it was shown for."""

import pytest

from tests.support.gm import bids, game_of, rewind
from tests.support.messages import controls, everything_in, text_of


async def picking(server):
    """Ann has won the bid. Returns a card that she may pick."""
    await server.start_bidding()
    await bids(server, 3, 2, 1)
    game = await game_of(server)
    return next(card for card in game.row if game.card(card).kind != "event")


async def due(server):
    (deadline,) = (await server.table()).deadlines
    return deadline.due


async def test_a_question_that_is_reopened_keeps_its_deadline(server):
    card, ann = await picking(server), server.people[0]
    first = await due(server)
    for _ in range(3):
        await server.env.advance_time(80)
        await ann.do(f"pick {card}")
        assert "Taken back" in text_of(await ann.slash("undo"))
        assert await due(server) == first
    await server.env.advance_time(61)
    assert "Time is up for ann" in server.said()


async def test_a_move_cannot_be_taken_back_after_its_deadline_but_an_outage_does_not_count(server):
    card, ann = await picking(server), server.people[0]
    await server.env.advance_time(200)
    await ann.do(f"pick {card}")
    server.env.bot.dispatch("disconnect")
    await server.env.advance_time(1000)
    await server.restart()
    assert "Taken back" in text_of(await ann.slash("undo"))
    assert await due(server) - server.tables.now() == pytest.approx(100, abs=10)
    await ann.do(f"pick {card}")
    await server.env.advance_time(150)
    assert "has run out" in text_of(await ann.slash("undo"))
    assert card not in (await game_of(server)).row


async def test_giving_and_removing_a_draft_order_does_not_hold_the_turn(server):
    await server.start("fsw4", people=server.people[:2], options="map=small")
    person = await server.advance_to("give orders")
    match, first = (await server.table()).match, await due(server)
    (prompt,) = match.prompts()
    order = match.ask(prompt.waiting[0], prompt.id).action("move").example
    await server.env.advance_time(first - server.tables.now() - 30)
    for _ in range(2):
        assert "Draft" in text_of(await person.do(f"anyway {order}"))
        await person.slash("undo")
        assert await due(server) == pytest.approx(first + 90, abs=10)
        await server.env.advance_time(50)


@pytest.mark.parametrize("in_secret", [[], ["5"], ["5", "undo"], ["ahead deal"], ["ahead deal", "undo"]])
async def test_an_undo_is_the_same_whatever_a_rival_has_done_in_secret(server, in_secret):
    await server.start_bidding()
    ann, bo, cy = server.people
    await bo.dm("2")
    await ann.dm("3")
    await ann.dm("4")
    for order in in_secret:
        assert text_of(await bo.do(order)).startswith("✅")
    assert "Bid: $3" in text_of(await ann.slash("undo"))
    assert "Your answer is in" not in everything_in(await ann.slash("undo"))
    assert "a secret revealed" in text_of(await ann.slash("undo"))
    assert f"Bid: ${5 if in_secret == ['5'] else 2}" in text_of(await bo.slash("play"))
    assert "a secret revealed" in text_of(await cy.slash("undo"))


async def test_taking_back_a_standing_order_leaves_a_rivals_changed_bid_and_their_undo(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    await bo.dm("2")
    await ann.do("ahead deal")
    await bo.dm("5")
    assert "Taken back: ahead" in text_of(await ann.slash("undo"))
    assert "Bid: $5" in text_of(await bo.slash("play"))
    assert "Bid: $2" in text_of(await bo.slash("undo"))


@pytest.mark.parametrize("way_back", ["rewind", "undo"])
async def test_an_old_concession_asks_again_once_the_game_has_gone_back(server, way_back):
    card = await picking(server)
    ann, bo, _ = server.people
    await ann.do(f"pick {card}")
    old = await bo.do("concede")
    await (rewind(server) if way_back == "rewind" else ann.slash("undo"))
    await server.restart()
    again = await bo.click(old, "Do it anyway")
    assert "gone back" in text_of(again)
    assert (await game_of(server)).conceded == []
    await bo.click(await bo.click(again, "Send"), "Do it anyway")
    assert (await game_of(server)).conceded == [1]


async def test_a_rivals_secret_undo_leaves_a_confirmation_working_in_its_released_form(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    await ann.dm("3")
    confirmation = await bo.do("concede")
    assert controls(confirmation)[0]["custom_id"].startswith("sg1:confirm:1:1:0:concede:")
    await ann.slash("undo")
    await bo.click(confirmation, "Do it anyway")
    assert (await game_of(server)).conceded == [1]


async def test_an_old_undo_button_takes_back_nothing_after_another_undo(server):
    await server.start_bidding()
    ann = server.people[0]
    await ann.dm("3")
    await ann.dm("4")
    more = await ann.click(await ann.slash("play"), "More…")
    await ann.slash("undo")
    assert "gone back" in text_of(await ann.click(more, "Undo"))
    assert "Bid: $3" in text_of(await ann.slash("play"))
