"""Reaction windows, the GM's `move` and `set`, and disputes, on the toy game."""

import bazaar
import pytest

from tests.support.messages import everything_in, labels, text_of
from tests.support.windows import at_the_window, open_it

pytestmark = pytest.mark.pictures


async def test_everyone_is_asked_in_private_and_nobody_is_named_or_pinged(server):
    ann, bo, cy = await at_the_window(server)
    await open_it(server)
    foot = text_of(server.posts()[-1]).splitlines()[-1]
    assert foot.startswith("⚡ A window is open to object to the toll")
    assert server.pinged() == []
    assert ["Object" in labels(each.request) for each in (ann, bo, cy)] == [True, False, False]

    seen = server.shown(), everything_in(await cy.slash("game status")), everything_in(await cy.slash("log"))
    await bo.click(bo.request, "Pass")
    await ann.click(ann.request, "Object")
    assert (server.shown(), everything_in(await cy.slash("game status")), everything_in(await cy.slash("log"))) == seen
    assert (await server.table()).waiting == ()
    assert ["waiting for you" in text_of(await each.slash("game list")) for each in (bo, cy)] == [False, True]

    await server.env.advance_time(46)
    assert "ann objects" in server.said()
    assert "Time is" not in server.shown()
    await server.env.advance_time(46)
    assert "The toll is 1" in server.said()


async def test_a_reaction_can_cancel_the_pending_step(server):
    ann, bo, cy = await at_the_window(server, pace="none")
    await bo.do("waive tolls")
    await cy.do("waive tolls")
    await open_it(server)
    await ann.dm("object")
    await ann.dm("object")
    assert "The toll is" not in server.shown()
    assert (await server.table()).status == "finished"


@pytest.mark.parametrize(("pace", "delay"), [("live", 12), ("post", 12)])
async def test_passes_given_ahead_arrive_after_a_delay_and_bring_no_dm(server, pace, delay):
    people = await at_the_window(server, pace=pace)
    for person in people:
        await person.do("waive tolls")
    await open_it(server)
    await server.env.advance_time(2)
    assert "The toll is" not in server.shown()
    await server.env.advance_time(delay)
    assert "The toll is 2" in server.said()
    assert not any("toll" in everything_in(message) for person in people for message in person.dms)


async def test_a_fixed_window_runs_its_whole_time_whoever_answers(server, monkeypatch):
    monkeypatch.setattr(bazaar.Objections, "fixed", lambda self, game: True)
    people = await at_the_window(server)
    await open_it(server)
    for person in people:
        await person.dm("pass")
    await server.restart()
    await server.env.advance_time(43)
    assert "The toll is" not in server.shown()
    await server.env.advance_time(3)
    assert "The toll is 2" in server.said()


async def test_someone_with_closed_dms_is_pinged_for_every_window_even_one_they_waived(server):
    server.people[1].close_dms()
    _, bo, _ = await at_the_window(server)
    await bo.do("waive tolls")
    await open_it(server)
    assert server.pinged() == [bo]


async def test_the_gm_moves_cards_blind_and_every_search_is_announced(server):
    await server.start("bazaar")
    game = (await server.table()).match.game
    held, left = game.charms[0], game.deck.cards[0]
    for card in (held, left):
        reply = await server.gm.slash("gm move", what=card, to="discards", **{"from": "deck"})
        assert text_of(reply).startswith("✅")
    assert "Moved: 0 of the charms, named by the GM, from the deck" in server.said()
    assert f"Moved: 1 {left}, from the deck to the discards (0 → 1)" in server.said()
    assert held not in server.shown()
    refused = await server.gm.slash("gm move", what=held, to="deck", **{"from": "discards"})
    assert f"There is no {held} in the discards" in text_of(refused)
    assert "Only this game's GM" in text_of(await server.people[0].slash("gm set", what="tolls", value="on"))


async def test_a_dispute_reaches_the_table_and_the_gm_and_is_limited(server):
    await server.start("bazaar")
    ann = server.people[0]
    await ann.slash("dispute", what="I have **6** coins @everyone")
    assert "**Dispute.**" in text_of(server.posts()[-1])
    assert f"<@{server.gm.id}>" in text_of(server.posts()[-1])
    assert "coins" in text_of(server.gm.dms[-1])
    assert "@everyone" not in server.shown()
    assert "501 characters" in text_of(await ann.slash("dispute", what="x" * 501))
    assert "not playing" in text_of(await server.gm.slash("dispute", what="Hm"))
    replies = [text_of(await ann.slash("dispute", what="Again")) for _ in range(10)]
    assert [reply.startswith("✅") for reply in replies] == [True] * 9 + [False]
