"""The browser board in a process of its own, so that its memory can be measured. It prints its address."""

import asyncio
import sys
from pathlib import Path

from bot.bench.scripted_games import open_services
from bot.hosting.tuning import tune
from bot.web.doors import LinkDoor
from bot.web.site import Site


async def _serve(database: Path) -> None:
    async with open_services(database) as services:
        print(await Site(services, LinkDoor(services)).listen("127.0.0.1", 0), flush=True)
        await asyncio.Event().wait()


def main() -> None:
    tune()
    asyncio.run(_serve(Path(sys.argv[1])))
