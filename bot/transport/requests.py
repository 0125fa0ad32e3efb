"""What Discord sends, as the handlers take it."""

import discord

from bot.handlers.request import Request, Upload
from bot.tables.services import Services
from bot.transport import permissions
from rulesets.kernel import Refusal


def request_of(interaction: discord.Interaction, services: Services) -> Request:
    request = Request(services, interaction.user.id, str(interaction.id), interaction.user.display_name)
    if interaction.guild_id is not None:
        request.guild_id = interaction.guild_id
        request.channel_id = interaction.channel_id
        request.manages_server = interaction.permissions.manage_guild
        request.lacking = permissions.lacking(interaction)
        request.may_attach = interaction.app_permissions.attach_files
    return request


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
