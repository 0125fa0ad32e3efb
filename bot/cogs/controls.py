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
        if pressed and pressed.op is Op.TYPE:
            # A pop-up has to be the first response, so this one path reads before it acknowledges.
            box = await controls.typing_box(request_of(interaction, self.services), pressed)
            if box:
                await interaction.response.send_modal(modal_of(pressed.but(Op.VALUE), *box))
                return
        message = interaction.message
        private = interaction.guild_id is None or bool(message and message.flags.ephemeral)
        # The board and the hand open beside a panel, since a player needs both at once.
        opens_beside = pressed is not None and pressed.op in (Op.BOARD, Op.HAND) and not pressed.value
        await respond(
            interaction,
            self.services,
            lambda request: controls.press(request, pressed, entered_in(data), public=not private),
            in_place=private and not opens_beside,
        )
