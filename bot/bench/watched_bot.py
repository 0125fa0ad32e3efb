"""The bot, printing the milliseconds for which its event loop is held whenever that is noticeable."""

import asyncio
import os
import time
from pathlib import Path

from bot.app import Bot
from bot.bench.online import DATABASE
from bot.hosting.connection import aim
from bot.hosting.tuning import tune
from bot.settings import load_settings

HELD = "held "
_TICK_SECONDS = 0.005


def main() -> None:
    tune()
    asyncio.run(_serve())


async def _serve() -> None:
    async with Bot(Path(DATABASE), **aim(load_settings())) as bot:
        await asyncio.gather(bot.start(os.environ["DISCORD_TOKEN"]), _watch())


async def _watch() -> None:
    """A thread that keeps Python's lock holds the loop too, which timing the loop's own callbacks would miss."""
    while True:
        start = time.perf_counter()
        await asyncio.sleep(_TICK_SECONDS)
        if (overrun := time.perf_counter() - start - _TICK_SECONDS) > _TICK_SECONDS:
            print(f"{HELD}{overrun * 1000}", flush=True)
