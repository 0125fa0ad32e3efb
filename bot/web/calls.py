"""Each thing that a page can ask of its game: the limits, the work, and something to show whatever happens."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from bot.handlers import run
from bot.handlers.request import Request
from bot.store.reader import Reader
from bot.tables.core.table import Table
from bot.tables.core.throttle import Throttle
from bot.tables.services import Services
from bot.web import guards, inputs, limits, looks, moves, replay
from bot.web.doors import Door, Visitor
from bot.web.forms import Json
from bot.web.guards import Fault, TooMany
from bot.web.inputs import Input, read
from bot.web.jobs import TEXTS, Shared
from bot.web.live import Pages, envelope
from bot.web.state import recent_events, state_of
from rulesets.kernel import Refusal

_LOOKS: dict[str, tuple[type[Input], Callable[[Reader, Visitor, Any], Awaitable[Json]]]] = {
    "pictures": (inputs.Looking, looks.pictures),
    "plan": (inputs.Place, looks.plan),
    "log": (inputs.Paging, looks.events),
    "rules": (inputs.Searching, looks.rules),
}
_MOVES: dict[str, tuple[type[Input], Callable[[Request, Table, Any], Awaitable[Json]]]] = {
    "form": (inputs.Filling, moves.fill),
    "suggest": (inputs.Place, moves.suggest),
    "send": (inputs.Sending, moves.send),
    "press": (inputs.Pressing, moves.press),
    "order": (inputs.Typing, moves.order),
    "undo": (inputs.Undoing, moves.undo),
}
NAMES = ("state", "replay", *_LOOKS, *_MOVES)


class Calls:
    def __init__(self, services: Services, door: Door) -> None:
        self._services, self._door = services, door
        self._players = Throttle(limits.REQUESTS_A_MINUTE, "requests")
        self._spectators = Throttle(limits.SPECTATORS_REQUESTS_A_MINUTE, "requests")
        self._states: Shared[str] = Shared(200)
        self._looks: Shared[str] = Shared(100)
        self._replays: Shared[list[replay.Step]] = Shared(8)
        self.pages = Pages(services, door, self._state)

    async def live(self, request: web.Request) -> web.WebSocketResponse:
        if "Upgrade" not in request.headers:
            raise web.HTTPBadRequest
        return await self.pages.serve(request, await self._admitted(request))

    async def call(self, request: web.Request) -> web.Response:
        body = await guards.body_of(request)
        visitor = await self._admitted(request)
        asking = Request(self._services, visitor.user_id, key="", game=visitor.table.id, table=visitor.table)
        try:
            with self._services.admission.held():
                return web.json_response(text=await self._answer(request.match_info["call"], asking, visitor, body))
        except Refusal:
            raise
        except Exception as error:
            raise Fault(run.apologise(asking, error)) from None

    async def _admitted(self, request: web.Request) -> Visitor:
        visitor, now = await self._door.visitor(request), self._services.tables.now()
        throttle, key = (
            (self._spectators, visitor.table.id) if visitor.is_spectator else (self._players, visitor.user_id)
        )
        try:
            throttle.admit(key, now)
        except Refusal as refusal:
            raise TooMany(str(refusal)) from None
        return visitor

    async def _answer(self, name: str, asking: Request, visitor: Visitor, body: bytes) -> str:
        reader = self._services.tables.read
        if name == "state":
            return envelope(self._services.tables.now(), await self._state(visitor))
        if name == "replay":
            number = read(inputs.Stepping, body).step
            steps = await self._replays.get(visitor, name, lambda: replay.steps_of(reader, visitor))
            return _dumped(await replay.show(reader, visitor, steps, number))
        if name in _LOOKS:
            kind, look = _LOOKS[name]
            given = read(kind, body)

            async def looked() -> str:
                return _dumped(await look(reader, visitor, given))

            return await self._looks.get(visitor, (name, body), looked)
        if visitor.is_spectator:
            raise Refusal("A spectator cannot move.")
        kind, move = _MOVES[name]
        # Filling a form in changes nothing, and a finger can step faster than Discord's limit allows.
        if name != "form":
            await run.admit(asking)
        return _dumped(await move(asking, await asking.at(visitor.table.id), read(kind, body)))

    async def _state(self, visitor: Visitor) -> str:
        async def build() -> str:
            recent = await recent_events(self._services.tables.read, visitor)
            return await TEXTS.run(lambda: _dumped(state_of(visitor, recent)))

        return await self._states.get(visitor, "", build)


def _dumped(answer: Json) -> str:
    return json.dumps(answer, separators=(",", ":"))
