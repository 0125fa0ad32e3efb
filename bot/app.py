"""The whole bot. `create_bot` is public."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.channels import Channels
from bot.cogs.club import Club, Server
from bot.cogs.connection import Connection
from bot.cogs.controls import Controls
from bot.cogs.direct_messages import DirectMessages
from bot.cogs.gm.command import GameMaster
from bot.cogs.lobby import Games
from bot.cogs.packs import Packs
from bot.cogs.personal import Personal
from bot.cogs.play import Play
from bot.cogs.reference import Reference
from bot.cogs.talk import Talk
from bot.cogs.web import Web
from bot.settings import WebSettings
from bot.tables.runtime.chatter import Chatter
from bot.tables.services import DataPolicy, Services
from bot.transport import members
from bot.transport.command_sync import sync_commands
from bot.transport.delivery import DiscordDelivery
from bot.transport.emojis import EMOJIS
from bot.transport.pictures import PICTURES
from bot.web.doors import LinkDoor
from bot.web.site import Site

__all__ = ["create_bot"]

_A_CENTURY = 100 * 365 * 24 * 3600


def create_bot(database: Path) -> commands.Bot:
    """Build the bot without connecting. The database is opened, and made if need be, at login."""
    return Bot(Path(database), web=WebSettings(_env_file=None))


class Bot(commands.Bot):
    def __init__(
        self,
        database: Path,
        user_limit: int = 0,
        policy: DataPolicy | None = None,
        web: WebSettings | None = None,
        **options: Any,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self._database, self._user_limit, self._policy = database, user_limit, policy
        self._web = web
        self._services: Services | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._uploading: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        chatter = Chatter()
        self._services = services = await Services.open(
            self._database,
            lambda: discord.utils.utcnow().timestamp(),
            lambda tables: DiscordDelivery(self, tables, chatter),
            self._user_limit,
            policy=self._policy,
            look_up=partial(members.look_up, self),
        )
        # Nobody can answer until the gateway is up.
        services.clock.cut_off()
        site = Site(services, LinkDoor(services))
        self._keeper = asyncio.create_task(_keep_open(services, site))
        if self._web and self._web.web_port:
            await site.listen(self._web.web_host, self._web.web_port, self._web.web_origin)
        # It comes first, so that a gap in the DMs is noted before the clock hears of a new connection.
        await self.add_cog(DirectMessages(services, self), override=True)
        for cog in (Games, Play, Personal, Reference, Packs, GameMaster, Club, Server, Controls, Connection, Channels):
            await self.add_cog(cog(services), override=True)
        await self.add_cog(Web(services), override=True)
        await self.add_cog(Talk(services, chatter), override=True)
        await sync_commands(self.tree, services.tables)
        EMOJIS.forget()
        self._uploading = asyncio.create_task(EMOJIS.upload(self, PICTURES.studio))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def close(self) -> None:
        if self._uploading:
            self._uploading.cancel()
        if self._services and self._keeper and not self._keeper.done():
            await self._services.wind_down()
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await super().close()


async def _keep_open(services: Services, site: Site) -> None:
    """Tie the database to the event loop: however the bot's tasks are ended, it is closed cleanly."""
    try:
        await asyncio.sleep(_A_CENTURY)
    finally:
        await site.stop()
        await PICTURES.stop()
        await services.close()
