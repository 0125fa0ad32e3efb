"""What saves a player presses: moves that are offered ready-filled, and help with filling a form in."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from rulesets.kernel.display.icon import Icon
from rulesets.kernel.display.refs import Ref
from rulesets.kernel.engine.journal import Move, Values
from rulesets.kernel.prompts.fields import Field

Sequel = tuple[str, Move]
"""The tag of a question, and the answer to give it if the same seat is asked it next."""


@dataclass(frozen=True)
class Shortcut:
    """A move in one press. If the move lacks a value that it needs, the press opens its form with that much filled."""

    label: str
    """Says all that the press does. It can have 80 characters, and a phone shows about 35."""
    move: Move
    _: KW_ONLY
    then: Sequence[Sequel] = ()
    """Played after it, in the same press. One whose question is not open is skipped, and a refusal stops the rest."""
    review: bool = False
    """The press opens the form, for the player to change or send."""
    popup: bool = False
    """The press opens the pop-up of the action's `Guide`."""
    menu: str = ""
    """Shortcuts that name the same menu go in it. Others are buttons."""
    detail: str = ""
    """Shown under it in a menu."""
    icon: Icon | None = None
    ref: Ref | None = None
    """What to tap for it in the browser, if that is not the first thing that its move chooses."""


@dataclass(frozen=True)
class Popup:
    """Up to five fields that are filled in together: `Choice`, `Several`, `Number` or `Text`.

    Nothing reaches the bot until it is submitted, so no field can depend on another.
    """

    fields: Sequence[Field]
    into: Callable[[Values], Values] = dict
    """Turns its values into the action's, if it has other fields than the action does."""
    start: Values = field(default_factory=dict)
    """What its fields hold when it opens."""


@dataclass(frozen=True)
class Guide:
    """How menus help with one action. Typed orders and agents use none of it. Any value may be missing so far."""

    fill: Callable[[Values], Values] | None = None
    """Given the values so far, the likeliest ones for the rest. The player sees them before anything is sent."""
    total: Callable[[Values], str] | None = None
    """A running total under the form, such as "Cost 7 of your 9"."""
    popup: Callable[[Values], Popup] | None = None
    """Opened by the action's button, in place of one menu after another. It may raise `Refusal` instead."""
    finish: Shortcut | None = None
    """A second way to send, such as "Send and finish": the form's move, and then this one at the same question."""
    when_alone: bool = False
    """For a Finish with no fields: it is played unasked once a press leaves it as the only action."""
    laid_out: bool = False
    """If the action is its prompt's first, the panel shows its first field at once."""
    covered: bool = False
    """Shortcuts lead to all that the action can do, so it needs no button of its own."""
    invitations: Sequence[Shortcut] = ()
    """For a side action: moves that the player may not know to look for. They are offered under their private news."""
