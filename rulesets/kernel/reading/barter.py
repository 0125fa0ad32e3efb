"""Which side of a deal each word is on, from "buy", "sell", "my", "your", "for" and who is said to do what."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulesets.kernel.engine.journal import Values
from rulesets.kernel.reading.attempt import Attempt, Opening
from rulesets.kernel.reading.text import english
from rulesets.kernel.reading.text.line import COMMON, NOWHERE, Line, Places
from rulesets.kernel.reading.vocabulary import Barter

_GIVING = (
    "give, gives, giving, offer, offers, offering, sell, sells, selling, pay, pays, paying, send, sends, sending, "
    "lend, lends, lending, loan, have, has, got, wts, gift, donate, spare, can do, could do, throw in, add, "
    "hand, owe, owes, part with"
)
_GETTING = (
    "buy, buys, buying, purchase, want, wants, need, needs, wtb, ask, asks, asking, get, gets, lf, looking, take, "
    "takes, borrow, receive, receives, like, request, demand, seeking, after, gimme, interested in"
)
_PRICING = "sell, selling, wts, buy, buying, purchase, wtb"
_EITHER = "trade, trades, trading, swap, swapping, exchange, deal, counter, counter offer, wtt, propose"
_FOR = "for, in exchange for, in return for, against"
_OTHERS = "you, he, she, they, anyone, anybody, someone, somebody, who, any1"
_THEIRS = "your, his, her, their, yours"
_LATER = "next round, next turn, later, in the next round"
_RECURRING = "every round, each round, per round, a round, every turn, each turn, per turn"
_PLEDGES = "promise, promises, swear, agree, agrees, will not, do not, does not, not to, to not, vote, votes, a promise"
_PURPOSES = "to stay, to keep, to leave, to vote, to help, to attack, to invade, to declare, to back, to support"
_IFS = "if, provided, as long as, so long as, on condition, in return"
_IDLE = (
    "can, could, would, may, let, how about, what about, about, is, are, be, does, do, one of, now, in return, "
    "in exchange, back, as well, takers, any, interested, him, them, but, if, what do you say, for sale, use of, "
    "it is a deal, we have a deal, each, for free, free, sound good, willing, happy, will, more like, "
    "an offer, with, and"
)
CUES = f"{_GIVING}, {_GETTING}, {_EITHER}"


@dataclass
class _Stretch:
    """Words on one side. `mine` is None until something says whose they are."""

    mine: bool | None = None
    facing: bool = False
    """It follows "for", so it is on the other side from the stretch before."""
    places: list[int] = field(default_factory=list)


def sided(line: Line, opening: Opening, attempt: Attempt) -> Iterator[Attempt]:
    """The attempt with its words shared between the sides: as said, and then the other way round."""
    barter = opening.usage.barter
    assert barter
    pledges = _pledges(line) if barter.promise else []
    spoken = frozenset(place for span, _ in pledges for place in span)
    small = line.covered(CUES, _FOR, _OTHERS, _THEIRS, _IDLE) - spoken
    stretches = _stretches(line, spoken | attempt.used - line.covered(CUES))
    goods = [stretch for stretch in stretches if _has_goods(line, stretch)]
    stated = any(stretch.mine is not None and not stretch.facing for stretch in goods)
    _settle(goods)
    pledged = _texts(line, barter, pledges, goods)
    cued = attempt.has_verb or bool(line.covered(CUES) - spoken)
    base = replace(attempt, has_verb=cued, guessed=True, own_verb=False, spare=small, used=attempt.used | spoken)
    if cued and not attempt.has_verb:
        base = replace(base, cost=0.2)
    before = attempt.given if barter.give in attempt.given else opening.action.prefill
    if any(before.values()) and len(goods) < 2:
        if goods or pledges:
            yield from _amending(line, barter, before, base, goods[0].mine if stated else None, pledged)
        return
    given = {key: value for key, value in attempt.given.items() if key not in (barter.give, barter.get)}
    later = line.covered(_LATER) - spoken
    if barter.every and not later and (later := line.covered(_RECURRING) - spoken):
        given[barter.every] = barter.every
    for flipped in (False, True) if not stated or len(goods) > 1 else (False,):
        zones = _zones(line, barter, goods, flipped)
        turned = replace(base, zones=zones, cost=base.cost + (0.6 if flipped else 0), flipped=flipped)
        yield _deferred(line, barter, goods, replace(turned, given=given | pledged), later)


def _amending(
    line: Line, barter: Barter, before: Values, attempt: Attempt, mine: bool | None, texts: Values
) -> Iterator[Attempt]:
    """A counter-offer that names one thing leaves the rest of the deal as it was."""
    closed = dict.fromkeys((barter.owe, barter.owed, barter.give_or, barter.get_or), NOWHERE)
    for key, is_mine in ((barter.give, True), (barter.get, False)):
        given = {other: value for other, value in before.items() if other != key} | texts
        cost = attempt.cost + (0 if mine in (None, is_mine) else 0.6)
        yield replace(
            attempt, cost=cost, given=given, amends={key: before.get(key, {})}, zones=closed | {key: attempt.free(line)}
        )


def _stretches(line: Line, skipped: Places) -> list[_Stretch]:
    stretches = [_Stretch()]
    for place, word in enumerate(line.words):
        if place in skipped:
            continue
        mine = _owner(line, place)
        arrow = word.sign == ">" and (place + 1 == len(line) or line.words[place + 1].seat is None)
        if arrow or line.ending(_FOR, place + 1):
            if _has_goods(line, stretches[-1]):
                stretches.append(_Stretch(facing=True))
            elif stretches[-1].mine is None or line.at(place - 1) not in ("pay", "paying"):
                stretches[-1].facing = True
                stretches[-1].mine = False
        elif word.pause and _is_to_me(line, place) and _has_goods(line, stretches[-1]):
            stretches.append(_Stretch(mine=False, places=[place]))
        elif _is_price(line, place) and _has_goods(line, stretches[-1]):
            stretches.append(_Stretch(facing=True, places=[place]))
        elif mine is not None and _has_goods(line, stretches[-1]):
            stretches.append(_Stretch(mine))
        elif mine is not None:
            stretches[-1].mine, stretches[-1].facing = mine, False
        else:
            stretches[-1].places.append(place)
    return stretches


def _is_to_me(line: Line, place: int) -> bool:
    return any(line.clauses[span.start] == line.clauses[place] for span in line.find("to me, for me"))


def _is_price(line: Line, place: int) -> bool:
    """In "selling a planet, $5" the sum is on the other side."""
    word = line.words[place]
    is_apart = word.pause or line.at(place - 1) == "at" or (word.sign == "$" and line.at(place - 1) not in COMMON)
    return word.number is not None and is_apart and bool(line.find(_PRICING)) and not line.find(_FOR)


def _owner(line: Line, place: int) -> bool | None:
    """Whether what follows a word is the speaker's to give, if the word says."""
    word = line.words[place]
    if word.text in ("my", "our") and not line.starting(CUES, place + 1):
        return True
    if line.starting(_THEIRS, place) or (word.owner and word.seat is not None):
        return word.seat == line.speaker.seat
    giving = line.starting(_GIVING, place)
    if not giving and not line.starting(_GETTING, place):
        return False if line.starting(_EITHER, place) and line.at(place + 1) in ("me", "us") else None
    if line.at(place + 1) in ("me", "us"):
        return False
    if line.at(place + 1) == "to" and line.starting(CUES, place + 2):
        return None
    if word.text == "have" and {"can", "could", "may", "let"} & {line.at(place - 1), line.at(place - 2)}:
        giving = None
    return bool(giving) != _is_theirs(line, place)


def _is_theirs(line: Line, verb: int) -> bool:
    """Whether someone else is the subject of a verb."""
    asking = "?" in line.text and line.at(verb) in ("want", "need", "have", "got", "like")
    for place in range(verb - 1, max(-1, verb - 5), -1):
        word = line.words[place]
        if word.text in ("i", "we", "me") or word.seat == line.speaker.seat:
            return False
        if line.starting(_OTHERS, place) and not line.ending(CUES, place):
            return True
        if word.seat is not None and not line.ending(f"{CUES}, to, from", place):
            return asking or line.at(verb).endswith("s") or line.at(verb) == "take" or place < verb - 1
        if word.text not in COMMON and not line.starting(CUES, place):
            break
    return asking and not any(word.number is not None for word in line.words[:verb])


def _has_goods(line: Line, stretch: _Stretch) -> bool:
    idle = line.covered(CUES, _OTHERS, _IDLE, english.FILLER, english.COURTESY, english.PREPOSITIONS)
    return any(place not in idle and line.words[place].seat is None for place in stretch.places)


def _settle(goods: list[_Stretch]) -> None:
    for number, stretch in enumerate(goods):
        if stretch.mine is not None:
            continue
        following = goods[number + 1].mine if number + 1 < len(goods) else None
        if number:
            stretch.mine = not goods[number - 1].mine
        else:
            stretch.mine = True if following is None else not following


def _zones(line: Line, barter: Barter, goods: list[_Stretch], flipped: bool) -> dict[str, Places]:
    def side(mine: bool) -> Places:
        return frozenset(place for stretch in goods if (stretch.mine != flipped) == mine for place in stretch.places)

    zones = dict.fromkeys((barter.owe, barter.owed, barter.promise, barter.expect), NOWHERE)
    for key, alternative, mine in ((barter.give, barter.give_or, True), (barter.get, barter.get_or, False)):
        ors = [place for place in side(mine) if alternative and line.at(place) == "or"]
        zones[alternative] = frozenset(place for place in side(mine) if ors and place >= min(ors))
        zones[key] = side(mine) - zones[alternative]
    return zones


def _deferred(line: Line, barter: Barter, goods: list[_Stretch], attempt: Attempt, later: Places) -> Attempt:
    """What is to be given next round becomes a debt, or where there are none a promise."""
    stretch = next((stretch for stretch in goods if later & {*stretch.places}), None)
    if stretch is None:
        return attempt
    before = [place for place in stretch.places if place < min(later)]
    joints = [place for place in before if line.at(place) in ("and", "plus", "now") or line.words[place].pause]
    owing = frozenset(place for place in before if place >= max(joints, default=0))
    zones = {key: zone - owing for key, zone in attempt.zones.items()}
    if barter.owe:
        key = barter.owe if owing <= attempt.zones[barter.give] else barter.owed
        return replace(attempt, zones={**zones, key: owing}, used=attempt.used | later)
    said = [place for place in owing if line.at(place) not in ("and", "plus", "now") and line.words[place].seat is None]
    if not said or not barter.promise:
        return attempt
    paying = (other for other in goods if any(line.words[place].number is not None for place in other.places))
    key = barter.promise if next(paying, stretch).mine != attempt.flipped else barter.expect
    given = {**attempt.given, key: line.typed(min(said), max(later) + 1)}
    return replace(attempt, zones=zones, given=given, used=attempt.used | later | frozenset(said))


def _pledges(line: Line) -> list[tuple[range, bool | None]]:
    """The stretches that are promises in words, each with whether the speaker makes it, if it says."""
    found: list[tuple[range, bool | None]] = []
    for span in line.find(f"{_PLEDGES}, {_IFS}, {_PURPOSES}, expect"):
        if (found and span.start < found[-1][0].stop) or line.starting(_FOR, span.start):
            continue
        start = span.start
        conditional = line.starting(f"{_IFS}, {_PURPOSES}, expect", start)
        if conditional and any(line.starting(CUES, span.stop + skip) for skip in range(3)):
            continue
        while start and not conditional and _is_subject(line, start - 1):
            start -= 1
        subjects = [place for place in range(start, min(span.stop + 1, len(line))) if _is_subject(line, place)]
        mine = line.at(subjects[0]) in ("i", "we", "my") if subjects else None
        if line.at(span.start) == "promises":
            named = [word.seat for word in line.words[: span.start] if word.seat is not None and not word.quote]
            mine = named[-1] == line.speaker.seat if named else mine
        found.append((range(start, _pledge_end(line, span.stop)), False if conditional and not mine else mine))
    return found


def _is_subject(line: Line, place: int) -> bool:
    return line.at(place) in ("i", "we", "my", "you", "your", "he", "his", "she", "her", "they", "their", "will")


def _pledge_end(line: Line, start: int) -> int:
    for place in range(start, len(line)):
        priced = line.at(place) == "for" and any(word.sign == "$" for word in line.words[place + 1 : place + 2])
        closed = place and line.words[place - 1].quote and not line.words[place].quote
        if closed or (not line.words[place].quote and (priced or line.starting(f"{_IFS}, and i, and you", place))):
            return place
    return len(line)


def _texts(line: Line, barter: Barter, pledges: list[tuple[range, bool | None]], goods: list[_Stretch]) -> Values:
    texts: Values = {}
    for span, mine in pledges:
        if mine is None:
            earlier = [stretch.mine for stretch in goods if stretch.places[0] < span.start]
            facing = line.at(span.start - 1) == "for"
            mine = (earlier[-1] if earlier else True) != facing
        quoted = [place for place in span if line.words[place].quote]
        lead = line.starting(f"{_IFS}, expect, a promise, promise, promises", span.start)
        start, stop = (quoted[0], quoted[-1] + 1) if quoted else (lead.stop if lead else span.start, span.stop)
        if start < stop:
            key = barter.promise if mine else barter.expect
            texts[key] = f"{texts.get(key, '')} {line.typed(start, stop)}".strip()
    return texts
