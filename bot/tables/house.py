"""The running service: the database, its tables, the clock and the outbox."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from bot.store.database import open_reader, open_writer
from bot.tables.alarms import Alarms, Courier
from bot.tables.clock import Clock
from bot.tables.computers import Computers
from bot.tables.door import Door
from bot.tables.lobby import Lobby
from bot.tables.outbox import Outbox
from bot.tables.play import Play
from bot.tables.shelf import Shelf
from bot.tables.tables import Tables
from bot.tables.throttle import Throttle

_LAST_CALL_SECONDS = 5


@dataclass(frozen=True)
class House:
    tables: Tables
    lobby: Lobby
    play: Play
    clock: Clock
    door: Door
    alarms: Alarms
    outbox: Outbox
    shelf: Shelf
    computers: Computers
    notices: Throttle = field(default_factory=lambda: Throttle(20, "rolls and notices"))
    files: Throttle = field(default_factory=lambda: Throttle(10, "exports and imports"))

    @classmethod
    async def open(
        cls, database: Path, now: Callable[[], float], courier: Callable[[Tables], Courier], user_limit: int = 0
    ) -> Self:
        async with AsyncExitStack() as undo:
            writer = await open_writer(database)
            undo.push_async_callback(writer.close)
            tables = Tables(await open_reader(database), writer, now)
            undo.push_async_callback(tables.read.close)
            alarms = Alarms(tables, carrier := courier(tables))
            outbox = Outbox(tables, carrier, alarms)
            clock, door = Clock(tables, outbox, alarms), Door(now, user_limit)
            computers = Computers(tables, alarms)
            for part in (clock, outbox, computers):
                await part.start()
            undo.pop_all()
        return cls(
            tables, Lobby(tables), Play(tables, computers), clock, door, alarms, outbox, Shelf(tables), computers
        )

    async def wind_down(self) -> None:
        """Let requests in hand be answered, and their results posted. What is left waits for the next start."""
        self.clock.cut_off()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_CALL_SECONDS):
                await self.door.close()
                await self.outbox.idle()

    async def close(self) -> None:
        async with AsyncExitStack() as closing:
            for part in (self.tables.close, self.alarms.stop, self.outbox.stop, self.clock.stop, self.computers.stop):
                closing.push_async_callback(part)
