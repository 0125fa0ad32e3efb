"""The typed blanks of an action. Menus, typed orders and the random agent all derive from these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from random import Random
from typing import Any

from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.icons import emblem_of
from rulesets.kernel.display.markup import Seat, listed, literal, quoted, who
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.errors import Barred, Refusal

_MOST_LISTED = 12


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that can be chosen. `limit` and `sign` (as in $3) matter only to `Amounts`.

    A `barred` option stays out of menus, and whoever types it is given that reason.
    """

    value: str
    label: str
    detail: str = ""
    aliases: tuple[str, ...] = ()
    limit: int = 1
    sign: str = ""
    barred: str = ""
    icon: Icon | None = None
    """Shown on its button or in its menu."""
    ref: Ref | None = None
    """The thing on the table that it stands for."""


def seat_options(seats: Iterable[Seat]) -> list[Option]:
    return [_seat_option(seat) for seat in seats]


@cache
def _seat_option(seat: Seat) -> Option:
    return Option(str(seat), who(seat), icon=emblem_of(seat), ref=Ref("seat", str(seat)))


def _smallish(rng: Random, low: int, high: int) -> int:
    """Any number in range, but mostly a low one: uniform bids would beggar every seat at once."""
    return rng.randint(low, high if rng.random() < 0.05 else min(high, low + 3))


@dataclass(frozen=True)
class Field(ABC):
    """`word` introduces the field in a typed order, as "for" does in `offer Ann $2 for Ice Planet`."""

    key: str
    label: str
    _: KW_ONLY
    word: str = ""
    optional: bool = False

    @abstractmethod
    def clean(self, value: Any) -> Any:
        """Return the value as rules will get it, or refuse it."""

    @abstractmethod
    def legal(self) -> str:
        """Say what may go here."""

    @abstractmethod
    def show(self, value: Any) -> str: ...

    @abstractmethod
    def sample(self, rng: Random) -> Any: ...

    def blank(self) -> Any:
        """The value of an optional field that was left out."""
        return None

    def unfinished(self, value: Any) -> Any:
        """Like `clean`, for a value that is still being built up and so may be too small."""
        return self.clean(value)

    def refusal(self, problem: str) -> Refusal:
        return Refusal(f"{problem} {self.label}: {self.legal()}.")


@dataclass(frozen=True)
class Number(Field):
    low: int
    high: int
    sign: str = ""
    unit: str = ""
    """Words that may be typed after the number, as in "3 ships". Alternatives are split by `|`."""
    now: int | None = None
    """What it is at present. If given, a typed `+1` or `-1` is a change from that."""

    def clean(self, value: Any) -> int:
        if type(value) is not int:
            raise self.refusal(f"{quoted(str(value))} is not a whole number.")
        if not self.low <= value <= self.high:
            raise Barred(str(self.refusal(f"{self.show(value)} is too {'low' if value < self.low else 'high'}.")))
        return value

    def legal(self) -> str:
        if self.low == self.high:
            return f"only {self.show(self.low)}"
        return f"{self.show(self.low)} to {self.show(self.high)}"

    def show(self, value: int) -> str:
        minus = "-" if value < 0 else ""
        return f"{minus}{self.sign}{abs(value)}"

    def sample(self, rng: Random) -> int:
        return _smallish(rng, self.low, self.high)


@dataclass(frozen=True)
class Text(Field):
    most: int = 200

    def clean(self, value: Any) -> str:
        text = literal(value) if isinstance(value, str) else ""
        if len(text) > self.most:
            raise self.refusal(f"That is {len(text)} characters long.")
        if not text and not self.optional:
            raise self.refusal("That is empty.")
        return text

    def legal(self) -> str:
        return f"any text of up to {self.most} characters"

    def show(self, value: str) -> str:
        return f"“{value}”"

    def sample(self, rng: Random) -> str:
        return rng.choice(("Goodwill among the stars", "No hard feelings", "A favour, some day"))[: self.most]

    def blank(self) -> str:
        return ""


@dataclass(frozen=True)
class Listed(Field):
    """A field filled from a list of options."""

    options: Sequence[Option]

    def option(self, value: Any) -> Option:
        for option in self.options:
            if option.value == value:
                if option.barred:
                    raise Barred(option.barred)
                return option
        raise self.refusal(f"{quoted(str(value))} is not on offer.")

    def offered(self) -> list[Option]:
        return [option for option in self.options if option.limit > 0 and not option.barred]

    def legal(self) -> str:
        labels = [option.label for option in self.offered()]
        if len(labels) > _MOST_LISTED:
            labels[_MOST_LISTED:] = [f"{len(labels) - _MOST_LISTED} more"]
        return listed(labels, "or") or "nothing"


@dataclass(frozen=True)
class Choice(Listed):
    """One option. With `infer`, a typed order may skip it when the rest leaves no doubt."""

    infer: bool = False

    def clean(self, value: Any) -> str:
        return self.option(value).value

    def show(self, value: str) -> str:
        return self.option(value).label

    def sample(self, rng: Random) -> str:
        return rng.choice(self.offered()).value


class SeatChoice(Choice):
    """One seat, which `read.seat` returns. A seat may be given as an `Option` instead, to add a detail or bar it."""

    def __init__(
        self,
        key: str,
        label: str,
        options: Iterable[Seat | Option],
        infer: bool = False,
        *,
        word: str = "",
        optional: bool = False,
    ) -> None:
        offered = [seat if isinstance(seat, Option) else _seat_option(seat) for seat in options]
        super().__init__(key, label, offered, infer, word=word, optional=optional)


@dataclass(frozen=True)
class Several(Listed):
    least: int = 1
    most: int | None = None

    @property
    def ceiling(self) -> int:
        return len(self.offered()) if self.most is None else min(self.most, len(self.offered()))

    def clean(self, value: Any) -> list[str]:
        if not isinstance(value, list):
            raise self.refusal("That is not a list.")
        chosen = list(dict.fromkeys(self.option(item).value for item in value))
        if (chosen or not self.optional) and not self.least <= len(chosen) <= self.ceiling:
            span = f"{self.least} to {self.ceiling}" if self.least < self.ceiling else str(self.least)
            raise self.refusal(f"Choose {span}, not {len(chosen)}.")
        return chosen

    def unfinished(self, value: Any) -> list[str]:
        return replace(self, least=0).clean(value)

    def show(self, value: list[str]) -> str:
        return listed(self.option(item).label for item in value)

    def sample(self, rng: Random) -> list[str]:
        return [option.value for option in rng.sample(self.offered(), _smallish(rng, self.least, self.ceiling))]

    def blank(self) -> list[str]:
        return []


@dataclass(frozen=True)
class Ranking(Several):
    """Several options, best first."""

    def show(self, value: list[str]) -> str:
        return ", then ".join(self.option(item).label for item in value)


@dataclass(frozen=True)
class Amounts(Listed):
    """How many of each option, up to its limit. With `offer_all`, menus can take everything at once."""

    offer_all: bool = False

    def counter(self, value: str) -> Number:
        option = self.option(value)
        return Number(self.key, option.label, 0, option.limit, option.sign)

    def clean(self, value: Any) -> dict[str, int]:
        if not isinstance(value, dict):
            raise self.refusal("That is not a list of amounts.")
        amounts = {item: count for item, count in value.items() if self.counter(item).clean(count)}
        if not amounts and not self.optional:
            raise self.refusal("Choose at least one.")
        return amounts

    def unfinished(self, value: Any) -> dict[str, int]:
        return replace(self, optional=True).clean(value)

    def show(self, value: dict[str, int]) -> str:
        return listed(self._portion(self.option(item), count) for item, count in value.items())

    def sample(self, rng: Random) -> dict[str, int]:
        offered = self.offered()
        chosen = rng.sample(offered, min(len(offered), rng.randint(1, 2)))
        return {option.value: _smallish(rng, 1, option.limit) for option in chosen}

    def blank(self) -> dict[str, int]:
        return {}

    @staticmethod
    def _portion(option: Option, count: int) -> str:
        if option.sign:
            return f"{option.sign}{count}"
        return option.label if option.limit == 1 else f"{count} {option.label}"
