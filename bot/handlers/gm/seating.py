"""The GM changes who plays and who runs the game."""

from dataclasses import dataclass

from bot.handlers.gm.overrides import DONE, gm_here, gm_of
from bot.handlers.request import Request
from bot.tables.club import moderation
from bot.tables.gm import seating
from bot.tables.gm.overrides import Gm
from bot.ui.custom_id import CustomId
from bot.ui.screen import Screen
from rulesets.kernel import Refusal


@dataclass(frozen=True)
class NamedUser:
    id: int
    name: str
    is_bot: bool

    def require_person(self) -> None:
        if self.is_bot:
            raise Refusal("That is a bot. Name a person.")


async def substitute(request: Request, reason: str, player: str, user: NamedUser | None) -> Screen:
    """With no user, a caretaker takes the seat."""
    gm = await gm_here(request, reason)
    if user is None:
        await seating.seat_caretaker(gm, player)
    else:
        user.require_person()
        table = await seating.substitute(gm, player, user.id, user.name)
        if any(seated.offered_to == user.id for seated in table.players):
            return Screen("✅ They have been asked, in the channel. The seat is theirs once they accept.")
    return DONE


async def add_co_gm(request: Request, reason: str, user: NamedUser) -> Screen:
    gm = await gm_here(request, reason)
    user.require_person()
    await seating.add_co_gm(gm, user.id, user.name)
    return DONE


async def remove_co_gm(request: Request, reason: str, user: NamedUser) -> Screen:
    gm = await gm_here(request, reason)
    user.require_person()
    await seating.remove_co_gm(gm, user.id, user.name)
    return DONE


async def hand_over(request: Request, reason: str, user: NamedUser) -> Screen:
    gm = await gm_here(request, reason)
    user.require_person()
    await seating.hand_over(gm, user.id, user.name)
    return DONE


async def take_over(request: Request, reason: str) -> Screen:
    return await _take_over(request, await gm_here(request, reason))


async def press_take_over(request: Request, pressed: CustomId) -> Screen:
    await request.at(pressed.game)
    request.require_posting()
    return await _take_over(request, gm_of(request, pressed.game, ""))


async def _take_over(request: Request, gm: Gm) -> Screen:
    table = await request.at(gm.game)
    if table.seats_of(gm.user_id) and not gm.manages_server:
        await moderation.call_roll(gm.tables, gm.game, table.gms)
        if (await request.at(gm.game)).gm_id == gm.user_id != table.gm_id:
            # The role has just passed to them, from a GM who has gone.
            return DONE
    await seating.take_over(gm, request.user_name)
    return DONE
