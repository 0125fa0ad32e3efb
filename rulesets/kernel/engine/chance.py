"""Keyed chance: every draw is a function of the secret seed, a stream and a counter."""

import hashlib
import hmac
import itertools
from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel, Field

T = TypeVar("T")
_SPAN = 1 << 64

LOOSE = "/roll"
"""The stream of dice that the rules did not ask for. A rewind does not repeat it."""


class Draw(BaseModel):
    """One use of chance, with all that is needed to check it against the seed."""

    stream: str
    counter: int
    kind: Literal["roll", "shuffle"]
    size: int
    result: list[int]


def commitment_to(seed: str) -> str:
    """The SHA-256 of the seed's bytes, which is safe to publish before play."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


class Chance(BaseModel):
    seed: str
    seeds: list[str] = []
    """Every seed that the game has had, oldest first, if the GM has ever asked for fresh dice."""
    counters: dict[str, int] = {}
    shared: bool = False
    """A copy of the game may hold cards that these seeds would give away."""
    withheld: bool = False
    """The game's end does not publish the seeds. Someone has to."""
    unlogged: list[Draw] = Field(default=[], exclude=True)

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)

    @property
    def every_seed(self) -> list[str]:
        return self.seeds or [self.seed]

    def share(self) -> None:
        self.shared = self.withheld = True

    def roll(self, stream: str, sides: int) -> int:
        """Roll one die numbered from 1."""
        counter = self._advance(stream)
        face = self._below(sides, f"{stream}:{counter}:0") + 1
        self.unlogged.append(Draw(stream=stream, counter=counter, kind="roll", size=sides, result=[face]))
        return face

    def pick(self, stream: str, items: Sequence[T]) -> T:
        return items[self.roll(stream, len(items)) - 1]

    def shuffled(self, stream: str, items: Sequence[T]) -> list[T]:
        counter = self._advance(stream)
        order = list(range(len(items)))
        for last in range(len(order) - 1, 0, -1):
            other = self._below(last + 1, f"{stream}:{counter}:{last}")
            order[last], order[other] = order[other], order[last]
        self.unlogged.append(Draw(stream=stream, counter=counter, kind="shuffle", size=len(order), result=order))
        return [items[index] for index in order]

    def _advance(self, stream: str) -> int:
        counter = self.counters.get(stream, 0)
        self.counters[stream] = counter + 1
        return counter

    def _below(self, bound: int, label: str) -> int:
        # The uneven tail of the range is thrown away, or low faces would be a shade likelier.
        key, even = bytes.fromhex(self.seed), _SPAN - _SPAN % bound
        numbers = (
            int.from_bytes(hmac.digest(key, f"{label}:{attempt}".encode(), "sha256")[:8])
            for attempt in itertools.count()
        )
        return next(number for number in numbers if number < even) % bound
