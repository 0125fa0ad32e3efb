"""Saying what was not understood, with one example that would work now."""

from random import Random

from rulesets.kernel.display.markup import plain, quoted
from rulesets.kernel.engine.journal import ASIDE, Values
from rulesets.kernel.errors import Refusal
from rulesets.kernel.parsing.line import read_order
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Amounts, Field, Listed, Number, Several, Text
from rulesets.kernel.reading.outcome import NoOrder
from rulesets.kernel.reading.position import Position
from rulesets.kernel.reading.scoring import Scores
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import Line
from rulesets.kernel.reading.verbs import verbs_of

_TRIES = 4


def question(position: Position, line: Line) -> NoOrder:
    asked = (row for ask in position.asks.values() for row in ask.text.splitlines())
    if line.find(english.ODDS) and (odds := [row for row in asked if "%" in row]):
        return NoOrder("\n".join(odds))
    return NoOrder(f"That looks like a question, so nothing changed. {_advice(position, line)}".strip())


def not_understood(position: Position, line: Line, scores: Scores, reason: Refusal | None) -> Refusal:
    """`reason` is why it is no exact order, if it began as one."""
    is_supposed = scores.best is not None and scores.best.attempt.inferred
    if reason := (reason or scores.refusal) if is_supposed else (scores.refusal or reason):
        return with_example(position, line, reason)
    advice = _advice(position, line)
    if line.find(english.NEGATIONS) and not scores.strange:
        return NoOrder(f"Nothing changed. {advice}".strip())
    strange = " ".join(dict.fromkeys(line.words[place].raw for place in scores.strange))
    return Refusal(f"I did not understand {quoted(strange or line.text)}, so nothing changed. {advice}".strip())


def with_example(position: Position, line: Line, reason: Refusal) -> Refusal:
    return Refusal(f"{reason} {_advice(position, line)}".strip())


def _advice(position: Position, line: Line) -> str:
    """An example of the action that the line names, or else of what is being asked."""
    named = [opening for opening in position.openings if line.find(verbs_of(opening))]
    asked = [opening for opening in position.openings if opening.prompt != ASIDE and not opening.action.unlisted]
    named = [opening for opening in named if opening.action.form and not opening.action.standing]
    for opening in (*named[:1], *sorted(asked, key=lambda opening: not opening.awaited)):
        if example := _example(position, opening.action):
            return f"You could type: {example}"
    return ""


def _example(position: Position, action: Action) -> str:
    if action.example and _works(position, action.example):
        return action.example
    made = (written_out(action, _sample(action, Random(number))) for number in range(_TRIES))
    return next((example for example in made if _works(position, example)), "")


def _works(position: Position, example: str) -> bool:
    try:
        command = read_order(plain(example, position.names), position.seat, position.asks, position.names)[0]
        position.action(command).clean(command.values)
    except Refusal:
        return False
    return True


def _sample(action: Action, rng: Random) -> Values:
    """Few and small values, with the lists filled in even if they need not be."""
    values: Values = {}
    lists = 0
    for blank in action.fields(values):
        empty = isinstance(blank, Listed) and not blank.offered()
        if empty and not blank.optional:
            break
        lists += isinstance(blank, Amounts) and blank.word in ("", "for")
        wanted = not blank.optional or (isinstance(blank, Amounts) and blank.word in ("", "for") and lists < 3)
        values[blank.key] = _small(blank, rng) if wanted and not empty else blank.blank()
    return values


def _small(blank: Field, rng: Random) -> object:
    if isinstance(blank, Amounts):
        return {rng.choice(blank.offered()).value: 1}
    if isinstance(blank, Number):
        return min(blank.high, max(blank.low, 1))
    return blank.sample(rng)


def written_out(action: Action, values: Values) -> str:
    """A move as an exact order."""
    parts = [action.key]
    fields, values = action.progress(values)
    for blank in fields:
        value = values.get(blank.key, blank.blank())
        if value == blank.blank():
            continue
        if isinstance(blank, Several):
            shown = ", ".join(blank.option(item).label for item in value)
        else:
            shown = f'"{value}"' if isinstance(blank, Text) else blank.show(value)
        parts += [blank.word, shown]
    return " ".join(filter(None, parts))
