"""Running the bot until it is told to stop."""

import asyncio
import contextlib
import signal
import sqlite3
from pathlib import Path
from typing import Any

import discord
from discord.ext import commands

from bot.app import Bot
from bot.hosting.connection import BAD_TOKEN, UNREACHABLE, aim
from bot.hosting.logs import redacted, start_logging
from bot.hosting.stalls import logging_stalls
from bot.hosting.tuning import tune
from bot.settings import load_settings
from bot.sharded import ShardedBot
from bot.store.database import open_writer
from bot.store.errors import damaged, is_damage
from bot.store.locking import claimed
from bot.tables.services import DataPolicy
from bot.transport.permissions import invite_link
from rulesets.kernel import Refusal

_TOKEN_REFUSED = 4004
_TOO_FEW_SHARDS = 4011


def hosted_bot(database: Path, kind: type[Bot] = Bot, **options: Any) -> commands.Bot:
    """The bot, with a word for its host each time it comes online."""
    bot = kind(database, **options)

    @bot.listen()
    async def on_ready() -> None:
        print(f"Online as {bot.user}, keeping games in {database}", flush=True)
        print(f"Invite it to a server: {invite_link(bot.application_id or 0)}", flush=True)

    return bot


def run_bot(token: str, database: Path, log_level: str) -> None:
    """Exits 2 if the host must mend something, and 1 if trying again later may do."""
    settings = load_settings()
    start_logging(log_level, token)
    tune()
    policy = DataPolicy(str(settings.privacy_url or ""), settings.keep_days)
    try:
        with logging_stalls():
            asyncio.run(
                _serve(token, database, user_limit=settings.user_limit, policy=policy, web=settings, **aim(settings))
            )
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. Every game is saved.")
    except discord.LoginFailure:
        raise Refusal(" ".join(BAD_TOKEN)) from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise damaged(database, error) from None
        raise SystemExit(f"spacegm: Cannot write to the database {database}: {error}.") from None
    except UNREACHABLE as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_REFUSED:
            raise Refusal(" ".join(BAD_TOKEN)) from None
        raise SystemExit(redacted(f"spacegm: Discord cannot be reached: {error}", token)) from None


async def _serve(token: str, database: Path, **options: Any) -> None:
    # A bad file is better found before logging in: Discord resets a token that logs in too often.
    writer = await open_writer(database)
    with claimed(database):
        await writer.close()
        if task := asyncio.current_task():
            with contextlib.suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        try:
            await _run(hosted_bot(database, **options), token)
        except discord.ConnectionClosed as closed:
            if closed.code != _TOO_FEW_SHARDS:
                raise
            print("The bot is in too many servers for one connection, so it is opening several.", flush=True)
            await _run(hosted_bot(database, ShardedBot, **options), token)


async def _run(bot: commands.Bot, token: str) -> None:
    try:
        await _log_in(bot, token)
        await _stay_connected(bot)
    finally:
        await bot.close()


async def _log_in(bot: commands.Bot, token: str) -> None:
    try:
        await bot.login(token)
    except (KeyError, TypeError):
        if bot.user is None:
            raise ConnectionError("the answer is not Discord's. `spacegm doctor` checks the address.") from None
        raise


async def _stay_connected(bot: commands.Bot) -> None:
    try:
        await bot.connect()
    except AttributeError:
        # discord.py tries to resume a first connection that never opened, and trips over the missing socket.
        if bot.ws is None:
            raise ConnectionError("its gateway did not answer. `spacegm doctor` checks the address.") from None
        raise
