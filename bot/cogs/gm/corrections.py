"""The `/gm` commands that correct the position."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import typed_so_far
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.lengths import Line, Phrase
from bot.handlers.gm import autocomplete, ending
from bot.transport.autocomplete import Choices

_DECK = "Which deck, if there are several"


class Corrections(GmCog):
    deck = app_commands.Group(name="deck", description="Draw from, stack or shuffle a deck")

    @app_commands.command(description="Add to or take from a player's money, points or other count")
    @app_commands.describe(
        player="Whose count", what="Which count", amount="The change, such as 3 or -2", reason=REASON
    )
    async def adjust(
        self, interaction: discord.Interaction, player: Phrase, what: Phrase, amount: int, reason: Line = ""
    ) -> None:
        await self.override(interaction, reason, "adjust", player, what, amount)

    @app_commands.command(description="Move a card or some pieces from one place to another")
    @app_commands.describe(
        what="Which card or piece", source="Where it is", target="Where it goes", count="How many", reason=REASON
    )
    @app_commands.rename(source="from", target="to")
    async def move(
        self,
        interaction: discord.Interaction,
        what: Phrase,
        source: Phrase,
        target: Phrase,
        count: int = 1,
        reason: Line = "",
    ) -> None:
        await self.override(interaction, reason, "move", what, source, target, count)

    @app_commands.command(name="set", description="Change a setting of the game, such as who goes first")
    @app_commands.describe(what="Which setting", value="What it becomes", reason=REASON)
    async def set_flag(self, interaction: discord.Interaction, what: Phrase, value: Phrase, reason: Line = "") -> None:
        await self.override(interaction, reason, "set", what, value)

    @app_commands.command(description="Penalize a player for breaking an edict")
    @app_commands.describe(player="Who broke it", when="This round or the next. Default: next", reason=REASON)
    @app_commands.rename(when="round")
    async def penalize(
        self, interaction: discord.Interaction, player: Phrase, reason: Line = "", when: Phrase = ""
    ) -> None:
        await self.override(interaction, reason, "penalize", player, when)

    @app_commands.command(description="Lift all of a player's penalties")
    @app_commands.describe(player="Whom to pardon", reason=REASON)
    async def pardon(self, interaction: discord.Interaction, player: Phrase, reason: Line = "") -> None:
        await self.override(interaction, reason, "pardon", player)

    @app_commands.command(description="Strike down an edict")
    @app_commands.describe(edict="Its number on /board, or all", reason=REASON)
    async def repeal(self, interaction: discord.Interaction, edict: Phrase, reason: Line = "") -> None:
        await self.override(interaction, reason, "repeal", edict)

    @app_commands.command(name="name", description="Put a real card on a bid track, in place of the one dealt")
    @app_commands.describe(space="Such as C1 or R2", card="The real card's name", reason=REASON)
    async def name_card(self, interaction: discord.Interaction, space: Phrase, card: Phrase, reason: Line = "") -> None:
        await self.override(interaction, reason, "name", space, card)

    @deck.command(description="Draw from the top of a deck")
    @app_commands.describe(
        deck=_DECK, to="Where to. Default: face up, to the discards", count="How many", reason=REASON
    )
    async def draw(
        self, interaction: discord.Interaction, deck: Phrase = "", to: Phrase = "", count: int = 1, reason: Line = ""
    ) -> None:
        await self.override(interaction, reason, "draw", deck, to, count)

    @deck.command(description="Put a card from a deck or its discards at its top or bottom")
    @app_commands.describe(card="Which card. The table is not told", deck=_DECK, end="Default: top", reason=REASON)
    async def stack(
        self,
        interaction: discord.Interaction,
        card: Phrase,
        deck: Phrase = "",
        end: Literal["top", "bottom"] = "top",
        reason: Line = "",
    ) -> None:
        await self.override(interaction, reason, "stack", deck, card, end)

    @deck.command(description="Shuffle a deck")
    @app_commands.describe(deck=_DECK, discards="Shuffle its discards in too", reason=REASON)
    async def shuffle(
        self, interaction: discord.Interaction, deck: Phrase = "", discards: bool = False, reason: Line = ""
    ) -> None:
        await self.override(interaction, reason, "shuffle", deck, "yes" if discards else "no")

    @app_commands.command(description="Cancel a player's bid, vote or other answer, unseen, and ask them again")
    @app_commands.describe(player="Whose", what="Which, if they have several", reason=REASON)
    async def void(
        self, interaction: discord.Interaction, player: Phrase, what: Phrase = "", reason: Line = ""
    ) -> None:
        await self.override(interaction, reason, "void", player, what)

    @app_commands.command(description="Ask an open question again from the start, or reopen a game that you ended")
    @app_commands.describe(prompt="Which, if several are open", reason=REASON)
    async def reopen(self, interaction: discord.Interaction, prompt: Phrase = "", reason: Line = "") -> None:
        await self.respond(interaction, ending.reopen, reason, prompt)

    @adjust.autocomplete("player")
    @penalize.autocomplete("player")
    @pardon.autocomplete("player")
    @void.autocomplete("player")
    async def suggest_overridden(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.players, typed)

    @draw.autocomplete("deck")
    @stack.autocomplete("deck")
    @shuffle.autocomplete("deck")
    async def suggest_deck(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "shuffle")

    @adjust.autocomplete("what")
    async def suggest_count(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, autocomplete.counts, typed, typed_so_far(interaction, "player"))

    @move.autocomplete("what")
    async def suggest_thing(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "move")

    @move.autocomplete("source")
    async def suggest_source(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "move", "what")

    @move.autocomplete("target")
    async def suggest_target(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "move", "what", "from")

    @set_flag.autocomplete("what")
    async def suggest_flag(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "set")

    @set_flag.autocomplete("value")
    async def suggest_value(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "set", "what")

    @penalize.autocomplete("when")
    async def suggest_round(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "penalize", "player")

    @repeal.autocomplete("edict")
    async def suggest_edict(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "repeal")

    @name_card.autocomplete("space")
    async def suggest_space(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "name")

    @draw.autocomplete("to")
    async def suggest_place(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "draw", "deck")

    @stack.autocomplete("card")
    async def suggest_card(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "stack", "deck")

    @void.autocomplete("what")
    async def suggest_answer(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "void", "player")

    @reopen.autocomplete("prompt")
    async def suggest_prompt(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_next(interaction, typed, "reopen")
