"""Every button, menu and pop-up, routed by its custom id."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord.ext import commands

from bot.cogs import lobby
from bot.cogs.gm.records import confirm_rewind
from bot.cogs.personal import press_privacy
from bot.handlers import forms, pages
from bot.handlers.request import Request, answer
from bot.handlers.standing_orders import show_orders, suggest_move
from bot.handlers.typed_orders import route_order, undo_pressed
from bot.tables.runtime.gm_alerts import A_BUG
from bot.tables.services import Services
from bot.transport.components import modal_of
from bot.ui import field_controls
from bot.ui.custom_id import CustomId, Op
from bot.ui.screen import Screen
from rulesets.kernel import Refusal

log = logging.getLogger(__name__)

_PRESSES = {
    Op.ROUTE: route_order,
    Op.UNDO: undo_pressed,
    Op.REWIND: confirm_rewind,
    Op.PRIVACY: press_privacy,
    Op.ORDERS: show_orders,
    Op.SUGGEST: suggest_move,
}


class Controls(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return
        address = CustomId.parse(data["custom_id"])
        if address and address.op is Op.TYPE and await self._open_box(interaction, address):
            return

        message = interaction.message
        private = interaction.guild_id is None or bool(message and message.flags.ephemeral)

        async def work(request: Request) -> Screen:
            if address is None or address.op is Op.TYPE or (not private and await _strayed(request, address)):
                raise Refusal("That control is out of date, so nothing changed. /play shows what is open now.")
            picked = data["values"] if "values" in data else [*_typed(data)] or [address.value]
            return await _dispatch(request, address, picked, interaction.user.display_name)

        # The board opens beside a panel, since a player needs both at once.
        opens_board = address is not None and address.op is Op.BOARD and not address.value
        await answer(self.services, interaction, work, in_place=private and not opens_board)

    async def _open_box(self, interaction: discord.Interaction, address: CustomId) -> bool:
        # A pop-up has to be the first response, so this one path reads before it acknowledges.
        try:
            form = await forms.open_form(Request.of(self.services, interaction), address)
            box = field_controls.typing_box(form.field(address.field), form.draft, form.table.names)
        except Refusal:
            return False
        except Exception:
            log.exception("A pop-up of game %s could not be made", address.game)
            self.services.alerts.send(address.game, A_BUG)
            return False
        await interaction.response.send_modal(modal_of(address.but(Op.VALUE), *box))
        return True


async def _strayed(request: Request, address: CustomId) -> bool:
    """After a restore or on a new database, the number on an old post's control may be another channel's game."""
    return bool(address.game) and await request.services.tables.read.channel_of(address.game) != request.channel_id


async def _dispatch(request: Request, address: CustomId, picked: Sequence[str], name: str) -> Screen:
    if address.op in forms.OPS:
        return await forms.press(request, address, picked)
    if address.op in pages.OPS:
        return await pages.press(request, address)
    if address.op in _PRESSES:
        return await _PRESSES[address.op](request, address)
    return await lobby.press(request, address, picked[0], name)


def _typed(component: Any) -> Iterator[str]:
    """The text of a pop-up's boxes, however they are nested."""
    if "value" in component:
        yield component["value"] or ""
    for child in component.get("components") or [component.get("component")]:
        if child:
            yield from _typed(child)
