"""The `/gm` commands that keep play moving: clocks, acting for a player, and speaking to the table."""

import discord
from discord import app_commands

from bot.cogs.gm.base import REASON, GmCog, Suggestions
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm, seat_named
from bot.tables.players.moves import asks_for
from bot.ui import suggestions
from bot.ui.screen import Screen
from rulesets.kernel.engine.journal import Origin

_AMONG = "Names, with commas. Default: everyone"


class AtTheTable(GmCog):
    call = app_commands.Group(name="call", description="Run a sealed bid or vote of your own")

    @app_commands.command(description="Give the default answer for everyone who is awaited, once")
    @app_commands.describe(reason=REASON)
    async def advance(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self.run(interaction, reason, Gm.advance)

    @app_commands.command(name="act-as", description="Give a typed order for a player")
    @app_commands.describe(player="Whose move it is", order="As they would type it after /do", reason=REASON)
    async def act_as(self, interaction: discord.Interaction, player: str, order: str, reason: str = "") -> None:
        await self.run(interaction, reason, lambda gm: gm.act_as(player, order))

    @app_commands.command(description="Stop the clocks and all moves")
    @app_commands.describe(reason=REASON)
    async def pause(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self.run(interaction, reason, Gm.pause, even_unheard=True)

    @app_commands.command(description="Continue a paused game, with the time that was left")
    @app_commands.describe(reason=REASON)
    async def resume(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self.run(interaction, reason, Gm.resume)

    @app_commands.command(description="End the game for good and score it as it stands, or close the lobby")
    @app_commands.describe(reason=REASON)
    async def end(self, interaction: discord.Interaction, reason: str = "") -> None:
        async def abandon(gm: Gm) -> Screen:
            await gm.abandon()
            return Screen("✅ I could not load that game, so it has ended with no score. The channel is free.")

        await self.run(interaction, reason, Gm.end, even_unheard=True, if_unreadable=abandon)

    @app_commands.command(description="Move every open deadline back")
    @app_commands.describe(time="Such as 2d, 36 hours or 1h30", reason=REASON)
    async def extend(self, interaction: discord.Interaction, time: str, reason: str = "") -> None:
        await self.run(interaction, reason, lambda gm: gm.extend(time))

    @app_commands.command(description="Put a ruling on the record")
    @app_commands.describe(text="The ruling", reason=REASON)
    async def ruling(self, interaction: discord.Interaction, text: str, reason: str = "") -> None:
        await self.run(interaction, reason, lambda gm: gm.rule(text))

    @app_commands.command(description="Tell one player something. The table learns only that you did")
    @app_commands.describe(player="Whom to tell", text="What only they will read", reason=REASON)
    async def whisper(self, interaction: discord.Interaction, player: str, text: str, reason: str = "") -> None:
        await self.run(interaction, reason, lambda gm: gm.whisper(player, text))

    @call.command(name="bid", description="Take sealed bids for anything, and reveal them together")
    @app_commands.describe(prize="What is bid for", most="The highest bid. Default: 99", players=_AMONG, reason=REASON)
    async def call_bid(
        self, interaction: discord.Interaction, prize: str, most: int = 99, players: str = "", reason: str = ""
    ) -> None:
        await self.override(interaction, reason, "call-bid", prize, most, players)

    @call.command(name="vote", description="Take a sealed vote on anything")
    @app_commands.describe(
        question="What to vote on", choices="With commas. Default: Yes, No", players=_AMONG, reason=REASON
    )
    async def call_vote(
        self, interaction: discord.Interaction, question: str, choices: str = "", players: str = "", reason: str = ""
    ) -> None:
        await self.override(interaction, reason, "call-vote", question, choices, players)

    @act_as.autocomplete("player")
    @whisper.autocomplete("player")
    async def suggest_addressee(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self.suggest_players(interaction, typed)

    @call_bid.autocomplete("players")
    @call_vote.autocomplete("players")
    async def suggest_several(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        *chosen, last = (name.strip() for name in typed.split(","))

        def lists(table: Table) -> list[str]:
            more = suggestions.narrowed((name for name in table.names if name not in chosen), last)
            return suggestions.narrowed((", ".join((*chosen, name)) for name in more), "")

        return await self.suggest(interaction, lists)

    @act_as.autocomplete("order")
    async def suggest_order(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        # Even a verb can give away a hand, and nobody is told of an autocomplete.
        def verbs(table: Table) -> list[str]:
            seat = seat_named(table, interaction.namespace.player or "")
            asks = asks_for(table.match, seat, Origin.GM).values() if table.rules.open_hands else ()
            return suggestions.narrowed((action.key for ask in asks for action in ask.actions), typed)

        return await self.suggest(interaction, verbs)
