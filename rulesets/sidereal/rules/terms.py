"""The fields in which an offer's terms are given, and the offer that their values make."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from rulesets.kernel import (
    Amounts,
    Choice,
    Deferred,
    Field,
    Number,
    Option,
    Seat,
    SeatChoice,
    Text,
    Values,
    read,
    seat_options,
    who,
)
from rulesets.sidereal.rules import exchange, settlement
from rulesets.sidereal.state import ROUNDS, Leg, Offer, Sidereal

MOST_LEGS = 9
_EVERY_ROUND = [Option("every", "Every round", "Until the round in which it is due, or else the last", ("each round",))]
_OWES = [Option("owes", "Owes", "In a later round", ("owe", "will owe"))]


class Stalls:
    """What each player could give or owe, as one seat sees it. Reading a typed line asks for this hundreds of times."""

    def __init__(self, game: Sidereal, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.wares = cache(lambda giver, taker: exchange.wares(game, giver, taker, "", "", seat, optional=True))
        self.promisable = cache(lambda debtor: Deferred(partial(exchange.promisable, game, debtor)))


def two_way_fields(stalls: Stalls, partner: Seat | None, values: Values) -> Iterator[Field]:
    game, seat = stalls.game, stalls.seat
    yield replace(stalls.wares(seat, partner), key="give", label="You give")
    if read.amounts(values, "give"):
        yield replace(stalls.wares(seat, partner), key="give_or", label="Or you give", word="or")
    yield replace(stalls.wares(partner, seat), key="get", label="You get", word="for")
    if read.amounts(values, "get"):
        yield replace(stalls.wares(partner, seat), key="get_or", label="Or you get", word="or")
    if game.round < ROUNDS:
        yield Amounts("owe", "You will owe", stalls.promisable(seat), word="owing", optional=True)
        yield Amounts("owed", "They will owe", stalls.promisable(partner), word="owed", optional=True)
        if read.amounts(values, "owe") or read.amounts(values, "owed"):
            yield Choice("every", "How often", _EVERY_ROUND, optional=True)
            yield _due(game, "due")
    yield Text("note", "A promise in words", word="promise", optional=True)


def between(game: Sidereal, seat: Seat, partner: Seat | None, values: Values) -> Offer:
    """The offer that the values of a form would make, as far as they go."""

    def given(key: str) -> dict[str, int]:
        return read.optional_amounts(values, key)

    every = bool(read.optional_choice(values, "every"))
    due = read.optional_number(values, "due") or (ROUNDS if every else game.round + 1)
    legs = [
        Leg(giver=seat, taker=partner, items=given("give"), instead=given("give_or")),
        Leg(giver=partner, taker=seat, items=given("get"), instead=given("get_or")),
        Leg(giver=seat, taker=partner, items=given("owe"), due=due, every=every),
        Leg(giver=partner, taker=seat, items=given("owed"), due=due, every=every),
    ]
    return Offer(
        number=0,
        maker=seat,
        legs=[leg for leg in legs if leg.items],
        note=read.text(values, "note") if "note" in values else "",
        accepted=[seat],
    )


def many_way_fields(game: Sidereal, seat: Seat, values: Values) -> Iterator[Field]:
    everyone = [Option(str(seat), who(seat), aliases=("me", "I")), *seat_options(game.others(seat))]
    for leg in range(MOST_LEGS):
        label, word = ("Another giver", "then") if leg else ("First giver", "")
        yield SeatChoice(f"giver{leg}", label, everyone, word=word, optional=leg > 1)
        giver = read.optional_seat(values, f"giver{leg}")
        if giver is None:
            return
        if game.round < ROUNDS:
            yield Choice(f"owes{leg}", f"{who(giver)} pays later", _OWES, optional=True)
        if owes := read.optional_choice(values, f"owes{leg}"):
            yield Amounts(f"items{leg}", f"{who(giver)} owes", exchange.promisable(game, giver))
        else:
            earlier = [other for other in _legs(game, values, leg) if other.taker == giver and not other.due]
            arriving = sum((settlement.passed_on(other.items) for other in earlier), Counter[str]())
            label = f"{who(giver)} gives"
            yield exchange.wares(game, giver, None, f"items{leg}", label, seat, arriving=arriving, word="gives")
        takers = [option for option in everyone if option.value != str(giver)]
        yield SeatChoice(f"taker{leg}", "To", takers, word="to")
        if owes:
            yield _due(game, f"due{leg}")


def among_several(game: Sidereal, seat: Seat, values: Values) -> Offer:
    """The deal that the values of a form would make, as far as they go."""
    return Offer(number=0, maker=seat, legs=_legs(game, values, MOST_LEGS), accepted=[seat])


def _legs(game: Sidereal, values: Values, count: int) -> list[Leg]:
    legs = []
    for leg in range(count):
        if (giver := read.optional_seat(values, f"giver{leg}")) is not None:
            later = read.optional_choice(values, f"owes{leg}")
            due = (read.optional_number(values, f"due{leg}") or game.round + 1) if later else None
            handed = read.optional_amounts(values, f"items{leg}")
            legs.append(Leg(giver=giver, taker=read.optional_seat(values, f"taker{leg}"), items=handed, due=due))
    return legs


def _due(game: Sidereal, key: str) -> Number:
    return Number(key, "Due in round", game.round + 1, ROUNDS, word="due", optional=True)
