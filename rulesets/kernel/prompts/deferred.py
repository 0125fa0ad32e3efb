"""Options that are slow to list and seldom needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rulesets.kernel.prompts.fields import Option


class Deferred(Sequence[Option]):
    """The options in `first`, and then those from `rest`, which is called only if someone reads that far."""

    def __init__(self, rest: Callable[[], Iterable[Option]], first: Sequence[Option] = ()) -> None:
        self._first, self._make_rest = first, rest
        self._rest: list[Option] | None = None

    def __iter__(self) -> Iterator[Option]:
        yield from self._first
        yield from self._later()

    def __len__(self) -> int:
        return len(self._first) + len(self._later())

    def __getitem__(self, index: Any) -> Any:
        return [*self._first, *self._later()][index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(list(self))

    def _later(self) -> list[Option]:
        if self._rest is None:
            self._rest = list(self._make_rest())
        return self._rest
