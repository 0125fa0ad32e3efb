"""The pictures of the trade phase: the market, and a deal as it is put together."""

from collections import Counter
from collections.abc import Sequence

from rulesets.kernel import Move, Seat, Values, draw, read, theme
from rulesets.sidereal.display import converters, cubes, deals, market, pages, tiles
from rulesets.sidereal.display.lots import Tracks
from rulesets.sidereal.display.pages import Page
from rulesets.sidereal.phases.economy import all_possible
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import dealing, exchange, offers
from rulesets.sidereal.rules.debts import debt_text
from rulesets.sidereal.state import Leg, Offer, Player, Sidereal

_MOST_OFFERS = 3
_MOST_DEBTS = 4


def overview(game: Sidereal, seat: Seat, trade: Trade) -> Page:
    """All that a player should be trading for, and whom with."""
    parts = []
    if game.full:
        own = [offer for offer in game.offers if seat in offer.accepted]
        debts = sorted(deals.debts_of(game, seat), key=lambda debt: debt.due)
        parts += deals.offer_panels(game, seat, [*offers.open_to(game, seat), *own][:_MOST_OFFERS])
        parts += converters.table("Your converters", converters.entries(game, seat) + converters.income(game, seat))
        parts += [market.panel(game, seat), *tiles.team_lines(game, seat, "Your research teams")]
        parts += deals.debt_panels(game, seat, debts[:_MOST_DEBTS])
    else:
        parts.append(market.panel(game, seat))
    parts += Tracks(game, seat).both()
    done = draw.chip(f"{len(trade.done)} of {game.seat_count} done", theme.QUIET)
    alt = pages.described("What each player has and needs, and the cards up for bids.", market.lines(game))
    return Page(f"Trade · {pages.stage(game)}", pages.byline(game, seat), parts, alt, corner=done)


def proposing(game: Sidereal, seat: Seat, draft: Move) -> Page:
    """An offer, a counter-offer, a deal among several, or a donation."""
    legs = {"deal": _many_way, "donate": _donation}.get(draft.action, _two_way)(game, seat, draft.values)
    note = read.text(draft.values, "note") if "note" in draft.values else ""
    title = "Your donation" if draft.action == "donate" else "Your offer"
    return _deal(game, seat, title, Offer(number=0, maker=seat, legs=legs, note=note))


def answering(game: Sidereal, seat: Seat, draft: Move) -> Page:
    """Accepting an offer, or declining or withdrawing one."""
    chosen = read.optional_choice(draft.values, "offer")
    if draft.action == "accept":
        shown = offers.open_to(game, seat)
    else:
        shown = [offer for offer in game.offers if seat in offers.parties(offer)]
    for offer in shown:
        if str(offer.number) == chosen and draft.action == "accept":
            return _deal(game, seat, f"If you accept #{chosen}", offers.filled(offer, seat))
    parts = [*deals.offer_panels(game, seat, shown, chosen), market.panel(game, seat)]
    alt = pages.described("The offers that you can answer.", [offers.line(game, offer) for offer in shown])
    return Page("Offers", pages.byline(game, seat), parts, alt)


def settling(game: Sidereal, seat: Seat, draft: Move) -> Page:
    debts = deals.debts_of(game, seat)
    parts = [
        *deals.debt_panels(game, seat, debts, read.optional_choice(draft.values, "debt")),
        market.panel(game, seat),
    ]
    return Page("Your debts", pages.byline(game, seat), parts, pages.described("Debts.", list(map(debt_text, debts))))


def _deal(game: Sidereal, seat: Seat, title: str, offer: Offer) -> Page:
    legs = [leg for leg in offer.legs if leg.items]
    parties = offers.parties(offer)
    objection = offers.objection_to(game, offer)
    after = game if objection else _after(game, legs)
    terms = [deals.leg_row(game, seat, leg, draw.INNER, cubes.LARGE) for leg in legs]
    terms += [deals.promise(offer.note, draw.INNER), cubes.words(objection, draw.INNER, theme.TROUBLE, 12)]
    parts = pages.panels("The terms", [term for term in terms if term.height])
    if legs and not objection:
        parts.append(market.panel_after(game, after, seat, parties, others=offers.is_open(offer)))
        title_of_converters = f"Your converters: {_ready(game, seat)} ready now, {_ready(after, seat)} after"
    else:
        parts.append(market.panel(game, seat))
        title_of_converters = "Your converters"
    parts += converters.table(title_of_converters, converters.entries(after, seat))
    parts += tiles.team_lines(after, seat, "Your research teams")
    facts = [*(exchange.leg_text(game, leg) for leg in legs), *(market.line(after, party) for party in parties)]
    alt = pages.described("The terms so far, and how they would leave each side.", facts)
    return Page(title, pages.byline(game, seat), parts, alt, corner=draw.draft_chip())


def _ready(game: Sidereal, seat: Seat) -> int:
    plan = all_possible(game, seat)
    return sum(str(holding.id) in plan for holding in converters.fed(game, seat))


def _after(game: Sidereal, legs: Sequence[Leg]) -> Sidereal:
    """A copy in which the cubes, cards and teams have changed hands. An extra player stands for whoever accepts."""
    players = [player.model_copy(deep=True) for player in game.players]
    after = game.model_copy(update={"players": [*players, Player()]})
    for leg in legs:
        if not leg.due:
            giver, taker = (game.seat_count if seat is None else seat for seat in (leg.giver, leg.taker))
            cards = [item for item in leg.items if item.startswith(exchange.TEAM) or exchange.anyones_card(game, item)]
            exchange.hand_over(after, giver, taker, exchange.cubes_among(leg.items) + Counter(cards))
    return after


def _amounts(values: Values, key: str) -> dict[str, int]:
    return read.amounts(values, key) if key in values else {}


def _two_way(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return dealing.between(game, seat, dealing.partner_in(game, values), values).legs


def _many_way(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return [
        Leg(giver=giver, taker=read.optional_seat(values, f"taker{leg}"), items=_amounts(values, f"items{leg}"))
        for leg in range(dealing.MOST_LEGS)
        if (giver := read.optional_seat(values, f"giver{leg}")) is not None
    ]


def _donation(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return [Leg(giver=seat, taker=read.optional_seat(values, "player"), items=_amounts(values, "goods"))]
