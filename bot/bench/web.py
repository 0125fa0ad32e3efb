"""The browser board: the size of a first load, the time from a move to another page, and the weight of idle pages."""

import asyncio
import mmap
import secrets
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import aiohttp

from bot.bench.child_process import launch
from bot.bench.scripted_games import Script, open_services, seat
from bot.web import files, limits
from bot.web.doors import COOKIE
from bot.web.site import make_room_for_pages

IDLE_PAGES = 1000
_NO_DISCORD = {"SPACEGM_API_URL": "http://127.0.0.1:1", "SPACEGM_GATEWAY_URL": "ws://127.0.0.1:1"}
_SECONDS_FOR_STRAGGLERS = 0.02


@dataclass(frozen=True)
class _Page:
    game: int
    cookie: str


@dataclass(frozen=True)
class _Client:
    session: aiohttp.ClientSession
    origin: str

    async def call(self, page: _Page, name: str, **body: Any) -> bytes:
        """The answer as it crosses the network."""
        async with self.session.post(f"/play/{page.game}/{name}", json=body, headers=self.headers_of(page)) as answer:
            answer.raise_for_status()
            return await answer.read()

    async def open(self, page: _Page) -> aiohttp.ClientWebSocketResponse:
        socket = await self.session.ws_connect(f"/play/{page.game}/live", headers=self.headers_of(page))
        await socket.receive_str()
        return socket

    def headers_of(self, page: _Page) -> dict[str, str]:
        return {"Origin": self.origin, "Cookie": f"{COOKIE}={page.cookie}"}


async def measure(folder: Path, scripts: Sequence[Script], moves: int, pages: int, *, sharing: bool) -> dict[str, Any]:
    """Every game is halfway through. With `sharing`, each idle player has all the pages that one may, and else one."""
    copies = limits.PAGES_OF_A_PLAYER if sharing else 1
    tables = await _prepare(folder / "web.db", scripts, pages // copies + 1)
    idle = [page for table in tables[len(scripts) :] for page in table for _ in range(copies)][:pages]
    make_room_for_pages()
    server = await launch("bot.bench.web_server", ["web.db"], _NO_DISCORD, folder)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(server.wait)
        stack.callback(server.kill)
        assert server.stdout
        origin = (await server.stdout.readline()).decode().strip()
        session = aiohttp.ClientSession(origin, connector=aiohttp.TCPConnector(limit=0), auto_decompress=False)
        client = _Client(await stack.enter_async_context(session), origin)
        played = list(zip(scripts, tables, strict=False))
        load = max([await _first_load(client, script, table) for script, table in played])
        waits = [await _waits(client, script, table, moves) for script, table in played]
        before = _resident_mb(server.pid)
        sockets = [await client.open(page) for page in idle]
        after = _resident_mb(server.pid)
        await asyncio.gather(*(socket.close() for socket in sockets))
    return {
        "web_load_kb": load / 1000,
        "web_push_ms": max(statistics.median(map(min, game)) for game in waits if game),
        "web_push_all_ms": max(statistics.median(map(max, game)) for game in waits if game),
        "web_idle_pages": len(idle),
        "web_idle_mb": after - before if before and after else None,
    }


def _halfway(script: Script) -> int:
    return len(script.moves) // 20 * 10


async def _prepare(database: Path, scripts: Sequence[Script], idle_players: int) -> list[list[_Page]]:
    """A page for each seat: of one table for each game, and then of as many more as the idle players need."""
    tables: list[list[_Page]] = []
    in_turn: Iterator[Script] = cycle(scripts)
    async with open_services(database) as services:
        while sum(map(len, tables[len(scripts) :])) < idle_players:
            script = next(in_turn)
            table = await seat(services, len(tables) + 1, script.position(_halfway(script)))
            links = [await services.links.for_player(table.id, player.user_id) for player in table.players]
            entries = [await services.links.exchange(link.partition("#")[2]) for link in links]
            tables.append([_Page(table.id, entry.cookie) for entry in entries])
    return tables


async def _first_load(client: _Client, script: Script, table: Sequence[_Page]) -> int:
    """Every file that there is, and all that a wide screen asks for when it is that seat's move."""
    command, size = script.moves[_halfway(script)], 0
    page, place = table[command.seat], {"seat": command.seat, "prompt": command.prompt}
    for name in files.names():
        async with client.session.get(f"/page/{name}") as answer:
            size += len(await answer.read())
    async with client.session.ws_connect(f"/play/{page.game}/live", headers=client.headers_of(page)) as socket:
        size += len(await socket.receive_str())
    size += len(await client.call(page, "pictures", at="prompt", place=place))
    return size + len(await client.call(page, "pictures", at="board")) + len(await client.call(page, "log"))


async def _waits(client: _Client, script: Script, table: Sequence[_Page], moves: int) -> list[list[float]]:
    """With every seat's page open, the milliseconds from sending a move until each of the others has it."""
    arrivals: dict[int, float] = {}

    async def watch(place: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for _ in socket:
            arrivals[place] = time.perf_counter()

    sockets = [await client.open(page) for page in table]
    watchers = [asyncio.create_task(watch(place, socket)) for place, socket in enumerate(sockets)]
    waits = []
    for command in script.moves[_halfway(script) :][:moves]:
        move = command.model_dump(include={"seat", "prompt", "action", "values"})
        warning = command.confirmed if isinstance(command.confirmed, str) else ""
        arrivals.clear()
        start = time.perf_counter()
        await client.call(
            table[command.seat], "send", **move, key=secrets.token_hex(8), era=0, wording="", warning=warning
        )
        # A secret move is sent to nobody else, so this is how to know that all that will come has come.
        await asyncio.gather(*(client.call(page, "state") for page in table))
        await asyncio.sleep(_SECONDS_FOR_STRAGGLERS)
        if others := [at for place, at in arrivals.items() if place != command.seat]:
            waits.append([(at - start) * 1000 for at in others])
    await asyncio.gather(*(socket.close() for socket in sockets), *watchers)
    return waits


def _resident_mb(process: int) -> float | None:
    """Only Linux tells."""
    sizes = Path(f"/proc/{process}/statm")
    return int(sizes.read_text().split()[1]) * mmap.PAGESIZE / 1e6 if sizes.exists() else None
