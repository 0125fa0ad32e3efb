"""Playing a move, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.tables.core.table import Table
from rulesets.kernel import Command, Refusal
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.guides import Sequel
from rulesets.kernel.reading.outcome import Reading


@dataclass
class Report:
    """What came of some orders. Those before a refusal stand, since they may have rolled dice."""

    table: Table
    done: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    stuck: Sequence[Command] = ()
    """The refused command, or each possible reading of a line that was ambiguous."""
    skipped: int = 0
    then: Sequence[Sequel] = ()
    """What was still to be played after the refused command."""
    unsure: Reading | None = None
    """What a line probably means. It is not played until its player has confirmed it."""
    dm_follows: bool = False
    """The player is about to be sent their next prompt by DM."""


def attempt(match: Match[Any], command: Command, report: Report, then: Sequence[Sequel] = ()) -> None:
    """Play a command, and then each later move whose question is open by its turn."""
    stage = (match.game.round, match.game.phase)
    left = list(then)
    _play(match, command, report)
    while left and not report.refusal:
        sequel = left.pop(0)
        following = match.sequel(command.seat, sequel) if (match.game.round, match.game.phase) == stage else None
        if following:
            _play(match, following.model_copy(update={"origin": command.origin}), report)
        elif sequel[1].values:
            report.skipped += 1
    report.then = left


def _play(match: Match[Any], command: Command, report: Report) -> None:
    try:
        report.done.append(match.apply(command))
    except Refusal as refusal:
        report.refusal = refusal
        report.stuck = [command]
