"""The GM's overrides. Each checks authority, and each is announced and logged."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.store.rows import Outcome, Pause, Proposal, Status
from bot.tables.core.deadlines import Timing
from bot.tables.core.durations import read_duration, spelled
from bot.tables.core.messages import VoteCard
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.players.report import Report
from bot.tables.players.typed import run_orders, with_names
from rulesets.kernel import Choice, Field, Move, Refusal, Seat, Several, Text, Values, seat_options, strong, who
from rulesets.kernel.display.markup import literal
from rulesets.kernel.engine.journal import GM_DEED, RULING, Origin
from rulesets.kernel.errors import Stale
from rulesets.kernel.parsing.line import split_orders
from rulesets.kernel.parsing.matching import choose
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Listed

LONGEST_REASON = 300
RULING_LABEL = f"{strong('Ruling:')} "
_MESSAGE = Text("text", "The text", 1000)
_DEEDS = {
    "draw": "draws from a deck",
    "stack": "stacks a deck",
    "shuffle": "shuffles a deck",
    "void": "voids a bid or answer",
    "reopen": "reopens a question",
    "call-bid": "calls for bids",
    "call-vote": "calls a vote",
}


@dataclass(frozen=True)
class Gm:
    """One request from someone who claims to be a game's GM, or with `by_vote` what its players have voted for."""

    tables: Repository
    game: int
    user_id: int
    key: str
    reason: str = ""
    manages_server: bool = False
    by_vote: bool = False

    async def advance(self) -> Table:
        async with self.transaction("moves the game on") as transaction:
            transaction.match.expire([prompt.id for prompt in transaction.match.prompts()], "The default is given")
        return transaction.table

    async def act_as(self, player: str, text: str) -> Report:
        async with self.transaction("gives an order for a player") as transaction:
            seat = seat_named(transaction.table, player)
            report = await run_orders(transaction.match, transaction.table, [seat], text, Origin.GM)
            if transaction.table.rules.open_hands:
                if report.refusal and not report.done:
                    raise report.refusal
            else:
                # A receipt can spell out what the order left unchanged, such as the rest of a doctrine.
                report.done = [
                    literal(line) for line in split_orders(text, transaction.table.names)[: len(report.done)]
                ]
                if report.refusal:
                    # Whether an order is legal can depend on a hand, so trying one is a kind of peek.
                    game = transaction.match.game
                    game.announce(f"An order was refused, which may have shown the GM what {who(seat)} holds.")
                    game.bar_undo()
        report.table = transaction.table
        return report

    async def override(self, name: str, arguments: Sequence[str | int]) -> Table:
        async with self.transaction(_DEEDS.get(name, "overrides")) as transaction:
            action = override_named(transaction.table, name)
            _override(transaction, Move(action=name, values=filled(transaction.table, action, arguments)))
        return transaction.table

    async def override_with(self, moves: Sequence[Move], deed: str = "") -> Table:
        """Several overrides as one, so that all are made or none."""
        async with self.transaction(deed or _DEEDS.get(moves[0].action, "overrides")) as transaction:
            for move in moves:
                _override(transaction, move)
        return transaction.table

    async def settle(self, move: int, ruling: str) -> Table:
        """Close the dispute that this move raised."""
        async with self.transaction("settles a dispute") as transaction:
            disputes = [dispute for dispute in await self.tables.read.club.disputes(self.game) if dispute.move == move]
            if not disputes:
                raise Stale("That dispute has been settled already.")
            game = transaction.match.game
            game.announce(f"It was raised by {who(disputes[0].seat)}: “{disputes[0].text}”")
            if ruling:
                game.announce(f"{RULING_LABEL}“{_MESSAGE.clean(with_names(transaction.table, ruling))}”", kind=RULING)
            transaction.also.settle_dispute(self.game, move)
            transaction.ping.append(disputes[0].seat)
        return transaction.table

    async def rule(self, text: str) -> Table:
        async with self.transaction("makes a ruling") as transaction:
            ruling = _MESSAGE.clean(with_names(transaction.table, text))
            transaction.match.game.announce(f"{RULING_LABEL}“{ruling}”", kind=RULING)
        return transaction.table

    async def whisper(self, player: str, text: str) -> Table:
        async with self.transaction("whispers") as transaction:
            seat = seat_named(transaction.table, player)
            message = _MESSAGE.clean(with_names(transaction.table, text))
            transaction.match.game.announce(f"Only {who(seat)} hears it.")
            transaction.match.game.tell((seat,), f"The GM whispers: “{message}”")
        return transaction.table

    async def set_pace(self, timing: Timing | None, bank: int | None = None) -> Table:
        """What is None stays as it is."""
        async with self.transaction("changes the pace") as transaction:
            table, game = transaction.table, transaction.match.game
            if timing in (None, table.timing) and bank in (None, table.bank_seconds):
                raise Refusal(f"The pace is already: {table.timing.label}.")
            if bank is not None and bank != table.bank_seconds:
                was, now = (spelled(seconds) if seconds else "none" for seconds in (table.bank_seconds, bank))
                game.announce(f"Each player's time bank: {was} → {now}, less what they have used.")
                transaction.change(bank_seconds=bank)
            if timing and timing != table.timing:
                game.announce(f"Pace: {table.timing.label} → {timing.described}.")
                transaction.change(pace=timing.pace, move_seconds=timing.seconds, deadlines=())
                transaction.match.set_pace(timing.pace)
                transaction.ping += transaction.table.waiting
        return transaction.table

    async def extend(self, time: str) -> Table:
        async with self.transaction("gives more time") as transaction:
            seconds = read_duration(time)
            if not transaction.table.deadlines:
                raise Refusal("This game has no clock. /game pace gives it one.")
            deadlines = transaction.table.deadlines
            clock_time = transaction.table.paused_at or transaction.now
            was = min(deadline.due for deadline in deadlines) - clock_time
            later = [replace(deadline, due=deadline.due + seconds, reminded=()) for deadline in deadlines]
            transaction.change(deadlines=tuple(later))
            left = f"{spelled(was)} → {spelled(was + seconds)}"
            transaction.match.game.announce(f"Every open deadline moves back by {spelled(seconds)}. Time left: {left}.")
        return transaction.table

    async def pause(self) -> Table:
        async with self.transaction("pauses the game, and the clocks stop") as transaction:
            if transaction.table.pause is Pause.GM:
                raise Refusal("This game is already paused.")
            transaction.pause(Pause.VOTE if self.by_vote else Pause.GM, self.clean_reason(transaction.table))
        return transaction.table

    async def resume(self) -> Table:
        async with self.transaction("resumes the game") as transaction:
            if transaction.table.status is not Status.PAUSED:
                raise Refusal("This game is not paused.")
            transaction.resume()
        return transaction.table

    @asynccontextmanager
    async def transaction(self, deed: str) -> AsyncIterator[Transaction]:
        """Check authority, and announce the deed along with whatever the transaction goes on to do."""
        async with self.unchecked() as transaction:
            if not self.by_vote:
                transaction.table.require_gm(self.user_id)
            transaction.table.require_unfinished()
            transaction.change(unattended=0)
            self.announce(transaction, deed)
            yield transaction

    @asynccontextmanager
    async def unchecked(self) -> AsyncIterator[Transaction]:
        """A transaction whose caller checks authority. A vote is spent by it, and a GM's deed answers a claim."""
        by = None if self.by_vote else self.user_id
        async with self.tables.transaction(self.game, self.key, by=by) as transaction:
            motion = transaction.table.motion
            if self.by_vote:
                if motion is None or motion.outcome is not Outcome.CARRIED:
                    raise Stale("That vote has been carried out already.")
                close_motion(transaction, Outcome.DONE)
            elif self.user_id in transaction.table.gms and _is_claimed(transaction.table):
                close_motion(transaction, Outcome.LOST)
            yield transaction

    def announce(self, transaction: Transaction, deed: str) -> None:
        table = transaction.table
        if self.by_vote:
            transaction.match.game.announce(strong(f"The table, by vote, {deed}."), kind=GM_DEED)
            return
        doer = self._role(table)
        if seats := table.seats_of(self.user_id):
            doer += f", {who(seats[0])},"
        text = strong(f"{doer} {deed}.")
        if reason := self.clean_reason(table):
            text += f" Reason: “{reason}”"
        transaction.match.game.announce(text, kind=GM_DEED if self.user_id in table.gms else "")

    def _role(self, table: Table) -> str:
        if self.user_id == table.gm_id:
            return "The GM"
        if self.user_id in table.co_gms:
            return "A co-GM"
        return "A server manager" if self.manages_server else "A player"

    def clean_reason(self, table: Table) -> str:
        reason = literal(with_names(table, self.reason))
        if len(reason) > LONGEST_REASON:
            raise Refusal(f"A reason can have at most {LONGEST_REASON} characters.")
        return reason


def close_motion(transaction: Transaction, outcome: Outcome) -> None:
    assert transaction.table.motion
    motion = replace(transaction.table.motion, outcome=outcome)
    transaction.change(motion=motion)
    transaction.messages.append(VoteCard(motion=motion))


def _is_claimed(table: Table) -> bool:
    return bool(table.motion and (table.motion.proposal, table.motion.outcome) == (Proposal.CLAIM, Outcome.OPEN))


def _override(transaction: Transaction, move: Move) -> None:
    awaited = {prompt.id: {*prompt.waiting} for prompt in transaction.match.prompts()}
    transaction.match.override(move)
    # Someone whose answer is void needs time to give another.
    prompts = transaction.match.prompts()
    transaction.drop_deadlines([prompt.id for prompt in prompts if {*prompt.waiting} > awaited.get(prompt.id, set())])


def players_of(table: Table) -> Choice:
    return Choice("player", "Players", seat_options(range(len(table.players))))


def seat_named(table: Table, name: str) -> Seat:
    return int(choose(with_names(table, name), players_of(table), table.names))


def override_named(table: Table, name: str) -> Action:
    for action in table.match.overrides().actions:
        if action.key == name:
            return action
    when = " now" if name in ("adjust", "set") else ""
    raise Refusal(f"{table.rules.title} has nothing to {name}{when}.")


def filled(table: Table, action: Action, arguments: Sequence[str | int]) -> Values:
    """Put a slash command's arguments into an action's fields, in order. An empty one was left out."""
    values: Values = {}
    for argument, field in zip(arguments, action.fields(values), strict=False):
        typed = with_names(table, argument) if isinstance(argument, str) else argument
        values[field.key] = field.blank() if typed == "" and field.optional else field.clean(_read(table, field, typed))
    return values


def _read(table: Table, field: Field, typed: str | int) -> object:
    if isinstance(field, Several):
        return [choose(name, field, table.names) for name in str(typed).split(",") if name.strip()]
    if not isinstance(field, Listed):
        return typed
    if typed != "":
        return choose(str(typed), field, table.names)
    if len(offered := field.offered()) != 1:
        raise field.refusal("Say which.")
    return offered[0].value
