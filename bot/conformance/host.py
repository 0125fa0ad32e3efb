"""The bot's own services on a scratch database, with a clock that is set by hand and no Discord."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.conformance.case import Case
from bot.tables.core.messages import OutboxMessage
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm
from bot.tables.players.report import Report
from bot.tables.services import Services
from rulesets.kernel import Command

_GM = 999
GUILD = 1


class Host:
    """It holds one game, in which seat n belongs to user n, named Pn."""

    services: Services
    game: int

    def __init__(self, database: Path) -> None:
        self.time = 1_800_000_000.0
        self._database = database
        self._keys = count()

    async def open(self) -> None:
        self.services = await Services.open(self._database, lambda: self.time, lambda _: self)

    async def restart(self) -> None:
        await self.services.close()
        await self.open()

    async def deliver(self, table: Table, message: OutboxMessage, nonce: str) -> None:
        """Messages go nowhere."""

    async def start(self, case: Case) -> None:
        lobby, options = self.services.lobby, case.rules.options().changed(case.options)
        self.game = (await lobby.create(case.rules, GUILD, 1, _GM, case.pace, options)).id
        for user in range(case.players):
            await lobby.join(self.game, user, f"P{user}")
        await lobby.start(self.game, _GM)

    async def table(self) -> Table:
        return await self.services.tables.get(self.game)

    async def move(self, command: Command) -> Report:
        return await self.services.moves.move(self.game, command.seat, command, self.key())

    def gm(self) -> Gm:
        return Gm(self.services.tables, self.game, _GM, self.key())

    def key(self) -> str:
        """Each request needs one of its own, or it is taken for a repeat."""
        return f"request-{next(self._keys)}"


@asynccontextmanager
async def hosting(case: Case) -> AsyncIterator[Host]:
    with TemporaryDirectory(prefix="spacegm-check-") as folder:
        host = Host(Path(folder) / "games.db")
        await host.open()
        try:
            await host.start(case)
            yield host
        finally:
            await host.services.close()
