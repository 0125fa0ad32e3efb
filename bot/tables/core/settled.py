"""A match that will change no more, so what follows from it is worked out only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from rulesets.kernel import Ask, Seat, Section, Shortcut
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.actions import Prompt

T = TypeVar("T")


@dataclass(frozen=True)
class Settled(Match[Any]):
    """A seat's questions are large, so only those of the last seat to look are kept. That seat usually moves next."""

    _public: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)
    _private: dict[Seat, dict[object, Any]] = field(default_factory=dict, compare=False, repr=False)

    def prompts(self) -> list[Prompt]:
        return list(_once(self._public, "prompts", super().prompts))

    def awaited(self, prompt: int) -> list[Seat]:
        return list(_once(self._public, ("awaited", prompt), partial(super().awaited, prompt)))

    def bulletin(self) -> Section | None:
        return _once(self._public, "bulletin", super().bulletin)

    def moment(self) -> object:
        return _once(self._public, "moment", super().moment)

    def public_shortcuts(self, prompt: int) -> Sequence[Shortcut]:
        return _once(self._public, ("shortcuts", prompt), partial(super().public_shortcuts, prompt))

    def ask(self, seat: Seat, prompt: int) -> Ask:
        return _once(self._kept_for(seat), ("ask", prompt), partial(super().ask, seat, prompt))

    def shortcuts(self, seat: Seat, prompt: int) -> Sequence[Shortcut]:
        return _once(self._kept_for(seat), ("shortcuts", prompt), partial(super().shortcuts, seat, prompt))

    def _kept_for(self, seat: Seat) -> dict[object, Any]:
        if seat not in self._private:
            self._private.clear()
        return self._private.setdefault(seat, {})


def _once(known: dict[object, Any], key: object, work_out: Callable[[], T]) -> T:
    if key not in known:
        known[key] = work_out()
    found: T = known[key]
    return found
