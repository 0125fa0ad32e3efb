"""Stepping through a finished game, as one viewer saw it."""

from dataclasses import dataclass

from bot.store.reader import Reader
from bot.store.rows import Status
from bot.tables.core import log
from bot.tables.core.table import stage_named
from bot.web.doors import Visitor
from bot.web.forms import Json
from bot.web.looks import drawn
from rulesets.kernel import Refusal, Scene
from rulesets.kernel.match import Match


@dataclass(frozen=True)
class Step:
    """A move that the viewer was told something of. Pages get only its place in the list, which counts no other."""

    move: int
    stage: str
    events: list[str]


async def steps_of(read: Reader, visitor: Visitor) -> list[Step]:
    """What was taken back is left out."""
    table = visitor.table
    if table.status is not Status.FINISHED:
        raise Refusal("A game can be replayed once it is over.")
    stands, stages = log.standing(await read.rewinds(table.id)), await log.stages(read, table)
    journals = [entry async for entry in log.newest_first(read, table)]
    steps, stage = [], ""
    for move, journal in reversed(journals):
        if move in stages:
            stage = stage_named(stages[move].round, stages[move].phase)
        events = [event.text for event in journal.events if event.seen_by(*visitor.seats)]
        if events and stands(move):
            steps.append(Step(move, stage, events))
    if not steps:
        raise Refusal("Nothing of this game is stored, so it cannot be replayed.")
    return steps


async def show(read: Reader, visitor: Visitor, steps: list[Step], number: int) -> Json:
    """Where the state after a step was not kept, the last one that was stands in, and is not `exact`."""
    table, number = visitor.table, min(number, len(steps) - 1)
    step = steps[number]
    exact = await read.state_after(table.id, step.move)
    stored = exact or await read.snapshot_by(table.id, step.move)

    def scenes() -> list[Scene]:
        return list(Match.load(table.rules, table.content, stored).pictures.board(visitor.viewer)) if stored else []

    starts: dict[str, int] = {}
    for place, other in enumerate(steps):
        starts.setdefault(other.stage, place)
    return {
        "step": number,
        "steps": len(steps),
        "stage": step.stage,
        "stages": [{"name": name, "step": place} for name, place in starts.items() if name],
        "events": step.events,
        "exact": exact is not None,
        **await drawn(scenes, table.names),
    }
