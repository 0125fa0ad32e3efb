"""The small language of card effects: its registered words, and how a cell of a table is read.

An effect is sentences split by semicolons, and a sentence is clauses split by commas. Nothing is evaluated as code.
"""

import difflib
import inspect
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from rulesets.ti3.content.traits import Span, Trait

F = TypeVar("F", bound=Callable[..., Any])
LARGEST = 99
_AMOUNT = re.compile(r"(-?\d{1,2})|([a-z_]+)(?:/([1-9])(up)?)?")
_SIZE = re.compile(r"([1-9])(?:-([1-9]))?")


@dataclass(frozen=True)
class Verb:
    run: Callable[..., Any]
    takes: tuple[type, ...]
    needs: tuple[str, ...]
    """One of these nouns must have been picked."""


VERBS: dict[str, Verb] = {}
MEASURES: dict[str, Callable[..., int]] = {}
GROUPS: dict[str, Callable[..., Sequence[int]]] = {}
ADJECTIVES: dict[tuple[str, str], Callable[..., object]] = {}
NOUNS: dict[str, str] = {}
"""Each noun, and the noun whose adjectives it shares."""


def verb(*needs: str) -> Callable[[F], F]:
    """Register `f(game, scope, ...)`. Its other parameters are the clause's words: amounts, or members of an enum."""

    def register(run: F) -> F:
        takes = tuple(each.annotation for each in inspect.signature(run).parameters.values())[2:]
        VERBS[run.__name__] = Verb(run, takes, needs)
        return run

    return register


def measure(read: F) -> F:
    """Register `f(game, scope)`, a number that amounts and conditions can name."""
    MEASURES[read.__name__] = read
    return read


@dataclass(frozen=True)
class Amount:
    """`3`, `planets`, `planets/3` rounded down, or `planets/3up`."""

    number: int = 0
    measure: str = ""
    divisor: int = 1
    up: bool = False


@dataclass(frozen=True)
class Target:
    """A noun, how many if not one (`2`, `1-2`, or `=planets/3`), and adjectives that all must fit."""

    noun: str
    adjectives: tuple[str, ...]
    least: int = 1
    most: int = 1
    size: Amount | None = None


@dataclass(frozen=True)
class Modifier:
    trait: Trait
    subject: str
    amount: Amount


@dataclass(frozen=True)
class Clause:
    verb: str
    words: tuple[Any, ...]


def known(word: str, among: Collection[str], what: str) -> str:
    if word in among:
        return word
    near = difflib.get_close_matches(word, list(among), n=1)
    raise ValueError(f"“{word}” is not {what}" + (f". Did you mean {near[0]}?" if near else ""))


def read_amount(word: str) -> Amount:
    found = _AMOUNT.fullmatch(word)
    if not found:
        raise ValueError(f"“{word}” is not an amount: use a number up to {LARGEST}, or a measure")
    if found[1]:
        return Amount(int(found[1]))
    return Amount(0, known(found[2], MEASURES, "a measure"), int(found[3] or 1), bool(found[4]))


@lru_cache(maxsize=4096)
def read_need(text: str) -> tuple[str, int]:
    """A measure, and the least that it must be."""
    name, _, least = text.partition(" ")
    if least and not re.fullmatch(r"\d{1,2}", least):
        raise ValueError(f"“{text}” should be a measure and a number up to {LARGEST}")
    return known(name, MEASURES, "a measure"), int(least or 1)


@lru_cache(maxsize=4096)
def read_target(text: str) -> Target:
    noun, *words = text.split() or [""]
    family = NOUNS[known(noun, NOUNS, "something that can be picked")]
    least, most, size = 1, 1, None
    if words and words[0].startswith("="):
        size = read_amount(words.pop(0)[1:])
    elif words and (found := _SIZE.fullmatch(words[0])):
        least, most, words = int(found[1]), max(int(found[1]), int(found[2] or 0)), words[1:]
    fitting = [name for each, name in ADJECTIVES if each == family]
    return Target(noun, tuple(known(word, fitting, f"a kind of {family}") for word in words), least, most, size)


@lru_cache(maxsize=4096)
def read_modifier(text: str) -> Modifier:
    """A subject of `@planet` stands for the planet picked, and may be followed by a measure."""
    name, *words = text.split() or [""]
    trait, amount = Trait(known(name, list(Trait), "a modifier")), Amount(1)
    if words and (re.fullmatch(r"-?\d+", words[-1]) or (len(words) == 2 and words[0].startswith("@"))):
        amount = read_amount(words.pop())
    return Modifier(trait, " ".join(words), amount)


@lru_cache(maxsize=4096)
def read_clause(text: str) -> Clause:
    first, _, rest = text.strip().partition(" ")
    if first == "for":
        return Clause(first, (known(rest.strip(), GROUPS, "a group of players"),))
    if first in ("choose", "may", "every"):
        return Clause(first, (read_target(rest),))
    if first == "lead" and not rest:
        return Clause(first, ())
    if first in list(Span):
        return Clause("modify", (Span(first), read_modifier(rest)))
    takes, words = VERBS[known(first, VERBS, "an effect")].takes, rest.split()
    if len(words) != len(takes):
        wanted = ", ".join("an amount" if kind is int else f"a {kind.__name__.lower()}" for kind in takes)
        raise ValueError(f"{first} takes {wanted or 'no more words'}")
    return Clause(first, tuple(map(_read_word, takes, words)))


def _read_word(kind: Any, word: str) -> Any:
    return read_amount(word) if kind is int else kind(known(word, list(kind), f"a {kind.__name__.lower()}"))


def check_effects(sentences: Iterable[str], given: Collection[str]) -> None:
    """Refuse an effect that acts on something which nothing has picked, since it would silently do nothing."""
    for sentence in sentences:
        picked = set(given)
        for clause in map(read_clause, sentence.split(",")):
            needs: tuple[str, ...] = ()
            if clause.verb in ("choose", "may", "every"):
                picked.add(clause.words[0].noun)
            elif clause.verb == "for":
                needs = {"target": ("player",), "owner": ("planet",)}.get(clause.words[0], ())
                picked |= {"player"} if clause.words[0] == "left" else set()
            elif clause.verb == "modify":
                subject = clause.words[1].subject
                needs = (subject[1:],) if subject.startswith("@") else ()
            elif clause.verb != "lead":
                needs = VERBS[clause.verb].needs
            if needs and not picked.intersection(needs):
                raise ValueError(f"“{sentence}” acts on a {' or '.join(needs)}, but none is picked")
