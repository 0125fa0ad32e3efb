"""Running a handler for any front end: the user's limit first, and something to show whatever happens."""

import logging
from collections.abc import Awaitable, Callable

from bot.handlers.request import Request
from bot.handlers.web.panels import with_way_in
from bot.store.batch import Batch
from bot.store.errors import is_disk_fault
from bot.tables.runtime.gm_alerts import A_BUG, CANNOT_SAVE
from bot.ui.markdown import fitted
from bot.ui.screen import Screen
from rulesets.kernel import Refusal

log = logging.getLogger(__name__)

Handler = Callable[[Request], Awaitable[Screen]]

_OUR_FAULT = "❌ Something went wrong on my side, and the host's log has the details. /play shows where you stand."
_UNSAVED = "❌ I could not save that, so nothing changed: the host's disk is full or failing. Try again later."
_DISK_FAULT = "❌ The host's disk is full or failing, so I could not finish that. /play shows where you stand."


async def run(request: Request, handler: Handler) -> Screen:
    try:
        await admit(request)
        await _refresh_name(request)
        screen = with_way_in(request, await handler(request))
        await _store_drafts(request, screen)
    except Refusal as refusal:
        return Screen(fitted("", request.explain(refusal)))
    except Exception as error:
        return Screen(apologise(request, error))
    return screen


async def admit(request: Request) -> None:
    request.services.admission.admit(request.user_id)
    if not request.queued:
        await request.services.dm_gaps.before_request(request.user_id, request.channel_id)


async def _refresh_name(request: Request) -> None:
    """A DM carries no server nickname. A name that cannot be saved must not stop the request, which may be the cure."""
    if request.channel_id is None or not request.user_name:
        return
    try:
        await request.services.lobby.refresh_name(request.channel_id, request.user_id, request.user_name)
    except Exception as error:
        log.warning("A player's new name could not be saved: %r", error)


async def _store_drafts(request: Request, screen: Screen) -> None:
    batch = Batch()
    for game, draft in screen.drafts:
        if draft.token:
            batch.draft(game, draft.token, draft.model_dump_json())
    if (form := screen.resumed_by) and request.table:
        batch.open_draft(form.game, form.seat, str(form), request.table.moves)
    if screen.typed_to and request.table and (seats := request.table.seats_of(request.user_id)):
        batch.open_control(request.table.id, seats[0], str(screen.typed_to), request.table.moves)
    if batch.statements:
        await request.services.tables.write(batch)


def apologise(request: Request, error: Exception) -> str:
    game = request.table.id if request.table else request.game
    log.error("A request failed in game %s", game, exc_info=error)
    if game:
        request.services.alerts.send(game, CANNOT_SAVE if is_disk_fault(error) else A_BUG)
    if not is_disk_fault(error):
        return _OUR_FAULT
    return _UNSAVED if game in request.services.tables.unsaved else _DISK_FAULT
