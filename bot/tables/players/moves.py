"""Players' moves, by control or typed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.store.rows import Dispute
from bot.tables.core.messages import GmNotice, Offer, PrivatePrompt
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.players.intent import Doubtful, Intent, Sent
from bot.tables.players.report import Report, attempt
from bot.tables.players.typed import first_commands, lines_in, off_the_loop, read_for, run_orders, with_names
from bot.tables.players.undo import own_undo, take_back
from bot.tables.runtime.computer_seats import ComputerSeats, due
from rulesets.kernel import Command, Refusal, Seat, Text, strong, who
from rulesets.kernel.engine.journal import ASIDE, Origin, Played
from rulesets.kernel.errors import Stale
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.guides import Sequel
from rulesets.kernel.reading.outcome import Reading, Verdict
from rulesets.kernel.reading.reader import read_line

MOST_DISPUTES = 10
GONE_BACK = "The game has gone back since that was shown, so nothing changed."
_COMPLAINT = Text("text", "What looks wrong", 500)

Prepare = Callable[[Report], None]
"""It may be given the report while the move is still being saved, so it must show it to nobody."""


@dataclass(frozen=True)
class Moves:
    tables: Repository
    computers: ComputerSeats

    async def move(
        self,
        game: int,
        user_id: int,
        command: Command,
        key: str,
        era: int | None = None,
        then: Sequence[Sequel] = (),
        prepare: Prepare | None = None,
    ) -> Report:
        """With `era`, only if that is still the seat's."""
        async with self.tables.transaction(game, key, by=user_id) as transaction:
            transaction.table.require_seat(user_id, command.seat)
            transaction.table.require_running()
            _require_era(transaction.table, command.seat, era)
            report = Report(transaction.table)
            attempt(transaction.match, command, report, then)
            if not report.refusal and (finish := transaction.match.bare_finish(command)):
                attempt(transaction.match, finish, report)
            _prepare_meanwhile(transaction, report, user_id, prepare)
        return await self._committed(report, transaction, user_id)

    async def order(
        self,
        game: int,
        user_id: int,
        text: str,
        key: str,
        meant_for: Collection[int] = (),
        sent: Sent | None = None,
        prepare: Prepare | None = None,
    ) -> Report:
        """Carry out typed orders. With `meant_for`, only if one of those prompts is still open.

        With `sent`, text that may have been meant for something else is refused as `Doubtful`.
        """
        async with self.tables.transaction(game, key, by=user_id) as transaction:
            seats = transaction.table.require_seats(user_id)
            transaction.table.require_running()
            seen = transaction.table.match
            if meant_for and not any(prompt.id in meant_for for prompt in seen.prompts()):
                raise Stale("That game has moved on since you typed this, so nothing changed.")
            if sent:
                await self._require_plain(transaction.before or transaction.table, user_id, text, sent)
            report = await run_orders(transaction.match, transaction.table, seats, text, Origin.PERSON, seen)
            _prepare_meanwhile(transaction, report, user_id, prepare)
        return await self._committed(report, transaction, user_id)

    async def _require_plain(self, table: Table, user_id: int, text: str, sent: Sent) -> None:
        try:
            await self.intent(table, user_id, text, sent).require_plain()
        except Doubtful:
            # A probable reading is about to be shown for confirming in any case.
            if (await _first_reading(table, user_id, text, table.match)).sure:
                raise

    def intent(self, table: Table, user_id: int, text: str, sent: Sent) -> Intent:
        async def readings(match: Match[Any]) -> list[Command]:
            return first_commands(await _first_reading(table, user_id, text, match))

        return Intent(self.tables.read, table, table.seats_of(user_id), sent, readings)

    async def amend(self, game: int, user_id: int, earlier: Sequence[Played], text: str, key: str) -> Report:
        """Put a typed answer in the place of `earlier`, if that is an answer which still stands and can be changed."""
        async with self.tables.transaction(game, key, by=user_id) as transaction:
            table, match = transaction.table, transaction.match
            table.require_running()
            seat, prompt = earlier[-1].seat or 0, earlier[-1].prompt
            table.require_seat(user_id, seat)
            first, *more = lines_in(table, text)
            if more or len(earlier) > 1:
                raise Refusal("An edit can only put one order in the place of one.")
            if prompt == ASIDE or prompt not in match.asks(seat) or not match.given(seat, prompt):
                raise Refusal("That move can no longer be changed by an edit.")
            if match.given(seat, prompt) != earlier[-1].move:
                raise Refusal("You have given another answer since.")
            asks = {prompt: match.ask(seat, prompt)}
            reading = await off_the_loop(first, partial(read_line, match, seat, first, table.names, asks))
            if reading.refusal:
                raise reading.refusal
            if reading.verdict is not Verdict.DO or reading.rivals or reading.sequels:
                raise Refusal("I could not be sure of its meaning. Send it as a new message, and I will ask.")
            report = Report(table, [match.apply(reading.orders[0].command)])
        return await self._committed(report, transaction, user_id)

    async def dispute(self, game: int, user_id: int, text: str, key: str) -> None:
        """Tell the table and the GM of a discrepancy. Play goes on, even from a pause, as the GM sees fit."""
        async with self.tables.transaction(game, key, by=user_id) as transaction:
            seat = transaction.table.require_seats(user_id)[0]
            transaction.table.require_unfinished()
            complaint = _COMPLAINT.clean(with_names(transaction.table, text))
            state = transaction.match.game
            if state.disputes.count(seat) >= MOST_DISPUTES:
                raise Refusal(f"You have raised {MOST_DISPUTES} disputes this round, which is the most. Ask the GM.")
            state.disputes.append(seat)
            notice = f"{strong('Dispute.')} {who(seat)}, in {transaction.table.stage}: “{complaint}”"
            state.announce(notice)
            transaction.also.dispute(game, Dispute(transaction.table.moves + 1, seat, complaint))
            transaction.ping_gm = True
            transaction.messages.append(
                GmNotice(text=f"{notice} /gm adjust, move and set correct the record.", or_post=False, offer=Offer.DESK)
            )

    async def undo(self, game: int, user_id: int, key: str, era: int | None = None) -> Report:
        """Take back the user's last move, or the last order of a draft if the game has its own `undo`."""
        async with self.tables.transaction(game, key, by=user_id) as transaction:
            seats = transaction.table.require_seats(user_id)
            transaction.table.require_running()
            _require_era(transaction.table, seats[0], era)
            report = Report(transaction.table)
            if command := own_undo(transaction.match, seats):
                attempt(transaction.match, command, report)
            else:
                report.done.append(await take_back(self.tables, transaction, seats))
        return await self._committed(report, transaction, user_id)

    async def _committed(self, report: Report, transaction: Transaction, user_id: int) -> Report:
        return _at(await self.computers.caught_up(transaction.table), report, transaction, user_id)


def _prepare_meanwhile(transaction: Transaction, report: Report, user_id: int, prepare: Prepare | None) -> None:
    def work() -> None:
        # A reply waits for the computer's moves, so one that was prepared now would not be used.
        if prepare and not due(transaction.table):
            prepare(_at(transaction.table, report, transaction, user_id))

    transaction.meanwhile = prepare and work


def _at(table: Table, report: Report, transaction: Transaction, user_id: int) -> Report:
    """The report as of `table`, which is the transaction's or a later one."""
    seats = {*transaction.table.seats_of(user_id)}
    requested = {message.seat for message in transaction.messages if isinstance(message, PrivatePrompt)}
    if table is not transaction.table and table.started:
        later = [prompt for prompt in table.match.prompts() if prompt.id > transaction.table.match.game.prompts_opened]
        requested |= {seat for prompt in later if prompt.secret for seat in table.match.awaited(prompt.id)}
    return replace(report, table=table, dm_follows=bool(requested & seats))


def open_prompts(table: Table, user_id: int) -> list[int]:
    """The prompts that a user may answer, or answer again."""
    seats = set(table.seats_of(user_id))
    prompts = table.started.prompts() if table.started else []
    return [prompt.id for prompt in prompts if seats & {*table.match.asked(prompt.id)}]


async def _first_reading(table: Table, user_id: int, text: str, match: Match[Any]) -> Reading:
    """Of several orders, the first is the one that counts. The others were typed to follow it."""
    first = lines_in(table, text)[0]
    return await off_the_loop(first, partial(read_for, match, table, table.seats_of(user_id), first, Origin.PERSON))


def _require_era(table: Table, seat: Seat, era: int | None) -> None:
    if era not in (None, table.era(seat)):
        raise Stale(f"{GONE_BACK} /play shows what is open now.")
