"""`spacegm web`: one person's games against the computer, with no Discord."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from aiohttp import web

from bot.store.database import open_reader
from bot.store.rows import NO_SERVER, NOBODY, Anchor, Player, Status
from bot.tables.core import catalog
from bot.tables.core.messages import OutboxMessage
from bot.tables.core.table import Table, stage_named
from bot.tables.players.links import NotLetIn
from bot.tables.players.lobby import COMPUTERS
from bot.tables.records.format import Record
from bot.tables.records.reenact import shelve
from bot.tables.services import Services
from bot.web import guards
from bot.web.doors import PLAY, WATCH, Visitor
from bot.web.forms import Json
from bot.web.inputs import Count, Input, Name, read
from bot.web.site import Site
from rulesets.kernel import Refusal, Ruleset
from rulesets.kernel.agents.base import Level
from rulesets.kernel.display.markup import plain

HOST = "127.0.0.1"
PERSON = 1
_MOST_LISTED = 50


class Starting(Input, frozen=True):
    ruleset: Name
    name: Name = ""
    players: Count = 0
    options: Name = ""
    level: Level = Level.SMART
    guided: bool = False


class _NoDelivery:
    """The page reads the log, so there is nobody to send anything to."""

    async def deliver(self, table: Table, message: OutboxMessage, nonce: str) -> Anchor | None:
        return None


@dataclass(frozen=True)
class HomeDoor:
    """Whoever is at this machine is the one player."""

    services: Services
    front_page: ClassVar[str] = "home.html"

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/games", self._games), web.post("/start", self._start)]

    async def visitor(self, request: web.Request) -> Visitor:
        game = int(request.match_info["game"])
        if await self.services.tables.read.channel_of(game) is None:
            raise NotLetIn("There is no such game here.")
        table = await self.services.tables.get(game)
        playing = request.match_info["way"] == PLAY and table.seats_of(PERSON)
        return Visitor(table, PERSON if playing else NOBODY)

    async def _games(self, request: web.Request) -> web.Response:
        reader, installed = self.services.tables.read, catalog.installed()
        rows = [await reader.game(game) for game in reversed((await reader.game_ids())[-_MOST_LISTED:])]
        games = [
            {
                "path": f"/{PLAY if row.seats_of(PERSON) else WATCH}/{row.id}/",
                "ruleset": row.ruleset,
                "title": installed[row.ruleset].title,
                "stage": stage_named(row.round, row.phase),
                "players": len(row.players),
                "over": row.status is Status.FINISHED,
            }
            for row in rows
            if row and row.ruleset in installed and row.moves
        ]
        offers = [_offer(rules) for rules in installed.values()]
        return web.json_response({"rulesets": offers, "levels": list(Level), "games": games})

    async def _start(self, request: web.Request) -> web.Response:
        given = read(Starting, await guards.body_of(request))
        rules, tables = catalog.find(given.ruleset), self.services.tables
        settings, learner = rules.options().changed(given.options), Player(PERSON, given.name.strip() or "Player")
        # A channel holds one game at a time, so each is given one of its own.
        channel = await tables.read.last_game_id() + 1
        seats, lobby = given.players or rules.players[0], self.services.lobby
        if given.guided:
            table = await lobby.lesson(rules, NO_SERVER, channel, learner)
        else:
            table = await lobby.practice(rules, NO_SERVER, channel, learner, seats, settings, given.level)
        return web.json_response({"path": f"/{PLAY}/{table.id}/"})


def _offer(rules: Ruleset[Any]) -> Json:
    defaults = rules.options()
    options = [
        {
            "key": option.value,
            "label": option.label,
            "detail": option.detail,
            "settings": [setting.value for setting in defaults.settings(option.value).options],
            "usual": defaults.setting(option.value),
        }
        for option in defaults.menu().options
    ]
    return {
        "key": rules.key,
        "title": rules.title,
        "about": rules.primer[0],
        "goal": plain(rules.lesson.goal, ["you", *COMPUTERS]) if rules.lesson else "",
        "players": list(rules.players),
        "options": options,
    }


@dataclass(frozen=True)
class Home:
    services: Services
    address: str

    async def shelve(self, record: Record) -> str:
        """Add it to the games that can be replayed, and return the address of its replay."""
        tables = self.services.tables
        table = await shelve(tables, record, NO_SERVER, await tables.read.last_game_id() + 1)
        return f"{self.address}/{WATCH}/{table.id}/#replay"


@asynccontextmanager
async def opened(database: Path, port: int) -> AsyncIterator[Home]:
    await _require_own(database)
    services = await Services.open(database, time.time, lambda _: _NoDelivery())
    site = Site(services, HomeDoor(services))
    try:
        yield Home(services, await site.listen(HOST, port))
    finally:
        await site.stop()
        await services.close()


async def _require_own(database: Path) -> None:
    """On a bot's database it would show its games to anyone, and throw away their unsent messages."""
    if not await asyncio.to_thread(lambda: database.exists() and database.stat().st_size):
        return
    reader = await open_reader(database)
    try:
        rows = [await reader.game(game) for game in await reader.game_ids()]
    finally:
        await reader.close()
    if any(row and row.guild_id != NO_SERVER for row in rows):
        raise Refusal(f"{database} holds games that are played on Discord. Give `spacegm web` a file of its own.")
