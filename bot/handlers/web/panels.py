"""A panel's button for the browser board, which it has only where the host has turned that on."""

from dataclasses import replace

from bot.handlers.request import Request
from bot.ui import limits
from bot.ui.custom_id import CustomId, Op
from bot.ui.screen import Button, Menu, Screen, size_of


def with_way_in(request: Request, screen: Screen) -> Screen:
    """Put a button for the browser board beside a panel's own for the board and the hand, if there is room."""
    if not (request.services.links.address and request.table and screen.rows):
        return screen
    *above, last = screen.rows
    if isinstance(last, Menu) or not {Op.BOARD, Op.HAND} <= {button.custom_id.op for button in last}:
        return screen
    if len(last) == limits.BUTTONS_PER_ROW or size_of(screen.rows) >= limits.CONTROLS:
        return screen
    return replace(screen, rows=[*above, [*last, Button("Browser", CustomId(Op.WEB, request.table.id))]])
