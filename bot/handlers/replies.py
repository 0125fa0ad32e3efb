"""Text that answers the last thing a player was shown: "yes" at a confirmation, or the value that a form asks for."""

from dataclasses import dataclass

from bot.handlers.request import Request
from bot.store.batch import Batch
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Op
from bot.ui.forms.form import CANCEL, Form
from rulesets.kernel import Refusal
from rulesets.kernel.reading import answers


@dataclass(frozen=True)
class Reply:
    """The control that some text stands for, and what it picks."""

    pressed: CustomId
    picked: str = ""
    overtaken: bool = False
    """Another question has been put to the player since, and the text may be for that."""


async def awaited_control(request: Request, table: Table) -> tuple[CustomId, int] | None:
    """With the game's last move when it was shown. A move of the player's own ends the wait."""
    read, seats = request.services.tables.read, table.seats_of(request.user_id)
    if not seats or not (found := await read.open_control(table.id, seats[0])):
        return None
    control, move = CustomId.parse(found[0]), found[1]
    if control is None or await read.last_move_by(table.id, seats, table.moves) > move:
        return None
    return control, move


async def forget(request: Request, table: Table) -> None:
    """The player has turned to something else."""
    seats = table.seats_of(request.user_id)
    if seats and await request.services.tables.read.open_control(table.id, seats[0]):
        await request.services.tables.write(Batch().drop_open_control(table.id, seats[0]))


async def reply_in(request: Request, table: Table, text: str) -> Reply | None:
    found = await awaited_control(request, table)
    if found is None:
        return None
    control, move = found
    overtaken = move < table.moves and _is_asked_something_else(table, request.user_id, control)
    if answers.is_cancelling(text):
        return Reply(CustomId(Op.PANEL, table.id, control.seat, control.prompt, value=CANCEL), overtaken=overtaken)
    if control.op is not Op.VALUE:
        return Reply(control, overtaken=overtaken) if answers.is_confirming(text) else None
    try:
        asked = Form(table, control, await request.draft(table.id, control.draft)).field(control.field)
    except Refusal:
        return None
    value = answers.value_for(asked, text, table.names)
    return None if value is None else Reply(control, value, overtaken)


def _is_asked_something_else(table: Table, user_id: int, control: CustomId) -> bool:
    seats = set(table.seats_of(user_id))
    others = (prompt for prompt in table.match.prompts() if prompt.id != control.prompt)
    return any(seats.intersection(table.match.awaited(prompt.id)) for prompt in others)
