"""Proving a pack by random games. They run in a process of their own, which can be stopped whatever a pack does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

from rulesets.kernel import Pack, Ruleset

SECONDS = 60.0
"""After this the games are stopped, and the pack refused."""
ENOUGH_SECONDS = 15.0
"""After this no further game is begun."""


@dataclass(frozen=True)
class Playtest:
    games: int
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
        games, doing, _ = _last_word(late.stdout)
        return Playtest(
            games, f"{doing} was stopped after {SECONDS:g} seconds. Some effect is too slow, or never ends."
        )
    games, doing, failure = _last_word(done.stdout)
    if failure or done.returncode:
        return Playtest(games, f"{doing} {failure or f'was cut short by the system, with status {done.returncode}'}.")
    return Playtest(games)


def _last_word(output: bytes | None) -> tuple[int, str, str]:
    """Games finished, what was being played, and what went wrong."""
    lines = [line for line in (output or b"").splitlines() if line.startswith(b"[") and line.endswith(b"]")]
    games, doing, failure = json.loads(lines[-1]) if lines else (0, "The first random game", "")
    return games, doing, failure
