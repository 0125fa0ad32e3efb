"""A cache that is bounded by the size of what it holds."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """What was used longest ago goes first. The newest entry always stays, however large."""

    def __init__(self, room: int, size_of: Callable[[V], int]) -> None:
        self.size = 0
        self._room, self._size_of = room, size_of
        self._entries: OrderedDict[K, V] = OrderedDict()

    def get(self, key: K) -> V | None:
        if key in self._entries:
            self._entries.move_to_end(key)
        return self._entries.get(key)

    def put(self, key: K, value: V) -> V:
        self.drop(key)
        self._entries[key] = value
        self.size += self._size_of(value)
        while self.size > self._room and len(self._entries) > 1:
            self.drop(next(iter(self._entries)))
        return value

    def drop(self, key: K) -> None:
        if key in self._entries:
            self.size -= self._size_of(self._entries.pop(key))
