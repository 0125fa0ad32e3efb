"""`/web`: the ways in to the browser board."""

from bot.handlers.pages import in_one_game
from bot.handlers.request import Request
from bot.tables.core.table import Table
from bot.tables.players.links import COOKIE_DAYS, LINK_MINUTES
from bot.ui.custom_id import CustomId, Op
from bot.ui.posts import heading
from bot.ui.screen import Button, Screen, in_rows
from rulesets.kernel import Refusal

_SIGN_OUT, _OPEN, _CLOSE = "out", "open", "close"
_OFF = "This bot's host has not turned the browser board on. They can, by setting SPACEGM_WEB_URL and SPACEGM_WEB_PORT."


async def show(request: Request) -> Screen:
    _require_on(request)
    return await in_one_game(request, Op.WEB, press)


async def press(request: Request, pressed: CustomId) -> Screen:
    _require_on(request)
    table, links, user = await request.at(pressed.game), request.services.links, request.user_id
    table.require_started()
    if pressed.value == _SIGN_OUT:
        await links.sign_out(table.id, user)
        text = "✅ Your links to this game no longer work, and every browser is signed out."
    elif pressed.value == _OPEN:
        text = (
            f"Spectators' link: <{await links.for_spectators(table.id, user)}>\n"
            f"-# Share it as you like. It shows only what is public, and lasts {COOKIE_DAYS} days."
        )
    elif pressed.value == _CLOSE:
        await links.close_to_spectators(table.id, user)
        text = "✅ The spectators' link no longer works."
    elif table.seats_of(user):
        text = (
            f"## [Open your board](<{await links.for_player(table.id, user)}>)\n"
            "Pinch, tap and move there. Moves are posted here as usual.\n"
            f"-# Keep it to yourself: whoever opens it plays your seat. It works once, within {LINK_MINUTES} minutes, "
            f"and that browser then stays signed in for {COOKIE_DAYS} days."
        )
    elif user in table.gms:
        text = "You have no seat here. A spectators' link shows the public board to anyone who has it."
    else:
        raise Refusal("You are not playing in this game. Its GM can make a spectators' link, with /web.")
    return Screen(f"{heading(table)}\n{text}", in_rows(await _buttons(request, table)))


def _require_on(request: Request) -> None:
    if not request.services.links.address:
        raise Refusal(_OFF)


async def _buttons(request: Request, table: Table) -> list[Button]:
    here, buttons = CustomId(Op.WEB, table.id), []
    if table.seats_of(request.user_id):
        buttons += [Button("New link", here), Button("Sign out everywhere", here.but(value=_SIGN_OUT))]
    if request.user_id in table.gms:
        is_open = await request.services.links.has_spectators(table.id)
        buttons.append(
            Button("Replace the spectators' link" if is_open else "Make a spectators' link", here.but(value=_OPEN))
        )
        if is_open:
            buttons.append(Button("Turn it off", here.but(value=_CLOSE), "danger"))
    return buttons
