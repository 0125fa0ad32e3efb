"""The players' commands."""

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.cogs.lengths import Orders, Paragraph, Phrase
from bot.handlers import autocomplete, board, forms, pages, personal, standing_orders, typed_orders
from bot.transport.autocomplete import Choices
from bot.ui.custom_id import Op


class Play(Cog):
    @app_commands.command(description="Open your private panel")
    async def play(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, forms.open_panel)

    @app_commands.command(description="Give a typed order, in private")
    @app_commands.describe(order="Such as: bid 3. Separate several with a semicolon")
    async def do(self, interaction: discord.Interaction, order: Orders) -> None:
        await self.respond(interaction, typed_orders.give, order)

    @app_commands.command(description="Make or change your secret bid")
    @app_commands.describe(amount="How much to bid")
    async def bid(self, interaction: discord.Interaction, amount: int) -> None:
        await self.respond(interaction, typed_orders.give, f"bid {amount}")

    @app_commands.command(description="Cast or change your secret vote")
    @app_commands.describe(choice="Such as accept or deny. Leave it out to get buttons")
    async def vote(self, interaction: discord.Interaction, choice: Orders = "") -> None:
        await self.respond(interaction, typed_orders.give, f"vote {choice}")

    @app_commands.command(description="Offer a deal, or counter one")
    @app_commands.describe(terms="Such as: Ann $2 for Ice Planet. Leave it out to get menus")
    async def trade(self, interaction: discord.Interaction, terms: Orders = "") -> None:
        await self.respond(interaction, typed_orders.give, f"trade {terms}")

    @app_commands.command(description="See and give standing orders, which answer for you so that nobody waits")
    @app_commands.describe(order="Such as: ahead deal, edict. Leave it out to get buttons")
    async def orders(self, interaction: discord.Interaction, order: Orders = "") -> None:
        if order:
            await self.respond(interaction, typed_orders.give, order)
        else:
            await self.respond(interaction, standing_orders.show)

    @app_commands.command(description="Record an ability that the bot does not run, for all to see")
    @app_commands.describe(change="Such as: gain 2g lose 1Y because Zeth theft. Leave it out to get menus")
    async def adjust(self, interaction: discord.Interaction, change: Orders = "") -> None:
        await self.respond(interaction, typed_orders.give, f"adjust {change}")

    @app_commands.command(description="Tell the GM, in front of the table, that something looks wrong")
    @app_commands.describe(what="What is wrong. Everyone will see this")
    @app_commands.guild_only()
    async def dispute(self, interaction: discord.Interaction, what: Paragraph) -> None:
        await self.respond(interaction, personal.dispute, what)

    @app_commands.command(name="board", description="See the whole table, or one place or player closely")
    @app_commands.describe(show="A place or a player. Default: the whole table")
    async def show_board(self, interaction: discord.Interaction, show: Phrase = "") -> None:
        await self.respond(interaction, board.show, show)

    @app_commands.command(description="See what you hold")
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, pages.first_page, Op.HAND)

    @app_commands.command(name="log", description="Read what has happened")
    async def read_log(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, pages.first_page, Op.LOG)

    @do.autocomplete("order")
    async def suggest_order(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.orders, typed)

    @show_board.autocomplete("show")
    async def suggest_region(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, board.suggest_regions, typed)

    @vote.autocomplete("choice")
    async def suggest_vote(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.votes, typed)
