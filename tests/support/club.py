"""Tables with no Discord: a clock that is set by hand, and a delivery that keeps what it is given."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from itertools import count

from bot.tables.core import catalog, log
from bot.tables.services import Services
from rulesets.kernel import Pace

GM = 99


class Club:
    """Seat n belongs to user n, named Pn.

    Let the outbox go idle before moving `time` on, or a message on its way counts as held and the time is given back.
    """

    def __init__(self, database):
        self.database, self.time = database, 1_800_000_000.0
        self.delivered, self.line_open, self._keys = [], asyncio.Event(), count()
        self.line_open.set()

    async def open(self):
        self.services = await Services.open(self.database, lambda: self.time, lambda _: self)
        self.tables = self.services.tables
        return self

    async def restart(self, downtime=0):
        await self.services.close()
        self.time += downtime
        await self.open()

    async def deliver(self, table, message, nonce):
        await self.line_open.wait()
        self.delivered.append(message)

    async def start(self, key, players, channel=1, options="", pace=Pace.LIVE, guild=1):
        rules = catalog.find(key)
        table = await self.services.lobby.create(rules, guild, channel, GM, pace, rules.options().changed(options))
        for user in range(players):
            await self.services.lobby.join(table.id, user, f"P{user}")
        await self.services.lobby.start(table.id, GM)
        return table.id

    async def order(self, game, user, text):
        return await self.services.moves.order(game, user, text, f"{id(self)}-{next(self._keys)}")

    async def said(self, game):
        table = await self.tables.get(game)
        excerpt = await log.opening(self.tables.read, table, table.seats_of(GM), sys.maxsize)
        return "\n".join(event.text for event in excerpt.events)


async def write_damaged(database):
    """One game, with a page of its deadlines overwritten."""
    club = await Club(database).open()
    await club.start("fourd", 3)
    await club.services.close()
    with closing(sqlite3.connect(database)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        pages = connection.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = 'deadlines'").fetchall()
    content = bytearray(database.read_bytes())
    for (page,) in pages:
        content[(page - 1) * size : page * size] = b"\xff" * size
    database.write_bytes(content)
