"""Which games' DMs have yet to be looked through after a time off Discord, and when that is done.

Looking costs up to two requests for each person. So only the most active games are read at once. Any other is read
before its clock rings, before a request about it is handled, or in its turn in a slow sweep.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from typing import Any

from bot.store.batch import Batch
from bot.tables.core.repository import Repository

log = logging.getLogger(__name__)

AT_ONCE = 25
SWEEP_SECONDS = 15
OVERLAP_SECONDS = 120
"""Each look goes back this much further than seems needed, since Discord's clock and the host's differ."""
_PATIENCE_SECONDS = 5


class DmGaps:
    def __init__(self, tables: Repository) -> None:
        self.look_through: Callable[[int], Awaitable[None]] | None = None
        """Reads the DMs of one game's people. The front end sets it."""
        self.count = 0
        """How many gaps there have been since the start."""
        self.unshown: dict[int, int] = {}
        """For each game that had unsent messages at the start, the last move that its players had been shown."""
        self.stopped = (0.0, 0.0)
        """From when to when the bot was down, as far as this database knows."""
        self._tables = tables
        self._unread: dict[int, None] = {}
        """Most active first."""
        self._reading: dict[int, asyncio.Task[None]] = {}
        self._retry_at: dict[int, float] = {}
        self._noting: asyncio.Task[None] | None = None
        self._sweeping: asyncio.Task[None] | None = None
        # The work belongs to no request, whichever one sets it off.
        self._context = copy_context()

    async def start(self) -> None:
        """Before anything else writes or sends, which would hide how things stood at the stop."""
        now = self._tables.now()
        self.stopped = (await self._tables.read.alive_at() or now, now)
        self.unshown = await self._tables.read.last_moves_shown()

    async def stop(self) -> None:
        tasks = [task for task in (self._noting, self._sweeping, *self._reading.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def new_session(self) -> None:
        """Discord replays what a resumed session has missed, but nothing to a new one."""
        self.count += 1
        if self._sweeping:
            self._sweeping.cancel()
        self._noting = self._spawn(self._note_gap())
        self._sweeping = self._spawn(self._sweep())

    async def read_first(self, game: int) -> bool:
        """Return whether the game's missed DMs have been read. A slow Discord is waited for only briefly."""
        await self._noted()
        if reading := self._begin(game):
            await asyncio.wait([reading], timeout=_PATIENCE_SECONDS)
        return game not in self._unread

    async def before_request(self, user_id: int, channel_id: int | None) -> None:
        """What was sent earlier goes first."""
        await self._noted()
        if not self._unread:
            return
        read = self._tables.read
        games = await read.games_of(user_id) if channel_id is None else [await read.latest_in(channel_id) or 0]
        await asyncio.gather(*map(self.read_first, games))

    async def _noted(self) -> None:
        if self._noting and not self._noting.done():
            await asyncio.wait([self._noting])

    async def _note_gap(self) -> None:
        heard_from = self._tables.now() - OVERLAP_SECONDS
        batch = Batch().dms_first_read_to(self.stopped[0]).open_dm_gaps().dms_read_to(heard_from)
        try:
            await self._tables.write(batch)
            self._unread = dict.fromkeys(await self._tables.read.games_with_dm_gaps())
        except Exception:
            log.exception("The DMs that were sent while the bot was away cannot be looked for")

    async def _sweep(self) -> None:
        await self._noted()
        looked = 0
        while self._unread:
            if looked >= AT_ONCE:
                await asyncio.sleep(SWEEP_SECONDS)
            looked += 1
            if reading := self._begin(next(iter(self._unread), 0)):
                await asyncio.wait([reading])

    def _begin(self, game: int) -> asyncio.Task[None] | None:
        due = game in self._unread and self._retry_at.get(game, 0) <= self._tables.now()
        if due and game not in self._reading:
            self._reading[game] = self._spawn(self._read(game))
        return self._reading.get(game)

    async def _read(self, game: int) -> None:
        count = self.count
        try:
            if self.look_through:
                await self.look_through(game)
            if count == self.count:
                await self._tables.write(Batch().close_dm_gap(game))
                self._unread.pop(game, None)
                self.unshown.pop(game, None)
        except Exception as error:
            log.warning("The missed DMs of game %s could not be read, so its clock waits: %r", game, error)
            self._retry_at[game] = self._tables.now() + SWEEP_SECONDS
            self._unread[game] = self._unread.pop(game, None)
        finally:
            del self._reading[game]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return asyncio.create_task(work, context=self._context.copy())
