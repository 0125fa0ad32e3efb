"""A `/bid` from the gateway to its reply, in `spacegm serve` and in a bare bot, each a process of its own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.bench.child_process import launch
from bot.bench.loopback import Exchange, Loopback
from bot.bench.messages import text_in
from bot.bench.scripted_games import AUCTION_GAME

_CHANNEL, _GM, _PLAYERS = 10, 9, (1, 2, 3, 4)
_WARM_UP = 20
_REST_SECONDS = 0.01
"""Long enough for either bot to finish tidying up, so that neither is timed against the other's work."""


class _Timing(NamedTuple):
    """Seconds from a bid to our reply, to our post in the channel, and to the bare bot's reply."""

    reply: float
    public: float
    yardstick: float


async def measure(folder: Path, samples: int) -> dict[str, float]:
    async with _online("bot.cli.main", folder) as ours, _online("bot.bench.bare_bot", folder) as bare:
        await ours.slash(_GM, _CHANNEL, "game create", ruleset=AUCTION_GAME, pace="post")
        for player in _PLAYERS:
            await ours.slash(player, _CHANNEL, "game join")
        await ours.slash(_GM, _CHANNEL, "game start")
        await ours.slash(_GM, _CHANNEL, "gm advance")
        timings: list[_Timing] = []
        for number in range(_WARM_UP + samples):
            if number and number % (len(_PLAYERS) - 1) == 0:
                await _void_bids(ours)
            player = _PLAYERS[number % (len(_PLAYERS) - 1)]
            reply, public = await _our_bid(ours, player)
            timings.append(_Timing(reply, public, yardstick=_waited(await _bid(bare, player))))
    reply, public, yardstick = (median(column) * 1000 for column in zip(*timings[_WARM_UP:], strict=True))
    return {"move_vs_bare": reply / yardstick, "reply_ms": reply, "bare_ms": yardstick, "public_ms": public}


async def _void_bids(server: Loopback) -> None:
    """Every timed bid is a player's first, so that the channel has something to be told."""
    for player in _PLAYERS[:-1]:
        _require_done(await server.slash(_GM, _CHANNEL, "gm void", player=f"user{player}"))
    await asyncio.sleep(2 * _REST_SECONDS)


async def _our_bid(server: Loopback, player: int) -> tuple[float, float]:
    exchange = await _bid(server, player)
    await server.until(lambda: server.written_at[_CHANNEL] > exchange.sent_at)
    return _waited(exchange), server.written_at[_CHANNEL] - exchange.sent_at


async def _bid(server: Loopback, player: int) -> Exchange:
    await asyncio.sleep(_REST_SECONDS)
    return _require_done(await server.slash(player, _CHANNEL, "bid", amount=player))


def _require_done(exchange: Exchange) -> Exchange:
    if not (exchange.reply and text_in(exchange.reply).startswith("✅")):
        raise RuntimeError(f"a move was not accepted: {exchange.reply}")
    return exchange


def _waited(exchange: Exchange) -> float:
    return exchange.replied_at - exchange.sent_at


@asynccontextmanager
async def _online(module: str, folder: Path) -> AsyncIterator[Loopback]:
    async with Loopback() as server:
        unlimited = {"SPACEGM_USER_LIMIT": "0", "SPACEGM_REQUESTS_PER_SECOND": "100000"}
        process = await launch(module, ["serve", "--database", "wire.db"], server.settings | unlimited, folder)
        output = asyncio.create_task(process.communicate())
        try:
            await server.until(lambda: server.identifies)
            yield server
        finally:
            if process.returncode is None:
                process.kill()
            await output
