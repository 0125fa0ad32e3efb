"""The GM goes back to a recent move or the start of a phase. All that is shown on the way is public."""

import re
import secrets
from collections import Counter
from dataclasses import dataclass
from typing import Any

from bot.store.batch import KEPT_SNAPSHOTS
from bot.store.reader import Reader
from bot.tables.core import log
from bot.tables.core.table import Table, stage_named
from bot.tables.gm.overrides import Gm
from rulesets.kernel import Choice, Option, Refusal, counted, listed
from rulesets.kernel.display.markup import literal
from rulesets.kernel.engine.journal import Journal
from rulesets.kernel.errors import Stale
from rulesets.kernel.gm.rewind import REOPEN, revealed_since, rewound
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.matching import choose


@dataclass(frozen=True)
class Point:
    """The game as it stood after `move`. That number is never shown, since it counts secret moves too."""

    move: int
    name: str
    back: int = 0
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.back} back: {self.name}" if self.back else self.name


@dataclass(frozen=True)
class Preview:
    """Moves are newest first. `goes` and `returns` are lines of the public board."""

    point: Point
    stage: str
    undone: list[str]
    secrets_out: list[str]
    asked_again: list[str]
    goes: list[str]
    returns: list[str]


class Overtaken(Stale):
    """The game has moved on since its preview was shown."""


async def points(read: Reader, table: Table) -> list[Point]:
    """Recent moves and then phases, each newest first. A rewind is a move too, so it can be taken back."""
    found: list[Point] = []
    async for move, journal in log.newest_first(read, table, max(1, table.moves - KEPT_SNAPSHOTS + 1)):
        # Before a reopening the game was over, and only /gm end may take it there.
        reopening = any(played.move.action == REOPEN for played in journal.played)
        if journal.played and not reopening and (said := log.headline(journal, table, 78)):
            found.append(Point(move - 1, f"before “{said}”", len(found) + 1))
    starts = list((await log.stages(read, table)).items())
    first_of_round = {start.round: move for move, start in reversed(starts)}
    last_of_phase = {start.phase: move for move, start in starts}
    repeats: Counter[str] = Counter()
    phases = []
    for move, start in starts:
        stage = stage_named(start.round, start.phase)
        repeats[stage] += 1
        if repeats[stage] > 1:
            stage += f" ({repeats[stage]})"
        aliases = [stage]
        if first_of_round[start.round] == move:
            aliases.append(f"round {start.round}")
        if last_of_phase[start.phase] == move:
            aliases.append(start.phase)
        phases.append(Point(move, f"the start of {stage}", aliases=tuple(aliases)))
    return found + phases[::-1]


def point_named(known: list[Point], typed: str) -> Point:
    """By its label, by a number of moves back, or by a round or phase. With nothing typed, the nearest."""
    recent = [point for point in known if point.back]
    phases = [point for point in known if not point.back]
    if not known:
        raise Refusal("This game has not started.")
    if not typed.strip():
        return known[0]
    # A suggestion's number may be out of date by the time it is sent, so its words count for more.
    same = [point for point in known if point.label == typed]
    same = same or [point for point in known if typed.endswith(point.name)]
    if same:
        return same[0]
    if number := re.match(r"\s*-?(\d{1,9})\s*(moves?\s*)?(back\b.*)?$", typed, re.ASCII):
        if not 1 <= int(number[1]) <= len(recent):
            raise Refusal(f"I can go back {counted(len(recent), 'move')} at most, or to the start of any phase.")
        return recent[int(number[1]) - 1]
    options = [Option(str(index), point.name, aliases=point.aliases) for index, point in enumerate(phases)]
    return phases[int(choose(typed, Choice("to", "Give a number of moves, or one of", options)))]


async def preview(read: Reader, table: Table, point: Point) -> Preview:
    then = Match.load(table.rules, table.content, await _snapshot(read, table, point))
    stands = log.standing(await read.rewinds(table.id))
    undone, secrets_out = [], []
    async for move, journal in log.newest_first(read, table, point.move):
        said = log.headline(journal, table, 70)
        if said and journal.played and stands(move):
            undone.append(said)
        if journal.barrier:
            secret = _what_came_out(journal)
            secrets_out.append(f"{secret}, at “{said}”" if said else secret)
    now, past = Counter(_board_lines(table.match)), Counter(_board_lines(then))
    return Preview(
        point=point,
        stage=stage_named(then.game.round, then.game.phase),
        undone=undone,
        secrets_out=secrets_out,
        asked_again=list(revealed_since(table.match, then).values()),
        goes=list((now - past).elements()),
        returns=list((past - now).elements()),
    )


async def rewind(gm: Gm, point: Point, *, fresh_dice: bool = False, moves_seen: int | None = None) -> Table:
    """With `moves_seen`, only if the rewind would still take back that many public moves."""
    async with gm.transaction("rewinds the game") as transaction:
        shown = await preview(gm.tables.read, transaction.table, point)
        if moves_seen not in (None, len(shown.undone)):
            raise Overtaken("The game has moved on since that preview, so nothing changed.")
        game = transaction.match.game
        way_back = f"{transaction.table.stage.capitalize()} → {shown.stage}"
        dice = "" if fresh_dice else " The dice are the same."
        game.announce(
            f"⏪ {way_back}, with {counted(len(shown.undone), 'move')} taken back but still in /log. "
            f"Older questions have closed.{dice}"
        )
        if shown.secrets_out:
            game.announce("What was rolled, drawn or revealed since then has been seen, and cannot be unseen.")
        transaction.unlogged.append(f"Play goes on from {literal(point.name)}.")
        stored = await _snapshot(gm.tables.read, transaction.table, point)
        transaction.change(
            started=rewound(transaction.match, stored, point.move, secrets.token_hex(32) if fresh_dice else "")
        )
    return transaction.table


async def _snapshot(read: Reader, table: Table, point: Point) -> str:
    if stored := await read.snapshot(table.id, point.move):
        return stored
    raise Stale("That move is now too far back. The start of each phase can always be reached.")


def _what_came_out(journal: Journal) -> str:
    kinds = Counter(draw.kind for draw in journal.draws)
    return listed(counted(count, kind) for kind, count in kinds.items()) or "a draw or a reveal"


def _board_lines(match: Match[Any]) -> list[str]:
    sections = match.view(None).board
    lines = [f"{section.subject or section.title}: {line}" for section in sections for line in section.lines]
    titles_with_facts = [section.title for section in sections if section.subject]
    return lines + titles_with_facts
