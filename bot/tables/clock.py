"""Deadlines. One timer is set for the earliest; nothing is polled."""

import asyncio
import logging
from dataclasses import replace

from bot.store.batch import Batch
from bot.store.rows import Status
from bot.tables.edit import Edit
from bot.tables.letters import GmNotice
from bot.tables.outbox import Outbox
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

_SLACK = 0.01
_RETRY_SECONDS = 300


class Clock:
    def __init__(self, tables: Tables, outbox: Outbox) -> None:
        self.connected = True
        """Whether players' answers can reach the bot."""
        self._tables, self._outbox = tables, outbox
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._ticks: set[asyncio.Task[None]] = set()
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        """Give back the time since the bot was last known to be up, so an outage defaults nobody."""
        now = self._tables.now()
        downtime = now - (await self._tables.read.alive_at() or now)
        await self._tables.write(Batch().postpone_deadlines(max(0.0, downtime)))
        self._set(await self._tables.read.next_wake())

    async def stop(self) -> None:
        self._tables.on_commit.remove(self._notice)
        await asyncio.gather(*self._ticks, return_exceptions=True)
        if self._timer:
            self._timer.cancel()

    async def tick(self) -> None:
        """Warn or default every game whose time has come."""
        failed = False
        for game in await self._tables.read.games_due(self._tables.now() + _SLACK):
            try:
                await self._attend(game)
            except Exception:
                log.exception("Game %s could not be moved on by its clock", game)
                failed = not await self._halt(game) or failed
        now = self._tables.now()
        self._set(await self._tables.read.next_wake(after=now if failed else 0))
        if failed:
            self._set(now + _RETRY_SECONDS)

    async def _attend(self, game: int) -> None:
        # Deadlines are read again under the lock: a last answer may have just beaten the timer.
        async with self._tables.edit(game) as edit:
            if edit.table.status is not Status.RUNNING:
                return
            if not self.connected or self._outbox.stalled(edit.table):
                edit.restart_clocks()
                return
            now, deadlines = edit.now + _SLACK, edit.table.deadlines
            warned = {each.prompt for each in deadlines if each.wake <= now < each.due}
            edit.change(
                deadlines=tuple(replace(each, warn_at=None) if each.prompt in warned else each for each in deadlines)
            )
            for prompt in warned:
                edit.match.admit_standing(prompt)
            edit.match.expire([each.prompt for each in deadlines if each.due <= now])
            if late := [seat for prompt in edit.match.prompts() if prompt.id in warned for seat in prompt.waiting]:
                edit.match.game.announce("Time is nearly up. Silence gets the default answer.")
                edit.ping += late

    async def _halt(self, game: int) -> bool:
        try:
            async with self._tables.edit(game) as edit:
                edit.pause()
                text = "I hit an error at a deadline and paused the game. The host's log has the details."
                edit.letters.append(GmNotice(text=text))
        except Exception:
            log.exception("Game %s could not be paused either", game)
            return False
        return True

    def _notice(self, edit: Edit) -> None:
        if edit.table.status is Status.RUNNING:
            self._set(min((deadline.wake for deadline in edit.table.deadlines), default=None))

    def _set(self, wake: float | None) -> None:
        if wake is None or (self._timer and self._set_for <= wake):
            return
        if self._timer:
            self._timer.cancel()
        self._set_for = wake
        self._timer = asyncio.get_running_loop().call_later(max(0.0, wake - self._tables.now()), self._ring)

    def _ring(self) -> None:
        self._timer = None
        task = asyncio.create_task(self.tick())
        self._ticks.add(task)
        task.add_done_callback(self._ticks.discard)
