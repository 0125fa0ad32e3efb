"""The GM changes who plays and who runs the game."""

from dataclasses import dataclass

from bot.handlers.gm.overrides import DONE, gm_here
from bot.handlers.request import Request
from bot.tables.gm import seating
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
        await seating.substitute(gm, player, user.id, user.name)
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
    await seating.take_over(await gm_here(request, reason), request.user_name)
    return DONE
