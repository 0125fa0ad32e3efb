"""The offer board. A trade among any number of parties completes as one, when the last of them accepts."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Choice,
    Field,
    Flow,
    Number,
    Option,
    Ref,
    Refusal,
    Seat,
    SeatChoice,
    Text,
    Values,
    counted,
    listed,
    read,
    seat_options,
    strong,
    who,
)
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.state import ROUNDS, Leg, Offer, Sidereal

MOST_OFFERS = 8
MOST_LEGS = 9
_MOST_SHORTLISTED = 4

Rouse = Callable[[Seat], None]


def parties(offer: Offer) -> list[Seat]:
    return sorted({offer.maker, *(seat for leg in offer.legs for seat in (leg.giver, leg.taker) if seat is not None)})


def ref_of(offer: Offer) -> Ref:
    return Ref("offer", str(offer.number))


def is_open(offer: Offer) -> bool:
    return any(None in (leg.giver, leg.taker) for leg in offer.legs)


def terms(game: Sidereal, offer: Offer) -> str:
    note = f". Also binding: “{offer.note}”" if offer.note else ""
    return "; ".join(exchange.leg_text(game, leg) for leg in offer.legs) + note


def line(game: Sidereal, offer: Offer) -> str:
    awaited = "anyone" if is_open(offer) else listed(who(seat) for seat in parties(offer) if seat not in offer.accepted)
    return f"#{offer.number}, for {awaited}: {terms(game, offer)}"


def open_to(game: Sidereal, seat: Seat) -> list[Offer]:
    """The offers that a seat may answer: those made to it, and then the newest for anyone."""
    unanswered = [offer for offer in reversed(game.offers) if seat not in offer.accepted]
    addressed = [offer for offer in unanswered if seat in parties(offer)]
    return addressed + list(filter(is_open, unanswered))


def shortlist(game: Sidereal, seat: Seat) -> list[str]:
    lines = [line(game, offer) for offer in open_to(game, seat)[:_MOST_SHORTLISTED]]
    if more := len(game.offers) - len(lines):
        lines.append(f"{counted(more, 'more offer')} on the board.")
    return lines


def withdraw(game: Sidereal, lapsed: Callable[[Offer], bool]) -> None:
    for offer in list(filter(lapsed, game.offers)):
        game.offers.remove(offer)
        game.announce(f"Offer #{offer.number} no longer stands.")


def offer_actions(game: Sidereal, seat: Seat, rouse: Rouse) -> list[Action]:
    answerable = [
        offer for offer in game.offers if seat not in offer.accepted and (is_open(offer) or seat in parties(offer))
    ]
    involved = [offer for offer in game.offers if seat in parties(offer)]

    def field(offers: list[Offer], barred: Callable[[Offer], str]) -> Choice:
        options = [
            Option(str(offer.number), f"#{offer.number}", terms(game, offer), barred=barred(offer), ref=ref_of(offer))
            for offer in offers
        ]
        return Choice("offer", "Offer", options)

    def find(values: Values) -> Offer:
        return next(offer for offer in game.offers if str(offer.number) == read.choice(values, "offer"))

    def decline(values: Values) -> Flow:
        offer = find(values)
        game.offers.remove(offer)
        game.announce(f"{who(seat)} {'withdraws' if seat == offer.maker else 'declines'} offer #{offer.number}.")
        return WAIT

    actions = [_two_way(game, seat, rouse), _many_way(game, seat, rouse)]
    if answerable:
        accept = Action(
            "accept",
            "Accept an offer",
            lambda _: [field(answerable, lambda offer: objection_to(game, filled(offer, seat)))],
            do=lambda values: _accept(game, find(values), seat, rouse),
            summary=lambda values: f"Accept #{find(values).number}: {terms(game, filled(find(values), seat))}",
            example=f"accept {answerable[0].number}",
            review=True,
            weight=2,
        )
        actions.insert(0, accept)
    if involved:
        refuse = Action("decline", "Decline or withdraw", lambda _: [field(involved, lambda _: "")], do=decline)
        actions.append(replace(refuse, aliases=("withdraw", "cancel"), weight=0.3))
    return actions


def _two_way(game: Sidereal, seat: Seat, rouse: Rouse) -> Action:
    def partner(values: Values) -> Seat | None:
        return read.optional_seat(values, "partner")

    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("partner", "Only for one player", game.others(seat), optional=True)
        yield exchange.wares(game, seat, partner(values), "give", "You give", optional=True)
        yield exchange.wares(game, partner(values), seat, "get", "You get", word="for", optional=True)
        if game.round < ROUNDS:
            yield Amounts("owe", "You will owe", exchange.any_goods(), word="owing", optional=True)
            yield Amounts("owed", "They will owe", exchange.any_goods(), word="owed", optional=True)
            if read.amounts(values, "owe") or read.amounts(values, "owed"):
                yield Number("due", "Due in round", game.round + 1, ROUNDS, word="due", optional=True)
        yield Text("note", "A promise in words", word="promise", optional=True)

    def draft(values: Values) -> Offer:
        other = partner(values)
        legs = [
            Leg(giver=seat, taker=other, items=read.amounts(values, "give")),
            Leg(giver=other, taker=seat, items=read.amounts(values, "get")),
        ]
        if "owe" in values:
            due = read.optional_number(values, "due") or game.round + 1
            legs.append(Leg(giver=seat, taker=other, items=read.amounts(values, "owe"), due=due))
            legs.append(Leg(giver=other, taker=seat, items=read.amounts(values, "owed"), due=due))
        legs = [leg for leg in legs if leg.items]
        return Offer(number=0, maker=seat, legs=legs, note=read.text(values, "note"), accepted=[seat])

    def warn(values: Values) -> str:
        offer = draft(values)
        asks_something = offer.note or any(leg.taker == seat for leg in offer.legs)
        if is_open(offer) and not asks_something:
            return "That asks nothing in return, and anyone may take it."
        return ""

    action = _posting(game, "offer", "Make an offer", form, draft, rouse)
    return replace(action, warn=warn, aliases=("trade", "give"), bare=True, example="offer 2g 1Y for 1U")


def _many_way(game: Sidereal, seat: Seat, rouse: Rouse) -> Action:
    everyone = [Option(str(seat), who(seat), aliases=("me", "I")), *seat_options(game.others(seat))]

    def form(values: Values) -> Iterator[Field]:
        for leg in range(MOST_LEGS):
            label, word = ("Another giver", "then") if leg else ("First giver", "")
            yield SeatChoice(f"giver{leg}", label, everyone, word=word, optional=leg > 1)
            giver = read.optional_seat(values, f"giver{leg}")
            if giver is None:
                return
            yield exchange.wares(game, giver, None, f"items{leg}", f"{who(giver)} gives", word="gives")
            takers = [option for option in everyone if option.value != str(giver)]
            yield SeatChoice(f"taker{leg}", "To", takers, word="to")

    def draft(values: Values) -> Offer:
        legs = [
            Leg(
                giver=read.seat(values, f"giver{leg}"),
                taker=read.seat(values, f"taker{leg}"),
                items=read.amounts(values, f"items{leg}"),
            )
            for leg in range(MOST_LEGS)
            if f"items{leg}" in values
        ]
        return Offer(number=0, maker=seat, legs=legs, accepted=[seat])

    return replace(_posting(game, "deal", "A deal among several", form, draft, rouse), weight=0.3)


def _posting(
    game: Sidereal,
    key: str,
    label: str,
    form: Callable[[Values], Iterator[Field]],
    draft: Callable[[Values], Offer],
    rouse: Rouse,
) -> Action:
    def check(values: Values) -> None:
        offer = draft(values)
        if not offer.legs:
            raise Refusal("An offer needs something in it, as in: offer 2g 1Y for 1U")
        if sum(other.maker == offer.maker for other in game.offers) >= MOST_OFFERS:
            raise Refusal(f"You can have at most {MOST_OFFERS} offers open. Withdraw one first.")
        if objection := objection_to(game, offer):
            raise Refusal(objection)

    def post(values: Values) -> Flow:
        offer = draft(values).model_copy(update={"number": game.next_number("offer")})
        game.offers.append(offer)
        game.announce(f"{who(offer.maker)} posts offer {line(game, offer)}.")
        for party in parties(offer):
            if party != offer.maker:
                maker = game.players[offer.maker]
                maker.approached = sorted({*maker.approached, party})
                rouse(party)
        # People read the offer board by themselves, but the computer looks only when it is asked.
        if is_open(offer):
            for reader in {*game.computers, *game.caretaken} - {offer.maker}:
                rouse(reader)
        return WAIT

    return Action(
        key,
        label,
        form,
        do=post,
        check=check,
        summary=lambda values: f"Offer: {terms(game, draft(values))}",
        review=True,
    )


def filled(offer: Offer, taker: Seat) -> Offer:
    legs = [
        leg.model_copy(update={end: taker for end in ("giver", "taker") if getattr(leg, end) is None})
        for leg in offer.legs
    ]
    return offer.model_copy(update={"legs": legs})


def objection_to(game: Sidereal, offer: Offer) -> str:
    """Every giver must hold, now, all that the whole deal takes from them."""
    given: dict[Seat, Counter[str]] = {}
    for leg in offer.legs:
        if leg.giver is None or leg.due:
            continue
        given.setdefault(leg.giver, Counter()).update(leg.items)
        held = {option.value: option.limit for option in exchange.wares(game, leg.giver, leg.taker, "", "").options}
        short = {
            item: count - held.get(item, 0)
            for item, count in given[leg.giver].items()
            if item in leg.items and count > held.get(item, 0)
        }
        if short:
            return f"{who(leg.giver)} is short of {exchange.named(game, short)} for that."
    return ""


def _accept(game: Sidereal, offer: Offer, seat: Seat, rouse: Rouse) -> Flow:
    offer.accepted.append(seat)
    agreed = filled(offer, seat)
    if any(party not in offer.accepted for party in parties(agreed)):
        game.announce(f"{who(seat)} accepts offer #{offer.number}, which waits for the others.")
        return WAIT
    game.offers.remove(offer)
    game.announce(f"{strong(f'Trade #{offer.number}.')} {terms(game, agreed)}.")
    for leg in agreed.legs:
        if leg.giver is not None and leg.taker is not None:
            exchange.carry_out(game, leg.giver, leg.taker, leg)
    for party in parties(agreed):
        if party != seat:
            rouse(party)
    if offer.note:
        game.notes.append(f"Round {game.round}, {listed(map(who, parties(agreed)))}: “{offer.note}”")
    return WAIT
