"""Open pages, each of which is sent its viewer's state whenever that changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from aiohttp import WSCloseCode, web

from bot.tables.core.table import Table
from bot.tables.players.links import NotLetIn
from bot.tables.services import Services
from bot.web import limits
from bot.web.doors import Door, Visitor
from bot.web.guards import TooMany
from rulesets.kernel import Refusal

log = logging.getLogger(__name__)

SHUT_OUT = 4401
"""The code with which a page is closed when it may no longer look."""
_HEARTBEAT_SECONDS = 30


@dataclass(eq=False)
class _Page:
    request: web.Request
    socket: web.WebSocketResponse
    user_id: int
    shown: int | None = None
    """The hash of the state that it was last sent."""
    behind: bool = False
    sender: asyncio.Task[None] | None = None


def envelope(at: float, state: str) -> str:
    """`at` is when the table was read. A page drops what is older than it has, and sets its clock by it."""
    return f'{{"at":{at},"state":{state}}}'


def _awaited(table: Table) -> list[int]:
    return [table.players[seat].user_id for seat in table.waiting]


class Pages:
    """A commit only marks pages as behind. Each catches up by itself, so a slow one holds up nobody."""

    def __init__(self, services: Services, door: Door, state_for: Callable[[Visitor], Awaitable[str]]) -> None:
        self._door, self._state_for, self._now = door, state_for, services.tables.now
        self._open: dict[int, set[_Page]] = {}
        self._count = 0
        services.tables.on_commit.append(
            lambda transaction: self._refresh(transaction.table.id, _awaited(transaction.table))
        )
        services.links.on_revoke.append(self._refresh)

    async def serve(self, request: web.Request, visitor: Visitor) -> web.WebSocketResponse:
        game = visitor.table.id
        self._require_room(visitor)
        # Compression would cost each idle page some 300 KB.
        socket = web.WebSocketResponse(timeout=1, heartbeat=_HEARTBEAT_SECONDS, compress=False, max_msg_size=128)
        page = _Page(request, socket, visitor.user_id)
        # An idle page must not keep an old state of its game in memory.
        del visitor
        self._open.setdefault(game, set()).add(page)
        self._count += 1
        try:
            await socket.prepare(request)
            self._wake(page)
            # A page has nothing to say here, so anything at all ends it.
            await socket.receive()
        except ConnectionError:
            log.debug("A page of game %s left as it was let in", game)
        finally:
            self._count -= 1
            self._open[game].discard(page)
            if not self._open[game]:
                del self._open[game]
        if page.sender:
            await asyncio.wait([page.sender])
        return socket

    async def close(self) -> None:
        pages = [page for pages in self._open.values() for page in pages if page.socket.prepared]
        await asyncio.gather(*(page.socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for page in pages))

    def _require_room(self, visitor: Visitor) -> None:
        alike = sum(page.user_id == visitor.user_id for page in self._open.get(visitor.table.id, ()))
        most = limits.PAGES_OF_SPECTATORS if visitor.is_spectator else limits.PAGES_OF_A_PLAYER
        if alike >= most:
            raise TooMany(f"This board is open in {most} pages already, which is the most. Close one.")
        if self._count >= limits.PAGES:
            raise TooMany("The board has as many open pages as it can hold. Try again later, or play in Discord.")

    def _refresh(self, game: int, first: Collection[int] = ()) -> None:
        """States are built one at a time, beginning with those of the users in `first`."""
        for page in sorted(self._open.get(game, ()), key=lambda page: page.user_id not in first):
            if page.socket.prepared:
                self._wake(page)

    def _wake(self, page: _Page) -> None:
        page.behind = True
        if page.sender is None:
            page.sender = asyncio.create_task(self._catch_up(page))

    async def _catch_up(self, page: _Page) -> None:
        try:
            while page.behind and not page.socket.closed:
                page.behind = False
                await self._update(page)
        except NotLetIn:
            await page.socket.close(code=SHUT_OUT, drain=False)
        except (TimeoutError, ConnectionError):
            if page.request.transport:
                page.request.transport.abort()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("A page of game %s could not be updated", page.request.match_info["game"])
            await page.socket.close(code=WSCloseCode.TRY_AGAIN_LATER, drain=False)
        finally:
            page.sender = None

    async def _update(self, page: _Page) -> None:
        visitor, at = await self._door.visitor(page.request), self._now()
        state = await self._state_for(visitor)
        # Even an empty message would show that someone had moved in secret.
        if hash(state) != page.shown:
            page.shown = hash(state)
            async with asyncio.timeout(limits.SECONDS_TO_SEND):
                await page.socket.send_str(envelope(at, state))
