"""Judging every way to read one clause by the words that it leaves unaccounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulesets.kernel.display.markup import who
from rulesets.kernel.engine.journal import ASIDE, Values
from rulesets.kernel.errors import Barred, Refusal
from rulesets.kernel.reading.attempt import Attempt, Opening
from rulesets.kernel.reading.search import Effort, Search
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import Line, Places, words_in
from rulesets.kernel.reading.text.mentions import names_of
from rulesets.kernel.reading.verbs import beginnings, own_verbs, verbs_of

_CLOSE, _LOOSELY = 0.25, 0.6
_MOST_CHECKED = 12
_UNKNOWN, _VAGUE, _UNFINISHED, _ILLEGAL, _SELDOM_MEANT = 0.8, 0.2, 0.9, 0.7, 0.3


@dataclass(frozen=True)
class Candidate:
    opening: Opening
    attempt: Attempt
    cost: float
    guessed: bool
    unknown: Sequence[int] = ()
    """The words that it passes over."""
    left: int = 0
    """How many words it does not account for, including those that may mean nothing."""
    values: Values = field(default_factory=dict)
    wording: str = ""
    """Empty unless the move is whole and legal."""
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Scores:
    best: Candidate | None
    rivals: Sequence[Candidate] = ()
    """Other moves that are nearly as likely."""
    refusal: Refusal | None = None
    """Why the likeliest reading is not legal."""
    strange: Sequence[int] = ()
    """The words that mean nothing here."""


def score(line: Line, openings: Sequence[Opening], effort: Effort, carried: str = "") -> Scores:
    """`carried` is the key of the action in the clause before, whose verb need not be said again."""
    # Trying every option of a field that is left out is slow, so it is done only if the words do not suffice.
    scores = _score(line, openings, effort, carried, supposing=False)
    best = scores.best
    if best and best.wording and not best.left:
        return scores
    return _score(line, openings, effort, carried, supposing=True)


def _score(line: Line, openings: Sequence[Opening], effort: Effort, carried: str, *, supposing: bool) -> Scores:
    searches, candidates, refused = [], [], []
    ended: list[tuple[Search, Attempt]] = []
    for opening in openings:
        if opening.usage.exact:
            continue
        others = [other for other in openings if other.prompt == opening.prompt]
        starts = list(beginnings(line, opening, others))
        if carried == opening.action.key:
            starts.append(Attempt(cost=0.1, has_verb=True, carried=True))
        if starts:
            searches.append(search := Search(line, opening, effort, supposing))
            ended += [(search, attempt) for attempt in search.run(starts)]
    judge = _Judge(line, openings, frozenset(place for search in searches for place in search.named))
    for search, attempt in ended:
        if candidate := judge.judged(search, attempt):
            candidates.append(candidate)
    for search in searches:
        refused += [(attempt, refusal) for attempt, refusal in search.refused if judge.may_refuse(search, attempt)]
    return _ranked(candidates, refused, judge.strange)


def _ranked(candidates: list[Candidate], refused: list[tuple[Attempt, Refusal]], strange: Sequence[int]) -> Scores:
    checked = [_checked(candidate) for candidate in sorted(candidates, key=lambda one: one.cost)[:_MOST_CHECKED]]
    checked.sort(key=lambda candidate: candidate.cost)
    nearest = min(refused, key=lambda pair: pair[0].cost - len(pair[0].used), default=None)
    if not checked:
        return Scores(None, refusal=nearest[1] if nearest else None, strange=strange)
    best = checked[0]
    if best.refusal:
        return Scores(best, refusal=best.refusal)
    if (
        nearest
        and best.attempt.flipped
        and not any(option.sign or option.limit == 1 for option in best.attempt.options)
    ):
        return Scores(None, refusal=nearest[1])
    if nearest and isinstance(nearest[1], Barred) and _is_likelier(nearest[0], best.attempt):
        return Scores(None, refusal=nearest[1])
    if any(other.refusal and other.cost - _ILLEGAL < best.cost - _CLOSE for other in checked):
        best = replace(best, guessed=True)
    rivals: list[Candidate] = []
    for other in checked[1:]:
        is_new = all(_differs(other, known) for known in (best, *rivals))
        if other.cost - best.cost < _CLOSE and not other.refusal and other.left <= best.left and is_new:
            rivals.append(other)
    return Scores(best, rivals)


def _is_likelier(illegal: Attempt, legal: Attempt) -> bool:
    """What was plainly said is refused, and not bent into some other move that is legal."""
    is_closer = illegal.cost + 0.1 < legal.cost and len(illegal.used) >= len(legal.used)
    return legal.backwards or (is_closer and not legal.saying)


def _differs(one: Candidate, other: Candidate) -> bool:
    if (one.opening.prompt, one.wording) == (other.opening.prompt, other.wording) and one.wording:
        return False
    return one.opening is not other.opening or one.values != other.values


def _checked(candidate: Candidate) -> Candidate:
    action, attempt = candidate.opening.action, candidate.attempt
    if attempt.missing:
        return replace(
            candidate, values={key: value for key, value in attempt.values.items() if key not in attempt.missing}
        )
    try:
        values = action.clean(attempt.values)
    except Refusal as refusal:
        return replace(candidate, values=attempt.values, refusal=refusal, cost=candidate.cost + _ILLEGAL)
    return replace(candidate, values=values, wording=action.describe(values))


@dataclass(frozen=True)
class _Judge:
    line: Line
    openings: Sequence[Opening]
    named: Places

    @cached_property
    def small(self) -> Places:
        return self.line.covered(english.COURTESY, english.FILLER, english.PREPOSITIONS, self.line.vocabulary.filler)

    @cached_property
    def verbs(self) -> Places:
        """Words that call for some action, open or not."""
        closed = (", ".join(opening.ask.closed) for opening in self.openings)
        return self.line.covered(*(own_verbs(opening.action) for opening in self.openings), *closed)

    @cached_property
    def strange(self) -> list[int]:
        known = self.small | self.named | self.line.covered(*map(verbs_of, self.openings), english.VAGUE)
        words = enumerate(self.line.words)
        return [place for place, word in words if place not in known and word.number is None and word.seat is None]

    def may_refuse(self, search: Search, attempt: Attempt) -> bool:
        """Whether the line was so plainly meant this way that the refusal is its answer."""
        hedged = self.line.covered(english.HEDGES, english.NEGATIONS) - attempt.used - self.small
        is_answer = search.opening.prompt != ASIDE and not self.strange and self.line.opening not in self.verbs
        return not hedged and (attempt.has_verb or is_answer)

    def judged(self, search: Search, attempt: Attempt) -> Candidate | None:
        if not attempt.evidence and (attempt.carried or not (attempt.has_verb or attempt.given)):
            return None
        line, opening = self.line, search.opening
        if not attempt.has_verb and line.opening in self.verbs - line.covered(english.EVERYTHING):
            return None
        left = [place for place in self._unaccounted(search, attempt) if not self._is_echo(search, attempt, place)]
        spoken = {line.clauses[place] for place in attempt.used}
        remarks = [place for place in left if spoken and line.clauses[place] not in spoken]
        left = [place for place in left if place not in remarks]
        if any(self._forbids(opening, attempt, place) for place in left) or self._is_retracted(remarks):
            return None
        if attempt.saying and line.find(english.OPINIONS):
            return None
        vague = line.covered(english.VAGUE, english.CHATTER if attempt.has_verb else "")
        unknown = [place for place in left if place not in vague and line.words[place].seat is None]
        if not self._has_enough(attempt, opening, len(unknown), len(left), bool(remarks)):
            return None
        cost = attempt.cost + _UNKNOWN * len(unknown) + _VAGUE * (len(left) - len(unknown))
        cost += 0.01 * (len(line) - len(attempt.used)) + (0 if opening.awaited else 0.05)
        cost += _UNFINISHED if attempt.missing else 0
        cost += _SELDOM_MEANT if opening.action.standing else 0
        cost += _SELDOM_MEANT if opening.action.unlisted and not attempt.saying else 0
        cost += (0.5 + 0.05 * len(remarks)) if remarks else 0
        guessed = attempt.guessed or bool(left or remarks)
        return Candidate(opening, attempt, cost, guessed, [*unknown, *remarks], len(left) + len(remarks))

    def _unaccounted(self, search: Search, attempt: Attempt) -> Iterator[int]:
        line, opening = self.line, search.opening
        idle = attempt.used | attempt.spare | line.covered(opening.usage.filler, *search.idle)
        idle -= search.keywords - attempt.used - line.covered(opening.usage.filler)
        verbs = line.covered(verbs_of(opening)) - line.covered(english.NEGATIONS)
        for place in range(len(line)):
            is_small = place in self.small or place in verbs
            if place not in idle and (not is_small or (place in search.named and place not in verbs)):
                yield place

    def _is_echo(self, search: Search, attempt: Attempt, place: int) -> bool:
        """Whether a word only repeats the question, the action's label or a name that was already given."""
        word, opening = self.line.words[place], search.opening
        if word.number is not None or place in self.line.covered(english.NEGATIONS, english.HEDGES):
            return False
        chosen = (name for option in attempt.options for name in names_of(self.line, option))
        key = word.text if word.seat is None else who(word.seat)
        if any(key in words_in(name) for name in chosen):
            return True
        if place in search.named or (place in self.verbs and not attempt.declines):
            return False
        around = f"{opening.title} {opening.action.label}"
        return key in words_in(around) or (word.text.removesuffix("s") in words_in(around) and word.seat is None)

    def _forbids(self, opening: Opening, attempt: Attempt, place: int) -> bool:
        """A word that changes the meaning cannot be passed over."""
        line, word = self.line, self.line.words[place]
        if word.seat is not None:
            is_addressed = place in (0, len(line) - 1) and not opening.action.form
            return not (word.owner or line.lead(place) or opening.usage.draft or is_addressed) or attempt.declines
        if any(map(str.isdigit, word.text)) or (word.number is not None and word.text != "one"):
            return True
        if place in self.named or place in self.verbs or word.text.removesuffix("s") in line.speaker.jargon:
            return True
        if word.text in ("you", "he", "she", "they") and place == line.opening:
            return True
        if place in line.covered(english.EXCEPT) and max(attempt.used, default=0) > place > line.opening:
            return True
        return place in line.covered(english.NEGATIONS, english.HEDGES, english.EVERYTHING, english.EACH)

    def _is_retracted(self, remarks: Sequence[int]) -> bool:
        """Whether a remark set apart from the order may be more of it, or may take it back."""
        line = self.line
        reasons = [span.start for span in line.find(english.ASIDES)]
        remarks = [place for place in remarks if place < min(reasons, default=len(line))]
        if any(place in self.named or line.words[place].number is not None for place in remarks):
            return True
        doubts = line.covered("if, unless, maybe, wait, yet, later, kidding, jk, or, except, but not, then")
        alone = [place for place in remarks if line.clauses.count(line.clauses[place]) <= 3]
        return any(place in doubts for place in remarks) or any(place in self.verbs and place for place in alone)

    def _has_enough(self, attempt: Attempt, opening: Opening, unknown: int, left: int, remarks: bool) -> bool:
        """Whether what was understood outweighs what was not."""
        if opening.prompt == ASIDE and not attempt.has_verb:
            return attempt.evidence > 1 and not left and not attempt.missing
        if attempt.declines or attempt.missing or (attempt.inferred and not attempt.evidence):
            return not unknown and (attempt.has_verb or not remarks) and (bool(attempt.evidence) or not left)
        if attempt.inferred and unknown:
            return False
        weight = attempt.evidence + attempt.has_verb + bool(attempt.saying)
        is_plain = attempt.evidence or attempt.used & self.line.covered(own_verbs(opening.action))
        if opening.awaited and is_plain and attempt.cost < _LOOSELY:
            # What has just been asked for is likely to be the point, whatever is said round it.
            weight += 2 if opening.action.bare else 1
        return unknown < min(weight, 3) and left <= weight + 1
