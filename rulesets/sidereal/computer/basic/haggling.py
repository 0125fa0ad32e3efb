"""The deals that the computer player proposes: swaps of cubes, and what its faction has to sell or to buy."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rulesets.kernel import Move, move
from rulesets.sidereal.computer.basic.appraisal import Appraisal
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, items
from rulesets.sidereal.rules.factions import faderan

_MOST_OFFERS = 3
_WORTH_ASKING = 0.3
_WORTH_A_SALE = 1


class _Proposal(NamedTuple):
    is_swap: bool
    gain: float
    partner: Appraisal
    gives: Counter[str]
    gets: Counter[str]


def offers(mine: Appraisal) -> Iterator[Move]:
    """One to each partner in a round, and none that depends on an open one. A faction's own business comes first."""
    game, seat = mine.game, mine.seat
    approached = game.players[seat].approached
    if len(approached) >= _MOST_OFFERS:
        return
    at_stake = {item for offer in game.offers if offer.maker == seat for leg in offer.legs for item in leg.items}
    partners = [Appraisal(game, partner) for partner in game.others(seat) if partner not in approached]
    proposals = [proposal for theirs in partners for proposal in _proposals(mine, theirs)]
    for proposal in sorted(proposals, key=lambda proposal: (proposal.is_swap, -proposal.gain)):
        if proposal.gain > _WORTH_ASKING and not at_stake & {*proposal.gives, *proposal.gets} - {"vote"}:
            gives = proposal.gives + faderan.backing(game, seat, proposal.partner.seat)
            yield move("offer", partner=str(proposal.partner.seat), give=dict(gives), get=dict(proposal.gets))


def _proposals(mine: Appraisal, theirs: Appraisal) -> Iterator[_Proposal]:
    for gets in mine.lacking():
        if gets <= exchange.stock(mine.game, theirs.seat) and (gives := _price(mine, theirs, gets)):
            yield _Proposal(True, mine.swap(gives, gets), theirs, gives, gets)
    if (sold := _best_sale(mine, theirs)) and (price := _price(theirs, mine, sold)):
        yield _Proposal(False, mine.swap(sold, price), theirs, sold, price)
    if (bought := _best_sale(theirs, mine, only_wanted=True)) and (gives := _price(mine, theirs, bought)):
        yield _Proposal(False, mine.swap(gives, bought), theirs, gives, bought)


def _best_sale(seller: Appraisal, buyer: Appraisal, *, only_wanted: bool = False) -> Counter[str] | None:
    """The thing that is worth most more to the buyer. With `only_wanted`, it is one that only this buyer could use."""
    best, most = None, float(_WORTH_A_SALE)
    for item, count in exchange.holds(seller.game, seller.seat, buyer.seat).items():
        if buyer.is_only_buyer_of(item) if only_wanted else seller.is_for_sale(item):
            sold = Counter({item: count if item == "vote" else 1})
            if (surplus := buyer.swap({}, sold) + seller.swap(sold, {})) > most:
                best, most = sold, surplus
    return best


def _price(buyer: Appraisal, seller: Appraisal, bought: Counter[str]) -> Counter[str] | None:
    """The cubes, most use to the seller and least to the buyer, that make a deal a gain for both."""
    purse = exchange.stock(buyer.game, buyer.seat)
    is_swap = all(items.is_goods(item) and item not in goods.TOKENS for item in bought)
    least = goods.worth(bought) if is_swap else buyer.swap({}, bought) / 3
    price = Counter[str]()

    def joint_gain(code: str) -> float:
        more = {**price, code: price[code] + 1}
        return buyer.swap(more, bought) + seller.swap(bought, more)

    while codes := [code for code in purse - price if code not in bought and code not in goods.TOKENS]:
        price[max(codes, key=joint_gain)] += 1
        if buyer.swap(price, bought) <= _WORTH_ASKING:
            break
        if goods.worth(price) >= least and seller.swap(bought, price) > 0:
            return price
    return None
