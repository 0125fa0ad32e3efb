"""All that a seat can be sent, gathered as data that can be compared."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from bot.conformance.screens import private_screens, public_screens, table_for
from bot.store.rows import NOBODY
from bot.tables.core.table import Table
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms.form import Form
from bot.web.doors import Visitor
from bot.web.forms import form_json, settled
from bot.web.questions import plan_for
from bot.web.state import state_of
from rulesets.kernel import Action, Ask, Choice, Field, Guide, Move, Number, Ref, Refusal, Seat, Values
from rulesets.kernel.engine.journal import AHEAD, ASIDE, Event
from rulesets.kernel.match import Match
from rulesets.kernel.prompts.fields import Listed

Parts = Iterator[tuple[str, object]]

_FEWEST_FILLINGS = 2
_MOST_FILLINGS = 3
_POSITIONS_TO_A_CLOSE_UP = 4


def sendable(match: Match[Any], seats: Sequence[Seat], events: Sequence[Event] = ()) -> dict[str, object]:
    """What spectators and these seats can be sent, by a name for each part that an author would know.

    Whatever a ruleset gives a front end belongs here, or the leak check is blind to it.
    """
    table = table_for(match)
    parts = at_a_glance(match, seats, events)
    parts["a spectator's picture from board(), scene() or sheets()"] = match.pictures.board(None)
    for seat in seats:
        for prompt, ask in _asks(match, seat).items():
            parts.update(_forms(match, seat, prompt, ask))
    parts.update(_pictures(match, seats))
    # Screens are made from the data above. They come last, so that a leak is named where it begins.
    parts["a public screen"] = public_screens(table, events)
    for seat in seats:
        parts[f"a screen of seat {seat}"] = private_screens(table, seat, events)
    parts.update(_pages(table, seats, events))
    return parts


def at_a_glance(match: Match[Any], seats: Sequence[Seat], events: Sequence[Event] = ()) -> dict[str, object]:
    """The part of that which is quick to gather: no picture is built, no form filled and no screen laid out."""
    rules, game = match.ruleset, match.game
    parts: dict[str, object] = {
        "the public events": [event for event in events if event.seen_by()],
        "the list of open prompts": match.prompts(),
        "a spectator's view": match.view(None),
        "the bulletin": rules.bulletin(game),
        "the score() of a seat": [match.pictures.score(seat) for seat in game.seats],
        "the moment() of the pictures": match.pictures.moment(),
    }
    for open_prompt in match.prompts():
        parts[f"the public shortcuts of prompt {open_prompt.id}"] = list(match.public_shortcuts(open_prompt.id))
    for seat in seats:
        parts[f"the events told to seat {seat}"] = [event for event in events if event.seen_by(seat)]
        parts[f"the view of seat {seat}"] = match.view(seat)
        parts[f"the status of seat {seat}"] = rules.status(game, seat)
        if asks := _asks(match, seat):
            parts[f"the standing orders of seat {seat}"] = dict(rules.orders_in_force(game, seat))
        for prompt, ask in asks.items():
            parts.update(_prompt(match, seat, prompt, ask))
    return parts


def _asks(match: Match[Any], seat: Seat) -> dict[int, Ask]:
    if match.game.over or seat in match.game.conceded:
        return {}
    return match.asks(seat) | ({AHEAD: match.ask(seat, AHEAD)} if match.coming(seat) else {})


def _pages(table: Table, seats: Sequence[Seat], events: Sequence[Event]) -> Parts:
    """What the browser board pushes and answers, for a spectator and one seat. Its pictures are those taken above."""
    rng = Random(table.match.game.prompts_opened)
    users = {"a spectator": NOBODY}
    users |= {f"seat {seat}": table.players[seat].user_id for seat in rng.sample(seats, min(1, len(seats)))}
    for name, user_id in users.items():
        visitor = Visitor(table, user_id)
        state = state_of(visitor, [event.text for event in events if event.seen_by(*visitor.seats)])
        yield f"the browser's state for {name}", state
        questions = state["questions"]
        for question in rng.sample(questions, min(1, len(questions))):
            if question["prompt"] == AHEAD:
                yield f"the browser's question to plan for, for {name}", plan_for(table, question["seat"])
                continue
            action = rng.choice(question["actions"])["key"] if question["actions"] else ""
            if action:
                form = Form(table, CustomId(Op.FORM, table.id, question["seat"], question["prompt"], action), Draft())
                yield f"the browser's form for {action!r} for {name}", form_json(settled(form, guess=True))


def _pictures(match: Match[Any], seats: Sequence[Seat]) -> Parts:
    """Pictures are slow to build, so they are taken for one seat: one that is awaited if any is."""
    pictures, game = match.pictures, match.game
    rng = Random(game.prompts_opened)
    asked = [seat for seat in seats if any(seat in match.asked(prompt.id) for prompt in match.prompts())]
    yield "a spectator's picture from news()", pictures.news(game, None)
    if not seats:
        return
    seat = rng.choice(asked or seats)
    yield f"the picture from board() for seat {seat}", pictures.board(seat)
    if game.prompts_opened % _POSITIONS_TO_A_CLOSE_UP == 0:
        yield f"the close_ups() for seat {seat}", pictures.close_ups(seat)
    yield f"the picture from hand() for seat {seat}", pictures.hand(seat)
    yield f"the picture from news() for seat {seat}", pictures.news(game, seat)
    regions = list(pictures.regions(seat))
    yield f"the regions() for seat {seat}", regions
    holders = [Ref("seat", str(other)) for other in game.seats if other not in seats]
    for region in [
        *rng.sample(regions, min(1, len(regions))),
        *(region for region in regions if region.ref in holders),
    ]:
        yield f"the picture from region({region.value}) for seat {seat}", pictures.region(seat, region.value)
    if game.over or seat in game.conceded:
        return
    for prompt, ask in match.asks(seat).items():
        yield f"the picture from prompt() {prompt} for seat {seat}", match.pictures_for(seat, prompt)
        action = rng.choice(ask.actions)
        draft = Move(action=action.key, values=_filled(action, 1, {}).values)
        yield f"the picture of a draft {action.key!r} of seat {seat}", match.pictures_for(seat, prompt, draft)


def _named(match: Match[Any], seat: Seat, prompt: int) -> str:
    if prompt == ASIDE:
        return f"the side actions of seat {seat}"
    if prompt == AHEAD:
        return f"the question that seat {seat} can plan for"
    return f"prompt {prompt} ({match.kind(prompt)}) for seat {seat}"


def _prompt(match: Match[Any], seat: Seat, prompt: int, ask: Ask) -> Parts:
    where = _named(match, seat, prompt)
    if prompt not in (ASIDE, AHEAD):
        yield f"the hint for {where}", (match.hint(seat, prompt), match.ruleset.hints.get(match.kind(prompt)))
        yield f"the answer so far to {where}", match.given(seat, prompt)
    yield f"the shortcuts of {where}", list(match.shortcuts(seat, prompt))
    yield f"the text of {where}", ask.text
    yield f"the blocks of {where}", list(ask.blocks)
    yield f"the default of {where}", ask.default
    yield f"the closed verbs of {where}", dict(ask.closed)
    yield f"the suggested orders of {where}", list(ask.orders)
    yield f"the list of actions in {where}", [action.key for action in ask.actions]


def _forms(match: Match[Any], seat: Seat, prompt: int, ask: Ask) -> Parts:
    where = _named(match, seat, prompt)
    # Trying every option would be slow, so the ones that are tried move on as the game does.
    first_attempt = match.game.prompts_opened + seat
    for action in ask.actions:
        for name, part in _action(action, ask, first_attempt):
            yield f"{name} of {action.key!r} in {where}", part


def _action(action: Action, ask: Ask, first_attempt: int) -> Parts:
    yield "the label", action.label
    yield "the example", action.example
    yield "the prefill", action.prefill
    yield "the aliases", action.aliases
    yield "the switches", (action.bare, action.unlisted, action.review, action.standing, action.extends)
    starts = [action.prefill] if action.prefill else []
    if ask.default and ask.default.action == action.key:
        starts.append(ask.default.values)
    fillings = [_filled(action, 0, start) for start in starts]
    fillings += [_filled(action, first_attempt + attempt, {}) for attempt in range(_attempts(action))]
    yield "a field", [filling.fields for filling in fillings]
    yield "a refusal", [filling.refusal for filling in fillings]
    yield "the summary", [filling.summary for filling in fillings]
    yield "the warning", [filling.warning for filling in fillings]
    yield "the guide", _guided(action.guide, fillings[-1].values)


def _guided(guide: Guide, values: Values) -> list[object]:
    """What it gives for an empty form, and for one with its first value."""
    shown: list[object] = [guide.finish, guide.laid_out]
    for so_far in ({}, dict(list(values.items())[:1])):
        shown += [guide.fill and guide.fill(so_far), guide.total and guide.total(so_far)]
    if guide.popup:
        try:
            popup = guide.popup({})
        except Refusal as refusal:
            shown.append(str(refusal))
        else:
            shown += [list(popup.fields), popup.start]
    return shown


@dataclasses.dataclass
class _Filling:
    """What someone is shown who fills a form in one way."""

    fields: list[object] = dataclasses.field(default_factory=list)
    values: Values = dataclasses.field(default_factory=dict)
    refusal: str = ""
    summary: str = ""
    warning: str = ""


def _attempts(action: Action) -> int:
    """Later fields mostly depend on the first, so a form is filled once for each of a few of its options."""
    first = next(action.fields({}), None)
    if first is None:
        return 1
    if isinstance(first, Choice):
        return max(_FEWEST_FILLINGS, min(len(first.offered()), _MOST_FILLINGS))
    return _FEWEST_FILLINGS


def _filled(action: Action, attempt: int, given: Values) -> _Filling:
    """The same attempt at the same fields takes the same values."""
    filling = _Filling()
    values = filling.values
    try:
        for field in action.fields(values):
            filling.fields.append((field.legal(), [getattr(field, name) for name in _shown_by(type(field))]))
            value = given[field.key] if field.key in given else _value(field, attempt)
            values[field.key] = field.blank() if value is None and field.optional else field.clean(value)
        if action.check:
            action.check(values)
        filling.summary = action.describe(values)
        filling.warning = action.warn(values) if action.warn else ""
    except Refusal as refusal:
        filling.refusal = str(refusal)
    return filling


def _value(field: Field, attempt: int) -> Any:
    """None if there is nothing to choose. Numbers go to both ends, where warnings and refusals lie."""
    if isinstance(field, Listed) and not field.offered():
        return None
    if isinstance(field, Choice):
        offered = field.offered()
        return offered[attempt % len(offered)].value
    if isinstance(field, Number):
        return field.high if attempt % 2 else field.low
    return field.sample(Random(attempt))


@cache
def _shown_by(kind: type[Field]) -> list[str]:
    """The attributes that front ends read. A game's own kind of field may hold more, for itself."""
    known = next(base for base in kind.__mro__ if base.__module__ == Field.__module__)
    return [attribute.name for attribute in dataclasses.fields(known)]
