"""Text in DMs: each message is read once and in its sender's order, be it new, edited, deleted or missed."""

import asyncio
import hashlib
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from bot.handlers import direct_messages
from bot.handlers.request import Request
from bot.handlers.run import run
from bot.store.batch import Batch
from bot.store.rows import ReadMessage
from bot.tables.core.durations import DAY
from bot.tables.players.intent import Sent
from bot.tables.runtime.dm_gaps import OVERLAP_SECONDS
from bot.tables.services import Services
from bot.transport.components import add_pictures_later, as_message
from bot.transport.pictures import LOST
from bot.transport.sending import DMS_CLOSED
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_REPLY_AFTER_SECONDS = (0, 1, 5)
_LATE_SECONDS = 5
_REMEMBERED_SECONDS = 7 * DAY
_LOOKED_THROUGH = 100
"""A DM's latest messages. It is as many as Discord gives for one request."""
_OPENING_DMS_TOO_FAST = 40003


class Inbox:
    def __init__(self, services: Services, client: discord.Client) -> None:
        self._services = services
        self._client = client
        self._read = services.tables.read
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By DM channel."""
        self._looked: dict[int, int] = {}
        """By user, the gap after which their DM was last looked through."""
        services.dm_gaps.look_through = self._look_through

    async def received(self, message: discord.Message) -> None:
        if self._services.admission.ignores(message.author.id):
            return
        sent_at = message.created_at.timestamp()
        # A resumed session replays its messages, which can then be minutes old.
        late = self._services.tables.now() - sent_at > _LATE_SECONDS
        await self._answer(message, Sent(sent_at, message_id=message.id) if late else None, live=True)

    async def edited(self, message: discord.Message) -> None:
        """Discord also reports a pin or a link's preview as an edit."""
        if message.edited_at is None or self._services.admission.ignores(message.author.id):
            return
        recent = self._services.tables.now() - message.edited_at.timestamp() < OVERLAP_SECONDS
        if recent or await self._read.direct_message(message.id):
            await self._answer(message, Sent(message.created_at.timestamp(), message_id=message.id), live=True)

    async def deleted(self, channel_id: int, message_id: int) -> None:
        async with self._turn(channel_id):
            known = await self._read.direct_message(message_id)
            screen = known and await direct_messages.deleted(self._services, known)
        if screen:
            request = Request(self._services, 0, "")
            await _reply(self._client.get_partial_messageable(channel_id), request, screen, f"d{message_id}")

    async def _answer(self, message: discord.Message, sent: Sent | None, *, live: bool) -> None:
        services, author = self._services, message.author
        with services.admission.held():
            async with self._turn(message.channel.id, after_missed_of=author.id if live else None):
                request = Request(services, author.id, str(message.id), author.display_name, sent=sent, queued=True)
                known = await self._read.direct_message(message.id) or await self._in_a_log(message, sent)
                if known and known.digest == _digest(message):
                    return
                if known:
                    request.key = f"{message.id}/{request.once}"
                    screen = await run(request, lambda _: direct_messages.edited(request, known, message.content))
                else:
                    screen = await run(request, lambda _: direct_messages.answer(request, message.content))
                await self._note(message, request, known, live=live)
            await _reply(message.channel, request, screen, request.once if known else message.id)

    async def _in_a_log(self, message: discord.Message, sent: Sent | None) -> ReadMessage | None:
        """A message that made a move, though its note is lost or forgotten. If it was edited, its first text is too."""
        for game in await self._read.games_of(message.author.id) if sent else ():
            if await self._read.logged(game, str(message.id)):
                digest = "" if message.edited_at else _digest(message)
                return ReadMessage(message.id, _written_at(message), digest, game, 0)
        return None

    @asynccontextmanager
    async def _turn(self, channel_id: int, after_missed_of: int | None = None) -> AsyncIterator[None]:
        """New messages queue twice: among themselves, while missed ones go first, and then with those."""
        if after_missed_of is None:
            async with self._turns.setdefault(channel_id, asyncio.Lock()):
                yield
            return
        async with self._turns.setdefault(-channel_id, asyncio.Lock()):
            await self._services.dm_gaps.before_request(after_missed_of, None)
            async with self._turn(channel_id):
                yield

    async def _note(self, message: discord.Message, request: Request, known: ReadMessage | None, *, live: bool) -> None:
        """If this is lost, the log still refuses to make the message's move twice."""
        table, tables = request.table, self._services.tables
        if known and known.game:
            game, moves = known.game, known.moves
        else:
            game, moves = (table.id, table.moves) if table else (0, 0)
        read = ReadMessage(message.id, _written_at(message), _digest(message), game, moves)
        batch = Batch().direct_message(read)
        if live:
            batch.dms_read_to(min(read.at, tables.now()) - OVERLAP_SECONDS)
            batch.forget_direct_messages(tables.now() - _REMEMBERED_SECONDS)
        try:
            await tables.write(batch)
        except sqlite3.Error as error:
            log.warning("A DM could not be noted as read: %s", error)

    async def _look_through(self, game: int) -> None:
        """Answer what a game's people sent while the bot could not hear, oldest first."""
        gaps, row = self._services.dm_gaps, await self._read.game(game)
        gap = gaps.count
        people = {player.user_id for player in (row.players if row else ()) if player.person}
        people = {user_id for user_id in people if self._looked.get(user_id) != gap}
        found = [unread for user_id in people for unread in await self._unread(user_id)]
        for message, sent in sorted(found, key=lambda unread: (_written_at(unread[0]), unread[0].id)):
            await self._answer(message, sent, live=False)
        self._looked |= dict.fromkeys(people, gap)

    async def _unread(self, user_id: int) -> list[tuple[discord.Message, Sent]]:
        since, history = await self._read.dms_missed_since(user_id), await self._history(user_id)
        fresh = [message for message in history if message.author.id == user_id and _written_at(message) >= since]
        if not fresh:
            return []
        gaps = self._services.dm_gaps
        rows = [await self._read.game(game) for game in await self._read.games_of(user_id)]
        moves = {row.id: gaps.unshown.get(row.id, row.moves) for row in rows if row}
        stopped, started = gaps.stopped
        written = (message.created_at.timestamp() for message in history if message.author.bot)
        if any(stopped + OVERLAP_SECONDS < moment < started - _LATE_SECONDS for moment in written):
            # The bot wrote when this database has it down, so this is a backup, and they answered a later game.
            moves = dict.fromkeys(moves, 0)
        return [(message, Sent(message.created_at.timestamp(), moves, message.id)) for message in fresh]

    async def _history(self, user_id: int) -> list[discord.Message]:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            return [message async for message in channel.history(limit=_LOOKED_THROUGH)]
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404) or error.code in (0, _OPENING_DMS_TOO_FAST):
                raise
            log.warning("A player's DM cannot be looked through: %s", error)
            return []


def _written_at(message: discord.Message) -> float:
    return (message.edited_at or message.created_at).timestamp()


def _digest(message: discord.Message) -> str:
    """Enough to tell whether the text has changed, without keeping it."""
    return hashlib.sha256(f"{message.id}:{message.content}".encode(errors="replace")).hexdigest()[:16]


async def _reply(channel: discord.abc.Messageable, request: Request, screen: Screen, nonce: int | str) -> None:
    """Someone who sees no reply would make their move again. The nonce keeps a repeat from showing twice."""
    for delay in _REPLY_AFTER_SECONDS:
        await asyncio.sleep(delay)
        try:
            sent = await channel.send(**as_message(screen), nonce=nonce)
            add_pictures_later(sent, screen, request.table)
            return
        except LOST as error:
            log.warning("A DM could not be answered, though any move in it is saved: %s", error)
            if isinstance(error, discord.HTTPException) and error.code in DMS_CLOSED:
                return
