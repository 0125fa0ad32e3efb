"""Whether someone may act in a server's games, however their request came: in the server, by DM or from a browser."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum

from bot.store.reader import Reader
from rulesets.kernel import Refusal


class Presence(Enum):
    HERE = "here"
    GONE = "gone"
    TIMED_OUT = "timed out"


LookUp = Callable[[int, int], Awaitable[Presence]]
"""Given the ids of a server and a user. If it cannot find out, they count as here, so that no move is lost."""

_VOUCHED: ContextVar[tuple[int, int, Presence] | None] = ContextVar("vouched", default=None)


class Unwelcome(Refusal):
    """The user has left the server, or its moderators have barred them or timed them out."""


async def _everyone_is_here(guild_id: int, user_id: int) -> Presence:
    return Presence.HERE


class Gate:
    """Nothing is cached: a moderator who has just removed someone expects their next word to be stopped."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self.look_up: LookUp = _everyone_is_here
        self.on_gone: list[Callable[[int, int], None]] = []
        """Each is given the server and the user, when someone turns out to have left."""

    async def require(self, guild_id: int, user_id: int) -> None:
        if self._read.club.is_barred(guild_id, user_id):
            raise Unwelcome("That server's managers have barred you from its games, so nothing changed.")
        presence = await self._presence(guild_id, user_id)
        if presence is Presence.TIMED_OUT:
            raise Unwelcome("You are timed out on that game's server, so nothing changed. You can play when that ends.")
        if presence is Presence.GONE:
            for listener in self.on_gone:
                listener(guild_id, user_id)
            raise Unwelcome(
                "You are not on that game's server, so nothing changed. If you rejoin it while your seat is free,"
                " /back takes it again."
            )

    async def has_gone(self, guild_id: int, user_id: int) -> bool:
        return self._read.club.is_barred(guild_id, user_id) or await self.look_up(guild_id, user_id) is Presence.GONE

    async def _presence(self, guild_id: int, user_id: int) -> Presence:
        vouched = _VOUCHED.get()
        if vouched and vouched[:2] == (guild_id, user_id):
            return vouched[2]
        return await self.look_up(guild_id, user_id)


@contextmanager
def vouching(guild_id: int, user_id: int, presence: Presence) -> Iterator[None]:
    """A request from inside a server says how its sender stands there, which saves asking."""
    token = _VOUCHED.set((guild_id, user_id, presence))
    try:
        yield
    finally:
        _VOUCHED.reset(token)
