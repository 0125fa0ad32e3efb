"""Resuming a full record as a new game. The file is a stranger's until it has been checked."""

import json
import re
import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import SystemRandom
from typing import Any

from pydantic import ValidationError

from bot.store.rows import NOBODY, Pause, Player, Status
from bot.tables.core import catalog, copies
from bot.tables.core.table import Table
from bot.tables.gm.overrides import Gm
from bot.tables.players import seats
from bot.tables.players.lobby import distinct
from bot.tables.records.format import Record, check_size, damaged, read_record
from bot.tables.uploads.playtest import run_playtest, run_rehearsal
from rulesets.kernel import Refusal, Ruleset, Seat, listed, who
from rulesets.kernel.agents.base import Level
from rulesets.kernel.display.markup import clipped, literal, quoted
from rulesets.kernel.engine.journal import PUBLIC, Event, Journal
from rulesets.kernel.engine.loading import UnknownFields, load_whole
from rulesets.kernel.gm.decks import decks_of
from rulesets.kernel.match import Match

LONGEST_STATE = 500_000
LARGEST_NUMBER = 100_000
"""These two bound a record that this host did not sign."""


@dataclass(frozen=True)
class CheckedRecord:
    record: Record
    match: Match[Any]

    @property
    def user_ids(self) -> set[int]:
        return {int(player.user_id) for player in self.record.players if player.user_id}


def unpack(data: bytes, signing_key: bytes = b"") -> CheckedRecord:
    """This can be slow, so call it off the event loop."""
    check_size(len(data))
    record = read_record(data, intact=True, signing_key=signing_key)
    if record.winners is not None:
        raise Refusal("That game is over, so there is nothing to resume.")
    if record.state is None or record.pack is None:
        raise Refusal("That is a public record, which has no hands or decks. Export it again with full: True.")
    rules = catalog.installed().get(record.ruleset)
    if rules is None:
        raise Refusal(f"That record needs the ruleset {quoted(record.ruleset)}, which this host has not installed.")
    match = position_in(record, rules)
    if match.game.pack != catalog.default_pack(rules) and (failure := run_playtest(rules, match.game.pack).failure):
        raise Refusal(f"That record's pack cannot be played. {failure}")
    if failure := run_rehearsal(match, play_on=not record.signed_here):
        raise Refusal(f"That record's position is not one that {rules.title} can play on from. {failure}")
    return CheckedRecord(record, match)


def position_in(record: Record, rules: Ruleset[Any]) -> Match[Any]:
    """The game as a full record leaves it, with a new seed."""
    rules.check_players(len(record.players), confirmed=True)
    try:
        pack = load_whole(rules.pack, json.dumps(record.pack))
        match = Match.load(rules, pack, json.dumps({**(record.state or {}), "chance": {"seed": secrets.token_hex(32)}}))
    except ValidationError as error:
        raise damaged(error) from None
    except UnknownFields as unknown:
        cause = clipped(literal(str(unknown)), 200)
        raise Refusal(f"That record is damaged, or from a newer spacegm: {cause}.") from None
    except (LookupError, TypeError, NotImplementedError):
        raise Refusal("That record is damaged: its state is not that of a game.") from None
    if pack.ruleset != rules.key:
        raise Refusal(f"That record is damaged: its pack is not for {rules.title}.")
    if not record.signed_here:
        # As loaded, since validation makes a number of "3000000".
        _require_modest(match.dump())
    # A file must not bring events or moves that are yet to be logged.
    match.take_journal()
    _require_known_seats(record, match)
    return match


def _require_modest(state: str) -> None:
    """Rules may take a step for each unit of a count, on a path that no rehearsal happens to take."""
    if len(state) > LONGEST_STATE:
        raise Refusal(f"That record's state has over {LONGEST_STATE:,} characters, which no game reaches.")
    for name, number in _numbers_in(json.loads(state)):
        if abs(number) > LARGEST_NUMBER:
            where = clipped(literal(name), 80)
            raise Refusal(f"That record has a number over {LARGEST_NUMBER:,} at {where}, which no game reaches.")


def _numbers_in(value: object, path: str = "state") -> Iterator[tuple[str, float]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _numbers_in(part, f"{path}.{key}")
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from _numbers_in(part, f"{path}.{index}")
    elif isinstance(value, int | float):
        yield path, value


def _require_known_seats(record: Record, match: Match[Any]) -> None:
    game = match.game
    marks = re.findall(r"⟦(\d+)⟧", record.model_dump_json())
    marks += [
        seat for move in record.moves for event in move.events if event.audience != PUBLIC for seat in event.audience
    ]
    if game.seat_count != len(record.players) or not set(map(str, marks)) <= set(map(str, game.seats)):
        raise Refusal("That record is damaged: it names a seat that nobody has.")


def _shuffle_decks(match: Match[Any]) -> None:
    """Part the copy's decks from the original's. This shuffle follows from no seed, so none can ever undo it."""
    game, shuffled = match.game, False
    for name, deck in decks_of(game).items():
        layers = [match.ruleset.layer(game, name, card) for card in deck.cards]
        if None in layers:
            game.chance.share()
        for layer in set(layers) - {None}:
            places = [place for place, found in enumerate(layers) if found == layer]
            cards = SystemRandom().sample([deck.cards[place] for place in places], len(places))
            for place, card in zip(places, cards, strict=True):
                deck.cards[place] = card
            shuffled = True
    if shuffled:
        game.announce("The decks have been shuffled, so that neither game shows what the other will draw.")


async def resume(gm: Gm, checked: CheckedRecord, guild_id: int, channel_id: int, members: Collection[int]) -> Table:
    """`members` are asked whether they want their seats back. Until every seat is held, the game is paused."""
    match, game = checked.match, checked.match.game
    players: list[Player] = []
    asked: dict[Seat, int] = {}
    for seated in checked.record.players:
        if len(players) in game.computers:
            user_id = NOBODY - 1 - len(players)
        elif seated.user_id == str(gm.user_id):
            user_id = gm.user_id
        else:
            user_id = NOBODY
            if seated.user_id and int(seated.user_id) in members and len(players) not in game.conceded:
                asked[len(players)] = int(seated.user_id)
        level = Level.SMART if len(players) in game.smart_computers else ""
        players.append(Player(user_id, distinct(seated.name, [player.name for player in players]), level=level))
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
    related = await copies.descended_from(gm.tables.read, (event.text for event in past))
    seed_is_out = await copies.any_has_published(gm.tables.read, related)
    async with gm.tables.create(draft) as transaction:
        transaction.also.prologue(transaction.table.id, transaction.now, Journal(events=past).model_dump_json())
        gm.announce(transaction, f"has imported this game of {match.ruleset.title} from a file")
        game.announce("👁 The file holds every hand, sealed answer and deck, and whoever had it could read them.")
        if not checked.record.signed_here:
            game.announce("⚠ The file was not signed by this host, so anything in it may have been changed.")
        if seed_is_out:
            game.announce(copies.SEED_IS_OUT)
        _shuffle_decks(match)
        game.announce(f"The dice have a new seed, which is sealed. Its SHA-256 is {game.chance.commitment}")
        match.set_pace(game.pace)
        unheld = transaction.table.unheld()
        if empty := [who(seat) for seat in unheld if seat not in asked]:
            game.announce(f"Not on this server: {listed(empty)}. Use /gm substitute for each, or /desk to open a seat.")
        if asked:
            seats.offer(transaction, asked, f"Will you take your seat in this imported game of {match.ruleset.title}?")
        if unheld:
            transaction.pause(Pause.PLAYERS_ABSENT)
    return transaction.table
