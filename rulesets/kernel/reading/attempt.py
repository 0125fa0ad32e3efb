"""One way of reading a line as one action, as far as it has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets.kernel.engine.journal import Values
from rulesets.kernel.prompts.actions import Action, Ask
from rulesets.kernel.prompts.fields import Option
from rulesets.kernel.reading.text.line import NOWHERE, Line, Places
from rulesets.kernel.reading.vocabulary import Saying, Usage


@dataclass(frozen=True)
class Opening:
    """An action that is open to the speaker."""

    prompt: int
    tag: str
    ask: Ask
    action: Action
    usage: Usage
    awaited: bool
    title: str = ""


@dataclass(frozen=True, slots=True)
class Fill:
    """A value for one field, and the words that it accounts for. The lower its cost, the likelier it is."""

    value: Any
    used: Places = NOWHERE
    cost: float = 0
    guessed: bool = False
    options: tuple[Option, ...] = ()
    unled: int | None = None
    """Where it was said, if only the order of the words tells which field it is for."""
    inferred: bool = False
    """Nothing in the line gave it."""


@dataclass(frozen=True, slots=True)
class Attempt:
    used: Places = NOWHERE
    cost: float = 0
    guessed: bool = False
    has_verb: bool = False
    own_verb: bool = False
    """The line begins with the action's key or an alias, as an exact order does."""
    declines: bool = False
    """It was called for by refusing another action, so the line may name nothing more."""
    carried: bool = False
    """Its verb is that of the clause before."""
    given: Values = field(default_factory=dict)
    """Values that the verb or a saying has settled."""
    saying: Saying | None = None
    zones: Mapping[str, Places] = field(default_factory=dict)
    """The only words that some fields may take."""
    spare: Places = NOWHERE
    """Words that need no accounting for, though a field may still take them."""
    flipped: bool = False
    """The sides of a deal are the other way round from how they were said."""
    amends: Values = field(default_factory=dict)
    """Amounts that the line changes, instead of stating afresh."""
    values: Values = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    evidence: int = 0
    """How many fields the line itself has filled."""
    inferred: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Fields that hold a stand-in, so that later ones could be read."""
    unled: int = -1
    backwards: bool = False
    """It takes names in another order than they were said, with nothing to show which is which."""

    def free(self, line: Line, key: str = "") -> Places:
        return self.zones.get(key, frozenset(range(len(line)))) - self.used

    def filled(self, key: str, fill: Fill) -> "Attempt":
        backwards = fill.unled is not None and fill.unled < self.unled
        return replace(
            self,
            values={**self.values, key: fill.value},
            used=self.used | fill.used,
            cost=self.cost + fill.cost + (0.4 if backwards else 0),
            guessed=self.guessed or fill.guessed or backwards,
            backwards=self.backwards or backwards,
            options=self.options + fill.options,
            evidence=self.evidence + bool(fill.used),
            inferred=(*self.inferred, key) if fill.inferred else self.inferred,
            unled=self.unled if fill.unled is None else fill.unled,
        )
