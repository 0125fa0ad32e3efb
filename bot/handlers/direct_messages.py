"""Plain text in a DM: a word that names a page, or else typed orders."""

from bot.handlers import forms, pages, reference, standing_orders, typed_orders
from bot.handlers.request import Request
from bot.ui.custom_id import Op
from bot.ui.screen import Screen

_PAGES = (Op.BOARD, Op.HAND, Op.LOG, Op.STATUS, Op.CATCHUP)


async def answer(request: Request, text: str) -> Screen:
    word = text.strip().removeprefix("/").casefold()
    if word in ("help", "?"):
        return await reference.show_help(request)
    if word in _PAGES:
        return await pages.first_page(request, Op(word))
    if word == "orders":
        return await standing_orders.show(request)
    if word == "play":
        return await forms.open_panel(request)
    return await typed_orders.give(request, text)
