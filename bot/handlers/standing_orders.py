"""Showing a player's standing orders."""

from bot.handlers.pages import in_one_game
from bot.handlers.request import Request
from bot.ui.custom_id import CustomId, Op
from bot.ui.screen import Screen
from bot.ui.standing_orders import orders_screen


async def show(request: Request) -> Screen:
    return await in_one_game(request, Op.ORDERS, press)


async def press(request: Request, pressed: CustomId) -> Screen:
    return orders_screen(await request.at(pressed.game), request.user_id, request.once, pressed.seat)
