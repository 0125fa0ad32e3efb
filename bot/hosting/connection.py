"""Where discord.py connects, and how fast it may send."""

import asyncio
import time
from collections import deque
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.settings import Settings

BAD_TOKEN = "Discord refused DISCORD_TOKEN.", "Get a new one in the Developer Portal: Bot, Reset Token."
UNREACHABLE = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound, discord.ConnectionClosed)


def aim(settings: Settings) -> dict[str, Any]:
    """Point the whole process at the configured addresses, and return the options for a client."""
    Route.BASE = str(settings.api_url).rstrip("/")
    DiscordWebSocket.DEFAULT_GATEWAY = URL(str(settings.gateway_url))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_Pacer(settings.requests_per_second).wait)
    return {"proxy": settings.proxy and str(settings.proxy), "http_trace": trace}


class _Pacer:
    """discord.py learns of the global limit only by breaking it, and Discord bans a bot that does so often."""

    def __init__(self, per_second: int) -> None:
        self._starts: deque[float] = deque(maxlen=per_second)

    async def wait(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        # Answers to interactions carry no bot token, and are outside the limit.
        if "Authorization" not in request.headers:
            return
        now = time.monotonic()
        turn = max(now, self._starts[0] + 1) if len(self._starts) == self._starts.maxlen else now
        self._starts.append(turn)
        if turn > now:
            await asyncio.sleep(turn - now)
