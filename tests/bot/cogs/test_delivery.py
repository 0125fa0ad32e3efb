"""Whoever must know is told: pings, DMs that fail, pauses, and the order in which messages go."""

import re

import pytest

from tests.support.messages import labels, pinged_by, text_of, without_emojis
from tests.support.windows import at_the_window, open_it


def requests_to(server, method, channel=None, *, pictures=False):
    path = f"/channels/{(channel or server.channel).id}/messages"
    calls = [call for call in server.env.http_requests if call.method == method and call.path.startswith(path)]
    return [call.json for call in calls if pictures or not is_picture_alone(call.json)]


def is_picture_alone(payload):
    return "attachments" in payload and not {"content", "components"} & payload.keys()


def written_and_allowed(payload):
    written = {int(user_id) for user_id in re.findall(r"<@(\d+)>", text_of(payload))}
    return written, {int(user_id) for user_id in payload["allowed_mentions"].get("users", [])}


def fail_dms(server, person, status, code=0, times=None):
    path = f"/channels/{person.member.user.dm_channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code, times=times)


async def open_as_dms_fail(server, people, status, code=0):
    """The window's DM is the first to fail."""
    await open_it(server)
    await server.gm.click(await server.gm.slash("gm rewind"), "Rewind")
    for person in people:
        fail_dms(server, person, status, code)
    await server.gm.slash("gm advance")


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    """simcord sits out any short timer."""
    monkeypatch.setattr("bot.tables.runtime.outbox._RETRY_SECONDS", (20,))


@pytest.mark.pictures
async def test_every_mention_is_allowed_and_every_one_allowed_is_written_in_all_parts_and_edits(server):
    await server.start_bidding()
    ann, bo, cy = server.people
    await ann.dm("1")
    assert pinged_by(requests_to(server, "PATCH")[-1]) == {bo.id, cy.id}
    await server.gm.slash("gm ruling", text="No ping is meant")
    assert ("bo and cy to bid" in without_emojis(text_of(server.last_sent())), server.pinged()) == (True, [])
    async with server.tables.transaction(1) as transaction:
        for _ in range(5):
            transaction.match.game.announce("word " * 150)
        transaction.ping += [0, 1]
        transaction.ping_gm = True
    await server.env.bot.get_cog("Play").services.outbox.idle()
    assert [pinged_by(part) for part in requests_to(server, "POST")[-3:]] == [
        set(),
        set(),
        {ann.id, bo.id, server.gm.id},
    ]
    for payload in requests_to(server, "POST") + requests_to(server, "PATCH"):
        written, allowed = written_and_allowed(payload)
        assert written == allowed
    pictures = list(filter(is_picture_alone, requests_to(server, "PATCH", pictures=True)))
    assert {tuple(picture["allowed_mentions"]["parse"]) for picture in pictures} == {()}
    assert f"<@{cy.id}>" not in text_of(await ann.slash("game status"))


async def test_a_substitute_who_is_not_awaited_is_pinged(server):
    await server.start_bidding()
    await server.people[0].dm("1")
    await server.gm.slash("gm substitute", player="ann", user=server.gm.member)
    assert pinged_by(server.last_sent()) == {server.gm.id}


async def test_the_pings_of_a_rejected_post_still_arrive_and_a_second_rejection_ends_it(server):
    await server.start_bidding()
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=200000, times=1)
    await server.people[0].slash("dispute", what="something rude")
    assert ("AutoMod" in text_of(server.posts()[-1]), pinged_by(server.last_sent())) == (True, {server.gm.id})
    server.gm.close_dms()
    server.env.inject_error("POST", path, status=400, code=200000, times=None)
    await server.people[0].slash("dispute", what="ruder")
    assert await server.tables.read.lanes() == []


@pytest.mark.parametrize("fault", [(400, 40003), (503, 0), (403, 40004), (403, 50007)])
async def test_a_window_whose_dm_fails_is_called_in_the_channel_alike_whoever_was_awaited(server, fault):
    ann, bo, cy = await at_the_window(server)
    await cy.do("waive tolls")
    await open_as_dms_fail(server, [ann, bo], *fault)
    opened = len(server.posts())
    assert server.pinged() == []
    await server.env.advance_time(21)
    (call,) = server.posts()[opened:]
    assert (server.pinged(), re.search(r"\b(ann|bo|cy)\b", text_of(call))) == ([ann, bo, cy], None)
    await server.env.advance_time(30)
    assert "Object" in labels(await ann.click(call, "Your move"))
    assert not any(player.dms_closed for player in (await server.table()).players)
    await server.env.advance_time(20)
    assert "The toll is 2" in server.said()


async def test_with_no_clock_a_window_whose_dm_fails_is_called_at_once(server):
    people = await at_the_window(server, pace="none")
    await open_as_dms_fail(server, people[:1], 403, 50007)
    assert server.pinged() == people


async def test_a_window_does_not_close_before_its_dm_has_been_tried_again(server, monkeypatch):
    monkeypatch.setattr("bot.tables.runtime.outbox._RETRY_SECONDS", (80,))
    ann, _, _ = await at_the_window(server)
    await open_as_dms_fail(server, [ann], 503)
    server.env.backend.faults.clear()
    await server.env.advance_time(80 + 40)
    assert "The toll is" not in server.shown()
    assert text_of(await ann.click(ann.request, "Object")).startswith("✅")


async def test_a_sealed_bid_whose_dm_fails_is_called_again_with_its_full_time(server):
    cy = server.people[2]
    fail_dms(server, cy, 403, 40004)
    await server.start_auction()
    await server.env.advance_time(21)
    assert "Not all of my DMs" in text_of(server.posts()[-1])
    assert cy in server.pinged()
    await server.env.advance_time(290)
    assert ("Bids:" in server.shown(), (await server.table()).players[2].dms_closed) == (False, False)


async def test_closed_dms_are_announced_with_a_ping_and_open_again_once_one_arrives(server):
    await server.start_bidding()
    cy = server.people[2]
    fail_dms(server, cy, 403, 50007, times=1)
    await server.gm.slash("gm whisper", player="cy", text="one")
    assert (server.pinged(), (await server.table()).players[2].dms_closed) == ([cy], True)
    await server.gm.slash("gm whisper", player="cy", text="two")
    assert not (await server.table()).players[2].dms_closed


async def test_a_notice_for_a_gm_who_takes_no_dms_is_posted(server):
    server.gm.close_dms()
    await server.start_bidding()
    async with server.tables.transaction(1) as transaction:
        transaction.change_player(2, missed=2)
    await server.env.advance_time(301)
    (notice,) = [post for post in requests_to(server, "POST") if "has missed 3" in text_of(post)]
    assert pinged_by(notice) == {server.gm.id}


async def everywhere(server, person):
    replies = [await person.slash(name) for name in ("play", "game status", "catchup", "game list")]
    return [text_of(reply) for reply in (*replies, await person.dm("1"), server.posts()[-1])]


async def test_the_gms_pause_gives_its_reason_everywhere_after_a_restart_and_no_player_can_end_it(server):
    await server.start_bidding()
    await server.gm.slash("gm pause", reason="dinner")
    await server.restart()
    ann = server.people[0]
    for text in [*await everywhere(server, ann), text_of(await ann.slash("back"))]:
        assert ("dinner" in text, "/gm resume" in text, "/back" in text) == (True, True, False)
    await server.gm.slash("gm resume")
    assert ((await server.table()).pause, (await server.table()).pause_note) == (None, "")


async def test_a_deserted_game_says_everywhere_that_a_player_can_continue_it(server):
    await server.start_bidding()
    await server.env.advance_time(3600)
    assert server.pinged() == server.people
    for text in await everywhere(server, server.people[0]):
        assert ("three deadlines" in text, "/back" in text) == (True, True)


async def test_the_dm_that_stands_in_for_a_lost_reply_has_its_files(server):
    await server.start_bidding()
    server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015, times=1)
    await server.gm.member.slash(server.channel, "gm export")
    stand_in = server.gm.dms[-1]
    assert "lost my reply" in text_of(stand_in)
    assert any(file.filename.endswith(".json") and file.size for file in stand_in.attachments)


@pytest.mark.parametrize(("pace", "outage", "edits"), [("post", 6, 0), ("live", 6, 0), ("live", 100, 1)])
async def test_an_outage_edits_a_post_only_if_its_deadline_moves_noticeably(server, pace, outage, edits):
    await server.start_bidding(pace=pace)
    (before,), earlier = (await server.table()).deadlines, len(requests_to(server, "PATCH"))
    server.env.bot.dispatch("disconnect")
    await server.env.advance_time(outage)
    server.env.bot.dispatch("resumed")
    await server.env.advance_time(1)
    assert len(requests_to(server, "PATCH")) - earlier == edits
    assert (await server.table()).deadlines[0].due - before.due == pytest.approx(outage, abs=1)
