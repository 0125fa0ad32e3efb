"""The `/gm` commands that keep play moving: clocks, acting for a player, and speaking to the table."""

import discord
from discord import app_commands

from bot.cogs.base import typed_so_far
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.lengths import Line, Orders, Paragraph, Phrase
from bot.handlers.gm import autocomplete, ending, overrides
from bot.transport.autocomplete import Choices

_AMONG = "Names, with commas. Default: everyone"


class AtTheTable(GmCog):
    call = app_commands.Group(name="call", description="Run a sealed bid or vote of your own")

    @app_commands.command(description="Give the default answer for everyone who is awaited, once")
    @app_commands.describe(reason=REASON)
    async def advance(self, interaction: discord.Interaction, reason: Line = "") -> None:
        await self.respond(interaction, overrides.advance, reason)

    @app_commands.command(name="act-as", description="Give a typed order for a player")
    @app_commands.describe(player="Whose move it is", order="As they would type it after /do", reason=REASON)
    async def act_as(self, interaction: discord.Interaction, player: Phrase, order: Orders, reason: Line = "") -> None:
        await self.respond(interaction, overrides.act_as, reason, player, order)

    @app_commands.command(description="Stop the clocks and all moves")
    @app_commands.describe(reason=REASON)
    async def pause(self, interaction: discord.Interaction, reason: Line = "") -> None:
        await self.respond(interaction, overrides.pause, reason)

    @app_commands.command(description="Continue a paused or ended game, with the time that was left")
    @app_commands.describe(reason=REASON)
    async def resume(self, interaction: discord.Interaction, reason: Line = "") -> None:
        await self.respond(interaction, ending.resume, reason)

    @app_commands.command(description="End the game and score it as it stands, or close the lobby. Asks first")
    @app_commands.describe(reason=REASON)
    async def end(self, interaction: discord.Interaction, reason: Line = "") -> None:
        await self.respond(interaction, ending.ask, reason)

    @app_commands.command(description="Move every open deadline back")
    @app_commands.describe(time="Such as 2d, 36 hours or 1h30", reason=REASON)
    async def extend(self, interaction: discord.Interaction, time: Phrase, reason: Line = "") -> None:
        await self.respond(interaction, overrides.extend, reason, time)

    @app_commands.command(description="Put a ruling on the record")
    @app_commands.describe(text="The ruling", reason=REASON)
    async def ruling(self, interaction: discord.Interaction, text: Paragraph, reason: Line = "") -> None:
        await self.respond(interaction, overrides.rule, reason, text)

    @app_commands.command(description="Tell one player something. The table learns only that you did")
    @app_commands.describe(player="Whom to tell", text="What only they will read", reason=REASON)
    async def whisper(
        self, interaction: discord.Interaction, player: Phrase, text: Paragraph, reason: Line = ""
    ) -> None:
        await self.respond(interaction, overrides.whisper, reason, player, text)

    @call.command(name="bid", description="Take sealed bids for anything, and reveal them together")
    @app_commands.describe(prize="What is bid for", most="The highest bid. Default: 99", players=_AMONG, reason=REASON)
    async def call_bid(
        self, interaction: discord.Interaction, prize: Line, most: int = 99, players: Line = "", reason: Line = ""
    ) -> None:
        await self.override(interaction, reason, "call-bid", prize, most, players)

    @call.command(name="vote", description="Take a sealed vote on anything")
    @app_commands.describe(
        question="What to vote on", choices="With commas. Default: Yes, No", players=_AMONG, reason=REASON
    )
    async def call_vote(
        self,
        interaction: discord.Interaction,
        question: Line,
        choices: Line = "",
        players: Line = "",
        reason: Line = "",
    ) -> None:
        await self.override(interaction, reason, "call-vote", question, choices, players)

    @act_as.autocomplete("player")
    @whisper.autocomplete("player")
    async def suggest_addressee(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.players, typed)

    @call_bid.autocomplete("players")
    @call_vote.autocomplete("players")
    async def suggest_several(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.player_lists, typed)

    @act_as.autocomplete("order")
    async def suggest_order(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.verbs, typed, typed_so_far(interaction, "player"))
