"""A server's managers are in control, and nobody is seated without agreeing."""

import pytest

from bot.handlers.club import server as settings
from bot.handlers.gm.seating import NamedUser
from bot.handlers.request import Request
from rulesets.kernel import Refusal
from tests.support.gm import end, files_of, game_of
from tests.support.members import HOUR, moderator, post_with, services, time_out
from tests.support.messages import pinged_by, text_of
from tests.support.server import Person


@pytest.mark.parametrize("sanction", ["removed", "barred", "timed out"])
async def test_someone_shut_out_cannot_speak_through_the_bot_by_dm(server, sanction):
    await server.start_bidding(pace="post")
    ann = server.people[0]
    assert "✅" in text_of(await ann.dm("1"))
    prompt = ann.request
    if sanction == "removed":
        server.guild.remove_member(ann.member)
    elif sanction == "barred":
        await moderator(server).slash("server bar", user=ann.member.user)
    else:
        time_out(server, ann, HOUR)
    assert "❌" in text_of(await ann.dm("promise bo you are a fool"))
    before = await server.state(), server.shown()
    replies = [
        await ann.dm("2"),
        await ann.dm("undo"),
        await ann.click(prompt, "$2"),
        await ann.slash_in_dm("away", time="1d"),
        await ann.slash_in_dm("back"),
    ]
    assert [text_of(reply) for reply in replies if "nothing changed" not in text_of(reply)] == []
    assert (await server.state(), server.shown()) == before
    assert "fool" not in server.shown()
    assert (await server.table()).players[0].vacant == (sanction != "timed out")
    if sanction == "timed out":
        await server.env.advance_time(HOUR + 1)
        assert "✅" in text_of(await ann.dm("2"))


async def test_a_move_is_not_lost_when_discord_will_not_say_who_is_a_member(server):
    await server.start_bidding()
    server.env.inject_error("GET", f"/guilds/{server.guild.id}/members/{server.people[0].id}", status=503, code=0)
    assert "✅" in text_of(await server.people[0].dm("1"))


async def test_a_bar_takes_someone_out_of_everything_and_outlasts_their_erasure(server):
    ann, mod, other = server.people[0], moderator(server), server.guild.create_text_channel("other")
    await server.start_bidding()
    await ann.slash("game create", other, ruleset="fourd")
    await server.people[1].slash("game join", other)
    assert "2 games" in text_of(await mod.slash("server bar", user=ann.member.user))
    assert (await server.table(other)).gms == [server.people[1].id]
    assert "barred" not in server.shown()
    assert "barred" in text_of(await server.gm.slash("gm substitute", player="bo", user=ann.member))

    await ann.click(await ann.click(await ann.slash("privacy"), "Erase my data…"), "Erase it")
    assert "barred from games on 1 server" in text_of(await ann.slash("privacy"))
    free = server.guild.create_text_channel("free")
    attempts = [
        await ann.slash("game join"),
        await ann.slash("game join", other),
        await ann.slash("game create", free, ruleset="fourd"),
        await ann.slash("game practice", free, ruleset="fourd"),
        await ann.slash("roll", free, dice="d6"),
        await ann.slash("pack upload", file=("cards.csv", b"name")),
        await ann.slash("gm import", free, file=("a.json", b"{}")),
    ]
    assert all("barred" in text_of(reply) for reply in attempts)
    assert server.posts(free) == []
    await mod.slash("server unbar", user=ann.member.user)
    assert "✅" in text_of(await ann.slash("game join", other))


async def test_managers_choose_who_may_open_games_and_where(server):
    await server.start()
    await end(server)
    ann, mod, role = server.people[0], moderator(server), server.guild.create_role("hosts")
    host, games = Person(server, "host"), server.guild.create_text_channel("games")
    server.guild.remove_member(host.member)
    host.member = server.guild.add_member(host.member.user, roles=[role])
    await mod.slash("server creators", role=role)
    assert f"<@&{role.id}>" in text_of(await ann.click(server.posts()[-1], "Rematch"))
    await mod.member.slash(server.channel, "server channels", channel=games)
    await server.restart()
    for command in ("game create", "game practice"):
        assert f"<@&{role.id}>" in text_of(await ann.slash(command, games, ruleset="fourd"))
        assert f"<#{games.id}>" in text_of(await host.slash(command, ruleset="fourd"))
    assert "✅" in text_of(await host.slash("game create", games, ruleset="fourd", thread=True))
    assert f"<#{games.id}>" in text_of(await host.slash("game move"))
    assert "✅" in text_of(await ann.slash("game join", games.threads[0]))
    await mod.slash("server creators")
    await mod.slash("server channels")
    assert "✅" in text_of(await ann.slash("game create", ruleset="fourd"))


async def test_a_server_that_opens_the_command_to_everyone_still_needs_manage_server_for_it(server):
    ann, bo, _ = server.people
    request = Request(services(server), ann.id, "key", guild_id=server.guild.id, channel_id=server.channel.id)
    with pytest.raises(Refusal, match="Manage Server"):
        await settings.bar(request, NamedUser(bo.id, "bo", is_bot=False))
    assert not server.tables.read.club.is_barred(server.guild.id, bo.id)


async def test_a_substitute_is_asked_first_and_hears_nothing_until_they_agree(server):
    await server.start_bidding()
    dee = Person(server, "dee")
    await server.gm.slash("gm substitute", player="ann", user=dee.member)
    offer = post_with(server, "No thanks")
    assert (pinged_by(server.last_sent()), dee.dms, (await server.table()).names[0]) == ({dee.id}, [], "ann")
    assert "❌" in text_of(await Person(server, "eve").click(offer, "Take the seat"))
    await dee.click(offer, "No thanks")
    assert "❌" in text_of(await dee.click(offer, "Take the seat"))
    assert (dee.dms, (await server.table()).names[0]) == ([], "ann")


async def test_an_import_seats_and_dms_nobody_until_they_agree(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    data = (await files_of(await server.gm.slash("gm export", full=True)))["json"]
    other, heard = server.guild.create_text_channel("other"), [len(person.dms) for person in server.people]
    await server.gm.slash("gm import", other, file=("game.json", data))
    assert [len(person.dms) for person in server.people] == heard
    assert (await server.table(other)).people() == []
    offer = post_with(server, "No thanks", other)
    await ann.click(offer, "Take the seat")
    await cy.click(await cy.click(await cy.slash("privacy"), "Erase my data…"), "Erase it")
    await bo.click(offer, "No thanks")
    table = await server.table(other)
    assert (table.status, table.names, table.people()) == ("paused", ["ann", "bo", "Former player"], [0])
    assert len(bo.dms) == heard[1]
    assert "Take this seat" in server.shown(other)
    assert (await game_of(server, other)).phase == "discover"
