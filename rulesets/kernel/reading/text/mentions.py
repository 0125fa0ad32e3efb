"""Where a line names a field's options: whole, in part, by initials or with a slip of the thumb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rulesets.kernel.display.markup import opening_seat, plain, who
from rulesets.kernel.prompts.fields import Listed, Option
from rulesets.kernel.reading.text.line import COMMON, Line, is_typo
from rulesets.kernel.reading.text.words import phrases_of, texts_of

_LONGEST = 8
_PLACING = frozenset({"on", "from", "in", "at", "off"})
_SURE, _PART, _LOOSE = 0.0, 0.15, 0.45

Spellings = tuple[tuple[str, ...], ...]
"""For each option, its names. The first is its label."""


@dataclass(frozen=True, slots=True)
class Mention:
    span: range
    options: tuple[Option, ...]
    """More than one if the name is shared."""
    cost: float
    plural: bool = False

    @property
    def guessed(self) -> bool:
        return self.cost >= _LOOSE


@dataclass
class _Index:
    """The numbers of options, by what may be typed for them, with the spaces left out."""

    whole: dict[str, list[int]] = field(default_factory=dict)
    parts: dict[str, list[int]] = field(default_factory=dict)
    initials: dict[str, list[int]] = field(default_factory=dict)
    beginnings: set[str] = field(default_factory=set)
    """The first letters of every key, to pass quickly over words that begin none."""


def is_seat(option: Option) -> bool:
    return opening_seat(option.label) is not None and option.label.endswith("⟧")


def names_of(line: Line, option: Option) -> tuple[str, ...]:
    given = line.vocabulary.names
    listings = (given.get(option.label, ""), given.get(option.ref, "") if option.ref else "")
    names = [option.label, *option.aliases, *(" ".join(name) for listing in listings for name in phrases_of(listing))]
    if "⟦" in option.label:
        names.append(plain(option.label, line.speaker.names))
        if not is_seat(option):
            names += [who(seat) for seat in range(len(line.speaker.names)) if who(seat) in option.label]
        elif option.label == who(line.speaker.seat):
            names += ["me", "myself"]
    return tuple(names)


def mentions(line: Line, blank: Listed) -> list[Mention]:
    """From left to right. None lies within a longer one."""
    found = _located(line, tuple(names_of(line, option) for option in blank.options))
    return [
        Mention(span, _ranked(line, span, [blank.options[number] for number in numbers]), cost, plural)
        for span, numbers, cost, plural in found
    ]


def _ranked(line: Line, span: range, options: list[Option]) -> tuple[Option, ...]:
    """Of those that share a name: the one typed in its very case, or else those on offer, in the vocabulary's order."""
    if len(options) == 1:
        return (options[0],)
    typed = line.typed(span.start, span.stop)
    if len(typed) == 1:
        options = [option for option in options if typed in option.aliases] or options
    options = [option for option in options if option.limit and not option.barred] or options[:1]
    listed = list(line.vocabulary.names)
    return tuple(sorted(options, key=lambda option: listed.index(option.label) if option.label in listed else 99))


@dataclass(frozen=True, slots=True)
class _Hit:
    span: range
    numbers: Sequence[int]
    cost: float
    plural: bool = False


@lru_cache(maxsize=256)
def _located(line: Line, spellings: Spellings) -> list[tuple[range, Sequence[int], float, bool]]:
    index = _indexed(spellings)
    hits = [hit for start in range(len(line)) for hit in _hits(line, index, start)]
    hits += _turned_round(line, index, hits)
    kept: list[_Hit] = []
    for hit in sorted(hits, key=lambda hit: (hit.cost >= _LOOSE, -len(hit.span), hit.cost)):
        overlapped = [other for other in kept if hit.span.start < other.span.stop and other.span.start < hit.span.stop]
        if not overlapped or all(other.cost < 0 and len(hit.span) < len(other.span) for other in overlapped):
            kept.append(hit)
    kept += _misspelt(line, index, kept)
    return [(hit.span, hit.numbers, hit.cost, hit.plural) for hit in sorted(kept, key=lambda hit: hit.span.start)]


def _hits(line: Line, index: _Index, start: int) -> Iterator[_Hit]:
    first = line.words[start]
    if first.seat is not None and (numbers := index.whole.get(who(first.seat))):
        yield _Hit(range(start, start + 1), numbers, _SURE if first.text in line.speaker.callings else _PART)
    if first.text[:2] not in index.beginnings and len(first.text) > 1:
        return
    joined, common = "", True
    for stop in range(start + 1, min(start + _LONGEST, len(line)) + 1):
        last = line.words[stop - 1]
        joined, common = joined + last.text, common and last.text in COMMON
        if (hit := _looked_up(index, joined, range(start, stop), common)) and _may_name(line, hit):
            yield hit
    if first.text not in COMMON and len(first.text) > 1:
        yield from _shortened(index, first.text, range(start, start + 1))


def _looked_up(index: _Index, joined: str, span: range, common: bool) -> _Hit | None:
    singulars = _singulars(joined) if len(joined) > 2 and not common else []
    for table, cost in ((index.whole, _SURE), (index.parts, _PART)):
        if joined in table and not (common and cost):
            return _Hit(span, table[joined], cost)
        for singular in singulars:
            if singular in table:
                return _Hit(span, table[singular], cost, plural=True)
    return None


def _may_name(line: Line, hit: _Hit) -> bool:
    """A lone letter that is also a word is a name only after a number. A sum of money is never a name."""
    first = line.words[hit.span.start]
    if len(hit.span) == 1 and first.text in ("a", "i"):
        return hit.span.start > 0 and line.words[hit.span.start - 1].end == first.start
    return first.sign in ("", "#")


def _singulars(text: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [text.removesuffix(ending) + stem for ending, stem in endings if text.endswith(ending)]


def _shortened(index: _Index, text: str, span: range) -> Iterator[_Hit]:
    if text.isalpha() and len(text) > 2:
        for stem in (text, *_singulars(text)[:1]):
            begun = (numbers for key, numbers in index.parts.items() if len(stem) > 2 and key.startswith(stem))
            if found := list(dict.fromkeys(number for numbers in begun for number in numbers)):
                yield _Hit(span, found, 2 * _PART if len(stem) > 3 else _LOOSE, plural=stem != text)
                return
    if text in index.initials:
        yield _Hit(span, index.initials[text], _LOOSE)


def _turned_round(line: Line, index: _Index, hits: Sequence[_Hit]) -> list[_Hit]:
    """ "Troops on Jord" names the option "Jord troops"."""
    found = []
    for hit in hits:
        if line.at(hit.span.stop) not in _PLACING:
            continue
        thing = "".join(line.at(place) for place in hit.span)
        for stop in range(hit.span.stop + 2, min(hit.span.stop + 5, len(line)) + 1):
            place = "".join(line.at(place) for place in range(hit.span.stop + 1, stop))
            turned = _looked_up(index, place + thing, range(hit.span.start, stop), common=False)
            if turned and turned.cost == _SURE:
                found.append(replace(turned, cost=-0.5, plural=hit.plural))
    return found


def _misspelt(line: Line, index: _Index, kept: list[_Hit]) -> list[_Hit]:
    """A slip in one word of a longer name lengthens the mention of its other words, which is changed in place."""
    found = []
    named = {place for hit in kept for place in hit.span}
    for place, word in enumerate(line.words):
        if place in named or len(word.text) < 4 or word.text in COMMON or word.text in line.speaker.jargon:
            continue
        stem = word.text.removesuffix("s")
        close = [key for key in index.parts if is_typo(word.text, key) or is_typo(stem, key)]
        numbers = list(dict.fromkeys(number for key in close for number in index.parts[key]))
        beside = (hit for hit in kept if place in (hit.span.stop, hit.span.start - 1) and {*hit.numbers} & {*numbers})
        if hit := next(beside, None):
            span = range(min(place, hit.span.start), max(place + 1, hit.span.stop))
            kept[kept.index(hit)] = _Hit(span, [number for number in hit.numbers if number in numbers], 2 * _PART)
        elif numbers:
            found.append(_Hit(range(place, place + 1), numbers, _LOOSE, plural=stem != word.text))
    return found


@lru_cache(maxsize=512)
def _indexed(spellings: Spellings) -> _Index:
    index = _Index()
    labels = {texts_of(names[0]) for names in spellings}
    for number, names in enumerate(spellings):
        for name in names:
            _enter(index.whole, "".join(texts_of(name)), number)
        label = texts_of(names[0])
        # "Jord" alone does not name "Jord ground force", where there is a plain "ground force" too.
        if any(label[skip:] in labels for skip in range(1, len(label))):
            continue
        for texts in (label, *(texts for name in names[1:] if _is_own_name(texts := texts_of(name), label))):
            _enter_parts(index, texts, number)
    index.beginnings = {key[:2] for table in (index.whole, index.parts, index.initials) for key in table}
    return index


def _is_own_name(texts: tuple[str, ...], label: tuple[str, ...]) -> bool:
    """One word, or a name of its own, and not a code or a place with a short name after it."""
    return len(texts) == 1 or (texts[-len(label) :] != label and min(map(len, texts), default=0) > 2 and len(texts) < 4)


def _enter_parts(index: _Index, texts: tuple[str, ...], number: int) -> None:
    for start in range(min(len(texts), _LONGEST)):
        for stop in range(start + 1, min(len(texts), _LONGEST) + 1):
            run = texts[start:stop]
            if any(len(text) > 2 and text not in COMMON and not text.isdigit() for text in run):
                _enter(index.parts, "".join(run), number)
    if len(texts) > 1 and all(text.isalpha() for text in texts):
        _enter(index.initials, "".join(text[0] for text in texts), number)


def _enter(table: dict[str, list[int]], key: str, number: int) -> None:
    if key and number not in table.setdefault(key, []):
        table[key].append(number)
