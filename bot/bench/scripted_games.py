"""Tables with no Discord, and recorded games to play on them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, Self

from bot.bench import payloads
from bot.store.rows import Player, Status
from bot.tables.core import catalog
from bot.tables.core.messages import OutboxMessage
from bot.tables.core.repository import Repository
from bot.tables.core.table import Table
from bot.tables.players.report import Report
from bot.tables.runtime.gm_alerts import Delivery
from bot.tables.services import Services
from rulesets.kernel import Command, Pace, Ruleset
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands, seed_for
from rulesets.kernel.display.markup import plain
from rulesets.kernel.match import Match
from rulesets.kernel.reading.refusals import written_out

AUCTION_GAME = "fourd"
"""The one game that the benchmark must know: its `/bid` is the move that is timed."""
GM = 1
NOW = 1_800_000_000.0
"""Time stands still, so deadlines are kept as usual but none passes and takes a game off its script."""
_MOST_SEATS = 6
_keys = count()


class Nowhere:
    """A delivery whose every message arrives at once."""

    async def deliver(self, table: Table, message: OutboxMessage, nonce: str) -> None:
        return None


@dataclass(frozen=True)
class Script:
    """A whole game between computer players. It is recorded first, so that their thinking is not timed."""

    rules: Ruleset[Any]
    moves: list[Command]
    states: dict[int, str]
    """Before every tenth move."""

    @classmethod
    def record(cls, rules: Ruleset[Any], seed: int, *, smart: bool = False) -> Self:
        seats = max((size for size in rules.players if size <= _MOST_SEATS), default=rules.players[0])
        match, rng, script = begin(rules, seats, seed), Random(seed), cls(rules, [], {})
        for command in commands(match, [Computer(rng, smart=smart, orders=False, basic=True)] * seats, rng):
            if len(script.moves) % 10 == 0:
                script.states[len(script.moves)] = match.dump()
            script.moves.append(command)
            apply(match, command)
        return script

    def position(self, move: int) -> Match[Any]:
        match = Match.load(self.rules, catalog.default_pack(self.rules), self.states[move])
        match.game.announce("The game goes on.")
        return match


def apply(match: Match[Any], command: Command) -> None:
    match.apply(command)
    # A table plays this unasked, as part of the same move.
    if finish := match.bare_finish(command):
        match.apply(finish)
    match.take_journal()


def begin(rules: Ruleset[Any], seats: int, seed: int) -> Match[Any]:
    return Match.start(rules, catalog.default_pack(rules), rules.options(), seats, seed_for("bench", seed), Pace.LIVE)


@asynccontextmanager
async def open_services(
    database: Path,
    delivery: Callable[[Repository], Delivery] = lambda _: Nowhere(),
    now: Callable[[], float] = lambda: NOW,
) -> AsyncIterator[Services]:
    services = await Services.open(database, now, delivery)
    try:
        yield services
    finally:
        await services.close()


def players_in(channel: int, seats: int) -> tuple[Player, ...]:
    users = range(channel * 100, channel * 100 + seats)
    return tuple(Player(user_id, payloads.user(user_id)["username"]) for user_id in users)


def typed(match: Match[Any], command: Command, channel: int) -> tuple[int, str]:
    """The user who would give a command at a channel's table, and what they would type."""
    players = players_in(channel, match.game.seat_count)
    action = match.ask(command.seat, command.prompt).action(command.action)
    text = plain(written_out(action, command.values), [player.name for player in players])
    return players[command.seat].user_id, f"anyway {text}" if command.confirmed else text


async def seat(services: Services, channel: int, match: Match[Any], guild: int = 1, gm: int = GM) -> Table:
    draft = Table(
        id=0,
        pack="",
        ruleset=match.ruleset.key,
        rules=match.ruleset,
        content=match.game.pack,
        guild_id=guild,
        channel_id=channel,
        gm_id=gm,
        pace=Pace.LIVE,
        options=match.game.options.model_dump_json(),
        players=players_in(channel, match.game.seat_count),
        status=Status.RUNNING,
        started=match,
    )
    async with services.tables.create(draft) as transaction:
        pass
    return transaction.table


async def play(services: Services, game: int, command: Command) -> None:
    user_id = (await services.tables.get(game)).players[command.seat].user_id
    require_done(await services.moves.move(game, user_id, command, new_key()))


def new_key() -> str:
    """As long as an interaction's id."""
    return str(10**18 + next(_keys))


def require_done(report: Report) -> None:
    if report.refusal:
        raise RuntimeError(f"a recorded move of {report.table.ruleset} was refused: {report.refusal}")
