"""Handing one message to Discord, and what follows from each way in which that can go."""

import hashlib
import logging
from dataclasses import dataclass, field

from bot.store.rows import Anchor, Obstacle, OutboxRow, Status
from bot.tables.core.messages import (
    LIVE_POST,
    Farewell,
    GmNotice,
    Notice,
    OutboxMessage,
    Post,
    PrivatePrompt,
    SideThread,
    Whisper,
    seat_lane,
)
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.table import Table
from bot.tables.runtime import missed_dms, obstacles
from bot.tables.runtime.gm_alerts import Delivery

log = logging.getLogger(__name__)

HELD_SECONDS = 10
"""discord.py waits out a 429 or a silent socket without a word, so a message that takes this long counts as held."""


class Unreachable(Exception):
    """The channel cannot be written to until someone changes that."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


class DmsClosed(Exception):
    """The person takes no DMs from the bot."""


class Rejected(Exception):
    """This one message will never be accepted, though the next may be."""


class Held(Exception):
    """The message stays at the head of its lane. `until` is when to try again, if that is known."""

    def __init__(self, guild_id: int, until: float | None = None) -> None:
        super().__init__(guild_id, until)
        self.guild_id = guild_id
        self.until = until


@dataclass(frozen=True)
class Receipt:
    """What is written as a message leaves the outbox."""

    anchor: Anchor | None = None
    calls: dict[str, PrivatePrompt] = field(default_factory=dict)
    """By lane, the DMs that are now owed, since a post that would have pinged went as an edit."""


@dataclass(frozen=True)
class Courier:
    tables: Repository
    delivery: Delivery

    async def carry(self, row: OutboxRow, message: OutboxMessage) -> Receipt:
        """Once this returns, the row is done with. Any error but `Held` is passing trouble."""
        nonce = hashlib.sha256(f"{row.at}:{row.id}".encode()).hexdigest()[:20]
        if isinstance(message, GmNotice):
            await self._to_gm(await self.tables.outline(row.game), message, nonce)
            return Receipt()
        try:
            table = await self.tables.settled(row.game)
        except Unreadable:
            table = await self.tables.outline(row.game)
        if isinstance(message, Whisper | PrivatePrompt):
            await self._to_seat(table, row, message, nonce)
        elif isinstance(message, Farewell | SideThread):
            await self._to_other_channel(table, message, nonce)
        else:
            return await self._to_channel(table, message, nonce)
        return Receipt()

    async def _to_channel(self, table: Table, message: OutboxMessage, nonce: str) -> Receipt:
        try:
            anchor = await self.delivery.deliver(table, message, nonce)
        except Unreachable as trouble:
            # A finished game's last posts also hold up the game that came after it.
            for game in {table.id, *await self.tables.read.unfinished_in_channel(table.channel_id)}:
                await obstacles.meet(self.tables, game, table.channel_id, trouble.obstacle)
            if trouble.obstacle is Obstacle.DELETED and table.status is Status.FINISHED:
                return Receipt()
            raise Held(table.guild_id) from trouble
        except Rejected as trouble:
            await self._replace(table, message, trouble)
            return Receipt()
        if table.obstacle:
            await obstacles.clear(self.tables, table.id)
        if isinstance(message, Post) and message.calls and anchor and await self._was_an_edit(table, anchor):
            return Receipt(anchor, {seat_lane(table, call.seat): call for call in message.calls})
        return Receipt(anchor)

    async def _was_an_edit(self, table: Table, anchor: Anchor) -> bool:
        live = await self.tables.read.anchor(table.id, LIVE_POST)
        return live is not None and live.message_id == anchor.message_id

    async def _replace(self, table: Table, message: OutboxMessage, trouble: Rejected) -> None:
        """Those whom a rejected message would have called are pinged by a post."""
        log.warning("A message for game %s was rejected: %s", table.id, trouble)
        if isinstance(message, Post) and message.replacement:
            return
        text = f"One of my messages was not posted: {trouble} It is in /log."
        async with self.tables.transaction(table.id) as transaction:
            transaction.messages.append(GmNotice(text=text, or_post=False))
            if isinstance(message, Post):
                transaction.post(text, message.ping, ping_gm=message.ping_gm, replacement=True)
            elif isinstance(message, PrivatePrompt) and not message.pinged:
                transaction.post(missed_dms.NOT_GETTING_THROUGH, [message.seat])

    async def _to_other_channel(self, table: Table, message: Farewell | SideThread, nonce: str) -> None:
        """The game does not depend on it, so a refusal holds nothing up."""
        try:
            await self.delivery.deliver(table, message, nonce)
        except (Unreachable, Rejected) as trouble:
            log.warning("A message for game %s, outside its channel, was refused: %s", table.id, trouble)

    async def _to_gm(self, table: Table, message: GmNotice, nonce: str) -> None:
        try:
            await self.delivery.deliver(table, message, nonce)
        except (DmsClosed, Rejected):
            log.warning("The GM of game %s cannot be sent a notice by DM", table.id)
            if not message.or_post or table.obstacle or table.status is Status.FINISHED:
                return
            async with self.tables.transaction(table.id) as transaction:
                if table.status is Status.LOBBY:
                    transaction.messages.append(Notice(text=message.text, offer=message.offer, users=table.gms))
                else:
                    transaction.post(message.text, ping_gm=True)

    async def _to_seat(self, table: Table, row: OutboxRow, message: Whisper | PrivatePrompt, nonce: str) -> None:
        seat = message.seat
        known_closed = table.players[seat].dms_closed
        hidden = missed_dms.is_of_a_window(table, message)
        try:
            await self.delivery.deliver(table, message, nonce)
        except (DmsClosed, Rejected) as trouble:
            if isinstance(trouble, Rejected) and not hidden:
                await self._replace(table, message, trouble)
            if known_closed or table.started is None:
                return
            if isinstance(trouble, DmsClosed) and not hidden:
                await missed_dms.note_closed(self.tables, table.id, seat)
            elif hidden and (until := await missed_dms.ping_instead(self.tables, table.id, seat)):
                raise Held(table.guild_id, until) from trouble
            return
        except Exception:
            await missed_dms.ping_instead(self.tables, table.id, seat)
            raise
        if known_closed and not hidden:
            await missed_dms.note_open(self.tables, table.id, seat)
        late = self.tables.now() - row.at
        if isinstance(message, PrivatePrompt) and not message.pinged and late > HELD_SECONDS:
            async with self.tables.transaction(table.id) as transaction:
                if missed_dms.awaiting(transaction.table, message):
                    transaction.make_up(late, [message.prompt])
