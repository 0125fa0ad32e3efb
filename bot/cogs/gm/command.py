"""`/gm`, which is one command in four parts. Discord allows it 25 subcommands, where a group counts as one."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.gm.corrections import Corrections
from bot.cogs.gm.records import Records
from bot.cogs.gm.seating import Seating
from bot.cogs.gm.table import AtTheTable


@app_commands.guild_only()
class GameMaster(
    Corrections,
    AtTheTable,
    Seating,
    Records,
    commands.GroupCog,
    group_name="gm",
    group_description="The GM's overrides, all announced",
):
    """The four parts, joined."""
