"""A client of the browser board that sends what a page would, and keeps all that it is sent."""

import asyncio
import json
import re
import secrets

from tests.support.messages import text_of


def link_in(message):
    return re.search(r"http://[\d.:]+/#[\w-]+", text_of(message))[0]


class Browser:
    def __init__(self, session, origin):
        self.session, self.origin = session, origin
        self.path, self.status, self.received = "/", 0, []

    async def enter(self, link):
        answer = await self.call("/enter", secret=link.partition("#")[2])
        self.path = answer.get("path", self.path)
        return self

    async def sign_in(self, person):
        return await self.enter(link_in(await person.slash("web")))

    async def call(self, name, /, **body):
        path = name if name.startswith("/") else self.path + name
        async with self.session.post(path, json=body, headers={"Origin": self.origin}) as response:
            self.status = response.status
            self.received.append(await response.text())
        return json.loads(self.received[-1])

    async def state(self):
        return (await self.call("state"))["state"]

    async def question(self):
        return (await self.state())["questions"][0]

    async def form(self, question, action, **values):
        answer = await self.call("form", seat=question["seat"], prompt=question["prompt"], action=action, values=values)
        return answer["forms"][0]

    async def send(self, form, **changes):
        sent = {key: form[key] for key in ("seat", "prompt", "action", "values", "later", "era", "wording", "warning")}
        return await self.call("send", **{**sent, "key": secrets.token_bytes(12).hex(), **changes})

    async def type(self, text):
        return await self.call("order", text=text, key=secrets.token_bytes(12).hex())

    async def listen(self):
        """Return the socket once it has been sent the state."""
        socket = await self.session.ws_connect(f"{self.path}live", origin=self.origin)
        await self.next_on(socket)
        return socket

    async def next_on(self, socket):
        """The next state, or the code with which the socket was closed."""
        message = await asyncio.wait_for(socket.receive(), 20)
        if not isinstance(message.data, str):
            return message.data or socket.close_code
        self.received.append(message.data)
        return json.loads(message.data)["state"]
