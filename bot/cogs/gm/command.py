"""`/gm`, which is one command in four parts. Discord allows it 25 subcommands, where a group counts as one."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.gm.corrections import Overrides
from bot.cogs.gm.records import Records
from bot.cogs.gm.seating import People
from bot.cogs.gm.table import AtTheTable
from bot.tables.services import Services


@app_commands.guild_only()
class GameMaster(
    Overrides,
    AtTheTable,
    People,
    Records,
    commands.GroupCog,
    group_name="gm",
    group_description="The GM's overrides, all announced",
):
    def __init__(self, services: Services) -> None:
        self.services = services
