"""`/game`."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import Cog, typed_so_far
from bot.cogs.lengths import Line, Phrase
from bot.handlers import autocomplete, elsewhere, lobby, pages, practice
from bot.handlers.club import server
from bot.transport.autocomplete import Choices
from bot.transport.requests import is_member
from bot.ui.custom_id import CustomId, Op

_PACE = "live, post, none, or a time for each move such as 90m or 48h"
_BANK = "Spare time for each player, for the whole game, such as 3d"
_THREAD = "Give the game a thread of its own. Default: as this server has chosen"
_LEVELS = [
    app_commands.Choice(name="Smart: plays to win", value="smart"),
    app_commands.Choice(name="Basic: an easy opponent", value="basic"),
]


class Games(Cog, commands.GroupCog, group_name="game", group_description="Create, join and find games"):
    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        ruleset="Which game to play",
        pace=_PACE,
        options="Such as rounds=4. The lobby has menus too",
        pack="This server's own cards or maps, from /pack upload",
        thread=_THREAD,
        start_at="Start by itself once this many players are seated",
        bank=_BANK,
        gm="False has you step down at the start, and the players vote instead",
    )
    async def create(
        self,
        interaction: discord.Interaction,
        ruleset: Phrase,
        pace: Phrase = "live",
        options: Line = "",
        pack: Phrase = "",
        thread: bool | None = None,
        start_at: int = 0,
        bank: Phrase = "",
        gm: bool = True,
    ) -> None:
        wishes = lobby.Wishes(pace, bank, start_at, gm, thread)
        await self.respond(interaction, lobby.create, ruleset, options, pack, wishes)

    @app_commands.command(description="Learn a game against computer players, with hints and no clock")
    @app_commands.describe(
        ruleset="Which game to learn",
        players="How many seats, yours included",
        options="Such as rounds=4",
        level="How well the computers play. Default: smart",
        guided="A ten-minute lesson. Default: only if this game is new to you",
        thread=_THREAD,
    )
    @app_commands.choices(level=_LEVELS)
    async def practice(
        self,
        interaction: discord.Interaction,
        ruleset: Phrase,
        players: int | None = None,
        options: Line = "",
        level: str = "",
        guided: bool | None = None,
        thread: bool | None = None,
    ) -> None:
        await self.respond(interaction, practice.start, ruleset, players, options, level, guided, thread)

    @app_commands.command(name="add-bot", description="Seat computer players in this channel's lobby (GM)")
    @app_commands.describe(count="How many. Default: 1", level="How well they play. Default: smart")
    @app_commands.choices(level=_LEVELS)
    async def add_bot(self, interaction: discord.Interaction, count: int = 1, level: str = "smart") -> None:
        await self.respond(interaction, lobby.add_computers, count, level)

    @app_commands.command(description="Change the options of this channel's lobby (GM)")
    @app_commands.describe(options="Such as rounds=4. The lobby has menus too")
    async def options(self, interaction: discord.Interaction, options: Line) -> None:
        await self.respond(interaction, lobby.set_options, options)

    @app_commands.command(description="Take a seat in this channel's lobby, or a vacant one in its game")
    async def join(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, lobby.join)

    @app_commands.command(name="open", description="See this server's open lobbies and vacant seats")
    async def list_open(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, server.openings, CustomId(Op.OPEN))

    @app_commands.command(description="Leave the lobby. In play, concede or give your seat to someone else")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, lobby.leave)

    @app_commands.command(description="Start the game (GM)")
    async def start(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, lobby.press_here, Op.START)

    @app_commands.command(description="Change how long a move may take, even in play (GM)")
    @app_commands.describe(
        pace=f"{_PACE}. Open clocks start again", reason="Shown to the table", bank=f"{_BANK}, or none"
    )
    async def pace(
        self, interaction: discord.Interaction, pace: Phrase = "", reason: Line = "", bank: Phrase = ""
    ) -> None:
        await self.respond(interaction, lobby.set_pace, pace, bank, reason)

    @app_commands.command(description="See who is awaited, and until when")
    async def status(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, pages.first_page, Op.STATUS)

    @app_commands.command(name="list", description="See your games, and which are waiting for you")
    async def list_games(self, interaction: discord.Interaction) -> None:
        await self.respond(interaction, pages.first_page, Op.GAMES)

    @app_commands.command(description="Bring a game to this channel from another, or from one that has gone (GM)")
    @app_commands.describe(game="Which game, if you run several", reason="Shown to the table")
    async def move(
        self,
        interaction: discord.Interaction,
        game: app_commands.Range[str, 0, 100] = "",
        reason: app_commands.Range[str, 0, 300] = "",
    ) -> None:
        await self.respond(interaction, elsewhere.move_here, game, reason, partial(is_member, interaction.guild))

    @app_commands.command(description="Get any of your games as a file, even one that has no channel")
    @app_commands.describe(game="Which game, if you have several", full="Include all secrets (GM). The table is told")
    async def record(
        self, interaction: discord.Interaction, game: app_commands.Range[str, 0, 100] = "", full: bool = False
    ) -> None:
        await self.respond(interaction, elsewhere.record, game, full)

    @move.autocomplete("game")
    async def suggest_movable(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, elsewhere.suggest_movable, typed)

    @record.autocomplete("game")
    async def suggest_recorded(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, elsewhere.suggest_recorded, typed)

    @create.autocomplete("ruleset")
    @practice.autocomplete("ruleset")
    async def suggest_ruleset(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.rulesets, typed)

    @create.autocomplete("pace")
    @pace.autocomplete("pace")
    async def suggest_pace(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.paces, typed)

    @create.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.packs, typed, typed_so_far(interaction, "ruleset"))
