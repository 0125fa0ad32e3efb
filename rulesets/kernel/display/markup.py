"""The markup that rules write in.

Text is literal unless marked, so a renderer can escape all of it and a player's words stay words.
There are three marks: a seat, shown as whoever sits there now, emphasis, and an icon with its fallback.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

Seat = int
Names = Sequence[str]

_ICON = re.compile(r"⟦(?P<icon>[a-z0-9_]+):(?P<fallback>[^⟧]*)⟧(?P<space> ?)")
_MARKS = re.compile(rf"⟦(?P<seat>\d+)⟧|(?P<emphasis>[⟪⟫])|{_ICON.pattern}")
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


def opening_seat(text: str) -> Seat | None:
    """The seat whose mark it begins with, if any."""
    mark = _MARKS.match(text)
    return int(mark["seat"]) if mark and mark["seat"] else None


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
    text: str,
    name: Callable[[Seat], str],
    escape: Callable[[str], str] = str,
    emphasis: tuple[str, str] = ("", ""),
    *,
    keep_icons: bool = False,
) -> str:
    """Resolve the marks. `escape` is applied to everything between them. An icon becomes its fallback, unless kept."""
    parts, position = [], 0
    opening, closing = emphasis
    for mark in _MARKS.finditer(text):
        parts.append(escape(text[position : mark.start()]))
        if mark["seat"]:
            parts.append(name(int(mark["seat"])))
        elif mark["emphasis"]:
            parts.append(opening if mark["emphasis"] == "⟪" else closing)
        elif keep_icons:
            parts.append(f"⟦{mark['icon']}:{escape(mark['fallback'])}⟧{mark['space']}")
        else:
            parts.append(escape(_fallback(mark)))
        position = mark.end()
    parts.append(escape(text[position:]))
    return "".join(parts)


def plain(text: str, names: Names) -> str:
    return render(text, names.__getitem__)


def with_icons(text: str, shown: Callable[[str], str]) -> str:
    """`shown` gives what stands for the icon of a name, or nothing to have its fallback."""

    def resolve(mark: re.Match[str]) -> str:
        icon = shown(mark["icon"])
        return icon + mark["space"] if icon else _fallback(mark)

    return _ICON.sub(resolve, text)


def without_icons(text: str) -> str:
    return _ICON.sub(_fallback, text)


def _fallback(mark: re.Match[str]) -> str:
    """An icon that has none takes the space after it away too."""
    return mark["fallback"] + mark["space"] if mark["fallback"] else ""


class TextRun(NamedTuple):
    text: str
    strong: bool


class SeatRun(NamedTuple):
    seat: Seat
    strong: bool


class IconRun(NamedTuple):
    name: str


def runs(text: str) -> Iterator[TextRun | SeatRun | IconRun]:
    """The stretches of a text, for measuring and drawing it."""
    position, is_strong = 0, False
    for mark in _MARKS.finditer(text):
        if mark.start() > position:
            yield TextRun(text[position : mark.start()], is_strong)
        position = mark.end()
        if mark["seat"]:
            yield SeatRun(int(mark["seat"]), is_strong)
        elif mark["emphasis"]:
            is_strong = mark["emphasis"] == "⟪"
        else:
            yield IconRun(mark["icon"])
            position = mark.start("space")
    if position < len(text):
        yield TextRun(text[position:], is_strong)


def balanced(lines: Iterable[str]) -> Iterator[str]:
    """Lines of one wrapped text, each made to open any emphasis that it is within."""
    within = False
    for line in lines:
        whole = f"⟪{line}" if within else line
        within = whole.rfind("⟪") > whole.rfind("⟫")
        yield whole
