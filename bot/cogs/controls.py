"""Every button, menu and pop-up, routed by its custom id."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord.ext import commands

from bot.cogs import lobby, looking, moves
from bot.cogs.advice import show_orders, suggest_move
from bot.cogs.gm_records import confirm_rewind
from bot.cogs.orders import route_order, undo_pressed
from bot.cogs.personal import press_privacy
from bot.cogs.rendering import modal_of
from bot.cogs.visit import Visit, answer
from bot.tables.alarms import A_BUG
from bot.tables.house import House
from bot.ui import editors
from bot.ui.address import Address, Op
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
    def __init__(self, house: House) -> None:
        self.house = house

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return
        address = Address.parse(data["custom_id"])
        if address and address.op is Op.TYPE and await self._open_box(interaction, address):
            return

        message = interaction.message
        private = interaction.guild_id is None or bool(message and message.flags.ephemeral)

        async def work(visit: Visit) -> Screen:
            if address is None or address.op is Op.TYPE or (not private and await _strayed(visit, address)):
                raise Refusal("That control is out of date, so nothing changed. /play shows what is open now.")
            picked = data["values"] if "values" in data else [*_typed(data)] or [address.value]
            return await _dispatch(visit, address, picked, interaction.user.display_name)

        # The board opens beside a panel, since a player needs both at once.
        opens_board = address is not None and address.op is Op.BOARD and not address.value
        await answer(self.house, interaction, work, in_place=private and not opens_board)

    async def _open_box(self, interaction: discord.Interaction, address: Address) -> bool:
        # A pop-up has to be the first response, so this one path reads before it acknowledges.
        try:
            form = await moves.open_form(Visit.of(self.house, interaction), address)
            box = editors.typing_box(form.field(address.field), form.draft, form.table.names)
        except Refusal:
            return False
        except Exception:
            log.exception("A pop-up of game %s could not be made", address.game)
            self.house.alarms.sound(address.game, A_BUG)
            return False
        await interaction.response.send_modal(modal_of(address.but(Op.VALUE), *box))
        return True


async def _strayed(visit: Visit, address: Address) -> bool:
    """After a restore or on a new database, the number on an old post's control may be another channel's game."""
    return bool(address.game) and await visit.house.tables.read.channel_of(address.game) != visit.channel_id


async def _dispatch(visit: Visit, address: Address, picked: Sequence[str], name: str) -> Screen:
    if address.op in moves.OPS:
        return await moves.press(visit, address, picked)
    if address.op in looking.OPS:
        return await looking.press(visit, address)
    if address.op in _PRESSES:
        return await _PRESSES[address.op](visit, address)
    return await lobby.press(visit, address, picked[0], name)


def _typed(component: Any) -> Iterator[str]:
    """The text of a pop-up's boxes, however they are nested."""
    if "value" in component:
        yield component["value"] or ""
    for child in component.get("components") or [component.get("component")]:
        if child:
            yield from _typed(child)
