"""Several orders in one line: joined by "and" or "then", said of each thing at once, or implied by a later one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import ASIDE, Command
from rulesets.kernel.prompts.fields import Amounts, Choice
from rulesets.kernel.reading.attempt import Opening
from rulesets.kernel.reading.outcome import Reading, Verdict
from rulesets.kernel.reading.position import Position
from rulesets.kernel.reading.scoring import Scores
from rulesets.kernel.reading.search import Effort
from rulesets.kernel.reading.talk import read_clause
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, Line
from rulesets.kernel.reading.verbs import verbs_of

_MOST_IN_A_LINE = 6
_MOST_CUTS = 7
_JOINTS = "and, then, and then, after that, afterwards, also, plus, next, finally"


def joined(first: Reading, rest: Reading) -> Reading:
    sure = first.sure and rest.sure
    return replace(
        first,
        verdict=Verdict.DO if first.verdict is rest.verdict is Verdict.DO else Verdict.CONFIRM,
        orders=[*first.orders, *rest.orders],
        rivals=(),
        sure=sure,
        passed_over=f"{first.passed_over} {rest.passed_over}".strip(),
        then=rest.then,
    )


@dataclass
class Sequencer:
    effort: Effort = field(default_factory=Effort)

    def read(self, position: Position, line: Line, carried: str = "", depth: int = 0) -> tuple[Reading | None, Scores]:
        """The line as one order, unless it reads better as several. The scores are those of the whole line."""
        whole, scores = read_clause(position, line, self.effort, carried)
        clean = whole is not None and whole.is_whole and not whole.passed_over
        is_illegal = scores.refusal and scores.best and not scores.best.left and not line.find(f"{_JOINTS}, each, both")
        if depth >= _MOST_IN_A_LINE or is_illegal or (clean and not line.find("then, each, both")):
            return whole, scores
        several = (
            self._spread(position, line, carried)
            or self._cut(position, line, carried, depth)
            or self._opened(position, line, depth)
        )
        return several or whole, scores

    def _cut(self, position: Position, line: Line, carried: str, depth: int) -> Reading | None:
        for stop, start in _cuts(position, line)[:_MOST_CUTS]:
            before = line.part(range(stop))
            is_marked = stop < start or line.words[start].pause
            if before.find(english.NEGATIONS) and not is_marked:
                continue
            first = self._clean(position, before, carried) or self._spread(position, before, carried)
            if first is None:
                continue
            rest = self._following(position, first, line.part(range(start, len(line))), depth)
            if rest and not _is_one_deal(line, first, rest):
                return joined(first, rest) if is_marked else _doubted(joined(first, rest))
        return None

    def _following(self, position: Position, first: Reading, line: Line, depth: int) -> Reading | None:
        """Read what comes after an order. If its question is still open and is in the way, it is finished first."""
        command = first.orders[-1].command
        after: Position | None = position
        for order in first.orders:
            after = after and after.after(order.command)
        if after is None:
            return None
        rest, _ = self.read(after, line, command.action, depth + 1)
        if rest and rest.is_whole and not rest.passed_over:
            return None if _answers_again(after, command, rest) else rest
        closed = ", ".join(after.asks[command.prompt].closed) if command.prompt in after.asks else ""
        if line.find(closed) and position.speaker.vocabulary.usage(command.action).draft:
            finish = self._clean(after, line.speaker.line("done"), "")
            rest = finish and self._following(after, finish, line, depth + 1)
            return _doubted(joined(finish, rest)) if finish and rest else None
        return None

    def _clean(self, position: Position, line: Line, carried: str) -> Reading | None:
        reading, _ = read_clause(position, line, self.effort, carried)
        return reading if reading and reading.is_whole and not reading.passed_over else None

    def _spread(self, position: Position, line: Line, carried: str) -> Reading | None:
        """One order for each of several places, as in "1 on each" or "F1 and F2 to E2"."""
        for lines in (*_for_each(position, line), *_for_both(line)):
            if reading := self._in_turn(position, lines, carried):
                return _doubted(reading)
        return None

    def _in_turn(self, position: Position, lines: Sequence[Line], carried: str) -> Reading | None:
        first = self._clean(position, lines[0], carried)
        if first is None or len(lines) == 1:
            return first
        command = first.orders[0].command
        after = position.after(command)
        rest = after and self._in_turn(after, lines[1:], command.action)
        return joined(first, rest) if rest and rest.orders[0].command.action == command.action else None

    def _opened(self, position: Position, line: Line, depth: int) -> Reading | None:
        """ "Move a carrier to Arinam" can only begin with activating Arinam."""
        for opening in position.openings:
            if not opening.usage.opens or not line.find(opening.usage.opens):
                continue
            for lead in line.find("to, into"):
                named = range(lead.stop, min(lead.stop + 3, len(line)))
                targets = (line.part(range(lead.stop, stop + 1)) for stop in reversed(named))
                first = next(filter(None, (self._clean(position, part, opening.action.key) for part in targets)), None)
                if first and first.orders[0].command.action == opening.action.key:
                    rest = self._following(position, first, line, depth)
                    left_out = line.typed(0, lead.start) if lead.start > 1 else ""
                    return _doubted(joined(first, rest) if rest else replace(first, passed_over=left_out))
        return None


def _answers_again(after: Position, first: Command, rest: Reading) -> bool:
    """A second answer to one question would replace the first, so a line such as "3, 4" is not two orders."""
    prompt = rest.orders[0].command.prompt
    is_awaited = any(opening.awaited for opening in after.openings if opening.prompt == prompt)
    return prompt == first.prompt != ASIDE and not is_awaited


def _is_one_deal(line: Line, first: Reading, rest: Reading) -> bool:
    """Two offers in a line are more likely the two sides of one, unless it says otherwise."""
    deals = (line.vocabulary.usage(order.command.action).barter for order in (first.orders[-1], rest.orders[0]))
    return all(deals) and not line.find("then, also, separately")


def _doubted(reading: Reading) -> Reading:
    return replace(reading, verdict=Verdict.CONFIRM, sure=False)


def _cuts(position: Position, line: Line) -> list[tuple[int, int]]:
    """Where one order may stop and the next start, the likeliest first."""
    verbs = {span.start for opening in position.openings for span in line.find(verbs_of(opening))}
    verbs |= {span.start for ask in position.asks.values() for span in line.find(", ".join(ask.closed))}
    cuts: dict[int, tuple[int, int]] = {}
    for place, word in enumerate(line.words):
        joint = line.starting(_JOINTS, place)
        start = joint.stop if joint else place
        if not place or start >= len(line) or line.ending(_JOINTS, place):
            continue
        if joint or word.pause:
            cuts[place] = (0 if "then" in line.typed(place, start + 1).casefold() or start in verbs else 1), start
        elif place > 1 and word.number is not None and line.at(place - 1) not in COMMON:
            cuts[place] = 2, start
        elif place > 1 and line.words[place - 1].number is not None and word.text not in COMMON:
            cuts[place] = 3, start
    return [(place, cuts[place][1]) for place in sorted(cuts, key=lambda place: (cuts[place][0], place))]


def _for_each(position: Position, line: Line) -> Iterator[list[Line]]:
    for opening in position.openings:
        first = next(opening.action.fields({}), None) if opening.usage.repeats else None
        if not (isinstance(first, Choice) and 0 < len(first.offered()) <= _MOST_IN_A_LINE):
            continue
        labels = [plain(option.label, position.names) for option in first.offered()]
        if shares := _shares(opening, first, line):
            yield [line.speaker.line(f"{share} on {label}") for share, label in zip(shares, labels, strict=True)]
        elif spans := line.find(english.EACH):
            span = next(span for span in spans if span.start == spans[-1].start)
            before = line.text[line.words[0].start : line.words[span.start].start]
            rest = line.typed(span.stop, len(line)) if span.stop < len(line) else ""
            yield [line.speaker.line(f"{before} {label} {rest}") for label in labels]


def _shares(opening: Opening, places: Choice, line: Line) -> list[int]:
    """How many go to each place, where a line such as "2 and 1" or "split them" names none."""
    offered = places.offered()
    amounts = opening.action.progress({places.key: offered[0].value})[0][-1]
    if not (opening.usage.unit and isinstance(amounts, Amounts)) or len(offered) < 2:
        return []
    numbers = [word.number for word in line.words if word.number is not None]
    idle = line.covered(verbs_of(opening), opening.usage.filler, english.FILLER, english.COURTESY, "on, them, between")
    others = [place for place, word in enumerate(line.words) if place not in idle and word.number is None]
    if len(numbers) == len(offered) and not others:
        return numbers
    if numbers or not others or not line.covered(english.SHARING).issuperset(others):
        return []
    whole = sum(option.limit for option in amounts.options if option.label == opening.usage.unit)
    return [len(range(turn, whole, len(offered))) for turn in range(len(offered))]


def _for_both(line: Line) -> Iterator[list[Line]]:
    for span in line.find("and")[:2]:
        one, other = span.start - 1, span.stop
        other += line.at(other) == line.at(one - 1) and line.at(other) in COMMON
        if one >= 0 and other < len(line) and all(_is_name(line, place) for place in (one, other)):
            first = [place for place in range(len(line)) if not one < place <= other]
            second = [place for place in range(len(line)) if not one <= place < other]
            yield [line.part(first), line.part(second)]


def _is_name(line: Line, place: int) -> bool:
    word = line.words[place]
    return word.number is None and word.text not in COMMON and word.text.removesuffix("s") not in line.speaker.jargon
