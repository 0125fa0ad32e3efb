"""The GM's overrides. Each checks authority, and each is announced and logged."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.store.rows import Status
from bot.tables.durations import read_duration, spelled
from bot.tables.edit import Edit
from bot.tables.pace import PACES
from bot.tables.play import Report, run_orders, with_names
from bot.tables.table import Table
from bot.tables.tables import Tables
from rulesets.kernel import Choice, Field, Move, Pace, Refusal, Seat, Several, Text, Values, seat_options, strong, who
from rulesets.kernel.fields import Listed
from rulesets.kernel.journal import Origin
from rulesets.kernel.naming import choose
from rulesets.kernel.orders import split_orders
from rulesets.kernel.prompts import Action
from rulesets.kernel.text import literal

LONGEST_REASON = 300
RULING = f"{strong('Ruling:')} "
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

    tables: Tables
    game: int
    user_id: int
    key: str
    reason: str = ""
    manages_server: bool = False

    async def advance(self) -> Table:
        async with self.edit("moves the game on") as edit:
            edit.match.expire([prompt.id for prompt in edit.match.prompts()], "The default is given")
        return edit.table

    async def act_as(self, player: str, text: str) -> Report:
        async with self.edit("gives an order for a player") as edit:
            seat = seat_named(edit.table, player)
            report = run_orders(edit.match, edit.table, [seat], text, Origin.GM)
            if edit.table.rules.open_hands:
                if report.refusal and not report.done:
                    raise report.refusal
            else:
                # A receipt can spell out what the order left unchanged, such as the rest of a doctrine.
                report.done = [literal(line) for line in split_orders(text)[: len(report.done)]]
                if report.refusal:
                    # Whether an order is legal can depend on a hand, so trying one is a kind of peek.
                    game = edit.match.game
                    game.announce(f"An order was refused, which may have shown the GM what {who(seat)} holds.")
                    game.bar_undo()
        report.table = edit.table
        return report

    async def override(self, name: str, arguments: Sequence[str | int]) -> Table:
        async with self.edit(_DEEDS.get(name, "overrides")) as edit:
            action = override_named(edit.table, name)
            awaited = {prompt.id: {*prompt.waiting} for prompt in edit.match.prompts()}
            edit.match.override(Move(action=name, values=filled(edit.table, action, arguments)))
            # Someone whose answer is void needs time to give another.
            edit.drop_deadlines(
                [each.id for each in edit.match.prompts() if {*each.waiting} > awaited.get(each.id, set())]
            )
        return edit.table

    async def rule(self, text: str) -> Table:
        async with self.edit("makes a ruling") as edit:
            edit.match.game.announce(f"{RULING}“{_MESSAGE.clean(with_names(edit.table, text))}”")
        return edit.table

    async def whisper(self, player: str, text: str) -> Table:
        async with self.edit("whispers") as edit:
            seat, message = seat_named(edit.table, player), _MESSAGE.clean(with_names(edit.table, text))
            edit.match.game.announce(f"Only {who(seat)} hears it.")
            edit.match.game.tell((seat,), f"The GM whispers: “{message}”")
        return edit.table

    async def set_pace(self, pace: Pace) -> Table:
        async with self.edit("changes the pace") as edit:
            if pace is edit.table.pace:
                raise Refusal(f"The pace is already: {PACES.show(pace)}.")
            detail = PACES.option(pace).detail.lower()
            edit.match.game.announce(f"Pace: {PACES.show(edit.table.pace)} → {PACES.show(pace)} ({detail}).")
            edit.change(pace=pace, deadlines=())
            edit.match.set_pace(pace)
            edit.ping += edit.table.waiting
        return edit.table

    async def extend(self, time: str) -> Table:
        async with self.edit("gives more time") as edit:
            seconds = read_duration(time)
            if not edit.table.deadlines:
                raise Refusal("This game has no clock. /game pace gives it one.")
            was = min(each.due for each in edit.table.deadlines) - (edit.table.paused_at or edit.now)
            edit.change(
                deadlines=tuple(replace(each, due=each.due + seconds, reminded=()) for each in edit.table.deadlines)
            )
            left = f"{spelled(was)} → {spelled(was + seconds)}"
            edit.match.game.announce(f"Every open deadline moves back by {spelled(seconds)}. Time left: {left}.")
        return edit.table

    async def pause(self) -> Table:
        async with self.edit("pauses the game, and the clocks stop") as edit:
            if edit.table.status is Status.PAUSED:
                raise Refusal("This game is already paused.")
            edit.pause()
        return edit.table

    async def resume(self) -> Table:
        async with self.edit("resumes the game") as edit:
            if edit.table.status is not Status.PAUSED:
                raise Refusal("This game is not paused.")
            edit.resume()
        return edit.table

    async def end(self) -> Table:
        async with self.tables.edit(self.game, self.key) as edit:
            self._require_may_end(edit.table)
            if edit.table.started:
                self.announce(edit, "ends the game, which is scored as it stands")
            edit.end()
        return edit.table

    async def abandon(self) -> None:
        """End a game that cannot be loaded. Its unsent letters go too, or they would hold up the channel's next."""
        async with self.tables.edit_outline(self.game) as edit:
            self._require_may_end(edit.table)
            edit.change(status=Status.FINISHED, phase="finished", waiting=(), deadlines=())
            edit.also.drop_letters(self.game)

    def _require_may_end(self, table: Table) -> None:
        # Otherwise a GM who left the server would block the channel for good.
        if not self.manages_server:
            table.require_gm(self.user_id)
        table.require_unfinished()

    @asynccontextmanager
    async def edit(self, deed: str) -> AsyncIterator[Edit]:
        """Check authority, and announce the deed along with whatever the edit goes on to do."""
        async with self.tables.edit(self.game, self.key) as edit:
            edit.table.require_gm(self.user_id)
            edit.table.require_unfinished()
            edit.change(unattended=0)
            self.announce(edit, deed)
            yield edit

    def announce(self, edit: Edit, deed: str) -> None:
        table = edit.table
        doer = "A co-GM" if self.user_id in table.co_gms else "A server manager" if self.manages_server else "A player"
        doer = "The GM" if self.user_id == table.gm_id else doer
        doer += "".join(f", {who(seat)}," for seat in table.seats_of(self.user_id)[:1])
        reason = self.clean_reason(table)
        edit.match.game.announce(strong(f"{doer} {deed}.") + (f" Reason: “{reason}”" if reason else ""))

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
    raise Refusal(f"{table.rules.title} has nothing to {name}{' now' * (name in ('adjust', 'set'))}.")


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
