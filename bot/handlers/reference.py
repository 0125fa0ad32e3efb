"""`/help`, `/rules` and `/odds`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.handlers.request import Request
from bot.tables.core import catalog
from bot.ui.reference import entries, help_screen, odds_screen, rules_screen, search
from bot.ui.screen import Screen
from rulesets.kernel import Odds, Pack, Refusal, Ruleset


@dataclass(frozen=True)
class Rulebook:
    rules: Ruleset[Any]
    pack: Pack
    game: int = 0
    """The game whose pack it is, if any."""


async def show_help(request: Request) -> Screen:
    await request.nearby()
    return help_screen(request.table)


async def look_up(request: Request, query: str, ruleset: str) -> Screen:
    book = await rulebook_for(request, ruleset, query)
    return rules_screen(book.rules, book.pack, book.game, query)


async def rulebook_for(request: Request, ruleset: str, query: str) -> Rulebook:
    """That of the game named, else of the one at hand, else the first that knows the query."""
    if not ruleset and (tables := await request.nearby()):
        return Rulebook(tables[0].rules, tables[0].content, tables[0].id)
    if ruleset:
        named = catalog.find(ruleset)
        return Rulebook(named, catalog.default_pack(named))
    books = [Rulebook(rules, pack) for rules, pack in catalog.with_default_packs()]
    return next((book for book in books if search(entries(book.rules, book.pack), query)), books[0])


async def odds(request: Request, attack: str, defend: str, ruleset: str) -> Screen:
    named = catalog.find(ruleset) if ruleset else None
    tables = [table for table in await request.nearby() if named in (None, table.rules)]
    if tables:
        table = next((table for table in tables if table.rules.has_odds), tables[0])
        found = await asyncio.to_thread(table.rules.odds, table.content, table.settings, attack, defend)
        return odds_screen([(table.rules, found)], at_table=True)
    candidates = [named] if named else [rules for rules in catalog.installed().values() if rules.has_odds]
    return odds_screen(await asyncio.to_thread(_odds_in_any, candidates, attack, defend), at_table=False)


def _odds_in_any(candidates: Sequence[Ruleset[Any]], attack: str, defend: str) -> list[tuple[Ruleset[Any], Odds]]:
    """Games share names such as cruiser, so away from a table every game that knows the units answers."""
    found, refusals = [], []
    for rules in candidates:
        try:
            found.append((rules, rules.odds(catalog.default_pack(rules), rules.options(), attack, defend)))
        except Refusal as refusal:
            refusals.append(f"{rules.title}: {refusal}" if len(candidates) > 1 else str(refusal))
    if not found:
        raise Refusal("\n".join(refusals) or "No installed game has battles with dice.")
    return found
