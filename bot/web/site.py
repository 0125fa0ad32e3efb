"""The board's routes, and listening for browsers."""

import sys

from aiohttp import web

from bot.tables.services import Services
from bot.web import files, guards, limits
from bot.web.calls import NAMES, Calls
from bot.web.doors import PLAY, WATCH, Door
from rulesets.kernel import Refusal

HEALTH = {"service": "spacegm"}
_GAME = f"/{{way:{PLAY}|{WATCH}}}/{{game:[0-9]{{1,9}}}}/"


class Site:
    """It does nothing until it is told to listen."""

    def __init__(self, services: Services, door: Door) -> None:
        self._services, self._door = services, door
        self._runner: web.AppRunner | None = None
        self._origins: set[str] = set()

    async def listen(self, host: str, port: int, origin: str = "") -> str:
        """Return the address at which browsers reach it, which with no `origin` is the one that it listens at."""
        make_room_for_pages()
        # With no access log, since a path names a game and a line would name who looked at it.
        runner = self._runner = web.AppRunner(self._app(), access_log=None, shutdown_timeout=2, keepalive_timeout=75)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Refusal(f"The browser board cannot listen on {host} port {port}: {error.strerror}.") from None
        port = runner.addresses[0][1]
        self._origins.update([origin] if origin else [f"http://{host}:{port}", f"http://localhost:{port}"])
        self._services.links.address = origin or f"http://{host}:{port}"
        return self._services.links.address

    async def stop(self) -> None:
        if self._runner:
            await self._runner.cleanup()
            self._runner = None

    def _app(self) -> web.Application:
        calls = Calls(self._services, self._door)

        async def front_page(request: web.Request) -> web.Response:
            return files.respond(request, self._door.front_page)

        app = web.Application(middlewares=[guards.guarding(self._origins)], client_max_size=limits.REQUEST_BYTES)
        app.on_response_prepare.append(guards.add_headers)
        app.on_shutdown.append(lambda _: calls.pages.close())
        app.add_routes(
            [
                web.get("/", front_page),
                web.get("/health", _health),
                web.get("/page/{name}", _file),
                web.get(_GAME, _board),
                web.get(f"{_GAME}live", calls.live),
                web.post(f"{_GAME}{{call:{'|'.join(NAMES)}}}", calls.call),
                *self._door.routes(),
            ]
        )
        return app


async def _health(request: web.Request) -> web.Response:
    return web.json_response(HEALTH)


async def _file(request: web.Request) -> web.Response:
    return files.respond(request, request.match_info["name"])


async def _board(request: web.Request) -> web.Response:
    return files.respond(request, "board.html")


def make_room_for_pages() -> None:
    """Each open page is an open file, and a process often starts with room for only 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.PAGES if hard == resource.RLIM_INFINITY else min(hard, 4 * limits.PAGES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
