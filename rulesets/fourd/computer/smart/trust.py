"""Promises, as the computer reads them. It understands one kind: a promise not to attack."""

import re
from collections.abc import Iterator

from rulesets.fourd.rules.promises import last_round_of
from rulesets.fourd.state import FourD, Promise
from rulesets.kernel import Move, Seat, move

_NOT = {"no", "not", "never", "wont", "dont"}
_HARM = re.compile(r"(raid|attack|war|invasion)s?|invade|invading|attacking|raiding|aggression")
_FILLER = re.compile(
    r"i|ill|we|will|do|to|you|your|me|my|on|of|or|and|in|the|a|any|planets?|declare|promise|against|between|us|"
    r"this|next|rounds?|turns?|for|rest|game|ever|again|before|until|through|end|\d"
)


def pact_words(game: FourD) -> str:
    if game.round >= game.options.rounds:
        return "no attacks this round"
    return f"no attacks until the end of round {game.round + 1}"


def is_pact(text: str) -> bool:
    """Whether the words promise not to attack, and nothing else."""
    words = re.findall(r"\w+", re.sub("['\u2019]", "", text.casefold()))
    others = [word for word in words if not _FILLER.fullmatch(word)]
    harms = [word for word in others if word not in _NOT]
    return bool(harms) and len(others) > len(harms) and all(map(_HARM.fullmatch, harms))


def rounds_of(game: FourD, text: str) -> int:
    """How many rounds' invasions these words would rule out, if they were promised now."""
    last = last_round_of(game, Promise(by=0, to=0, text=text, round=game.round))
    return max(0, min(last, game.options.rounds) - game.round + 1)


def has_promised(game: FourD, by: Seat, to: Seat) -> bool:
    """A promise to someone who has broken their own binds no longer."""
    running = any(
        (promise.by, promise.to) == (by, to) and last_round_of(game, promise) >= game.round and is_pact(promise.text)
        for promise in game.promises
    )
    return running and to not in grudges(game)[by]


def grudges(game: FourD) -> dict[Seat, set[Seat]]:
    """Who has broken a promise to each seat."""
    found: dict[Seat, set[Seat]] = {seat: set() for seat in game.seats}
    for promise in filter(_is_broken, game.promises):
        found[promise.to].add(promise.by)
    return found


def is_trusted(game: FourD, seat: Seat) -> bool:
    """The ledger is public, so a promise broken to anyone is a warning to all."""
    return not any(seat in traitors for traitors in grudges(game).values())


def verdicts(game: FourD, seat: Seat) -> Iterator[Move]:
    for number, promise in enumerate(game.promises, 1):
        if promise.to == seat and promise.status == "open" and promise.due and is_pact(promise.text):
            yield move("mark", promise=str(number), status="broken" if _is_broken(promise) else "kept")


def _is_broken(promise: Promise) -> bool:
    return promise.attacked and is_pact(promise.text)
