"""Telling a GM of a fault. This writes nothing, so it works when the disk does not."""

import asyncio
import logging
import secrets
from typing import Protocol

from bot.store.rows import Anchor
from bot.tables.core.messages import GmNotice, OutboxMessage
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table

log = logging.getLogger(__name__)

_QUIET_SECONDS = 600

CANNOT_SAVE = (
    "I cannot save this game: the host's disk is full or failing. Every earlier move is safe, and nobody will be"
    " defaulted. Ask the host to run `spacegm doctor`; play goes on as soon as that is mended."
)
A_BUG = (
    "I hit an error in this game. It stands as it was last saved, and the host's log has the"
    " details. If it keeps happening, /gm advance or /gm rewind may get past it."
)
HELD_UP = "My messages for this game are not getting through. I keep them in order and will go on trying."


class Delivery(Protocol):
    async def deliver(self, table: Table, message: OutboxMessage, nonce: str) -> Anchor | None:
        """Any exception but `Unreachable`, `DmsClosed` and `Rejected` is taken as passing trouble, and tried again."""


class GmAlerts:
    """Each is sent once, and not again for that game until it has saved a change and ten minutes have passed."""

    def __init__(self, tables: Repository, delivery: Delivery) -> None:
        self._tables = tables
        self._delivery = delivery
        self._raised: dict[tuple[int, str], float] = {}
        self._stuck: set[int] = set()
        self._sending: set[asyncio.Task[None]] = set()
        tables.on_commit.append(lambda transaction: self._stuck.discard(transaction.table.id))

    def send(self, game: int, text: str) -> None:
        now = self._tables.now()
        self._raised = {
            alert: at for alert, at in self._raised.items() if now - at < _QUIET_SECONDS or alert[0] in self._stuck
        }
        self._stuck.add(game)
        if (game, text) not in self._raised:
            self._raised[game, text] = now
            task = asyncio.create_task(self._deliver(game, text))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    async def stop(self) -> None:
        for task in self._sending:
            task.cancel()
        await asyncio.gather(*self._sending, return_exceptions=True)

    async def _deliver(self, game: int, text: str) -> None:
        try:
            await self._delivery.deliver(
                await self._tables.outline(game), GmNotice(text=text), secrets.token_urlsafe(12)
            )
        except Exception:
            log.warning("The GM of game %s could not be told of a fault", game, exc_info=True)
