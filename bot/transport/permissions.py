"""The least that the bot needs."""

import discord

from rulesets.kernel import listed

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)
FOR_THREADS = discord.Permissions(create_public_threads=True, create_private_threads=True)
"""Without these, a game stays in the channel where it was opened, and its sides get no threads."""


def invite_link(application_id: int) -> str:
    wanted = NEEDED | FOR_THREADS
    return discord.utils.oauth_url(application_id, permissions=wanted, scopes=("bot", "applications.commands"))


def lacking(interaction: discord.Interaction) -> str:
    """Say what must be done, if anything, before the bot can post where the interaction happened."""
    if interaction.guild_id is None:
        return ""
    granted, channel = interaction.app_permissions, interaction.channel
    checks = {"View Channel": granted.view_channel}
    if isinstance(channel, discord.Thread):
        checks["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        checks["Send Messages"] = granted.send_messages
    if missing := listed(name for name, held in checks.items() if not held):
        return f"Ask a moderator to give me: {missing}."
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return "Ask a moderator to unlock this thread."
    return ""


async def shut_out(interaction: discord.Interaction) -> str:
    """As `lacking`, for a private thread that the bot is not in. Commands work there, and no permission lacks."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private() or interaction.app_permissions.manage_threads:
        return ""
    me = thread.guild.me
    if thread.me and thread is thread.guild.get_thread(thread.id):
        return ""
    try:
        await thread.fetch_member(me.id)
    except (discord.Forbidden, discord.NotFound):
        return f"This is a private thread that I am not in. Mention me here (@{me.display_name}), and try again."
    except discord.HTTPException:
        # If the bot is not in it after all, the first post will show that.
        return ""
    return ""
