"""The running service: the database, its tables, the clock and the outbox."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from bot.store.database import open_reader, open_writer
from bot.tables.clock import Clock
from bot.tables.computers import Computers
from bot.tables.lobby import Lobby
from bot.tables.outbox import Courier, Outbox
from bot.tables.play import Play
from bot.tables.shelf import Shelf
from bot.tables.tables import Tables
from bot.tables.throttle import Throttle


@dataclass(frozen=True)
class House:
    tables: Tables
    lobby: Lobby
    play: Play
    clock: Clock
    outbox: Outbox
    shelf: Shelf
    computers: Computers
    notices: Throttle = field(default_factory=lambda: Throttle(20, "rolls and notices"))
    files: Throttle = field(default_factory=lambda: Throttle(10, "exports and imports"))

    @classmethod
    async def open(cls, database: Path, now: Callable[[], float], courier: Callable[[Tables], Courier]) -> Self:
        writer = await open_writer(database)
        tables = Tables(await open_reader(database), writer, now)
        outbox = Outbox(tables, courier(tables))
        computers = Computers(tables)
        play, clock = Play(tables, computers), Clock(tables, outbox)
        house = cls(tables, Lobby(tables), play, clock, outbox, Shelf(tables), computers)
        await house.clock.start()
        await house.outbox.start()
        await computers.start()
        return house

    async def close(self) -> None:
        await self.computers.stop()
        await self.clock.stop()
        await self.outbox.stop()
        await self.tables.close()
