"""What a player's text means, and what to do about it. Reading changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulesets.kernel.display.markup import Names, Seat
from rulesets.kernel.engine import runner
from rulesets.kernel.engine.journal import ASIDE, Command
from rulesets.kernel.errors import Barred, Incomplete, Refusal, Unconfirmed
from rulesets.kernel.match import Match
from rulesets.kernel.parsing.line import UnknownVerb, read_order, split_orders, without_anyway
from rulesets.kernel.prompts.actions import Ask
from rulesets.kernel.reading import exact, refusals
from rulesets.kernel.reading.echoes import read_description, read_label
from rulesets.kernel.reading.outcome import Order, Reading, Verdict
from rulesets.kernel.reading.position import OpenAsks, Position
from rulesets.kernel.reading.scoring import Scores
from rulesets.kernel.reading.sequence import Sequencer, joined
from rulesets.kernel.reading.talk import read_as_free_text
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, Line
from rulesets.kernel.reading.text.words import unwrapped

MOST_WORDS = 60
"""A longer line is read only as an exact order."""


def understand(match: Match[Any], seat: Seat, text: str, names: Names) -> Reading:
    """What the bot does with a whole message."""
    try:
        first, *later = split_orders(unwrapped(text), names)
        position = Position(match, seat, names, match.asks(seat))
    except Refusal as refusal:
        return Reading.refused(refusal)
    return with_later_lines(match, _vetted(position, _read(position, first)), later, names)[0]


def with_later_lines(match: Match[Any], reading: Reading, lines: Sequence[str], names: Names) -> tuple[Reading, int]:
    """A reading with as many of the lines after it as can be read before anything is played, and how many that is."""
    if not (lines and reading.is_whole):
        return reading, 0
    seat = reading.orders[0].command.seat
    position: Position | None = Position(match, seat, names, match.asks(seat))
    last = reading
    for taken, line in enumerate(lines):
        for order in last.orders:
            position = position and position.after(order.command)
        if position is None or last.then or not (last := _vetted(position, _read(position, line))).is_whole:
            return reading, taken
        reading = joined(reading, last)
    return reading, len(lines)


def read_line(match: Match[Any], seat: Seat, text: str, names: Names, asks: Mapping[int, Ask] | None = None) -> Reading:
    """One line, against `asks` or else all that is open. A sure reading has yet to be checked, by playing it."""
    return _read(Position(match, seat, names, OpenAsks(match, seat) if asks is None else asks), text)


def _vetted(position: Position, reading: Reading) -> Reading:
    """With the verdict that the game itself would give on the first order."""
    if not (reading.sure and reading.orders):
        return reading
    if reading.rivals:
        return replace(reading, verdict=Verdict.CONFIRM)
    first, *later = reading.orders
    try:
        runner.vet(position.asks[first.command.prompt], first.command)
    except Incomplete:
        return replace(reading, verdict=Verdict.FORM)
    except Unconfirmed:
        reading = replace(reading, verdict=Verdict.CONFIRM)
    except Refusal as refusal:
        return Reading.refused(refusal)
    action = position.action(first.command)
    return replace(
        reading, orders=[replace(first, wording=action.describe(action.clean(first.command.values))), *later]
    )


def _read(position: Position, text: str) -> Reading:
    text = unwrapped(text)
    said, anyway = without_anyway(text)
    line = position.speaker.line(said)
    try:
        commands = _as_an_answer(position, text) or read_order(text, position.seat, position.asks, position.names)
    except Refusal as refusal:
        reading = _read_talk(position, line, None if isinstance(refusal, UnknownVerb) else refusal)
    else:
        commands = [command for command in commands if command.prompt != ASIDE] or commands
        reading = _read_exact(position, line, commands, anyway)
    if not (anyway and reading.sure and reading.orders):
        return reading
    first, *later = reading.orders
    return replace(
        reading, orders=[replace(first, command=first.command.model_copy(update={"confirmed": True})), *later]
    )


def _as_an_answer(position: Position, text: str) -> list[Command]:
    """The exact readings of a line that begins with a prompt's own verb, for which no side action need be built."""
    verb, second, *_ = [*without_anyway(text)[0].split(), "", ""]
    asks = {prompt: position.asks[prompt] for prompt in position.asks if prompt != ASIDE}
    # Two words may be the verb of a side action.
    if second.isalpha() or all(action.key != verb for ask in asks.values() for action in ask.actions):
        return []
    try:
        return read_order(text, position.seat, asks, position.names)
    except Refusal:
        return []


def _read_exact(position: Position, line: Line, commands: Sequence[Command], anyway: bool) -> Reading:
    """An exact order stands, unless the same words plainly mean something else."""
    first, *others = (Order(command, position.tag(command.prompt)) for command in commands)
    as_typed = Reading(Verdict.DO, [first], others)
    command, action = first.command, position.action(first.command)
    if _is_question(line) and "?" not in exact.free_text(action, command):
        return _read_talk(position, line, None)
    if len(line) > MOST_WORDS or not len(line):
        return as_typed
    try:
        values = action.clean(command.values)
    except Refusal as refusal:
        return _completed(position, line, as_typed, refusal)
    if exact.may_be_for_the_prompt(position, line, commands):
        asked = {prompt: ask for prompt, ask in position.asks.items() if prompt != ASIDE}
        talk, scores = _talk(replace(position, asks=asked), line)
        is_plain = scores.best and len(scores.best.attempt.used) == len(line) and not scores.best.attempt.declines
        return talk if talk and talk.is_whole and is_plain else as_typed
    if exact.places_a_thing(line, action, command):
        return _read_talk(position, line, None)
    amends = any(action.prefill.values()) and line.vocabulary.usage(action.key).barter and not anyway
    accident = exact.is_accident(line, action, command)
    if not (accident or exact.has_two_meanings(line) or (amends and action.warn and action.warn(values))):
        return as_typed
    talk = _talk(position, line)[0]
    if talk and talk.is_whole:
        same = len(talk.orders) == 1 and talk.orders[0].command == command.model_copy(
            update={"values": values, "confirmed": False}
        )
        if same and not talk.rivals:
            return as_typed
        return replace(talk, rivals=[replace(first, wording=action.describe(values)), *talk.rivals]) if amends else talk
    if not accident:
        return as_typed
    if exact.has_own_verb(line, action):
        return Reading(Verdict.CONFIRM, [replace(first, wording=action.describe(values))], sure=False)
    return _read_talk(position, line, None)


def _completed(position: Position, line: Line, as_typed: Reading, refusal: Refusal) -> Reading:
    """An exact order that stops short or is not legal may still have a reading that works."""
    command = as_typed.orders[0].command
    action = position.action(command)
    if not exact.has_own_verb(line, action) and exact.is_accident(line, action, command):
        return _read_talk(position, line, None)
    talk = _talk(position, line)[0]
    if talk is None or not talk.is_whole or talk.passed_over:
        return as_typed
    if isinstance(refusal, Incomplete):
        return talk
    return replace(talk, verdict=Verdict.CONFIRM, sure=False)


def _read_talk(position: Position, line: Line, reason: Refusal | None) -> Reading:
    reading, scores = _talk(position, line)
    is_clean = reading and reading.is_whole and scores.best and not scores.best.left
    if not is_clean and len(line) <= MOST_WORDS and (described := read_description(position, line)):
        return described
    if _is_question(line):
        command = reading.orders[0].command if reading and reading.is_whole and not reading.passed_over else None
        is_enquiry = line.starting(english.QUESTIONS, line.opening) and not line.find("for")
        is_offer = command and line.vocabulary.usage(command.action).barter and not is_enquiry
        if reading and command and (is_offer or _is_request(line)):
            return replace(reading, verdict=Verdict.CONFIRM, sure=False)
        return Reading.refused(refusals.question(position, line))
    if isinstance(reason, Barred) and not _is_another_action(reading, scores):
        return Reading.refused(refusals.with_example(position, line, reason))
    if not (reading and reading.is_whole and not reading.passed_over) and not scores.refusal:
        reading = read_as_free_text(position, line) or reading
    return reading or Reading.refused(refusals.not_understood(position, line, scores, reason))


def _is_another_action(reading: Reading | None, scores: Scores) -> bool:
    """Whether an order that the rules bar is plainly another, as "land troops" may be where no fort can land."""
    if reading is None or not reading.is_whole or reading.passed_over:
        return False
    if len(reading.orders) > 1:
        return True
    best = scores.best
    if best is None or best.left or best.attempt.own_verb:
        return False
    return len(best.attempt.inferred) < best.attempt.evidence


def _talk(position: Position, line: Line) -> tuple[Reading | None, Scores]:
    if not 0 < len(line) <= MOST_WORDS:
        return None, Scores(None)
    if pressed := read_label(position, line):
        return pressed, Scores(None)
    line = _without_both(line)
    lead = line.starting(english.ASKING_LEAVE, line.opening)
    is_trade = any(opening.usage.barter for opening in position.openings)
    restart = max((span.stop for span in line.find(english.SECOND_THOUGHTS)), default=0)
    start = restart if restart < len(line) else 0
    start = start or (lead.stop if lead and lead.stop < len(line) and not is_trade else 0)
    reading, scores = Sequencer().read(position, line.part(range(start, len(line))) if start else line)
    if reading and start:
        return (replace(reading, verdict=Verdict.CONFIRM, sure=False) if reading.is_whole else reading), Scores(None)
    return reading, Scores(None) if start else scores


def _without_both(line: Line) -> Line:
    """In "both this and that", the first word counts nothing."""
    joints = [span.start for span in line.find("and")]
    for span in line.find("both"):
        is_counting = line.at(span.stop).endswith("s") or line.at(span.stop) in COMMON
        if not is_counting and any(0 < joint - span.stop <= 3 for joint in joints):
            return line.part(place for place in range(len(line)) if place not in span)
    return line


def _is_request(line: Line) -> bool:
    return bool(line.starting(english.ASKING_LEAVE, line.opening))


def _is_question(line: Line) -> bool:
    if "?" in line.text or "❓" in line.text or "🤔" in line.text:
        return True
    return bool(line.starting(english.QUESTIONS, line.opening)) and not line.is_only(english.YES) and len(line) > 1
