"""A bot in a process of its own, connected to a loopback server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from bot.bench.child_process import launch
from bot.bench.loopback import Loopback

DATABASE = "wire.db"
_QUIET_SECONDS = 0.04
"""A few ticks of the clock by which processor time is counted."""


class Online(NamedTuple):
    server: Loopback
    process: psutil.Process
    said: list[str]
    """The lines that it has printed."""

    async def quiet(self) -> None:
        """Return once it has drawn and sent all its pictures."""
        earlier = None
        while earlier != (done := self._work_done()):
            earlier = done
            await asyncio.sleep(_QUIET_SECONDS)

    def _work_done(self) -> tuple[int, float]:
        family = [self.process, *self.process.children()]
        return len(self.server.requests), sum(sum(member.cpu_times()[:2]) for member in family)


@asynccontextmanager
async def online(module: str, folder: Path, server: Loopback | None = None) -> AsyncIterator[Online]:
    async with server or Loopback() as server:
        unlimited = {"SPACEGM_USER_LIMIT": "0", "SPACEGM_REQUESTS_PER_SECOND": "100000"}
        process = await launch(module, ["serve", "--database", DATABASE], server.settings | unlimited, folder)
        said: list[str] = []
        listening = asyncio.create_task(_listen(process, said))
        try:
            await server.until(lambda: server.identifies)
            yield Online(server, psutil.Process(process.pid), said)
        finally:
            if process.returncode is None:
                process.kill()
            await listening


async def _listen(process: asyncio.subprocess.Process, said: list[str]) -> None:
    assert process.stdout
    async for line in process.stdout:
        said.append(line.decode().rstrip())
    await process.wait()
