"""Who a browser speaks for."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from aiohttp import web

from bot.store.rows import NOBODY
from bot.tables.core.table import Table
from bot.tables.players.links import COOKIE_DAYS, NotLetIn
from bot.tables.services import Services
from bot.web import guards
from bot.web.inputs import Link, read
from rulesets.kernel import Seat

COOKIE = "spacegm"
PLAY, WATCH = "play", "watch"
"""How a game's path begins. A cookie is for one path, so a player can also open the spectators' link."""


@dataclass(frozen=True)
class Visitor:
    """Someone at a table, as it was when they were let in. A spectator is `NOBODY`."""

    table: Table
    user_id: int

    @property
    def is_spectator(self) -> bool:
        return self.user_id == NOBODY

    @property
    def seats(self) -> list[Seat]:
        # An empty seat is also NOBODY's.
        return [] if self.is_spectator else self.table.seats_of(self.user_id)

    @property
    def viewer(self) -> Seat | None:
        """Someone with several seats sees the table as the one that is awaited."""
        awaited = [seat for seat in self.seats if seat in self.table.waiting]
        return next(iter(awaited or self.seats), None)


class Door(Protocol):
    front_page: ClassVar[str]

    def routes(self) -> list[web.RouteDef]: ...

    async def visitor(self, request: web.Request) -> Visitor:
        """Raises `NotLetIn`. It is asked again for every request and every update."""


@dataclass(frozen=True)
class LinkDoor:
    """For games on Discord, where a link from /web is the only way in."""

    services: Services
    front_page: ClassVar[str] = "enter.html"

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/enter", self._enter)]

    async def visitor(self, request: web.Request) -> Visitor:
        game, watching = int(request.match_info["game"]), request.match_info["way"] == WATCH
        user_id = await self.services.links.holder(game, request.cookies.get(COOKIE, ""))
        if user_id is not None and watching == (user_id == NOBODY):
            visitor = Visitor(await self.services.tables.get(game), user_id)
            if watching or self.services.links.may_play(visitor.table, user_id):
                return visitor
        if watching:
            raise NotLetIn("This spectators' link has been turned off, or has expired. The game's GM can make another.")
        raise NotLetIn("This browser is not signed in to a seat in that game. Use /web in Discord for a new link.")

    async def _enter(self, request: web.Request) -> web.Response:
        entry = await self.services.links.exchange(read(Link, await guards.body_of(request)).secret)
        path = f"/{WATCH if entry.user_id == NOBODY else PLAY}/{entry.game}/"
        response = web.json_response({"path": path})
        secure = self.services.links.address.startswith("https:")
        response.set_cookie(
            COOKIE,
            entry.cookie,
            max_age=COOKIE_DAYS * 86400,
            path=path,
            secure=secure,
            httponly=True,
            samesite="Strict",
        )
        return response
