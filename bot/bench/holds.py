"""The longest that any command holds the event loop, at its largest input, late in a game of each ruleset."""

import asyncio
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import discord
from aiohttp import web

from bot.bench import largest, payloads, scripted_games
from bot.bench.largest import Call
from bot.bench.loopback import HOST, Handler, Loopback
from bot.bench.messages import text_in
from bot.bench.online import DATABASE, Online, online
from bot.bench.scripted_games import Script
from bot.bench.watched_bot import HELD

_PLAYED = 0.95
_SLOWEST_SHOWN = 5
_COMMAND, _AUTOCOMPLETE = discord.InteractionType.application_command.value, discord.InteractionType.autocomplete.value
_LONGEST_SECONDS = 120
_TIDYING_SECONDS = 0.02


class _WithFiles(Loopback):
    """It serves what is attached to a command, and keeps the last record that the bot has sent."""

    def __init__(self) -> None:
        super().__init__()
        self.attached = self.record = b""

    def routes(self) -> list[web.RouteDef]:
        async def attached(_: web.Request) -> web.Response:
            return web.Response(body=self.attached)

        return [*super().routes(), web.get("/attached", attached)]

    async def handle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        parts = (await request.post()).values() if request.content_type == "multipart/form-data" else ()
        for part in parts:
            if isinstance(part, web.FileField) and part.filename.endswith(".json"):
                self.record = part.file.read()
        return await super().handle(request, handler)

    def attach(self, name: str, data: bytes) -> payloads.File:
        self.attached = data
        return payloads.File(name, len(data), f"http://{HOST}:{self.port}/attached")


class _Sweep:
    def __init__(self, bot: Online, server: _WithFiles) -> None:
        self.longest: dict[str, float] = {}
        """In milliseconds, by command."""
        self._bot, self._server = bot, server
        self._free_channels = count(1000)

    async def of_game(self, script: Script, channel: int, move: int, *, every_command: bool) -> None:
        user_id, order = scripted_games.typed(script.position(move), script.moves[move], channel)
        for call in (Call(name, {}) for name in ("play", "board", "hand", "log", "catchup")):
            await self._make(user_id, channel, call)
        for call in largest.for_a_player(order):
            await self._make(user_id, channel, call)
        await self._make(user_id, channel, Call("undo", {}))
        for call in largest.for_a_gm(script.rules):
            await self._make(
                _gm_of(channel), next(self._free_channels) if call.command == "game practice" else channel, call
            )
        await self._make(_gm_of(channel), channel, Call("gm peek", {"at": payloads.user(user_id)["username"]}))
        await self._export_and_import(channel)
        for call in largest.with_every_option_full(self._server.commands) if every_command else ():
            is_for_the_gm = call.command.startswith(("gm ", "game ", "pack ", "desk"))
            await self._make(_gm_of(channel) if is_for_the_gm else user_id, channel, call)

    async def of_largest_pack(self, script: Script) -> None:
        channel, ruleset = next(self._free_channels), script.rules.key
        file = self._server.attach("pack.zip", await asyncio.to_thread(largest.pack_of, script.rules))
        for call in (
            Call("game create", {"ruleset": ruleset}),
            Call("pack upload", {"file": file}),
            Call("pack use", {"pack": largest.PACK_NAME}),
            Call("game add-bot", {"count": script.rules.players[0] - 1}),
            Call("game join", {}),
            Call("game start", {}),
            Call("rules", {"query": "word00"}, "query"),
            Call("rules", {"query": "t " * 99}),
            Call("pack export", {"pack": largest.PACK_NAME}),
        ):
            await self._make_unrefused(_gm_of(channel), channel, call)
        await self._export_and_import(channel)

    async def _export_and_import(self, channel: int) -> None:
        await self._make_unrefused(_gm_of(channel), channel, Call("gm export", {"full": True}))
        record = self._server.attach("game.json", self._server.record)
        await self._make_unrefused(_gm_of(channel), next(self._free_channels), Call("gm import", {"file": record}))

    async def _make_unrefused(self, user_id: int, channel: int, call: Call) -> None:
        reply = await self._make(user_id, channel, call)
        if reply.startswith("❌"):
            raise RuntimeError(f"/{call.command} was refused: {reply}")

    async def _make(self, user_id: int, channel: int, call: Call) -> str:
        self._bot.said.clear()
        data = payloads.command(call.command, call.options, call.focused)
        exchange = await self._server.interact(user_id, channel, _AUTOCOMPLETE if call.focused else _COMMAND, data)
        await self._server.until(lambda: exchange.reply is not None, _LONGEST_SECONDS)
        await asyncio.sleep(_TIDYING_SECONDS)
        holds = [float(line.removeprefix(HELD)) for line in self._bot.said if line.startswith(HELD)]
        self.longest[call.command] = max([self.longest.get(call.command, 0), *holds])
        return text_in(exchange.reply or {})


async def measure(folder: Path, scripts: Sequence[Script], *, thorough: bool) -> dict[str, Any]:
    """Unless it is `thorough`, only the first game gets every command, and there is no largest pack."""
    folder, server = folder / "holds", _WithFiles()
    folder.mkdir()
    moves = [await _play_nearly_all(folder, script, channel) for channel, script in enumerate(scripts, 1)]
    async with online("bot.bench.watched_bot", folder, server) as bot:
        await server.until(lambda: server.commands)
        await asyncio.sleep(1)
        sweep = _Sweep(bot, server)
        for channel, (script, move) in enumerate(zip(scripts, moves, strict=True), 1):
            await sweep.of_game(script, channel, move, every_command=thorough or channel == 1)
        if thorough:
            await sweep.of_largest_pack(scripts[0])
    slowest = sorted(sweep.longest.items(), key=lambda held: -held[1])[:_SLOWEST_SHOWN]
    return {"longest_hold_ms": slowest[0][1], "commands_swept": len(sweep.longest), "longest_holds": dict(slowest)}


async def _play_nearly_all(folder: Path, script: Script, channel: int) -> int:
    """Store a game with its whole log, and return the number of its next move."""
    last = max(move for move in script.states if move <= _PLAYED * len(script.moves))
    async with scripted_games.open_services(folder / DATABASE, now=time.time) as services:
        table = await scripted_games.seat(services, channel, script.position(0), payloads.GUILD, _gm_of(channel))
        for command in script.moves[:last]:
            await scripted_games.play(services, table.id, command)
        await services.outbox.idle()
    return last


def _gm_of(channel: int) -> int:
    """Each game has its own, since one user may export only so often."""
    return 50_000 + channel
