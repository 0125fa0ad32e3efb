"""Reading one order that is not exact, and deciding how far to trust the reading."""

from collections.abc import Sequence

from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.errors import Refusal
from rulesets.kernel.reading.outcome import Reading, Verdict
from rulesets.kernel.reading.position import Position
from rulesets.kernel.reading.scoring import Candidate, Scores, score
from rulesets.kernel.reading.search import Effort
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import Line

_MOST_RIVALS = 3


def read_clause(position: Position, line: Line, effort: Effort, carried: str = "") -> tuple[Reading | None, Scores]:
    scores = score(line, position.openings, effort, carried)
    best = scores.best
    if best is None or best.refusal:
        return None, scores
    passed_over = " ".join(dict.fromkeys(line.words[place].raw for place in sorted(best.unknown)))
    if _is_of_them_all(line, best, scores.rivals):
        orders = [position.order(one.opening, one.values, one.wording) for one in (best, *scores.rivals)]
        return Reading(Verdict.CONFIRM, orders, sure=False, passed_over=passed_over), scores
    if _is_unfinished(best, scores.rivals):
        return _form(position, best, scores.rivals), scores
    rivals = [position.order(rival.opening, rival.values, rival.wording) for rival in scores.rivals if rival.wording]
    sure = not (best.guessed or scores.rivals or _is_costly(best) or _rests_on_little(best))
    order = position.order(best.opening, best.values, best.wording)
    verdict = Verdict.DO if sure else Verdict.CONFIRM
    return Reading(verdict, [order], rivals[:_MOST_RIVALS], sure, passed_over=passed_over), scores


def _is_of_them_all(line: Line, best: Candidate, rivals: Sequence[Candidate]) -> bool:
    """ "Attack with both fleets" is one order from each place that could be meant."""
    usage, first = best.opening.usage, next(iter(best.values), "")
    alike = all(rival.opening is best.opening and rival.wording and _parts_at(best, rival) == first for rival in rivals)
    is_open = usage.draft and not usage.repeats and first in best.attempt.inferred
    return bool(rivals and best.wording and alike and is_open and line.find(english.EVERYTHING))


def _is_costly(best: Candidate) -> bool:
    opening = best.opening
    costly = opening.action.review or opening.action.standing or opening.usage.final or opening.prompt == ASIDE
    return costly and not best.attempt.own_verb


def _rests_on_little(best: Candidate) -> bool:
    """A verb with nothing after it, whose values were all filled in for it."""
    attempt = best.attempt
    return bool(best.opening.action.form) and not attempt.evidence and not attempt.given


def _is_unfinished(best: Candidate, rivals: Sequence[Candidate]) -> bool:
    """Whether the line leaves a field open. A few ways to fill in an early one are offered as they are."""
    if best.attempt.missing:
        return True
    tied = [
        rival for rival in rivals if rival.opening is best.opening and _parts_at(best, rival) in best.attempt.inferred
    ]
    if not tied:
        return False
    first = next(iter(best.values))
    return len(tied) > _MOST_RIVALS or not best.attempt.evidence or _parts_at(best, tied[0]) != first


def _parts_at(one: Candidate, other: Candidate) -> str:
    return next((key for key, value in one.values.items() if other.values.get(key) != value), "")


def _form(position: Position, best: Candidate, rivals: Sequence[Candidate]) -> Reading:
    open_keys = {_parts_at(best, rival) for rival in rivals if rival.opening is best.opening} & {*best.attempt.inferred}
    values = {key: value for key, value in best.values.items() if key not in open_keys}
    return Reading(Verdict.FORM, [position.order(best.opening, values)])


def read_as_free_text(position: Position, line: Line) -> Reading | None:
    """A draft that holds the whole line, for a game that has a place for one."""
    for saying in line.vocabulary.sayings:
        groups = [saying.words] if isinstance(saying.words, str) else saying.words
        openings = [opening for opening in position.openings if opening.action.key == saying.action]
        if not (saying.rest and openings and all(map(line.find, groups))):
            continue
        lead = line.covered(saying.filler, english.COURTESY)
        start = next((place for place in range(len(line)) if place not in lead), len(line))
        if len(line) - start < 3:
            continue
        values = {**saying.values, saying.rest: line.typed(start, len(line))}
        try:
            wording = openings[0].action.describe(openings[0].action.clean(values))
        except Refusal:
            continue
        return Reading(Verdict.CONFIRM, [position.order(openings[0], values, wording)], sure=False)
    return None
