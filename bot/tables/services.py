"""The running services: the database, its tables, the clock and the outbox."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from bot.store.database import open_reader, open_writer
from bot.tables.club.upkeep import Upkeep
from bot.tables.core.gate import LookUp
from bot.tables.core.repository import Repository
from bot.tables.core.throttle import Throttle
from bot.tables.players.links import Links
from bot.tables.players.lobby import Lobby
from bot.tables.players.moves import Moves
from bot.tables.runtime.admission import Admission
from bot.tables.runtime.clock import Clock
from bot.tables.runtime.computer_seats import ComputerSeats
from bot.tables.runtime.dm_gaps import DmGaps
from bot.tables.runtime.gm_alerts import Delivery, GmAlerts
from bot.tables.runtime.odds import Oddsmaker
from bot.tables.runtime.outbox import Outbox
from bot.tables.uploads.library import PackLibrary

_LAST_CALL_SECONDS = 5


@dataclass(frozen=True)
class DataPolicy:
    """What the host has chosen: where its privacy notice is, and for how long a finished game is kept."""

    notice_url: str = ""
    keep_days: int | None = None


@dataclass(frozen=True)
class Services:
    tables: Repository
    lobby: Lobby
    moves: Moves
    clock: Clock
    admission: Admission
    alerts: GmAlerts
    outbox: Outbox
    library: PackLibrary
    computers: ComputerSeats
    dm_gaps: DmGaps
    upkeep: Upkeep
    policy: DataPolicy
    links: Links
    oddsmaker: Oddsmaker = field(default_factory=Oddsmaker)
    notices: Throttle = field(default_factory=lambda: Throttle(20, "rolls and notices"))
    files: Throttle = field(default_factory=lambda: Throttle(10, "exports and imports"))

    @classmethod
    async def open(
        cls,
        database: Path,
        now: Callable[[], float],
        make_delivery: Callable[[Repository], Delivery],
        user_limit: int = 0,
        *,
        policy: DataPolicy | None = None,
        look_up: LookUp | None = None,
    ) -> Self:
        async with AsyncExitStack() as undo:
            writer = await open_writer(database)
            undo.push_async_callback(writer.close)
            tables = Repository(await open_reader(database), writer, now)
            undo.push_async_callback(tables.read.close)
            if look_up:
                tables.gate.look_up = look_up
            delivery = make_delivery(tables)
            alerts = GmAlerts(tables, delivery)
            outbox = Outbox(tables, delivery, alerts)
            dm_gaps = DmGaps(tables)
            clock = Clock(tables, outbox, alerts, dm_gaps)
            admission = Admission(now, user_limit)
            computers = ComputerSeats(tables, alerts)
            policy = policy or DataPolicy()
            upkeep = Upkeep(tables, policy.keep_days)
            for part in (dm_gaps, clock, outbox, computers, upkeep):
                await part.start()
            undo.pop_all()
        return cls(
            tables,
            Lobby(tables),
            Moves(tables, computers),
            clock,
            admission,
            alerts,
            outbox,
            PackLibrary(tables),
            computers,
            dm_gaps,
            upkeep,
            policy,
            Links(tables),
        )

    async def wind_down(self) -> None:
        """Let requests in hand be answered, and their results posted. What is left waits for the next start."""
        self.clock.cut_off()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_CALL_SECONDS):
                await self.admission.close()
                await self.outbox.idle()

    async def close(self) -> None:
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self.oddsmaker.stop)
            for part in (self.tables.close, self.alerts.stop, self.outbox.stop, self.clock.stop, self.computers.stop):
                closing.push_async_callback(part)
            closing.push_async_callback(self.dm_gaps.stop)
            closing.push_async_callback(self.upkeep.stop)
