"""The values that a line offers for a field of several options, with or without amounts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from rulesets.kernel.prompts.fields import Amounts, Listed, Option, Ranking, Several
from rulesets.kernel.reading.attempt import Attempt, Fill, Opening
from rulesets.kernel.reading.fills import leads_of, ordinals
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, NOWHERE, Line, Places, words_in
from rulesets.kernel.reading.text.mentions import Mention, mentions

_MOST_MEANINGS = 4
_OTHER_CLAUSES = "with, using, by, carrying, paying, pay, consuming"
_BEFORE_A_NAME = words_in("of, the, my, more, new, x, your, our, his, her, their, extra, to, in, into")
_ORDERING = "or, else, otherwise, then, first, second, third, failing that, if not, choice, followed by, next, last"


@dataclass(frozen=True, slots=True)
class _Portion:
    """So many of one of some options. A count of None is all of each."""

    options: tuple[Option, ...]
    count: int | None
    used: Places
    cost: float = 0
    guessed: bool = False


def lists(line: Line, opening: Opening, blank: Several | Amounts, attempt: Attempt) -> Iterator[Fill]:
    free = attempt.free(line, blank.key)
    seen: set[tuple[str, Places]] = set()
    for zone, lead, cost in _zones(line, blank, free, fixed=blank.key in attempt.zones):
        for fill in _in_zone(line, opening, blank, zone):
            if (key := (repr(fill.value), fill.used)) not in seen:
                seen.add(key)
                yield _amended(line, replace(fill, used=fill.used | lead, cost=fill.cost + cost), attempt, blank.key)
    if isinstance(blank, Several) and opening.action.bare and not seen:
        yield from (replace(fill, value=[fill.value]) for fill in ordinals(line, blank, free))
    if blank.optional:
        yield Fill(blank.blank())
        yield from _brought_along(line, opening, blank, attempt)
    elif isinstance(blank, Amounts) and blank.offer_all and not seen:
        everything = {option.value: option.limit for option in blank.offered()}
        yield Fill(everything, cost=0.2, guessed=not opening.usage.draft, inferred=True)
    elif len(offered := blank.offered()) == 1 and isinstance(blank, Several):
        yield Fill([offered[0].value], cost=0.15, guessed=True, inferred=True)


def _brought_along(line: Line, opening: Opening, blank: Listed, attempt: Attempt) -> Iterator[Fill]:
    """ "Everything" takes in what the form would fill in next, such as the troops that the ships can carry."""
    guide = opening.action.guide
    if not (guide and guide.fill and isinstance(blank, Amounts)):
        return
    is_the_lot = line.covered(english.THE_LOT) & attempt.used and not line.find(english.EXCEPT)
    if is_the_lot and (likeliest := guide.fill(attempt.values).get(blank.key)):
        yield Fill({option.value: option.limit for option in blank.offered()}, cost=-0.1, guessed=True)
        yield Fill(likeliest, cost=-0.05, guessed=True)


def _amended(line: Line, fill: Fill, attempt: Attempt, key: str) -> Fill:
    if key not in attempt.amends:
        return fill
    before, more = attempt.amends[key], line.covered(english.MORE)
    changed = {item: count + (before.get(item, 0) if more else 0) for item, count in fill.value.items()}
    cost = fill.cost + (0 if changed.keys() & before.keys() else 0.5)
    return replace(fill, value={**before, **changed}, used=fill.used | more, cost=cost)


def _zones(line: Line, blank: Listed, free: Places, *, fixed: bool) -> Iterator[tuple[Places, Places, float]]:
    """The stretches that the list may be drawn from, each with the words that introduce it and its cost."""
    if fixed:
        yield free, NOWHERE, 0
        return
    if blank.word:
        for span in line.find(leads_of(line, blank)):
            if free.issuperset(span):
                yield frozenset(place for place in free if place >= span.stop), frozenset(span), 0
        yield free, NOWHERE, 0.2
        return
    others = line.find(f"{_OTHER_CLAUSES}, {line.vocabulary.leads.get('paying', '')}")
    for span in others:
        yield frozenset(place for place in free if place < span.start), NOWHERE, 0
    yield free, NOWHERE, 0.05 if others else 0


def _in_zone(line: Line, opening: Opening, blank: Several | Amounts, zone: Places) -> Iterator[Fill]:
    named = _apart([mention for mention in mentions(line, blank) if zone.issuperset(mention.span)])
    sure = [mention for mention in named if mention.cost <= 0]
    for chosen in (named, sure) if sure != named else (named,):
        taken = frozenset(place for mention in chosen for place in mention.span)
        if isinstance(blank, Several):
            yield from _fills(line, blank, [_one(mention) for mention in chosen], zone - taken)
            continue
        for counts_follow in (False, True):
            portions = _portions(line, opening, blank, chosen, zone - taken, counts_follow)
            yield from _fills(line, blank, portions, zone - taken)


def _apart(named: Sequence[Mention]) -> list[Mention]:
    """Of two that overlap, the longer."""
    kept: list[Mention] = []
    for mention in sorted(named, key=lambda mention: -len(mention.span)):
        if not any(mention.span.start in other.span for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.span.start)


def _one(mention: Mention) -> _Portion:
    return _Portion(mention.options, 1, frozenset(mention.span), mention.cost, mention.guessed)


def _portions(
    line: Line, opening: Opening, blank: Amounts, named: Sequence[Mention], free: Places, counts_follow: bool
) -> list[_Portion]:
    portions = []
    for mention in named:
        portions.append(_counted(line, blank, mention, free, counts_follow))
        free -= portions[-1].used
    for place in sorted(free):
        unnamed = _unnamed(line, opening, blank, place)
        # A second bare number is not more of the same thing.
        if line.words[place].number is None or not any(
            new.options == old.options for new in unnamed for old in portions
        ):
            portions += unnamed
    return sorted(portions, key=lambda portion: min(portion.used))


def _counted(line: Line, blank: Amounts, mention: Mention, free: Places, counts_follow: bool) -> _Portion:
    one, before, after = _one(mention), mention.span.start - 1, mention.span.stop
    while before in free and line.at(before) in _BEFORE_A_NAME:
        before -= 1
    after += line.at(after) == "x"
    sides = [(before, range(before, mention.span.start)), (after, range(mention.span.stop, after + 1))]
    for place, between in sides[::-1] if counts_follow else sides:
        word = line.words[place] if place in free else None
        if word is None or word.number is None or word.sign not in ("", "x", "+", mention.options[0].sign):
            continue
        if place == after and (word.pause or not (counts_follow or word.sign == "x")):
            continue
        if place == before and counts_follow and line.words[mention.span.start].pause:
            continue
        cost = one.cost + (0.1 if place == after and word.sign != "x" else 0)
        all_of = {place - 1} & line.covered("all, both") & free
        counted = replace(one, count=word.number, used=one.used | frozenset(between) | all_of, cost=cost)
        return _apiece(line, counted, free)
    if (whole := line.ending(english.EVERYTHING, before + 1)) and free.issuperset(whole):
        return replace(one, count=None, used=one.used | frozenset(range(whole.start, mention.span.start)))
    return _uncounted(blank, mention)


def _apiece(line: Line, portion: _Portion, free: Places) -> _Portion:
    """In "2 carriers with 3 troops each", the troops are counted once for each of what came before."""
    after = max(portion.used) + 1
    earlier = [word.number for word in line.words[: min(portion.used)] if word.number]
    holders = earlier[0] if earlier else 2 if line.find("both") else 0
    if line.at(after) not in ("each", "apiece") or after not in free or not holders or not portion.count:
        return portion
    return replace(portion, count=portion.count * holders, used=portion.used | {after}, guessed=True)


def _uncounted(blank: Amounts, mention: Mention) -> _Portion:
    """A plural is all that there are, or of things to be bought a pair."""
    one = _one(mention)
    if mention.options[0].sign:
        return replace(one, count=0)
    if not mention.plural or (len(mention.options) == 1 and mention.options[0].limit == 1):
        return one
    if blank.offer_all:
        return replace(one, count=None)
    return replace(one, count=None if blank.word else 2, cost=one.cost + 0.2, guessed=True)


def _unnamed(line: Line, opening: Opening, blank: Amounts, place: int) -> list[_Portion]:
    """A sum of money, a number of the usual thing, or one-letter names run together, as in "ggY"."""
    word, here = line.words[place], frozenset({place})
    if word.number is None:
        return _letters(blank, word.raw, here) if word.text not in COMMON and word.seat is None else []
    following = line.at(place + 1)
    money = tuple(option for option in blank.options if option.sign)
    if money and word.sign in ("", "$", "+"):
        unit = frozenset(line.starting(english.MONEY, place + 1) or ())
        return [_Portion(money[:1], word.number, here | unit, 0 if unit or word.sign else 0.1)]
    usual = tuple(option for option in blank.options if option.label == opening.usage.unit)
    if word.sign or following in line.speaker.jargon or blank.word:
        return []
    if usual or len(blank.offered()) == 1:
        return [_Portion(usual or tuple(blank.offered()), word.number, here, 0.1)]
    return []


def _letters(blank: Amounts, typed: str, used: Places) -> list[_Portion]:
    by_letter = {alias: option for option in blank.options for alias in option.aliases if len(alias) == 1}
    if len(by_letter) < 3 or not 1 < len(typed) < 9 or not set(typed) <= by_letter.keys() - {"a"}:
        return []
    return [_Portion((by_letter[letter],), 1, used, 0.1, guessed=True) for letter in typed]


def _fills(line: Line, blank: Several | Amounts, portions: Sequence[_Portion], free: Places) -> Iterator[Fill]:
    free -= frozenset(place for portion in portions for place in portion.used)
    whole = line.covered(english.EVERYTHING) & free
    exception = next((span for span in line.find(english.EXCEPT) if free.issuperset(span)), None)
    kept = [portion for portion in portions if not exception or min(portion.used) < exception.start]
    dropped = [portion for portion in portions if portion not in kept]
    extra = frozenset(exception or ()) | line.covered("behind, at home, home") if dropped else NOWHERE
    if isinstance(blank, Ranking):
        extra |= line.covered(_ORDERING) & free
    if (whole and not kept) or (dropped and not kept):
        kept = [_Portion(tuple(blank.offered()), None, whole, 0.05, guessed=not whole)]
    elif whole and not dropped and line.at(max(whole) + 1) in ("and", "plus"):
        kept = [*kept, _Portion(tuple(blank.offered()), None, whole, 0.05, guessed=True)]
    # "Money" with no sum beside it says too little.
    has_sum = any(portion.count and portion.options[0].sign for portion in kept)
    if not kept or (any(portion.count == 0 and portion.options[0].sign for portion in kept) and not has_sum):
        return
    meanings = [[portion.options] if portion.count is None else _each(portion.options) for portion in (*kept, *dropped)]
    for rank, meant in enumerate(islice(product(*meanings), _MOST_MEANINGS)):
        amounts: dict[str, int] = {}
        for number, (portion, options) in enumerate(zip((*kept, *dropped), meant, strict=True)):
            for option in options:
                count = option.limit if portion.count is None else portion.count
                so_far = 0 if portion.count is None and number < len(kept) else amounts.get(option.value, 0)
                amounts[option.value] = so_far + (count if number < len(kept) else -count)
        amounts = {item: count for item, count in amounts.items() if count}
        yield Fill(
            list(amounts) if isinstance(blank, Several) else amounts,
            extra.union(*(portion.used for portion in (*kept, *dropped))),
            sum(portion.cost for portion in (*kept, *dropped)) + 0.01 * rank,
            any(portion.guessed for portion in (*kept, *dropped)),
            tuple(option for options in meant for option in options),
        )


def _each(options: tuple[Option, ...]) -> list[tuple[Option, ...]]:
    return [(option,) for option in options]
