"""Building what pages are sent, off the event loop and only once for all who would be sent the same."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from cachetools import TTLCache

from bot.web import limits
from bot.web.doors import Visitor
from bot.web.guards import TooMany

T = TypeVar("T")

_SECONDS_KEPT = 120


class Worker:
    """One thread with a short queue. More threads would share one interpreter, and slow the bot's replies."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting = 0

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= limits.JOBS_WAITING:
            raise TooMany("The board is very busy. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._waiting -= 1


TEXTS, DRAWINGS = Worker("web-texts"), Worker("web-drawings")
"""Apart, so that no update waits for a picture."""


class Shared(Generic[T]):
    """Results by who is looking, at which table as it then stood, and at what."""

    def __init__(self, most: int) -> None:
        self._built: TTLCache[Hashable, asyncio.Future[T]] = TTLCache(most, _SECONDS_KEPT)

    async def get(self, visitor: Visitor, what: Hashable, build: Callable[[], Awaitable[T]]) -> T:
        table = visitor.table
        key = (table.id, table.moves, table.status, table.pause, table.players, table.deadlines, visitor.user_id, what)
        if (result := self._built.get(key)) is None:
            result = self._built[key] = asyncio.ensure_future(build())
        try:
            return await asyncio.shield(result)
        except Exception:
            self._built.pop(key, None)
            raise
