"""The whole bot. `create_bot` is public."""

import asyncio
from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.connection import Connection
from bot.cogs.controls import Controls
from bot.cogs.courier import DiscordCourier
from bot.cogs.gm import GameMaster
from bot.cogs.lobby import Games
from bot.cogs.packs import Packs
from bot.cogs.personal import Personal
from bot.cogs.play import Play
from bot.cogs.reference import Reference
from bot.cogs.syncing import sync_commands
from bot.tables.house import House

__all__ = ["create_bot"]

_A_CENTURY = 100 * 365 * 24 * 3600


def create_bot(database: Path) -> commands.Bot:
    """Build the bot without connecting. The database is opened, and made if need be, at login."""
    return Bot(Path(database))


class Bot(commands.Bot):
    def __init__(self, database: Path, user_limit: int = 0, **options: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self._database, self._user_limit = database, user_limit
        self._house: House | None = None
        self._keeper: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self._house = house = await House.open(
            self._database,
            lambda: discord.utils.utcnow().timestamp(),
            lambda tables: DiscordCourier(self, tables),
            self._user_limit,
        )
        # Nobody can answer until the gateway is up.
        house.clock.cut_off()
        self._keeper = asyncio.create_task(_keep_open(house))
        for cog in (Games, Play, Personal, Reference, Packs, GameMaster, Controls, Connection):
            await self.add_cog(cog(house), override=True)
        await sync_commands(self.tree, house.tables)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def close(self) -> None:
        if self._house and self._keeper and not self._keeper.done():
            await self._house.wind_down()
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await super().close()


async def _keep_open(house: House) -> None:
    """Tie the database to the event loop: however the bot's tasks are ended, it is closed cleanly."""
    try:
        await asyncio.sleep(_A_CENTURY)
    finally:
        await house.close()
