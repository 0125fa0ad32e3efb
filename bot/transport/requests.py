"""What Discord sends, as the handlers take it."""

from functools import partial

import discord

from bot.handlers.request import Request, Surroundings, Upload
from bot.tables.services import Services
from bot.transport import permissions, threads
from rulesets.kernel import Refusal


def request_of(interaction: discord.Interaction, services: Services) -> Request:
    request = Request(services, interaction.user.id, str(interaction.id), interaction.user.display_name)
    if interaction.guild_id is not None:
        request.guild_id = interaction.guild_id
        request.channel_id = interaction.channel_id
        request.manages_server = interaction.permissions.manage_guild
        request.lacking = permissions.lacking(interaction)
        request.may_attach = interaction.app_permissions.attach_files
        request.surroundings = _surroundings(interaction)
    return request


def _surroundings(interaction: discord.Interaction) -> Surroundings:
    user, channel = interaction.user, interaction.channel
    return Surroundings(
        roles=[role.id for role in user.roles] if isinstance(user, discord.Member) else [],
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else 0,
        can_see=partial(_can_see, interaction),
        open_thread=partial(threads.open_thread, interaction) if threads.may_open(interaction) else None,
    )


async def _can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """A private thread counts as hidden, unless the request came in it."""
    guild, user = interaction.guild, interaction.user
    if channel_id == interaction.channel_id or guild is None or not isinstance(user, discord.Member):
        return True
    try:
        # An archived thread is not cached.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        return not is_private and channel.permissions_for(user).view_channel
    except discord.DiscordException:
        return False


def upload_of(file: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            return await file.read()
        except discord.HTTPException:
            raise Refusal("Discord would not give me that file. Attach it again.") from None

    return Upload(file.filename, file.size, read)


async def is_member(guild: discord.Guild | None, user_id: int) -> bool:
    try:
        return guild is not None and not (await guild.fetch_member(user_id)).bot
    except discord.NotFound:
        return False
