"""Deals to suggest that use a faction's ability: what it has to sell, and what only it can use."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.kernel import Seat
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Quirk, Trait
from rulesets.sidereal.phases.suggestions import Needs, price_for
from rulesets.sidereal.rules import converters, exchange, items, settlement
from rulesets.sidereal.rules.factions import eni_et
from rulesets.sidereal.state import Holding, Leg, Offer, Sidereal

_PRICES = {items.LICENCE: 3, items.INVENTION: 1, items.CONSTRAINT: 1, items.PARCEL: 3}
"""Opening prices, in small cubes."""
_FOR_A_LOAN = 1
_FOR_A_TECHNOLOGY = 3
_FOR_THE_GIFT = 2
_FACTORIES = (goods.SMALL_FACTORY, goods.LARGE_FACTORY)


@dataclass(frozen=True)
class Speciality:
    partner: Seat
    give: Counter[str]
    get: Counter[str]
    is_sale: bool


def specialities(game: Sidereal, seat: Seat) -> list[Speciality]:
    """Each with an opening price that its buyer can spare. The partners take turns, so that none fills the list."""
    by_partner = [list(_deals_with(game, seat, partner)) for partner in game.others(seat)]
    longest = max(map(len, by_partner), default=0)
    return [deals[place] for place in range(longest) for deals in by_partner if place < len(deals)]


def _deals_with(game: Sidereal, seat: Seat, partner: Seat) -> Iterator[Speciality]:
    for seller, buyer, wares in ((seat, partner, _for_sale), (partner, seat, _wanted)):
        priced = list(wares(game, seller, buyer))
        if not priced:
            continue
        buyers, sellers = Needs.of(game, buyer), Needs.of(game, seller)
        for sold, value in priced:
            sale = Offer(number=0, maker=seat, legs=[Leg(giver=seller, taker=buyer, items=sold)])
            if (price := price_for(sold, value, buyers, sellers)) and not settlement.objection_to(game, sale):
                yield (
                    Speciality(partner, sold, price, True)
                    if seller == seat
                    else Speciality(partner, price, sold, False)
                )


def _for_sale(game: Sidereal, seller: Seat, buyer: Seat) -> Iterator[tuple[Counter[str], float]]:
    cards = {items.of_card(holding): holding for holding in game.players[seller].cards}
    for item in exchange.holds(game, seller, buyer):
        if holding := cards.get(item):
            value = _price_of_card(game, seller, buyer, holding)
        elif item == goods.SERVICE or (item in _FACTORIES and game.colonies(buyer)):
            value = goods.worth({item: 1})
        else:
            value = next((price for kind, price in _PRICES.items() if item.startswith(kind)), 0)
        if value:
            yield Counter([item]), value


def _price_of_card(game: Sidereal, seller: Seat, buyer: Seat, holding: Holding) -> float:
    """For a card that its holder cannot run. Interest is split with a borrower who could run it now."""
    card = game.card(holding)
    if Quirk.GIFT in card.quirks:
        return _FOR_THE_GIFT
    if card.deck == "undesirable":
        return _FOR_A_LOAN if card.faction == game.players[buyer].faction else 0
    if Quirk.INTEREST not in card.quirks or card.faction != game.players[seller].faction:
        return 0
    ways = eni_et.by_colour(converters.ways_of(game, holding))
    return max((way.gain / 2 for way in ways if goods.payment(game.players[buyer].goods, way.inputs)), default=0)


def _wanted(game: Sidereal, seller: Seat, buyer: Seat) -> Iterator[tuple[Counter[str], float]]:
    if game.has(buyer, Trait.VOTES) and (votes := game.players[seller].goods.get("vote", 0)):
        yield Counter(vote=votes), votes
    own = [game.card(holding) for holding in game.players[buyer].cards if not holding.upgraded]
    technologies = {name for card in own if Quirk.BORROWED_TECH in card.quirks for name in card.upgrade_techs}
    for holding in game.players[seller].cards:
        card = game.card(holding)
        if card.deck == "undesirable" and card.faction == game.players[buyer].faction:
            yield Counter([items.of_card(holding)]), _FOR_A_LOAN
        elif card.name in technologies and not holding.upgraded and holding.lender is None:
            yield Counter([items.of_card(holding)]), _FOR_A_TECHNOLOGY
