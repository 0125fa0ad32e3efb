"""`/gm`. Authority is checked where the change is made, never by Discord's command permissions."""

from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.visit import Visit, answer, suggest
from bot.tables.gm import Gm, filled, override_named, players_of, seat_named
from bot.tables.house import House
from bot.tables.play import Report
from bot.tables.table import Table
from bot.ui import suggestions
from bot.ui.markdown import fitted
from bot.ui.reports import receipt
from bot.ui.screen import Screen
from rulesets.kernel import Refusal
from rulesets.kernel.errors import Unconfirmed
from rulesets.kernel.fields import Listed
from rulesets.kernel.text import plain

Suggestions = list[app_commands.Choice[str]]
_REASON = "Shown to the table"


@app_commands.guild_only()
class GameMaster(commands.GroupCog, group_name="gm", group_description="The GM's overrides, all announced"):
    def __init__(self, house: House) -> None:
        self.house = house

    @app_commands.command(description="Give the default answer for everyone who is awaited, once")
    @app_commands.describe(reason=_REASON)
    async def advance(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self._run(interaction, reason, Gm.advance)

    @app_commands.command(name="act-as", description="Give a typed order for a player")
    @app_commands.describe(player="Whose move it is", order="As they would type it after /do", reason=_REASON)
    async def act_as(self, interaction: discord.Interaction, player: str, order: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.act_as(player, order))

    @app_commands.command(description="Add to or take from a player's money, points or other count")
    @app_commands.describe(
        player="Whose count", what="Which count", amount="The change, such as 3 or -2", reason=_REASON
    )
    async def adjust(
        self, interaction: discord.Interaction, player: str, what: str, amount: int, reason: str = ""
    ) -> None:
        await self._run(interaction, reason, lambda gm: gm.override("adjust", [player, what, amount]))

    @app_commands.command(description="Move a card or some pieces from one place to another")
    @app_commands.describe(
        what="Which card or piece", source="Where it is", target="Where it goes", count="How many", reason=_REASON
    )
    @app_commands.rename(source="from", target="to")
    async def move(
        self, interaction: discord.Interaction, what: str, source: str, target: str, count: int = 1, reason: str = ""
    ) -> None:
        await self._run(interaction, reason, lambda gm: gm.override("move", [what, source, target, count]))

    @app_commands.command(name="set", description="Change a setting of the game, such as who goes first")
    @app_commands.describe(what="Which setting", value="What it becomes", reason=_REASON)
    async def set_flag(self, interaction: discord.Interaction, what: str, value: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.override("set", [what, value]))

    @app_commands.command(description="Penalize a player for breaking an edict")
    @app_commands.describe(player="Who broke it", reason=_REASON)
    async def penalize(self, interaction: discord.Interaction, player: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.override("penalize", [player]))

    @app_commands.command(description="Lift all of a player's penalties")
    @app_commands.describe(player="Whom to pardon", reason=_REASON)
    async def pardon(self, interaction: discord.Interaction, player: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.override("pardon", [player]))

    @app_commands.command(description="Strike down an edict")
    @app_commands.describe(edict="Its number on /board, or all", reason=_REASON)
    async def repeal(self, interaction: discord.Interaction, edict: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.override("repeal", [edict]))

    @app_commands.command(name="name", description="Put a real card on a bid track, in place of the one dealt")
    @app_commands.describe(space="Such as C1 or R2", card="The real card's name", reason=_REASON)
    async def name_card(self, interaction: discord.Interaction, space: str, card: str, reason: str = "") -> None:
        await self._run(interaction, reason, lambda gm: gm.override("name", [space, card]))

    @app_commands.command(description="Stop the clocks and all moves")
    @app_commands.describe(reason=_REASON)
    async def pause(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self._run(interaction, reason, Gm.pause, even_unheard=True)

    @app_commands.command(description="Continue a paused game, with the time that was left")
    @app_commands.describe(reason=_REASON)
    async def resume(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self._run(interaction, reason, Gm.resume)

    @app_commands.command(description="End the game for good and score it as it stands, or close the lobby")
    @app_commands.describe(reason=_REASON)
    async def end(self, interaction: discord.Interaction, reason: str = "") -> None:
        await self._run(interaction, reason, Gm.end, even_unheard=True)

    @act_as.autocomplete("player")
    @adjust.autocomplete("player")
    @penalize.autocomplete("player")
    @pardon.autocomplete("player")
    async def suggest_player(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self._suggest(interaction, lambda table: _labels(table, players_of(table), typed))

    @act_as.autocomplete("order")
    async def suggest_order(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        # Only the verbs: a seat's legal choices may be secret, and the GM may be playing.
        def verbs(table: Table) -> list[str]:
            asks = table.match.asks(seat_named(table, interaction.namespace.player or ""))
            return suggestions.narrowed((action.key for ask in asks.values() for action in ask.actions), typed)

        return await self._suggest(interaction, verbs)

    @adjust.autocomplete("what")
    async def suggest_count(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        player = interaction.namespace.player
        return await self._suggest(
            interaction, lambda table: _next_labels(table, "adjust", [player or table.names[0]], typed)
        )

    @move.autocomplete("what")
    async def suggest_thing(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self._suggest(interaction, lambda table: _next_labels(table, "move", [], typed))

    @move.autocomplete("source")
    async def suggest_source(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        given = [interaction.namespace.what or ""]
        return await self._suggest(interaction, lambda table: _next_labels(table, "move", given, typed))

    @move.autocomplete("target")
    async def suggest_target(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        given = [interaction.namespace.what or "", getattr(interaction.namespace, "from") or ""]
        return await self._suggest(interaction, lambda table: _next_labels(table, "move", given, typed))

    @set_flag.autocomplete("what")
    async def suggest_flag(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self._suggest(interaction, lambda table: _next_labels(table, "set", [], typed))

    @set_flag.autocomplete("value")
    async def suggest_value(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        given = [interaction.namespace.what or ""]
        return await self._suggest(interaction, lambda table: _next_labels(table, "set", given, typed))

    @repeal.autocomplete("edict")
    async def suggest_edict(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self._suggest(interaction, lambda table: _next_labels(table, "repeal", [], typed))

    @name_card.autocomplete("space")
    async def suggest_space(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return await self._suggest(interaction, lambda table: _next_labels(table, "name", [], typed))

    async def _suggest(self, interaction: discord.Interaction, texts: Callable[[Table], Sequence[str]]) -> Suggestions:
        return await suggest(
            self.house,
            interaction,
            lambda table: texts(table) if table.started and table.gm_id == interaction.user.id else [],
        )

    async def _run(
        self,
        interaction: discord.Interaction,
        reason: str,
        deed: Callable[[Gm], Awaitable[Table | Report]],
        *,
        even_unheard: bool = False,
    ) -> None:
        async def work(visit: Visit) -> Screen:
            table = await visit.here()
            if not even_unheard:
                visit.require_voice()
            try:
                manager = interaction.permissions.manage_guild
                result = await deed(Gm(self.house.tables, table.id, visit.user_id, visit.key, reason, manager))
            except Unconfirmed as warning:
                raise Refusal(f"{warning} To go ahead, begin the order with: anyway") from None
            return Screen(fitted(receipt(result)) if isinstance(result, Report) else "✅ Done, and announced.")

        await answer(self.house, interaction, work)


def _labels(table: Table, field: Listed, typed: str) -> list[str]:
    return suggestions.narrowed((plain(option.label, table.names) for option in field.offered()), typed)


def _next_labels(table: Table, override: str, arguments: Sequence[str], typed: str) -> list[str]:
    action = override_named(table, override)
    field = action.progress(filled(table, action, arguments))[0][-1]
    return _labels(table, field, typed) if isinstance(field, Listed) else []
