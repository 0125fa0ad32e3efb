"""How long a prompt stays open."""

from dataclasses import dataclass, replace
from random import SystemRandom

from bot.store.rows import Deadline
from bot.tables.core.durations import DAY, HOUR, MINUTE, read_duration, spelled
from rulesets.kernel import Choice, Option, Pace, Refusal
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.prompts.actions import Prompt


@dataclass(frozen=True)
class _Allowance:
    seconds: float
    warning: float
    grace: float
    """The least time left after an answer, on a clock that extends."""
    window: float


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


USUAL_LENGTHS = [Option(length, f"{spelled(read_duration(length))} a move") for length in ("15m", "12h", "48h", "3d")]
SHORTEST_MOVE, LONGEST_MOVE, LARGEST_BANK = MINUTE, 30 * DAY, 30 * DAY
_SHORTEST_WINDOW = 30
"""Passes given ahead of time take up to 12 seconds of it."""
_NO_BANK = ("", "0", "none", "off", "no")


@dataclass(frozen=True)
class Timing:
    """A table's clock. With `seconds`, a move takes that long, and all else about the `pace` is in proportion."""

    pace: Pace
    seconds: int = 0

    @classmethod
    def read(cls, typed: str) -> "Timing":
        """A pace by its name, or a length such as `48h`. From an hour up, the rules treat that as play by post."""
        # A suggestion that has been edited is sent as its label, such as "Live: 5 minutes a move".
        text = typed.partition(":")[0].partition("(")[0].strip().casefold().removesuffix(" a move")
        for option in PACES.options:
            if text in (option.value, option.label.casefold(), *option.aliases):
                return cls(Pace(option.value))
        try:
            seconds = 0 if ":" in typed else read_duration(text)
        except Refusal:
            seconds = 0
        if not SHORTEST_MOVE <= seconds <= LONGEST_MOVE:
            raise Refusal(
                f"{quoted(typed)} is not a pace. Give live, post or none, or a time for each move from 1 minute to"
                f" {LONGEST_MOVE // DAY} days, such as 90m or 48h."
            )
        pace = Pace.LIVE if seconds < HOUR else Pace.POST
        return cls(pace, 0 if seconds == _ALLOWANCES[pace].seconds else seconds)

    @property
    def label(self) -> str:
        return f"{spelled(self.seconds)} a move" if self.seconds else PACES.show(self.pace)

    @property
    def described(self) -> str:
        return self.label if self.seconds else f"{self.label} ({PACES.option(self.pace).detail.lower()})"

    @property
    def timed(self) -> bool:
        return self.pace in _ALLOWANCES

    @property
    def allowance(self) -> _Allowance:
        usual = _ALLOWANCES[self.pace]
        if not self.seconds:
            return usual
        scale = self.seconds / usual.seconds
        window = max(_SHORTEST_WINDOW, usual.window * scale)
        return _Allowance(self.seconds, usual.warning * scale, usual.grace * scale, window)


def read_bank(typed: str) -> int:
    """Each player's time bank in seconds, or 0 for none."""
    if typed.strip().casefold() in _NO_BANK:
        return 0
    seconds = read_duration(typed)
    if not MINUTE <= seconds <= LARGEST_BANK:
        raise Refusal(f"A time bank holds from 1 minute to {LARGEST_BANK // DAY} days. Try 3d, or none.")
    return seconds


def deadline_for(prompt: Prompt, timing: Timing, now: float) -> Deadline | None:
    if not timing.timed:
        return None
    allowance = timing.allowance
    if prompt.anonymous:
        # A window has no reminder, which would name who is outstanding. The clock wakes for the passes instead.
        return Deadline(prompt.id, now + allowance.window, now + SystemRandom().uniform(*_BLUR))
    return Deadline(prompt.id, now + (prompt.seconds or allowance.seconds * prompt.patience), None)


def extended(deadline: Deadline, timing: Timing, now: float) -> Deadline:
    """Move a deadline back after a late answer. A reminder that has been given is not given again."""
    if deadline.firm:
        return deadline
    return replace(deadline, due=max(deadline.due, now + timing.allowance.grace))


def after_undo(deadline: Deadline, timing: Timing, now: float) -> Deadline:
    """A late undo ends the extensions, or giving an order and taking it back would hold the turn for ever."""
    return replace(deadline, firm=True) if deadline.due <= now + timing.allowance.grace else deadline


def made_up(deadline: Deadline, seconds: float, fresh: Deadline) -> Deadline:
    """Move a deadline back, but not past where it would be if its prompt had only now opened."""
    if deadline.due > fresh.due:
        return deadline
    return fresh if deadline.due + seconds >= fresh.due else replace(deadline, due=deadline.due + seconds)


def longest_blur(pace: Pace) -> int:
    """How long after a window opens all passes given ahead of time are sure to be in."""
    return _BLUR[1] if pace in _ALLOWANCES else 0
