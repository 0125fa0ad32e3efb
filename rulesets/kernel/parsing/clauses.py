"""A second try at an order whose clauses came in another sequence, as in `move 2 frigates from D6 to D7`."""

import re
from collections.abc import Iterator
from itertools import permutations
from random import Random

from rulesets.kernel.display.markup import Names
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing.values import read_values
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Field, Listed, Text

_MOST_CLAUSES = 4
_FILLER = re.compile(r"(?i)\b(?:the|my|please)\s+")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = re.compile(rf"(?i)\b({'|'.join(_NUMBERS)})\b")


def read_loosely(action: Action, text: str, names: Names) -> Values:
    """As typed, and failing that without small words and with numbers as digits. Free text is never touched."""
    rephrase = action.rephrase or str
    try:
        return _read_in_any_order(action, rephrase(text), names)
    except Refusal as refusal:
        plainer = _SPELLED.sub(lambda word: str(_NUMBERS.index(word[0].lower()) + 1), _FILLER.sub("", text))
        if plainer == text or any(isinstance(field, Text) for field in _by_word(action).values()):
            raise
        try:
            return _read_in_any_order(action, rephrase(plainer), names)
        except Refusal:
            raise refusal from None


def _read_in_any_order(action: Action, text: str, names: Names) -> Values:
    """Accept another sequence only if all that can be read say the same."""
    try:
        return read_values(action, text, names)
    except Refusal:
        readings = []
        for rearranged in _arrangements(action, text):
            try:
                readings.append(read_values(action, rearranged, names))
            except Refusal:
                continue
        if not readings or any(reading != readings[0] for reading in readings):
            raise
        return readings[0]


def _arrangements(action: Action, text: str) -> Iterator[str]:
    fields = _by_word(action)
    clauses = [[""]]
    free_text = []
    tokens = text.split()
    for index, token in enumerate(tokens):
        field = fields.get(token.casefold())
        if isinstance(field, Text):
            free_text = tokens[index:]
            break
        if field:
            clauses.append([token.casefold()])
        else:
            clauses[-1].append(token)
    if len(clauses) > _MOST_CLAUSES or isinstance(fields.get(""), Text):
        return
    for order in permutations(clauses):
        # The words with no keyword must not run on from a list, which would take them for its own.
        place = order.index(clauses[0])
        if not place or len(clauses[0]) == 1 or isinstance(fields[order[place - 1][0]], Choice):
            yield " ".join((*(word for clause in order for word in clause), *free_text))


def _by_word(action: Action) -> dict[str, Field]:
    """Later fields depend on earlier values, so walk the form a few times with any values that fit."""
    found: dict[str, Field] = {}
    for attempt in range(4):
        values: Values = {}
        for field in action.fields(values):
            if not isinstance(found.get(field.word), Text):
                found[field.word] = field
            empty = isinstance(field, Listed) and not field.offered()
            if empty and not field.optional:
                break
            values[field.key] = field.blank() if empty else field.sample(Random(attempt))
    return found
