"""How long a prompt stays open."""

from dataclasses import dataclass, replace
from random import SystemRandom

from bot.store.rows import Deadline
from rulesets.kernel import Choice, Option, Pace
from rulesets.kernel.prompts.actions import Prompt


@dataclass(frozen=True)
class _Allowance:
    seconds: int
    warning: int
    grace: int
    """The least time left after an answer, on a clock that extends."""
    window: int


_ALLOWANCES = {
    Pace.LIVE: _Allowance(5 * 60, 60, 120, 45),
    Pace.POST: _Allowance(24 * 3600, 4 * 3600, 6 * 3600, 6 * 3600),
}
_BLUR = (2, 12)
"""The seconds in which passes given ahead of time reach a window. Any longer, and the bot seems to have hung."""

PACES = Choice(
    "pace",
    "Pace",
    [
        Option(Pace.LIVE, "Live", "5 minutes a move"),
        Option(Pace.POST, "By post", "24 hours a move", aliases=("post", "async")),
        Option(Pace.NONE, "No clock", "Moves wait until they are made", aliases=("none", "off")),
    ],
)


def deadline_for(prompt: Prompt, pace: Pace, now: float) -> Deadline | None:
    allowance = _ALLOWANCES.get(pace)
    if allowance is None:
        return None
    if prompt.anonymous:
        # A window has no reminder, which would name who is outstanding. The clock wakes for the passes instead.
        return Deadline(prompt.id, now + allowance.window, now + SystemRandom().uniform(*_BLUR))
    return Deadline(prompt.id, now + (prompt.seconds or allowance.seconds * prompt.patience), None)


def extended(deadline: Deadline, pace: Pace, now: float) -> Deadline:
    """Move a deadline back after a late answer. A reminder that has been given is not given again."""
    if deadline.firm:
        return deadline
    return replace(deadline, due=max(deadline.due, now + _ALLOWANCES[pace].grace))


def after_undo(deadline: Deadline, pace: Pace, now: float) -> Deadline:
    """A late undo ends the extensions, or giving an order and taking it back would hold the turn for ever."""
    return replace(deadline, firm=True) if deadline.due <= now + _ALLOWANCES[pace].grace else deadline


def made_up(deadline: Deadline, seconds: float, fresh: Deadline) -> Deadline:
    """Move a deadline back, but not past where it would be if its prompt had only now opened."""
    if deadline.due > fresh.due:
        return deadline
    return fresh if deadline.due + seconds >= fresh.due else replace(deadline, due=deadline.due + seconds)


def longest_blur(pace: Pace) -> int:
    """How long after a window opens all passes given ahead of time are sure to be in."""
    return _BLUR[1] if pace in _ALLOWANCES else 0


def warning_before(pace: Pace) -> int:
    return _ALLOWANCES[pace].warning
