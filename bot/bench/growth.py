"""Whether a move costs more as its game's log, or the database, grows. Both sides are timed turn about."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from bot.bench import scripted_games
from bot.store.batch import Batch
from bot.tables.core import catalog
from bot.tables.core.table import Table
from bot.tables.services import Services

EARLY, LATE = 50, 5000
FEW, MANY = 100, 10_000
_SEATS = 4
_MOVES_PER_GAME = 10


async def late_vs_early(folder: Path, samples: int, late: int, copied: int) -> dict[str, float]:
    """Every move is a changed bid in the first auction, so the positions are alike.

    To save time, `copied` of the long game's moves are written as copies of one, and not played.
    """
    async with (
        scripted_games.open_services(folder / "early.db") as young,
        scripted_games.open_services(folder / "late.db") as old,
    ):
        games = [await _auction(young, channel) for channel in range(1, samples // _MOVES_PER_GAME + 2)]
        await asyncio.gather(*(_age(young, table, EARLY) for table in games))
        veteran = await _auction(old, 1)
        await _age(old, await _copy_moves(old, veteran, copied), late)
        early_ms, late_ms = await _turn_about(
            samples,
            lambda number: _bid(young, games[number // _MOVES_PER_GAME].channel_id, number),
            lambda number: _bid(old, veteran.channel_id, number),
        )
    return {"late_vs_early": late_ms / early_ms, "early_ms": early_ms, "late_ms": late_ms}


async def many_vs_few(folder: Path, samples: int, many: int = MANY) -> dict[str, float]:
    """In both, the moves go round 100 games. The rest are in play too, with seats, deadlines and a log."""
    async with (
        scripted_games.open_services(folder / "few.db") as small,
        scripted_games.open_services(folder / "many.db") as large,
    ):
        await _fill(small, FEW)
        await _fill(large, many)
        for number in range(FEW):
            await _bid(small, 1 + number, 0)
            await _bid(large, 1 + number * (many // FEW), 0)
        few_ms, many_ms = await _turn_about(
            samples,
            lambda number: _bid(small, 1 + number % FEW, number),
            lambda number: _bid(large, 1 + number % FEW * (many // FEW), number),
        )
    return {"many_vs_few": many_ms / few_ms, "few_ms": few_ms, "many_ms": many_ms}


async def _auction(services: Services, channel: int) -> Table:
    match = scripted_games.begin(catalog.find(scripted_games.AUCTION_GAME), _SEATS, 0)
    match.expire([prompt.id for prompt in match.prompts()])
    return await scripted_games.seat(services, channel, match)


async def _age(services: Services, table: Table, moves: int) -> None:
    for number in range(moves - table.moves):
        scripted_games.require_done(
            await services.moves.order(table.id, table.players[0].user_id, f"{number % 5}", scripted_games.new_key())
        )


async def _copy_moves(services: Services, table: Table, copies: int) -> Table:
    await _age(services, table, table.moves + 1)
    journal = (await services.tables.read.journals(table.id))[-1]
    async with services.tables.transaction(table.id) as transaction:
        for _ in range(copies):
            transaction.change(moves=transaction.table.moves + 1)
            transaction.also.move(
                transaction.table,
                scripted_games.new_key(),
                scripted_games.NOW,
                journal,
                transaction.table.stored,
                False,
                None,
            )
    return transaction.table


async def _fill(services: Services, games: int) -> None:
    model = await _auction(services, 1)
    state, (journal,) = model.match.dump(), await services.tables.read.journals(model.id)
    for first in range(2, games + 1, FEW):
        batch = Batch()
        for game in range(first, min(first + FEW, games + 1)):
            copy = replace(model, id=game, channel_id=game, players=scripted_games.players_in(game, _SEATS))
            batch.game(copy, None).move(copy, None, scripted_games.NOW, journal, state, True, None)
        await services.tables.write(batch)


async def _bid(services: Services, channel: int, number: int) -> None:
    """Find the game both as a command in its channel does and as a DM does, bid, and deliver what follows."""
    user_id = scripted_games.players_in(channel, 1)[0].user_id
    await services.tables.latest_in(channel)
    (table,) = await services.tables.of_user(user_id)
    scripted_games.require_done(
        await services.moves.order(table.id, user_id, f"bid {number % 7}", scripted_games.new_key())
    )
    await services.outbox.idle()


async def _turn_about(samples: int, *moves: Callable[[int], Awaitable[None]]) -> list[float]:
    """The median of each, in milliseconds."""
    timings: list[list[float]] = [[] for _ in moves]
    for number in range(samples):
        order = list(zip(moves, timings, strict=True))
        if number % 2 == 0:
            order.reverse()
        for move, taken in order:
            start = time.perf_counter()
            await move(number)
            taken.append(time.perf_counter() - start)
    return [median(taken) * 1000 for taken in timings]
