"""Playing a stranger's pack or position, in a process of its own, which can be stopped whatever they do."""

import json
import subprocess
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.children import child_command, child_environment
from rulesets.kernel import Pack, Ruleset
from rulesets.kernel.match import Match

SECONDS = 60.0
"""After this the games are stopped, and the pack refused."""
ENOUGH_SECONDS = 15.0
"""After this no further game is begun."""
REHEARSAL_SECONDS = 3.0
"""For so long an imported position is played on."""
PACK, POSITION = "pack", "position"


@dataclass(frozen=True)
class Playtest:
    games: int
    failure: str = ""


class Progress(NamedTuple):
    """One line of the worker's report: how many games have ended, what is being played, and what went wrong."""

    games: int
    doing: str = ""
    failure: str = ""


def run_playtest(rules: Ruleset[Any], pack: Pack) -> Playtest:
    """This waits, so call it off the event loop. The games' seeds are fixed."""
    return _run_worker([PACK, rules.key, str(ENOUGH_SECONDS)], pack.model_dump_json(), "The first random game")


def run_rehearsal(match: Match[Any], *, play_on: bool) -> str:
    """Show a position to everyone and play its defaults, and with `play_on` go further. Return what went wrong."""
    arguments = [POSITION, match.ruleset.key, str(REHEARSAL_SECONDS if play_on else 0)]
    return _run_worker(arguments, f"{match.game.pack.model_dump_json()}\n{match.dump()}", "Its rehearsal").failure


def _run_worker(arguments: list[str], given: str, first_task: str) -> Playtest:
    command = child_command("bot.tables.uploads.playtest_worker", *arguments)
    environment = child_environment()
    body = given.encode()
    try:
        done = subprocess.run(command, input=body, capture_output=True, env=environment, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired as late:
        progress = _last_progress(late.stdout, first_task)
        failure = f"was stopped after {SECONDS:g} seconds. Some effect is too slow, or never ends"
    else:
        progress = _last_progress(done.stdout, first_task)
        failure = progress.failure
        if done.returncode and not failure:
            failure = f"was cut short by the system, with status {done.returncode}"
    return Playtest(progress.games, f"{progress.doing} {failure}." if failure else "")


def _last_progress(output: bytes | None, first_task: str) -> Progress:
    lines = [line for line in (output or b"").splitlines() if line.startswith(b"[") and line.endswith(b"]")]
    return Progress(*json.loads(lines[-1])) if lines else Progress(0, first_task)
