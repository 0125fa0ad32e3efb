"""The yardstick: a discord.py `/bid` that makes one durable commit and replies."""

import asyncio
import os

import aiosqlite
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def main() -> None:
    Route.BASE = os.environ["SPACEGM_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["SPACEGM_GATEWAY_URL"])
    asyncio.run(_serve(os.environ["DISCORD_TOKEN"]))


async def _serve(token: str) -> None:
    async with aiosqlite.connect("bare.db") as database, discord.Client(intents=discord.Intents(guilds=True)) as client:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bids (user INTEGER, amount INTEGER)"
        )

        @discord.app_commands.CommandTree(client).command(description="Bid")
        async def bid(interaction: discord.Interaction, amount: int) -> None:
            await database.execute("INSERT INTO bids VALUES (?, ?)", (interaction.user.id, amount))
            await database.commit()
            await interaction.response.send_message(f"✅ Bid ${amount}", ephemeral=True)

        await client.start(token)
