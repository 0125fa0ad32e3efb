"""`spacegm simulate`."""

import sys
import time
from pathlib import Path
from random import Random
from typing import Any

from pydantic import BaseModel, Field
from rich.console import Console
from rich.progress import track

from bot.cli.win_rates import Rate, Tally, table_of
from bot.store.rows import NOBODY, Player
from bot.tables.records.format import Logged, record_of
from rulesets.kernel import Choice, Option, Options, Pace, Pack, Refusal, Ruleset
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands, seed_for
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.matching import choose

_AGENTS = Choice("agent", "Agents", [Option("random", "random"), Option("basic", "basic"), Option("smart", "smart")])


class Result(BaseModel):
    """`wins` has an entry for each agent, one to a seat. A shared win counts for all who share it."""

    games: int
    finished: int = 0
    actions: int = 0
    seconds: float = 0
    wins: list[int]
    waits_per_round: float = 0
    slowest_decision_ms: float = Field(default=0, exclude=True)
    """Left out of the JSON, which apart from `seconds` repeats with its seed."""
    win_rates: dict[str, dict[str, Rate]] = {}

    def text(self) -> str:
        lines = [
            f"{self.finished} of {self.games} games finished: {self.actions} actions in {self.seconds:.1f} s.",
            f"Wins by agent: {', '.join(map(str, self.wins))}. Waits per round: {self.waits_per_round}.",
            f"Slowest decision: {self.slowest_decision_ms:.0f} ms.",
        ]
        return "\n".join((*lines, *table_of(self.win_rates)))


def play_games(
    rules: Ruleset[Any],
    pack: Pack,
    seats: int,
    options: Options,
    games: int,
    seed: int,
    agents: str,
    folder: Path | None = None,
    *,
    orders: bool = True,
) -> Result:
    named = [choose(name, _AGENTS) for name in agents.split(",")]
    if len(named) not in (1, seats):
        raise Refusal(f"--agents names {len(named)} agents for {seats} players. Name one for all, or one each.")
    result = Result(games=games, wins=[0] * seats)
    if set(named) != {"random"} and not rules.agent:
        print(f"{rules.title} has no smart agent, so its smart seats play at random.", file=sys.stderr)
    waits = rounds = 0
    tally = Tally()
    began, console = time.perf_counter(), Console(stderr=True)
    for number in track(range(games), "Playing", console=console, transient=True, disable=not console.is_terminal):
        # Agents move one seat along with each game.
        seated = [named[(seat + number) % len(named)] for seat in range(seats)]
        rng = Random(f"{seed}:{number}")
        try:
            match = Match.start(rules, pack, options, seats, seed_for(seed, number), Pace.POST)
            log: list[Logged] = [Logged(1, 0, match.take_journal())]
            computers = [Computer(rng, name != "random", orders, basic=name == "basic") for name in seated]
            asked = time.perf_counter()
            for command in commands(match, computers, rng):
                took = round(1000 * (time.perf_counter() - asked), 1)
                result.slowest_decision_ms = max(result.slowest_decision_ms, took)
                match.apply(command)
                journal = match.take_journal()
                if folder:
                    log.append(Logged(len(log) + 1, 0, journal))
                result.actions += 1
                asked = time.perf_counter()
        except Exception as error:
            print(f"Game {number + 1} stopped: {error!r}", file=sys.stderr)
            continue
        if folder:
            players = [Player(NOBODY, f"Seat {seat + 1}") for seat in range(seats)]
            _write(folder / f"{rules.key}-{seed}-{number + 1}.json", record_of(match, players, log, full=True).dump())
        for seat in match.game.winners or ():
            result.wins[(seat + number) % seats] += 1
        if match.game.over:
            result.finished += 1
            tally.add(match, seated)
        waits += match.game.main.waits
        rounds += match.game.round
    result.seconds = round(time.perf_counter() - began, 3)
    result.waits_per_round = round(waits / max(rounds, 1), 1)
    result.win_rates = tally.rates()
    return result


def _write(path: Path, record: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record)
    except OSError as error:
        raise Refusal(f"Cannot write records into {path.parent}: {error.strerror}.") from None
