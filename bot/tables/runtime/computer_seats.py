"""Making the moves of computer seats and caretakers, off the event loop."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from contextvars import copy_context
from random import Random
from typing import Any

from bot.children import Stopped, Worker
from bot.store.errors import is_disk_fault
from bot.store.rows import Pause, Status
from bot.tables.core.messages import GmNotice
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.runtime.gm_alerts import CANNOT_SAVE, GmAlerts
from bot.tables.runtime.thinking import Turns, awaited, think
from rulesets.kernel import Command, Refusal, Seat
from rulesets.kernel.agents.driver import Advice, Computer
from rulesets.kernel.match import Match

log = logging.getLogger(__name__)

MOST_SECONDS = 30.0
"""For one answer from the smart level, after which the basic level moves instead."""
_SECONDS_A_REPLY_WAITS = 2
_DISK_RETRY_SECONDS = 30


def due(table: Table) -> list[tuple[Seat, int]]:
    """The seats and prompts that wait for the computer."""
    if table.status is not Status.RUNNING or table.started is None or not (seats := table.automated()):
        return []
    return awaited(table.match, seats)


class ComputerSeats:
    """Moves are made in batches, one transaction each, so a person never waits long for the table's lock.

    The smart level thinks in a child process, with no lock held. Its moves are kept if nobody has moved meanwhile.
    """

    def __init__(self, tables: Repository, alerts: GmAlerts) -> None:
        self._tables = tables
        self._alerts = alerts
        self._running: dict[int, asyncio.Task[None]] = {}
        self._context = copy_context()
        # Threads share one interpreter, so a second would only slow the bot's replies.
        self._thinking = asyncio.Lock()
        self._worker = Worker("bot.tables.runtime.thinking")
        self._stopping = asyncio.Event()
        tables.on_commit.append(self._notice)

    async def start(self) -> None:
        for game in await self._tables.read.games_with_computers():
            self._wake(game)

    async def stop(self) -> None:
        self._stopping.set()
        await self._worker.stop()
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

    async def advice(self, table: Table, seat: Seat, prompt: int) -> Advice:
        """The smart level's move for a person's seat, with its reason."""
        table.match.ask(seat, prompt)
        taught = table.match.taught(seat, prompt)
        if _has_levels(table) and not (taught and taught.command):
            try:
                command, reason = await self._ask_worker(table, "advice", seat, prompt)
                return Advice(Command.model_validate(command), reason)
            except Stopped:
                raise Refusal("I am shutting down. Ask again when I am back.") from None
            except OSError as error:
                log.warning("The basic level advises in game %s, since the smart one failed: %s", table.id, error)
        copy = Match.load(table.rules, table.content, table.stored)
        return await asyncio.to_thread(Computer(Random(prompt), orders=False, basic=True).advise, copy, seat, prompt)

    async def _ask_worker(self, table: Table, *job: object) -> Any:
        return await self._worker.ask(
            lambda: [table.ruleset, table.content.model_dump_json(), table.stored, *job], MOST_SECONDS
        )

    def _notice(self, transaction: Transaction) -> None:
        if due(transaction.table):
            self._wake(transaction.table.id)

    def _wake(self, game: int) -> None:
        if game not in self._running and not self._stopping.is_set():
            self._running[game] = asyncio.create_task(self._play(game), context=self._context.copy())

    async def _play(self, game: int) -> None:
        turns: Turns = Counter()
        try:
            while not self._stopping.is_set() and due(await self._tables.get(game)):
                await self._move_when_able(game, turns)
        except Stopped:
            pass
        except Exception:
            log.exception("The computer could not move in game %s", game)
            with suppress(Exception):
                await self._halt(game)
        finally:
            del self._running[game]

    async def _move_when_able(self, game: int, turns: Turns) -> None:
        try:
            if await self._move_smartly(await self._tables.get(game), turns):
                return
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

    async def _move_smartly(self, table: Table, turns: Turns) -> bool:
        """Return False if the move is left to the basic level."""
        if not (_has_levels(table) and table.match.game.smart_computers and _is_attended(table)):
            return False
        taken = [[*turn, count] for turn, count in turns.items()]
        try:
            played, taken = await self._ask_worker(table, "moves", _computers(table), table.moves, taken)
        except OSError as error:
            log.warning("The basic level moves in game %s, since the smart one failed: %s", table.id, error)
            return False
        async with self._thinking, self._tables.transaction(table.id) as transaction:
            if transaction.table.stored == table.stored and due(transaction.table):
                await asyncio.to_thread(_apply, transaction.match, played)
                for seat, prompt, count in taken:
                    turns[seat, prompt] = count
        return True

    async def _move(self, transaction: Transaction, turns: Turns) -> None:
        if not due(transaction.table):
            return
        match, players = transaction.match, transaction.table.players
        if all(players[seat].computer or seat in match.game.conceded for seat in match.game.seats):
            match.game.announce("Only computer players are left, so the game is scored as it stands.")
            match.end()
        elif not _is_attended(transaction.table):
            # Otherwise the whole game would be played out, for good, while its players are away.
            transaction.pause(Pause.NOBODY_PLAYING)
            transaction.ping_gm = True
            match.game.announce("Nobody is at the table, so the game is paused.")
        else:
            await asyncio.to_thread(think, match, _computers(transaction.table), (), transaction.table.moves, turns)

    async def _halt(self, game: int) -> None:
        async with self._tables.transaction(game) as transaction:
            transaction.pause(Pause.ERROR)
            transaction.ping_gm = True
            text = "I hit an error in a computer player's move and paused the game. The host's log has the details."
            transaction.match.game.announce(text)
            transaction.messages.append(GmNotice(text=text, or_post=False))


def _has_levels(table: Table) -> bool:
    return bool(table.rules.agent and table.rules.agent.basic)


def _is_attended(table: Table) -> bool:
    game = table.match.game
    return bool(set(game.seats) - table.automated() - set(game.conceded))


def _computers(table: Table) -> list[Seat]:
    return [seat for seat, player in enumerate(table.players) if player.computer]


def _apply(match: Match[Any], played: list[Any]) -> None:
    for command in played:
        match.apply(Command.model_validate(command))
