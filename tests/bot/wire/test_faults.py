"""Faults on the real wire. The games share one process and fail at once, each in its own way."""

import asyncio
import json
import sys
from math import inf

import pytest

from bot.bench import payloads
from tests.support.messages import text_of
from tests.support.wire import ANN, BO, CY, GM

RESULT = "$3 is the highest unique bid"


class Game:
    def __init__(self, discord, host, number):
        self.discord, self.host, self.channel, self.offset = discord, host, 10 + number, 10 * number
        self.posts = f"/channels/{self.channel}/messages"

    async def ask(self, user, name, **options):
        return await self.discord.ask(user + self.offset, self.channel, name, **options)

    async def open(self):
        """Leave one bid to be made, and nothing to be posted."""
        await self.discord.start_bidding(self.channel, self.offset)
        await self.ask(ANN, "bid", amount=1)
        await self.ask(BO, "bid", amount=2)
        await self.discord.hear(self.channel, f"🔒 ◆ <@{CY + self.offset}> to bid")
        self.earlier = len(self.discord.times_of("POST", self.posts))
        return self

    def fail_post(self, status, **how):
        """With the live post gone, the result has to be posted, and cannot be edited in."""
        self.discord.messages[self.channel].popitem()
        self.discord.fail("POST", self.posts, status, **how)

    async def finish_auction(self):
        assert (await self.ask(CY, "bid", amount=3)).startswith("✅")

    async def result_arrives_once_and_first(self):
        await self.ask(ANN, "do", order=f"promise user{BO + self.offset} crumpets")
        await self.discord.hear(self.channel, "crumpets")
        said = self.discord.said(self.channel)
        assert (said.count(RESULT), said.index(RESULT) < said.index("crumpets")) == (1, True)

    async def gm_hears(self, text):
        await self.discord.hear_dm(GM + self.offset, text)


async def rate_limited(game):
    game.fail_post(429, retry_after=0.6)
    await game.finish_auction()
    await game.result_arrives_once_and_first()
    refused, retried = game.discord.times_of("POST", game.posts)[game.earlier :][:2]
    assert retried - refused >= 0.6


def failing(status, **how):
    async def scenario(game):
        game.fail_post(status, **how)
        await game.finish_auction()
        await game.result_arrives_once_and_first()
        assert len(game.discord.times_of("POST", game.posts)) == game.earlier + 2

    return scenario


def edit_failing(status, **how):
    async def scenario(game):
        game.discord.fail("PATCH", f"{game.posts}/.*", status, **how)
        await game.finish_auction()
        await game.result_arrives_once_and_first()

    return scenario


def shut_out(status, code, words):
    async def scenario(game):
        game.fail_post(status, times=inf, code=code)
        fault = game.discord.faults[-1]
        await game.finish_auction()
        await game.gm_hears(words)
        assert game.host.status(game.channel) == "paused"
        fault.times = 0
        await game.ask(GM, "gm resume")
        await game.result_arrives_once_and_first()

    return scenario


async def channel_deleted(game):
    game.fail_post(404, times=inf, code=10003)
    await game.finish_auction()
    await game.gm_hears("has been deleted")
    assert game.host.status(game.channel) == "paused"
    game.channel += 100
    await game.ask(GM, "game move")
    await game.ask(GM, "gm resume")
    await game.result_arrives_once_and_first()


def reply_lost(takes_effect):
    async def scenario(game):
        discord, user = game.discord, CY + game.offset
        exchange = await discord.interact(user, game.channel, 2, payloads.command("bid", {"amount": 3}))
        discord.fail("POST", f"/interactions/{exchange.id}/.*", 0, takes_effect=takes_effect)
        if takes_effect:
            await discord.until(lambda: discord.times_of("PATCH", f"/webhooks/.*{exchange.id}/.*") and exchange.reply)
            assert (exchange.private, text_of(exchange.reply)[0]) == (True, "✅")
        else:
            await discord.hear_dm(user, "Discord lost my reply to you, so here it is.")
        await game.result_arrives_once_and_first()

    return scenario


async def reply_to_a_dm_refused(game):
    discord, user = game.discord, CY + game.offset
    await discord.hear_dm(user, "Bid")
    discord.fail("POST", f"/channels/{payloads.DM_CHANNELS + user}/messages", 503)
    await discord.dm(user, "3")
    await discord.hear_dm(user, "✅ Bid: $3")
    await game.result_arrives_once_and_first()


async def bug_in_the_rules(game):
    before = game.host.journals(game.channel)
    assert "went wrong on my side" in await game.ask(CY, "bid", amount=7)
    await game.gm_hears("I hit an error in this game")
    assert game.host.journals(game.channel) == before
    await game.finish_auction()
    await game.result_arrives_once_and_first()


async def untroubled(game):
    await game.finish_auction()
    await game.result_arrives_once_and_first()
    assert "I " not in game.discord.told(GM + game.offset)


SCENARIOS = [
    rate_limited,
    failing(500),
    failing(503),
    failing(403),
    failing(502, takes_effect=True),
    failing(0, takes_effect=True),
    edit_failing(503),
    edit_failing(0, takes_effect=True),
    shut_out(403, 50013, "I need Send Messages"),
    shut_out(400, 50083, "thread is archived"),
    channel_deleted,
    reply_lost(takes_effect=True),
    reply_lost(takes_effect=False),
    reply_to_a_dm_refused,
    bug_in_the_rules,
    untroubled,
]


async def test_each_fault_touches_only_its_own_game_and_the_log_keeps_every_secret(discord, host):
    await host.serve(module="tests.support.buggy", SPACEGM_REQUESTS_PER_SECOND="1000")
    games = [await Game(discord, host, number).open() for number in range(len(SCENARIOS))]
    await asyncio.gather(*(scenario(game) for scenario, game in zip(SCENARIOS, games, strict=True)))
    await host.delivered()
    code, log = await host.stop()
    assert (code, "in _run_badly" in log, "ValueError" in log) == (0, True, True)
    seeds = [json.loads(body)["chance"]["seed"] for (body,) in host.query("SELECT body FROM states")]
    assert [secret for secret in (discord.token, "interaction-token", "amount", *seeds) if secret in log] == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
async def test_a_full_disk_refuses_the_move_tells_the_gm_and_passes(discord, host):
    import resource

    await host.serve()
    game = await Game(discord, host, 0).open()
    await host.delivered()
    before = host.journals(game.channel)
    usual = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    for _ in range(2):
        assert "nothing changed: the host's disk is full" in await game.ask(CY, "bid", amount=3)
    await game.gm_hears("I cannot save this game")
    assert "Hagglefolk" in await game.ask(ANN, "hand")
    assert host.journals(game.channel) == before

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, usual)
    await game.finish_auction()
    await game.result_arrives_once_and_first()
    assert discord.told(GM).count("I cannot save") == 1
    assert host.query("PRAGMA integrity_check") == [("ok",)]
