"""How a ruleset names what the GM may correct: numbers, things that lie in places, and settings."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Self

from rulesets.kernel.prompts.fields import Option


@dataclass(frozen=True)
class Count:
    """A number of one seat's that the GM may adjust. A `secret` one is changed blind, within 99 either way."""

    name: str
    value: int
    set: Callable[[int], None]
    low: int = 0
    high: int = 9999
    aliases: tuple[str, ...] = ()
    secret: bool = False


@dataclass(frozen=True)
class Place:
    """Where things of one stock can lie. What a `secret` place holds is never shown to the GM or the table."""

    name: str
    count: Callable[[str], int]
    add: Callable[[str], None]
    remove: Callable[[str], None]
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    secret: bool = False
    owner: int | None = None
    """The seat that is told what came or went, if the place is secret."""
    refuses: Callable[[str, int], str] = lambda thing, count: ""
    """Why so many of a thing cannot be put here, if they cannot."""

    def option(self, barred: str = "") -> Option:
        """The row also goes by "row", which would otherwise be taken for the start of Rowan."""
        article, _, rest = self.name.partition(" ")
        short = (rest, rest.split()[-1]) if article == "the" and rest else ()
        return Option(self.name, self.name, aliases=(*self.aliases, *short), barred=barred)

    @classmethod
    def of(cls, name: str, things: list[str], *, secret: bool = False, owner: int | None = None) -> Self:
        """A plain list. What is added goes first, which is the top of a deck."""
        return cls(name, things.count, lambda thing: things.insert(0, thing), things.remove, secret=secret, owner=owner)


@dataclass(frozen=True)
class Stock:
    """Things of one kind, and every place where they can be. No two stocks may share a thing's name."""

    kind: str
    things: Sequence[str]
    places: Sequence[Place]


@dataclass(frozen=True)
class Flag:
    """A setting with a few possible values. A `secret` one is set blind."""

    name: str
    value: str
    options: Sequence[Option]
    set: Callable[[str], None]
    secret: bool = False

    @classmethod
    def switch(cls, name: str, on: bool, turn: Callable[[bool], None]) -> Self:
        options = [Option("yes", "yes", aliases=("on", "true")), Option("no", "no", aliases=("off", "false"))]
        return cls(name, "yes" if on else "no", options, lambda value: turn(value == "yes"))
