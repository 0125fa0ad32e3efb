"""What a ruleset tells the reader: its synonyms, jargon and short names. All of it is data.

Wherever phrases are given, they are one text with commas between them. `who(seat)` stands for any name of that player.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.engine.journal import Values


@dataclass(frozen=True)
class Barter:
    """The keys of the fields of an offer, so that "buy", "sell" and "my" can put each thing on the right side."""

    give: str = "give"
    get: str = "get"
    _: KW_ONLY
    promise: str = ""
    expect: str = ""
    """The `Text` fields for what the speaker promises, and for what the other side does."""
    owe: str = ""
    owed: str = ""
    """The `Amounts` fields for what each side gives next round."""
    every: str = ""
    """A `Choice` whose option of the same name makes those fall due in every round."""
    give_or: str = ""
    get_or: str = ""
    """The `Amounts` fields for what follows an "or" on each side."""


@dataclass(frozen=True)
class Usage:
    """How people speak of one action."""

    verbs: str = ""
    _: KW_ONLY
    filler: str = ""
    """Phrases that add nothing to this action."""
    unit: str = ""
    """The label of the option that a number counts, if nothing is named after it."""
    final: bool = False
    """It is costly or cannot be taken back, so it is confirmed unless its own verb is used."""
    draft: bool = False
    """It is free to take back, so naming no units is taken to mean all of them without asking."""
    repeats: bool = False
    """It is given once for each of several things, so "each" and "everything" give it for them all."""
    exact: bool = False
    """It is read only as an exact order."""
    barter: Barter | None = None
    opens: str = ""
    """The verbs of a later question, which imply this action on the place that they lead to."""
    fresh: int = 0
    """How many new things its numbers share out. Numbers that come to no more may be additions."""
    figures: Sequence[str] = ()
    """The fields that a row of bare numbers is likeliest to fill, if that is not the form's order."""


@dataclass(frozen=True)
class Saying:
    """Words that mean an action with some of its values. The rest of the line may fill in the others."""

    action: str
    words: str | Sequence[str]
    """Phrases, of which one must be in the line. Of several such lists, each must be met, in any order."""
    values: Values = field(default_factory=dict)
    _: KW_ONLY
    at: str = ""
    """The tag of the only question at which it holds."""
    sure: bool = False
    """It needs no confirming."""
    filler: str = ""
    base: int | None = None
    """The line's number is added to this."""
    rest: str = ""
    """A `Text` field that takes the whole line, if nothing else fits."""


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    actions: Mapping[str, Usage] = field(default_factory=dict)
    """By the action's key."""
    sayings: Sequence[Saying] = ()
    names: Mapping[str | Ref, str] = field(default_factory=dict)
    """Other names for options, by label or by `Ref`. A name that several have means the first, or with "all" each."""
    leads: Mapping[str, str] = field(default_factory=dict)
    """Other words that introduce a field, by its `word` or its key."""
    players: Mapping[Seat, str] = field(default_factory=dict)
    """What else each player is called, such as a faction."""
    colours: bool = True
    """Players can be named by their seat's colour."""
    filler: str = ""
    doubtful: str = ""
    """Names with two meanings. Even an exact order is confirmed if both would fit."""

    def usage(self, key: str) -> Usage:
        return self.actions.get(key, _PLAIN)


_PLAIN = Usage()
