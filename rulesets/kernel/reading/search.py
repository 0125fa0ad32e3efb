"""Filling one action's form from a line, field by field, keeping the likeliest few ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.prompts.fields import Amounts, Choice, Field, Listed, Number, Several, Text
from rulesets.kernel.reading import fills
from rulesets.kernel.reading.attempt import Attempt, Fill, Opening
from rulesets.kernel.reading.lists import lists
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, Line
from rulesets.kernel.reading.text.mentions import mentions

_WIDTH = 32
_WORTH_OF_A_WORD = 0.6


@dataclass
class Effort:
    """How many more fields may be tried for one message. It bounds the time, and gives the same answer everywhere."""

    left: int = 1200


@dataclass
class Search:
    line: Line
    opening: Opening
    effort: Effort
    supposing: bool
    """Whether a choice that the line leaves out is tried with each of its options."""
    named: set[int] = field(default_factory=set)
    """The words that name something in any field that was tried."""
    keywords: set[int] = field(default_factory=set)
    """The words that introduce a list, which must go to that list."""
    idle: set[str] = field(default_factory=set)
    """The labels and units of those fields."""
    refused: list[tuple[Attempt, Refusal]] = field(default_factory=list)
    """Attempts that named a value which is not legal."""
    _fields: dict[str, Field | None] = field(default_factory=dict)

    def run(self, beginnings: Sequence[Attempt]) -> list[Attempt]:
        """Every attempt that reached the end of the form, or a field that the line leaves open."""
        ended: list[Attempt] = []
        going = list(beginnings)
        while going and self.effort.left > 0:
            further: list[Attempt] = []
            for attempt in going:
                blank = self._next_field(attempt.values)
                if blank is None:
                    ended.append(attempt)
                    continue
                self.effort.left -= 1
                further += self._steps(attempt, blank)
                if not blank.optional and blank.key not in attempt.given:
                    ended.append(replace(attempt, missing=(*attempt.missing, blank.key)))
            going = sorted(further, key=lambda attempt: attempt.cost - _WORTH_OF_A_WORD * len(attempt.used))[:_WIDTH]
        return ended

    def _next_field(self, values: Values) -> Field | None:
        key = repr(values)
        if key not in self._fields:
            walked: Values = {}
            self._fields[key] = None
            for blank in self.opening.action.fields(walked):
                if blank.key not in values:
                    self._fields[key] = blank
                    self._note(blank)
                    break
                walked[blank.key] = values[blank.key]
        return self._fields[key]

    def _note(self, blank: Field) -> None:
        self.idle.add(blank.label.replace(",", ""))
        if isinstance(blank, Number):
            self.idle.add(fills.unit_words(blank))
        if isinstance(blank, Amounts) and blank.word not in english.LEADS:
            self.keywords |= self.line.covered(blank.word)
            self.named |= self.keywords
        if isinstance(blank, Listed):
            sure = (mention for mention in mentions(self.line, blank) if not mention.guessed)
            self.named.update(
                place for mention in sure for place in mention.span if self._is_telling(place, mention.span)
            )
        elif blank.word and blank.word not in english.LEADS:
            self.named |= self.line.covered(fills.leads_of(self.line, blank))
        elif blank.key in self.line.vocabulary.leads:
            self.named |= self.line.covered(blank.key, fills.leads_of(self.line, blank))

    def _is_telling(self, place: int, span: range) -> bool:
        return self.line.at(place) not in COMMON or (len(span) == 1 and self.line.at(place) == "against")

    def _steps(self, attempt: Attempt, blank: Field) -> Iterator[Attempt]:
        offers = list(self._fills(attempt, blank))
        for fill in offers:
            try:
                is_blank = blank.optional and fill.value == blank.blank()
                value = fill.value if is_blank else blank.clean(fill.value)
            except Refusal as refusal:
                if fill.used or blank.key in attempt.given:
                    self.refused.append((attempt.filled(blank.key, fill), refusal))
            else:
                yield attempt.filled(blank.key, replace(fill, value=value))
        if isinstance(blank, Number) and not offers:
            yield replace(attempt.filled(blank.key, Fill(blank.low)), missing=(*attempt.missing, blank.key))

    def _fills(self, attempt: Attempt, blank: Field) -> Iterator[Fill]:
        if blank.key in attempt.given:
            yield Fill(attempt.given[blank.key])
            return
        match blank:
            case Choice():
                yield from fills.choices(self.line, self.opening, blank, attempt)
                if self.supposing:
                    yield from fills.supposed(self.opening, blank, attempt)
            case Number():
                yield from fills.numbers(self.line, self.opening, blank, attempt)
            case Text():
                yield from fills.texts(self.line, blank, attempt)
            case Several() | Amounts():
                yield from lists(self.line, self.opening, blank, attempt)
