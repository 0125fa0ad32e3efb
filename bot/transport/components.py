"""Screens as discord.py objects."""

import io
from collections.abc import Iterator
from typing import Any

import discord

from bot.drawing.studio import Studio
from bot.ui import limits
from bot.ui.custom_id import CustomId
from bot.ui.markdown import mentioned_in
from bot.ui.screen import Menu, Screen
from rulesets.kernel import Scene
from rulesets.kernel.display.markup import Names, clipped
from rulesets.kernel.parsing.line import LONGEST_ORDER

_STUDIO = Studio()


def view_of(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for button in row:
            style = discord.ButtonStyle[button.style]
            view.add_item(
                discord.ui.Button(label=button.label, custom_id=str(button.custom_id), style=style, row=number)
            )
    # A stopped view is sent but not kept: presses are routed by their custom ids alone.
    view.stop()
    return view


def mentions_of(screen: Screen) -> discord.AllowedMentions:
    """Allow just the mentions that are written. Users' own text is escaped, so it holds none."""
    return discord.AllowedMentions(users=[discord.Object(user_id) for user_id in mentioned_in(screen.text)])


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


async def picture_of(scene: Scene, names: Names, number: int) -> discord.File:
    (picture,) = await _STUDIO.pictures(lambda: [scene], names)
    name = f"board{number + 1 if number else ''}.png"
    return discord.File(io.BytesIO(picture.png), name, description=clipped(picture.alt, limits.ALT_TEXT))


def _select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(label=item.label, value=item.value, description=item.detail or None, default=item.chosen)
        for item in menu.items
    ]
    return discord.ui.Select(
        custom_id=str(menu.custom_id),
        placeholder=menu.placeholder,
        options=options,
        min_values=menu.least,
        max_values=menu.most,
        row=row,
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
