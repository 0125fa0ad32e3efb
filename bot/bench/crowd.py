"""Many games of every ruleset at once, each somewhere in mid-play, while boards are drawn."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from bot.bench import scripted_games
from bot.bench.scripted_games import Script
from bot.tables.core.table import Table
from bot.tables.services import Services
from bot.transport.pictures import PICTURES
from rulesets.kernel import Command, Refusal, Scene

GAMES = 500
HALF_LOAD = 250
"""Moves a second: half of the 500 that are aimed for."""
_SECONDS_BETWEEN_BOARDS, _SECONDS_BETWEEN_PICTURES = 1, 0.5


@dataclass(frozen=True)
class _Game:
    id: int
    moves: Iterator[Command]
    turn: asyncio.Lock


async def measure(
    folder: Path, scripts: Sequence[Script], moves_each: int, games: int = GAMES
) -> dict[str, float | None]:
    """Each game makes `moves_each` moves at half load and as many flat out, among boards. Then a few among pictures."""
    rng, few = Random(0), moves_each // 2
    async with scripted_games.open_services(folder / "crowd.db") as services:
        playing = []
        for number in range(games):
            script = scripts[number % len(scripts)]
            early_enough = [move for move in script.states if move + 2 * moves_each + few <= len(script.moves)]
            start = rng.choice(early_enough or [0])
            table = await scripted_games.seat(services, number + 1, script.position(start))
            playing.append(_Game(table.id, islice(script.moves, start, None), asyncio.Lock()))
        await services.outbox.idle()
        await _start_workers(services, playing[: len(scripts)])
        async with _drawing(services, playing, _whole_board, _SECONDS_BETWEEN_BOARDS) as boards:
            waits = await _at_half_load(services, playing, moves_each, rng)
            rate, cost = await _flat_out(services, playing, moves_each)
        async with _drawing(services, playing, _main_picture, _SECONDS_BETWEEN_PICTURES) as pictures:
            await _at_half_load(services, playing, few, rng)
        own, workers = _peak_rss_mb(), _workers_rss_mb()
    return {
        "moves_per_second": rate,
        "cpu_ms_per_move": cost * 1000,
        "p50_ms": median(waits) * 1000,
        "p99_ms": quantiles(waits, n=100, method="inclusive")[-1] * 1000,
        "boards_drawn": len(boards),
        "board_ms": median(boards) * 1000 if boards else None,
        "picture_ms": median(pictures) * 1000 if pictures else None,
        "peak_rss_mb": own and own + workers,
        "workers_rss_mb": workers,
    }


async def _start_workers(services: Services, games: Sequence[_Game]) -> None:
    """Have the smart level and the odds each work once for every ruleset, so that their memory is counted."""
    for game in games:
        table = await services.tables.get(game.id)
        prompt = table.match.prompts()[0].id
        await services.computers.advice(table, table.match.awaited(prompt)[0], prompt)
        if table.rules.has_odds:
            with suppress(Refusal):
                await services.oddsmaker.odds(table.rules, table.content, table.settings, "2 cruiser", "1 cruiser")


async def _at_half_load(services: Services, games: Sequence[_Game], moves_each: int, rng: Random) -> list[float]:
    """Moves arrive at random, whether or not earlier ones are done, and each is timed from when it was due."""
    waits: list[float] = []

    async def move(game: _Game, due: float) -> None:
        async with game.turn:
            for command in islice(game.moves, 1):
                await scripted_games.play(services, game.id, command)
                waits.append(time.perf_counter() - due)

    due = time.perf_counter()
    async with asyncio.TaskGroup() as moves:
        for game in rng.sample([*games] * moves_each, len(games) * moves_each):
            due += rng.expovariate(HALF_LOAD)
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            moves.create_task(move(game, due))
    await services.outbox.idle()
    return waits


async def _flat_out(services: Services, games: Sequence[_Game], moves_each: int) -> tuple[float, float]:
    """Moves a second until the outbox is empty, and the event loop's own processor time for each."""

    async def race(game: _Game) -> int:
        moves = list(islice(game.moves, moves_each))
        for command in moves:
            await scripted_games.play(services, game.id, command)
        return len(moves)

    start, spent = time.perf_counter(), time.thread_time()
    made = await asyncio.gather(*map(race, games))
    await services.outbox.idle()
    return sum(made) / (time.perf_counter() - start), (time.thread_time() - spent) / sum(made)


def _whole_board(table: Table) -> Sequence[Scene]:
    return table.match.pictures.board(None)


def _main_picture(table: Table) -> Sequence[Scene]:
    return _whole_board(table)[:1]


@asynccontextmanager
async def _drawing(
    services: Services, games: Sequence[_Game], scenes_of: Callable[[Table], Sequence[Scene]], interval: float
) -> AsyncIterator[list[float]]:
    """One viewer asks in each game in turn: at each interval, or when the last has come if that is later."""
    seconds: list[float] = []

    async def ask_for_ever() -> None:
        for game in cycle(games):
            start = time.perf_counter()
            table = await services.tables.get(game.id)
            await PICTURES.made(table, partial(scenes_of, table))
            seconds.append(time.perf_counter() - start)
            await asyncio.sleep(interval - seconds[-1])

    asking = asyncio.create_task(ask_for_ever())
    try:
        yield seconds
    finally:
        asking.cancel()
        await asyncio.wait([asking])
    if not asking.cancelled():
        asking.result()


def _workers_rss_mb() -> float:
    return sum(worker.memory_info().rss for worker in psutil.Process().children()) / 1e6


def _peak_rss_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6
