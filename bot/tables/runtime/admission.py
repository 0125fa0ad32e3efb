"""Letting requests in: no faster than each user's limit, and none once the bot is stopping."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.tables.core.throttle import Throttle
from rulesets.kernel import Refusal

_KEYSTROKES_PER_REQUEST = 3


class Admission:
    def __init__(self, now: Callable[[], float], per_minute: int) -> None:
        """With `per_minute` at 0, there is no limit."""
        self._now = now
        self._requests = Throttle(per_minute, "commands, presses and DMs") if per_minute else None
        self._keystrokes = Throttle(per_minute * _KEYSTROKES_PER_REQUEST, "suggestions") if per_minute else None
        self._warnings = Throttle(1, "warnings")
        self._in_hand: set[asyncio.Future[None]] = set()
        self._closing = False

    def admit(self, user_id: int) -> None:
        if self._closing:
            raise Refusal("I am shutting down, so nothing changed. Try again once I am back; no clock runs meanwhile.")
        if self._requests:
            self._requests.admit(user_id, self._now())

    def ignores(self, user_id: int) -> bool:
        """Past the limit, only a user's first DM is answered, since each answer spends a request that all share."""
        now = self._now()
        return bool(self._requests and self._requests.spent(user_id, now) and not self._warnings.allows(user_id, now))

    def suggests_to(self, user_id: int) -> bool:
        """Autocomplete is counted apart, so typing never uses up a player's moves."""
        return not self._closing and (self._keystrokes is None or self._keystrokes.allows(user_id, self._now()))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the bot from stopping until a request has its answer."""
        answered: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._in_hand.add(answered)
        try:
            yield
        finally:
            self._in_hand.remove(answered)
            answered.set_result(None)

    async def close(self) -> None:
        """Return once the requests already admitted have been answered."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand)
