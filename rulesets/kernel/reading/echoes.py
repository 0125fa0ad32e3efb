"""The bot's own words, typed back: a button's label, or the description of a move."""

from dataclasses import replace

from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import ASIDE, Command
from rulesets.kernel.errors import Incomplete, Refusal
from rulesets.kernel.prompts.guides import Shortcut
from rulesets.kernel.reading.attempt import Attempt
from rulesets.kernel.reading.outcome import Order, Reading, Verdict
from rulesets.kernel.reading.position import Position
from rulesets.kernel.reading.search import Effort, Search
from rulesets.kernel.reading.text.line import Line
from rulesets.kernel.reading.verbs import beginnings

_SHORTEST_DESCRIPTION = 3
_MOST_DESCRIBED = 40
_FIELDS_FOR_EACH = 150


def read_label(position: Position, line: Line) -> Reading | None:
    """The words on a button, which do what pressing it does."""
    said = _gist(line)
    for prompt, ask in position.asks.items():
        offered = [*position.match.shortcuts(position.seat, prompt), *position.match.public_shortcuts(prompt)]
        for shortcut in offered:
            if said and _gist(line.speaker.line(plain(shortcut.label, position.names))) == said:
                keys = {action.key for action in ask.actions}
                return _pressed(position, prompt if shortcut.move.action in keys else ASIDE, shortcut)
    return None


def _gist(line: Line) -> list[tuple[str, bool]]:
    courtesy = line.covered("please, thanks, i will, let us")
    return [(word.text, word.sign == "+") for place, word in enumerate(line.words) if place not in courtesy]


def _pressed(position: Position, prompt: int, shortcut: Shortcut) -> Reading | None:
    command = Command(seat=position.seat, prompt=prompt, action=shortcut.move.action, values=shortcut.move.values)
    order = Order(command, position.tag(prompt))
    try:
        order = replace(order, wording=position.asks[prompt].describe(shortcut.move))
    except Incomplete:
        return Reading(Verdict.FORM, [order], then=shortcut.then)
    except Refusal:
        return None
    if shortcut.review or shortcut.popup:
        return Reading(Verdict.CONFIRM, [order], sure=False, then=shortcut.then)
    return Reading(Verdict.DO, [order], then=shortcut.then)


def read_description(position: Position, line: Line) -> Reading | None:
    """A move whose description begins with just these words. A description has many that no order needs."""
    said = _gist(line)
    if len(said) < _SHORTEST_DESCRIPTION:
        return None
    for opening in position.openings:
        if opening.prompt == ASIDE:
            continue
        others = [other for other in position.openings if other.prompt == opening.prompt]
        starts = [*beginnings(line, opening, others), Attempt(has_verb=True)]
        ended = Search(line, opening, Effort(_FIELDS_FOR_EACH), supposing=True).run(starts)
        whole = sorted((attempt for attempt in ended if not attempt.missing), key=lambda attempt: -len(attempt.used))
        for attempt in whole[:_MOST_DESCRIBED]:
            try:
                values = opening.action.clean(attempt.values)
            except Refusal:
                continue
            wording = opening.action.describe(values)
            if _gist(line.speaker.line(plain(wording, position.names).partition("\n")[0])) == said:
                return Reading(Verdict.CONFIRM, [position.order(opening, values, wording)], sure=False)
    return None
