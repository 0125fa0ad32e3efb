"""Fitting a label's markup into its width. SVG cannot shrink text to fit, so every piece is measured here."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

from bot.drawing.fonts import Font, font_for
from rulesets.kernel import Icon, Label, Seat, icons, theme, who
from rulesets.kernel.display.icon import INLINE_SCALE, icon_named
from rulesets.kernel.display.markup import IconRun, Names, SeatRun, clipped, runs

_SMALLEST_SHRINK = 0.8
_SHORTEST_NAME = 3
_LONGEST_NAME = 40
_SLACK = 0.05


@dataclass(frozen=True)
class Letters:
    text: str
    font: Font
    weight: int
    ems: float


Piece = Letters | Icon


@dataclass(frozen=True)
class SetLine:
    pieces: Sequence[Piece]
    size: float
    cut: bool
    """Something other than a player's name had to be cut short."""

    @property
    def width(self) -> float:
        return self.size * _ems(self.pieces)


def ems_of(piece: Piece) -> float:
    return piece.width * INLINE_SCALE if isinstance(piece, Icon) else piece.ems


def typeset(label: Label, names: Names) -> SetLine:
    least = min(label.size, max(theme.SMALLEST_TEXT, label.size * _SMALLEST_SHRINK))
    room = label.width + _SLACK
    pieces = list(_pieces(label, names, _LONGEST_NAME))
    named = [len(names[run.seat]) for run in runs(label.text) if isinstance(run, SeatRun)]
    letters = max(named, default=0)
    while least * _ems(pieces) > room and letters > _SHORTEST_NAME:
        letters -= 1
        pieces = list(_pieces(label, names, letters))
    if least * _ems(pieces) > room:
        return SetLine(_cut(pieces, room / least, label.weight), least, cut=True)
    return SetLine(pieces, min(label.size, room / (_ems(pieces) or 1)), cut=False)


def _ems(pieces: Sequence[Piece]) -> float:
    return sum(map(ems_of, pieces))


def _pieces(label: Label, names: Names, longest_name: int) -> Iterator[Piece]:
    usual = 700 if label.bold else label.weight
    for run in runs(label.text):
        if isinstance(run, IconRun):
            yield icon_named(run.name)
            continue
        weight = max(usual, 700) if run.strong else usual
        if not isinstance(run, SeatRun):
            yield from _letters(_drawable(run.text, weight, "?"), weight)
        elif name := _drawable_name(names[run.seat], weight):
            yield from _letters(clipped(name, longest_name), weight)
        else:
            yield from _stand_in(run.seat, label, weight)


def _drawable_name(name: str, weight: int) -> str:
    """The name without what no font can draw, or nothing if that leaves too little to know it by."""
    kept = " ".join(_drawable(name, weight, "").split())
    letters, letters_kept = (sum(map(str.isalnum, version)) for version in (name, kept))
    return kept if 2 * letters_kept >= letters else ""


def _stand_in(seat: Seat, label: Label, weight: int) -> Iterator[Piece]:
    """The seat's emblem and number. A name that follows an icon, such as a game's own emblem, needs no other."""
    if not re.search(rf"⟦\w+:[^⟧]*⟧ {who(seat)}", label.text):
        yield icons.emblem_of(seat)
    yield from _letters(f"P{seat + 1}", weight)


def _drawable(text: str, weight: int, missing: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    shown = (character for character in unicodedata.normalize("NFC", text) if not _is_invisible(character))
    return "".join(character if font_for(character, weight) else missing for character in shown)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character).startswith("C") or "\ufe00" <= character <= "\ufe0f"


@lru_cache(4096)
def _letters(text: str, weight: int) -> tuple[Letters, ...]:
    """A space stays in the font of the word before it, so that right-to-left words are shaped as one run."""
    fonts: list[Font] = []
    for character in text:
        font = fonts[-1] if character == " " and fonts else font_for(character, weight)
        assert font
        fonts.append(font)
    stretches = []
    for font, stretch in groupby(zip(fonts, text, strict=True), lambda pair: pair[0]):
        letters = "".join(character for _, character in stretch)
        stretches.append(Letters(letters, font, weight, sum(map(font.advance, letters))))
    return tuple(stretches)


def _cut(pieces: Sequence[Piece], ems: float, weight: int) -> list[Piece]:
    ellipsis = list(_letters("…", weight))
    left = ems - _ems(ellipsis)
    kept: list[Piece] = []
    for piece in pieces:
        if ems_of(piece) > left:
            if isinstance(piece, Letters):
                ends = accumulate(piece.font.advance(letter) for letter in piece.text)
                kept += _letters(piece.text[: bisect(list(ends), left)], piece.weight)
            break
        kept.append(piece)
        left -= ems_of(piece)
    return kept + ellipsis
