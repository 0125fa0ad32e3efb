"""What every request must pass, and what every response carries."""

import asyncio
import logging
from collections.abc import Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.tables.players.links import NotLetIn
from bot.web import limits
from bot.web.inputs import Malformed
from rulesets.kernel import Refusal

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class TooMany(Refusal):
    """A limit has been reached. Trying again later may do."""


class Fault(Refusal):
    """It went wrong on our side, and has been logged."""


_STATUSES: dict[type[Refusal], int] = {Malformed: 400, NotLetIn: 401, TooMany: 429, Fault: 500}


def guarding(origins: Collection[str]) -> Middleware:
    """Only the page's own files can be fetched without an Origin that is among these, and they hold no game."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_plain_fetch = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
        if not is_plain_fetch and request.headers.get("Origin") not in origins:
            return _refusal(f"This board answers only its own pages, at {min(origins)}.", 403)
        try:
            response = await handler(request)
        except Refusal as refusal:
            return _refusal(str(refusal), _STATUSES.get(type(refusal), 409))
        except web.HTTPException:
            raise
        except Exception:
            log.exception("A request of the browser board failed")
            return _refusal("Something went wrong on my side, and the host's log has the details.", 500)
        if isinstance(response, web.Response) and response.body:
            response.enable_compression()
        return response

    return guard


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.method == "GET" else "no-store"


async def body_of(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(limits.SECONDS_TO_SEND):
            return await request.read()
    except (TimeoutError, ConnectionError):
        raise Malformed("That request did not arrive whole, so nothing changed.") from None
    except web.HTTPRequestEntityTooLarge:
        raise Malformed(f"That request is over {limits.REQUEST_BYTES:,} bytes, so nothing changed.") from None


def _refusal(text: str, status: int) -> web.Response:
    return web.json_response({"refusal": text}, status=status)
