"""A small Discord on this machine: real HTTP and a real gateway socket, with only what the bot uses."""

import asyncio
import json
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Self

import discord
from aiohttp import web

from bot.bench import payloads
from bot.bench.payloads import BOT, DM_CHANNELS, Json

HOST = "127.0.0.1"
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_DEFERRALS = (5, 6)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@dataclass
class Exchange:
    """An interaction, and what has come of it. Times are `time.perf_counter()`."""

    id: int
    channel_id: int
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: bool = False
    private: bool = False
    reply: Json | None = None
    replied_at: float = 0


def respond(body: Any, status: int = 200) -> web.Response:
    # discord.py wants this content type exactly, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Call(NamedTuple):
    """A request that the bot has made. `at` is a `time.perf_counter()`."""

    at: float
    method: str
    path: str


@dataclass
class Session:
    """One shard's connection, and the events that a resumed one is sent again."""

    socket: web.WebSocketResponse | None = None
    id: str = ""
    events: list[Json] = field(default_factory=list)

    async def dispatch(self, name: str, data: Json) -> None:
        """With the socket down, the event waits for the session to be resumed."""
        self.events.append({"op": _DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(self.events[-1])


class Loopback:
    def __init__(self) -> None:
        self.token = f"loopback.{secrets.token_hex(12)}"
        self.port = 0
        self.emojis: list[Json] = []
        self.commands: list[Json] = []
        self.requests: list[Call] = []
        self.messages: defaultdict[int, dict[int, Json]] = defaultdict(dict)
        """By channel and then by id, oldest first."""
        self.written_at: dict[int, float] = {}
        self.shards = [Session()]
        """The bot must open as many."""
        self.identifies = self.resumes = 0
        self._exchanges: dict[str, Exchange] = {}
        self._sent_by_users: defaultdict[int, list[Json]] = defaultdict(list)
        self._nonces: dict[str, Json] = {}
        self._serial = count()
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        @web.middleware
        async def gate(request: web.Request, handler: Handler) -> web.StreamResponse:
            self.requests.append(Call(time.perf_counter(), request.method, request.path.removeprefix("/api")))
            try:
                return await self.handle(request, handler)
            finally:
                self._changed.set()

        app = web.Application(middlewares=[gate], client_max_size=25 * 2**20)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": self.token,
            "SPACEGM_API_URL": f"http://{HOST}:{self.port}/api",
            "SPACEGM_GATEWAY_URL": f"ws://{HOST}:{self.port}/gateway",
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/gateway", self._gateway),
            self.fixed(
                "/gateway/bot", lambda: payloads.gateway(self.settings["SPACEGM_GATEWAY_URL"], len(self.shards))
            ),
            self.fixed("/users/@me", lambda: payloads.user(BOT)),
            self.fixed("/oauth2/applications/@me", payloads.application),
            self.fixed("/applications/{app}/commands", lambda: self.commands),
            web.put("/api/applications/{app}/commands", self._register),
            self.fixed("/applications/{app}/emojis", lambda: {"items": self.emojis}),
            web.post("/api/applications/{app}/emojis", self._add_emoji),
            web.get("/api/guilds/{guild}/members/{user}", self._member),
            web.post("/api/users/@me/channels", self._open_dm),
            web.get("/api/channels/{channel}/messages", self._history),
            web.post("/api/channels/{channel}/messages", self._post),
            web.patch("/api/channels/{channel}/messages/{message}", self._edit),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.patch("/api/webhooks/{app}/{token}/messages/@original", self._edit_reply),
        ]

    def fixed(self, path: str, body: Callable[[], Any]) -> web.RouteDef:
        async def handler(_: web.Request) -> web.Response:
            return respond(body())

        return web.get(f"/api{path}", handler)

    async def handle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        needs_token = request.path.startswith("/api") and "token" not in request.match_info
        if needs_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        return await handler(request)

    async def until(self, holds: Callable[[], object], seconds: float = 30) -> None:
        async with asyncio.timeout(seconds):
            while not holds():
                self._changed.clear()
                await self._changed.wait()

    def snowflake(self, age: float = 0) -> int:
        milliseconds = int((time.time() - age) * 1000) - discord.utils.DISCORD_EPOCH
        return (milliseconds << 22) + next(self._serial)

    async def dispatch(self, name: str, data: Json) -> None:
        await self.shards[(int(data.get("guild_id", 0)) >> 22) % len(self.shards)].dispatch(name, data)

    async def interact(
        self, user_id: int, channel_id: int, kind: int, data: Json, age: float = 0, number: int = 0, **extra: Json
    ) -> Exchange:
        """`number` is its id, for one that is sent again."""
        exchange = Exchange(number or self.snowflake(age), channel_id)
        exchange.sent_at -= age
        event: Json = {**payloads.interaction(exchange.id, user_id, channel_id, kind, data), **extra}
        self._exchanges[event["token"]] = exchange
        await self.dispatch("INTERACTION_CREATE", event)
        return exchange

    async def slash(self, user_id: int, channel_id: int, name: str, **options: str | int) -> Exchange:
        """Return once it is answered."""
        exchange = await self.interact(user_id, channel_id, 2, payloads.command(name, options))
        await self.until(lambda: exchange.reply)
        return exchange

    async def dm(self, user_id: int, text: str) -> None:
        message = payloads.message(self.snowflake(), DM_CHANNELS + user_id, user_id, {"content": text})
        self._sent_by_users[DM_CHANNELS + user_id].append(message)
        await self.dispatch("MESSAGE_CREATE", message)

    async def _member(self, request: web.Request) -> web.Response:
        return respond(payloads.member(int(request.match_info["user"])))

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=0.5)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, frame.json())
                    self._changed.set()
        for session in self.shards:
            if session.socket is socket:
                session.socket = None
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif op in (_IDENTIFY, _RESUME) and data["token"] != self.token:
            await socket.close(code=4004)
        elif op == _IDENTIFY:
            await self._identify(socket, *data.get("shard", (0, 1)))
        elif op == _RESUME:
            await self._resume(socket, data["session_id"], data["seq"])

    async def _identify(self, socket: web.WebSocketResponse, shard: int, shards: int) -> None:
        if shards != len(self.shards):
            await socket.close(code=4011)
            return
        session = self.shards[shard] = Session(socket, secrets.token_hex(8))
        ready = {"session_id": session.id, "resume_gateway_url": self.settings["SPACEGM_GATEWAY_URL"]}
        await session.dispatch("READY", {**ready, "user": payloads.user(BOT), "guilds": [], "shard": [shard, shards]})
        self.identifies += 1

    async def _resume(self, socket: web.WebSocketResponse, session_id: str, heard: int) -> None:
        session = next((session for session in self.shards if session.id == session_id), None)
        if session is None:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
            return
        for event in session.events[heard:]:
            await socket.send_json(event)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.resumes += 1

    async def _add_emoji(self, request: web.Request) -> web.Response:
        self.emojis.append({"id": str(self.snowflake()), "name": (await _body(request))["name"]})
        return respond(self.emojis[-1])

    async def _register(self, request: web.Request) -> web.Response:
        ids = {command["name"]: command["id"] for command in self.commands}
        self.commands = [
            {**command, "id": ids.get(command["name"]) or str(self.snowflake()), "application_id": str(BOT)}
            for command in await request.json()
        ]
        return respond(self.commands)

    async def _open_dm(self, request: web.Request) -> web.Response:
        return respond(payloads.dm_channel(int((await request.json())["recipient_id"])))

    async def _history(self, request: web.Request) -> web.Response:
        channel_id = int(request.match_info["channel"])
        messages = [*self.messages[channel_id].values(), *self._sent_by_users[channel_id]]
        messages.sort(key=lambda message: int(message["id"]), reverse=True)
        return respond(messages[: int(request.query["limit"])])

    async def _post(self, request: web.Request) -> web.Response:
        channel_id, body = int(request.match_info["channel"]), await _body(request)
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return respond(self._nonces[body["nonce"]])
        message_id = self.snowflake()
        message = self.messages[channel_id][message_id] = payloads.message(message_id, channel_id, BOT, body)
        self._nonces[body.get("nonce", "")] = message
        self.written_at[channel_id] = time.perf_counter()
        return respond(message)

    async def _edit(self, request: web.Request) -> web.Response:
        channel_id, body = int(request.match_info["channel"]), await _body(request)
        message = self.messages[channel_id].get(int(request.match_info["message"]))
        if message is None:
            return respond({"code": 10008, "message": "Unknown Message"}, 404)
        message.update({part: body[part] for part in ("content", "components", "flags") if part in body})
        self.written_at[channel_id] = time.perf_counter()
        return respond(message)

    async def _callback(self, request: web.Request) -> web.Response:
        exchange, body = self._exchanges[request.match_info["token"]], await _body(request)
        if exchange.acknowledged:
            return respond({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        if time.perf_counter() - exchange.sent_at > 3:
            return respond({"code": 10062, "message": "Unknown interaction"}, 404)
        data = body.get("data") or {}
        exchange.acknowledged, exchange.private = True, bool(data.get("flags", 0) & payloads.EPHEMERAL)
        if body["type"] not in _DEFERRALS:
            exchange.reply, exchange.replied_at = data, time.perf_counter()
        message = payloads.message(self.snowflake(), exchange.channel_id, BOT, data)
        return respond({"interaction": {"id": exchange.id}, "resource": {"type": body["type"], "message": message}})

    async def _edit_reply(self, request: web.Request) -> web.Response:
        exchange = self._exchanges[request.match_info["token"]]
        if not exchange.acknowledged:
            return respond({"code": 10015, "message": "Unknown Webhook"}, 404)
        exchange.reply, exchange.replied_at = await _body(request), time.perf_counter()
        return respond(payloads.message(self.snowflake(), exchange.channel_id, BOT, exchange.reply))


async def _body(request: web.Request) -> Json:
    multipart = request.content_type == "multipart/form-data"
    body: Json = json.loads(str((await request.post())["payload_json"])) if multipart else await request.json()
    return body
