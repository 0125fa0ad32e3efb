"""A channel that refuses posts or has gone, and moving a game to another."""

import json

import discord
import pytest

from tests.support.messages import pinged_by, text_of
from tests.support.server import Person

PRIVATE_THREAD = 12


def refuse_posts(server, status, code):
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        server.env.inject_error(method, f"/channels/{server.channel.id}/{path}", status=status, code=code, times=None)


def thread_in(server, **how):
    made = server.env.backend.create_thread(server.channel.id, "thread", server.gm.id, **how)
    for person in (server.gm, *server.people):
        server.env.backend.add_thread_member(made.id, person.id)
    return next(thread for thread in server.channel.threads if thread.id == made.id)


async def delete(server, channel):
    server.env.backend.delete_channel(channel.id)
    await server.env.settle()


@pytest.mark.parametrize(
    ("status", "code", "cure"),
    [(403, 50013, "Send Messages"), (403, 50001, "mention me"), (400, 50083, "archived"), (403, 160005, "unlock")],
)
async def test_refused_posts_are_explained_to_all_and_tried_again_with_no_gm(server, status, code, cure):
    server.gm.close_dms()
    await server.start_bidding()
    ann, bo, _ = server.people
    refuse_posts(server, status, code)
    await ann.dm("promise bo tea")
    await server.env.advance_time(2 * 3600)
    assert [cure in text_of(message) for message in bo.dms].count(True) == 1
    for reply in (await bo.slash_in_dm("game list"), await bo.dm("2"), await bo.slash_in_dm("back")):
        assert cure in text_of(reply)
    server.env.backend.faults.clear()
    await server.env.advance_time(3600)
    assert (server.said().count("tea"), cure in server.shown()) == (1, False)
    assert ("/back" in text_of(server.posts()[-1]), server.pinged()) == (True, server.people)
    await bo.slash("back")
    assert ((await server.table()).status, "Bids:" in server.shown()) == ("running", False)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_pauses_its_game_at_once_and_it_goes_on_in_another(server, in_thread):
    old = thread_in(server) if in_thread else server.channel
    await server.start_bidding(old)
    ann, bo, cy = server.people
    await ann.dm("1")
    await delete(server, old)
    await server.restart()
    await server.env.advance_time(3600)
    for person in (server.gm, ann, bo, cy):
        assert ["/game move" in text_of(message) for message in person.dms].count(True) == 1
    new = server.guild.create_text_channel("new")
    assert "not the GM" in text_of(await ann.slash("game move", new))
    assert "/gm resume" in text_of(await server.gm.slash("game move", new))
    assert f"<#{new.id}>" in text_of(bo.dms[-1])
    await server.gm.slash("gm resume", new)
    await bo.dm("2")
    await cy.slash("bid", new, amount=3)
    assert "cy pays $3" in server.said(new)


async def test_a_move_takes_unsent_posts_along_and_is_refused_where_there_is_a_game(server):
    new = server.guild.create_text_channel("new")
    await server.start_bidding()
    refuse_posts(server, 403, 50013)
    await server.people[0].dm("promise bo tea")
    await server.open(channel=new)
    assert "already has a game" in text_of(await server.gm.slash("game move", new))
    async with server.tables.transaction(2) as transaction:
        transaction.close_lobby()
    await server.env.advance_time(1)
    await server.gm.slash("game move", new)
    assert ((await server.table(new)).id, await server.table()) == (1, None)
    assert 0 < server.said(new).index("tea") < server.said(new).index("moves the game")
    assert await server.tables.read.lanes() == []
    async with server.tables.transaction(1) as transaction:
        transaction.match.end()
    assert (await server.table(new)).id == 1


async def test_a_running_game_moves_on_unpaused_and_its_old_channel_and_buttons_point_to_the_new(server):
    second, new = (server.guild.create_text_channel(name) for name in ("second", "new"))
    await server.start_bidding()
    await server.open(channel=second)
    old_post, ann = server.posts()[-1], server.people[0]
    assert "Say which" in text_of(await server.gm.slash("game move", new))
    offered = await server.gm.member.autocomplete(new, "game move", "game", "round")
    await server.gm.slash("game move", new, game=offered[0]["value"])
    assert f"<#{new.id}>" in text_of(server.posts()[-1])
    assert f"<#{new.id}>" in text_of(await ann.click(old_post, "Your move"))
    await ann.dm("1")
    assert "Answered: ann" in text_of(server.posts(new)[-1])


async def test_a_lobby_can_be_moved_from_a_deleted_channel(server):
    await server.open()
    await delete(server, server.channel)
    new = server.guild.create_text_channel("new")
    await server.gm.slash("game move", new)
    await server.gm.click(server.posts(new)[-1], "Start")
    assert (await server.table(new)).status == "running"


async def test_after_removal_from_a_server_the_gm_has_the_record_and_can_go_to_another(server):
    await server.start_bidding()
    ann, bo, _ = server.people
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert ["removed from" in text_of(person.dms[-1]) for person in (server.gm, ann)] == [True, True]
    assert "Only this game's GM" in text_of(await ann.slash_in_dm("game record", full=True))
    reply = await server.gm.slash_in_dm("game record", full=True)
    (record,) = [file for file in reply.attachments if file.filename.endswith(".json")]
    assert json.loads(await record.read())["state"]
    assert "full record" in text_of(ann.dms[-1])

    other = server.env.create_guild()
    new = other.create_text_channel("new")
    gm, *_ = [other.add_member(person.member.user) for person in (server.gm, ann, bo)]
    await gm.slash(new, "game move")
    table = await server.table(new)
    assert (table.guild_id, table.status, table.names) == (other.id, "paused", ["ann", "bo", "cy"])
    assert "Not on this server: cy" in server.said(new)


async def test_in_a_private_thread_nothing_is_begun_until_the_bot_is_let_in(server):
    parent = server.env.bot.get_channel(server.channel.id)
    await parent.set_permissions(parent.guild.me, overwrite=discord.PermissionOverwrite(manage_threads=False))
    thread = thread_in(server, type=PRIVATE_THREAD)
    assert "Mention me" in text_of(await server.gm.slash("game create", thread, ruleset="fourd"))
    assert await server.table(thread) is None
    server.env.backend.add_thread_member(thread.id, server.env.bot.user.id)
    await server.start_bidding(thread)
    assert "to bid" in server.said(thread)


async def test_a_post_that_cannot_be_edited_in_an_archived_thread_is_sent_anew_with_no_ping(server):
    await server.start_bidding()
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/*", status=400, code=50083, times=1)
    await server.people[0].dm("1")
    assert ("Answered: ann" in text_of(server.last_sent()), pinged_by(server.last_sent())) == (True, set())


async def test_a_co_gm_is_told_too_and_a_server_manager_can_move_only_a_stranded_game(server):
    await server.start_bidding()
    co_gm, manager = Person(server, "dee"), Person(server, "mod")
    role = server.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
    server.env.backend.add_member_role(server.guild.id, manager.id, role.id)
    await server.gm.slash("gm role add", user=co_gm.member)
    new = server.guild.create_text_channel("new")
    assert "not the GM" in text_of(await manager.slash("game move", new))
    await delete(server, server.channel)
    assert "has been deleted" in text_of(co_gm.dms[-1])
    await manager.slash("game move", new)
    assert "A server manager moves the game" in server.said(new)


async def test_a_finished_games_refused_post_does_not_silence_the_next_game_unseen(server):
    await server.start_bidding()
    refuse_posts(server, 403, 50001)
    async with server.tables.transaction(1) as transaction:
        transaction.match.end()
    await server.gm.slash("game practice", ruleset="fourd", level="basic")
    assert ((await server.table()).id, (await server.table()).status) == (2, "paused")
    assert any("/game record has its last results" in text_of(message) for message in server.gm.dms)


async def test_a_move_in_a_locked_thread_is_refused_with_the_cure(server):
    thread = thread_in(server)
    await server.start_bidding(thread)
    parent = server.env.bot.get_channel(server.channel.id)
    await server.env.bot.get_channel(thread.id).edit(locked=True)
    await parent.set_permissions(parent.guild.me, overwrite=discord.PermissionOverwrite(manage_threads=False))
    before = await server.state(thread)
    assert "unlock this thread" in text_of(await server.people[0].slash("bid", thread, amount=1))
    assert await server.state(thread) == before
