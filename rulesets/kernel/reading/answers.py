"""Short answers to what the bot has just shown."""

from rulesets.kernel.display.markup import Names
from rulesets.kernel.parsing import matching
from rulesets.kernel.prompts.fields import Choice, Field, Number
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import Line, Speaker
from rulesets.kernel.reading.text.words import unwrapped
from rulesets.kernel.reading.vocabulary import Vocabulary

_LONGEST = 80


def is_confirming(text: str) -> bool:
    return _is_only(text, english.SEND) and not is_cancelling(text)


def is_cancelling(text: str) -> bool:
    return _is_only(text, english.CANCEL)


def is_undoing(text: str) -> bool:
    return _is_only(text, english.UNDO)


def value_for(blank: Field, text: str, names: Names) -> str | None:
    """The option or the number, if the text is only that."""
    line = _line(text)
    small = line.covered(english.COURTESY, english.PREPOSITIONS, "the")
    places = [place for place in range(len(line)) if place not in small]
    if not places or "?" in text:
        return None
    if isinstance(blank, Number):
        word = line.words[places[0]]
        return str(word.number) if len(places) == 1 and word.number is not None and word.sign in ("", "$") else None
    if isinstance(blank, Choice):
        found = matching.matches(line.typed(places[0], places[-1] + 1), blank.offered(), names, exact=True)
        return found[0].value if len(found) == 1 else None
    return None


def _is_only(text: str, listing: str) -> bool:
    return "?" not in text and _line(text).is_only(listing)


def _line(text: str) -> Line:
    return Speaker(0, (), Vocabulary()).line(unwrapped(text) if len(text) <= _LONGEST else "")
