"""The ways in which a line may call for an action: by a verb, a saying, a plain yes or no, or by nouns alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rulesets.kernel.engine.journal import ASIDE, Values
from rulesets.kernel.prompts.actions import Action
from rulesets.kernel.prompts.fields import Choice, Number, Several
from rulesets.kernel.reading.attempt import Attempt, Opening
from rulesets.kernel.reading.barter import sided
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import Line, is_typo
from rulesets.kernel.reading.text.words import phrases_of, texts_of

_AGREEING = frozenset({"yes", "accept", "approve", "agree", "follow", "ok"})
_REFUSING = frozenset({"no", "decline", "refuse", "deny"})
_PASSING = frozenset({"pass", "skip", "none", "abstain"})
_FINISHING = frozenset({"done", "end", "ready"})
_PLAIN_ANSWERS = (
    (english.YES, (_AGREEING,)),
    (english.NO, (_REFUSING, _PASSING, _FINISHING)),
    (english.PASS, (_PASSING, _REFUSING, _FINISHING)),
    (english.DONE, (_FINISHING, _PASSING)),
)
"""Each kind of plain answer, and the verbs of the actions that it may mean, the likeliest first."""
_APPROVING = (
    "agree, accept, approve, support, in favour, in favor, for it, interested, going to happen, selling, for sale"
)
_DECLINING = (
    "no, not, do not, can not, will not, am not, no more, skip, pass on, nothing to, nobody, no one, nothing, none"
)
_NOTHING_AT_ALL = "can afford, afford, anything, anyone, anybody, any, at all, to"


def own_verbs(action: Action) -> str:
    return ", ".join((action.key, *action.aliases))


def verbs_of(opening: Opening) -> str:
    """Every verb of an action, in the forms that people use."""
    action = opening.action
    label = action.label.replace(",", "") if "⟦" not in action.label else ""
    return _inflected(f"{own_verbs(action)}, {label}, {opening.usage.verbs}, {english.VERBS.get(action.key, '')}")


def beginnings(line: Line, opening: Opening, others: Sequence[Opening]) -> Iterator[Attempt]:
    """`others` are all the actions of the same prompt."""
    found = [*_by_saying(line, opening), *_by_verb(line, opening), *_by_plain_answer(line, opening, others)]
    found += _by_nouns(line, opening, others)
    for attempt in found:
        if opening.usage.barter:
            yield from sided(line, opening, attempt)
        else:
            yield from _by_figures(line, opening, attempt)


@lru_cache(maxsize=2048)
def _inflected(listing: str) -> str:
    phrases = []
    for first, *rest in phrases_of(listing):
        forms = [first]
        if len(first) > 2 and first not in ("not", "yes", "none", "done", "all", "any"):
            forms += [f"{first}s", f"{first.removesuffix('e')}ing", f"{first}{first[-1]}ing"]
        phrases += [" ".join((form, *rest)) for form in forms]
    return ", ".join(phrases)


def _longest(spans: Sequence[range]) -> list[range]:
    return [span for span in spans if not any(span != other and {*span} <= {*other} for other in spans)]


def _by_verb(line: Line, opening: Opening) -> Iterator[Attempt]:
    action, verbs = opening.action, verbs_of(opening)
    own = line.find(own_verbs(action))
    spans = line.find(verbs)
    # The shorter verb is tried too, since the rest of the longer may be a value, as in "land fortress".
    for span in dict.fromkeys([*_longest(spans)[:2], *own[:1]]):
        is_own = span in own or tuple(line.at(place) for place in span) == texts_of(action.label)
        cost = 0 if is_own else 0.05
        yield Attempt(frozenset(span), cost, has_verb=True, own_verb=is_own and span.start == 0)
    if action.bare and _chooses(action) and (choosing := line.find(_inflected(english.CHOOSE))):
        yield Attempt(frozenset(choosing[0]), 0.1, has_verb=True)
    if spans:
        return
    single = [phrase[0] for phrase in phrases_of(f"{own_verbs(action)}, {opening.usage.verbs}") if len(phrase) == 1]
    for place, word in enumerate(line.words[: line.opening + 4]):
        if word.seat is None and not line.speaker.is_jargon(word.text):
            slipped = (verb for verb in single if is_typo(word.text, verb) or _is_swap(word.text, verb))
            if any(word.text != f"{verb.removesuffix('e')}ed" for verb in slipped):
                yield Attempt(frozenset({place}), 0.45, guessed=True, has_verb=True)


def _is_swap(typed: str, verb: str) -> bool:
    """In a short verb, two letters the wrong way round or one typed twice."""
    return len(verb) == 3 and typed[:1] == verb[0] and len(typed) < 5 and {*typed} == {*verb}


def _chooses(action: Action) -> bool:
    return isinstance(next(action.fields({}), None), Choice | Several)


def _by_saying(line: Line, opening: Opening) -> Iterator[Attempt]:
    for saying in line.vocabulary.sayings:
        if saying.action != opening.action.key or saying.at not in ("", opening.tag) or saying.rest:
            continue
        groups = [saying.words] if isinstance(saying.words, str) else saying.words
        if (used := _met(line, groups)) is not None:
            spare = line.covered(saying.filler, *groups)
            cost = 0.1 - 0.03 * len(groups)
            yield Attempt(used, cost, not saying.sure, True, given=saying.values, saying=saying, spare=spare)


def _met(line: Line, groups: Sequence[str]) -> frozenset[int] | None:
    used: frozenset[int] = frozenset()
    for group in groups:
        spans = [span for span in _longest(line.find(group)) if used.isdisjoint(span)]
        signed = "+" in group and any(word.sign == "+" for word in line.words)
        if not spans and not signed:
            return None
        used |= frozenset(spans[0] if spans else ())
    return used


def _by_plain_answer(line: Line, opening: Opening, others: Sequence[Opening]) -> Iterator[Attempt]:
    if opening.prompt == ASIDE or opening.action.standing:
        return
    for listing, kinds in _PLAIN_ANSWERS:
        spans = sorted(line.find(_inflected(listing)), key=len, reverse=True)
        if not spans:
            continue
        for rank, verbs in enumerate(kinds):
            if (values := _answer(opening.action, verbs)) is not None:
                loose = rank > 0 and not (listing == english.PASS and verbs is _REFUSING)
                spare = line.covered(_inflected(listing)) | _gerunds(line, others)
                yield Attempt(frozenset(spans[0]), 0.1 + 0.35 * rank, loose, True, given=values, spare=spare)
                break
    yield from _by_declining(line, opening, others)


def _gerunds(line: Line, others: Sequence[Opening]) -> frozenset[int]:
    """In "done building", the last word only says what is being left."""
    verbs = line.covered(*map(verbs_of, others))
    return frozenset(place for place in verbs if line.at(place).endswith("ing") and line.ending(english.DONE, place))


def _answer(action: Action, verbs: frozenset[str]) -> Values | None:
    """The values with which an action gives that kind of answer, if it can."""
    if verbs & {action.key, *action.aliases}:
        return {}
    first = next(action.fields({}), None) if action.bare else None
    if isinstance(first, Choice) and verbs in (_AGREEING, _REFUSING):
        answers = (option for option in first.options if verbs & {option.value, *option.aliases})
        return next(({first.key: option.value} for option in answers), None)
    if isinstance(first, Number) and verbs is _PASSING and first.low == 0 and _is_whole(action, {first.key: 0}):
        return {first.key: 0}
    return None


def _is_whole(action: Action, values: Values) -> bool:
    return len(action.progress(values)[0]) == len(values)


def _by_declining(line: Line, opening: Opening, others: Sequence[Opening]) -> Iterator[Attempt]:
    """ "No attack" and "not following" are the way out of a prompt whose action they name."""
    negations = line.covered(_DECLINING)
    if not negations or opening.usage.final:
        return
    ways_out = (_answer(opening.action, verbs) for verbs in (_REFUSING, _PASSING, _FINISHING))
    rank, values = next(((rank, values) for rank, values in enumerate(ways_out) if values is not None), (0, None))
    if values is None:
        return
    for other in others:
        if other is opening and not values:
            continue
        named = line.covered(verbs_of(other), other.usage.filler, _APPROVING) - negations
        if named and not {other.action.key} & (_REFUSING | _PASSING | _FINISHING):
            spare = line.covered(_NOTHING_AT_ALL)
            yield Attempt(negations | named, 0.3 + 0.3 * rank, True, True, given=values, spare=spare, declines=True)


def _by_nouns(line: Line, opening: Opening, others: Sequence[Opening]) -> list[Attempt]:
    action = opening.action
    if not action.form or action.standing:
        return []
    if opening.prompt == ASIDE:
        return [Attempt(cost=0.9, guessed=True)]
    first = next(other for other in others if other.action.form)
    if action.bare or (first is opening and opening.awaited):
        return [Attempt(cost=0.25)]
    return [Attempt(cost=0.55, guessed=True)]


def _by_figures(line: Line, opening: Opening, attempt: Attempt) -> Iterator[Attempt]:
    """A row of bare numbers, as in 4/3/3, may be in the order in which players elsewhere write it, or in the form's."""
    figures = [place for place, word in enumerate(line.words) if word.number is not None]
    keys = opening.usage.figures
    if keys and len(figures) == len(keys) == len(line) - len(attempt.used) and not attempt.own_verb:
        given = {key: line.words[place].number for key, place in zip(keys, figures, strict=True)}
        yield replace(attempt, used=attempt.used | {*figures}, given=given, guessed=True, evidence=len(keys))
        yield replace(attempt, guessed=True, cost=attempt.cost - 0.15)
    else:
        yield attempt
