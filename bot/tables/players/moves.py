"""Players' moves, by control or typed."""

import asyncio
import re
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from bot.tables.core.messages import GmNotice, PrivatePrompt
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.players.intent import Intent, Sent
from bot.tables.players.undo import own_undo, take_back
from bot.tables.runtime.computer_seats import ComputerSeats
from rulesets.kernel import Ask, Command, Refusal, Seat, Text, strong, who
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.journal import ASIDE, Origin, Played
from rulesets.kernel.errors import Stale
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import read_order, split_orders
from rulesets.kernel.procedures.standing_orders import CANCEL
from rulesets.kernel.prompts.guides import Sequel

T = TypeVar("T")

MOST_DISPUTES = 10
GONE_BACK = "The game has gone back since that was shown, so nothing changed."
_LONGEST_ON_THE_LOOP = 100
_LONG_ORDERS = ThreadPoolExecutor(1, "orders")
_COMPLAINT = Text("text", "What looks wrong", 500)


@dataclass
class Report:
    """What came of some orders. Those before a refusal stand, since they may have rolled dice."""

    table: Table
    done: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    stuck: Sequence[Command] = ()
    """The refused command, or each possible reading of a line that was ambiguous."""
    skipped: int = 0
    then: Sequence[Sequel] = ()
    """What a shortcut had still to play after the refused command."""
    dm_follows: bool = False
    """The player is about to be sent their next prompt by DM."""


@dataclass(frozen=True)
class Moves:
    tables: Repository
    computers: ComputerSeats

    async def move(
        self, game: int, user_id: int, command: Command, key: str, era: int | None = None, then: Sequence[Sequel] = ()
    ) -> Report:
        """With `era`, only if that is still the seat's."""
        async with self.tables.transaction(game, key) as transaction:
            transaction.table.require_seat(user_id, command.seat)
            transaction.table.require_running()
            _require_era(transaction.table, command.seat, era)
            report = Report(transaction.table)
            _attempt_with_sequels(transaction.match, command, then, report)
        return await self._committed(report, transaction, user_id)

    async def order(
        self, game: int, user_id: int, text: str, key: str, meant_for: Collection[int] = (), sent: Sent | None = None
    ) -> Report:
        """Carry out typed orders. With `meant_for`, only if one of those prompts is still open.

        With `sent`, text that may have been meant for something else is refused as `Doubtful`.
        """
        async with self.tables.transaction(game, key) as transaction:
            seats = transaction.table.require_seats(user_id)
            transaction.table.require_running()
            if meant_for and not any(prompt.id in meant_for for prompt in transaction.match.prompts()):
                raise Stale("That game has moved on since you typed this, so nothing changed.")
            if sent:
                await self.intent(transaction.before or transaction.table, user_id, text, sent).require_plain()
            report = await run_orders(transaction.match, transaction.table, seats, text, Origin.PERSON)
        return await self._committed(report, transaction, user_id)

    def intent(self, table: Table, user_id: int, text: str, sent: Sent) -> Intent:
        """Of several orders, the first is the one that counts. The others were typed to follow it."""
        seats = table.seats_of(user_id)
        first = with_names(table, split_orders(text, table.names)[0])

        async def readings(match: Match[Any]) -> list[Command]:
            try:
                return await _reading(first, partial(_readings, match, table, seats, first, Origin.PERSON))
            except Refusal:
                return []

        return Intent(self.tables.read, table, seats, sent, readings)

    async def amend(self, game: int, user_id: int, earlier: Sequence[Played], text: str, key: str) -> Report:
        """Put a typed answer in the place of `earlier`, if that is an answer which still stands and can be changed."""
        async with self.tables.transaction(game, key) as transaction:
            table, match = transaction.table, transaction.match
            table.require_running()
            seat, prompt = earlier[-1].seat or 0, earlier[-1].prompt
            table.require_seat(user_id, seat)
            first, *more = split_orders(text, table.names)
            if more or len(earlier) > 1:
                raise Refusal("An edit can only put one order in the place of one.")
            if prompt == ASIDE or prompt not in match.asks(seat) or not match.given(seat, prompt):
                raise Refusal("That move can no longer be changed by an edit.")
            if match.given(seat, prompt) != earlier[-1].move:
                raise Refusal("You have given another answer since.")
            asks = {prompt: match.ask(seat, prompt)}
            readings = await _reading(first, partial(read_order, with_names(table, first), seat, asks, table.names))
            if len(readings) > 1:
                raise Refusal("That could mean more than one thing.")
            report = Report(table, [match.apply(readings[0])])
        return await self._committed(report, transaction, user_id)

    async def dispute(self, game: int, user_id: int, text: str, key: str) -> None:
        """Tell the table and the GM of a discrepancy. Play goes on, even from a pause, as the GM sees fit."""
        async with self.tables.transaction(game, key) as transaction:
            seat = transaction.table.require_seats(user_id)[0]
            transaction.table.require_unfinished()
            complaint = _COMPLAINT.clean(with_names(transaction.table, text))
            state = transaction.match.game
            if state.disputes.count(seat) >= MOST_DISPUTES:
                raise Refusal(f"You have raised {MOST_DISPUTES} disputes this round, which is the most. Ask the GM.")
            state.disputes.append(seat)
            notice = f"{strong('Dispute.')} {who(seat)}, in {transaction.table.stage}: “{complaint}”"
            state.announce(notice)
            transaction.ping_gm = True
            transaction.messages.append(
                GmNotice(text=f"{notice} /gm adjust, move and set correct the record.", or_post=False)
            )

    async def undo(self, game: int, user_id: int, key: str, era: int | None = None) -> Report:
        """Take back the user's last move, or the last order of a draft if the game has its own `undo`."""
        async with self.tables.transaction(game, key) as transaction:
            seats = transaction.table.require_seats(user_id)
            transaction.table.require_running()
            _require_era(transaction.table, seats[0], era)
            report = Report(transaction.table)
            if command := own_undo(transaction.match, seats):
                _attempt(transaction.match, command, report)
            else:
                report.done.append(await take_back(self.tables, transaction, seats))
        return await self._committed(report, transaction, user_id)

    async def _committed(self, report: Report, transaction: Transaction, user_id: int) -> Report:
        table = await self.computers.caught_up(transaction.table)
        seats = {*transaction.table.seats_of(user_id)}
        requested = {message.seat for message in transaction.messages if isinstance(message, PrivatePrompt)}
        if table is not transaction.table and table.started:
            later = [
                prompt for prompt in table.match.prompts() if prompt.id > transaction.table.match.game.prompts_opened
            ]
            requested |= {seat for prompt in later if prompt.secret for seat in table.match.awaited(prompt.id)}
        return replace(report, table=table, dm_follows=bool(requested & seats))


def open_prompts(table: Table, user_id: int) -> list[int]:
    """The prompts that a user may answer, or answer again."""
    seats = set(table.seats_of(user_id))
    prompts = table.started.prompts() if table.started else []
    return [prompt.id for prompt in prompts if seats & {*table.match.asked(prompt.id)}]


def with_names(table: Table, text: str) -> str:
    """Read a mention of a player as that player's name."""
    names = {str(player.user_id): player.name for player in table.players}
    return re.sub(r"<@!?(\d+)>", lambda mention: names.get(mention[1], mention[0]), text)


async def run_orders(match: Match[Any], table: Table, seats: Sequence[Seat], text: str, origin: Origin) -> Report:
    return await _reading(text, partial(_run_orders, match, table, seats, text, origin))


async def _reading(text: str, work: Callable[[], T]) -> T:
    """Reading and playing a long message can take a second, so that is done in a thread, one message at a time."""
    if len(text) <= _LONGEST_ON_THE_LOOP:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_LONG_ORDERS, work)


def _run_orders(match: Match[Any], table: Table, seats: Sequence[Seat], text: str, origin: Origin) -> Report:
    report = Report(table)
    lines = [with_names(table, line) for line in split_orders(text, table.names)]
    stage = (match.game.round, match.game.phase)
    for number, line in enumerate(lines, 1):
        try:
            if (match.game.round, match.game.phase) != stage:
                raise Refusal(f"A new phase has begun, so {quoted(line)} was not tried.")
            readings = _readings(match, table, seats, line, origin)
        except Refusal as refusal:
            report.refusal = refusal
        else:
            if len(readings) == 1:
                _attempt(match, readings[0].model_copy(update={"origin": origin}), report)
            else:
                report.refusal = Refusal("That could answer more than one question.")
                report.stuck = readings
        if report.refusal:
            report.skipped = len(lines) - number
            break
    return report


def asks_for(match: Match[Any], seat: Seat, origin: Origin) -> dict[int, Ask]:
    """A GM cannot revoke orders, since even a refusal would list them."""
    asks = match.asks(seat)
    if origin is Origin.GM:
        asks[ASIDE] = replace(asks[ASIDE], actions=[action for action in asks[ASIDE].actions if action.key != CANCEL])
    return asks


def _require_era(table: Table, seat: Seat, era: int | None) -> None:
    if era not in (None, table.era(seat)):
        raise Stale(f"{GONE_BACK} /play shows what is open now.")


def _readings(match: Match[Any], table: Table, seats: Sequence[Seat], line: str, origin: Origin) -> list[Command]:
    readings, refusals = [], []
    for seat in seats:
        try:
            readings += read_order(line, seat, asks_for(match, seat, origin), table.names)
        except Refusal as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return [reading for reading in readings if reading.prompt != ASIDE] or readings


def _attempt_with_sequels(match: Match[Any], command: Command, then: Sequence[Sequel], report: Report) -> None:
    stage = (match.game.round, match.game.phase)
    _attempt(match, command, report)
    left = list(then)
    while left and not report.refusal and (match.game.round, match.game.phase) == stage:
        if following := match.sequel(command.seat, left.pop(0)):
            _attempt(match, following, report)
    report.then = left
    if not report.refusal and (finish := match.bare_finish(command)):
        _attempt(match, finish, report)


def _attempt(match: Match[Any], command: Command, report: Report) -> None:
    try:
        report.done.append(match.apply(command))
    except Refusal as refusal:
        report.refusal = refusal
        report.stuck = [command]
