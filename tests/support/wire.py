"""`spacegm` as a process, against a loopback Discord that can be made to fail."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass

from bot.bench.child_process import launch
from bot.bench.loopback import Loopback, respond
from bot.bench.payloads import DM_CHANNELS
from tests.support.messages import controls, text_of

GM, ANN, BO, CY = 9, 1, 2, 3
SPECIES = {ANN: "Hagglefolk", BO: "Bassline", CY: "Lattice Monks"}


@dataclass
class Fault:
    method: str
    path: str
    status: int
    times: float
    body: dict
    takes_effect: bool


class FaultyDiscord(Loopback):
    def __init__(self):
        super().__init__()
        self.faults, self.answers, self.delay = [], {}, 0
        self.proxied = 0

    def fail(self, method, path, status, times=1, takes_effect=False, **body):
        """Status 0 cuts the connection with no answer."""
        self.faults.append(Fault(method, path, status, times, {"message": "No", "code": 0, **body}, takes_effect))

    async def handle(self, request, handler):
        path = request.path.removeprefix("/api")
        self.proxied += request.raw_path.startswith(("http://", "ws://"))
        if self.delay:
            await (request.post() if request.content_type == "multipart/form-data" else request.read())
            await asyncio.sleep(self.delay)
        for fault in self.faults:
            if fault.times and fault.method == request.method and re.fullmatch(fault.path, path):
                fault.times -= 1
                if fault.takes_effect:
                    await handler(request)
                if not fault.status:
                    request.transport.abort()
                return respond(fault.body, fault.status or 500)
        if request.method == "GET" and path in self.answers:
            return respond(self.answers[path])
        try:
            return await super().handle(request, handler)
        except ConnectionError:
            return respond({}, 499)

    def times_of(self, method, path):
        return [call.at for call in self.requests if call.method == method and re.fullmatch(path, call.path)]

    def said(self, channel):
        return "\n".join(map(text_of, self.messages[channel].values()))

    def told(self, user):
        return self.said(DM_CHANNELS + user)

    async def hear(self, channel, text):
        with suppress(TimeoutError):
            await self.until(lambda: text in self.said(channel), 20)
        assert text in self.said(channel), self.said(channel)[-1000:]

    async def hear_dm(self, user, text):
        await self.hear(DM_CHANNELS + user, text)

    async def ask(self, user, channel, name, **options):
        exchange = await self.slash(user, channel, name, **options)
        assert exchange.private
        return text_of(exchange.reply)

    async def press(self, user, channel, label):
        """Press a button on the channel's newest message that has it."""
        message, custom_id = next(
            (message, control["custom_id"])
            for message in reversed(self.messages[channel].values())
            for control in controls(message)
            if control.get("label") == label
        )
        exchange = await self.interact(user, channel, 3, {"custom_id": custom_id, "component_type": 2}, message=message)
        await self.until(lambda: exchange.reply)
        return text_of(exchange.reply)

    async def start_bidding(self, channel, offset=0):
        """Users are numbered from `offset`, so that a DM can mean only one game."""
        await self.ask(GM + offset, channel, "game create", ruleset="fourd", pace="post")
        for user in SPECIES:
            await self.ask(user + offset, channel, "game join")
        await self.ask(GM + offset, channel, "game start")
        for user, species in SPECIES.items():
            assert "✅" in await self.ask(user + offset, channel, "do", order=species)


class Host:
    """Someone with a folder and a shell."""

    def __init__(self, discord, folder):
        self.discord, self.folder, self.database = discord, folder, folder / "games.db"
        self.process, self._outputs, self._all = None, [], []

    async def spawn(self, *arguments, module="bot.cli.main", **settings):
        chosen = {**self.discord.settings, "SPACEGM_DATABASE": str(self.database), **settings}
        self._all.append(await launch(module, list(arguments), chosen, self.folder))
        return self._all[-1]

    async def run(self, *arguments, **settings):
        process = await self.spawn(*arguments, **settings)
        output, _ = await asyncio.wait_for(process.communicate(), 60)
        return process.returncode, output.decode()

    async def serve(self, **settings):
        before = self.discord.identifies
        self.process = await self.spawn("serve", **settings)
        self._outputs.append(asyncio.create_task(self.process.communicate()))
        await self.discord.until(lambda: self.discord.identifies > before)

    async def ended(self):
        """The exit code, and all that it printed."""
        output, _ = await asyncio.wait_for(self._outputs[-1], 30)
        return self.process.returncode, output.decode()

    async def stop(self):
        self.process.terminate()
        return await self.ended()

    async def leave(self):
        for process in self._all:
            if process.returncode is None:
                process.kill()
            await process.wait()
        await asyncio.gather(*self._outputs, return_exceptions=True)

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def journals(self, channel):
        sql = "SELECT key, journal FROM log JOIN games ON game = id WHERE channel_id = ? ORDER BY move"
        return [(key, json.loads(journal)) for key, journal in self.query(sql, channel)]

    def status(self, channel):
        return self.query("SELECT status FROM games WHERE channel_id = ?", channel)[0][0]

    async def delivered(self):
        async with asyncio.timeout(30):
            while self.query("SELECT 1 FROM outbox"):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
