"""The players' commands, and plain text in DMs."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.handlers import forms
from bot.handlers.pages import first_page, look
from bot.handlers.request import LOST, Request, answer, suggest
from bot.handlers.standing_orders import show_orders
from bot.handlers.typed_orders import give_order
from bot.tables.core.table import Table
from bot.tables.services import Services
from bot.transport.components import view_of
from bot.ui import suggestions
from bot.ui.custom_id import CustomId, Op
from bot.ui.reference import help_screen
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_REPLY_AFTER_SECONDS = (0, 1, 5)


class Play(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(description="Open your private panel")
    async def play(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, _panel)

    @app_commands.command(description="Give a typed order, in private")
    @app_commands.describe(order="Such as: bid 3. Separate several with a semicolon")
    async def do(self, interaction: discord.Interaction, order: str) -> None:
        await self._order(interaction, order)

    @app_commands.command(description="Make or change your secret bid")
    @app_commands.describe(amount="How much to bid")
    async def bid(self, interaction: discord.Interaction, amount: int) -> None:
        await self._order(interaction, f"bid {amount}")

    @app_commands.command(description="Cast or change your secret vote")
    @app_commands.describe(choice="Such as accept or deny. Leave it out to get buttons")
    async def vote(self, interaction: discord.Interaction, choice: str = "") -> None:
        await self._order(interaction, f"vote {choice}")

    @app_commands.command(description="Offer a deal, or counter one")
    @app_commands.describe(terms="Such as: Ann $2 for Ice Planet. Leave it out to get menus")
    async def trade(self, interaction: discord.Interaction, terms: str = "") -> None:
        await self._order(interaction, f"trade {terms}")

    @app_commands.command(description="See and give standing orders, which answer for you so that nobody waits")
    @app_commands.describe(order="Such as: ahead deal, edict. Leave it out to get buttons")
    async def orders(self, interaction: discord.Interaction, order: str = "") -> None:
        await (self._order(interaction, order) if order else answer(self.services, interaction, _orders))

    @app_commands.command(description="Record an ability that the bot does not run, for all to see")
    @app_commands.describe(change="Such as: gain 2g lose 1Y because Zeth theft. Leave it out to get menus")
    async def adjust(self, interaction: discord.Interaction, change: str = "") -> None:
        await self._order(interaction, f"adjust {change}")

    @app_commands.command(description="Tell the GM, in front of the table, that something looks wrong")
    @app_commands.describe(what="What is wrong. Everyone will see this")
    @app_commands.guild_only()
    async def dispute(self, interaction: discord.Interaction, what: str) -> None:
        async def work(request: Request) -> Screen:
            table = await request.here()
            await self.services.moves.dispute(table.id, request.user_id, what, request.key)
            return Screen("✅ The table and the GM have been told. Play goes on unless the GM pauses it.")

        await answer(self.services, interaction, work)

    @app_commands.command(description="See the whole table")
    async def board(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.BOARD)

    @app_commands.command(description="See what you hold")
    async def hand(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.HAND)

    @app_commands.command(name="log", description="Read what has happened")
    async def read_log(self, interaction: discord.Interaction) -> None:
        await look(self.services, interaction, Op.LOG)

    @do.autocomplete("order")
    async def suggest_order(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(
            self.services,
            interaction,
            lambda table: suggestions.orders(table, table.seats_of(interaction.user.id), typed),
        )

    @vote.autocomplete("choice")
    async def suggest_vote(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        def choices(table: Table) -> list[str]:
            orders = suggestions.orders(table, table.seats_of(interaction.user.id), f"vote {typed}")
            votes = (order.removeprefix("vote ").casefold() for order in orders if order.startswith("vote "))
            return list(dict.fromkeys(votes))

        return await suggest(self.services, interaction, choices)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or self.services.admission.ignores(message.author.id):
            return
        with self.services.admission.held():
            await self._answer_dm(message)

    async def _answer_dm(self, message: discord.Message) -> None:
        request = Request(self.services, message.author.id, str(message.id))
        screen = await request.perform(lambda request: _read_dm(request, message.content))
        # Someone who sees no reply would make their move again. The nonce keeps a repeat from showing twice.
        for delay in _REPLY_AFTER_SECONDS:
            await asyncio.sleep(delay)
            files = await request.attachments(screen)
            try:
                await message.channel.send(
                    screen.text, view=view_of(screen), files=files, suppress_embeds=True, nonce=message.id
                )
                return
            except LOST as error:
                log.warning("A DM could not be answered, though any move in it is saved: %s", error)
                if isinstance(error, discord.Forbidden) and error.code:
                    return

    async def _order(self, interaction: discord.Interaction, text: str) -> None:
        await answer(self.services, interaction, lambda request: give_order(request, text))


async def _panel(request: Request) -> Screen:
    return await request.in_one_game(Op.PANEL, lambda table: forms.press(request, CustomId(Op.PANEL, table.id), []))


async def _orders(request: Request) -> Screen:
    return await request.in_one_game(Op.ORDERS, lambda table: show_orders(request, CustomId(Op.ORDERS, table.id)))


async def _read_dm(request: Request, text: str) -> Screen:
    word = text.strip().removeprefix("/").casefold()
    if word in ("help", "?"):
        await request.nearby()
        return help_screen(request.table)
    if word in (Op.BOARD, Op.HAND, Op.LOG, Op.STATUS, Op.CATCHUP):
        return await first_page(request, Op(word))
    if word == Op.ORDERS:
        return await _orders(request)
    return await (_panel(request) if word == "play" else give_order(request, text))
