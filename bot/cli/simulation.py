"""`spacegm simulate`."""

import sys
import time
from pathlib import Path
from random import Random
from typing import Any

from pydantic import BaseModel
from rich.console import Console
from rich.progress import track

from bot.store.rows import NOBODY, Player
from bot.tables import catalog
from bot.tables.records import Logged, record_of
from rulesets.kernel import Choice, Option, Options, Pace, Refusal, Ruleset
from rulesets.kernel.match import Match
from rulesets.kernel.naming import choose
from rulesets.kernel.selfplay import random_commands, seed_for

_AGENTS = Choice("agent", "Agents", [Option("random", "random")])


class Result(BaseModel):
    """`wins` has an entry for each agent, one to a seat. A shared win counts for all who share it."""

    games: int
    finished: int = 0
    actions: int = 0
    seconds: float = 0
    wins: list[int]
    waits_per_round: float = 0

    def text(self) -> str:
        return (
            f"{self.finished} of {self.games} games finished: {self.actions} actions in {self.seconds:.1f} s.\n"
            f"Wins by agent: {', '.join(map(str, self.wins))}. Waits per round: {self.waits_per_round}."
        )


def simulate(
    rules: Ruleset[Any], seats: int, options: Options, games: int, seed: int, agents: str, folder: Path | None = None
) -> Result:
    named = [choose(name, _AGENTS) for name in agents.split(",")]
    if len(named) not in (1, seats):
        raise Refusal(f"--agents names {len(named)} agents for {seats} players. Name one for all, or one each.")
    result, pack = Result(games=games, wins=[0] * seats), catalog.default_pack(rules)
    waits = rounds = 0
    began, console = time.perf_counter(), Console(stderr=True)
    for number in track(range(games), "Playing", console=console, transient=True, disable=not console.is_terminal):
        try:
            match = Match.start(rules, pack, options, seats, seed_for(seed, number), Pace.POST)
            log: list[Logged] = [(1, 0, match.take_journal())]
            for command in random_commands(match, Random(f"{seed}:{number}")):
                match.apply(command)
                journal = match.take_journal()
                if folder:
                    log.append((len(log) + 1, 0, journal))
                result.actions += 1
        except Exception as error:
            print(f"Game {number + 1} stopped: {error!r}", file=sys.stderr)
            continue
        if folder:
            players = [Player(NOBODY, f"Seat {seat + 1}") for seat in range(seats)]
            _write(folder / f"{rules.key}-{seed}-{number + 1}.json", record_of(match, players, log, full=True).dump())
        result.finished += match.game.over
        for seat in match.game.winners or ():
            # Agents move one seat along with each game.
            result.wins[(seat + number) % seats] += 1
        waits += match.game.main.waits
        rounds += match.game.round
    result.seconds = round(time.perf_counter() - began, 3)
    result.waits_per_round = round(waits / max(rounds, 1), 1)
    return result


def _write(path: Path, record: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record)
    except OSError as error:
        raise Refusal(f"Cannot write records into {path.parent}: {error.strerror}.") from None
