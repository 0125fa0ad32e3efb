"""The promise ledger. The rules never enforce it."""

import re
from collections.abc import Iterator

from rulesets.fourd.state import FourD, Promise
from rulesets.kernel import (
    Action,
    Choice,
    Guide,
    Option,
    Popup,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Text,
    Values,
    move,
    read,
    who,
)

MOST_PROMISES = 60
"""For one player in a game, outside deals."""
_VERDICTS = (Option("kept", "Kept"), Option("broken", "Broken"))


def note_promise(game: FourD, by: Seat, to: Seat, text: str) -> None:
    if text:
        game.promises.append(Promise(by=by, to=to, text=text, round=game.round))


def last_round_of(game: FourD, promise: Promise) -> int:
    """A guess from its words, which decides only when its receiver is asked about it."""
    words = promise.text.casefold()
    if numbered := re.findall(r"\b(?:round|turn) (\d)\b", words):
        return max(map(int, numbered))
    if re.search(r"\b(game|ever|never|always|forever)\b", words):
        return game.options.rounds
    if re.search(r"\bnext (round|turn)\b", words):
        return promise.round + 1
    return promise.round


def end_of_round(game: FourD) -> None:
    for promise in game.promises:
        if last_round_of(game, promise) <= game.round:
            _fall_due(game, promise, f"Round {game.round} is over")


def on_aggression(game: FourD, aggressor: Seat, victim: Seat) -> None:
    provoked = any((promise.by, promise.to) == (victim, aggressor) and promise.attacked for promise in game.promises)
    for promise in game.promises:
        if (promise.by, promise.to) == (aggressor, victim):
            promise.attacked |= not provoked and last_round_of(game, promise) >= game.round
            _fall_due(game, promise, f"{who(aggressor)} has turned on you")


def _fall_due(game: FourD, promise: Promise, occasion: str) -> None:
    if promise.status == "open" and not promise.due:
        promise.due = True
        game.tell((promise.to,), f"{occasion}. {who(promise.by)} promised you “{promise.text}”. Was it kept?")


def _verdicts(game: FourD, seat: Seat) -> list[Shortcut]:
    """Two buttons for each promise that is due, the newest first. Many go in a menu."""
    due = [
        (number, promise)
        for number, promise in enumerate(game.promises, 1)
        if promise.to == seat and promise.status == "open" and promise.due
    ]
    return [
        Shortcut(
            f"{verdict.label}: “{promise.text}”",
            move("mark", promise=str(number), status=verdict.value),
            menu="Kept or broken?" if len(due) > 2 else "",
            detail=f"#{number}, from {who(promise.by)}",
        )
        for number, promise in reversed(due)
        for verdict in _VERDICTS
    ]


def ledger(game: FourD) -> list[str]:
    return [
        f"#{number} {who(promise.by)} to {who(promise.to)}: “{promise.text}” ({promise.status})"
        for number, promise in enumerate(game.promises, 1)
    ]


def promise_actions(game: FourD, seat: Seat) -> Iterator[Action]:
    def within_limit(_: Values) -> None:
        if sum(promise.by == seat for promise in game.promises) >= MOST_PROMISES:
            raise Refusal(f"The ledger holds at most {MOST_PROMISES} promises from one player.")

    def promise(values: Values) -> None:
        to = read.seat(values, "player")
        text = read.text(values, "text")
        note_promise(game, seat, to, text)
        game.announce(f"{who(seat)} promises {who(to)}: “{text}”")

    def mark(values: Values) -> None:
        marked = game.promises[int(read.choice(values, "promise")) - 1]
        marked.status = "kept" if read.choice(values, "status") == "kept" else "broken"
        game.announce(f"{who(seat)} marks {who(marked.by)}'s promise {marked.status}: “{marked.text}”")

    others = game.others(seat)
    form = [SeatChoice("player", "Promise to", others, word="to"), Text("text", "Your promise")]
    example = f"promise {who(others[0])} I won't invade you"
    guide = Guide(popup=lambda _: Popup(form))
    yield Action("promise", "Make a promise", form, do=promise, check=within_limit, example=example, guide=guide)

    owed = [
        Option(str(number), f"#{number}", f"{who(promise.by)}: {promise.text}")
        for number, promise in enumerate(game.promises, 1)
        if promise.to == seat and promise.status == "open"
    ]
    if owed:
        marking = [Choice("promise", "Promise", owed), Choice("status", "It was", _VERDICTS)]
        guide = Guide(invitations=_verdicts(game, seat))
        yield Action("mark", "Mark a promise", marking, do=mark, example=f"mark {owed[0].value} kept", guide=guide)
