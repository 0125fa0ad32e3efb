"""How finished games came out, and which of them are rated."""

import asyncio
import logging
from collections.abc import Sequence

from bot.store.errors import is_disk_fault
from bot.store.reader import Reader
from bot.store.rows import Mark, Place, Result, Status
from bot.tables.core.log import read_journal
from bot.tables.core.old_events import OF_A_SUBSTITUTION
from bot.tables.core.repository import Repository, Unreadable
from bot.tables.core.table import Table
from rulesets.kernel import Refusal, Seat, who
from rulesets.kernel.engine.journal import SUBSTITUTION, Journal, Origin

log = logging.getLogger(__name__)

_END = "end"
_CHANGE_NOTHING = frozenset({"call-bid", "call-vote", _END})
_TELLTALES = (f'"origin":"{Origin.GM}"', f'"origin":"{Origin.COMPUTER}"', f'"kind":"{SUBSTITUTION}"', OF_A_SUBSTITUTION)


async def of_server(tables: Repository, guild_id: int) -> list[Result]:
    """In the order in which the games ended. Each is worked out when first wanted, however old its game is."""
    for game in await tables.read.club.games_without_results(guild_id):
        try:
            async with tables.transaction(game) as transaction:
                table = transaction.table
                if table.status is Status.FINISHED and table.match.game.over:
                    transaction.also.result(await _result_of(tables.read, table))
        except (Refusal, Unreadable):
            continue
        except Exception as error:
            if is_disk_fault(error):
                raise
            log.exception("Game %s cannot be scored, so is left out of its server's results", game)
    return await tables.read.club.results(guild_id)


async def _result_of(read: Reader, table: Table) -> Result:
    stored = await read.journals_with(table.id, _TELLTALES)
    journals = await asyncio.to_thread(lambda: [read_journal(journal) for journal in stored])
    places = _places(table)
    imported = await read.logged_move(table.id, 0) is not None
    mark = _mark(table, journals, places, imported=imported)
    return Result(table.id, table.ruleset, await read.last_played_at(table.id), mark, places, table.players)


def _mark(table: Table, journals: Sequence[Journal], places: Sequence[Place], *, imported: bool) -> Mark | None:
    """The first reason that applies. A caretaker counts as a computer if it still had the seat at the end."""
    played = [move for journal in journals for move in journal.played]
    by_gm = {move.move.action for move in played if move.origin is Origin.GM}
    reasons = {
        Mark.PUT_AWAY: table.put_away,
        Mark.COMPUTERS: bool(table.automated()) or any(move.origin is Origin.COMPUTER for move in played),
        Mark.IMPORTED: imported,
        Mark.CHANGED: bool(by_gm - _CHANGE_NOTHING),
        Mark.ENDED_EARLY: _END in by_gm,
        Mark.SUBSTITUTE: any(event.kind == SUBSTITUTION for journal in journals for event in journal.events),
        Mark.NO_CONTEST: len({place.team for place in places}) < 2,
    }
    return next((mark for mark, applies in reasons.items() if applies), None)


def _places(table: Table) -> tuple[Place, ...]:
    """Winners come first, and those who conceded last. The rest go by their scores, if they have their own."""
    game, rules = table.match.game, table.rules
    winners, scores = game.winners or [], rules.scores(game)
    teams = list(table.sides().values()) or [[seat] for seat in game.seats]

    def standing(seat: Seat) -> tuple[bool, bool, float]:
        if seat in winners:
            return False, False, 0
        return True, seat in game.conceded, -scores.get(who(seat), 0)

    standings = [min(map(standing, team)) for team in teams]
    places = {}
    for number, team in enumerate(teams):
        rank = sum(other < standings[number] for other in standings)
        for seat in team:
            # A game that was ended during its setup may have dealt nobody a part.
            faction = next(iter(rules.labels(game, seat).values()), "") if game.round else ""
            places[seat] = Place(seat in winners and not table.put_away, rank, number, faction)
    return tuple(places[seat] for seat in game.seats)
