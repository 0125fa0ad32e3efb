"""The host's log, which holds no token and no secret."""

import logging
import re
import sqlite3
import traceback
from typing import Any

import aiohttp
import discord

from bot.store.errors import UnusableDatabase
from rulesets.kernel.engine.loading import UnknownFields

# Any other exception may quote the state that it choked on, and with it a sealed bid or the seed.
_SAFE_TO_QUOTE = (
    OSError,
    sqlite3.Error,
    UnusableDatabase,
    UnknownFields,
    aiohttp.ClientConnectionError,
    aiohttp.WSServerHandshakeError,
    discord.HTTPException,
    discord.ConnectionClosed,
)
_HIDDEN = (
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"),
    re.compile(r"(://)[^/\s]+(?=@)"),
    re.compile(r"(<(?:Task|Future|_GatheringFuture) .*? (?:exception|result)=).*"),
)


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=level, handlers=[handler])


def redacted(text: str, token: str) -> str:
    """Without the bot's token, an interaction's token, a proxy's password or what a task was holding."""
    for pattern in _HIDDEN:
        text = pattern.sub(r"\1[hidden]", text)
    return text.replace(token, "[hidden]") if token else text


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        return redacted(super().format(record), self._token)

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nThat led to:\n".join(map(_traceback, reversed(chain)))


def _traceback(error: BaseException) -> str:
    words = str(error) if isinstance(error, _SAFE_TO_QUOTE) else "[its message is hidden, as it may hold a secret]"
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {words}"
