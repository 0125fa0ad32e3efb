"""SIGKILL at random moments, while several games are played as fast as the bot answers."""

import asyncio
import re
import secrets
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

import aiohttp
import psutil
import pytest

from bot.bench import payloads
from bot.ui.custom_id import CustomId, Op
from rulesets.kernel.display.markup import plain
from tests.support.messages import controls, text_of
from tests.support.web import Browser, link_in
from tests.support.wire import ANN, BO, GM, SPECIES

TABLES = 3
COMMAND, PRESS, SUBMISSION = 2, 3, 5


@dataclass
class Attempt:
    """`key` is what the log has if it was played. `send` returns the reply, and may be called again."""

    way: str
    key: str
    send: Callable[[], Awaitable[str]]
    reply: str = ""


class Table:
    """Players bid, by every way that they can. The GM moves the game on, and gives rulings, which are numbered."""

    def __init__(self, discord, browser, channel):
        self.discord, self.browser, self.channel, self.offset = discord, browser, channel, channel * 10
        self.rng, self.numbers, self.attempts = Random(channel), count(), []

    async def begin(self):
        await self.discord.start_bidding(self.channel, self.offset)
        await self.browser.enter(link_in((await self.discord.slash(ANN + self.offset, self.channel, "web")).reply))

    async def play(self):
        ways = [self.rule, self.advance, self.bid, self.bid, self.bid_in_browser, self.promise_in_pop_up]
        # The browser sees the kill before this task is cancelled.
        with suppress(aiohttp.ClientError):
            while True:
                self.attempts.append(await self.rng.choice(ways)())
                await self.finish_last()

    async def finish_last(self):
        """Whatever a kill cut short is sent once more, with the same id, as Discord or a page would."""
        if self.attempts and not self.attempts[-1].reply:
            self.attempts[-1].reply = await self.attempts[-1].send()

    async def rule(self):
        return self.command(GM, "gm ruling", text=f"notice {next(self.numbers)}.")

    async def advance(self):
        return self.command(GM, "gm advance")

    async def bid(self):
        return self.command(self.rng.choice(list(SPECIES)), "bid", amount=self.rng.randrange(3))

    async def bid_in_browser(self):
        key, text = secrets.token_hex(12), f"bid {self.rng.randrange(3)}"

        async def send():
            answer = await self.browser.call("order", text=text, key=key)
            return "✅" if answer.get("done") else f"❌ {answer.get('refusal') or answer['note']}"

        return Attempt("browser", f"web:{key}", send)

    async def promise_in_pop_up(self):
        user, text = BO + self.offset, "I will be good"
        form = (await self.discord.slash(user, self.channel, "do", order=f"promise to user{ANN + self.offset}")).reply
        boxes = [control for control in controls(form) if CustomId.parse(control["custom_id"]).op is Op.TYPE]
        if not boxes:
            return await self.bid()
        message = payloads.message(self.discord.snowflake(), self.channel, payloads.BOT, form)
        press = {"custom_id": boxes[0]["custom_id"], "component_type": 2}
        opened = await self.discord.interact(user, self.channel, PRESS, press, message=message)
        await self.discord.until(lambda: opened.reply)
        if "title" not in opened.reply:
            return await self.bid()
        (box,) = (label["component"] for label in opened.reply["components"])  # plain content
        filled = {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": text}}
        data = {"custom_id": opened.reply["custom_id"], "components": [filled]}
        send = partial(self.interact, self.discord.snowflake(), user, SUBMISSION, data, message=message)
        return Attempt("pop-up", f"{data['custom_id']}{[text]}", send)

    def command(self, user, name, **options):
        number, data = self.discord.snowflake(), payloads.command(name, options)
        return Attempt("command", str(number), partial(self.interact, number, user + self.offset, COMMAND, data))

    async def interact(self, number, user, kind, data, **extra):
        exchange = await self.discord.interact(user, self.channel, kind, data, number=number, **extra)
        await self.discord.until(lambda: exchange.reply)
        return text_of(exchange.reply)


@pytest.fixture
async def site():
    """The settings for a browser board on a free port, and a way to open a browser there."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    origin = f"http://127.0.0.1:{port}"
    jar, connector = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(origin, cookie_jar=jar, connector=connector) as session:
        yield {"SPACEGM_WEB_URL": origin, "SPACEGM_WEB_PORT": str(port)}, partial(Browser, session, origin)


def kill_the_drawing_worker(host):
    """Return whether one was running."""
    with suppress(psutil.Error):
        for child in psutil.Process(host.process.pid).children():
            if "bot.drawing.worker" in child.cmdline():
                child.kill()
                return True
    return False


def letters_of(text):
    return re.sub(r"[\W_]", "", text)


def check(host, table):
    journals = host.journals(table.channel)
    keys = Counter(key for key, _ in journals if key)
    replies = {attempt.key: attempt.reply for attempt in table.attempts}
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
    counts = Counter(f"moves by {attempt.way}" for attempt in table.attempts if attempt.key in {*acknowledged})
    return counts + Counter(results=len(results), repeats=sum("already done" in reply for reply in replies.values()))


async def test_no_acknowledged_move_is_lost_or_doubled_and_every_result_arrives_in_order(
    discord, host, site, pytestconfig
):
    kills, rng, channels = pytestconfig.getoption("kills"), Random(), count(10)
    settings, new_browser = site
    settings |= {"SPACEGM_USER_LIMIT": "0", "SPACEGM_REQUESTS_PER_SECOND": "1000"}
    counts, live = Counter(), []
    await host.serve(**settings)
    for _ in range(kills):
        for table in [table for table in live if host.status(table.channel) != "running"]:
            await host.delivered()
            counts += check(host, table)
            live.remove(table)
        while len(live) < TABLES:
            live.append(Table(discord, new_browser(), next(channels)))
            await live[-1].begin()
        playing = [asyncio.create_task(table.play()) for table in live]
        await asyncio.sleep(rng.uniform(0.05, 0.3))
        counts["kills of the drawing worker"] += rng.random() < 0.5 and kill_the_drawing_worker(host)
        await asyncio.sleep(rng.uniform(0, 0.3))
        host.process.kill()
        for task in playing:
            task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            assert not isinstance(ending, Exception), repr(ending)
        assert (await host.ended())[0] == -9
        await host.serve(**settings)
        for table in live:
            await table.finish_last()
    await host.delivered()
    counts = sum((check(host, table) for table in live), counts)
    assert counts["moves by command"] > 0
    assert host.query("PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {next(channels) - 10} games: {dict(counts)}")
