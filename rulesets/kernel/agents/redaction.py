"""A game as one seat may know it, for a computer player to plan on."""

from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel

from rulesets.kernel.display.markup import Seat
from rulesets.kernel.engine.chance import Chance
from rulesets.kernel.engine.deck import Deck
from rulesets.kernel.engine.game import SEALED
from rulesets.kernel.engine.journal import Journal
from rulesets.kernel.engine.steps import G, Step
from rulesets.kernel.ruleset import Ruleset

T = TypeVar("T")
FACE_DOWN = "?"
_NO_SEED = "00" * 32


def seen_by(ruleset: Ruleset[G], game: G, seat: Seat) -> G:
    """A copy with no seed, no card of any deck, and no `SEALED` value of another seat.

    Only the parts that can hold a secret are copied. The rest is shared with the game, and must not be changed.
    """
    seen = _without_secrets(game, seat)
    seen.chance, seen.journal = Chance(seed=_NO_SEED), Journal()
    ruleset.redact(seen, game, seat)
    return seen


def _without_secrets(value: T, seat: Seat) -> T:
    copy: Any = value
    if isinstance(value, list | tuple):
        copy = type(value)(_without_secrets(item, seat) for item in value)
    elif isinstance(value, dict):
        copy = {key: _without_secrets(item, seat) for key, item in value.items()}
    elif isinstance(value, Deck):
        copy = value.model_copy(update={"cards": [FACE_DOWN] * len(value.cards)})
    elif isinstance(value, BaseModel):
        sealed, nested = _fields_at_risk(type(value))
        changes = {name: _without_secrets(getattr(value, name), seat) for name in nested}
        for name in sealed:
            changes[name] = {holder: held for holder, held in getattr(value, name).items() if holder == seat}
        copy = value.model_copy(update=changes)
    return copy  # type: ignore[no-any-return]


@cache
def _fields_at_risk(model: type[BaseModel]) -> tuple[list[str], list[str]]:
    """The fields that are sealed, and those whose type allows a secret somewhere inside."""
    stored = {name: field for name, field in model.model_fields.items() if not field.exclude}
    sealed = [name for name, field in stored.items() if SEALED in field.metadata]
    return sealed, [name for name, field in stored.items() if name not in sealed and _risky(field.annotation, ())]


def _risky(annotation: Any, within: tuple[type, ...]) -> bool:
    if get_origin(annotation) or not isinstance(annotation, type):
        return any(_risky(argument, within) for argument in get_args(annotation))
    if not issubclass(annotation, BaseModel) or annotation in within:
        return False
    return issubclass(annotation, Deck | Step) or any(
        SEALED in field.metadata or _risky(field.annotation, (*within, annotation))
        for field in annotation.model_fields.values()
    )
