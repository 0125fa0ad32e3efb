"""Shortcuts for the actions that are simple enough to need no thought from the game."""

from collections.abc import Iterable, Iterator

from rulesets.kernel.engine.journal import Move
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice
from rulesets.kernel.prompts.guides import Shortcut

_MOST_BUTTONS = 3


def one_press(actions: Iterable[Action]) -> list[Shortcut]:
    """A button for each action with no fields, and an entry for each option of one that begins with a `Choice`."""
    return [shortcut for action in actions if not action.unlisted for shortcut in _ways(action)]


def _ways(action: Action) -> Iterator[Shortcut]:
    first = next(action.fields({}), None)
    if not isinstance(first, Choice) or first.optional:
        yield Shortcut(action.label, Move(action=action.key), review=first is not None)
        return
    options = first.offered()
    on_buttons = len(options) <= _MOST_BUTTONS and not any(option.detail for option in options)
    for option in options:
        chosen = Move(action=action.key, values={first.key: option.value})
        if on_buttons:
            yield Shortcut(f"{action.label}: {option.label}", chosen, review=action.review, icon=option.icon)
        else:
            menu = f"{action.label}…"
            yield Shortcut(
                option.label, chosen, review=action.review, menu=menu, detail=option.detail, icon=option.icon
            )
