"""Plain text in a DM: a word that names a page, or else typed orders."""

from contextlib import suppress
from dataclasses import replace

from bot.handlers import board, forms, pages, reference, standing_orders, typed_orders
from bot.handlers.club import desk
from bot.handlers.reports import reported
from bot.handlers.request import Request
from bot.store.rows import LogRow, ReadMessage, Status
from bot.tables.core.log import read_journal
from bot.tables.core.table import Table
from bot.tables.players.intent import Sent
from bot.tables.services import Services
from bot.ui.custom_id import CustomId, Op
from bot.ui.markdown import fitted, markdown
from bot.ui.panel import panel
from bot.ui.posts import heading
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.engine.journal import Origin, Played
from rulesets.kernel.match import Match
from rulesets.kernel.reading.text.words import unwrapped

_PAGES = (Op.HAND, Op.LOG, Op.STATUS, Op.CATCHUP)
_FRESH_SECONDS = 600


async def answer(request: Request, text: str) -> Screen:
    word = unwrapped(text).removeprefix("/").casefold()
    if word in ("help", "?"):
        return await reference.show_help(request)
    verb, _, rest = word.partition(" ")
    # In a game with no regions to show, "board" may be the verb of an order.
    if verb == Op.BOARD and (not rest or await board.suggest_regions(request, "")):
        return await board.show(request, rest)
    if word in _PAGES:
        return await pages.first_page(request, Op(word))
    if word == "desk":
        return await desk.show(request)
    if word == "orders":
        return await standing_orders.show(request)
    if word == "play":
        return await forms.open_panel(request)
    return await typed_orders.give(request, text)


async def edited(request: Request, earlier: ReadMessage, text: str) -> Screen:
    """A message that made no move is read afresh, as of when it was first sent."""
    row = await request.services.tables.read.move_by_message(earlier.game, earlier.id)
    if row is None:
        sent = request.sent or Sent(earlier.at)
        request.sent = replace(sent, moves={**sent.moves, earlier.game: earlier.moves})
        return await answer(request, text)
    table = await request.at(earlier.game)
    try:
        report = await request.services.moves.amend(table.id, request.user_id, _orders(row), text, request.key)
    except Refusal as refusal:
        table = await request.at(table.id)
        table.require_seat(request.user_id, _orders(row)[0].seat or 0)
        done = await _in_words(request.services, table, row)
        note = f"❌ Your edit was not taken. {markdown(str(refusal), table.names)}\nThat message was played as: {done}"
        return panel(table, request.user_id, note, CustomId(Op.PANEL, once=request.once))
    return reported(request, replace(report, done=[f"Edit taken. {move}" for move in report.done]))


async def deleted(services: Services, earlier: ReadMessage) -> Screen | None:
    """A word only if the message's move is fresh, or its question still open. Tidying up old ones gets none."""
    row = await services.tables.read.move_by_message(earlier.game, earlier.id)
    if row is None:
        return None
    table = await services.tables.get(earlier.game)
    if table.status is Status.FINISHED:
        return None
    still_open = {prompt.id for prompt in table.match.prompts()} & {played.prompt for played in _orders(row)}
    if not still_open and services.tables.now() - row.at > _FRESH_SECONDS:
        return None
    note = f"⚠ Deleting a message does not take back its move: {await _in_words(services, table, row)}"
    return Screen(
        fitted(note, heading(table), "/play shows what stands and can be changed, and /undo may take it back.")
    )


def _orders(row: LogRow) -> list[Played]:
    return [played for played in read_journal(row.journal).played if played.origin is Origin.PERSON]


async def _in_words(services: Services, table: Table, row: LogRow) -> str:
    """A logged move as its receipt had it, or by its verbs where that can no longer be told."""
    first, *later = _orders(row)
    words = first.move.action
    if stored := await services.tables.read.snapshot(table.id, row.move - 1):
        with suppress(Refusal):
            then = Match.load(table.rules, table.content, stored)
            words = then.ask(first.seat or 0, first.prompt).describe(first.move)
    return markdown("; ".join([words, *(played.move.action for played in later)]), table.names)
