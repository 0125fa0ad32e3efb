"""The GM's overrides. Each checks authority, and each is announced and logged."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.store.rows import Pause, Status
from bot.tables.core.deadlines import PACES
from bot.tables.core.durations import read_duration, spelled
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.core.transaction import Transaction
from bot.tables.players.report import Report
from bot.tables.players.typed import run_orders, with_names
from rulesets.kernel import Choice, Field, Move, Pace, Refusal, Seat, Several, Text, Values, seat_options, strong, who
from rulesets.kernel.display.markup import literal
from rulesets.kernel.engine.journal import GM_DEED, RULING, Origin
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
    """One request from someone who claims to be a game's GM."""

    tables: Repository
    game: int
    user_id: int
    key: str
    reason: str = ""
    manages_server: bool = False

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
            awaited = {prompt.id: {*prompt.waiting} for prompt in transaction.match.prompts()}
            transaction.match.override(Move(action=name, values=filled(transaction.table, action, arguments)))
            # Someone whose answer is void needs time to give another.
            transaction.drop_deadlines(
                [
                    prompt.id
                    for prompt in transaction.match.prompts()
                    if {*prompt.waiting} > awaited.get(prompt.id, set())
                ]
            )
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

    async def set_pace(self, pace: Pace) -> Table:
        async with self.transaction("changes the pace") as transaction:
            if pace is transaction.table.pace:
                raise Refusal(f"The pace is already: {PACES.show(pace)}.")
            detail = PACES.option(pace).detail.lower()
            transaction.match.game.announce(
                f"Pace: {PACES.show(transaction.table.pace)} → {PACES.show(pace)} ({detail})."
            )
            transaction.change(pace=pace, deadlines=())
            transaction.match.set_pace(pace)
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
            transaction.pause(Pause.GM, self.clean_reason(transaction.table))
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
        async with self.tables.transaction(self.game, self.key) as transaction:
            transaction.table.require_gm(self.user_id)
            transaction.table.require_unfinished()
            transaction.change(unattended=0)
            self.announce(transaction, deed)
            yield transaction

    def announce(self, transaction: Transaction, deed: str) -> None:
        table = transaction.table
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
