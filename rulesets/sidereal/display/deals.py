"""Offers and debts: who hands what to whom."""

from collections.abc import Sequence

from rulesets.kernel import Ref, Seat, counted, draw, icons, strong, theme
from rulesets.sidereal.content import goods
from rulesets.sidereal.display import cubes, pages
from rulesets.sidereal.display.cubes import Recipe
from rulesets.sidereal.rules import items, offers
from rulesets.sidereal.state import Debt, Leg, Offer, Sidereal

_NUMBER, _PARTIES = 44, 140
_MOST_CARDS = 4


def leg_row(game: Sidereal, viewer: Seat | None, leg: Leg, width: float, size: float = cubes.SMALL) -> draw.Part:
    room = width - _PARTIES - 4
    parts = _handed(game, leg.items, room, size)
    if leg.instead:
        parts += [pages.note("or", theme.GOLD), *_handed(game, leg.instead, room, size)]
    if leg.due:
        late = leg.due <= game.round
        parts.append(pages.note("due this round" if late else items.when(leg), theme.TROUBLE if late else theme.GOLD))
    who_to_whom = draw.text(_direction(leg, viewer), 12.5, weight=600, width=_PARTIES)
    return draw.row([who_to_whom, draw.space(4, 19), draw.flow(parts, room, (6, 2))])


def _handed(game: Sidereal, handed: cubes.Goods, room: float, size: float) -> list[draw.Part]:
    cards = [item for item in handed if not items.is_goods(item)]
    parts = [
        cubes.heap(items.goods_among(handed), room, size),
        *(_card(game, item, room) for item in cards[:_MOST_CARDS]),
    ]
    if more := len(cards[_MOST_CARDS:]):
        parts.append(pages.note(f"and {counted(more, 'more card')}"))
    return parts


def offer_panels(
    game: Sidereal, viewer: Seat | None, shown: Sequence[Offer], chosen: str | None = None
) -> list[draw.Part]:
    more = len(game.offers) - len(shown)
    aside = pages.note(f"{more} more on the board") if more else None
    return pages.panels("Offers", [_offer_row(game, viewer, offer, chosen) for offer in shown], aside)


def debt_panels(
    game: Sidereal, viewer: Seat | None, debts: Sequence[Debt], chosen: str | None = None
) -> list[draw.Part]:
    rows = []
    for debt in sorted(debts, key=lambda debt: debt.due):
        leg = Leg(giver=debt.debtor, taker=debt.creditor, items=debt.goods, due=debt.due)
        number = draw.slot(_number(debt.number, lit=str(debt.number) == chosen), _NUMBER, align="left")
        row = draw.row([number, leg_row(game, viewer, leg, draw.INNER - _NUMBER)])
        rows.append(row.standing_for(Ref("debt", str(debt.number))))
    return pages.panels("Debts", rows)


def debts_of(game: Sidereal, seat: Seat) -> list[Debt]:
    return [debt for debt in game.debts if seat in (debt.debtor, debt.creditor)]


def promise_panels(game: Sidereal) -> list[draw.Part]:
    return pages.panels("Promises in words", [draw.paragraph(note, draw.INNER) for note in game.notes])


def promise(note: str, width: float) -> draw.Part:
    return draw.paragraph(f"Promise: “{note}”", width, 11, theme.GOLD) if note else draw.space()


def _offer_row(game: Sidereal, viewer: Seat | None, offer: Offer, chosen: str | None) -> draw.Part:
    width = draw.INNER - _NUMBER
    for_viewer = viewer in offers.parties(offer) and viewer not in offer.accepted
    lit = str(offer.number) == chosen if chosen else for_viewer
    label = draw.column(
        [_number(offer.number, lit=lit), draw.text("For you" if for_viewer else "", 10, theme.AVAILABLE, 700)], 1
    )
    terms = [*(leg_row(game, viewer, leg, width) for leg in offer.legs), promise(offer.note, width)]
    if len(offers.parties(offer)) > 2:
        agreed = " ".join(icons.emblem_of(seat).inline() for seat in offer.accepted)
        terms.append(pages.note(f"Agreed so far: {agreed}"))
    row = draw.row([draw.slot(label, _NUMBER, align="left"), draw.column(terms, 1)], level="top")
    return row.standing_for(offers.ref_of(offer))


def _direction(leg: Leg, viewer: Seat | None) -> str:
    def party(seat: Seat | None, stranger: str, reader: str) -> str:
        if seat is None:
            return stranger
        return strong(reader) if seat == viewer else icons.named(seat)

    verb = "owe" if leg.due else "give"
    if leg.giver is None or leg.giver != viewer:
        verb += "s"
    return f"{party(leg.giver, 'The taker', 'You')} {verb} {party(leg.taker, 'the taker', 'you')}"


def _number(number: int, *, lit: bool) -> draw.Part:
    if lit:
        return draw.badge(f" #{number} ", 9, theme.AVAILABLE)
    return draw.badge(f" #{number} ", 9, theme.RAISED, theme.TEXT)


def _card(game: Sidereal, item: str, most: float) -> draw.Part:
    if item.startswith(items.PARCEL):
        return cubes.donation(cubes.heap(goods.read(items.name_in(item)), most - 6))
    name = cubes.words(items.named(game, {item: 1}), most - 8, theme.TEXT)
    recipes = []
    if holding := items.anyones_card(game, item):
        recipes = Recipe.in_play(game, holding)
    elif item.startswith(items.CONSTRAINT):
        recipes = Recipe.printed(game.pack.card[items.name_in(item)])
    does = cubes.conversions(recipes, most - 8, 13)
    return draw.framed(draw.flow([name, does], most - 8, (5, 1)), theme.RAISED, padding=(4, 2))
