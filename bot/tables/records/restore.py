"""Resuming a full record as a new game. The file is a stranger's until it has been checked."""

import json
import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.store.rows import NOBODY, Pause, Player, Status
from bot.tables.core import catalog
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm
from bot.tables.players.lobby import distinct
from bot.tables.records.format import Record, check_size, damaged, read_record
from bot.tables.uploads.playtest import run_playtest
from rulesets.kernel import Refusal, listed, who
from rulesets.kernel.display.markup import clipped, literal, quoted
from rulesets.kernel.engine.journal import PUBLIC, Event, Journal
from rulesets.kernel.engine.loading import UnknownFields, load_whole
from rulesets.kernel.match import Match


@dataclass(frozen=True)
class CheckedRecord:
    record: Record
    match: Match[Any]

    @property
    def user_ids(self) -> set[int]:
        return {int(player.user_id) for player in self.record.players if player.user_id}


def unpack(data: bytes) -> CheckedRecord:
    """This can be slow, so call it off the event loop."""
    check_size(len(data))
    record = read_record(data, intact=True)
    if record.winners is not None:
        raise Refusal("That game is over, so there is nothing to resume.")
    if record.state is None or record.pack is None:
        raise Refusal("That is a public record, which has no hands or decks. Export it again with full: True.")
    rules = catalog.installed().get(record.ruleset)
    if rules is None:
        raise Refusal(f"That record needs the ruleset {quoted(record.ruleset)}, which this host has not installed.")
    rules.check_players(len(record.players), confirmed=True)
    try:
        pack = load_whole(rules.pack, json.dumps(record.pack))
        match = Match.load(rules, pack, json.dumps({**record.state, "chance": {"seed": secrets.token_hex(32)}}))
    except ValidationError as error:
        raise damaged(error) from None
    except UnknownFields as unknown:
        cause = clipped(literal(str(unknown)), 200)
        raise Refusal(f"That record is damaged, or from a newer spacegm: {cause}.") from None
    except (LookupError, TypeError, NotImplementedError):
        raise Refusal("That record is damaged: its state is not that of a game.") from None
    if pack.ruleset != rules.key:
        raise Refusal(f"That record is damaged: its pack is not for {rules.title}.")
    if pack != catalog.default_pack(rules) and (failure := run_playtest(rules, pack).failure):
        raise Refusal(f"That record's pack cannot be played. {failure}")
    try:
        _rehearse(record, Match.load(rules, pack, match.dump()))
    except Exception:
        raise Refusal(f"That record is damaged: its position is not one that {rules.title} can play on from.") from None
    return CheckedRecord(record, match)


def _rehearse(record: Record, match: Match[Any]) -> None:
    """Show the position to everyone and play its defaults once, on a copy."""
    game = match.game
    marks = re.findall(r"⟦(\d+)⟧", record.model_dump_json())
    marks += [
        seat for move in record.moves for event in move.events if event.audience != PUBLIC for seat in event.audience
    ]
    if game.seat_count != len(record.players) or any(int(seat) not in game.seats for seat in marks):
        raise ValueError("it names a seat that nobody has")
    if not match.prompts() or any(
        seat not in game.seats for prompt in match.prompts() for seat in match.asked(prompt.id)
    ):
        raise ValueError("it asks nobody")
    for seat in game.seats:
        match.view(seat)
        if seat not in game.conceded:
            match.asks(seat)
    match.pictures.board(None)
    match.expire([prompt.id for prompt in match.prompts()])


async def resume(gm: Gm, checked: CheckedRecord, guild_id: int, channel_id: int, members: Collection[int]) -> Table:
    """Only `members` get their seats back. With any seat left empty, the game starts paused."""
    match, game = checked.match, checked.match.game
    players: list[Player] = []
    for seated in checked.record.players:
        if len(players) in game.computers:
            user_id = NOBODY - 1 - len(players)
        elif seated.user_id and int(seated.user_id) in members:
            user_id = int(seated.user_id)
        else:
            user_id = NOBODY
        players.append(Player(user_id, distinct(seated.name, [player.name for player in players])))
    draft = Table(
        id=0,
        pack="",
        ruleset=match.ruleset.key,
        rules=match.ruleset,
        content=game.pack,
        guild_id=guild_id,
        channel_id=channel_id,
        gm_id=gm.user_id,
        pace=game.pace,
        options=game.options.model_dump_json(),
        players=tuple(players),
        status=Status.RUNNING,
        started=match,
    )
    past = [
        Event(audience=event.audience, text=event.text, kind=event.kind)
        for move in checked.record.moves
        for event in move.events
    ]
    async with gm.tables.create(draft) as transaction:
        transaction.also.prologue(transaction.table.id, transaction.now, Journal(events=past).model_dump_json())
        gm.announce(transaction, f"has imported this game of {match.ruleset.title} from a file")
        game.announce(
            "👁 The file holds every hand, sealed answer and deck, and whoever had it could read or change them."
        )
        game.announce(f"The dice have a new seed, which is sealed. Its SHA-256 is {game.chance.commitment}")
        match.set_pace(game.pace)
        idle = {*game.conceded, *transaction.table.automated(), *transaction.table.playing()}
        if empty := [who(seat) for seat in game.seats if seat not in idle]:
            game.announce(f"Not on this server: {listed(empty)}. Use /gm substitute for each, and then /gm resume.")
            transaction.pause(Pause.PLAYERS_ABSENT)
    return transaction.table
