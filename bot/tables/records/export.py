"""Taking a game out: its record, and its scores round by round."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.store.reader import Reader
from bot.tables.core import log
from bot.tables.core.messages import Whisper
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm
from bot.tables.records.format import LARGEST, Logged, Record, record_of
from rulesets.kernel import Refusal
from rulesets.kernel.match import Match


@dataclass(frozen=True)
class Export:
    """`scores` has a column for the start of each round, and one for the end. It is empty until the seed is out."""

    table: Table
    record: Record
    data: bytes
    scores: dict[str, Mapping[str, float]]


async def public_export(read: Reader, table: Table) -> Export:
    """Only what a spectator may know, so anyone may have it."""
    return await _export(read, table, full=False)


async def full_export(gm: Gm) -> Export:
    table = await gm.tables.get(gm.game)
    table.require_gm(gm.user_id)
    ending = await gm.tables.read.ending(gm.game)
    if ending and ending.state:
        # A game that can be reopened can be imported too, as it stood before its end.
        table = replace(table, started=Match.load(table.rules, table.content, ending.state), moves=ending.move)
    export = await _export(gm.tables.read, table, full=True)
    async with gm.unchecked() as transaction:
        gm.announce(transaction, "exports the full record")
        transaction.match.game.announce(
            "👁 It shows the GM every hand, sealed answer and whisper, and the order of each deck."
        )
        transaction.match.game.bar_undo()
        if not table.match.game.over:
            if transaction.match.game.published:
                raise Refusal("The game has just ended. Export it again.")
            transaction.match.game.chance.share()
        for seat in table.people() if table.obstacle else ():
            transaction.messages.append(Whisper(seat=seat, events=["The GM has taken the full record."]))
    return export


async def _export(read: Reader, table: Table, *, full: bool) -> Export:
    match = table.match
    rows = await read.log(table.id, 0, table.moves)
    starts = await log.phase_starts(read, table) if match.game.published else {}
    signing_key = await read.signing_key()

    def build() -> Export:
        moves = (Logged(row.move, row.at, log.read_journal(row.journal)) for row in rows)
        record = record_of(match, table.players, moves, full=full)
        return Export(table, record, record.dump(signing_key), scores_by_round(table, starts))

    export = await asyncio.to_thread(build)
    if len(export.data) > LARGEST:
        raise Refusal(
            f"This record is over {LARGEST // 2**20} MiB, which Discord will not take. The host can back it up."
        )
    return export


def scores_by_round(table: Table, starts: Mapping[int, str]) -> dict[str, Mapping[str, float]]:
    """`starts` are the states at the start of each phase. Several are loaded, so call this off the event loop."""
    columns: dict[str, Mapping[str, float]] = {}
    for stored in starts.values():
        state = json.loads(stored)
        if state["round"] and state["winners"] is None and str(state["round"]) not in columns:
            columns[str(state["round"])] = table.rules.scores(Match.load(table.rules, table.content, stored).game)
    final = table.rules.scores(table.match.game) if starts else {}
    return columns | {"End": final} if final else {}
