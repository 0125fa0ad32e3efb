"""How far people's talk has pushed the bot's messages up a channel. It knows their ids, and none of their words."""

from cachetools import LRUCache

from bot.store.rows import Status
from bot.tables.core.messages import BULLETIN, Bulletin
from bot.tables.core.repository import Repository

BURIED_UNDER = 6
"""About as many short messages as a phone shows."""
STAYS_SECONDS = 30
"""However fast people talk, a bulletin stays still for long enough to be read and pressed."""
_MOST_CHANNELS = 20_000
_IDS_PER_SECOND = 1000 << 22
"""A message's id grows with the time at which it was sent."""


class Chatter:
    """Nothing is stored, so after a restart the count begins again."""

    def __init__(self) -> None:
        self._latest: LRUCache[int, tuple[int, ...]] = LRUCache(_MOST_CHANNELS)
        """By channel."""

    def hear(self, channel_id: int, message_id: int) -> None:
        self._latest[channel_id] = (*self._latest.get(channel_id, ()), message_id)[-BURIED_UNDER:]

    def buries(self, channel_id: int, message_id: int) -> bool:
        latest = self._latest.get(channel_id, ())
        return len(latest) == BURIED_UNDER and min(latest) > message_id

    def moves_bulletin(self, channel_id: int, message_id: int) -> bool:
        if not self.buries(channel_id, message_id):
            return False
        return max(self._latest[channel_id]) - message_id >= STAYS_SECONDS * _IDS_PER_SECOND


async def note_talk(tables: Repository, chatter: Chatter, channel_id: int, message_id: int) -> None:
    """People talk most while they bargain, which is when they need the bulletin, so it does not wait for a move."""
    for game in await tables.read.unfinished_in_channel(channel_id):
        chatter.hear(channel_id, message_id)
        anchor = await tables.read.anchor(game, BULLETIN)
        if anchor is None or not chatter.moves_bulletin(channel_id, anchor.message_id):
            continue
        table = await tables.outline(game)
        if table.status is not Status.RUNNING or table.obstacle:
            continue
        async with tables.transaction(game) as transaction:
            if bulletin := Bulletin.at(transaction.table):
                transaction.messages.append(bulletin)
