"""Screens as discord.py objects."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.drawing.studio import Picture
from bot.tables.core.table import Table
from bot.transport.emojis import EMOJIS
from bot.transport.pictures import PICTURES, alt_of, files_of
from bot.ui import limits
from bot.ui.forms.popups import Blank, PopupScreen
from bot.ui.markdown import mentioned_in
from bot.ui.screen import Button, Item, Menu, Row, Screen, size_of
from rulesets.kernel.display.markup import clipped
from rulesets.kernel.parsing.line import LONGEST_ORDER

_TEXTS = 2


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
        for picture in pictures[: limits.COMPONENTS - _TEXTS - size_of(screen.rows) - len(screen.files)]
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


def as_message(screen: Screen) -> dict[str, Any]:
    """The arguments for a reply in a DM, which is plain if it can be."""
    body = as_layout(screen, [], emojis_on_controls=False) if screen.needs_layout else as_plain(screen)
    return {**body, "files": documents_of(screen), "suppress_embeds": True}


def modal_of(popup: PopupScreen) -> ui.Modal:
    modal = ui.Modal(title=popup.title, custom_id=str(popup.custom_id), timeout=None)
    for blank in popup.blanks:
        modal.add_item(ui.Label(text=blank.label, component=_input(blank)))
    modal.stop()
    return modal


def _input(blank: Blank) -> ui.Item[Any]:
    if blank.items:
        return ui.Select(
            custom_id=blank.key,
            options=_options(blank.items, with_emojis=False),
            min_values=1 if blank.required else 0,
            max_values=blank.most,
            required=blank.required,
        )
    return ui.TextInput(
        custom_id=blank.key,
        placeholder=clipped(blank.hint, limits.MENU_TEXT),
        default=blank.present or None,
        required=blank.required,
        max_length=max(LONGEST_ORDER, len(blank.present)),
    )


def _controls(row: Row, with_emojis: bool) -> list[ui.Item[Any]]:
    if isinstance(row, Menu):
        return [_select(row, with_emojis)]
    return [_button(button, with_emojis) for button in row]


def _button(button: Button, with_emojis: bool) -> ui.Button[Any]:
    emoji = EMOJIS.of(button.icon) if with_emojis else None
    style = discord.ButtonStyle[button.style]
    return ui.Button(
        label=button.label, custom_id=str(button.custom_id), style=style, emoji=emoji, disabled=button.disabled
    )


def _select(menu: Menu, with_emojis: bool) -> ui.Select[Any]:
    return ui.Select(
        custom_id=str(menu.custom_id),
        placeholder=menu.placeholder,
        options=_options(menu.items, with_emojis),
        min_values=menu.least,
        max_values=menu.most,
    )


def _options(items: Sequence[Item], with_emojis: bool) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=item.label,
            value=item.value,
            description=item.detail or None,
            default=item.chosen,
            emoji=EMOJIS.of(item.icon) if with_emojis else None,
        )
        for item in items
    ]


def entered_in(component: Any) -> dict[str, list[str]]:
    """What was chosen in a menu, or in each part of a pop-up however they are nested. A button has nothing."""
    if "values" in component:
        return {component["custom_id"]: list(component["values"])}
    if "value" in component:
        return {component["custom_id"]: [component["value"] or ""]}
    children = component.get("components") or [component.get("component")]
    return {key: given for child in children if child for key, given in entered_in(child).items()}


def add_pictures_later(message: discord.Message, screen: Screen, table: Table | None) -> None:
    """For a message that has just been sent."""

    async def show(pictures: Sequence[Picture]) -> None:
        if pictures and screen.needs_layout:
            shown = [Shown(picture.name, alt_of(picture)) for picture in pictures]
            await message.edit(**as_layout(screen, shown, emojis_on_controls=False), attachments=files_of(pictures))
        elif pictures:
            files: list[discord.Attachment | discord.File] = [*message.attachments, *files_of(pictures)]
            await message.edit(attachments=files, suppress=True, allowed_mentions=mentions_of(screen))

    if screen.drawing:
        PICTURES.follow(message.id, table, screen.drawing, show, on_panel=screen.is_panel)
