"""When Discord, or a ruleset, says no."""

import sqlite3
from contextlib import closing

import discord
import pytest

from rulesets.fourd.phases.discover import GoFirst
from tests.support.gm import end
from tests.support.messages import text_of, without_emojis


async def deny(server, **permissions):
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(**permissions))
    await server.env.settle()


async def test_no_game_is_made_where_the_bot_cannot_post(server):
    await deny(server, send_messages=False)
    assert "give me: Send Messages" in text_of(await server.gm.slash("game create", ruleset="fourd"))
    assert await server.table() is None


async def test_a_permission_lost_mid_game_refuses_moves_then_pauses_and_loses_no_message(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    await ann.dm("1")
    await bo.dm("2")
    # While the live post stands, it can be edited with no permission.
    await server.env.bot.get_channel(server.channel.id).get_partial_message(server.posts()[-1].id).delete()
    await deny(server, send_messages=False)
    before = await server.state()
    assert "give me: Send Messages" in text_of(await cy.slash("bid", amount=3))
    assert await server.state() == before
    await cy.dm("3")
    assert "I need Send Messages" in text_of(server.gm.dms[-1])
    assert (await server.table()).status == "paused"
    await deny(server, send_messages=True)
    assert "cy pays $3" in server.said()
    assert text_of(await server.gm.slash("gm resume")).startswith("✅")


async def test_without_attach_files_the_board_is_text(server):
    await server.start_bidding()
    await deny(server, attach_files=False)
    board = await server.people[0].slash("board")
    assert (board.attachments, "Hagglefolk" in text_of(board)) == ([], True)


async def test_results_held_up_by_an_outage_arrive_in_order_after_a_restart(server, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.outbox._RETRY_SECONDS", (30,))
    await server.start_bidding()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=1)
    await server.gm.slash("gm adjust", player="ann", what="money", amount=1)
    await server.gm.slash("gm adjust", player="ann", what="money", amount=2)
    assert "→" not in server.shown()
    await server.restart()
    assert [without_emojis(text_of(post)).splitlines()[1] for post in server.posts()[-2:]] == [
        "ann: money 9 → 10.",
        "ann: money 10 → 12.",
    ]


async def test_a_failed_post_is_tried_again(server, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.outbox._RETRY_SECONDS", (30,))
    await server.start_bidding()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=500, times=2)
    await server.gm.slash("gm penalize", player="ann")
    await server.env.advance_time(61)
    assert server.said().count("ann is **Penalized**") == 1


async def test_a_message_that_automod_blocks_does_not_stop_the_next(server):
    await server.start_bidding()
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/*", status=400, code=200000, times=1)
    await server.people[0].dm("promise bo something rude")
    await server.people[0].dm("promise bo something nice")
    assert "AutoMod" in text_of(server.gm.dms[-1])
    assert "something nice" in server.said()


async def test_a_deleted_message_is_posted_anew(server):
    await server.start_bidding()
    await server.posts()[-1].delete()
    await server.people[0].dm("1")
    assert "Answered: ann" in text_of(server.posts()[-1])


@pytest.fixture
def broken_rule(monkeypatch):
    def run(self, game):
        game.empires[0].money = 999
        raise ZeroDivisionError

    monkeypatch.setattr(GoFirst, "run", run)


async def test_a_bug_in_the_rules_spoils_only_that_move(server, broken_rule, logged_errors):
    await server.start_bidding()
    ann, bo, cy = server.people
    await ann.dm("1")
    await bo.dm("2")
    before = await server.state()
    assert "went wrong on my side" in text_of(await cy.dm("3"))
    assert await server.state() == (await server.table()).match.dump() == before
    logged_errors.append("A request failed in game 1")


async def test_a_bug_at_a_deadline_pauses_the_game_and_tells_the_gm(server, broken_rule, logged_errors):
    await server.start_bidding()
    await server.people[0].dm("1")
    await server.env.advance_time(3600)
    assert (await server.table()).status == "paused"
    assert "paused the game" in text_of(server.gm.dms[-1])
    for message in (server.posts()[-1], await server.people[1].slash("play")):
        assert ("I hit an error" in text_of(message), "/gm resume" in text_of(message)) == (True, True)
    logged_errors.append("Game 1 could not be moved on by its clock")


async def test_nobody_is_defaulted_while_posts_cannot_get_through(server, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.outbox._RETRY_SECONDS", (400,))
    await server.start_bidding()
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=3)
    await server.gm.slash("gm advance")
    before = await server.state()
    await server.env.advance_time(1200 + 230)
    assert await server.state() == before
    assert "Bids:" in server.said()
    await server.env.advance_time(71)
    assert "Time is up" in server.said()


async def test_nobody_is_defaulted_while_the_gateway_is_down(server):
    await server.start_bidding()
    server.env.bot.dispatch("disconnect")
    await server.env.advance_time(1000)
    assert "Bids:" not in server.shown()
    server.env.bot.dispatch("resumed")
    await server.env.advance_time(301)
    assert "Bids:" in server.said()


async def test_the_gm_is_told_when_the_lobby_cannot_be_posted(server):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50001, times=1)
    await server.gm.slash("game create", ruleset="fourd")
    assert "I need View Channel" in text_of(server.gm.dms[-1])


async def test_the_gm_can_end_a_game_that_will_not_load_and_use_its_channel_again(server, logged_errors):
    await server.start_bidding()
    with closing(sqlite3.connect(server.database)) as other, other:
        other.execute("""UPDATE states SET body = '{"version": 1, "caretaken":[]}'""")
    await server.restart()
    assert "Only this game's GM" in text_of(await server.people[0].slash("gm end"))
    assert "ended with no score" in text_of(await end(server))
    await server.start_bidding()
    assert text_of(await server.people[0].slash("bid", amount=1)).startswith("✅")
