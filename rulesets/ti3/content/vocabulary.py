"""The small language of card effects: its registered words, and how a cell of a table is read.

An effect is sentences split by semicolons, and a sentence is clauses split by commas. Nothing is evaluated as code.
"""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from rulesets.kernel import did_you_mean
from rulesets.ti3.content.terms import Colour, Strategy
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import KINDS, SHIPS, Unit

F = TypeVar("F", bound=Callable[..., Any])
LARGEST = 99
_AMOUNT = re.compile(r"(-?\d{1,2})|([a-z_]+)(?:/([1-9])(up)?)?")
_SIZE = re.compile(r"([1-9])(?:-([1-9]))?")

_BY_UNIT = (Trait.COMBAT, Trait.BATTLE, Trait.INVASION, Trait.INVADING, Trait.MOVE, Trait.BERTH, Trait.COST)
SUBJECTS: dict[Trait, str] = {
    **dict.fromkeys((*_BY_UNIT, Trait.UNLOCK, Trait.NO_BUILDING), "unit"),
    **dict.fromkeys((Trait.DUG_IN, Trait.NO_INVADING, Trait.DOCK_LIMIT, Trait.IDLE), "planet"),
    **dict.fromkeys((Trait.FLEET_CAP, Trait.CLOSED), "system"),
    **dict.fromkeys((Trait.PEACE, Trait.NO_AGREEMENT), "player"),
    **dict.fromkeys((Trait.TECH_COST, Trait.SPECIALTY, Trait.NO_TECH), "colour"),
    **dict.fromkeys((Trait.BANNED, Trait.KEEP_STRATEGY, Trait.FREE_FOLLOW, Trait.NO_FOLLOW), "strategy"),
    Trait.POWER: "power",
}
"""What the rules ask each trait about. Any other subject would never apply."""
_REFERS_BACK = {"theirs": "player", "unmarked": "player", "there": "system"} | dict.fromkeys(
    ("count", "picked", "elsewhere", "reachable", "cheaper"), "planet"
)
_FIXED_SUBJECTS: dict[str, Collection[str]] = {"unit": KINDS, "colour": list(Colour), "strategy": list(Strategy)}


@dataclass(frozen=True)
class Verb:
    run: Callable[..., Any]
    takes: tuple[type, ...]
    needs: tuple[str, ...]
    """The nouns that must have been picked."""
    during: frozenset[str]
    """The timings at which it can do anything, if not all. `result` is an agenda's."""


VERBS: dict[str, Verb] = {}
MEASURES: dict[str, Callable[..., int]] = {}
GROUPS: dict[str, Callable[..., Sequence[int]]] = {}
ADJECTIVES: dict[tuple[str, str], Callable[..., object]] = {}
NOUNS: dict[str, str] = {}
"""Each noun, and the noun whose adjectives it shares."""


def verb(*needs: str, during: str = "") -> Callable[[F], F]:
    """Register `f(game, scope, ...)`. Its other parameters are the clause's words: amounts, or members of an enum."""

    def register(run: F) -> F:
        takes = tuple(parameter.annotation for parameter in inspect.signature(run).parameters.values())[2:]
        VERBS[run.__name__] = Verb(run, takes, needs, frozenset(during.split()))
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
    raise ValueError(f"“{word}” is not {what}{did_you_mean(word, among)}")


def _plain(text: str) -> str:
    """As spreadsheets and people write signs and spaces."""
    return " ".join(re.sub(r"(?<!\S)\+(?=\d)", "", text.replace("\N{MINUS SIGN}", "-")).split())


def _joined(clause: str) -> str:
    """`gain goods 2` as `gain_goods 2`."""
    for name in (*VERBS, *MEASURES, *Unit):
        clause = re.sub(rf"(?<!\S){name.replace('_', ' ')}(?!\S)", name, clause) if "_" in name else clause
    return clause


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
    least = 1
    most = LARGEST if noun == "count" else 1
    size = None
    if words and words[0].startswith("="):
        size = read_amount(words.pop(0)[1:])
    elif words and (found := _SIZE.fullmatch(words[0])):
        least = int(found[1])
        most = max(least, int(found[2] or 0))
        words = words[1:]
    # Every combination is tried, which for more would hold up the game.
    if "apart" in words and (size or most > 2):
        raise ValueError("apart works for at most 2 planets")
    fitting = [name for owner, name in ADJECTIVES if owner == family]
    return Target(noun, tuple(known(word, fitting, f"a kind of {family}") for word in words), least, most, size)


@lru_cache(maxsize=4096)
def read_modifier(text: str) -> Modifier:
    """A subject of `@planet` stands for the planet picked, and may be followed by a measure."""
    name, *words = text.split() or [""]
    trait = Trait(known(name, list(Trait), "a modifier"))
    amount = Amount(1)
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
    takes = VERBS[known(first, VERBS, "an effect")].takes
    words = rest.split()
    if len(words) != len(takes):
        wanted = ", ".join("an amount" if kind is int else f"a {kind.__name__.lower()}" for kind in takes)
        raise ValueError(f"{first} takes {wanted or 'no more words'}")
    return Clause(first, tuple(map(_read_word, takes, words)))


def _read_word(kind: Any, word: str) -> Any:
    return read_amount(word) if kind is int else kind(known(word, list(kind), f"a {kind.__name__.lower()}"))


def checked_modifier(text: str) -> str:
    """A modifier as it is stored: in lower case but for proper names, and with a subject that can apply."""
    name, *words = _plain(text).split() or [""]
    words = [word.lower() if words[0].startswith("@") else word for word in words]
    modifier = read_modifier(" ".join((name.lower(), *words)))
    kind, subject = SUBJECTS.get(modifier.trait), modifier.subject
    amount = words[len(subject.split()) :]
    if subject and kind is None:
        raise ValueError(f"{modifier.trait} takes a whole number or nothing, not “{subject}”")
    if subject.startswith("@"):
        if NOUNS.get(subject[1:]) != kind:
            raise ValueError(f"{modifier.trait} is about a {kind}, so it cannot take “{subject}”")
    elif subject and kind in ("system", "player"):
        raise ValueError(f"{modifier.trait} cannot name a {kind}: pick one, and write @{kind}")
    elif subject and kind in _FIXED_SUBJECTS:
        spelled = subject.title() if kind == "strategy" else subject.lower().replace(" ", "_")
        subject = known(spelled, _FIXED_SUBJECTS[kind], f"a {kind}")
    elif kind == "power" and not (subject := subject.lower()):
        raise ValueError("power needs the name of a row of the powers table")
    return " ".join(filter(None, (modifier.trait, subject, *amount)))


def checked_sentence(text: str) -> str:
    """A sentence of an effect as it is stored. Every clause that is wrong is named."""
    clauses, wrong = [], []
    for clause in map(_plain, text.split(",")):
        first, _, rest = clause.partition(" ")
        try:
            spanned = first.lower() in list(Span)
            clauses.append(f"{first.lower()} {checked_modifier(rest)}" if spanned else clause.lower())
            if first.lower() not in ("choose", "may", "every") and not spanned:
                clauses[-1] = _joined(clauses[-1])
            read_clause(clauses[-1])
        except ValueError as error:
            wrong.append(str(error))
    if wrong:
        raise ValueError(" Also, ".join(fault if fault.endswith("?") else f"{fault}." for fault in wrong))
    return ", ".join(clauses)


def check_target(target: Target, picked: Collection[str]) -> None:
    for word in (target.noun, *target.adjectives):
        if (noun := _REFERS_BACK.get(word)) and noun not in picked:
            raise ValueError(f"“{word}” is about the {noun} picked, so a {noun} must be picked before it")


def _needs(clause: Clause) -> tuple[str, ...]:
    if clause.verb == "for":
        return {"target": ("player",), "owner": ("planet",)}.get(clause.words[0], ())
    if clause.verb == "modify":
        subject: str = clause.words[1].subject
        return (subject[1:],) if subject.startswith("@") else ()
    if clause.verb == "place":
        return ("system" if clause.words[0] in SHIPS else "planet",)
    return VERBS[clause.verb].needs if clause.verb in VERBS else ()


def check_effects(sentences: Iterable[str], given: Collection[str], timings: Collection[str]) -> None:
    """Refuse an effect that would silently do nothing: at that time, or for want of something picked."""
    for sentence in sentences:
        picked = set(given)
        for clause in map(read_clause, sentence.split(",")):
            for noun in _needs(clause):
                if noun not in picked:
                    raise ValueError(f"“{sentence}” acts on a {noun}, but none is picked")
            during = VERBS[clause.verb].during if clause.verb in VERBS else frozenset()
            if during and not during.issuperset(timings):
                raise ValueError(f"{clause.verb} does nothing then. It works only at: {', '.join(sorted(during))}")
            if clause.verb in ("choose", "may", "every"):
                check_target(clause.words[0], picked)
                picked.add(clause.words[0].noun)
            elif clause.verb == "for" and clause.words[0] == "left":
                picked.add("player")
