"""Many games of every ruleset at once, each somewhere in mid-play, while boards are drawn."""

import asyncio
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles

from bot.bench import scripted_games
from bot.bench.scripted_games import Script
from bot.tables.services import Services
from bot.transport.pictures import PICTURES
from rulesets.kernel import Command

GAMES = 500
HALF_LOAD = 250
"""Moves a second: half of the 500 that are aimed for."""
_SECONDS_BETWEEN_BOARDS = 1


@dataclass(frozen=True)
class _Game:
    id: int
    moves: Iterator[Command]
    turn: asyncio.Lock


async def measure(
    folder: Path, scripts: Sequence[Script], moves_each: int, games: int = GAMES
) -> dict[str, float | None]:
    """Each game makes `moves_each` moves at half load, and then as many again flat out."""
    rng = Random(0)
    async with scripted_games.open_services(folder / "crowd.db") as services:
        playing = []
        for number in range(games):
            script = scripts[number % len(scripts)]
            early_enough = [move for move in script.states if move + 2 * moves_each <= len(script.moves)]
            start = rng.choice(early_enough or [0])
            table = await scripted_games.seat(services, number + 1, script.position(start))
            playing.append(_Game(table.id, islice(script.moves, start, None), asyncio.Lock()))
        await services.outbox.idle()
        drawn: list[float] = []
        drawing = asyncio.create_task(_draw_boards(services, playing, drawn))
        try:
            waits = await _at_half_load(services, playing, moves_each, rng)
            rate, cost = await _flat_out(services, playing, moves_each)
        finally:
            drawing.cancel()
            await asyncio.wait([drawing])
        if not drawing.cancelled():
            drawing.result()
    return {
        "moves_per_second": rate,
        "cpu_ms_per_move": cost * 1000,
        "p50_ms": median(waits) * 1000,
        "p99_ms": quantiles(waits, n=100, method="inclusive")[-1] * 1000,
        "boards_drawn": len(drawn),
        "board_ms": median(drawn) * 1000 if drawn else None,
        "peak_rss_mb": _peak_rss_mb(),
    }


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


async def _draw_boards(services: Services, games: Sequence[_Game], drawn: list[float]) -> None:
    """One viewer presses Board in each game in turn: once a second, or when the last has come if that is later."""
    for number in count():
        start = time.perf_counter()
        table = await services.tables.get(games[number % len(games)].id)
        await PICTURES.made(table, partial(table.match.pictures.board, None))
        drawn.append(time.perf_counter() - start)
        await asyncio.sleep(_SECONDS_BETWEEN_BOARDS - drawn[-1])


def _peak_rss_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6
