"""The private message that answers one interaction."""

import logging
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import discord

from bot.drawing.studio import Picture
from bot.tables.core.table import Table
from bot.transport.components import Shown, as_layout, as_plain, documents_of
from bot.transport.pictures import LOST, PICTURES, alt_of, files_of
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_INVALID_BODY = 50035


class Reply:
    """With `in_place`, it replaces the message that holds the control, which keeps the form that it has.

    So a prompt in a DM stays plain, and so does a panel from before Components V2, until a screen has too many rows.
    """

    def __init__(self, interaction: discord.Interaction, *, in_place: bool) -> None:
        self._interaction = interaction
        self._replaced = interaction.message if in_place else None
        self._message_id = self._replaced.id if self._replaced else interaction.id
        self._shown = _pictures_in(self._replaced) if self._replaced else []
        self._documents: list[discord.Attachment] = []
        self._bare = False

    async def make_way(self) -> None:
        if self._replaced:
            await PICTURES.supersede(self._message_id)

    async def acknowledge(self) -> bool:
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=self._replaced is None)
        except LOST as error:
            log.warning("An interaction could not be acknowledged: %s", error)
            return False
        return True

    async def send(self, screen: Screen, *, acknowledged: bool) -> bool:
        """Return whether it is known to have arrived."""
        try:
            await (self._edit(screen) if acknowledged else self._respond(screen))
        except LOST as error:
            log.warning("A reply may not have arrived, though any move in it is saved: %s", error)
            if isinstance(error, discord.HTTPException) and error.code == _INVALID_BODY and not self._bare:
                # An emoji or a picture that it names may have gone.
                self._bare = True
                return await self.send(screen, acknowledged=acknowledged)
            return False
        return True

    async def illustrate(self, screen: Screen, table: Table | None) -> None:
        async def show(pictures: Sequence[Picture]) -> None:
            if [picture.name for picture in pictures] != [shown.name for shown in self._shown]:
                shown = [Shown(picture.name, alt_of(picture)) for picture in pictures]
                files = [*(self._documents or documents_of(screen)), *files_of(pictures)]
                await self._interaction.edit_original_response(**self._body(screen, shown), attachments=files)

        if screen.drawing:
            PICTURES.follow(self._message_id, table, screen.drawing, show, on_panel=screen.is_panel)
        else:
            await self.make_way()

    async def _respond(self, screen: Screen) -> None:
        response = self._interaction.response
        if self._replaced:
            await response.edit_message(**self._edited(screen))
            return
        sent = await response.send_message(**self._body(screen, []), ephemeral=True)
        self._message_id = sent.message_id or self._message_id

    async def _edit(self, screen: Screen) -> None:
        message = await self._interaction.edit_original_response(**self._edited(screen))
        self._message_id = message.id
        self._documents = message.attachments if screen.files else []

    def _edited(self, screen: Screen) -> dict[str, Any]:
        """The old picture stays until the new one is ready, or the buttons would jump under the player's finger."""
        if self._shown and screen.drawing and not (screen.files or self._bare):
            return self._body(screen, self._shown)
        self._shown = []
        return self._body(screen, []) | {"attachments": documents_of(screen)}

    def _body(self, screen: Screen, pictures: Sequence[Shown]) -> dict[str, Any]:
        in_layout = self._replaced.flags.components_v2 if self._replaced else bool(screen.rows)
        if in_layout or screen.needs_layout:
            # A plain message can become a layout only if its content is taken away.
            cleared = {} if in_layout else {"content": None}
            return as_layout(screen, pictures, emojis_on_controls=not self._bare) | cleared
        return as_plain(screen, emojis_on_controls=not self._bare)


def _pictures_in(message: discord.Message) -> list[Shown]:
    if not message.flags.components_v2:
        return [Shown(file.filename, "") for file in message.attachments]
    galleries = [part for part in message.components if isinstance(part, discord.MediaGalleryComponent)]
    return [
        Shown(urlsplit(entry.media.url.replace("attachment://", "/")).path.rpartition("/")[2], entry.description or "")
        for gallery in galleries
        for entry in gallery.items
    ]
