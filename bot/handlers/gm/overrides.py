"""The GM corrects the position, keeps play moving, and speaks to the table."""

from bot.handlers.request import Request
from bot.tables.core.deadlines import Timing
from bot.tables.gm.overrides import Gm
from bot.ui.markdown import fitted
from bot.ui.receipts import receipt
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.errors import Unconfirmed

DONE = Screen("✅ Done, and announced.")


def gm_of(request: Request, game: int, reason: str) -> Gm:
    return Gm(request.services.tables, game, request.user_id, request.key, reason, request.manages_server)


async def gm_here(request: Request, reason: str, *, must_post: bool = True) -> Gm:
    """Without `must_post`, the deed is allowed even where the bot cannot announce it."""
    table = await request.here()
    if must_post:
        request.require_posting()
    return gm_of(request, table.id, reason)


async def override(request: Request, reason: str, name: str, *arguments: str | int) -> Screen:
    gm = await gm_here(request, reason)
    await gm.override(name, arguments)
    return DONE


async def advance(request: Request, reason: str) -> Screen:
    gm = await gm_here(request, reason)
    await gm.advance()
    return DONE


async def act_as(request: Request, reason: str, player: str, order: str) -> Screen:
    gm = await gm_here(request, reason)
    try:
        report = await gm.act_as(player, order)
    except Unconfirmed as warning:
        raise Refusal(f"{warning} To go ahead, begin the order with: anyway") from None
    return Screen(fitted(receipt(report)))


async def pause(request: Request, reason: str) -> Screen:
    gm = await gm_here(request, reason, must_post=False)
    await gm.pause()
    return DONE


async def resume(request: Request, reason: str) -> Screen:
    gm = await gm_here(request, reason)
    await gm.resume()
    return DONE


async def extend(request: Request, reason: str, time: str) -> Screen:
    gm = await gm_here(request, reason)
    await gm.extend(time)
    return DONE


async def set_pace(request: Request, reason: str, timing: Timing | None, bank: int | None) -> Screen:
    gm = await gm_here(request, reason)
    await gm.set_pace(timing, bank)
    return DONE


async def rule(request: Request, reason: str, text: str) -> Screen:
    gm = await gm_here(request, reason)
    await gm.rule(text)
    return DONE


async def whisper(request: Request, reason: str, player: str, text: str) -> Screen:
    gm = await gm_here(request, reason)
    await gm.whisper(player, text)
    return DONE
