"""`/gm end`, reopening, and publishing the seed."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.tables.records import verify
from bot.tables.records.format import read_record
from rulesets.kernel import Refusal
from tests.support.gm import bids, end, exported, files_of, game_of, publish, rewind, suggested
from tests.support.messages import labels, text_of

SEED = "5e" * 32
DAY = 24 * 3600


def time_left(server, table):
    return [round(deadline.due - server.tables.now()) for deadline in table.deadlines]


async def record_under(post, person):
    return read_record((await files_of(await person.click(post, "Record")))["json"], intact=True)


async def test_ending_asks_first_and_cancel_changes_nothing(server):
    await server.start_bidding()
    state, said = await server.state(), server.said()
    await server.gm.click(await server.gm.slash("gm end"), "Cancel")
    assert (await server.state(), server.said()) == (state, said)


async def test_a_question_about_a_lobby_does_not_end_the_game_that_it_became(server):
    lobby = await server.open()
    asked = await server.gm.slash("gm end")
    await server.gm.click(lobby, "Start")
    assert "End the game" in labels(await server.gm.click(asked, "Close the lobby"))
    assert (await server.table()).status == "running"


async def test_a_closed_lobby_comes_back_with_its_players(server):
    await server.open()
    await server.gm.click(await server.gm.slash("gm end"), "Close the lobby")
    await server.gm.slash("gm reopen")
    await server.gm.click(server.posts()[-1], "Start")
    assert (await server.table()).names == ["ann", "bo", "cy"]
    assert (await server.table()).status == "running"


@pytest.mark.parametrize("way", ["button", "gm reopen", "gm resume", "gm rewind"])
async def test_a_reopened_game_has_its_sealed_bids_its_prompts_and_the_time_that_was_left(server, way):
    await server.start_bidding(pace="live")
    await bids(server, 7)
    await server.env.advance_time(40)
    before = await server.table()
    left = time_left(server, before)
    await end(server)
    assert "Only this game's GM" in text_of(await server.people[0].click(server.posts()[-1], "Reopen"))
    await server.env.advance_time(3600)
    await server.restart()
    if way == "button":
        await server.gm.click(server.posts()[-1], "Reopen")
    elif "Reopen" in labels(reply := await server.gm.slash(way)):
        await server.gm.click(reply, "Reopen")
    after = await server.table()
    assert (after.status, after.stored) == ("running", before.stored)
    assert time_left(server, after) == pytest.approx(left, abs=5)
    assert server.pinged() == server.people[1:]
    assert SEED not in server.shown()
    await server.env.advance_time(left[0] + 5)
    assert "ann pays $7" in server.said()


@pytest.mark.parametrize("ruleset", ["fourd", "fsw4", "sidereal", "ti3"])
async def test_a_paused_game_reopens_paused_and_its_record_verifies_in_the_end(server, ruleset):
    await server.start(ruleset)
    for _ in range(3):
        await server.gm.slash("gm advance")
    await server.gm.slash("gm pause", reason="lunch")
    before = await server.table()
    await server.gm.click(await end(server), "Reopen")
    after = await server.table()
    assert (after.status, after.pause_note, after.deadlines) == ("paused", "lunch", before.deadlines)
    assert after.stored == before.stored
    await end(server)
    await publish(server)
    assert verify.verify(await record_under(server.posts()[-1], server.people[0])).rewinds == 1


async def test_no_rewind_leads_back_to_the_ended_game(server):
    await server.start_bidding()
    await server.gm.click(await end(server), "Reopen")
    for point in await suggested(server.gm, "gm rewind", "to"):
        assert "reopens" not in point
        assert "finished" not in point
    await rewind(server)
    assert (await server.table()).status == "running"
    assert SEED not in server.shown()


async def test_nothing_gives_the_seed_or_a_draw_until_it_is_published_and_then_the_end_is_final(server):
    await server.start_bidding()
    await end(server)
    last, ann = server.posts()[-1], server.people[0]
    record = await record_under(last, ann)
    assert (record.seed, record.draws, record.withheld) == (None, [], True)
    with pytest.raises(Refusal, match="Publish"):
        verify.verify(record)
    assert SEED not in server.shown() + text_of(await ann.slash("log")) + json.dumps(await exported(server))

    await publish(server)
    assert SEED in text_of(server.posts()[-1])
    assert verify.verify(await record_under(server.posts()[-1], ann)).shuffles
    for reply in (await server.gm.slash("gm reopen"), await server.gm.slash("gm rewind")):
        assert "over for good" in text_of(reply)


async def test_players_can_publish_after_a_week(server):
    await server.start_bidding()
    await end(server)
    await server.env.advance_time(6 * DAY)
    assert text_of(await publish(server, person=server.people[0])).startswith("❌")
    await server.env.advance_time(DAY + 60)
    await publish(server, person=server.people[0])
    assert SEED in server.said()


async def test_a_game_that_ends_by_its_rules_publishes_at_once(server):
    await server.start(options="rounds=2")
    while not (await game_of(server)).over:
        await server.gm.slash("gm advance")
    assert SEED in server.said()
    assert labels(server.posts()[-1]) == ["Rematch", "Board", "Record"]
    assert verify.verify(await record_under(server.posts()[-1], server.people[0])).shuffles


async def test_an_older_game_reopens_once_the_newer_one_has_left_its_channel(server):
    await server.start_bidding()
    first = (await server.table()).id
    await end(server)
    last = server.posts()[-1]
    await server.people[0].click(last, "Rematch")
    assert "newer game" in text_of(await server.gm.click(last, "Reopen"))
    await server.people[0].click(await server.people[0].slash("gm end"), "Close the lobby")
    await server.env.advance_time(1)
    await server.gm.click(last, "Reopen")
    assert text_of(await server.people[0].slash("bid", amount=1)).startswith("✅")
    await end(server)
    assert (await server.table()).id == first


async def test_a_seat_that_was_erased_meanwhile_reopens_the_game_paused(server):
    await server.start_bidding()
    await end(server)
    ann = server.people[0]
    await ann.click(await ann.click(await ann.slash("privacy"), "Erase my data…"), "Erase it")
    await server.gm.slash("gm reopen")
    assert (await server.table()).pause == "players absent"


async def test_a_game_that_was_abandoned_unread_reopens_once_it_is_mended(server):
    def store(body):
        with closing(sqlite3.connect(server.database)) as other, other:
            other.execute("UPDATE states SET body = ?", (body,))

    await server.start_bidding()
    await bids(server, 7)
    state = await server.state()
    store(state.replace('"answers":', '"replies":'))
    await server.restart()
    ended = await end(server)
    store(state)
    await server.gm.click(ended, "Reopen")
    await server.gm.slash("gm advance")
    assert "ann pays $7" in server.said()


async def test_an_ended_game_can_be_exported_and_imported_as_it_stood(server):
    await server.start_bidding()
    await bids(server, 7)
    await end(server)
    data = (await files_of(await server.gm.slash("gm export", full=True)))["json"]
    other = server.guild.create_text_channel("other")
    await server.gm.slash("gm import", other, file=("game.json", data))
    await server.gm.slash("gm advance", other)
    assert "ann pays $7" in server.said(other)
