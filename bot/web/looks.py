"""What a page asks to see: pictures, the log and the rules."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from bot.drawing.svg import svg_of
from bot.handlers.reference import rulebook_at
from bot.store.reader import Reader
from bot.tables.core import log
from bot.tables.core.changes import Changes
from bot.web.doors import Visitor
from bot.web.forms import Json
from bot.web.inputs import Looking, Paging, Place, Searching
from bot.web.jobs import DRAWINGS, TEXTS
from bot.web.questions import plan_for
from rulesets.kernel import Choice, Move, Refusal, Scene, theme
from rulesets.kernel.display.markup import Names

_LOG_PAGE = 6000
"""Characters."""
_SOURCES = {"game": "the game's rule", "house": "a house rule", "ruling": "our ruling"}


async def pictures(read: Reader, visitor: Visitor, given: Looking) -> Json:
    table = visitor.table
    if table.started is None:
        return {"pictures": []}
    if given.at != "news":
        return await drawn(partial(scenes_for, visitor, given), table.names)
    first = await read.last_move_by(table.id, visitor.seats, table.moves)
    changes = await Changes.between(read, table, first, table.moves)
    return await drawn(partial(changes.pictures, visitor.viewer), table.names)


def scenes_for(visitor: Visitor, given: Looking) -> Sequence[Scene]:
    match, viewer = visitor.table.match, visitor.viewer
    match given.at:
        case "hand":
            return [scene for seat in visitor.seats for scene in match.pictures.hand(seat)]
        case "close":
            groups = match.pictures.close_ups(viewer)
            return [Scene(theme.WIDTH, theme.WIDTH, theme.GROUND, groups, "")] if groups else []
        case "region":
            region = Choice("region", "You can see", match.pictures.regions(viewer)).option(given.region)
            return [match.pictures.region(viewer, region.value)]
        case "prompt":
            place = given.draft or given.place
            if place is None or place.seat not in visitor.seats:
                raise Refusal("That question is not yours.")
            draft = Move(action=given.draft.action, values=given.draft.values) if given.draft else None
            return match.pictures_for(place.seat, place.prompt, draft)
    return match.pictures.board(viewer)


async def drawn(scenes: Callable[[], Sequence[Scene]], names: Names) -> Json:
    def draw() -> list[Json]:
        return [{"svg": svg_of(scene, names).source, "alt": scene.alt, "text": list(scene.text)} for scene in scenes()]

    return {"pictures": await DRAWINGS.run(draw)}


async def plan(read: Reader, visitor: Visitor, given: Place) -> Json:
    if given.seat not in visitor.seats:
        raise Refusal("That question is not yours.")
    return await TEXTS.run(lambda: plan_for(visitor.table, given.seat))


async def events(read: Reader, visitor: Visitor, given: Paging) -> Json:
    excerpt = await log.ending(read, visitor.table, visitor.seats, given.pages * _LOG_PAGE, inf)
    return {"events": [event.text for event in excerpt.events], "whole": excerpt.whole}


async def rules(read: Reader, visitor: Visitor, given: Searching) -> Json:
    """With no query, the primer and the topics."""
    table, pack = visitor.table, visitor.table.content
    if not given.query.strip():
        topics = [rule.topic for rule in pack.rules]
        return {"primer": list(table.rules.primer), "topics": topics, "entries": [], "pictures": []}
    index = (await rulebook_at(table)).index
    found = index.search(given.query)

    def entries() -> list[Json]:
        known = [(rule.topic, _SOURCES[rule.source], rule.text) for rule in pack.rules]
        for card in table.rules.cards(pack):
            known.append((card.name, f"stand-in {card.kind}" if card.stand_in else card.kind, card.text))
        names = dict.fromkeys(option.value for option in found)
        return [
            {"name": name, "kind": kind, "text": text}
            for wanted in names
            for name, kind, text in known
            if name == wanted
        ]

    faces = await drawn(index.drawing_of(found) or tuple, table.names)
    return {"primer": [], "topics": [], "entries": await DRAWINGS.run(entries), **faces}
