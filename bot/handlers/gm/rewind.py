"""`/gm rewind`: a preview, and then the button that goes through with it."""

from dataclasses import replace

from bot.handlers.gm.ending import offer_reopening
from bot.handlers.gm.overrides import gm_here, gm_of
from bot.handlers.request import Request
from bot.store.rows import Status
from bot.tables.gm import rewind
from bot.ui.custom_id import CustomId
from bot.ui.gm.rewind import FRESH, rewind_preview
from bot.ui.screen import Screen
from rulesets.kernel import read


async def preview(request: Request, reason: str, to: str) -> Screen:
    gm = await gm_here(request, reason)
    table = await request.at(gm.game)
    table.require_gm(gm.user_id)
    if table.status is Status.FINISHED:
        return await offer_reopening(request, table)
    reader = gm.tables.read
    point = rewind.point_named(await rewind.points(reader, table), to)
    return rewind_preview(table, await rewind.preview(reader, table, point), gm.clean_reason(table), gm.key)


async def confirm(request: Request, pressed: CustomId) -> Screen:
    table = await request.at(pressed.game)
    table.require_gm(request.user_id)
    table.require_unfinished()
    request.require_posting()
    draft = await request.draft(table.id, pressed.draft)
    point = rewind.Point(read.number(draft.values, "move"), draft.seen)
    gm = replace(gm_of(request, table.id, draft.order), key=pressed.once)
    moves_seen = read.number(draft.values, "undone")
    try:
        await rewind.rewind(gm, point, fresh_dice=pressed.value == FRESH, moves_seen=moves_seen)
    except rewind.Overtaken as refusal:
        table = await request.at(table.id)
        shown = await rewind.preview(gm.tables.read, table, point)
        return rewind_preview(table, shown, draft.order, pressed.once, request.explain(refusal))
    return Screen("✅ Rewound, and announced.")
