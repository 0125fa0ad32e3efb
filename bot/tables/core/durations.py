"""Lengths of time and times of day, as people type them."""

import re

from rulesets.kernel import Refusal, counted
from rulesets.kernel.display.markup import quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 90 * DAY

_UNITS = {"weeks": 7 * DAY, "days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": 1}
_SHORT = {"wk": "weeks", "wks": "weeks", "hr": "hours", "hrs": "hours", "mins": "minutes", "secs": "seconds"}
_PART = re.compile(r"(\d+(?:[.,]\d+)?|an?\b)\s*([a-z]*)[\s,]*(?:and\s+)?", re.ASCII)
_TIME = r"(\d\d?)(?:[:.]([0-5]\d))?\s*([ap]m)?"
_HOURS = re.compile(rf"{_TIME}\s*(?:-|\u2013|to)\s*{_TIME}", re.ASCII)


def read_duration(typed: str) -> int:
    """Seconds, from such as `2d`, `36 hours` or `1h30`, where a bare number takes the next unit down."""
    text = typed.strip().removeprefix("+").casefold()
    position = 0
    total = 0.0
    implied = None
    refusal = Refusal(f"I cannot read {quoted(typed)} as a length of time. Try 2d, 36 hours or 1h30.")
    if not 0 < len(text) <= 60:
        raise refusal
    while position < len(text):
        if not (part := _PART.match(text, position)):
            raise refusal
        word = _SHORT.get(part[2], part[2])
        unit = next((size for name, size in _UNITS.items() if name.startswith(word)), None) if word else implied
        if unit is None:
            raise refusal
        total += (1 if part[1].isalpha() else float(part[1].replace(",", "."))) * unit
        implied = next((size for size in _UNITS.values() if size < unit), None) if word else None
        position = part.end()
    if not 1 <= total <= LONGEST:
        raise Refusal(f"Give a time from 1 second to {LONGEST // DAY} days.")
    return round(total)


def spelled(seconds: float) -> str:
    """The two largest units, as in "1 day 12 hours"."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for name, size in list(_UNITS.items())[1:]:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(counted(count, name[:-1]) if count else "")
    return " ".join(parts[:2]).strip() or "no time"


def read_hours(typed: str, utc_offset: float) -> tuple[int, int]:
    """A daily span such as `23-7`, as its start in seconds after midnight UTC and its length."""
    found = _HOURS.fullmatch(typed.strip().casefold())
    if not found or any(int(found[at]) > (12 if found[at + 2] else 24) for at in (1, 4)):
        raise Refusal(f"I cannot read {quoted(typed)} as hours of the day. Try 23-7 or 10:30pm to 6am.")
    if not -12 <= utc_offset <= 14:
        raise Refusal("An offset from UTC is from -12 to 14 hours.")
    start, end = (_time_of_day(*found.group(at, at + 1, at + 2)) for at in (1, 4))
    if not (end - start) % DAY:
        raise Refusal("Quiet hours must end at a different time than they begin.")
    return round(start - utc_offset * HOUR) % DAY, (end - start) % DAY


def _time_of_day(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 if half else int(hour)
    if half == "pm":
        hours += 12
    return hours * HOUR + int(minute or 0) * MINUTE
