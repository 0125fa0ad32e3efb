"""`/help`, `/rules` and `/odds`."""

import asyncio
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from bot.handlers.request import Request
from bot.tables.core import catalog
from bot.tables.core.table import Table
from bot.tables.runtime.odds import Oddsmaker
from bot.ui.lookups.reference import help_screen, odds_screen, rules_screen
from bot.ui.lookups.rules_index import RulesIndex
from bot.ui.screen import Screen
from rulesets.kernel import Odds, Pack, Refusal, Ruleset

_INDEXER = ThreadPoolExecutor(1, "indexer")
"""With one thread, the keystrokes that wait for a pack's index do not each build it."""
_INDEXES: dict[int, RulesIndex] = {}
"""By the id of each pack in memory, since hashing a pack reads all of it."""


@dataclass(frozen=True)
class Rulebook:
    rules: Ruleset[Any]
    index: RulesIndex
    game: int = 0
    """The game whose pack it is, if any."""

    def screen(self, query: str, page: int = 0) -> Screen:
        return rules_screen(self.rules, self.index, self.game, query, page)


async def show_help(request: Request) -> Screen:
    await request.nearby()
    return help_screen(request.table)


async def look_up(request: Request, query: str, ruleset: str) -> Screen:
    return (await rulebook_for(request, ruleset, query)).screen(query)


async def rulebook_for(request: Request, ruleset: str, query: str) -> Rulebook:
    """That of the game named, else of the one at hand, else the first that knows the query."""
    if not ruleset and (tables := await request.nearby()):
        return await rulebook_at(tables[0])
    candidates = [catalog.find(ruleset)] if ruleset else [rules for rules, _ in catalog.with_default_packs()]
    books = [await default_rulebook(rules) for rules in candidates]
    return next((book for book in books if book.index.search(query)), books[0])


async def rulebook_at(table: Table) -> Rulebook:
    return Rulebook(table.rules, await _index_of(table.rules, table.content), table.id)


async def default_rulebook(rules: Ruleset[Any]) -> Rulebook:
    return Rulebook(rules, await _index_of(rules, catalog.default_pack(rules)))


async def _index_of(rules: Ruleset[Any], pack: Pack) -> RulesIndex:
    def build() -> None:
        if id(pack) not in _INDEXES:
            _INDEXES[id(pack)] = RulesIndex(rules, pack)
            weakref.finalize(pack, _INDEXES.pop, id(pack))

    if id(pack) not in _INDEXES:
        await asyncio.get_running_loop().run_in_executor(_INDEXER, build)
    return _INDEXES[id(pack)]


async def odds(request: Request, attack: str, defend: str, ruleset: str) -> Screen:
    named = catalog.find(ruleset) if ruleset else None
    tables = [table for table in await request.nearby() if named in (None, table.rules)]
    oddsmaker = request.services.oddsmaker
    with oddsmaker.place_for(request.user_id):
        if tables:
            table = next((table for table in tables if table.rules.has_odds), tables[0])
            found = await oddsmaker.odds(table.rules, table.content, table.settings, attack, defend)
            return odds_screen([(table.rules, found)], at_table=True)
        candidates = [named] if named else [rules for rules in catalog.installed().values() if rules.has_odds]
        return odds_screen(await _odds_in_any(oddsmaker, candidates, attack, defend), at_table=False)


async def _odds_in_any(
    oddsmaker: Oddsmaker, candidates: Sequence[Ruleset[Any]], attack: str, defend: str
) -> list[tuple[Ruleset[Any], Odds]]:
    """Games share names such as cruiser, so away from a table every game that knows the units answers."""
    found, refusals = [], []
    for rules in candidates:
        try:
            chances = await oddsmaker.odds(rules, catalog.default_pack(rules), rules.options(), attack, defend)
        except Refusal as refusal:
            refusals.append(f"{rules.title}: {refusal}" if len(candidates) > 1 else str(refusal))
        else:
            found.append((rules, chances))
    if not found:
        raise Refusal("\n".join(refusals) or "No installed game has battles with dice.")
    return found
