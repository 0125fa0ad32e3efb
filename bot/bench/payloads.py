"""The least of Discord's JSON that discord.py accepts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import discord

Json = dict[str, Any]

BOT, GUILD = 1000, 2000
DM_CHANNELS = 10**12
"""A user's DM channel has this id plus the user's own."""
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_SOME_TIME = "2026-01-01T00:00:00+00:00"


class File(NamedTuple):
    """One that is attached to a command. Its size serves as its id."""

    name: str
    size: int
    url: str


_OPTION_TYPES = {str: 3, int: 4, bool: 5, discord.Object: 6, File: 11}


def user(user_id: int) -> Json:
    name = "spacegm" if user_id == BOT else f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT}


def application() -> Json:
    return {
        "id": str(BOT),
        "name": "spacegm",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def gateway(url: str, shards: int) -> Json:
    logins = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": shards, "session_start_limit": logins}


def dm_channel(user_id: int) -> Json:
    return {"id": str(DM_CHANNELS + user_id), "type": 1, "recipients": [user(user_id)]}


def text_channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "guild_id": str(GUILD), "name": f"table-{channel_id}", "position": 0}


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": _SOME_TIME, "permissions": "0"}


def message(message_id: int, channel_id: int, author: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(author),
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": _SOME_TIME,
        "edited_timestamp": None,
        "type": 0,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **{key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")},
    }


def interaction(interaction_id: int, user_id: int, channel_id: int, kind: int, data: Json) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(BOT),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "guild_id": str(GUILD),
        "channel": text_channel(channel_id),
        "member": member(user_id),
        "app_permissions": str(discord.Permissions.all().value),
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def command(name: str, options: Mapping[str, Any], focused: str = "") -> Json:
    """A user is given as a `discord.Object`."""
    top, *below = name.split()
    given = [_option(key, value) | ({"focused": True} if key == focused else {}) for key, value in options.items()]
    for depth, subcommand in enumerate(reversed(below), 1):
        given = [{"name": subcommand, "type": depth, "options": given}]
    users = {str(value.id): user(value.id) for value in options.values() if isinstance(value, discord.Object)}
    members = {user_id: member(int(user_id)) for user_id in users}
    files = {str(file.size): _attachment(file) for file in options.values() if isinstance(file, File)}
    resolved = {"resolved": {"users": users, "members": members, "attachments": files}} if users or files else {}
    return {"id": "1", "name": top, "type": 1, "options": given, **resolved}


def _option(name: str, value: Any) -> Json:
    kind = _OPTION_TYPES[type(value)]
    if isinstance(value, discord.Object | File):
        value = str(value.size if isinstance(value, File) else value.id)
    return {"name": name, "type": kind, "value": value}


def _attachment(file: File) -> Json:
    return {"id": str(file.size), "filename": file.name, "size": file.size, "url": file.url, "proxy_url": file.url}
