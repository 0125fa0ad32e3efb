"""Screens as discord.py objects."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.drawing.studio import Picture
from bot.tables.core.table import Table
from bot.transport.emojis import EMOJIS
from bot.transport.pictures import PICTURES, files_of
from bot.ui import limits
from bot.ui.custom_id import CustomId
from bot.ui.markdown import mentioned_in
from bot.ui.screen import Button, Menu, Row, Screen
from rulesets.kernel.display.markup import clipped
from rulesets.kernel.parsing.line import LONGEST_ORDER


@dataclass(frozen=True)
class Shown:
    """A picture that is among a message's attachments."""

    name: str
    alt: str


def as_plain(screen: Screen, *, emojis_on_controls: bool = False) -> dict[str, Any]:
    """The arguments for a message with `content`, which is what a notification shows.

    Discord refuses a whole message whose control has an emoji that has been deleted, so they are only for a sender
    that will try again without them.
    """
    view = ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for control in _controls(row, emojis_on_controls):
            control.row = number
            view.add_item(control)
    # A stopped view is sent but not kept: presses are routed by their custom ids alone.
    view.stop()
    content = EMOJIS.in_text(screen.whole_text, limits.CONTENT)
    return {"content": content, "view": view, "allowed_mentions": mentions_of(screen)}


def as_layout(screen: Screen, pictures: Sequence[Shown], *, emojis_on_controls: bool) -> dict[str, Any]:
    """The arguments for a Components V2 message: the question, its pictures, the controls and then the small print."""
    foot = EMOJIS.in_text(screen.foot, limits.LAYOUT_TEXT - limits.CONTENT)
    text: list[ui.Item[Any]] = [ui.TextDisplay(EMOJIS.in_text(screen.text, limits.LAYOUT_TEXT - len(foot)))]
    # One gallery would set its pictures side by side, at half the size.
    galleries: list[ui.Item[Any]] = [
        ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{picture.name}", description=picture.alt or None))
        for picture in pictures
    ]
    parts = galleries + text if screen.picture_first else text + galleries
    parts += [ui.File(f"attachment://{name}") for name, _ in screen.files]
    parts += [ui.ActionRow(*_controls(row, emojis_on_controls)) for row in screen.rows]
    if foot:
        parts.append(ui.TextDisplay(foot))
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    view.stop()
    return {"view": view, "allowed_mentions": mentions_of(screen)}


def documents_of(screen: Screen) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in screen.files]


def mentions_of(screen: Screen) -> discord.AllowedMentions:
    """Allow just the mentions that are written. Users' own text is escaped, so it holds none."""
    users = [discord.Object(user_id) for user_id in mentioned_in(screen.whole_text)]
    return discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)


def modal_of(custom_id: CustomId, label: str, hint: str, present: str) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=label, custom_id=str(custom_id), timeout=None)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        placeholder=clipped(hint, limits.MENU_TEXT),
        default=present or None,
        required=False,
        max_length=max(LONGEST_ORDER, len(present)),
    )
    modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return modal


def _controls(row: Row, with_emojis: bool) -> list[ui.Item[Any]]:
    if isinstance(row, Menu):
        return [_select(row, with_emojis)]
    return [_button(button, with_emojis) for button in row]


def _button(button: Button, with_emojis: bool) -> ui.Button[Any]:
    emoji = EMOJIS.of(button.icon) if with_emojis else None
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=button.label, custom_id=str(button.custom_id), style=style, emoji=emoji)


def _select(menu: Menu, with_emojis: bool) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=item.label,
            value=item.value,
            description=item.detail or None,
            default=item.chosen,
            emoji=EMOJIS.of(item.icon) if with_emojis else None,
        )
        for item in menu.items
    ]
    return ui.Select(
        custom_id=str(menu.custom_id),
        placeholder=menu.placeholder,
        options=options,
        min_values=menu.least,
        max_values=menu.most,
    )


def entered_in(data: Any) -> list[str] | None:
    """What was chosen in a menu, or typed in a pop-up. A button has nothing."""
    if "values" in data:
        return list(data["values"])
    return list(_typed(data)) or None


def _typed(component: Any) -> Iterator[str]:
    """The text of a pop-up's boxes, however they are nested."""
    if "value" in component:
        yield component["value"] or ""
    for child in component.get("components") or [component.get("component")]:
        if child:
            yield from _typed(child)


def add_pictures_later(message: discord.Message, screen: Screen, table: Table | None) -> None:
    """For a plain message that has just been sent."""

    async def show(pictures: Sequence[Picture]) -> None:
        if pictures:
            files: list[discord.Attachment | discord.File] = [*message.attachments, *files_of(pictures)]
            await message.edit(attachments=files, suppress=True, allowed_mentions=mentions_of(screen))

    if screen.drawing:
        PICTURES.follow(message.id, table, screen.drawing, show)
