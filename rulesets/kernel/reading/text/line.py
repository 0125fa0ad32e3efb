"""One clause of what a player said, and where phrases and players' names lie in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from rulesets.kernel.display.markup import Names, Seat, who
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.words import Word, phrases_of, plainly, texts_of, words_of
from rulesets.kernel.reading.vocabulary import Vocabulary

Places = frozenset[int]
"""The positions of some of a line's words."""

NOWHERE: Places = frozenset()
_LONGEST_NAME = 5
_SMALL_WORDS = (
    english.COURTESY,
    english.FILLER,
    english.VAGUE,
    english.HEDGES,
    english.NEGATIONS,
    english.CHATTER,
    english.PREPOSITIONS,
)
COMMON = frozenset(text for listing in _SMALL_WORDS for phrase in phrases_of(listing) for text in phrase)
"""Words that are never taken for part of a name, or for a misspelling of one."""


def is_typo(typed: str, meant: str) -> bool:
    """One slip in a short word, and two in a long one."""
    if len(typed) < 4 or len(meant) < 4 or typed in COMMON or not typed.isalpha():
        return False
    slips = 2 if min(len(typed), len(meant)) > 6 else 1
    return OSA.distance(typed, meant, score_cutoff=slips) <= slips


@dataclass(frozen=True)
class Speaker:
    """Who is talking, and the words that their table knows."""

    seat: Seat
    names: Names
    vocabulary: Vocabulary

    @cached_property
    def callings(self) -> Mapping[str, set[Seat]]:
        """The seats by each thing that they are called, run together. A player's own name comes before any other."""
        others: dict[str, set[Seat]] = {}
        for seat, name in enumerate(self.names):
            listing = self.vocabulary.players.get(seat, "")
            for phrase in (texts_of(name), *phrases_of(listing)):
                for calling in ("".join(phrase), *(text for text in phrase if len(text) > 2 and text.isalpha())):
                    others.setdefault(calling, set()).add(seat)
            if self.vocabulary.colours:
                for phrase in phrases_of(english.COLOURS[seat % len(english.COLOURS)]):
                    others.setdefault("".join(phrase), set()).add(seat)
        own = {"".join(texts_of(name)): {seat} for seat, name in enumerate(self.names)}
        return others | own | {who(seat): {seat} for seat in range(len(self.names))}

    def line(self, text: str) -> "Line":
        text = plainly(text)
        return Line(self, text, self._with_seats(words_of(text)))

    def _with_seats(self, words: list[Word]) -> list[Word]:
        """A player's name of several words becomes one."""
        found, at = [], 0
        while at < len(words):
            word, length = words[at], 1
            for longest in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
                run = words[at : at + longest]
                text = "".join(part.text for part in run)
                if (seat := self._seat_called(text, run)) is not None:
                    word = replace(word, text=text, end=run[-1].end, owner=run[-1].owner, seat=seat, number=None)
                    length = longest
                    break
            found.append(word)
            at += length
        return found

    def _seat_called(self, text: str, run: Sequence[Word]) -> Seat | None:
        if not run[0].raw.startswith("@") and (text in COMMON or run[0].number is not None):
            return None
        seats = self.callings.get(text) or self.callings.get(text.removesuffix("s")) or set()
        if not seats and len(run) == 1 and len(text) > 2 and not self.is_jargon(text):
            close = (calling for calling in self.callings if calling.startswith(text) or is_typo(text, calling))
            seats = {seat for calling in close if calling not in _COLOURS for seat in self.callings[calling]}
        return next(iter(seats)) if len(seats) == 1 else None

    def is_jargon(self, text: str) -> bool:
        usages = self.vocabulary.actions
        return text in self.jargon or text in usages or any(text in words_in(usage.verbs) for usage in usages.values())

    @cached_property
    def jargon(self) -> frozenset[str]:
        """The words that name things in this game, whether or not any is on offer."""
        labels = [label for label in self.vocabulary.names if isinstance(label, str)]
        listings = (*labels, *self.vocabulary.names.values())
        return frozenset(text for listing in listings for text in words_in(listing)) - COMMON


@dataclass(frozen=True, eq=False)
class Line:
    speaker: Speaker
    text: str
    words: Sequence[Word]
    _found: dict[str, list[range]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.speaker.vocabulary

    def part(self, places: Iterable[int]) -> "Line":
        return Line(self.speaker, self.text, [self.words[place] for place in places])

    def typed(self, start: int, stop: int) -> str:
        """Those words as they were typed."""
        return self.text[self.words[start].start : self.words[stop - 1].end]

    def at(self, place: int) -> str:
        return self.words[place].text if 0 <= place < len(self.words) else ""

    def find(self, listing: str) -> list[range]:
        """Where any of the phrases lies: from the left, and the longest first."""
        if listing not in self._found:
            by_first = _by_first_word(listing)
            self._found[listing] = [
                range(start, start + len(phrase))
                for start in range(len(self.words))
                for first in self._keys[start]
                for phrase in by_first.get(first, ())
                if self._lies_at(phrase, start)
            ]
        return self._found[listing]

    def covered(self, *listings: str) -> Places:
        return frozenset(place for listing in listings for span in self.find(listing) for place in span)

    def starting(self, listing: str, start: int) -> range | None:
        return next((span for span in self.find(listing) if span.start == start), None)

    def ending(self, listing: str, stop: int) -> range | None:
        return next((span for span in self.find(listing) if span.stop == stop), None)

    def is_only(self, listing: str) -> bool:
        """Whether it is one of the phrases, give or take a courtesy."""
        said = self.covered(listing)
        return bool(said) and len(said | self.covered(english.COURTESY, "i, it, that")) == len(self)

    @cached_property
    def opening(self) -> int:
        """Where it really begins, after any greeting."""
        courtesy = self.covered(english.COURTESY)
        return next((place for place in range(len(self)) if place not in courtesy), 0)

    @cached_property
    def clauses(self) -> Sequence[int]:
        """For each word, which stretch between punctuation marks it is in."""
        reasons = {span.start for span in self.find(english.ASIDES)}
        numbers, clause = [], 0
        for place, word in enumerate(self.words):
            clause += word.pause or place in reasons
            numbers.append(clause)
        return numbers

    def lead(self, start: int) -> range | None:
        """The preposition just before a place, with an article or an owner between them or not."""
        while start and (self.at(start - 1) in _ARTICLES or self.words[start - 1].owner):
            start -= 1
        return self.ending(english.PREPOSITIONS, start)

    @cached_property
    def _keys(self) -> Sequence[tuple[str, ...]]:
        return [(word.text,) if word.seat is None else (word.text, who(word.seat)) for word in self.words]

    def _lies_at(self, phrase: tuple[str, ...], start: int) -> bool:
        keys = self._keys[start : start + len(phrase)]
        return len(keys) == len(phrase) and all(text in key for text, key in zip(phrase, keys, strict=True))


_ARTICLES = frozenset({"the", "my", "a", "an", "our", "your", "his", "her", "their", "system", "planet", "area"})
_COLOURS = frozenset("".join(phrase) for listing in english.COLOURS for phrase in phrases_of(listing))


@lru_cache(maxsize=4096)
def words_in(listing: str) -> frozenset[str]:
    return frozenset(texts_of(listing))


@lru_cache(maxsize=4096)
def _by_first_word(listing: str) -> Mapping[str, list[tuple[str, ...]]]:
    found: dict[str, list[tuple[str, ...]]] = {}
    for phrase in sorted(phrases_of(listing), key=len, reverse=True):
        found.setdefault(phrase[0], []).append(phrase)
    return found
