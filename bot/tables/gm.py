"""The GM's overrides. Each checks authority, and each is announced and logged."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.store.rows import Status
from bot.tables.edit import Edit
from bot.tables.play import Report, run_orders, with_names
from bot.tables.table import Table
from bot.tables.tables import Tables
from rulesets.kernel import Choice, Move, Refusal, Seat, Values, seat_options, strong
from rulesets.kernel.fields import Listed
from rulesets.kernel.journal import Origin
from rulesets.kernel.naming import choose
from rulesets.kernel.prompts import Action
from rulesets.kernel.text import literal

LONGEST_REASON = 300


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
        async with self._edit("moves the game on") as edit:
            edit.match.expire([prompt.id for prompt in edit.match.prompts()], "The default is given")
        return edit.table

    async def act_as(self, player: str, text: str) -> Report:
        async with self._edit("gives an order for a player") as edit:
            report = run_orders(edit.match, edit.table, [seat_named(edit.table, player)], text, Origin.GM)
            if report.refusal and not report.done:
                raise report.refusal
        report.table = edit.table
        return report

    async def override(self, name: str, arguments: Sequence[str | int]) -> Table:
        async with self._edit("overrides") as edit:
            action = override_named(edit.table, name)
            edit.match.override(Move(action=name, values=filled(edit.table, action, arguments)))
        return edit.table

    async def pause(self) -> Table:
        async with self._edit("pauses the game, and the clocks stop") as edit:
            if edit.table.status is Status.PAUSED:
                raise Refusal("This game is already paused.")
            edit.pause()
        return edit.table

    async def resume(self) -> Table:
        async with self._edit("resumes the game") as edit:
            if edit.table.status is not Status.PAUSED:
                raise Refusal("This game is not paused.")
            edit.resume()
        return edit.table

    async def end(self) -> Table:
        async with self.tables.edit(self.game, self.key) as edit:
            # Otherwise a GM who left the server would block the channel for good.
            if not self.manages_server:
                edit.table.require_gm(self.user_id)
            edit.table.require_unfinished()
            if edit.table.started:
                self._announce(edit, "ends the game, which is scored as it stands")
            edit.end()
        return edit.table

    @asynccontextmanager
    async def _edit(self, deed: str) -> AsyncIterator[Edit]:
        async with self.tables.edit(self.game, self.key) as edit:
            edit.table.require_gm(self.user_id)
            edit.table.require_unfinished()
            self._announce(edit, deed)
            yield edit

    def _announce(self, edit: Edit, deed: str) -> None:
        doer = "The GM" if self.user_id == edit.table.gm_id else "A server manager"
        reason = literal(with_names(edit.table, self.reason))
        if len(reason) > LONGEST_REASON:
            raise Refusal(f"A reason can have at most {LONGEST_REASON} characters.")
        edit.match.game.announce(strong(f"{doer} {deed}.") + (f" Reason: “{reason}”" if reason else ""))


def players_of(table: Table) -> Choice:
    return Choice("player", "Players", seat_options(range(len(table.players))))


def seat_named(table: Table, name: str) -> Seat:
    return int(choose(with_names(table, name), players_of(table), table.names))


def override_named(table: Table, name: str) -> Action:
    for action in table.match.overrides().actions:
        if action.key == name:
            return action
    raise Refusal(f"{table.rules.title} has nothing to {name}.")


def filled(table: Table, action: Action, arguments: Sequence[str | int]) -> Values:
    """Put a slash command's arguments into an action's fields, in order."""
    values: Values = {}
    for argument, field in zip(arguments, action.fields(values), strict=False):
        named = choose(with_names(table, str(argument)), field, table.names) if isinstance(field, Listed) else argument
        values[field.key] = field.clean(named)
    return values
