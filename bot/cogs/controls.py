"""The one listener for every button, menu and pop-up."""

from typing import Any

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.handlers import controls
from bot.transport.components import entered_in, modal_of
from bot.transport.requests import request_of
from bot.transport.respond import respond
from bot.ui.custom_id import CustomId, Op


class Controls(Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return
        pressed = CustomId.parse(data["custom_id"])
        entered = entered_in(data)
        if pressed and controls.may_open_popup(pressed):
            # A pop-up has to be the first response, so this one path reads before it acknowledges.
            popup = await controls.popup_for(request_of(interaction, self.services), pressed, entered)
            if popup:
                await interaction.response.send_modal(modal_of(popup))
                return
        message = interaction.message
        private = interaction.guild_id is None or bool(message and message.flags.ephemeral)
        # The board and the hand open beside a panel, since a player needs both at once.
        opens_beside = pressed is not None and pressed.op in (Op.BOARD, Op.HAND) and not pressed.value
        await respond(
            interaction,
            self.services,
            lambda request: controls.press(request, pressed, entered, public=not private),
            in_place=private and not opens_beside,
        )
