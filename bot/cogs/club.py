"""`/desk`, `/stats`, `/leaderboard` and `/server`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import Cog
from bot.cogs.gm.seating import named
from bot.cogs.lengths import Phrase
from bot.handlers import autocomplete
from bot.handlers.club import desk, results, server
from bot.transport.autocomplete import Choices

_WHICH_GAME = "Which game. Default: all of them"


class _ChannelId(app_commands.Transformer[discord.Client]):
    """Of the kinds that a game can be played in or under. Discord's own schema lacks one that discord.py would add."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.forum]

    async def transform(self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


class Club(Cog):
    @app_commands.command(name="desk", description="See who is holding things up, with the GM's buttons or the votes")
    async def show_desk(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, desk.show)

    @app_commands.command(description="See a player's results and ratings on this server")
    @app_commands.describe(player="Whose. Default: yours", ruleset=_WHICH_GAME)
    @app_commands.guild_only()
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None, ruleset: Phrase = ""
    ) -> None:
        await self.respond(interaction, results.stats, named(player) if player else None, ruleset)

    @app_commands.command(description="See this server's players by rating")
    @app_commands.describe(ruleset=_WHICH_GAME)
    @app_commands.guild_only()
    async def leaderboard(self, interaction: discord.Interaction, ruleset: Phrase = "") -> None:
        await self.respond(interaction, results.leaderboard, ruleset)

    @stats.autocomplete("ruleset")
    @leaderboard.autocomplete("ruleset")
    async def suggest_ruleset(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.rulesets, typed)


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Server(Cog, commands.GroupCog, group_name="server", group_description="Who may open games here, and where"):
    @app_commands.command(description="See this server's settings, and who is barred")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, server.show)

    @app_commands.command(description="Choose who may open games")
    @app_commands.describe(role="Only those with it, and managers. Leave it out for anyone")
    async def creators(self, interaction: discord.Interaction, role: discord.Role | None = None) -> None:
        await self.respond(interaction, server.set_creators, role.id if role else 0)

    @app_commands.command(description="List a channel in which games may be opened. With none listed, any will do")
    @app_commands.describe(
        channel="Its threads count with it. Leave it out to empty the list", allowed="False takes it off the list"
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        channel: app_commands.Transform[int, _ChannelId] = 0,
        allowed: bool = True,
    ) -> None:
        await self.respond(interaction, server.set_channel, channel or None, allowed)

    @app_commands.command(description="Choose whether each new game gets a thread of its own")
    @app_commands.describe(default="Whoever opens a game can still choose otherwise")
    async def threads(self, interaction: discord.Interaction, default: bool) -> None:
        await self.respond(interaction, server.set_threads, default)

    @app_commands.command(description="Take someone out of this server's games, and keep them out")
    @app_commands.describe(user="Their seats are opened to others")
    async def bar(self, interaction: discord.Interaction, user: discord.User) -> None:
        await self.respond(interaction, server.bar, named(user))

    @app_commands.command(description="Let someone who was barred play again")
    @app_commands.describe(user="Whom to let back")
    async def unbar(self, interaction: discord.Interaction, user: discord.User) -> None:
        await self.respond(interaction, server.unbar, named(user))
