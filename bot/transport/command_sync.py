"""Giving Discord the slash commands, only when they have changed."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.store.batch import Batch
from bot.tables.core.repository import Repository

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], tables: Repository) -> None:
    registered = await tree.fetch_commands()
    if registered and await tables.read.synced() == _fingerprint(tree, registered):
        return
    try:
        registered = await tree.sync()
    except discord.HTTPException as error:
        if not registered:
            raise
        log.warning("Discord refused the new slash commands, so the old ones stay until the next start: %s", error)
    else:
        log.info("Sent Discord %s slash commands", len(registered))
        await tables.write(Batch().synced(_fingerprint(tree, registered)))


def _fingerprint(tree: app_commands.CommandTree[Any], registered: Sequence[app_commands.AppCommand]) -> str:
    """Discord's own ids are part of it, so another application, or commands removed by hand, count as a change."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = sorted((command.name, command.id) for command in registered)
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()
