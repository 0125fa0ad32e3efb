"""Icons as the application's own emojis. Their ids differ for each host, and until they exist text stands in."""

import hashlib
import logging

import discord

from bot.drawing.studio import Studio
from bot.drawing.svg import svg_of
from bot.tables.core import catalog
from rulesets.kernel import Icon, Scene, Stamp
from rulesets.kernel.display.icon import NOMINAL_SIZE, every_icon
from rulesets.kernel.display.markup import with_icons

log = logging.getLogger(__name__)

_PIXELS = 128
_LEAST_SIDE = 17
"""In an icon's own units. Icons smaller than this stay smaller, as a small cube must beside a large one."""


class Emojis:
    def __init__(self) -> None:
        self._by_icon: dict[str, discord.PartialEmoji] = {}

    def of(self, icon: Icon | None) -> discord.PartialEmoji | None:
        return self._by_icon.get(icon.name) if icon else None

    def in_text(self, text: str, limit: int) -> str:
        """Markdown with its icons as emojis or, if those would not all fit, as their fallbacks."""
        rich = with_icons(text, lambda name: str(self._by_icon.get(name, "")))
        return rich if len(rich) <= limit else with_icons(text, lambda _: "")

    def forget(self) -> None:
        self._by_icon = {}

    async def upload(self, client: discord.Client, studio: Studio) -> None:
        """Upload those that the application lacks. An older picture's emoji stays, since old messages show it."""
        try:
            present = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
            found = {}
            # A ruleset's icons exist once it has been loaded.
            catalog.installed()
            for icon in (icon for icon in every_icon() if icon.colour):
                name = _name_of(icon)
                if name not in present:
                    image = await studio.png(svg_of(_scene_of(icon), ()), _PIXELS)
                    present[name] = await client.create_application_emoji(name=name, image=image)
                found[icon.name] = discord.PartialEmoji(name=name, id=present[name].id)
        except Exception as error:
            log.warning("The emojis could not be set up, so text stands in until the next start: %r", error)
        else:
            self._by_icon = found


def _name_of(icon: Icon) -> str:
    """An emoji's picture cannot be changed, so a changed icon gets a new name."""
    return f"{icon.name}_{hashlib.sha256(repr(icon).encode()).hexdigest()[:4]}"


def _scene_of(icon: Icon) -> Scene:
    side = max(*icon.size, _LEAST_SIDE) + 1
    stamp = Stamp(icon, (_PIXELS / 2, _PIXELS / 2), NOMINAL_SIZE * _PIXELS / side)
    return Scene(_PIXELS, _PIXELS, "none", [stamp], "")


EMOJIS = Emojis()
"""A process runs one application."""
