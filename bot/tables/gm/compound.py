"""Corrections that are several overrides at once: a transfer between players, and moving a mixed fleet.

They reach only what is public, so their forms can show how much there is.
"""

from collections import defaultdict
from collections.abc import Iterator

from bot.tables.core.table import Table
from rulesets.kernel import (
    Action,
    Choice,
    Count,
    Field,
    Move,
    Number,
    Option,
    Place,
    Refusal,
    Seat,
    SeatChoice,
    Several,
    Values,
    listed,
    read,
    who,
)

ADJUST, TRANSFER, PIECES = "adjust", "transfer", "pieces"

_EVERYTHING = "⟦all⟧"
_MOST_AT_ONCE = 99
_MOST_KINDS = 24
"""With the choice of everything, that is one menu."""


def adjustment_in_words(table: Table, values: Values) -> str:
    return _change(table, read.seat(values, "player"), read.choice(values, "what"), read.number(values, "amount"))


def can_transfer(table: Table) -> bool:
    """Whether any two players have a public count of the same name."""
    names = [name for seat in table.match.game.seats for name in _counts(table, seat)]
    return len(set(names)) < len(names)


def transfer(table: Table) -> Action:
    def form(values: Values) -> Iterator[Field]:
        seats = table.match.game.seats
        yield SeatChoice("from", "From whom", seats)
        giver = read.seat(values, "from")
        yield SeatChoice("to", "To whom", [seat for seat in seats if seat != giver])
        given, taken = _counts(table, giver), _counts(table, read.seat(values, "to"))
        most = {name: _room_between(count, taken[name]) for name, count in given.items() if name in taken}
        options = [Option(name, name, f"{who(giver)} has {given[name].value}") for name in most if most[name] > 0]
        if not options:
            raise Refusal(f"{who(giver)} has nothing public that can be counted out to them.")
        yield Choice("what", "What", options)
        yield Number("amount", "How much", 1, most[read.choice(values, "what")])

    def summary(values: Values) -> str:
        return "\n".join(adjustment_in_words(table, move.values) for move in transfer_moves(values))

    return Action(TRANSFER, "Transfer", form, summary=summary)


def transfer_moves(values: Values) -> list[Move]:
    what, amount = read.choice(values, "what"), read.number(values, "amount")
    return [
        Move(action=ADJUST, values={"player": read.choice(values, end), "what": what, "amount": change})
        for end, change in (("from", -amount), ("to", amount))
    ]


def _counts(table: Table, seat: Seat) -> dict[str, Count]:
    return {count.name: count for count in table.rules.counts(table.match.game, seat) if not count.secret}


def _room_between(given: Count, taken: Count) -> int:
    return min(given.value - max(0, given.low), taken.high - taken.value)


def _change(table: Table, seat: Seat, name: str, amount: int) -> str:
    count = _counts(table, seat).get(name)
    change = f"{count.value} → {count.value + amount}" if count else f"changes by {amount:+}, in secret"
    return f"{who(seat)}: {name} {change}"


class Pieces:
    """What lies in each public place, whatever its stock."""

    def __init__(self, table: Table) -> None:
        self._held: dict[str, dict[str, int]] = defaultdict(dict)
        """By place, and then by thing."""
        self._places: dict[str, list[Place]] = {}
        """By thing."""
        for stock in table.rules.stocks(table.match.game):
            public = [place for place in stock.places if not place.secret]
            self._places |= dict.fromkeys(stock.things, public)
            for place in public:
                counts = {thing: min(place.count(thing), _MOST_AT_ONCE) for thing in stock.things}
                self._held[place.name] |= {thing: count for thing, count in counts.items() if count}

    def action(self) -> Action:
        return Action(PIECES, "Move pieces", self._form, summary=self._summary)

    def moves(self, values: Values) -> list[Move]:
        ends = {"from": read.choice(values, "from"), "to": read.choice(values, "to")}
        amounts = self._amounts(values).items()
        return [Move(action="move", values={"what": thing, "count": count, **ends}) for thing, count in amounts]

    def _form(self, values: Values) -> Iterator[Field]:
        # What holds more kinds than that is a supply or the box, from which the Move override takes things.
        sources = [
            Option(name, name, _in_words(held)) for name, held in self._held.items() if 0 < len(held) <= _MOST_KINDS
        ]
        if not sources:
            raise Refusal("Nothing lies in the open that could be moved now.")
        yield Choice("from", "From where", sources)
        held = self._held[read.choice(values, "from")]
        options = [Option(thing, _in_words({thing: count})) for thing, count in held.items()]
        if len(options) > 1:
            options.insert(0, Option(_EVERYTHING, "Everything there"))
        yield Several("what", "Which of them", options)
        for thing in read.several(values, "what") if _EVERYTHING not in read.several(values, "what") else ():
            yield Number(_count_key(thing), f"How many: {thing}", 1, held[thing])
        yield Choice("to", "To where", self._destinations(read.choice(values, "from"), self._amounts(values)))

    def _amounts(self, values: Values) -> dict[str, int]:
        chosen = read.several(values, "what")
        if _EVERYTHING in chosen:
            return self._held[read.choice(values, "from")]
        return {thing: read.number(values, _count_key(thing)) for thing in chosen}

    def _destinations(self, source: str, amounts: dict[str, int]) -> list[Option]:
        refusals = [
            {place.name: place.refuses(thing, count) for place in self._places[thing] if place.name != source}
            for thing, count in amounts.items()
        ]
        names = [name for name in refusals[0] if all(found.get(name) == "" for found in refusals)]
        if not names:
            reasons = [reason for found in refusals for reason in found.values() if reason]
            raise Refusal(f"There is no one place where all of those can go. {reasons[0] if reasons else ''}".strip())
        return [Option(name, name, _in_words(self._held[name])) for name in names]

    def _summary(self, values: Values) -> str:
        route = f"from {read.choice(values, 'from')} to {read.choice(values, 'to')}"
        return f"Move {_in_words(self._amounts(values))}, {route}."


def _count_key(thing: str) -> str:
    return f"count of {thing}"


def _in_words(amounts: dict[str, int]) -> str:
    return listed(thing if count == 1 else f"{count} {thing}" for thing, count in amounts.items())
