"""A thread for a game, and a private one for each of its sides. Where they are refused, play goes on without."""

import logging
from contextlib import suppress
from typing import Final

import discord

from bot.store.batch import Batch
from bot.tables.core.messages import SideThread
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.transport.pictures import LOST
from bot.transport.sending import send
from bot.ui.club.notices import side_greeting
from rulesets.kernel.display.markup import clipped

log = logging.getLogger(__name__)

_A_WEEK: Final = 10080
"""In minutes. It is the longest that Discord lists a quiet thread."""
_LONGEST_NAME = 100


def may_open(interaction: discord.Interaction) -> bool:
    granted = interaction.app_permissions
    permitted = granted.view_channel and granted.create_public_threads and granted.send_messages_in_threads
    return permitted and interaction.channel is not None and interaction.channel.type is discord.ChannelType.text


async def open_thread(interaction: discord.Interaction, name: str) -> int | None:
    assert isinstance(interaction.channel, discord.TextChannel)
    try:
        thread = await interaction.channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=_A_WEEK
        )
    except LOST as error:
        log.warning("A thread could not be made, so its game goes in the channel: %s", error)
        return None
    with suppress(*LOST):
        await thread.add_user(interaction.user)
    return thread.id


async def sync_side(client: discord.Client, tables: Repository, table: Table, wanted: SideThread, nonce: str) -> None:
    players = [table.players[seat] for seat in table.sides().get(wanted.side, ())] if table.started else []
    members = list(dict.fromkeys(player.user_id for player in players if player.person and not player.vacant))
    thread_id = await tables.read.club.side_thread(table.id, wanted.side)
    if thread_id is None:
        if len(members) < 2 or not (thread_id := await _open_private(client, table, wanted.side)):
            return
        await tables.write(Batch().side_thread(table.id, wanted.side, thread_id))
    # A post comes first, since it reopens an archived thread, whose members cannot be changed.
    thread = client.get_partial_messageable(thread_id, guild_id=table.guild_id)
    leavers = [user_id for user_id in wanted.users if user_id not in members]
    await send(thread, [side_greeting(table, wanted.side, members)], nonce, silent=True)
    for user_id in leavers:
        with suppress(discord.NotFound):
            await client.http.remove_user_from_thread(thread_id, user_id)
    for user_id in members:
        with suppress(discord.NotFound, discord.Forbidden):
            await client.http.add_user_to_thread(thread_id, user_id)


async def _open_private(client: discord.Client, table: Table, side: str) -> int | None:
    parent = client.get_channel(table.parent_id) or await client.fetch_channel(table.parent_id)
    if not isinstance(parent, discord.TextChannel):
        return None
    if parent.guild.me and not parent.permissions_for(parent.guild.me).create_private_threads:
        return None
    name = clipped(f"{side} · {table.rules.title} {table.id}", _LONGEST_NAME)
    return (await parent.create_thread(name=name, invitable=False, auto_archive_duration=_A_WEEK)).id
