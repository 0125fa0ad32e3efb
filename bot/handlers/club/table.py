"""The buttons under notices: taking and leaving seats, voting, and keeping an idle table."""

from bot.handlers.request import Request
from bot.tables.club import upkeep, votes
from bot.tables.core import idling
from bot.tables.players import seats
from bot.ui.club import notices
from bot.ui.custom_id import CustomId
from bot.ui.markdown import relative
from bot.ui.panel import panel
from bot.ui.screen import Screen


async def press_seat(request: Request, pressed: CustomId) -> Screen:
    game, tables, user = (await request.at(pressed.game)).id, request.services.tables, request.user_id
    request.require_posting()
    # Leaving and coming back each make a post.
    request.services.notices.admit(user, tables.now())
    if pressed.action == notices.DECLINE:
        await seats.decline(tables, game, user, request.key)
        return Screen("✅ You have turned it down.")
    if pressed.action == notices.GIVE_UP:
        await seats.give_up(tables, game, user, request.key)
        return Screen("✅ Your seat is open to anyone. Until somebody takes it, /back gives it back to you.")
    wanted = pressed.seat if pressed.seat >= 0 else None
    table = await seats.take(tables, game, user, request.user_name, request.key, wanted)
    request.table = table = await request.services.computers.caught_up(table)
    return panel(
        table, user, "✅ The seat is yours. /catchup and /log tell you what has happened, and /rules the rules."
    )


async def press_ballot(request: Request, pressed: CustomId) -> Screen:
    await request.at(pressed.game)
    request.require_posting()
    aye = pressed.value == notices.AYE
    motion = await votes.cast(request.services.tables, pressed.game, request.user_id, pressed.field, aye=aye)
    return notices.vote_receipt(await request.at(pressed.game), motion)


async def press_keep(request: Request, pressed: CustomId) -> Screen:
    await request.at(pressed.game)
    until = idling.idle_until(await upkeep.keep(request.services.tables, pressed.game, request.user_id))
    return Screen(f"✅ Kept. If it stays quiet, I will ask again {relative(until)}." if until else "✅ Kept.")
