"""The promise ledger. It has no effect on play."""

from collections.abc import Iterator

from rulesets.fourd.state import FourD, Promise
from rulesets.kernel import Action, Choice, Option, Refusal, Seat, SeatChoice, Text, Values, read, who

MOST_PROMISES = 60
"""For one player in a game, outside deals."""


def note_promise(game: FourD, by: Seat, to: Seat, text: str) -> None:
    if text:
        game.promises.append(Promise(by=by, to=to, text=text, round=game.round))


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
    yield Action("promise", "Make a promise", form, do=promise, check=within_limit, example=example)

    owed = [
        Option(str(number), f"#{number}", f"{who(promise.by)}: {promise.text}")
        for number, promise in enumerate(game.promises, 1)
        if promise.to == seat and promise.status == "open"
    ]
    if owed:
        verdicts = [Option("kept", "Kept"), Option("broken", "Broken")]
        form = [Choice("promise", "Promise", owed), Choice("status", "It was", verdicts)]
        yield Action("mark", "Mark a promise", form, do=mark, example=f"mark {owed[0].value} kept")
