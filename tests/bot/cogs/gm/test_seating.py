"""Clocks that allow for people, changes of seat, catching up, dice and privacy."""

import re
from pathlib import Path

import pytest

from tests.support.gm import bids, game_of, rewind, substitute
from tests.support.messages import text_of
from tests.support.server import Person

HOUR = 3600


def reminders(server):
    return server.said().count("Time is nearly up")


async def test_an_extension_moves_the_deadline_and_its_reminder(server):
    await server.start_bidding()
    await server.env.advance_time(250)
    await server.gm.slash("gm extend", time="2d")
    await server.restart()
    await server.env.advance_time(48 * HOUR + 40)
    assert (reminders(server), "Bids:" in server.said()) == (2, False)
    await server.env.advance_time(11)
    assert "Bids:" in server.said()


async def test_the_pace_changes_in_play_and_a_window_follows_it(server):
    await server.start("bazaar", pace="none")
    await server.gm.slash("gm set", what="tolls", value="yes")
    assert "no clock" in text_of(await server.gm.slash("gm extend", time="1h"))
    await server.gm.slash("game pace", pace="post")
    for person in server.people:
        await person.do("waive tolls")
    while not (await server.table()).match.prompts()[0].anonymous:
        await server.gm.slash("gm advance")
    assert ((await game_of(server)).pace, (await game_of(server)).timed) == ("post", True)
    await server.gm.slash("game pace", pace="none")
    assert "The toll is 2" in server.said()


async def test_time_cut_off_from_discord_is_added_to_the_deadline(server):
    await server.start_bidding()
    await server.env.advance_time(10)
    server.env.bot.dispatch("disconnect")
    await server.env.advance_time(280)
    server.env.bot.dispatch("resumed")
    await server.env.advance_time(280)
    assert "Bids:" not in server.shown()
    await server.env.advance_time(11)
    assert "Bids:" in server.said()


async def test_a_reminder_waits_for_someone_who_is_away_and_comes_before_quiet_hours(server):
    """The game starts at midnight UTC, and the usual reminder is at 20:00."""
    await server.start_bidding(pace="post")
    ann, bo, cy = server.people
    await ann.slash("away", time="22h")
    await bo.slash_in_dm("away", daily="9pm to 7am", utc_offset=2.0)
    assert "ann is away for 22 hours" in server.said()
    assert "ann is away, and back <t:" in text_of(await cy.slash("game status"))
    await server.restart()
    for hours, person, count in ((18.6, bo, 1), (1.5, cy, 2), (2, ann, 3), (1.8, ann, 3)):
        await server.env.advance_time(hours * HOUR)
        assert (server.pinged(), reminders(server)) == ([person], count)


async def test_reminders_stop_for_a_player_who_keeps_missing_and_the_gm_is_told_once(server):
    await server.start_bidding()
    ann, bo, _cy = server.people
    for missed in range(5):
        await ann.do("bid 1")
        await bo.do("bid 2")
        before = reminders(server)
        await server.env.advance_time(299)
        assert reminders(server) - before == (missed < 3)
        await server.env.advance_time(3)
        await server.gm.click(await server.gm.slash("gm rewind", to="discover"), "Rewind")
    assert [text_of(message).count("cy has missed 3 deadlines") for message in server.gm.dms[1:]] == [1]


async def test_a_game_that_everyone_has_left_pauses_itself_and_any_player_wakes_it(server):
    await server.start_bidding()
    await server.env.advance_time(30 * 24 * HOUR)
    table = await server.table()
    assert (table.status, table.round, server.said().count("Time is up")) == ("paused", 1, 2)
    assert "so I paused the game" in text_of(server.gm.dms[-1])
    await server.people[1].slash("back")
    await server.env.advance_time(299)
    assert ((await server.table()).status, server.said().count("Time is up")) == ("running", 2)

    await server.gm.slash("gm pause")
    await server.people[1].slash("back")
    assert (await server.table()).status == "paused"


async def test_a_substitute_gets_the_seat_and_its_secrets_and_the_old_player_loses_them(server):
    await server.start_bidding()
    ann, dee = server.people[0], Person(server, "dee")
    await ann.dm("7")
    old = ann.request
    await substitute(server, "ann", dee)
    assert "Bid: $7" in text_of(dee.request)
    for reply in (await ann.click(old, "$1"), await ann.slash("hand"), await ann.slash("catchup"), await ann.do("1")):
        assert "You are not playing" in text_of(reply)
    await dee.dm("5")
    await server.gm.slash("gm advance")
    assert "dee pays $5" in server.said()
    await substitute(server, "bo", dee)
    assert "know more than one hand" in text_of(server.posts()[-1])


async def test_a_caretaker_answers_at_once_until_the_player_is_back(server):
    await server.start_bidding()
    for name in ("bo", "cy"):
        await server.gm.slash("gm substitute", player=name)
    assert "nobody would be playing" in text_of(await server.gm.slash("gm substitute", player="ann"))
    await bids(server, 9)
    assert "ann pays $9" in server.said()
    assert "A caretaker is playing for you" in text_of(await server.people[1].slash("catchup"))
    await server.people[1].slash_in_dm("back")
    await server.gm.slash("gm advance")
    assert await server.awaited() is server.people[1]


async def test_catchup_and_the_game_list_say_what_is_owed_by_when_and_what_silence_does(server):
    other = server.guild.create_text_channel("slow")
    await server.start_bidding(other, pace="post")
    await server.start_bidding()
    ann, bo, cy = server.people
    listing = text_of(await ann.slash_in_dm("game list")).splitlines()
    assert f"<#{server.channel.id}>" in listing[1]
    assert "**waiting for you** to bid for first pick, due <t:" in listing[1]
    await ann.do("3")
    assert "You owe nothing now" in text_of(await ann.slash("catchup"))
    await bo.do("2")
    await server.gm.slash("gm whisper", player="bo", text="psst")
    await cy.do("1")
    text = text_of(await ann.slash("catchup"))
    assert re.search(r"You are to\*\* pick a card, due <t:\d+:R>.\nIf you stay silent: Pick: ", text)
    assert ("Bids:" in text, "Seating" in text, "psst" in text) == (True, False, False)
    assert "psst" in text_of(await bo.slash("catchup"))


async def test_dice_are_rolled_in_the_open_with_or_without_a_game(server):
    ann = server.people[0]

    def last_roll():
        found = re.match(
            r"🎲 ann rolls 3d10\+1.*: \((\d+), (\d+), (\d+)\) \+ 1 = \*\*(\d+)", text_of(server.posts()[-1])
        )
        *faces, total = map(int, found.groups())
        return all(1 <= face <= 10 for face in faces) and total == sum(faces) + 1

    await ann.slash("roll", dice="3D10 + 1")
    assert last_roll()
    await server.start_bidding()
    await ann.slash("roll", dice="3d10+1", **{"for": "@everyone"})
    assert last_roll()
    assert "@everyone" not in server.shown()
    assert "rolls 3d10" in text_of(await ann.slash("log"))
    assert "You roll d6" in text_of(await ann.slash_in_dm("roll", dice="d6"))
    replies = [text_of(await ann.slash_in_dm("roll", dice="100d1000")) for _ in range(18)]
    assert ["The most is 20" in each for each in replies[-2:]] == [False, True]


async def erase(person):
    return await person.click(await person.click(await person.slash_in_dm("privacy"), "Erase my data…"), "Erase it")


@pytest.mark.parametrize("ruleset", ["fourd", "sidereal"])
async def test_erasing_a_user_leaves_no_trace_in_the_file_and_the_others_play_on(server, ruleset):
    zed, lobby = Person(server, "Zaphod"), server.guild.create_text_channel("lobby")
    await server.open(ruleset, lobby, [zed, server.people[0]])
    await server.start(ruleset, people=[*server.people, zed], pace="none")
    await server.gm.slash("gm role add", user=zed.member)
    await server.gm.slash("gm advance")
    await zed.slash("away", time="1d")
    await server.gm.slash("gm substitute", player="Zaphod")
    await substitute(server, "Zaphod", zed)
    await server.gm.slash("gm adjust", player="Zaphod", what="VP", amount=1)
    await rewind(server)
    shown = text_of(await zed.slash("privacy"))
    assert f"your id, {zed.id}, in 2 games" in shown
    assert "GM, playing as Zaphod" in shown
    assert "erased from 2 games" in text_of(await erase(zed))
    assert "nothing about you" in text_of(await zed.slash("privacy"))
    assert (await server.table(lobby)).names == ["ann"]
    assert "You are not playing" in text_of(await zed.slash("hand"))
    assert 3 not in (await server.table()).waiting
    for _ in range(4):
        await server.gm.slash("gm advance")
    assert "Former player" in text_of(await server.people[0].slash("board"))

    await server.restart()
    stored = b"".join(each.read_bytes() for each in Path(server.database).parent.glob("games.db*"))
    assert b"ann" in stored
    for trace in (b"Zaphod", str(zed.id).encode(), zed.id.to_bytes(8)):
        assert trace not in stored


async def test_a_game_outlives_its_erased_gm_and_is_deleted_with_its_last_player(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    await erase(server.gm)
    assert "GM: nobody" in text_of(await ann.slash("game status"))
    await ann.slash("dispute", what="anyone?")
    await ann.slash("gm role takeover")
    assert text_of(await ann.slash("gm advance")).startswith("✅")
    for person in (bo, cy, ann):
        await erase(person)
    await server.restart()
    table = await server.table()
    assert (table.status, await server.state(), await server.tables.read.journals(table.id)) == ("finished", None, [])
