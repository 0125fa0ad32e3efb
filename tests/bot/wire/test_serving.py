"""A process's life. Starting one takes seconds, so each test follows one through several things."""

import asyncio

import pytest

from bot.bench import child_process, payloads
from tests.support.club import write_damaged
from tests.support.messages import text_of
from tests.support.wire import ANN, BO, CY, GM

TABLE = 10
SYNC = "PUT", r"/applications/\d+/commands"


async def test_a_game_is_played_stopped_and_taken_up_again(discord, host):
    await host.serve()
    assert {"game", "bid", "gm"} <= {command["name"] for command in discord.commands}
    await discord.start_bidding(TABLE)
    assert (await discord.ask(ANN, TABLE, "bid", amount=4)).startswith("✅")
    await discord.dm(BO, "2")
    await discord.hear_dm(BO, "You can change it")
    await discord.hear(TABLE, f"🔒 ◆ <@{CY}> to bid")

    code, refusal = await host.run("serve")
    assert (code, refusal.count("\n"), "another spacegm is running" in refusal) == (2, 1, True)
    assert len(discord.times_of("GET", "/users/@me")) == 1

    # SIGTERM comes while a move is being answered.
    discord.delay = 0.3
    last = await discord.interact(CY, TABLE, 2, payloads.command("bid", {"amount": 1}))
    await asyncio.sleep(0.1)
    code, output = await host.stop()
    discord.delay = 0
    assert (code, "Stopped. Every game is saved." in output, "Traceback" in output) == (0, True, False)
    assert text_of(last.reply).startswith("✅")
    assert discord.said(TABLE).count("$4 is the highest unique bid") == 1
    assert not host.database.with_name("games.db-wal").exists()

    await host.serve()
    assert len(discord.times_of(*SYNC)) == 1
    board = await discord.ask(ANN, TABLE, "board")
    assert ("Hagglefolk" in board, len(discord.times_of("PATCH", "/webhooks/.*")) > 0) == (True, True)

    # The token is reset while the bot runs.
    await discord.shards[0].socket.close(code=4004)
    code, output = await host.ended()
    assert (code, output.splitlines()[-1].startswith("spacegm: Discord refused DISCORD_TOKEN")) == (2, True)


async def test_buttons_work_and_after_a_restore_old_ones_do_not_reach_another_channels_game(discord, host):
    await host.serve()
    await discord.ask(GM, TABLE, "game create", ruleset="fourd")
    await host.delivered()
    assert (await discord.press(ANN, TABLE, "Join")).startswith("✅ You have joined")
    await discord.hear(TABLE, f"user{ANN}")
    await host.stop()
    host.database.unlink()

    await host.serve()
    await discord.ask(GM, TABLE + 1, "game create", ruleset="ti3")
    assert "That control is out of date" in await discord.press(BO, TABLE, "Join")
    assert host.query("SELECT id, (SELECT count(*) FROM seats) FROM games") == [(1, 0)]


async def test_an_api_that_is_not_discords_exits_1_in_plain_words(discord, host):
    discord.answers["/users/@me"] = "<html>"
    code, output = await host.run("serve")
    assert (code, "Traceback" in output, "the answer is not Discord's" in output) == (1, False, True)


async def test_a_damaged_database_exits_2_so_that_no_supervisor_keeps_restarting(discord, host):
    await write_damaged(host.database)
    code, output = await host.run("serve")
    assert (code, "Traceback" in output, "is damaged" in output) == (2, False, True)


async def test_a_bad_token_exits_2_and_is_not_shown(discord, host):
    code, output = await host.run("serve", DISCORD_TOKEN="stale.token", SPACEGM_LOG_LEVEL="WARNING")
    assert (code, output.count("\n"), "Reset Token" in output, "stale.token" in output) == (2, 1, True, False)
    assert discord.identifies == 0


async def test_a_gateway_that_never_answers_exits_1_in_plain_words(discord, host):
    discord.fail("GET", "/gateway", 503, times=99)
    code, output = await host.run("serve")
    assert (code, output.splitlines()[-1].startswith("spacegm: Discord cannot be reached: its gateway")) == (1, True)


async def test_a_dropped_gateway_is_resumed_and_a_stale_command_is_not_carried_out(discord, host):
    await host.serve(SPACEGM_USER_LIMIT="12")
    await discord.start_bidding(TABLE)
    socket, discord.shards[0].socket = discord.shards[0].socket, None
    await discord.dm(ANN, "3")
    stale = await discord.interact(BO, TABLE, 2, payloads.command("do", {"order": "promise user1 tea"}), age=10)
    await socket.close(code=4000)
    await discord.hear_dm(ANN, "✅ Bid")
    await discord.until(lambda: discord.times_of("POST", f"/interactions/{stale.id}/.*"))
    assert (discord.identifies, discord.resumes) == (1, 1)

    await discord.shards[0].socket.send_json({"op": 9, "d": False})
    await discord.until(lambda: discord.identifies == 2)
    assert (await discord.ask(BO, TABLE, "bid", amount=2)).startswith("✅")
    assert str(stale.id) not in dict(host.journals(TABLE))

    # Twice the limit and more, since the count starts afresh on the minute.
    replies = [await discord.ask(CY, TABLE, "hand") for _ in range(26)]
    assert any("The most is 12 commands, presses and DMs a minute" in reply for reply in replies)
    assert "The most is" not in await discord.ask(GM, TABLE, "game status")


@pytest.mark.parametrize("name", ["SPACEGM_API_URL", "SPACEGM_GATEWAY_URL"])
async def test_no_process_is_started_without_both_loopback_addresses(host, name):
    with pytest.raises(RuntimeError, match=name):
        await host.spawn("--help", **{name: ""})


def test_a_started_process_is_stopped_short_of_any_other_host():
    child_process.stay_on_loopback("socket.connect", (None, ("127.0.0.1", 1)))
    for event in (("socket.getaddrinfo", ("host.invalid", 1)), ("socket.connect", (None, ("host.invalid", 1)))):
        with pytest.raises(RuntimeError, match="may reach only"):
            child_process.stay_on_loopback(*event)
