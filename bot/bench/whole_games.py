"""What one whole game of each ruleset costs in requests to Discord, and in disk."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
from discord.http import Route

from bot.bench import scripted_games
from bot.bench.loopback import Loopback
from bot.bench.scripted_games import Script
from bot.drawing.studio import Studio
from bot.drawing.svg import Svg
from bot.transport.delivery import DiscordDelivery
from bot.transport.pictures import PICTURES


class _Unpainted(Studio):
    """A picture takes the same requests whatever its pixels, and painting them all would take ten minutes."""

    def _png(self, svg: Svg, width: int) -> bytes:
        return svg.digest.encode()


async def measure(folder: Path, scripts: Sequence[Script]) -> dict[str, Any]:
    usual, PICTURES.studio = PICTURES.studio, _Unpainted()
    try:
        return await _play_all(folder, scripts)
    finally:
        PICTURES.studio = usual


async def _play_all(folder: Path, scripts: Sequence[Script]) -> dict[str, Any]:
    """The outbox empties after every move, so no update is merged with the next: the worst case for requests."""
    games, requests = {}, 0
    for script in scripts:
        database = folder / f"{script.rules.key}.db"
        async with (
            Loopback() as server,
            _logged_in(server) as client,
            scripted_games.open_services(database, lambda tables: DiscordDelivery(client, tables)) as services,
        ):
            server.requests.clear()
            table = await scripted_games.seat(services, 1, script.position(0))
            for command in script.moves:
                await scripted_games.play(services, table.id, command)
                await services.outbox.idle()
                await PICTURES.idle()
        requests += len(server.requests)
        games[script.rules.key] = {
            "moves": len(script.moves),
            "requests_per_move": len(server.requests) / len(script.moves),
            "disk_mb": database.stat().st_size / 1e6,
        }
    return {"requests_per_move": requests / sum(len(script.moves) for script in scripts), "games": games}


@asynccontextmanager
async def _logged_in(server: Loopback) -> AsyncIterator[discord.Client]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    usual, Route.BASE = Route.BASE, server.settings["SPACEGM_API_URL"]
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(server.token)
            yield client
    finally:
        Route.BASE = usual
