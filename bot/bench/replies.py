"""A move from the gateway to its reply, in `spacegm serve` and in a bare bot, each a process of its own."""

import asyncio
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.bench import payloads, scripted_games
from bot.bench.loopback import Exchange, Loopback
from bot.bench.messages import text_in
from bot.bench.online import DATABASE, Online, online
from bot.bench.scripted_games import AUCTION_GAME, Script

_CHANNEL, _GM, _PLAYERS = 10, 9, (1, 2, 3, 4)
_WARM_UP = 20
_REST_SECONDS = 0.01
"""Long enough for either bot to finish tidying up, so that neither is timed against the other's work."""
_MOVES_AT_A_TABLE = 2
_CHANNELS_OF_A_GAME = 1000


class _Timing(NamedTuple):
    """Seconds from a bid to our reply, to our post in the channel, and to the bare bot's reply."""

    reply: float
    public: float
    yardstick: float


class _Order(NamedTuple):
    user_id: int
    channel_id: int
    text: str


async def measure(folder: Path, samples: int) -> dict[str, float]:
    async with online("bot.cli.main", folder) as ours, online("bot.bench.bare_bot", folder) as bare:
        await ours.server.slash(_GM, _CHANNEL, "game create", ruleset=AUCTION_GAME, pace="post")
        for player in _PLAYERS:
            await ours.server.slash(player, _CHANNEL, "game join")
        await ours.server.slash(_GM, _CHANNEL, "game start")
        await ours.server.slash(_GM, _CHANNEL, "gm advance")
        timings: list[_Timing] = []
        for number in range(_WARM_UP + samples):
            if number and number % (len(_PLAYERS) - 1) == 0:
                await _void_bids(ours)
            player = _PLAYERS[number % (len(_PLAYERS) - 1)]
            reply, public = await _our_bid(ours.server, player)
            timings.append(_Timing(reply, public, yardstick=_waited(await _bid(bare.server, player))))
    reply, public, yardstick = (median(column) * 1000 for column in zip(*timings[_WARM_UP:], strict=True))
    return {"move_vs_bare": reply / yardstick, "reply_ms": reply, "bare_ms": yardstick, "public_ms": public}


async def of_other_games(folder: Path, scripts: Sequence[Script], samples: int) -> dict[str, float]:
    """For each, the median over recorded moves from all through a game, typed after `/do`."""
    folder = folder / "other games"
    folder.mkdir()
    others = [script for script in scripts if script.rules.key != AUCTION_GAME]
    tables = {
        script.rules.key: await _lay_tables(folder, script, number * _CHANNELS_OF_A_GAME, samples)
        for number, script in enumerate(others, 1)
    }
    figures: dict[str, float] = {}
    async with online("bot.cli.main", folder) as ours, online("bot.bench.bare_bot", folder) as bare:
        for key, orders_by_table in tables.items():
            timings = [timing for orders in orders_by_table for timing in await _time_orders(ours, bare, orders)]
            if not timings:
                continue
            reply, yardstick = (median(column) * 1000 for column in zip(*timings, strict=True))
            figures |= {f"move_vs_bare_{key}": reply / yardstick, f"reply_ms_{key}": reply}
    return figures


async def _lay_tables(folder: Path, script: Script, first_channel: int, samples: int) -> list[list[_Order]]:
    """Store games that stand at points spread over a script, and return the next few orders of each."""
    starts = list(script.states)
    starts = starts[:: max(1, len(starts) * _MOVES_AT_A_TABLE // samples)]
    async with scripted_games.open_services(folder / DATABASE, now=time.time) as services:
        for channel, start in enumerate(starts, first_channel):
            await scripted_games.seat(services, channel, script.position(start), payloads.GUILD)
        await services.outbox.idle()
    return [_orders_from(script, start, channel) for channel, start in enumerate(starts, first_channel)]


def _orders_from(script: Script, start: int, channel: int) -> list[_Order]:
    match, orders = script.position(start), []
    for command in script.moves[start : start + _MOVES_AT_A_TABLE]:
        user_id, text = scripted_games.typed(match, command, channel)
        orders.append(_Order(user_id, channel, text))
        scripted_games.apply(match, command)
    return orders


async def _time_orders(ours: Online, bare: Online, orders: Sequence[_Order]) -> list[tuple[float, float]]:
    """Seconds to our reply and to the bare bot's, up to the first order that the bot does not simply carry out."""
    timings = []
    for user_id, channel_id, text in orders:
        # A player looks before they move, which also loads the game.
        await ours.server.slash(user_id, channel_id, "play")
        await ours.quiet()
        yardstick = _waited(await _bid(bare.server, user_id))
        await asyncio.sleep(_REST_SECONDS)
        exchange = await ours.server.slash(user_id, channel_id, "do", order=text)
        if not _is_done(exchange):
            break
        timings.append((_waited(exchange), yardstick))
    return timings


async def _void_bids(bot: Online) -> None:
    """Every timed bid is a player's first, so that the channel has something to be told."""
    for player in _PLAYERS[:-1]:
        _require_done(await bot.server.slash(_GM, _CHANNEL, "gm void", player=f"user{player}"))
    await bot.quiet()


async def _our_bid(server: Loopback, player: int) -> tuple[float, float]:
    exchange = await _bid(server, player)
    await server.until(lambda: server.written_at[_CHANNEL] > exchange.sent_at)
    return _waited(exchange), server.written_at[_CHANNEL] - exchange.sent_at


async def _bid(server: Loopback, player: int) -> Exchange:
    await asyncio.sleep(_REST_SECONDS)
    return _require_done(await server.slash(player, _CHANNEL, "bid", amount=player))


def _is_done(exchange: Exchange) -> bool:
    return bool(exchange.reply and text_in(exchange.reply).startswith("✅"))


def _require_done(exchange: Exchange) -> Exchange:
    if not _is_done(exchange):
        raise RuntimeError(f"a move was not accepted: {exchange.reply}")
    return exchange


def _waited(exchange: Exchange) -> float:
    return exchange.replied_at - exchange.sent_at
