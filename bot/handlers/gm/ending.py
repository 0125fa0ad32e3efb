"""`/gm end`, which asks first, and what can follow it: reopening the game, or publishing its seed."""

from dataclasses import replace

from bot.handlers.gm import overrides
from bot.handlers.gm.overrides import gm_of
from bot.handlers.request import Request
from bot.store.rows import Status
from bot.tables.core.repository import Unreadable
from bot.tables.core.table import Table
from bot.tables.gm import ending
from bot.ui.custom_id import CustomId, Op
from bot.ui.gm import confirmations
from bot.ui.posts import reopen_button, seed_buttons
from bot.ui.screen import Button, Screen


async def ask(request: Request, reason: str) -> Screen:
    try:
        table = await request.here()
    except Unreadable as trouble:
        table = await request.services.tables.outline(trouble.game)
    return question(request, table, reason)


async def confirm(request: Request, pressed: CustomId) -> Screen:
    reason = (await request.draft(pressed.game, pressed.draft)).order
    gm = replace(gm_of(request, pressed.game, reason), key=pressed.once)
    try:
        await request.at(pressed.game)
    except Unreadable:
        table = await gm.tables.outline(pressed.game)
        if pressed.action != confirmations.UNREADABLE:
            return question(request, table, reason)
        await ending.abandon(gm)
        text = "✅ I could not load that game, so it has ended with no score. The channel is free."
        return Screen(text, [[reopen_button(table)]])
    try:
        table = await ending.end(gm, lobby_only=pressed.action == confirmations.LOBBY)
    except ending.Started as refusal:
        return question(request, await request.at(pressed.game), reason, request.explain(refusal))
    if not table.started:
        return Screen("✅ The lobby is closed.", [[reopen_button(table)]])
    return Screen("✅ Ended, and announced. Publish the seed when you are sure.", [seed_buttons(table)])


async def resume(request: Request, reason: str) -> Screen:
    table = await request.here()
    if table.status is Status.FINISHED:
        return await _reopen(request, table, reason)
    return await overrides.resume(request, reason)


async def reopen(request: Request, reason: str, prompt: str) -> Screen:
    """The game, if it has been ended, and otherwise one of its questions."""
    table = await request.here()
    if table.status is Status.FINISHED:
        return await _reopen(request, table, reason)
    return await overrides.override(request, reason, "reopen", prompt)


async def press_reopen(request: Request, pressed: CustomId) -> Screen:
    return await _reopen(request, await request.at(pressed.game), "")


async def offer_reopening(request: Request, table: Table) -> Screen:
    await ending.require_reopenable(gm_of(request, table.id, ""), table)
    text = "This game has been ended. Reopen it to take that back, and then `/gm rewind` can go further."
    return Screen(text, [[reopen_button(table)]])


async def press_publish(request: Request, pressed: CustomId) -> Screen:
    table = await request.at(pressed.game)
    gm = gm_of(request, table.id, "")
    if pressed.action != confirmations.CONFIRMED:
        await ending.require_publishable(gm, table)
        return confirmations.before_publishing(table, request.once)
    await ending.publish(replace(gm, key=pressed.once))
    return Screen("✅ The seed is published.", [[Button("Record", CustomId(Op.RECORD, table.id))]])


def question(request: Request, table: Table, reason: str, note: str = "") -> Screen:
    gm = gm_of(request, table.id, reason)
    ending.require_may_end(gm, table)
    gm.clean_reason(table)
    return confirmations.before_ending(table, reason, request.once, note)


async def _reopen(request: Request, table: Table, reason: str) -> Screen:
    request.require_posting()
    await ending.reopen(gm_of(request, table.id, reason))
    return Screen("✅ Reopened, as it stood.")
