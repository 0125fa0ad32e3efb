"""`/help`, `/rules` and `/odds`."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.lobby import suggest_rulesets
from bot.handlers.request import Request, answer
from bot.tables.core import catalog
from bot.tables.services import Services
from bot.ui import limits
from bot.ui.reference import entries, help_screen, odds_screen, rules_screen, search
from bot.ui.screen import Screen
from rulesets.kernel import Odds, Pack, Refusal, Ruleset

_WHICH_GAME = "Which game, if not the one being played here"


class Reference(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    @app_commands.command(name="help", description="How to play with this bot")
    async def show_help(self, interaction: discord.Interaction) -> None:
        async def work(request: Request) -> Screen:
            await request.nearby()
            return help_screen(request.table)

        await answer(self.services, interaction, work)

    @app_commands.command(description="Look up a rule or a card")
    @app_commands.describe(query="A rough name will do", ruleset=_WHICH_GAME)
    @app_commands.autocomplete(ruleset=suggest_rulesets)
    async def rules(self, interaction: discord.Interaction, query: str = "", ruleset: str = "") -> None:
        async def work(request: Request) -> Screen:
            return rules_screen(*await _book(request, ruleset, query), query)

        await answer(self.services, interaction, work)

    @app_commands.command(description="Work out a battle's chances, with this table's options")
    @app_commands.describe(
        attack="Such as: 3 cruiser, 1 destroyer", defend="Such as: 2 cruiser, 4 fighter", ruleset=_WHICH_GAME
    )
    @app_commands.autocomplete(ruleset=suggest_rulesets)
    async def odds(self, interaction: discord.Interaction, attack: str, defend: str, ruleset: str = "") -> None:
        async def work(request: Request) -> Screen:
            named = catalog.find(ruleset) if ruleset else None
            tables = [table for table in await request.nearby() if table.rules is (named or table.rules)]
            table = next((table for table in tables if table.rules.has_odds), next(iter(tables), None))
            if table:
                odds = await asyncio.to_thread(table.rules.odds, table.content, table.settings, attack, defend)
                return odds_screen([(table.rules, odds)], at_table=True)
            shelf = [named] if named else [each for each in catalog.installed().values() if each.has_odds]
            return odds_screen(await asyncio.to_thread(_odds_in_any, shelf, attack, defend), at_table=False)

        await answer(self.services, interaction, work)

    @rules.autocomplete("query")
    async def suggest_topic(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            rules, pack, _ = await _book(
                Request.of(self.services, interaction), interaction.namespace.ruleset or "", typed
            )
        except Refusal:
            return []
        names = dict.fromkeys(entry.label for entry in search(entries(rules, pack), typed))
        return [app_commands.Choice(name=name, value=name) for name in list(names)[: limits.SUGGESTIONS]]


async def _book(request: Request, ruleset: str, query: str) -> tuple[Ruleset[Any], Pack, int]:
    """The game named, else the one at hand, else the first that knows the query."""
    if not ruleset and (tables := await request.nearby()):
        return tables[0].rules, tables[0].content, tables[0].id
    shelf = [catalog.find(ruleset)] if ruleset else list(catalog.installed().values())
    rules = next((each for each in shelf if search(entries(each, catalog.default_pack(each)), query)), shelf[0])
    return rules, catalog.default_pack(rules), 0


def _odds_in_any(shelf: Sequence[Ruleset[Any]], attack: str, defend: str) -> list[tuple[Ruleset[Any], Odds]]:
    """Games share names such as cruiser, so away from a table every game that knows the units answers."""
    found, refusals = [], []
    for rules in shelf:
        try:
            found.append((rules, rules.odds(catalog.default_pack(rules), rules.options(), attack, defend)))
        except Refusal as refusal:
            refusals.append(f"{rules.title}: {refusal}" if len(shelf) > 1 else str(refusal))
    if not found:
        raise Refusal("\n".join(refusals) or "No installed game has battles with dice.")
    return found
