"""Prompts as data: who is asked, what they may do, and what happens if they stay silent."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import TYPE_CHECKING

from pydantic import BaseModel

from rulesets.kernel.display.blocks import Block
from rulesets.kernel.display.markup import Seat, listed
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.errors import Incomplete, Refusal
from rulesets.kernel.prompts.fields import Field
from rulesets.kernel.prompts.guides import Guide

if TYPE_CHECKING:
    from rulesets.kernel.engine.steps import Flow

_NO_GUIDE = Guide()

Form = Sequence[Field] | Callable[[Values], Iterable[Field]]
"""A list of fields, or a generator that may read each field's value once it has yielded the field."""


@dataclass(frozen=True)
class Action:
    """One thing a seat may do. `key` is the verb of its typed form."""

    key: str
    label: str
    form: Form = ()
    _: KW_ONLY
    do: "Callable[[Values], Flow] | None" = None
    check: Callable[[Values], object] | None = None
    """Raises `Refusal` when fields that are legal alone are not legal together."""
    warn: Callable[[Values], str] | None = None
    """Names the price of a legal move, if it has one. The player must then confirm."""
    summary: Callable[[Values], str] | None = None
    sampler: Callable[[Random], Values] | None = None
    aliases: tuple[str, ...] = ()
    example: str = ""
    prefill: Values = field(default_factory=dict)
    bare: bool = False
    """The verb may be left out when typing, as in `3` for `bid 3`."""
    unlisted: bool = False
    """It has no control of its own. It can be typed, or be the default."""
    extends: bool = False
    """Done late, it pushes back the deadline of a prompt that stays open."""
    weight: float = 1
    """How often the random agent tries this, beside the other actions."""
    review: bool = False
    """Menus show the whole move before sending it."""
    rephrase: Callable[[str], str] | None = None
    """Rewrites the words typed after the verb, before they are read."""
    standing: bool = False
    """It only gives or changes a standing order, so `/orders` offers it."""
    guide: Guide = _NO_GUIDE

    def fields(self, values: Values) -> Iterator[Field]:
        """Yield the fields in order. The caller puts each one's value in `values` before taking the next."""
        return iter(self.form(values) if callable(self.form) else self.form)

    def clean(self, given: Values) -> Values:
        values: Values = {}
        for blank in self.fields(values):
            if given.get(blank.key) is not None:
                values[blank.key] = blank.clean(given[blank.key])
            elif blank.optional:
                values[blank.key] = blank.blank()
            else:
                raise Incomplete(f"That needs more. {blank.label}: {blank.legal()}.")
        if self.check:
            self.check(values)
        return values

    def progress(self, given: Values) -> tuple[list[Field], Values]:
        """How far a half-made move gets: its fields up to the first unfilled one, and its legal values."""
        reached: list[Field] = []
        values: Values = {}
        for blank in self.fields(values):
            reached.append(blank)
            try:
                values[blank.key] = blank.unfinished(given[blank.key])
            except (KeyError, Refusal):
                if not blank.optional:
                    break
                values[blank.key] = blank.blank()
        return reached, values

    def describe(self, values: Values) -> str:
        """Put cleaned values into words."""
        if self.summary:
            return self.summary(values)
        shown = [
            f"{blank.word} {blank.show(values[blank.key])}".strip()
            for blank in self.fields(values)
            if values[blank.key] != blank.blank()
        ]
        return f"{self.label}: {', '.join(shown)}" if shown else self.label


@dataclass(frozen=True)
class Ask:
    """A prompt as one seat sees it."""

    text: str
    actions: Sequence[Action]
    default: Move | None
    closed: Mapping[str, str] = field(default_factory=dict)
    """Why a verb that a player might well try is not open."""
    orders: Sequence[str] = ()
    """The keys of standing orders that are worth giving along with the answer. Each gets a button."""
    blocks: Sequence[Block] = ()
    """What the seat needs to see to answer. They are drawn with the prompt, or else given in words."""

    def action(self, key: str) -> Action:
        for action in self.actions:
            if action.key == key:
                return action
        open_now = listed((action.key for action in self.actions), "or")
        raise Refusal(f"That is not open now. You can: {open_now or 'only wait'}.")

    def describe(self, move: Move) -> str:
        action = self.action(move.action)
        return action.describe(action.clean(move.values))


class Prompt(BaseModel, frozen=True):
    """What everyone may know of an open prompt. `title` completes "Waiting for Ann to ...".

    `seconds` is a fixed clock; without one the table's pace applies. An anonymous prompt names nobody.
    """

    id: int
    title: str
    waiting: tuple[Seat, ...]
    answered: tuple[Seat, ...]
    secret: bool
    seconds: int | None
    patience: int
    anonymous: bool = False
