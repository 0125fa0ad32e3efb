"""Playtesting a pack by random games. They run in a process of their own, which can be stopped whatever a pack does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulesets.kernel import Pack, Ruleset

SECONDS = 60.0
"""After this the games are stopped, and the pack refused."""
ENOUGH_SECONDS = 15.0
"""After this no further game is begun."""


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
    command = [sys.executable, "-P", "-m", "bot.tables.uploads.playtest_worker", rules.key, str(ENOUGH_SECONDS)]
    environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    body = pack.model_dump_json().encode()
    try:
        done = subprocess.run(command, input=body, capture_output=True, env=environment, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired as late:
        progress = _last_progress(late.stdout)
        failure = f"was stopped after {SECONDS:g} seconds. Some effect is too slow, or never ends"
    else:
        progress = _last_progress(done.stdout)
        failure = progress.failure
        if done.returncode and not failure:
            failure = f"was cut short by the system, with status {done.returncode}"
    return Playtest(progress.games, f"{progress.doing} {failure}." if failure else "")


def _last_progress(output: bytes | None) -> Progress:
    lines = [line for line in (output or b"").splitlines() if line.startswith(b"[") and line.endswith(b"]")]
    return Progress(*json.loads(lines[-1])) if lines else Progress(0, "The first random game")
