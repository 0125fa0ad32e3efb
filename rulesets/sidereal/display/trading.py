"""The pictures of the trade phase: the market, and a deal as it is put together."""

from collections.abc import Sequence

from rulesets.kernel import Move, Seat, Values, draw, read, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import converters, cubes, deals, market, pages, tiles
from rulesets.sidereal.display.lots import Tracks
from rulesets.sidereal.display.pages import Page
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import dealing, exchange, items, offers, settlement, terms
from rulesets.sidereal.rules.debts import debt_text
from rulesets.sidereal.rules.production import Works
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
        parts += tiles.ability_tiles(game, seat)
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
            is_chosen = "way" in draft.values or len(settlement.ways(offer)) == 1
            agreed = dealing.as_accepted(game, seat, draft.values) if is_chosen else offers.filled(offer, seat)
            return _deal(game, seat, f"If you accept #{chosen}", agreed)
    parts = [*deals.offer_panels(game, seat, shown, chosen), market.panel(game, seat)]
    alt = pages.described("The offers that you can answer.", [offers.line(game, offer) for offer in shown])
    return Page("Offers", pages.byline(game, seat), parts, alt)


def settling(game: Sidereal, seat: Seat, draft: Move) -> Page:
    debts = deals.debts_of(game, seat)
    parts = [
        *deals.debt_panels(game, seat, debts, read.optional_choice(draft.values, "debt")),
        market.panel(game, seat),
    ]
    return Page(
        "Your debts",
        pages.byline(game, seat),
        parts,
        pages.described("Debts.", [debt_text(game, debt) for debt in debts]),
    )


def _deal(game: Sidereal, seat: Seat, title: str, offer: Offer) -> Page:
    legs = [leg for leg in offer.legs if leg.items]
    parties = offers.parties(offer)
    settled = settlement.work_out(game, settlement.ways(offer.model_copy(update={"legs": legs}))[0])
    objection = settled.objection
    after = game if objection else _after(game, settled.legs)
    rows = [deals.leg_row(game, seat, leg, draw.INNER, cubes.LARGE) for leg in legs]
    rows += [deals.promise(offer.note, draw.INNER), cubes.words(objection, draw.INNER, theme.TROUBLE, 12)]
    parts = pages.panels("The terms", [row for row in rows if row.height])
    if legs and not objection:
        parts.append(market.panel_after(game, after, seat, parties, others=offers.is_open(offer)))
        title_of_converters = f"Your converters: {_ready(game, seat)} ready now, {_ready(after, seat)} after"
    else:
        parts.append(market.panel(game, seat))
        title_of_converters = "Your converters"
    parts += converters.table(title_of_converters, converters.entries(after, seat))
    parts += tiles.team_lines(after, seat, "Your research teams")
    facts = [*(items.leg_text(game, leg) for leg in legs), *(market.line(after, party) for party in parties)]
    alt = pages.described("The terms so far, and how they would leave each side.", facts)
    return Page(title, pages.byline(game, seat), parts, alt, corner=draw.draft_chip())


def _ready(game: Sidereal, seat: Seat) -> int:
    return len({run.converter for run in Works(game, seat).all_possible()})


def _after(game: Sidereal, legs: Sequence[Leg]) -> Sidereal:
    """A copy in which the cubes, cards and teams have changed hands. An extra player stands for whoever accepts."""
    players = [player.model_copy(deep=True) for player in game.players]
    after = game.model_copy(update={"players": [*players, Player()]})
    for leg in (leg for leg in legs if not leg.due):
        giver, taker = (game.seat_count if seat is None else seat for seat in (leg.giver, leg.taker))
        for item, count in leg.items.items():
            if holding := items.anyones_card(after, item):
                exchange.move_card(after, giver, taker, holding)
            elif item.startswith(items.PARCEL):
                parcel = goods.read(items.name_in(item))
                after.players[giver].parcels.remove(parcel)
                after.gain(taker, {code: count for code, count in parcel.items() if code != goods.VP})
            elif item.startswith(items.TEAM) or item in goods.NAMES:
                exchange.hand_over(after, giver, taker, {item: count})
    return after


def _two_way(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return terms.between(game, seat, dealing.partner_in(game, values), values).legs


def _many_way(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return terms.among_several(game, seat, values).legs


def _donation(game: Sidereal, seat: Seat, values: Values) -> list[Leg]:
    return [Leg(giver=seat, taker=read.optional_seat(values, "player"), items=read.optional_amounts(values, "goods"))]
