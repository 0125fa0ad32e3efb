"""The Conclave's acknowledgements, and the relic worlds that have rules of their own."""

from collections import Counter
from collections.abc import Mapping

from rulesets.kernel import Seat, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.effects import Power, Trait
from rulesets.sidereal.content.goods import ACKNOWLEDGEMENT
from rulesets.sidereal.state import Holding, Sidereal, publicly

MOST_AT_ONCE = 9
"""Acknowledgements have no limit. This is how many one hand-over can hold."""


def acknowledgements(game: Sidereal, seat: Seat) -> int:
    return game.players[seat].goods.get(ACKNOWLEDGEMENT, 0)


def backing(game: Sidereal, seat: Seat, partner: Seat) -> Counter[str]:
    """An acknowledgement for the Conclave to add to a trade, unless the partner has one for each team already."""
    is_unbacked = max(1, len(game.players[partner].teams)) > acknowledgements(game, partner)
    return Counter([ACKNOWLEDGEMENT] if is_unbacked and game.has(seat, Trait.ACKNOWLEDGES) else [])


def honour(game: Sidereal, inventor: Seat) -> None:
    """An invention returns one acknowledgement, which pays a point."""
    if not acknowledgements(game, inventor):
        return
    game.spend(inventor, {ACKNOWLEDGEMENT: 1})
    for conclave in game.seats_with(Trait.ACKNOWLEDGES):
        game.announce(f"{who(inventor)} returns an acknowledgement to {who(conclave)}.")
        game.score(conclave, 1, f"for {who(inventor)}'s acknowledgement")


def points_for_acknowledgements(game: Sidereal, seat: Seat) -> int:
    held = sum(acknowledgements(game, other) for other in game.seats if other != seat)
    return -(-held // 3)


def discounted(game: Sidereal, seat: Seat, cost: Mapping[str, int]) -> Mapping[str, int]:
    """One cube less, though never of ultratech."""
    if not acknowledgements(game, seat) or not any(Power.DISCOUNT in game.powers(other) for other in game.seats):
        return cost
    cheaper = next((code for code in cost if code != "U"), None)
    return {code: left for code, count in cost.items() if (left := count - 1 if code == cheaper else count)}


def pass_the_gift(game: Sidereal, giver: Seat, gift: Holding) -> None:
    """The first to trade it away in a round gets its output, and those who find relics get its donation."""
    if gift.used or not game.face(gift).converters:
        return
    gift.used = True
    way = game.face(gift).converters[0]
    game.announce(f"{gift.card} pays {who(giver)} {publicly(way.outputs)}.")
    game.gain(giver, way.outputs, source=gift.card)
    for finder in game.seats:
        if way.donations and any(Power.RELIC in card.run_powers for card in game.own_cards(finder)):
            game.announce(f"It also pays {who(finder)} {goods.shown(way.donations)}.")
            game.gain(finder, way.donations, source=gift.card)
