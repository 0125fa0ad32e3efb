import pytest

from tests.support.messages import text_of


@pytest.mark.parametrize(("pace", "allowed", "warning"), [("live", 300, 60), ("post", 86400, 14400)])
async def test_the_silent_are_warned_and_then_defaulted(server, pace, allowed, warning):
    await server.start_bidding(pace=pace)
    ann, bo, cy = server.people
    assert f"<t:{int(server.env.now().timestamp()) + allowed}:R>" in text_of(server.posts()[-1])
    await ann.dm("2")
    await server.env.advance_time(allowed - warning + 1)
    assert "Time is nearly up" in text_of(server.posts()[-1])
    assert server.pinged() == [bo, cy]
    await server.env.advance_time(warning - 20)
    assert "Bids:" not in server.shown()
    await server.env.advance_time(20)
    assert "ann pays $2" in server.said()
    assert await server.awaited() is ann


async def test_with_no_clock_a_game_waits_and_the_bot_is_idle(server):
    await server.start_bidding(pace="none")
    before, requests = await server.state(), len(server.env.http_requests)
    await server.env.advance_time(13 * 86400)
    assert (await server.state(), len(server.env.http_requests)) == (before, requests)
    assert "<t:" not in server.shown()


async def test_clocks_and_sealed_bids_survive_a_restart(server):
    await server.start_bidding()
    await server.people[2].dm("4")
    await server.env.advance_time(200)
    await server.restart()
    await server.env.advance_time(90)
    assert "Bids:" not in server.shown()
    await server.env.advance_time(11)
    assert "cy pays $4" in server.said()


async def test_a_pause_stops_moves_and_the_clock_and_resuming_gives_back_the_time_left(server):
    await server.start_bidding()
    await server.env.advance_time(100)
    await server.gm.slash("gm pause")
    ann = server.people[0]
    assert "paused" in text_of(await ann.click(ann.dms[-1], "$1"))
    assert "paused" in text_of(await ann.dm("1"))
    await server.env.advance_time(5000)
    await server.restart()
    await server.gm.slash("gm resume")
    await server.env.advance_time(190)
    assert "Bids:" not in server.shown()
    await server.env.advance_time(11)
    assert "Bids:" in server.said()


async def test_a_live_argument_is_cut_off_after_two_minutes(server):
    await server.start_bidding()
    await (await server.advance_to("propose")).do("propose truce")
    await server.env.advance_time(110)
    assert "argue the case" in text_of(server.posts()[-1])
    await server.env.advance_time(11)
    assert "to vote on the edict" in text_of(server.posts()[-1])
