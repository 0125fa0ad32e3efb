"""SIGKILL at random moments, while several games are played as fast as the bot answers."""

import asyncio
import re
from collections import Counter
from itertools import count
from random import Random

from bot.bench import payloads
from rulesets.kernel.display.markup import plain
from tests.support.messages import text_of
from tests.support.wire import GM, SPECIES

TABLES = 3


class Table:
    """Players bid. The GM moves the game on, and gives numbered rulings, which show the channel's order."""

    def __init__(self, discord, channel):
        self.discord, self.channel, self.offset = discord, channel, channel * 10
        self.rng, self.numbers, self.sent = Random(channel), count(), []

    async def play(self):
        while True:
            user, name, options = self.rng.choice(
                [
                    (GM, "gm ruling", {"text": f"notice {next(self.numbers)}."}),
                    (GM, "gm advance", {}),
                    *((user, "bid", {"amount": self.rng.randrange(3)}) for user in SPECIES),
                ]
            )
            command = payloads.command(name, options)
            exchange = await self.discord.interact(user + self.offset, self.channel, 2, command)
            self.sent.append((exchange, user + self.offset, command))
            await self.discord.until(lambda exchange=exchange: exchange.reply)

    async def repeat_last(self):
        """Discord sends the interaction that was cut short once more, with the same id."""
        if self.sent and not self.sent[-1][0].reply:
            exchange, user, command = self.sent[-1]
            exchange.acknowledged, exchange.sent_at = False, float("inf")
            await self.discord.dispatch(
                "INTERACTION_CREATE", payloads.interaction(exchange.id, user, self.channel, 2, command)
            )
            await self.discord.until(lambda: exchange.reply)


def letters_of(text):
    return re.sub(r"[\W_]", "", text)


def check(host, table):
    journals = host.journals(table.channel)
    keys = Counter(key for key, _ in journals if key)
    replies = {str(exchange.id): text_of(exchange.reply) for exchange, *_ in table.sent}
    acknowledged = [key for key, reply in replies.items() if reply.startswith("✅")]
    assert [key for key in keys if key in acknowledged] == acknowledged
    assert set(keys.values()) == {1}
    assert host.query("SELECT moves FROM games WHERE channel_id = ?", table.channel) == [(len(journals),)]
    assert not [key for key, reply in replies.items() if key in keys and not re.match("✅|.*already done", reply)]
    assert not [reply for reply in replies.values() if "on my side" in reply]

    names = [f"user{user + table.offset}" for user in SPECIES]
    events = [event for _, journal in journals for event in journal["events"]]
    results = [plain(event["text"], names) for event in events if event["audience"] == "public" and not event["quiet"]]
    said = host.discord.said(table.channel)
    rest = letters_of(said)
    for result in results:
        _, found, rest = rest.partition(letters_of(result))
        assert found, result
    notices = re.findall(r"notice (\d+)", said)
    assert notices == re.findall(r"notice (\d+)", "\n".join(results)) == sorted(set(notices), key=int)
    assert said.count("Bids:") == "\n".join(results).count("Bids:")
    return len(acknowledged), len(results), sum("already done" in reply for reply in replies.values())


async def test_no_acknowledged_move_is_lost_or_doubled_and_every_result_arrives_in_order(discord, host, pytestconfig):
    kills, rng, channels = pytestconfig.getoption("kills"), Random(), count(10)
    unlimited = {"SPACEGM_USER_LIMIT": "0", "SPACEGM_REQUESTS_PER_SECOND": "1000"}
    tables, live = [], []
    await host.serve(**unlimited)
    for _ in range(kills):
        live = [table for table in live if host.status(table.channel) == "running"]
        while len(live) < TABLES:
            live.append(Table(discord, next(channels)))
            tables.append(live[-1])
            await discord.start_bidding(live[-1].channel, live[-1].offset)
        playing = [asyncio.create_task(table.play()) for table in live]
        await asyncio.sleep(rng.uniform(0.05, 0.5))
        host.process.kill()
        for task in playing:
            task.cancel()
        assert (await host.ended())[0] == -9
        await host.serve(**unlimited)
        for table in live:
            await table.repeat_last()
    await host.delivered()
    moves, results, repeats = map(sum, zip(*(check(host, table) for table in tables), strict=True))
    assert moves > 0
    assert host.query("PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {len(tables)} games, {moves} moves, {results} results, {repeats} repeats refused")
