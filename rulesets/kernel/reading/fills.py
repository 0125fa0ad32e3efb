"""The values that a line offers for a field of one option, one number or free text."""

from collections.abc import Iterator

from rulesets.kernel.prompts.fields import Choice, Field, Listed, Number, Text
from rulesets.kernel.reading.attempt import Attempt, Fill, Opening
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, NOWHERE, Line, Places
from rulesets.kernel.reading.text.mentions import Mention, is_seat, mentions

_MOST_INFERRED = 30
_BETWEEN = frozenset({"to", "in", "into", "on", "at", "of", "for", "more", "by", "is", "the", "my"})


def leads_of(line: Line, blank: Field) -> str:
    """The phrases that plainly introduce a field."""
    given = line.vocabulary.leads
    same = english.LEADS.get(blank.word, (blank.word, ""))[0]
    return f"{same}, {given.get(blank.word, '')}, {given.get(blank.key, '')}"


def lead_cost(line: Line, blank: Field, start: int) -> tuple[float, Places] | None:
    """How well what comes before a place suits a field, and the words that introduce it. None if it rules it out."""
    lead = line.lead(start)
    if own := line.ending(leads_of(line, blank), lead.stop if lead else start):
        return 0, frozenset(own)
    if lead is None:
        return (0.2 if blank.word else 0), NOWHERE
    if blank.word not in english.LEADS:
        return (0.3 if blank.word else 0.1), NOWHERE
    return (0.1, NOWHERE) if line.ending(english.LEADS[blank.word][1], lead.stop) else None


def choices(line: Line, opening: Opening, blank: Choice, attempt: Attempt) -> Iterator[Fill]:
    free = attempt.free(line, blank.key)
    named = [mention for mention in mentions(line, blank) if free.issuperset(mention.span)]
    for mention in named:
        yield from _chosen(line, opening, blank, mention)
    if (opening.action.bare or opening.usage.repeats) and not named and not opening.usage.barter:
        yield from ordinals(line, blank, free)
    if blank.optional:
        yield Fill(None)
    elif len(offered := blank.offered()) == 1:
        yield Fill(offered[0].value, cost=0.15, inferred=True)


def supposed(opening: Opening, blank: Choice, attempt: Attempt) -> Iterator[Fill]:
    offered = blank.offered()
    is_wanted = attempt.has_verb or opening.usage.draft or opening.usage.barter or blank.infer or attempt.evidence
    if is_wanted and not blank.optional and 1 < len(offered) <= _MOST_INFERRED:
        for option in offered:
            yield Fill(option.value, cost=0.25 if blank.infer else 0.5, inferred=True)


def _chosen(line: Line, opening: Opening, blank: Choice, mention: Mention) -> Iterator[Fill]:
    start = mention.span.start
    seat = is_seat(mention.options[0])
    led = lead_cost(line, blank, start)
    if seat and opening.usage.barter:
        led = 0, NOWHERE
    if led is None:
        return
    cost, lead = led
    # "For" may be a vote, or only a word.
    plain_word = all(line.at(place) in COMMON for place in mention.span)
    idle = plain_word and not seat and len(line) - mention.span.stop > 0 and not _only_filler(line, mention.span.stop)
    for rank, option in enumerate(mention.options):
        yield Fill(
            option.value,
            lead | frozenset(mention.span),
            cost + mention.cost + 0.01 * rank + (0.3 if idle else 0),
            guessed=mention.guessed or idle,
            options=(option,),
            unled=start if line.lead(start) is None and not seat else None,
        )


def _only_filler(line: Line, start: int) -> bool:
    return line.covered(english.COURTESY).issuperset(range(start, len(line)))


def ordinals(line: Line, blank: Listed, free: Places) -> Iterator[Fill]:
    """As in "the second one", or "number 2"."""
    offered = blank.offered()
    places = [(frozenset(span), index) for listing, index in english.ORDINALS.items() for span in line.find(listing)]
    if line.find("number, option, card") or any(word.sign == "#" for word in line.words):
        places += [(frozenset({place}), number - 1) for place in free if (number := line.words[place].number)]
    for used, index in places:
        if used <= free and -len(offered) <= index < len(offered) and line.at(min(used)) != "one":
            beside = line.covered("one, number, option, card, no") & free
            yield Fill(offered[index].value, used | beside, 0.5, guessed=True, options=(offered[index],))


def unit_words(blank: Number) -> str:
    """What may be said of a number, as in "3 ships"."""
    units = [f"{unit}, {unit}s" for unit in blank.unit.split("|") if unit]
    return ", ".join([*units, english.MONEY if blank.sign else ""])


def numbers(line: Line, opening: Opening, blank: Number, attempt: Attempt) -> Iterator[Fill]:
    free = attempt.free(line, blank.key)
    figures = [place for place in sorted(free) if line.words[place].number is not None]
    for place in figures:
        if line.words[place].sign != "#" and (cued := _cue(line, blank, place, free)):
            yield from _amounts(line, opening, blank, attempt, place, cued)
    if blank.optional:
        yield Fill(None)
    elif blank.key in line.vocabulary.leads:
        yield from _one_of_several(line, blank, attempt)
    if figures or blank.optional:
        return
    for span in line.find(english.ALL_IN):
        if free.issuperset(span):
            yield Fill(blank.high, frozenset(span), 0.2, guessed=True)
    for span in line.find(english.ZERO):
        if free.issuperset(span):
            yield Fill(0, frozenset(span), 0.1)
    for span in line.find("a, an"):
        if unit := line.starting(unit_words(blank), span.stop):
            yield Fill(1, frozenset((*span, *unit)), 0.1)


def _one_of_several(line: Line, blank: Number, attempt: Attempt) -> Iterator[Fill]:
    """Of several sums, one may be the same as the last, or "none", or "all", or be left out for nothing."""
    free = attempt.free(line, blank.key)
    if (apiece := line.covered("each, both, apiece") & free) and attempt.evidence:
        yield Fill(list(attempt.values.values())[-1], apiece, 0.1, guessed=True)
    if blank.low == 0 and not apiece and not line.find(f"{blank.key}, {leads_of(line, blank)}"):
        yield Fill(0, cost=0.3, guessed=True)
    for listing, value in ((f"{english.ZERO}, no", 0), (english.ALL_IN, blank.high)):
        for span in line.find(listing):
            if free.issuperset(span) and (cue := _cue(line, blank, span[-1], free)) and len(cue.used) > 1:
                yield Fill(value, cue.used | frozenset(span), 0.1, guessed=True)


def _cue(line: Line, blank: Number, place: int, free: Places) -> Fill | None:
    """How surely a number is this field's, with the words that say so."""
    own = frozenset({place, *(line.starting(unit_words(blank), place + 1) or ())})
    is_named = blank.word not in english.LEADS
    names = leads_of(line, blank)
    if is_named:
        names += f", {blank.key}, {blank.label.replace(',', '') if blank.word else ''}"
    before, after = place, place + 1
    while line.at(before - 1) in _BETWEEN and not line.ending(names, before):
        before -= 1
    while line.at(after) in _BETWEEN or after in own or after in line.covered(line.vocabulary.filler):
        after += 1
    sides = (
        line.ending(names, before),
        line.starting(names, after) if is_named and not _is_apart(line, after) else None,
    )
    if found := [span for span in sides if span and free.issuperset(span)]:
        # Between two names, a number goes with the one on the side where the line has names left over.
        names_first = line.find(names)[0].start < place and _starts_with_name(line, place)
        return Fill(None, own | frozenset(found[0] if names_first else found[-1]))
    bare_row = sum(word.number is not None for word in line.words) > 2
    if blank.word and blank.optional and not bare_row:
        return None
    return Fill(None, own, 0 if len(own) > 1 or line.words[place].sign == blank.sign != "" else 0.1, unled=place)


def _is_apart(line: Line, place: int) -> bool:
    return place < len(line) and line.words[place].pause


def _starts_with_name(line: Line, place: int) -> bool:
    return place > 0 and not line.words[place].pause


def _amounts(line: Line, opening: Opening, blank: Number, attempt: Attempt, place: int, cue: Fill) -> Iterator[Fill]:
    """A number may be the new total, or a change to what there is."""
    word = line.words[place]
    number = -(word.number or 0) if word.sign == "-" else word.number or 0
    base = attempt.saying.base if attempt.saying and attempt.saying.base is not None else blank.now
    added = line.covered(english.MORE) if base is not None else NOWHERE

    def fill(value: int, cost: float = 0, guessed: bool = False) -> Fill:
        return Fill(value, cue.used | added, cue.cost + cost, guessed, unled=cue.unled)

    if base is None:
        yield fill(number, 0.3, guessed=True) if word.sign == "+" else fill(number)
    elif word.sign in ("+", "-") or blank.now is None or (added and line.at(place - 1) != "to"):
        yield fill(base + number)
    elif sum(word.number or 0 for word in line.words) <= opening.usage.fresh and line.at(place - 1) != "to":
        yield fill(base + number, guessed=True)
        yield fill(number, 0.1, guessed=True)
    else:
        yield fill(number)


def texts(line: Line, blank: Text, attempt: Attempt) -> Iterator[Fill]:
    """A quotation, or all that follows the field's word, or for a text that must be given all that is left."""
    free = attempt.free(line, blank.key)
    starts = [(span.stop, frozenset(span)) for span in line.find(blank.word) if free.issuperset(span)]
    if not blank.optional and not attempt.inferred:
        starts.append((max(attempt.used, default=-1) + 1, NOWHERE))
    for start, lead in starts:
        if start >= len(line):
            continue
        quote = line.words[start].quote
        places = [place for place in range(start, len(line)) if not quote or line.words[place].quote == quote]
        if free.issuperset(places):
            yield Fill(line.typed(places[0], places[-1] + 1), lead | frozenset(places), 0.3, guessed=True)
    if blank.optional:
        yield Fill("")
