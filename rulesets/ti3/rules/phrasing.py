"""Other ways in which players word an order, rewritten as its fields are read."""

import re
from collections.abc import Iterable

from rulesets.ti3.content.units import LABELS, UNITS, Unit, spellings


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(names), key=len, reverse=True))) or "(?!)"


def _names(units: Iterable[Unit]) -> str:
    return f"(?:{_any_of(name for unit in units for name in (LABELS[unit], *spellings(unit)))})s?"


_UNIT = _names(UNITS)
_FREIGHT = rf"(?:{_names((Unit.TROOP, Unit.PDS))}|admiral|agent|diplomat|general|scientist)"
_POOL = r"(strategy|command|fleet)(?: (?:allocation|pool|supply))?"


def _sub(pattern: str, replacement: str, text: str, count: int = 0) -> str:
    return re.sub(pattern, replacement, text, count=count, flags=re.IGNORECASE)


def placed(text: str, places: Iterable[str], words: str) -> str:
    """`2 gf on Nar` as `2 Nar gf`."""
    return _sub(rf"\b({_UNIT}) (?:{words}) ({_any_of(places)})(?!\w)", r"\2 \1", text)


def paying(text: str) -> str:
    return _sub(r"\b(?:pay|paying|paid)(?: with)?\b", "paying", text)


def moving(text: str, planets: Iterable[str], targets: Iterable[str]) -> str:
    """`targets` are names for where the ships are going, which needs no saying."""
    text = _sub(rf"\b(?:to|into) (?:{_any_of(targets)})(?!\w)", "", _sub(r",? *\bcarrying\b", " with", text))
    if not re.search(r"\bwith\b", text, re.IGNORECASE):
        text = _sub(rf"(?:,| and|\+) +((?:\w+ )?{_FREIGHT})\b", r" with \1", text, 1)
    ships, joined, cargo = text.partition(" with ")
    return ships + joined + placed(cargo, planets, "from")


def landing(text: str) -> str:
    """A bare number is of ground forces."""
    return _sub(r"^(\d+) on\b", r"\1 gf on", _sub(r"\bwith\b", "", text)).strip()


def pools_first(text: str) -> str:
    """`3 strategy`, `1 to fleet` and `2/4/4`, with each pool's name before its number."""
    text = _sub(r"^(\d+)\s*[/ ,]\s*(\d+)\s*[/ ,]\s*(\d+)$", r"strategy \1 command \2 fleet \3", text.strip())
    if re.match(r"[+-]?\d", text):
        text = _sub(rf"([+-]?\d+) (?:(?:to|in) )?{_POOL}", r"\2 \1", text)
    return _sub(r"\band\b", "", _sub(_POOL, r"\1", text))


def numbers_first(text: str) -> str:
    return _sub(r"(strategy|command|fleet) \+?(\d+)", r"\2 \1", pools_first(text))
