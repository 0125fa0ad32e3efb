"""Sidereal Confluence through the real bot."""

from random import Random

import pytest

from tests.support.messages import everything_in, labels, text_of


async def trading(server, **settings):
    """Ann has 2 ships, Bo 4 and Cy 4. Ann has the lowest tie-breaker, and Cy the highest."""
    await server.start("sidereal", **settings)
    for person, faction in zip(server.people, ("Eni Et Engineers", "Directorate", "Nomads"), strict=True):
        await person.dm(faction)
    return server.people


def tracks(server):
    return [post for post in server.posts() if " tracks**" in text_of(post)]


@pytest.mark.parametrize("options", ["", "mode=auctioneer", "live_bidding=off advanced_colonies=off"])
async def test_each_mode_is_played_to_its_end_by_buttons(server, options):
    _ann, bo, _ = await trading(server, options=options)
    rng = Random(3)
    await bo.dm("bid 1 on C1")
    while (table := await server.table()).status != "finished":
        person = await server.awaited()
        panel = await person.click(server.posts()[-1], "Your move")
        if "Done" in labels(panel) and rng.random() < 0.4:
            await person.click(panel, "Done")
        else:
            await person.muddle_through(panel, rng)
    assert table.round == 6
    assert " wins **" in server.said()
    assert ("Count your scores at the table" if "auctioneer" in options else "**Final score**") in server.said()
    assert len(tracks(server)) == 5


async def test_one_message_shows_both_tracks_and_only_the_outbid_player_is_pinged(server):
    ann, bo, cy = await trading(server)
    posts, unread = len(server.posts()), len(cy.dms)
    form = await ann.slash("bid", amount=2)
    await ann.choose(form, "On", (await server.table()).match.game.lots[0].name)
    assert len(server.posts()) == posts
    await server.restart()
    await bo.dm("bid 2 on C1")
    (board,) = tracks(server)
    assert "**bo 2**" in text_of(board)
    assert "R1 " in text_of(board)
    assert "ann is outbid, and gets back 2 ships" in text_of(await server.live_post())
    assert "ann is outbid" in text_of(ann.dms[-1]).splitlines()[0]
    assert (len(server.posts()), len(cy.dms)) == (posts, unread)
    assert "ann bids 2 ships" in text_of(await bo.slash("log"))


async def test_a_late_bid_extends_the_close_and_a_late_offer_does_not(server):
    ann, bo, _ = await trading(server)
    await server.env.advance_time(590)
    await ann.dm("bid 1 on C1")
    await server.env.advance_time(110)
    await bo.dm("1g for 1U")
    assert "Trade has closed" not in server.shown()
    await server.env.advance_time(11)
    assert "Trade has closed" in server.said()


async def test_a_trade_is_built_from_menus_and_accepted_once(server):
    ann, bo, _ = await trading(server)
    form = await ann.choose(await ann.slash("trade"), "You give", "ultratech")
    form = await ann.choose(await ann.click(form, "You get…"), "You get", "brown")
    await ann.click(await ann.click(form, "2"), "Send")
    assert "ann gives the taker 1U; the taker gives ann 2b" in text_of(await server.live_post())
    panels = [await bo.slash("play") for _ in "12"]
    replies = [text_of(await bo.click(panel, "Accept #1: give 2 brown, get 1 ultratech"))[0] for panel in panels]
    assert (replies, server.said().count("Trade #1.")) == (["✅", "❌"], 1)


async def test_adjust_is_announced_and_its_points_go_by_dm_alone(server):
    ann, bo, _ = await trading(server)
    await ann.slash("adjust", change="gain 2g 17 VP because service token")
    assert "ann adjusts by hand: gains 2g" in text_of(await server.live_post())
    assert "+17 VP" in text_of(ann.dms[-1])
    seen = [server.shown(), everything_in(await bo.slash("log")), everything_in(await server.gm.slash("board"))]
    assert not any("17 VP" in text for text in seen)


async def test_the_gm_names_a_real_card_and_its_name_stays_text(server):
    ann, _, _ = await trading(server, options="mode=auctioneer")
    assert "Only this game's GM" in text_of(await ann.slash("gm name", space="C1", card="Mine"))
    await server.gm.slash("gm name", space="c1", card="**@here**")
    assert "C1 \\*\\*@\u200bhere\\*\\*" in text_of(tracks(server)[0])
