"""Finding the option that someone meant, forgiving case, accents, plurals and unique prefixes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from rulesets.kernel.display.markup import Names, listed, plain, quoted
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.fields import Listed, Option

Words = list[str]

_LONGEST_COMPARED = 60


class Misspelt(Refusal):
    """What was typed is no choice, but is close to one, which the message suggests."""


def closest(typed: str, among: Iterable[str], *, likeness: int, most: int = 1) -> list[str]:
    """The spellings nearest to what was typed, best first. `likeness` is the least that counts, out of 100."""
    found = process.extract(
        typed[:_LONGEST_COMPARED], list(among), scorer=fuzz.ratio, limit=most, score_cutoff=likeness
    )
    return [spelling for spelling, _, _ in found]


def words(text: str) -> Words:
    folded = unicodedata.normalize("NFKD", text.casefold())
    parts = re.split(r"[\s_,]+|(?<=\w)-", folded)
    # A name made only of symbols has to stay typeable.
    return [kept for part in parts if (kept := re.sub(r"[^\w$]", "", part))] or folded.split()


@lru_cache(maxsize=20_000)
def _name_words(spelling: str) -> Words:
    """A long order is matched against the same names hundreds of times. The result must not be changed."""
    return words(spelling)


def _same(typed: Words, name: Words) -> bool:
    return "".join(typed) == "".join(name)


def _plural(typed: Words, name: Words) -> bool:
    whole = "".join(name)
    return "".join(typed) in (whole + "s", whole + "es", whole[:-1] + "ies")


def _start(typed: Words, name: Words) -> bool:
    # A number is never short for a longer one: 1 is not 10.
    return len(typed) <= len(name) and all(
        word == part or (word.startswith(part) and not (part[-1].isdigit() and word[len(part)].isdigit()))
        for part, word in zip(typed, name, strict=False)
    )


def _inside(typed: Words, name: Words) -> bool:
    return len(typed[0]) > 2 and any(_start(typed, name[skip:]) for skip in range(1, len(name)))


_CLOSEST_FIRST: tuple[Callable[[Words, Words], bool], ...] = (_same, _plural, _start, _inside)


def _spellings(option: Option, names: Names) -> list[str]:
    return [plain(option.label, names), *option.aliases]


def matches(phrase: str, options: Sequence[Option], names: Names = (), *, exact: bool = False) -> list[Option]:
    """The options that fit the phrase best: none, one, or several if it is ambiguous."""
    typed = words(phrase)
    if not typed:
        return []
    spelled = [(option, _spellings(option, names)) for option in options]
    if verbatim := [option for option, spellings in spelled if phrase in spellings]:
        return verbatim
    known = [(option, [_name_words(spelling) for spelling in spellings]) for option, spellings in spelled]
    if typed == ["a"]:
        # In "upgrade a card" it is an article, and not the start of a name that cannot be chosen anyway.
        known = [(option, forms) for option, forms in known if not option.barred or typed in forms]
    for fits in _CLOSEST_FIRST[: 2 if exact else None]:
        if found := [option for option, forms in known if any(fits(typed, form) for form in forms)]:
            return found
    return []


def suggestions(phrase: str, options: Sequence[Option], names: Names = ()) -> list[Option]:
    """Near misses, best first."""
    return nearest(phrase, by_spelling(options, names))


def by_spelling(options: Sequence[Option], names: Names = ()) -> dict[str, Option]:
    """Each option under its whole names, and under their longer words."""
    forms = [(option, _name_words(spelling)) for option in options for spelling in _spellings(option, names)]
    found: dict[str, Option] = {}
    for option, form in forms:
        found.setdefault(" ".join(form), option)
    for option, form in forms:
        for word in form:
            if len(word) > 3:
                found.setdefault(word, option)
    return found


def nearest(phrase: str, spellings: Mapping[str, Option]) -> list[Option]:
    close = closest(" ".join(words(phrase)), spellings, likeness=70, most=3)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def ambiguous(phrase: str, found: Sequence[Option]) -> Refusal:
    return Refusal(f"{quoted(phrase)} could be {listed((option.label for option in found[:6]), 'or')}. Which?")


def unknown(phrase: str, field: Listed, names: Names = ()) -> Refusal:
    if near := suggestions(phrase, field.options, names):
        guesses = listed((option.label for option in near), "or")
        return Misspelt(f"{quoted(phrase)} is not a choice here. Did you mean {guesses}?")
    return field.refusal(f"{quoted(phrase)} is not a choice here.")


def choose(phrase: str, field: Listed, names: Names = ()) -> str:
    """The value of the one option that the whole phrase names."""
    found = matches(phrase, field.options, names)
    if len(found) == 1:
        return found[0].value
    raise ambiguous(phrase, found) if found else unknown(phrase, field, names)
