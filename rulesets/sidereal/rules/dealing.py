"""Making, countering, accepting and declining offers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Choice,
    Field,
    Flow,
    Guide,
    Option,
    Refusal,
    Seat,
    SeatChoice,
    Several,
    Values,
    listed,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange
from rulesets.sidereal.rules.offers import (
    audience,
    can_be_countered,
    filled,
    holdings,
    is_open,
    line,
    parties,
    ref_of,
    side_in_words,
    side_of,
    take_up,
    terms,
    turn_down,
    why_closed,
)
from rulesets.sidereal.rules.settlement import objection_to, ways, work_out
from rulesets.sidereal.rules.terms import Stalls, among_several, between, many_way_fields, two_way_fields
from rulesets.sidereal.state import Offer, Sidereal

MOST_OFFERS = 8
WAYS = ("first", "second", "third", "fourth")
"""Of an either-or. They are not numbers, which a typed order could take for an offer's."""

Rouse = Callable[[Seat], None]


def offer_actions(game: Sidereal, seat: Seat, rouse: Rouse) -> list[Action]:
    answerable = [offer for offer in game.offers if not why_closed(offer, seat)]

    def unacceptable(offer: Offer) -> str:
        return why_closed(offer, seat) or objection_to(game, filled(offer, seat))

    @cache
    def acceptable() -> Choice:
        return _offer_field(game, unacceptable)

    def accepting(values: Values) -> Iterator[Field]:
        yield acceptable()
        yield from _accepters_choices(game, filled(find(values), seat), seat)

    def not_mine(offer: Offer) -> str:
        return "" if seat in parties(offer) else f"Offer #{offer.number} is for {audience(offer)}, so just leave it."

    def find(values: Values) -> Offer:
        return _chosen(game, values)

    def declining(values: Values) -> str:
        offer = find(values)
        return f"{'Withdraw' if seat == offer.maker else 'Decline'} offer #{offer.number}"

    def decline(values: Values) -> Flow:
        offer = find(values)
        turn_down(game, offer, seat)
        game.announce(f"{who(seat)} {'withdraws' if seat == offer.maker else 'declines'} offer #{offer.number}.")
        return WAIT

    actions = [_two_way(game, seat, rouse), _many_way(game, seat, rouse)]
    if answerable:
        example = next((f"accept {offer.number}" for offer in answerable if not unacceptable(offer)), "")
        accept = Action(
            "accept",
            "Accept an offer",
            accepting,
            do=lambda values: _accept(game, find(values), as_accepted(game, seat, values), seat, rouse),
            summary=lambda values: f"Accept #{find(values).number}: {terms(game, as_accepted(game, seat, values))}",
            example=example,
            unlisted=not example,
            review=True,
            weight=2,
        )
        actions.insert(0, accept)
    if any(map(can_be_countered, answerable)):
        actions.append(_counter(game, seat, rouse))
    if any(seat in parties(offer) for offer in game.offers):
        refuse = Action("decline", "Decline or withdraw", lambda _: [_offer_field(game, not_mine)], do=decline)
        actions.append(replace(refuse, summary=declining, aliases=("withdraw", "cancel"), weight=0.3))
    return actions


def _offer_field(game: Sidereal, barred: Callable[[Offer], str]) -> Choice:
    options = [
        Option(str(offer.number), f"#{offer.number}", terms(game, offer), barred=barred(offer), ref=ref_of(offer))
        for offer in game.offers
    ]
    return Choice("offer", "Offer", options)


def _chosen(game: Sidereal, values: Values) -> Offer:
    return next(offer for offer in game.offers if str(offer.number) == read.choice(values, "offer"))


def way_options(game: Sidereal, offer: Offer, seat: Seat) -> list[Option]:
    """For an offer whose taker is known."""
    options = []
    for name, way in zip(WAYS, ways(offer), strict=False):
        detail = side_in_words(game, way, seat)
        options.append(Option(name, f"{name} way", detail, barred=work_out(game, way).objection))
    return options


def _accepters_choices(game: Sidereal, offer: Offer, seat: Seat) -> Iterator[Field]:
    if any(leg.instead for leg in offer.legs):
        yield Choice("way", "Which way", way_options(game, offer, seat))
    given = {item for leg in offer.legs if leg.giver == seat and not leg.due for item in (*leg.items, *leg.instead)}
    # Among several, a later acceptance completes the deal, and this choice would be lost.
    if (sizes := given & goods.ANY.keys()) and can_be_countered(offer):
        colours = {cube for size in sizes for cube in goods.ANY[size]}
        held = [option for option in goods.options(exchange.stock(game, seat)) if option.value in colours]
        yield Several("colours", "Pay first with", held, word="with", optional=True)


def as_accepted(game: Sidereal, seat: Seat, values: Values) -> Offer:
    """With the way that the seat has chosen, and a colour for every cube."""
    way = ways(filled(_chosen(game, values), seat))[WAYS.index(read.optional_choice(values, "way") or WAYS[0])]
    colours = read.optional_several(values, "colours")
    return way.model_copy(update={"legs": work_out(game, way, {seat: colours}).legs})


def partner_in(game: Sidereal, values: Values) -> Seat | None:
    """Whom an offer or a counter-offer is for."""
    return _chosen(game, values).maker if "offer" in values else read.optional_seat(values, "partner")


def _two_way(game: Sidereal, seat: Seat, rouse: Rouse) -> Action:
    stalls = Stalls(game, seat)

    def form(values: Values) -> Iterator[Field]:
        yield SeatChoice("partner", "Only for one player", game.others(seat), optional=True)
        yield from two_way_fields(stalls, partner_in(game, values), values)

    def draft(values: Values) -> Offer:
        return between(game, seat, partner_in(game, values), values)

    def warn(values: Values) -> str:
        offer = draft(values)
        asks_something = offer.note or any(leg.taker == seat for leg in offer.legs)
        if is_open(offer) and not asks_something:
            return "That asks nothing in return, and anyone may take it."
        return ""

    action = _posting(game, "offer", "Make an offer", form, draft, rouse)
    return replace(action, warn=warn, aliases=("trade", "give"), bare=True)


def _counter(game: Sidereal, seat: Seat, rouse: Rouse) -> Action:
    """It starts as the offer's own terms, less what either side lacks. It declines an offer made to this seat alone."""
    stalls = Stalls(game, seat)

    def barred(offer: Offer) -> str:
        too_many = "" if can_be_countered(offer) else "A deal among several can only be accepted or declined."
        return why_closed(offer, seat) or too_many

    def form(values: Values) -> Iterator[Field]:
        yield replace(_offer_field(game, barred), infer=True)
        yield from two_way_fields(stalls, partner_in(game, values), values)

    def draft(values: Values) -> Offer:
        return between(game, seat, partner_in(game, values), values)

    def fill(values: Values) -> Values:
        if "offer" not in values or len(values) > 1:
            return {}
        offer = filled(_chosen(game, values), seat)
        give, get = side_of(offer, seat)
        owe, owed = side_of(offer, seat, due=True)
        return {
            "give": dict(give & holdings(game, seat, offer.maker)),
            "get": dict(get & holdings(game, offer.maker, seat)),
            "owe": dict(owe),
            "owed": dict(owed),
            "every": "every" if any(leg.every for leg in offer.legs) else None,
            "due": max(leg.due or 0 for leg in offer.legs) or None,
            "note": offer.note,
        }

    posting = _posting(game, "counter", "Counter an offer", form, draft, rouse)

    def counter(values: Values) -> Flow:
        original = _chosen(game, values)
        flow = _post(game, draft(values), rouse, f"counters #{original.number} with")
        if not is_open(original):
            turn_down(game, original, seat)
        return flow

    return replace(posting, do=counter, unlisted=True, weight=0.2, guide=Guide(fill=fill))


def drafted_ahead(game: Sidereal, seat: Seat) -> Action:
    """An offer for the next trade phase. What anyone will hold by then is not yet known."""
    form = [
        SeatChoice("partner", "Only for one player", game.others(seat), optional=True),
        Amounts("give", "You give", exchange.any_goods()),
        Amounts("get", "You get", exchange.any_goods(), word="for"),
    ]

    def summary(values: Values) -> str:
        return f"Offer: {terms(game, between(game, seat, partner_in(game, values), values))}"

    return Action("offer", "Make an offer", form, summary=summary)


def _many_way(game: Sidereal, seat: Seat, rouse: Rouse) -> Action:
    form, draft = partial(many_way_fields, game, seat), partial(among_several, game, seat)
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
            raise Refusal("An offer needs something that you give or get.")
        if sum(other.maker == offer.maker for other in game.offers) >= MOST_OFFERS:
            raise Refusal(f"You can have at most {MOST_OFFERS} offers open. Withdraw one first.")
        if any(leg.items == leg.instead for leg in offer.legs):
            raise Refusal("Both sides of that either-or are the same.")
        for way in ways(offer):
            if objection := objection_to(game, way):
                raise Refusal(objection)

    return Action(
        key,
        label,
        form,
        do=lambda values: _post(game, draft(values), rouse, "posts"),
        check=check,
        summary=lambda values: f"Offer: {terms(game, draft(values))}",
        review=True,
    )


def _post(game: Sidereal, offer: Offer, rouse: Rouse, verb: str) -> Flow:
    offer.number = game.next_number("offer")
    game.offers.append(offer)
    game.announce(f"{who(offer.maker)} {verb} offer {line(game, offer)}.")
    for party in parties(offer):
        if party != offer.maker:
            maker = game.players[offer.maker]
            maker.approached = sorted({*maker.approached, party})
            maker.offers_to[party] = maker.offers_to.get(party, 0) + 1
            rouse(party)
    # People read the offer board by themselves, but the computer looks only when it is asked.
    if is_open(offer):
        for reader in {*game.computers, *game.caretaken} - {offer.maker}:
            rouse(reader)
    return WAIT


def _accept(game: Sidereal, offer: Offer, agreed: Offer, seat: Seat, rouse: Rouse) -> Flow:
    take_up(game, offer, seat)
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
