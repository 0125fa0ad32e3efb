"""Typed reads of an action's values, as in `read.number(values, "amount")`.

Values are stored as plain JSON, so they stay a dict. Each function here reads the value of one kind of field, and
raises `TypeError` if the key holds another kind.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from rulesets.kernel.display.markup import Seat

__all__ = [
    "amounts",
    "choice",
    "number",
    "optional_amounts",
    "optional_choice",
    "optional_number",
    "optional_seat",
    "seat",
    "seats",
    "several",
    "text",
]

T = TypeVar("T")


def number(values: Mapping[str, Any], key: str) -> int:
    """The value of a `Number`."""
    return _typed(values, key, int)


def text(values: Mapping[str, Any], key: str) -> str:
    """The value of a `Text`, which is empty if it was left out."""
    return _typed(values, key, str)


def choice(values: Mapping[str, Any], key: str) -> str:
    """The `value` of the option taken in a `Choice`."""
    return _typed(values, key, str)


def seat(values: Mapping[str, Any], key: str) -> Seat:
    """The seat taken in a `SeatChoice`."""
    return int(choice(values, key))


def several(values: Mapping[str, Any], key: str) -> list[str]:
    """The options taken in a `Several` or a `Ranking`, which are none if it was left out."""
    return _typed(values, key, list)


def seats(values: Mapping[str, Any], key: str) -> list[Seat]:
    """The seats taken in a `Several` of `seat_options`."""
    return [int(taken) for taken in several(values, key)]


def amounts(values: Mapping[str, Any], key: str) -> dict[str, int]:
    """How many of each option of an `Amounts` were taken."""
    return _typed(values, key, dict)


def optional_number(values: Mapping[str, Any], key: str) -> int | None:
    """None if the field was left out, or the form did not ask it."""
    return None if values.get(key) is None else number(values, key)


def optional_choice(values: Mapping[str, Any], key: str) -> str | None:
    """None if the field was left out, or the form did not ask it."""
    return None if values.get(key) is None else choice(values, key)


def optional_seat(values: Mapping[str, Any], key: str) -> Seat | None:
    """None if the field was left out, or the form did not ask it."""
    return None if values.get(key) is None else seat(values, key)


def optional_several(values: Mapping[str, Any], key: str) -> list[str]:
    """Empty if the form did not ask it, or a draft has not come to it."""
    return [] if values.get(key) is None else several(values, key)


def optional_amounts(values: Mapping[str, Any], key: str) -> dict[str, int]:
    """Empty if the form did not ask it, or a draft has not come to it."""
    return {} if values.get(key) is None else amounts(values, key)


def _typed(values: Mapping[str, Any], key: str, kind: type[T]) -> T:
    value = values[key]
    if not isinstance(value, kind):
        raise TypeError(f"the field {key!r} holds {type(value).__name__}, but was read as {kind.__name__}")
    return value
