"""Who may open a game in a browser: a player's link, the cookie that it is exchanged for, and the spectators' link."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.store.batch import Batch
from bot.store.rows import NOBODY, WebKey
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from rulesets.kernel import Refusal

LINK_MINUTES = 15
COOKIE_DAYS = 30
MOST_BROWSERS = 8
"""For one player in one game. Signing in to another signs out of the oldest."""


class Kind(StrEnum):
    LINK = "link"
    COOKIE = "cookie"
    SPECTATORS = "spectators"


_SECONDS = {Kind.LINK: LINK_MINUTES * 60, Kind.COOKIE: COOKIE_DAYS * 86400, Kind.SPECTATORS: COOKIE_DAYS * 86400}


class NotLetIn(Refusal):
    """The link or the cookie is not, or is no longer, good."""


@dataclass(frozen=True)
class Entry:
    """What a link is exchanged for."""

    game: int
    user_id: int
    cookie: str


class Links:
    """`address` is where browsers reach the board. It is empty unless the host has turned that on."""

    def __init__(self, tables: Repository) -> None:
        self.address = ""
        self.on_revoke: list[Callable[[int], None]] = []
        self._tables = tables
        self._exchanging = asyncio.Lock()

    async def for_player(self, game: int, user_id: int) -> str:
        async with self._tables.transaction(game, by=user_id) as transaction:
            transaction.table.require_started()
            transaction.table.require_seats(user_id)
            if not self.may_play(transaction.table, user_id):
                raise Refusal("You have left that seat. While it is free, /back takes it again.")
            return f"{self.address}/#{self._issue(transaction.also, Kind.LINK, game, user_id)}"

    async def sign_out(self, game: int, user_id: int) -> None:
        await self._tables.write(Batch().drop_web_keys(game, user_id))
        self._revoked(game)

    async def for_spectators(self, game: int, gm_id: int) -> str:
        """It replaces any earlier one."""
        async with self._tables.transaction(game, by=gm_id) as transaction:
            transaction.table.require_gm(gm_id)
            transaction.table.require_started()
            secret = self._issue(transaction.also.drop_web_keys(game, NOBODY), Kind.SPECTATORS, game, NOBODY)
            transaction.post("The GM has made a spectators' link. Whoever has it sees the public board, log and names.")
        self._revoked(game)
        return f"{self.address}/#{secret}"

    async def close_to_spectators(self, game: int, gm_id: int) -> None:
        async with self._tables.transaction(game, by=gm_id) as transaction:
            transaction.table.require_gm(gm_id)
            if await self.has_spectators(game):
                transaction.also.drop_web_keys(game, NOBODY)
                transaction.post("The GM has turned the spectators' link off.")
        self._revoked(game)

    async def has_spectators(self, game: int) -> bool:
        return await self._tables.read.has_web_key(game, NOBODY, self._tables.now())

    async def exchange(self, secret: str) -> Entry:
        """A player's link works once. The spectators' is for sharing, and is its own cookie."""
        async with self._exchanging:
            key = await self._live(secret)
            if key is None or key.kind == Kind.COOKIE:
                raise NotLetIn("That link has been used, or has expired. Use /web in Discord for a new one.")
            if key.kind == Kind.SPECTATORS:
                return Entry(key.game, NOBODY, secret)
            batch = Batch().drop_web_key(key.hash)
            cookie = self._issue(batch, Kind.COOKIE, key.game, key.user_id)
            await self._tables.write(batch)
        return Entry(key.game, key.user_id, cookie)

    async def holder(self, game: int, cookie: str) -> int | None:
        """The user whose cookie this is, or `NOBODY` for a spectator. Whether they still have a seat is not checked."""
        key = await self._live(cookie)
        return key.user_id if key and key.game == game and key.kind != Kind.LINK else None

    def may_play(self, table: Table, user_id: int) -> bool:
        """Asking Discord whether they are still on the server costs a request, so only a move does that."""
        is_seated = any(not table.players[seat].vacant for seat in table.seats_of(user_id))
        return is_seated and not self._tables.read.club.is_barred(table.guild_id, user_id)

    async def _live(self, secret: str) -> WebKey | None:
        key = await self._tables.read.web_key(_hash(secret))
        return key if key and key.expires > self._tables.now() else None

    def _issue(self, batch: Batch, kind: Kind, game: int, user_id: int) -> str:
        secret, now = secrets.token_urlsafe(24), self._tables.now()
        key = WebKey(_hash(secret), kind, game, user_id, now + _SECONDS[kind])
        batch.drop_expired_web_keys(now).web_key(key, MOST_BROWSERS)
        return secret

    def _revoked(self, game: int) -> None:
        for listener in self.on_revoke:
            listener(game)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
