"""The least that the bot needs."""

import discord

from rulesets.kernel import listed

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED, scopes=("bot", "applications.commands"))


def lacking(interaction: discord.Interaction) -> str:
    """Name the permissions, if any, without which the bot cannot post where the interaction happened."""
    if interaction.guild_id is None:
        return ""
    granted = interaction.app_permissions
    checks = {"View Channel": granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        checks["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        checks["Send Messages"] = granted.send_messages
    return listed(name for name, held in checks.items() if not held)
