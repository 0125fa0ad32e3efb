"""A bot in too many servers for one connection."""

import asyncio

from bot.bench import payloads
from bot.bench.loopback import Session
from tests.support.wire import ANN, BO

HELD, FREE = 10, 11


async def test_it_takes_the_shards_that_discord_asks_for_and_holds_only_the_games_of_one_that_is_down(
    discord, host, monkeypatch
):
    def due(channel):
        return host.query("SELECT due FROM deadlines JOIN games ON game = id WHERE channel_id = ?", channel)[0][0]

    discord.shards = [Session() for _ in range(3)]
    await host.serve()
    await discord.until(lambda: discord.identifies == 3)
    for shard, channel in ((1, HELD), (2, FREE)):
        monkeypatch.setattr(payloads, "GUILD", shard << 22)
        await discord.start_bidding(channel, offset=10 * shard)
    await host.delivered()
    before = due(HELD), due(FREE)
    looks_for_missed_dms = len(discord.times_of("GET", r"/channels/\d+/messages"))

    # A shard that must identify afresh waits 5 seconds first.
    await discord.shards[1].socket.send_json({"op": 9, "d": False})
    await discord.dm(ANN + 20, "3")
    assert (await discord.ask(BO + 20, FREE, "bid", amount=2)).startswith("✅")
    await discord.until(lambda: discord.identifies == 4)
    await discord.hear_dm(ANN + 20, "✅ Bid")
    async with asyncio.timeout(30):
        while due(HELD) == before[0]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert due(FREE) == before[1]
    assert len(discord.times_of("GET", r"/channels/\d+/messages")) == looks_for_missed_dms

    code, output = await host.stop()
    assert (code, "Traceback" in output) == (0, False), output
