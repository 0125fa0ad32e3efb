"""Reading the words after a verb into an action's fields."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from rulesets.kernel.display.markup import Names, literal, plain, quoted
from rulesets.kernel.engine.journal import Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing import matching
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Amounts, Choice, Field, Listed, Number, Option, Ranking, Several, Text

_TOKEN = re.compile(r"[^\s,]+")
_NUMBER = re.compile(r"(-?)\+?\$?(-?)([0-9]{1,9})\$?\.?")
_COUNT = re.compile(r"([^\w\s+-]?)([0-9]{1,9})(?:x$)?(.*)")
_GROUPED_DIGITS = re.compile(r"[\s,]*\W?[0-9]+,[0-9]+")
_QUOTED = re.compile(r"""["“]([^"”]*)["”]""")
_JOINERS = frozenset({"a", "an", "and", "then", "&", "+"})
_ARROWS = frozenset({"->", "→", "=>", "<->", "↔", ">", "=", "/"})
_LONGEST_NAME = 8


def whole_number(word: str) -> int | None:
    found = _NUMBER.fullmatch(word)
    if found is None:
        return None
    return -int(found[3]) if found[1] or found[2] else int(found[3])


def read_values(action: Action, text: str, names: Names) -> Values:
    """Fill as many fields as the text reaches. Whether they are legal together is checked later."""
    return _Reader(action, names, text).read({})


def read_amounts(field: Amounts, text: str) -> dict[str, int]:
    """Read a list such as `3 cruiser, 1 destroyer`."""
    if len(text) > 1000:
        raise Refusal(f"{field.label}: a list can have at most 1000 characters.")
    return field.clean(read_values(Action("", "", [field]), text, ()).get(field.key, {}))


class _Failure(NamedTuple):
    """A reading that was refused, with how many characters it had yet to read."""

    unread: int
    refusal: Refusal

    def rank(self) -> tuple[int, bool]:
        """The reading that got furthest knows best what is wrong, and then one that has a spelling to suggest."""
        return self.unread, not isinstance(self.refusal, matching.Misspelt)


@dataclass
class _Reader:
    action: Action
    names: Names
    rest: str

    def read(self, known: Values) -> Values:
        values: Values = {}
        missed: Listed | None = None
        for field in self.action.fields(values):
            if field.key in known:
                values[field.key] = known[field.key]
                continue
            introduced = self._take_word(field.word)
            if not self._peek() and not field.optional:
                return values
            if introduced and not self._peek():
                raise field.refusal(f"Something must follow “{field.word}”.")
            if field.optional and not (self._peek() and (introduced or not field.word)):
                values[field.key] = field.blank()
                continue
            if not introduced and (inferred := self._infer(field, values)):
                return inferred
            before = self.rest
            values[field.key] = self._value(field, values)
            if introduced and field.optional and values[field.key] == field.blank():
                raise self._leftover(field if isinstance(field, Listed) else None)
            if isinstance(field, Several | Amounts) or (isinstance(field, Choice) and self.rest == before):
                missed = field
        if self._peek():
            raise self._leftover(missed)
        return values

    def _value(self, field: Field, values: Values) -> object:
        match field:
            case Number():
                return self._number(field)
            case Text():
                return field.clean(self._text(field, values))
            case Choice():
                option = self._option(field, set())
                if option is None and not field.optional:
                    raise self._leftover(field)
                return field.clean(option.value) if option else None
            case Several():
                return field.clean(list(self._items(field, values)))
            case Amounts():
                return field.clean(self._items(field, values))
        raise TypeError(f"{type(field).__name__} fields cannot be typed")

    def _number(self, field: Number) -> int:
        word = self._take()
        number = whole_number(word)
        if number is not None and field.now is not None and word[0] in "+-":
            number += field.now
        if field.unit:
            self.rest = re.sub(rf"(?i)^[\s,]*(?:{field.unit})s?(?![^\s,])", "", self.rest)
        return field.clean(word if number is None else number)

    def _infer(self, field: Field, values: Values) -> Values | None:
        """Read the rest of the order as if this field had been left out, trying each of its options."""
        if not (isinstance(field, Choice) and field.infer) or self._find(field, set(), exact=True):
            return None
        readings, failures = [], []
        for option in field.offered():
            reader = replace(self)
            try:
                readings.append(reader.read({**values, field.key: option.value}))
            except Refusal as refusal:
                failures.append(_Failure(len(reader.rest), refusal))
        if len(readings) == 1:
            return readings[0]
        if self._find(field, set()) or matching.suggestions(self._peek(), field.options, self.names):
            return None
        if readings or not failures:
            raise field.refusal("That could mean more than one thing.")
        raise min(failures, key=_Failure.rank).refusal

    def _items(self, field: Listed, values: Values) -> dict[str, int]:
        items: dict[str, int] = {}
        while self._peek():
            stops = self._stops(field, {**values, field.key: items if isinstance(field, Amounts) else [*items]})
            if self._peek() in stops:
                break
            joiner = self._peek() in _JOINERS or (self._peek() in _ARROWS and isinstance(field, Ranking))
            if joiner and (self._is_article(field, stops) or not self._find(field, stops, exact=True)):
                self._take()
            elif self._peek() in ("all", "everything") and not self._find(field, stops, exact=True):
                self._take()
                named = self._option(field, stops)
                items |= {option.value: option.limit for option in ([named] if named else field.offered())}
            elif portion := self._portion(field, stops):
                option, count = portion
                items[option.value] = items.get(option.value, 0) + count
            else:
                break
        if not items and not field.optional:
            raise self._leftover(field)
        return items

    def _is_article(self, field: Listed, stops: set[str]) -> bool:
        """An option may be called "a", but in "a yellow" that only counts the yellow."""
        ahead = replace(self)
        if ahead._take().casefold() != "a" or ahead.rest.startswith(",") or len(ahead._peek()) < 2:
            return False
        return not ahead._peek()[0].isdigit() and ahead._peek() not in stops and bool(ahead._find(field, stops))

    def _portion(self, field: Listed, stops: set[str]) -> tuple[Option, int] | None:
        count = _COUNT.fullmatch(self._peek()) if isinstance(field, Amounts) else None
        if count is None or self._find(field, stops, exact=True):
            before = self.rest
            option = self._option(field, stops)
            typed = before.removesuffix(self.rest).strip(" ,").casefold()
            if (
                option
                and option.limit > 1
                and typed.endswith("s")
                and not option.label.endswith("s")
                and not option.sign
            ):
                raise Refusal(f"How many {literal(typed)}? Give a number, or say: all {literal(typed)}")
            if option and option.sign:
                raise Refusal(f"Say how much {option.label.lower()}, as in {option.sign}2.")
            return (option, 1) if option else None
        if grouped := _GROUPED_DIGITS.match(self.rest):
            raise field.refusal(f"{quoted(grouped[0])} is not a whole amount.")
        before = self.rest
        typed = self._take()
        unit = typed[len(typed) - len(count[3]) :]
        signed = [option for option in field.options if option.sign]
        if named := [option for option in signed if option.sign == count[1] + unit.rstrip(".")]:
            return named[0], int(count[2])
        # Shorthand may be run together, as in 2g1Y.
        unit = re.sub(r"(?<=[A-Za-z])(?=[0-9])", " ", unit) if unit.isalnum() else unit
        if count[1] or (unit and not unit.split()[0].isalpha()):
            raise field.refusal(f"{quoted(typed)} is not a whole amount.")
        self.rest = f"{unit} {self.rest}"
        option = self._option(field, stops)
        if option is None and len(signed) == 1 and not unit:
            option = signed[0]
        if option is None:
            self.rest = self.rest if self._peek() and self._peek() not in stops else before
            raise self._leftover(field)
        return option, int(count[2])

    def _option(self, field: Listed, stops: set[str]) -> Option | None:
        found = self._find(field, stops)
        if found is None:
            return None
        end, options = found
        if len(options) > 1:
            raise matching.ambiguous(self.rest[:end], options)
        self.rest = self.rest[end:]
        return options[0]

    def _find(self, field: Listed, stops: set[str], *, exact: bool = False) -> tuple[int, list[Option]] | None:
        """Match the longest run of words at the cursor. Only a full name may span a comma or a stop word."""
        tokens = list(islice(_TOKEN.finditer(self.rest), _LONGEST_NAME))
        for length in range(len(tokens), 0, -1):
            phrase = self.rest[tokens[0].start() : tokens[length - 1].end()]
            # A symbol between names means something, so it is never passed over as punctuation.
            if length > 1 and not all(re.search(r"\w", token[0]) for token in tokens[:length]):
                wanted = phrase.casefold()
                verbatim = [option for option in field.options if plain(option.label, self.names).casefold() == wanted]
                if verbatim:
                    return tokens[length - 1].end(), verbatim
                continue
            crosses = "," in phrase or any(token[0].casefold() in stops for token in tokens[:length])
            if options := matching.matches(phrase, field.options, self.names, exact=exact or crosses):
                return tokens[length - 1].end(), options
        return None

    def _text(self, field: Text, values: Values) -> str:
        """Text runs to the end of the line, unless quotes close it before another field's word."""
        text = self.rest.lstrip(" ,")
        self.rest = ""
        if inside := _QUOTED.match(text):
            self.rest = text[inside.end() :]
            if not self._peek() or self._peek() in self._stops(field, {**values, field.key: inside[1]}):
                return inside[1]
            self.rest = ""
        return text

    def _stops(self, field: Field, values: Values) -> set[str]:
        reached, _ = self.action.progress(values)
        return {other.word for other in reached if other.word and other.key != field.key}

    def _peek(self) -> str:
        token = _TOKEN.search(self.rest)
        return token[0].casefold() if token else ""

    def _take(self) -> str:
        token = _TOKEN.search(self.rest)
        self.rest = self.rest[token.end() :] if token else ""
        return token[0] if token else ""

    def _take_word(self, word: str) -> bool:
        arrow = word in ("for", "to") and self._peek() in _ARROWS
        if word and (arrow or self._peek().rstrip(":") == word):
            self._take()
            return True
        return False

    def _leftover(self, field: Listed | None) -> Refusal:
        if field is None:
            return Refusal(f"I could not place {quoted(self.rest)} in that order.")
        tokens = _TOKEN.findall(self.rest)
        phrases = (" ".join(tokens[:length]) for length in (1, 2, 3))
        near = (phrase for phrase in phrases if matching.suggestions(phrase, field.options, self.names))
        return matching.unknown(next(near, self.rest), field, self.names)
