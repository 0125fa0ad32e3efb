"""Lobbies and idle tables look after themselves, and games can have threads."""

import discord
import pytest

from tests.support.gm import end, game_of
from tests.support.members import DAY, moderator, nudges, post_with, sent_to
from tests.support.messages import labels, pinged_by, text_of
from tests.support.server import Person


async def test_the_gm_is_told_once_when_a_lobby_can_start_and_can_start_it_from_there(server):
    ann, bo, cy = server.people
    lobby = await server.open(people=[ann, bo])
    assert "1 more player" in text_of(lobby)
    assert server.gm.dms == []
    for label in ("Join", "Leave", "Join"):
        await cy.click(lobby, label)
    (told,) = server.gm.dms
    await server.gm.click(told, "Start")
    assert (await server.table()).status == "running"


async def test_a_gm_who_takes_no_dms_is_pinged_in_the_channel(server):
    server.gm.close_dms()
    await server.open()
    assert (pinged_by(server.last_sent()), labels(server.last_sent())) == ({server.gm.id}, ["Start"])


async def test_a_lobby_starts_by_itself_when_full_unless_its_sides_cannot_play(server):
    ann, bo, _ = server.people
    assert "2 to 6 players" in text_of(await server.gm.slash("game create", ruleset="fsw4", start_at=9))
    lobby = await server.open("fsw4", people=[], start_at=2)
    for person in (ann, bo):
        await person.choose(lobby, "Choose your side", "Alien side")
    assert (await server.table()).status == "lobby"
    assert "Nobody is on the Imperial side" in text_of(server.gm.dms[-1])
    await bo.choose(lobby, "Choose your side", "Imperial side")
    assert (await server.table()).status == "running"


async def test_an_idle_lobby_is_nudged_once_kept_by_a_press_and_at_last_closed(server):
    ann = server.people[0]
    await server.open(people=[ann])
    await server.env.advance_time(3 * DAY - 5)
    assert nudges(server) == []
    await server.env.advance_time(3 * DAY)
    assert nudges(server) == [{server.gm.id}]
    assert "❌" in text_of(await server.people[1].click(post_with(server, "Keep it"), "Keep it"))
    await ann.click(post_with(server, "Keep it"), "Keep it")
    await server.env.advance_time(7 * DAY - 5)
    assert ((await server.table()).status, len(nudges(server))) == ("lobby", 2)
    await server.env.advance_time(10)
    assert (await server.table()).status == "finished"
    await ann.click(post_with(server, "Reopen"), "Reopen")
    assert ((await server.table()).status, (await server.table()).names) == ("lobby", ["ann"])


async def test_a_game_that_was_put_away_is_reopened_by_a_player_with_its_sealed_bids(server):
    await server.start_bidding(pace="none")
    ann, bo, cy = server.people
    await ann.dm("7")
    await cy.slash("away", time="10d")
    await server.env.advance_time(24 * DAY - 5)
    assert nudges(server) == []
    await server.env.advance_time(22 * DAY)
    assert nudges(server) == [{bo.id, cy.id, server.gm.id}]
    assert (await server.table()).status == "finished"
    await bo.click(post_with(server, "Reopen"), "Reopen")
    await server.gm.slash("gm advance")
    assert "ann pays $7" in server.said()


async def test_someone_kicked_cannot_rejoin_until_the_gm_lets_them(server):
    ann = server.people[0]
    lobby = await server.open("fsw4", people=[ann])
    await server.gm.choose(lobby, "Kick", "ann")
    assert "kicked" in text_of(await ann.click(lobby, "Join"))
    assert "kicked" in text_of(await ann.choose(lobby, "Choose your side", "Aliens"))
    assert "❌" in text_of(await ann.click(lobby, "More…"))
    await server.gm.click(await server.gm.click(lobby, "More…"), "Let 1 kicked player back in")
    assert "✅" in text_of(await ann.click(lobby, "Join"))


async def test_the_lobbys_further_settings_reach_the_game(server):
    more = await server.gm.click(await server.open(pace="post"), "More…")
    more = await server.gm.choose(more, "Time bank", "3 days each")
    more = await server.gm.choose(more, "Who runs", "vote instead")
    await server.gm.choose(more, "When to start", "3 players")
    table = await server.table()
    assert (table.status, table.bank_seconds, table.gms) == ("running", 3 * DAY, [])


async def test_the_list_of_openings_leaves_out_channels_that_the_asker_cannot_see(server):
    ann = server.people[0]
    hidden = {ann.member: discord.PermissionOverwrite(view_channel=False)}
    secret = server.guild.create_text_channel("secret", overwrites=hidden)
    await server.open(channel=secret, people=[])
    await server.open(people=[ann], pace="48h")
    assert f"<#{secret.id}>" in text_of(await server.gm.slash("game open"))
    listing = text_of(await ann.slash("game open"))
    assert (f"<#{server.channel.id}>" in listing, f"<#{secret.id}>" in listing) == (True, False)
    assert "2 days a move" in listing


async def test_a_server_can_give_each_game_a_thread_and_sides_get_private_ones(server):
    await moderator(server).slash("server threads", default=True)
    people = [*server.people, Person(server, "dee")]
    reply = await server.gm.slash("game create", ruleset="fsw4", start_at=4)
    (thread,) = server.channel.threads
    assert f"<#{thread.id}>" in text_of(reply)
    assert "can read" in server.said(thread)
    for person in people:
        await person.slash("game join", thread)
    assert await server.table() is None

    sides = [side for side in server.channel.threads if side.id != thread.id]
    stored = [server.env.backend.get_channel(side.id) for side in sides]
    assert [side.type for side in stored] == [discord.ChannelType.private_thread.value] * 2

    def members():
        return [[person.name for person in people if person.id in side.thread_members] for side in stored]

    assert members() == [["ann", "cy"], ["bo", "dee"]]
    assert all("can read it" in server.said(side) for side in sides)
    assert text_of(await people[0].slash("game status", sides[0])) == text_of(
        await people[0].slash("game status", thread)
    )
    await people[0].slash("roll", sides[0], dice="d6")
    assert ("rolls" in server.said(sides[0]), "ann rolls" in server.said(thread)) == (True, False)

    people.append(Person(server, "eve"))
    await people[0].click(await people[0].slash("game leave", thread), "Give my seat to someone else")
    await people[-1].slash("game join", thread)
    assert members() == [["cy", "eve"], ["bo", "dee"]]

    await people[0].slash("game practice", ruleset="fourd", level="basic")
    assert len(server.channel.threads) == 4
    await server.gm.slash("game create", ruleset="fourd", thread=False)
    assert (await server.table()).status == "lobby"


@pytest.mark.parametrize("lacking", ["create_public_threads", "create_private_threads"])
async def test_without_the_permissions_a_game_is_played_as_before(server, lacking):
    denied = {server.guild.default_role: discord.PermissionOverwrite(**{lacking: False})}
    channel = server.guild.create_text_channel("plain", overwrites=denied)
    reply = await server.gm.slash("game create", channel, ruleset="fsw4", thread=True, start_at=3)
    venue = channel if lacking == "create_public_threads" else channel.threads[0]
    assert ("Create Public Threads" in text_of(reply)) == (venue is channel)
    for person in server.people:
        await person.slash("game join", venue)
    assert ((await server.table(venue)).status, len(channel.threads)) == ("running", venue is not channel)


async def test_a_refused_command_leaves_no_thread_behind(server):
    for name, options in (("game create", {"pace": "soon"}), ("game practice", {"players": 99})):
        assert "❌" in text_of(await server.gm.slash(name, ruleset="fourd", thread=True, **options))
    assert server.channel.threads == []


async def test_a_rematch_draws_the_sides_afresh(server, monkeypatch):
    ann, bo, _ = server.people
    lobby = await server.open("fsw4", people=[ann, bo])
    await ann.choose(lobby, "Choose your side", "Aliens")
    await server.gm.click(lobby, "Start")
    await end(server)
    await ann.click(server.posts()[-1], "Rematch")
    assert pinged_by(sent_to(server, server.channel)[-2]) == {bo.id}
    await bo.slash("game join")
    monkeypatch.setattr("random.SystemRandom.sample", lambda _, players, count: list(players)[::-1])
    await ann.slash("game start")
    table = await server.table()
    assert [table.names[seat] for seat in table.sides()["Alien side"]] == ["bo"]
    assert not any((await game_of(server)).lobby_roles)
