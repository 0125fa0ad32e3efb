"""Autocomplete, built only from what the viewer is being asked."""

from collections.abc import Iterable, Iterator

from bot.tables.core.table import Table
from bot.ui import limits
from rulesets.kernel import Action, Choice, Number, Refusal, Seat
from rulesets.kernel.display.markup import Names, plain
from rulesets.kernel.parsing.values import read_values


def narrowed(texts: Iterable[str], typed: str) -> list[str]:
    wanted = typed.casefold().split()
    fitting = (text for text in texts if len(text) <= limits.SUGGESTION_TEXT)
    found = [text for text in dict.fromkeys(fitting) if all(part in text.casefold() for part in wanted)]
    return found[: limits.SUGGESTIONS]


def orders(table: Table, seats: Iterable[Seat], typed: str) -> list[str]:
    if len(typed) > limits.SUGGESTION_TEXT:
        return []
    actions = [action for seat in seats for ask in table.match.asks(seat).values() for action in ask.actions]
    return narrowed((text for action in actions for text in _continuations(action, typed, table.names)), typed)


def _continuations(action: Action, typed: str, names: Names) -> Iterator[str]:
    verb, *rest = typed.split() or [""]
    if verb.casefold() == action.key:
        # The last words may be half a name, so try without them too.
        for kept in range(len(rest), max(-1, len(rest) - 4), -1):
            yield from _next_words(action, " ".join(rest[:kept]), names)
    else:
        yield from list(_next_words(action, "", names))[:8] if action.bare else [action.key]
    yield plain(action.example, names) or action.key


def _next_words(action: Action, said: str, names: Names) -> Iterator[str]:
    try:
        fields, values = action.progress(read_values(action, said, names))
    except Refusal:
        return
    start = f"{action.key} {said}".strip()
    field = next((field for field in fields if field.key not in values), None)
    if isinstance(field, Number):
        yield from (f"{start} {number}" for number in range(field.low, field.high + 1)[: limits.SUGGESTIONS])
    elif isinstance(field, Choice):
        lead = f"{start} {field.word}".strip()
        yield from (f"{lead} {plain(option.label, names)}" for option in field.offered())
    else:
        yield start
