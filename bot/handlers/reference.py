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
from rulesets.kernel import Choice, Odds, Pack, Refusal, Ruleset
from rulesets.kernel.parsing import matching
from rulesets.kernel.ruleset import Matchup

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


async def odds(request: Request, attack: str, defend: str, ruleset: str, system: str = "") -> Screen:
    named = catalog.find(ruleset) if ruleset else None
    tables = [table for table in await request.nearby() if named in (None, table.rules)]
    table = next((table for table in tables if table.rules.has_odds), next(iter(tables), None))
    if system:
        matchup = _matchup_at(await matchups(request, table), system)
        attack, defend = attack or matchup.attack, defend or matchup.defend
        if not attack:
            raise Refusal(f"You can bring nothing to {matchup.place.label}. Say what would attack, under attack.")
    if not (attack and defend):
        raise Refusal("Give both attack and defend, such as 2 cruiser. In a game, you can give a system instead.")
    oddsmaker = request.services.oddsmaker
    with oddsmaker.place_for(request.user_id):
        if table:
            found = await oddsmaker.odds(table.rules, table.content, table.settings, attack, defend)
            return odds_screen([(table.rules, found)], at_table=True, sides=(attack, defend) if system else None)
        candidates = [named] if named else [rules for rules in catalog.installed().values() if rules.has_odds]
        return odds_screen(await _odds_in_any(oddsmaker, candidates, attack, defend), at_table=False)


async def matchups(request: Request, table: Table | None) -> Sequence[Matchup]:
    if table is None or not table.started:
        return ()
    viewer = next(iter(table.seats_of(request.user_id)), None)
    return await asyncio.to_thread(table.rules.matchups, table.match.game, viewer)


def _matchup_at(found: Sequence[Matchup], system: str) -> Matchup:
    if not found:
        raise Refusal("No game here has a place on its map to start from. Give attack and defend instead.")
    value = matching.choose(system, Choice("system", "Defended places", [matchup.place for matchup in found]))
    return next(matchup for matchup in found if matchup.place.value == value)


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
