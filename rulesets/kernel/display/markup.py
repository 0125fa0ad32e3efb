"""The markup that rules write in.

Text is literal unless marked, so a renderer can escape all of it and a player's words stay words.
There are two marks: a seat, shown as whoever sits there now, and emphasis.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

Seat = int
Names = Sequence[str]

_MARKS = re.compile(r"⟦(\d+)⟧|([⟪⟫])")
_UNMARK = str.maketrans("⟦⟧⟪⟫", "[]«»")
_NUMERALS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def who(seat: Seat) -> str:
    """Stand for the player in a seat."""
    return f"⟦{seat}⟧"


def strong(text: str) -> str:
    return f"⟪{text}⟫"


def opens_strong(text: str) -> bool:
    """Whether it begins with the mark of emphasis."""
    return text.startswith("⟪")


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join as "a, b and c"."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def nth_name(name: str, earlier: int) -> str:
    """Tell namesakes apart: Ann, Ann II, Ann III. A digit would be read as an amount in a typed order."""
    tens, units = divmod(earlier + 1, 10)
    return f"{name} {'X' * tens}{_NUMERALS[units]}" if earlier else name


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def literal(text: str) -> str:
    """Make outside text safe to embed: one line, with no marks or control characters."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES else char for char in text
    )
    return " ".join("".join(kept).translate(_UNMARK).split())


def quoted(text: str) -> str:
    """Echo a scrap of what someone typed."""
    return f"“{clipped(literal(text), 40)}”"


def render(
    text: str, name: Callable[[Seat], str], escape: Callable[[str], str] = str, emphasis: tuple[str, str] = ("", "")
) -> str:
    """Resolve the marks. `escape` is applied to everything between them."""
    parts, position = [], 0
    for mark in _MARKS.finditer(text):
        parts.append(escape(text[position : mark.start()]))
        parts.append(name(int(mark[1])) if mark[1] else emphasis[mark[2] == "⟫"])
        position = mark.end()
    parts.append(escape(text[position:]))
    return "".join(parts)


def plain(text: str, names: Names) -> str:
    return render(text, names.__getitem__)
