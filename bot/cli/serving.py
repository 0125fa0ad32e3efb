"""Running the bot until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
from pathlib import Path

import aiohttp
import discord
from discord.ext import commands

from bot.app import create_bot
from bot.cogs.permissions import invite_link
from bot.store.database import open_writer
from rulesets.kernel import Refusal


def hosted_bot(database: Path) -> commands.Bot:
    """The bot, with a word for its host each time it comes online."""
    bot = create_bot(database)

    @bot.listen()
    async def on_ready() -> None:
        print(f"Online as {bot.user}, keeping games in {database}", flush=True)
        print(f"Invite it to a server: {invite_link(bot.application_id or 0)}", flush=True)

    return bot


def run_bot(token: str, database: Path, log_level: str) -> None:
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[log_level])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_serve(token, database))
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. Every game is saved.")
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused DISCORD_TOKEN. Get a new one in the Developer Portal: Bot, Reset Token."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise SystemExit(f"spacegm: Discord cannot be reached: {error}") from None


async def _serve(token: str, database: Path) -> None:
    # A bad file is better found before logging in: Discord resets a token that logs in too often.
    await (await open_writer(database)).close()
    if task := asyncio.current_task():
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with hosted_bot(database) as bot:
        await bot.start(token)
