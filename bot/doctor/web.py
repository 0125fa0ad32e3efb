"""The checks of the browser board. It is asked for at its own address, as a player's browser would."""

import ipaddress
import socket
from collections.abc import AsyncIterator
from http import HTTPStatus

import aiohttp

from bot.doctor.findings import Finding
from bot.settings import WebSettings
from bot.web.site import HEALTH

_PATIENCE = aiohttp.ClientTimeout(total=10)
_PROXY = "Check the host name, its certificate and the proxy, as docs/hosting.md describes."


async def check_web(settings: WebSettings, *, offline: bool) -> AsyncIterator[Finding]:
    """With the board off, there is nothing to say."""
    if settings.web_url is None or settings.web_port is None:
        return
    origin, place = settings.web_origin, f"{settings.web_host} port {settings.web_port}"
    if _is_this_machine(settings.web_url.host or ""):
        mend = "Set SPACEGM_WEB_URL to the public address of your proxy."
        yield Finding("web", "warning", f"Links lead to {origin}, which works only on this machine.", mend)
    elif settings.web_url.scheme == "http":
        text = "SPACEGM_WEB_URL is not https, so anyone on a player's network can read their hand and take their seat."
        yield Finding("web", "warning", text, "Put the board behind a TLS proxy, as docs/hosting.md describes.")
    try:
        socket.create_server((settings.web_host, settings.web_port), family=_family(settings.web_host)).close()
    except OSError as error:
        yield await _in_use(origin, f"The board cannot listen on {place}: {error.strerror}.", offline=offline)
    else:
        yield Finding("web", "ok", f"The board can listen on {place}. Run this beside the bot to check {origin} too.")


async def _in_use(origin: str, why: str, *, offline: bool) -> Finding:
    """The port may be held by the bot itself."""
    if offline:
        return Finding("web", "skipped", f"{why} If that is because the bot is running, all may be well.")
    try:
        async with aiohttp.ClientSession(origin, timeout=_PATIENCE) as session:
            async with session.get("/health", allow_redirects=False) as answer:
                if answer.status != 200 or await answer.json() != HEALTH:
                    return _unreached(origin, why, f"something else answers, with status {answer.status}")
            status = await _socket_status(session, origin)
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        return _unreached(origin, why, str(error)[:200] or "there is no answer")
    if status != HTTPStatus.UNAUTHORIZED:
        mend = "Have the proxy pass on the Upgrade and Origin headers, and restart the bot if its address has changed."
        return Finding("web", "problem", f"{origin} answers, but live updates do not get through ({status}).", mend)
    return Finding("web", "ok", f"The board answers at {origin}, and live updates get through.")


async def _socket_status(session: aiohttp.ClientSession, origin: str) -> int:
    """With no cookie, a socket that gets as far as the bot is shut out."""
    try:
        await (await session.ws_connect("/play/0/live", origin=origin)).close()
    except aiohttp.WSServerHandshakeError as refusal:
        return refusal.status
    return 101


def _unreached(origin: str, why: str, how: str) -> Finding:
    text = f"{why} The bot may hold that port, but it is not reached at {origin}: {how}"
    return Finding("web", "problem", text, f"If the bot is stopped, choose another SPACEGM_WEB_PORT. {_PROXY}")


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
