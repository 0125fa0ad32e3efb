"""A player whom a DM has not reached: they are pinged in the channel instead, and get their time back.

Whether someone is awaited in a window is their secret, and only those who are awaited are sent its DM. So what
becomes of that DM must change nothing that the table can see of one player alone.
"""

from dataclasses import dataclass

from bot.store.rows import Obstacle, OutboxRow, Status
from bot.tables.core.deadlines import longest_blur
from bot.tables.core.messages import MESSAGES, OutboxMessage, PrivatePrompt, seat_lane
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from rulesets.kernel import Seat, who
from rulesets.kernel.prompts.actions import Prompt

NOT_GETTING_THROUGH = "Not all of my DMs are getting through. Press Your move to see what is asked."
_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Untold:
    """A prompt that awaits someone who has had neither its DM nor a ping in place of that."""

    row: OutboxRow
    message: PrivatePrompt
    prompt: Prompt
    ping_at: float


async def untold(tables: Repository, table: Table, seat: Seat) -> list[Untold]:
    found = []
    for row in await tables.read.messages_in(seat_lane(table, seat)):
        message = MESSAGES.validate_json(row.body)
        if isinstance(message, PrivatePrompt) and not message.pinged and (prompt := awaiting(table, message)):
            # Until passes given ahead of time are in, a ping would show that somebody had given none.
            wait = longest_blur(table.pace) if prompt.anonymous else _PATIENCE_SECONDS
            found.append(Untold(row, message, prompt, row.at + wait))
    return found


def awaiting(table: Table, message: PrivatePrompt) -> Prompt | None:
    if table.started is None or not table.match.awaits(message.seat, message.prompt):
        return None
    return next(prompt for prompt in table.match.prompts() if prompt.id == message.prompt)


def is_of_a_window(table: Table, message: OutboxMessage) -> bool:
    """A prompt that has closed counts, since it may have been one."""
    if not isinstance(message, PrivatePrompt):
        return False
    prompts = table.started.prompts() if table.started else []
    return not any(prompt.id == message.prompt and not prompt.anonymous for prompt in prompts)


async def ping_instead(tables: Repository, game: int, seat: Seat) -> float | None:
    """Ping for each prompt whose DM has been waited for long enough. Return when the next will have been."""
    later = []
    async with tables.transaction(game) as transaction:
        table = transaction.table
        for missed in await untold(tables, table, seat):
            if missed.ping_at > transaction.now:
                later.append(missed.ping_at)
                continue
            prompt = missed.prompt
            transaction.make_up(prompts=[prompt.id])
            # Another player's DM may have failed too, and a second ping would count those who are awaited.
            for other in table.match.asked(prompt.id):
                for same in await untold(tables, table, other):
                    if same.prompt.id == prompt.id:
                        pinged = same.message.model_copy(update={"pinged": True})
                        transaction.also.rewrite_message(same.row.id, pinged.model_dump_json())
            called = table.match.asked(prompt.id) if prompt.anonymous else prompt.waiting
            transaction.post(NOT_GETTING_THROUGH, called)
    return min(later, default=None)


async def note_closed(tables: Repository, game: int, seat: Seat) -> None:
    async with tables.transaction(game) as transaction:
        table = transaction.table
        # Without a shared server every DM fails, which says nothing of anyone's settings.
        if table.players[seat].dms_closed or table.obstacle is Obstacle.REMOVED:
            return
        if table.status in (Status.RUNNING, Status.PAUSED):
            transaction.change_player(seat, dms_closed=True)
            transaction.post(f"I cannot DM {who(seat)}. Press Your move to open your private view instead.", [seat])


async def note_open(tables: Repository, game: int, seat: Seat) -> None:
    async with tables.transaction(game) as transaction:
        transaction.change_player(seat, dms_closed=False)
