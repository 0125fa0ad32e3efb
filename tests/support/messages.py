"""The one way that tests read a message: simcord's, discord.py's or a raw payload, plain or Components V2.

A Components V2 message has no `content`, so "the secret is not in the content" would pass on nothing.
"""

import re

from discord import ComponentType

from bot.bench.messages import components_in, text_in

CONTROLS = {
    ComponentType.button,
    ComponentType.string_select,
    ComponentType.user_select,
    ComponentType.role_select,
    ComponentType.mentionable_select,
    ComponentType.channel_select,
}


def text_of(message):
    """What a message says, which must be something."""
    text = text_in(payload_of(message))
    assert text.strip(), f"This message has no text: {message!r}"
    return text


def without_emojis(text):
    return re.sub(r"<:\w+:\d+> ?", "", text)


def everything_in(message):
    """Its text, and also the words on its controls and files. Use this to assert that something is absent."""
    parts = [text_of(message)]
    for control in controls(message):
        parts += [control.get("label"), control.get("placeholder"), control.get("url")]
        for option in control.get("options", []):
            parts += [option["label"], option.get("description")]
    for attachment in payload_of(message).get("attachments", []):
        parts += [attachment.get("filename"), attachment.get("description")]
    return "\n".join(part for part in parts if part)


def controls(message):
    """Its buttons and menus, at any depth."""
    return [found for found in components_in(payload_of(message)) if ComponentType(found["type"]) in CONTROLS]


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def menu(message, placeholder):
    (found,) = [control for control in controls(message) if control.get("placeholder", "").startswith(placeholder)]
    return found


def pinged_by(payload):
    """The ids of those whom sending this notifies: Discord needs the mention both allowed and written."""
    allowed = payload["allowed_mentions"]
    assert allowed["parse"] == []
    return {int(user_id) for user_id in allowed.get("users", []) if f"<@{user_id}>" in text_of(payload)}


def payload_of(message):
    if isinstance(message, dict):
        return message
    return {
        "content": message.content,
        "components": [part if isinstance(part, dict) else part.to_dict() for part in message.components],
        "attachments": [attachment.to_dict() for attachment in message.attachments],
    }
