"""Editing a picture into a message that has already been sent, so that no reply ever waits for one."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import aiohttp
import discord

from bot.drawing.studio import PANEL_PIXELS, PIXELS, Drawing, Picture, Studio, Swamped
from bot.tables.core.table import Table
from bot.ui import limits
from rulesets.kernel.display.markup import clipped

log = logging.getLogger(__name__)

LOST = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request to Discord raises when it fails."""

SOON_SECONDS = 1

Show = Callable[[Sequence[Picture]], Awaitable[object]]


def files_of(pictures: Sequence[Picture]) -> list[discord.File]:
    return [discord.File(io.BytesIO(picture.png), picture.name, description=alt_of(picture)) for picture in pictures]


def alt_of(picture: Picture) -> str:
    return clipped(picture.alt, limits.ALT_TEXT)


@dataclass
class _Edit:
    task: asyncio.Task[None] | None = None
    uploading: bool = False


class LatePictures:
    def __init__(self) -> None:
        self.studio = Studio()
        self._edits: dict[int, _Edit] = {}
        """By message."""

    def follow(
        self, message_id: int, table: Table | None, drawing: Drawing, show: Show, *, on_panel: bool = False
    ) -> None:
        """Call `show` when the pictures are ready, or with none if they cannot be made."""
        pixels = PANEL_PIXELS if on_panel else PIXELS
        self._abandon(message_id)
        edit = self._edits[message_id] = _Edit()
        edit.task = asyncio.create_task(self._make_and_show(edit, table, drawing, show, pixels))
        edit.task.add_done_callback(lambda _: self._ended(message_id, edit))

    async def supersede(self, message_id: int) -> None:
        """A newer screen is about to take this message. An older one's edit must not land on top of it."""
        if uploading := self._abandon(message_id):
            await asyncio.wait([uploading])

    async def idle(self) -> None:
        while tasks := [edit.task for edit in self._edits.values() if edit.task and not edit.task.done()]:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        tasks = [edit.task for edit in self._edits.values() if edit.task and not edit.task.done()]
        self._edits = {}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def made_soon(self, table: Table, drawing: Drawing, *, on_panel: bool) -> Sequence[Picture] | None:
        """None, if they would keep their message waiting."""
        try:
            return await asyncio.wait_for(self.made(table, drawing, PANEL_PIXELS if on_panel else PIXELS), SOON_SECONDS)
        except TimeoutError:
            return None

    async def made(self, table: Table | None, drawing: Drawing, pixels: int = PIXELS) -> Sequence[Picture]:
        """No pictures, if they cannot be made."""
        game = table.id if table else None
        try:
            pictures = await self.studio.pictures(drawing, table.names if table else (), pixels)
        except Swamped:
            log.info("Too many pictures are waiting, so a message of game %s stays as text", game)
            return []
        except Exception:
            log.exception("A picture of game %s could not be drawn, so its text goes alone", game)
            return []
        return list({picture.name: picture for picture in pictures}.values())[: limits.PICTURES]

    def _abandon(self, message_id: int) -> asyncio.Task[None] | None:
        """Return its task if it is too late to stop."""
        edit = self._edits.get(message_id)
        if edit is None or edit.task is None:
            return None
        if edit.uploading:
            return edit.task
        edit.task.cancel()
        return None

    def _ended(self, message_id: int, edit: _Edit) -> None:
        if self._edits.get(message_id) is edit:
            del self._edits[message_id]

    async def _make_and_show(self, edit: _Edit, table: Table | None, drawing: Drawing, show: Show, pixels: int) -> None:
        pictures = await self.made(table, drawing, pixels)
        edit.uploading = True
        try:
            await show(pictures)
        except LOST as error:
            log.warning("A picture could not be added to its message: %s", error)


PICTURES = LatePictures()
"""A process has one worker, and one cache."""
