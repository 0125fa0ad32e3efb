"""Opening a record to be watched. It holds no board but its last, so the others come from playing its moves again."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.store.rows import NOBODY, Player, Status
from bot.tables.core import catalog
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.players.lobby import distinct
from bot.tables.records.format import Record, RecordedMove
from bot.tables.records.restore import position_in
from rulesets.kernel import Command, Pace, Refusal
from rulesets.kernel.display.markup import quoted
from rulesets.kernel.engine.journal import Journal, Origin, Played
from rulesets.kernel.match import Match


async def shelve(tables: Repository, record: Record, guild_id: int, channel_id: int) -> Table:
    """Store it as a finished game in which nobody has a seat."""
    rules = catalog.installed().get(record.ruleset)
    if rules is None:
        raise Refusal(f"That record needs the ruleset {quoted(record.ruleset)}, which is not installed.")
    if not record.moves:
        raise Refusal("That record has no moves.")
    last = position_in(record, rules) if record.state and record.pack else None
    states = await asyncio.to_thread(lambda: list(states_of(record, last))) if last else []
    players: list[Player] = []
    for seated in record.players:
        players.append(Player(NOBODY, distinct(seated.name, [player.name for player in players])))
    draft = Table(
        id=0,
        pack="",
        ruleset=rules.key,
        rules=rules,
        content=last.game.pack if last else catalog.default_pack(rules),
        guild_id=guild_id,
        channel_id=channel_id,
        gm_id=NOBODY,
        pace=Pace.NONE,
        options=(last.game.options if last else rules.options()).model_dump_json(),
        players=tuple(players),
        status=Status.FINISHED,
        moves=len(record.moves),
        round=record.round,
        phase=record.phase,
        started=last,
    )
    boards = dict(enumerate(states, 1)) | ({len(record.moves): last.dump()} if last else {})
    async with tables.create(draft) as transaction:
        stage = None
        for number, move in enumerate(record.moves, 1):
            journal = Journal(events=move.events).model_dump_json()
            if state := boards.get(number):
                before, stage = stage, _stage_of(state)
                row = replace(transaction.table, moves=number)
                transaction.also.move(row, None, move.at, journal, state, stage != before, None)
            else:
                transaction.also.told(transaction.table.id, number, move.at, journal)
    return transaction.table


def states_of(record: Record, last: Match[Any]) -> Iterator[str]:
    """The state after each move, for as long as playing it again tells of just what the record does."""
    if record.seed is None or record.imported:
        return
    game = last.game
    try:
        match = Match.start(
            last.ruleset,
            game.pack,
            game.options,
            game.seat_count,
            record.seed,
            game.pace,
            timed=game.timed,
            roles=game.lobby_roles,
        )
        match.game.computers = game.computers
        for move in record.moves:
            if move.rewound_to is not None or not _play_again(match, move):
                return
            yield match.dump()
    except (Refusal, ValueError):
        return


def _play_again(match: Match[Any], move: RecordedMove) -> bool:
    # One answer may bring on others, by standing order, which are logged too.
    while (done := len(match.game.journal.played)) < len(move.played):
        _answer(match, move.played[done])
        if len(match.game.journal.played) == done:
            return False
    journal, told = match.take_journal(), {event.text for event in move.events}
    return len(journal.draws) == move.draws and all(event.text in told for event in journal.events)


def _answer(match: Match[Any], played: Played) -> None:
    if played.seat is None and played.move.action == "end":
        match.end()
    elif played.seat is None:
        match.override(played.move)
    elif played.origin is Origin.TIMEOUT:
        match.expire([played.prompt])
    elif played.origin is Origin.STANDING:
        match.admit_standing(played.prompt)
    else:
        match.apply(
            Command(seat=played.seat, prompt=played.prompt, confirmed=True, origin=played.origin, **dict(played.move))
        )


def _stage_of(state: str) -> tuple[int, str]:
    fields = json.loads(state)
    return fields["round"], fields["phase"]
