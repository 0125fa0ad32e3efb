import socket
from contextvars import copy_context

import aiohttp
import pytest
from simcord._runtime import _BOT_SCOPE

from bot.web.site import Site
from tests.support.web import Browser


@pytest.fixture
def origin(monkeypatch):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    monkeypatch.setenv("SPACEGM_WEB_URL", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("SPACEGM_WEB_PORT", str(port))
    return f"http://127.0.0.1:{port}"


@pytest.fixture
def simcord_bot(origin, simcord_bot, monkeypatch):
    """The settings are in place before the bot is made."""
    listen = Site.listen

    async def listen_apart(site, *arguments):
        # simcord would take an open connection for unfinished work of the bot's, and wait for it. So connections are
        # served outside its scope, but by its clock.
        tables, inside = site._services.tables, copy_context()
        now = tables.now
        tables.now = lambda: inside.copy().run(now)
        outside = _BOT_SCOPE.set(None)
        try:
            return await listen(site, *arguments)
        finally:
            _BOT_SCOPE.reset(outside)

    monkeypatch.setattr(Site, "listen", listen_apart)
    return simcord_bot


@pytest.fixture
async def browser(server, origin):
    """Makes clients that each have their own cookies."""
    sessions = []

    def another():
        sessions.append(aiohttp.ClientSession(origin, cookie_jar=aiohttp.CookieJar(unsafe=True)))
        return Browser(sessions[-1], origin)

    yield another
    for session in sessions:
        await session.close()
