"""Making the moves of computer seats and caretakers, off the event loop."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from contextvars import copy_context
from random import Random
from typing import Any

from bot.store.errors import is_disk_fault
from bot.store.rows import Pause, Status
from bot.tables.core.messages import GmNotice
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.runtime.gm_alerts import CANNOT_SAVE, GmAlerts
from rulesets.kernel import Command, Seat
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import seed_for
from rulesets.kernel.engine.journal import Origin
from rulesets.kernel.match import Match

log = logging.getLogger(__name__)

MOST_TURNS = 400
"""On one prompt, with no person moving in between. An agent that gets this far is going round in circles."""
_SECONDS_AT_A_TIME = 0.5
_SECONDS_A_REPLY_WAITS = 2
_DISK_RETRY_SECONDS = 30

_Tally = Counter[tuple[Seat, int]]


def due(table: Table) -> list[tuple[Seat, int]]:
    """The seats and prompts that wait for the computer."""
    if table.status is not Status.RUNNING or not (seats := table.automated()):
        return []
    match = table.match
    return [(seat, prompt.id) for prompt in match.prompts() for seat in match.awaited(prompt.id) if seat in seats]


class ComputerSeats:
    """Moves are made in batches, one transaction each, so a person never waits long for the table's lock."""

    def __init__(self, tables: Repository, alerts: GmAlerts) -> None:
        self._tables = tables
        self._alerts = alerts
        self._running: dict[int, asyncio.Task[None]] = {}
        self._context = copy_context()
        # Threads share one interpreter, so a second would only slow the bot's replies.
        self._thinking = asyncio.Lock()
        self._stopping = asyncio.Event()
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        for game in await self._tables.read.games_with_computers():
            self._wake(game)

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    async def caught_up(self, table: Table) -> Table:
        """The table once the computer has replied, if that is soon, so that a player sees their next question."""
        if (task := self._running.get(table.id)) is None:
            return table
        await asyncio.wait([task], timeout=_SECONDS_A_REPLY_WAITS)
        return await self._tables.get(table.id)

    def _notice(self, transaction: Transaction) -> None:
        if due(transaction.table):
            self._wake(transaction.table.id)

    def _wake(self, game: int) -> None:
        if game not in self._running and not self._stopping.is_set():
            self._running[game] = asyncio.create_task(self._play(game), context=self._context.copy())

    async def _play(self, game: int) -> None:
        turns: _Tally = Counter()
        try:
            while not self._stopping.is_set() and due(await self._tables.get(game)):
                await self._move_when_able(game, turns)
        except Exception:
            log.exception("The computer could not move in game %s", game)
            with suppress(Exception):
                await self._halt(game)
        finally:
            del self._running[game]

    async def _move_when_able(self, game: int, turns: _Tally) -> None:
        try:
            async with self._thinking, self._tables.transaction(game) as transaction:
                await self._move(transaction, turns)
        except Exception as error:
            if not is_disk_fault(error):
                raise
            log.warning("The computer's move in game %s cannot be saved; trying again soon: %s", game, error)
            self._alerts.send(game, CANNOT_SAVE)
            turns.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _DISK_RETRY_SECONDS)

    async def _move(self, transaction: Transaction, turns: _Tally) -> None:
        if not due(transaction.table):
            return
        match, players = transaction.match, transaction.table.players
        if all(players[seat].computer or seat in match.game.conceded for seat in match.game.seats):
            match.game.announce("Only computer players are left, so the game is scored as it stands.")
            match.end()
        elif all(seat in transaction.table.automated() or seat in match.game.conceded for seat in match.game.seats):
            # Otherwise the whole game would be played out, for good, while its players are away.
            transaction.pause(Pause.NOBODY_PLAYING)
            transaction.ping_gm = True
            match.game.announce("Nobody is at the table, so the game is paused.")
        else:
            await asyncio.to_thread(_think, transaction.table, turns)

    async def _halt(self, game: int) -> None:
        async with self._tables.transaction(game) as transaction:
            transaction.pause(Pause.ERROR)
            transaction.ping_gm = True
            text = "I hit an error in a computer player's move and paused the game. The host's log has the details."
            transaction.match.game.announce(text)
            transaction.messages.append(GmNotice(text=text, or_post=False))


def _think(table: Table, turns: _Tally) -> None:
    """Play on the transaction's own copy of the game until a person is needed, or for a moment."""
    match = table.match
    # A one-way hash of the secret seed: nobody can foresee the agent's bluffs, and it learns nothing of the dice.
    rng = Random(seed_for(match.game.chance.seed, "agents", table.moves))
    stop = time.monotonic() + _SECONDS_AT_A_TIME
    while waiting := due(table):
        seat, prompt = rng.choice(waiting)
        turns[seat, prompt] += 1
        origin = Origin.COMPUTER if table.players[seat].computer else Origin.CARETAKER
        if turns[seat, prompt] > MOST_TURNS or not _take_turn(match, seat, prompt, origin, rng):
            _give_default(match, seat, prompt, origin)
        if time.monotonic() > stop:
            return


def _take_turn(match: Match[Any], seat: Seat, prompt: int, origin: Origin, rng: Random) -> bool:
    """Return False if the agent fails. A caretaker leaves the player's standing orders alone."""
    own = origin is Origin.COMPUTER
    commands = Computer(rng, orders=own, asides=own).turn(match, seat, prompt)
    while True:
        try:
            command = next(commands, None)
        except Exception:
            log.exception("The agent of %s failed, so the default is given", match.ruleset.key)
            return False
        if command is None:
            return True
        match.apply(command.model_copy(update={"origin": origin}))


def _give_default(match: Match[Any], seat: Seat, prompt: int, origin: Origin) -> None:
    if match.awaits(seat, prompt):
        default = match.ask(seat, prompt).default
        assert default
        match.apply(Command(seat=seat, prompt=prompt, action=default.action, values=default.values, origin=origin))
