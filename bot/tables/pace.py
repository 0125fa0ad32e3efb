"""How long a prompt stays open."""

from dataclasses import dataclass

from bot.store.rows import Deadline
from rulesets.kernel import Choice, Option, Pace
from rulesets.kernel.prompts import Prompt


@dataclass(frozen=True)
class _Allowance:
    seconds: int
    warning: int


_ALLOWANCES = {Pace.LIVE: _Allowance(5 * 60, 60), Pace.POST: _Allowance(24 * 3600, 4 * 3600)}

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
    if prompt.seconds:
        return Deadline(prompt.id, now + prompt.seconds, None)
    due = now + allowance.seconds
    return Deadline(prompt.id, due, due - allowance.warning)
