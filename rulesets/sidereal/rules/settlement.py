"""Whether a deal can be carried out as one, in which order, and in which colours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from rulesets.kernel import Seat, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.rules import exchange, items, research
from rulesets.sidereal.rules.factions import yengii
from rulesets.sidereal.rules.items import CARD, CONSTRAINT, LICENCE, TEAM
from rulesets.sidereal.rules.production import all_inputs
from rulesets.sidereal.state import Leg, Offer, Sidereal


@dataclass(frozen=True)
class Settlement:
    """The legs in an order that works, with a colour for every cube that is handed over now."""

    legs: list[Leg]
    objection: str = ""


def ways(offer: Offer) -> list[Offer]:
    """An offer with either-or terms is several plain ones, of which whoever accepts takes one."""
    if not any(leg.instead for leg in offer.legs):
        return [offer]
    choices = [
        [leg.model_copy(update={"items": handed, "instead": {}}) for handed in (leg.items, leg.instead) if handed]
        for leg in offer.legs
    ]
    return [offer.model_copy(update={"legs": list(legs)}) for legs in product(*choices)]


def objection_to(game: Sidereal, offer: Offer) -> str:
    """Nothing, if any of its ways can be carried out now."""
    objections = [work_out(game, way).objection for way in ways(offer)]
    return objections[0] if all(objections) else ""


def passed_on(handed: Mapping[str, int]) -> Counter[str]:
    """What a party can hand on again within the same deal."""
    kept = (goods.VP, *goods.BOUND, *goods.ANY)
    return Counter(
        {
            item: count
            for item, count in handed.items()
            if item.startswith((CARD, TEAM)) or (items.is_goods(item) and item not in kept)
        }
    )


def work_out(game: Sidereal, offer: Offer, colours: Mapping[Seat, Sequence[str]] | None = None) -> Settlement:
    """A giver must hold each thing, or have been handed it. `colours` are those that a giver would part with first."""
    if objection := _objection_to_terms(game, offer):
        return Settlement(offer.legs, objection)
    waiting = [(leg.giver, leg) for leg in offer.legs if leg.giver is not None and not leg.due]
    waiting.sort(key=lambda entry: bool(entry[1].items.keys() & goods.ANY.keys()))
    held = {giver: exchange.holds(game, giver, None) for giver, _ in waiting}
    done: list[Leg] = []
    while waiting:
        ready = next((entry for entry in waiting if not _short(held[entry[0]], entry[1].items)), None)
        if ready is None:
            giver, leg = waiting[0]
            short = items.named(game, _short(held[giver], leg.items))
            return Settlement(offer.legs, f"{who(giver)} is short of {short} for that.")
        waiting.remove(ready)
        giver, leg = ready
        handed = _coloured(game, giver, held[giver], leg.items, (colours or {}).get(giver, ()))
        # One technology can be licensed to several players.
        held[giver] -= Counter({item: count for item, count in handed.items() if not item.startswith(LICENCE)})
        if leg.taker is not None and leg.taker in held:
            held[leg.taker] += passed_on(handed)
        done.append(leg.model_copy(update={"items": dict(handed)}))
    return Settlement([*done, *(leg for leg in offer.legs if leg.giver is None or leg.due)])


def _short(held: Counter[str], handed: Mapping[str, int]) -> Counter[str]:
    exact = Counter({item: count for item, count in handed.items() if item not in goods.ANY})
    left, short = held - exact, exact - held
    for code, size in goods.ANY.items():
        short[code] = handed.get(code, 0) - sum(left[cube] for cube in size)
    return +short


def _coloured(
    game: Sidereal, giver: Seat, held: Counter[str], handed: Mapping[str, int], first: Sequence[str]
) -> Counter[str]:
    """For any colour, a giver parts with those that it names, then donations, then what its converters can spare."""
    chosen = Counter({item: count for item, count in handed.items() if item not in goods.ANY})
    if not handed.keys() & goods.ANY.keys():
        return chosen
    wilds = Counter(a=held["a"], A=held["A"])
    named = Counter({colour: held[colour] for colour in first})
    piles = (named, Counter(game.players[giver].donations) & held, held - all_inputs(game, giver) - wilds, held)
    for code in goods.ANY:
        for _ in range(handed.get(code, 0)):
            chosen += next(cube for pile in piles if (cube := goods.payment(pile - chosen, {code: 1})))
    return chosen


def _objection_to_terms(game: Sidereal, offer: Offer) -> str:
    """What may not go to that player, or be promised by this one."""
    handed = [(leg.giver, leg, item) for leg in offer.legs for item in leg.items if leg.giver is not None]
    licences = [(leg.taker, item) for _, leg, item in handed if item.startswith(LICENCE)]
    for giver, leg, item in handed:
        if item.startswith(LICENCE):
            licensable = items.name_in(item) in research.licensable(game, giver, leg.taker)
            if not licensable or licences.count((leg.taker, item)) > 1:
                return f"{who(giver)} cannot give that player {items.named(game, {item: 1})}."
        if leg.due and item.startswith(CARD):
            card = items.anyones_card(game, item)
            if card is None or not (card in game.players[giver].cards or card.lender == giver):
                return f"{who(giver)} no longer has the card that they would owe."
            if leg.every and items.moves_for_good(game, card):
                return f"{card.card} moves for good, so it cannot be owed every round."
    for seller in dict.fromkeys(giver for giver, _, item in handed if item.startswith(CONSTRAINT)):
        sales = [
            (leg.taker, game.pack.card[items.name_in(item)])
            for giver, leg, item in handed
            if giver == seller and item.startswith(CONSTRAINT)
        ]
        if objection := yengii.objection_to_sale(game, seller, sales):
            return objection
    return ""
